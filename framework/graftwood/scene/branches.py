"""Walk and reshape a branch of nodes. Nothing here runs a mod's callbacks."""

import enum
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from graftwood.base.problems import GraftwoodError
from graftwood.base.warning import warn_caller

if TYPE_CHECKING:
    from graftwood.scene.node import Node

_UP, _TOP = "..", "/root"
_PATHS: dict[str, tuple[str, ...]] = {}


def check_name(name: object) -> str:
    if not isinstance(name, str) or name in ("", ".", "..") or "/" in name:
        raise GraftwoodError(f'{name!r} cannot be the name of a node. Use text without a "/".')
    return name


def label(name: object, what: str) -> str:
    """The name of a group or a stream. Numbers and enums pass, since release 0.1.0 let them."""
    if isinstance(name, str):
        return str.__str__(name)
    if not isinstance(name, int | float | enum.Enum | tuple):
        raise GraftwoodError(f'{name!r:.60} cannot be the name of a {what}. Use text, such as "a".')
    warn_caller(f'the name of a {what} is text, so this one is "{name}". Write that.', "bad-call")
    return f"{name}"


def height(branch: "Node") -> int:
    """How many levels of nodes it has, its own included."""
    levels, level = 0, [branch]
    while level:
        levels, level = levels + 1, [child for node in level for child in node._children_.values()]
    return levels


def walk(branch: "Node") -> Iterator["Node"]:
    """`branch` and all below it, in tree order."""
    stack = [branch]
    while stack:
        node = stack.pop()
        yield node
        if node._children_:
            stack.extend(reversed(node._children_.values()))


def ancestors(node: "Node") -> Iterator["Node"]:
    """All above `node`, nearest first."""
    above = node._parent_
    while above is not None:
        yield above
        above = above._parent_


def find(node: "Node", path: str) -> Any:
    """The node that a path leads to, or None."""
    here: Any = node
    for name in _PATHS.get(path) or _steps(path):
        if name is _UP:
            here = here._parent_
        elif name is _TOP:
            here = here._tree_.top if here._tree_ else here._children_.get("root")
        else:
            here = here._children_.get(name)
        if here is None:
            break
    return here


def follow(node: "Node", path: str) -> "tuple[Node, str | None]":
    """Where a path leads, or how far it gets and the name that is missing there."""
    for name in _steps(path):
        if (found := find(node, name)) is None:
            return node, name.lstrip("/")
        node = found
    return node, None


def _steps(path: str) -> tuple[str, ...]:
    names = [_UP if name == _UP else name for name in path.split("/") if name not in ("", ".")]
    if f"{path}/".startswith("/root/"):
        names[0] = _TOP
    if len(_PATHS) >= 1024:
        _PATHS.clear()
    return _PATHS.setdefault(path, tuple(names))


def free_name(parent: "Node", wanted: str) -> str:
    """`wanted`, with a number if a child of `parent` has that name."""
    name, taken = wanted, parent._children_
    number, last = len(taken), len(taken) + 9
    while name in taken:
        number += 1
        if number == last and parent._tree_:  # a crowd that comes and goes
            number = max(number, parent._tree_.next_id)
        name = f"{wanted}{number}"
    return name


def rename(node: "Node", name: str) -> None:
    if check_name(name) != node._name_:
        parent = node._parent_
        node._name_ = free_name(parent, name) if parent else name
        if parent:
            set_order(parent, list(parent._children_.values()))


def set_order(parent: "Node", children: "list[Node]") -> None:
    parent._children_ = {child._name_: child for child in children}
    parent._reschedule_()
