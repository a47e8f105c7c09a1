"""The base of everything in a scene. Its words and its order of callbacks are Godot's."""

import dataclasses
import importlib
import inspect
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar, overload

from graftwood.base import limits
from graftwood.base.hints import instead_of
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import to_frames
from graftwood.scene.fields import POOL, NodeType, watched
from graftwood.scene.names import type_name
from graftwood.scene.routines import Routine
from graftwood.scene.signals import Connection, Signal
from graftwood.scene.steps import Step

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.nodes.animation.tween import Tween
    from graftwood.scene.blueprint import Link
    from graftwood.scene.input import InputEvent
    from graftwood.scene.tree import SceneTree

T = TypeVar("T")
N = TypeVar("N", bound="Node")
ProcessMode = Literal["inherit", "pausable", "when_paused", "always", "disabled"]


class NodeNotFound(GraftwoodError, LookupError):
    """No node stands at a path."""


def check_name(name: object) -> str:
    if not isinstance(name, str) or name in ("", ".", "..") or "/" in name:
        raise GraftwoodError(f'{name!r} cannot be the name of a node. Use text without a "/".')
    return name


def _of_kind(nodes: "Iterable[Node]", kind: type[Any]) -> list[Any]:
    internal = getattr(kind, "_internal", False)
    return [node for node in nodes if isinstance(node, kind) and (internal or not node._internal)]


class Node(metaclass=NodeType):
    """A named member of the scene tree, made by keyword: `Bat(name="B", x=3)`.

    All that a node remembers is in its fields: annotated class attributes with a default.
    """

    __slots__ = (
        "_inside",
        *POOL,
        "_id",
        "_tree",
        "_name",
        "_parent",
        "_children",
        "_groups",
        "_connections",
        "_waiting",
        "_data",
        "_aside",
        "_origins",
        "_given",
        "_is_ready",
        "_freed",
        "_is_part",
        "_unrestored",
        "__dict__",
        "__weakref__",
    )

    process_mode: ProcessMode = watched("inherit", "_reschedule")

    _internal: ClassVar[bool] = False
    """Set on types, such as Tween, that lists of children leave out unless asked for by type."""

    ready = Signal()
    tree_exiting = Signal()

    def __init__(self, name: str | None = None, groups: Iterable[str] = (), **fields: Any) -> None:
        self._blank()
        cls = type(self)
        self._name = cls.__name__ if name is None else check_name(name)
        self._groups: tuple[str, ...] = (
            (groups,) if isinstance(groups, str) else tuple(dict.fromkeys(groups))
        )
        self._given: tuple[str, ...] = tuple(fields)
        for key, value in fields.items():
            if field := cls._layout.all.get(key):
                if type(value) is str and (advice := field.refuses(value)):
                    raise GraftwoodError(f'"{key}" of {cls.__name__} cannot be {value!r}.{advice}')
                widen = type(value) is int and field.type is float
                setattr(self, field.slot, float(value) if widen else value)
            elif isinstance(getattr(cls, key, None), property):
                setattr(self, key, value)
            else:
                advice = instead_of(key) or suggest(key, cls._layout.fields)
                raise GraftwoodError(f'{cls.__name__} has no field "{key}".{advice}')

    def _blank(self) -> None:
        self._inside = self._is_ready = self._freed = self._unrestored = False
        self._is_part = False  # made by another node's _ready, so not written to a scene file
        self._id = 0
        self._tree: SceneTree | None = None
        self._name = ""
        self._parent: Node | None = None
        self._children: dict[str, Node] = {}
        self._groups = ()
        self._connections: dict[str, list[Connection]] = {}
        self._waiting: list[tuple[str, Routine]] | None = None
        self._data: dict[str, Any] | None = None
        self._aside: dict[str, list[Any]] | None = None
        self._origins: dict[str, Link] | None = None
        self._given = ()
        type(self)._layout.reset(self)

    # Callbacks for subclasses

    def _enter_tree(self) -> None:
        """Runs each time the node enters the tree, parents first."""

    def _restore(self) -> None:
        """Rebuild transients. Runs before `_ready`, and after each reload, load and rewind."""

    def _ready(self) -> Any:
        """Runs once in the node's life, children first. An `async def` is started as a routine."""

    def _process(self, dt: float) -> None:
        """Runs each frame, in tree order."""

    def _input(self, event: "InputEvent") -> None:
        """Runs for each input event, last node first, until one calls `event.accept()`."""

    def _exit_tree(self) -> None:
        """Runs each time the node leaves the tree, children first."""

    @classmethod
    def _migrate(cls, fields: dict[str, Any], version: tuple[int, ...]) -> None:
        """Change `fields`, kept by `version` of this class's mod, to suit today's class.

        Runs on a reload or a load, if the version differs or a value has no place. Each class
        in the line has its own called, bases first. A dataclass may have one too.
        """

    # Callbacks for the engine's own node types, so that a subclass need not call super()

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        """Runs just before the callback of the same meaning."""

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        """Raise if the fields that a scene sets do not go together. That edit is then held back."""

    def _advance(self, dt: float) -> None:
        """Runs each frame, in tree order, after every `_process`."""

    def _early_input(self, event: "InputEvent") -> None:
        """Runs for each input event, last node first, before any `_input`."""

    # The tree

    if TYPE_CHECKING:  # so that type checkers accept both as keywords of every subclass
        name: str = ""
        groups: tuple[str, ...] = ()
    else:
        name = property(lambda self: self._name, lambda self, name: self._rename(name))
        groups = property(lambda self: self._groups)

    @property
    def game(self) -> "Game":
        """The game that this node is in, or was last in."""
        return (self._tree or self._need_tree("has no game")).game

    @property
    def is_freed(self) -> bool:
        """A freed node keeps its fields and its identity, but can never be in the tree again."""
        return self._freed

    def is_inside_tree(self) -> bool:
        return self._inside

    def get_parent(self) -> "Node | None":
        return self._parent

    @overload
    def get_children(self) -> list[Any]: ...
    @overload
    def get_children(self, kind: type[N]) -> list[N]: ...
    def get_children(self, kind: type[Any] = object) -> list[Any]:
        return _of_kind(self._children.values(), kind)

    @overload
    def find_children(self) -> list[Any]: ...
    @overload
    def find_children(self, kind: type[N]) -> list[N]: ...
    def find_children(self, kind: type[Any] = object) -> list[Any]:
        """All nodes below this one, or all of one type, in tree order."""
        return _of_kind((node for node in self._walk() if node is not self), kind)

    def find_parent(self, kind: type[N]) -> N | None:
        """The nearest node of that type above this one."""
        return next((node for node in self._ancestors() if isinstance(node, kind)), None)

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[N]) -> N: ...
    def get_node(self, path: str, kind: type[Any] = object) -> Any:
        """Follow a path such as "Body/Wing", "../Hero" or "/root/Weather", or raise."""
        node, missing = self._follow(path)
        if missing is not None:
            raise NodeNotFound(
                f'there is no node "{path}": "{node._name}" has no child "{missing}".'
                f"{suggest(missing, node._children)}"
            )
        if not isinstance(node, kind):
            raise NodeNotFound(f'"{path}" is a {type(node).__name__}, not a {kind.__name__}.')
        return node

    def get_node_or_null(self, path: str) -> Any:
        node, missing = self._follow(path)
        return node if missing is None else None

    def get_path(self) -> str:
        """The path that `game.get_node` takes to this node."""
        root = self._tree.scene if self._tree and self._inside else None
        return (root or [self, *self._ancestors()][-1]).get_path_to(self)

    def get_path_to(self, node: "Node") -> str:
        mine, theirs = [self, *self._ancestors()], [node, *node._ancestors()]
        if mine[-1] is not theirs[-1]:
            raise NodeNotFound(f'"{self._name}" and "{node._name}" are not in the same tree.')
        while mine and theirs and mine[-1] is theirs[-1]:
            mine.pop()
            theirs.pop()
        return "/".join([".."] * len(mine) + [step._name for step in reversed(theirs)]) or "."

    def add_child(self, child: N) -> N:
        """Add `child` last, and return it. A name that a sibling has gets a number."""
        self._attach(child)
        if self._inside and self._tree:
            self._tree.enter(child)
        return child

    def remove_child(self, child: "Node") -> None:
        """Take `child` out of the tree without freeing it."""
        self._need_child(child)
        if child._inside and child._tree:
            child._tree.exit(child)
        if child._parent is self:
            del self._children[child._name]
            child._parent = None
            if self._tree:
                self._tree.changed(child)
            self._lost_child()

    def reparent(self, parent: "Node") -> None:
        if self in (parent, *parent._ancestors()):
            raise GraftwoodError(f"{self!r} cannot be put inside itself.")
        if self._parent:
            self._parent.remove_child(self)
        parent.add_child(self)

    def move_child(self, child: "Node", index: int) -> None:
        """Put `child` at `index` among its siblings; -1 is last."""
        self._need_child(child)
        order = [other for other in self._children.values() if other is not child]
        order.insert(index if index >= 0 else len(order) + 1 + index, child)
        self._order(order)

    def queue_free(self) -> None:
        """Free this node and all below it at the end of the frame."""
        if self._tree is None:
            if self._parent:
                self._parent.remove_child(self)
            for node in self._walk():
                node._freed = True
        elif not self._freed:
            self._tree.doomed[self] = None

    def is_queued_for_deletion(self) -> bool:
        return self._tree is not None and self in self._tree.doomed

    def add_to_group(self, group: str) -> None:
        if group not in self._groups:
            self._groups += (group,)
            self._reschedule()

    def remove_from_group(self, group: str) -> None:
        self._groups = tuple(other for other in self._groups if other != group)
        self._reschedule()

    def is_in_group(self, group: str) -> bool:
        return group in self._groups

    def can_process(self) -> bool:
        """Whether `_process`, `_input`, steps and routines run, given the game's pause."""
        return self._inside and self._tree is not None and self in self._tree.plan.active

    # State and time

    def data(self, kind: type[T]) -> T:
        """A mod's own state on this node: one instance of a dataclass, made on first use."""
        name = type_name(kind)
        if self._data is None:
            self._data = {}
        found: T | None = self._data.get(name)
        if found is None:
            if not dataclasses.is_dataclass(kind):
                raise GraftwoodError(f"node.data() takes a dataclass; put @dataclass on {name}.")
            patched = self._tree.catalog.patched_defaults(kind) if self._tree else {}
            found = self._data[name] = kind(**patched)
        return found

    def has_data(self, kind: type) -> bool:
        return self._data is not None and type_name(kind) in self._data

    def remove_data(self, kind: type) -> None:
        if self._data:
            self._data.pop(type_name(kind), None)

    def after(self, seconds: float, then: Callable[..., Any] | Callback, *args: Any) -> Step:
        """Call `then(*args)` once, later. A top-level function gets this node first."""
        step = Step(self, Callback.of(then, *args), to_frames(seconds))
        (self._tree or self._need_tree("cannot schedule a step")).steps.append(step)
        return step

    def start(self, action: Coroutine[Any, Any, Any]) -> Routine:
        """Run `action` up to its first await, and on from there until it or this node ends."""
        if not inspect.iscoroutine(action):
            raise GraftwoodError("start() takes a call of an `async def`: node.start(attack()).")
        routine = Routine(self)
        if self._freed or self._tree is None:
            action.close()
            routine.state = "cancelled"
        tree = self._tree or self._need_tree("cannot start a routine")
        if routine.running:
            routine._begin(tree, action)
        return routine

    def create_tween(self) -> "Tween":
        """A new tween that runs, is saved and ends with this node."""
        tween: Tween = self.add_child(importlib.import_module("graftwood").Tween())
        return tween

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._name!r}{' (freed)' if self._freed else ''}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self

    # Internals

    def _walk(self) -> Iterator["Node"]:
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            if node._children:
                stack.extend(reversed(node._children.values()))

    def _ancestors(self) -> Iterator["Node"]:
        node = self._parent
        while node is not None:
            yield node
            node = node._parent

    def _follow(self, path: str) -> "tuple[Node, str | None]":
        """Where a path leads, or how far it gets and the name that is missing there."""
        node = self
        if f"{path}/".startswith("/root/") and self._tree:
            node, path = self._tree.top, path.removeprefix("/root")
        for name in path.split("/"):
            if name not in ("", "."):
                found = node._parent if name == ".." else node._children.get(name)
                if found is None:
                    return node, name
                node = found
        return node, None

    def _attach(self, child: "Node") -> None:
        if not isinstance(child, Node):
            raise GraftwoodError(f"add_child() takes a node, not {child!r}.")
        line = [self, *self._ancestors()]
        if self._freed or child._freed:
            raise GraftwoodError(f"{self if self._freed else child!r} is gone; make a new node.")
        if child._parent is not None:
            raise GraftwoodError(f"{child!r} has a parent. Call remove_child() on that first.")
        if child in line:
            raise GraftwoodError(f"{child!r} cannot be put inside itself.")
        if len(line) > limits.DEPTH:
            raise GraftwoodError(f"nodes are nested more than {limits.DEPTH} deep. Flatten them.")
        if child._tree is not None and self._tree not in (None, child._tree):
            raise GraftwoodError(f"{child!r} belongs to another game; make a new node.")
        child._name = self._free_name(child._name)
        child._parent = self
        self._children[child._name] = child
        if self._tree:
            self._tree.changed(child, is_last=True)

    def _free_name(self, wanted: str) -> str:
        name, number = wanted, len(self._children)
        while name in self._children:
            number += 1
            if number == len(self._children) + 9 and self._tree:  # a crowd that comes and goes
                number = max(number, self._tree.next_id)
            name = f"{wanted}{number}"
        return name

    def _rename(self, name: str) -> None:
        if check_name(name) != self._name:
            self._name = self._parent._free_name(name) if self._parent else name
            if self._parent:
                self._parent._order(list(self._parent._children.values()))

    def _order(self, children: "list[Node]") -> None:
        self._children = {child._name: child for child in children}
        self._reschedule()

    def _reschedule(self) -> None:
        if self._tree and self._inside:
            self._tree.changed(self)

    def _lost_child(self) -> None:
        pass

    def _need_child(self, child: "Node") -> None:
        if child._parent is not self:
            raise GraftwoodError(f"{child!r} is not a child of {self!r}.")

    def _need_tree(self, what: str) -> "SceneTree":
        raise GraftwoodError(f"{self!r} {what} before it is in the tree. Do this in _ready().")
