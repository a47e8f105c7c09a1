"""The base of everything in a scene. Its words and its order of callbacks are Godot's."""

import dataclasses
import importlib
import inspect
import operator
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar, overload

from graftwood.base import limits
from graftwood.base.hints import instead_of
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.base.warning import warn_caller
from graftwood.scene.branches import (
    ancestors,
    check_name,
    find,
    follow,
    free_name,
    height,
    label,
    rename,
    set_order,
    walk,
)
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import Pacing, to_frames
from graftwood.scene.copying import warn_of_deepcopy
from graftwood.scene.fields import POOL, NodeType, watched
from graftwood.scene.names import type_name
from graftwood.scene.routines import Routine, start_routine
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

    def __init__(self, message: str) -> None:
        super().__init__(message, code="unknown-node")


def _of_kind(nodes: "Iterable[Node]", kind: type[Any]) -> list[Any]:
    return [
        node
        for node in nodes
        if isinstance(node, kind) and (not node._internal_ or getattr(kind, "_internal_", False))
    ]


class Node(metaclass=NodeType):
    """A named member of the scene tree, made by keyword: `Bat(name="B", x=3)`.

    All that a node remembers is in its fields: annotated class attributes with a default.

    - `name`, `groups`: what paths call it, and the groups that it is in.
    - `process_mode`: whether it runs while the game is paused.
    """

    __slots__ = (
        "_inside_",
        *POOL,
        "_id_",
        "_tree_",
        "_name_",
        "_parent_",
        "_children_",
        "_groups_",
        "_connections_",
        "_waiting_",
        "_data_",
        "_aside_",
        "_origins_",
        "_given_",
        "_is_ready_",
        "_freed_",
        "_is_part_",
        "_unrestored_",
        "__dict__",
        "__weakref__",
    )

    _added_: ClassVar[dict[str, str]] = {"duplicate": "0.2"}

    process_mode: ProcessMode = watched("inherit", "_mode_changed_")

    _internal_: ClassVar[bool] = False
    """Set on types, such as Tween, that lists of children leave out unless asked for by type."""
    _pacing_: ClassVar[Pacing] = "ticks"
    """Under a time scale, `_advance_` runs for each whole sixtieth of a game second. With "scaled"
    it runs once a frame with a scaled `dt`, and with "real" as if there were no scale."""
    _is_2d_: ClassVar[bool] = False
    """Set on Node2D. Reading it takes a fifth of the time of `isinstance`."""

    ready = Signal()
    """Emitted once, after `_ready`."""
    tree_exiting = Signal()
    """Emitted each time the node leaves the tree, after `_exit_tree`."""

    def __init__(self, name: str | None = None, groups: Iterable[str] = (), **fields: Any) -> None:
        self._blank_()
        cls = type(self)
        self._name_ = cls.__name__ if name is None else check_name(name)
        if groups:
            names = (groups,) if isinstance(groups, str) else groups
            unique = dict.fromkeys(label(each, "group") for each in names)
            self._groups_: tuple[str, ...] = tuple(unique)
        if cls._layout_.patched:
            fields = cls._layout_.patched(cls) | fields
        self._given_: tuple[str, ...] = tuple(fields)
        for key, value in fields.items():
            if field := cls._layout_.all.get(key):
                if type(value) is str and (advice := field.refuses(value)):
                    raise GraftwoodError(f'"{key}" of {cls.__name__} cannot be {value!r}.{advice}')
                widen = type(value) is int and field.type is float
                setattr(self, field.slot, float(value) if widen else value)
            elif isinstance(getattr(cls, key, None), property):
                setattr(self, key, value)
            else:
                advice = instead_of(key) or suggest(key, cls._layout_.fields)
                raise GraftwoodError(f'{cls.__name__} has no field "{key}".{advice}')
        if "process_mode" in fields:
            self._mode_changed_()

    def _blank_(self) -> None:
        self._inside_ = self._is_ready_ = self._freed_ = self._unrestored_ = False
        self._is_part_ = 0  # the id of a node whose _ready made it: it is in no scene file
        self._id_ = 0
        self._tree_: SceneTree | None = None
        self._name_ = ""
        self._parent_: Node | None = None
        self._children_: dict[str, Node] = {}
        self._groups_ = ()
        self._connections_: dict[str, list[Connection]] = {}
        self._waiting_: list[tuple[str, Routine]] | None = None
        self._data_: dict[str, Any] | None = None
        self._aside_: dict[str, list[Any]] | None = None
        self._origins_: dict[str, Link] | None = None
        self._given_ = ()
        type(self)._layout_.reset(self)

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

    # Callbacks for base types that others subclass, which then need not call super()

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        """Runs just before the callback of the same meaning."""

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        """Raise if the fields that a scene sets do not go together. That edit is then held back."""

    def _advance_(self, dt: float) -> None:
        """Runs each frame, in tree order, after every `_process`."""

    def _early_input_(self, event: "InputEvent") -> None:
        """Runs for each input event, last node first, before any `_input`."""

    # The tree

    if TYPE_CHECKING:  # so that type checkers accept both as keywords of every subclass
        name: str = ""
        groups: tuple[str, ...] = ()
    else:
        name = property(lambda self: self._name_, rename, doc="Its name, which no sibling shares.")
        groups = property(lambda self: self._groups_, doc="The groups that it is in.")

    @property
    def game(self) -> "Game":
        """The game that this node is in, or was last in."""
        return (self._tree_ or _need_tree(self, "has no game")).game

    @property
    def is_freed(self) -> bool:
        """A freed node keeps its fields and its identity, but can never be in the tree again."""
        return self._freed_

    def is_inside_tree(self) -> bool:
        """Whether it is in the current scene or an autoload."""
        return self._inside_

    def get_parent(self) -> "Node | None":
        """The node above it, or None."""
        return self._parent_

    @overload
    def get_children(self) -> list[Any]: ...
    @overload
    def get_children(self, kind: type[N]) -> list[N]: ...
    def get_children(self, kind: type[Any] = object) -> list[Any]:
        """Its children in order, or those of one type."""
        return _of_kind(self._children_.values(), kind) if self._children_ else []

    @overload
    def find_children(self) -> list[Any]: ...
    @overload
    def find_children(self, kind: type[N]) -> list[N]: ...
    def find_children(self, kind: type[Any] = object) -> list[Any]:
        """All nodes below this one, or all of one type, in tree order."""
        return _of_kind((node for node in walk(self) if node is not self), kind)

    def find_parent(self, kind: type[N]) -> N | None:
        """The nearest node of that type above this one."""
        return next((node for node in ancestors(self) if isinstance(node, kind)), None)

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[N]) -> N: ...
    def get_node(self, path: str, kind: type[Any] = object) -> Any:
        """Follow a path such as "Body/Wing", "../Hero" or "/root/Weather", or raise."""
        if (node := find(self, path)) is None:
            node, missing = follow(self, path)
            assert missing is not None
            raise NodeNotFound(
                f'there is no node "{path}": "{node._name_}" has no child "{missing}".'
                f"{suggest(missing, node._children_)}"
            )
        if kind is not object and not isinstance(node, kind):
            raise NodeNotFound(f'"{path}" is a {type(node).__name__}, not a {kind.__name__}.')
        return node

    def get_node_or_null(self, path: str) -> Any:
        """As `get_node`, but None where the path leads nowhere."""
        return find(self, path)

    def get_path(self) -> str:
        """The path that `game.get_node` takes to this node."""
        root = self._tree_.scene if self._tree_ and self._inside_ else None
        return (root or [self, *ancestors(self)][-1]).get_path_to(self)

    def get_path_to(self, node: "Node") -> str:
        """The path from this node to another. Raises if they are not in one tree."""
        _need_node(node, "get_path_to")
        mine, theirs = [self, *ancestors(self)], [node, *ancestors(node)]
        if mine[-1] is not theirs[-1]:
            raise NodeNotFound(f'"{self._name_}" and "{node._name_}" are not in the same tree.')
        while mine and theirs and mine[-1] is theirs[-1]:
            mine.pop()
            theirs.pop()
        return "/".join([".."] * len(mine) + [step._name_ for step in reversed(theirs)]) or "."

    def add_child(self, child: N) -> N:
        """Add `child` last, and return it. A name that a sibling has gets a number."""
        self._attach_(child)
        if self._inside_ and self._tree_:
            self._tree_.enter(child)
        return child

    def remove_child(self, child: "Node") -> None:
        """Take `child` out of the tree without freeing it."""
        _need_child(self, child)
        if child._inside_ and child._tree_:
            child._tree_.exit(child)
        if child._parent_ is self:
            del self._children_[child._name_]
            child._parent_ = None
            if self._tree_:
                self._tree_.changed(child)
            self._lost_child_()

    def reparent(self, parent: "Node") -> None:
        """Take it from its parent, and add it to another."""
        _check_place(_need_node(parent, "reparent"), self)
        if self._parent_:
            self._parent_.remove_child(self)
        parent.add_child(self)

    def move_child(self, child: "Node", index: int) -> None:
        """Put `child` at `index` among its siblings; -1 is last."""
        _need_child(self, child)
        index = operator.index(index)
        order = [other for other in self._children_.values() if other is not child]
        order.insert(index if index >= 0 else len(order) + 1 + index, child)
        set_order(self, order)

    def duplicate(self) -> Self:
        """A copy of this node and all below it, outside the tree. Its `_ready` will run anew."""
        twin: Self = importlib.import_module("graftwood.state.duplicates").duplicate(self)
        return twin

    def queue_free(self) -> None:
        """Free this node and all below it at the end of the frame."""
        if self._tree_ is None:
            if self._parent_:
                self._parent_.remove_child(self)
            for node in walk(self):
                node._freed_ = True
        elif not self._freed_:
            self._tree_.doomed[self] = None

    def is_queued_for_deletion(self) -> bool:
        """Whether `queue_free` has been called on it in this frame."""
        return self._tree_ is not None and self in self._tree_.doomed

    def add_to_group(self, group: str) -> None:
        """Join a group. Joining it again changes nothing."""
        if (group := label(group, "group")) not in self._groups_:
            self._groups_ += (group,)
            self._reschedule_()

    def remove_from_group(self, group: str) -> None:
        """Leave a group, if it is in it."""
        group = label(group, "group")
        self._groups_ = tuple(other for other in self._groups_ if other != group)
        self._reschedule_()

    def is_in_group(self, group: str) -> bool:
        """Whether it is in that group."""
        return (group if type(group) is str else label(group, "group")) in self._groups_

    def can_process(self) -> bool:
        """Whether `_process`, `_input`, steps and routines run, given the game's pause."""
        return self._inside_ and self._tree_ is not None and self in self._tree_.index.active

    # State and time

    def data(self, kind: type[T]) -> T:
        """A mod's own state on this node: one instance of a dataclass, made on first use."""
        name = type_name(_need_class(kind))
        if self._data_ is None:
            self._data_ = {}
        found: T | None = self._data_.get(name)
        if found is None:
            if not dataclasses.is_dataclass(kind):
                raise GraftwoodError(f"node.data() takes a dataclass; put @dataclass on {name}.")
            patched = self._tree_.catalog.patched_defaults(kind) if self._tree_ else {}
            found = self._data_[name] = kind(**patched)
        return found

    def has_data(self, kind: type) -> bool:
        """Whether `data(kind)` has been made on this node."""
        return type_name(_need_class(kind)) in (self._data_ or ())

    def remove_data(self, kind: type) -> None:
        """Drop `data(kind)`, so that its next use starts from the defaults."""
        (self._data_ or {}).pop(type_name(_need_class(kind)), None)

    def after(self, seconds: float, then: Callable[..., Any] | Callback, *args: Any) -> Step:
        """Call `then(*args)` once, later. A top-level function gets this node first."""
        step = Step(self, Callback.of(then, *args), to_frames(seconds))
        (self._tree_ or _need_tree(self, "cannot schedule a step")).steps.append(step)
        return step

    def start(self, action: Coroutine[Any, Any, Any]) -> Routine:
        """Run `action` up to its first await, and on from there until it or this node ends."""
        if not inspect.iscoroutine(action):
            raise GraftwoodError("start() takes a call of an `async def`: node.start(attack()).")
        if self._tree_ is None:
            action.close()
            _need_tree(self, "cannot start a routine")
        return start_routine(self, action)

    def create_tween(self) -> "Tween":
        """A new tween that runs, is saved and ends with this node."""
        tween: Tween = self.add_child(importlib.import_module("graftwood").Tween())
        return tween

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._name_!r}{' (freed)' if self._freed_ else ''}>"

    def __deepcopy__(self, memo: object) -> Self:
        if not memo:
            warn_of_deepcopy(self)
        return self

    # Internals

    def _attach_(self, child: "Node") -> None:
        if _need_node(child, "add_child")._parent_ is not None and not child._freed_:
            raise GraftwoodError(f"{child!r} has a parent. Call remove_child() on that first.")
        _check_place(self, child)
        child._name_ = free_name(self, child._name_)
        child._parent_ = self
        self._children_[child._name_] = child
        if self._tree_:
            self._tree_.changed(child, is_last=True)

    def _reschedule_(self) -> None:
        if self._tree_ and self._inside_:
            self._tree_.changed(self)

    def _mode_changed_(self) -> None:
        mode, field = self.process_mode, type(self)._layout_.all["process_mode"]
        if not isinstance(mode, str):
            self.process_mode = "inherit"
            raise GraftwoodError(f"process_mode cannot be {mode!r:.60}.{field.refuses('?')}")
        if advice := field.refuses(mode):
            warn_caller(f'process_mode "{mode}" counts as "inherit".{advice}', "bad-value")
        self._reschedule_()

    def _lost_child_(self) -> None:
        pass


def _check_place(parent: Node, child: Node) -> None:
    line, tree = [parent, *ancestors(parent)] if parent._parent_ else [parent], child._tree_
    if parent._freed_ or child._freed_:
        raise GraftwoodError(f"{parent if parent._freed_ else child!r} is gone; make a new node.")
    if child in line:
        raise GraftwoodError(f"{child!r} cannot be put inside itself.")
    if len(line) + (height(child) - 1 if child._children_ else 0) > limits.DEPTH:
        raise GraftwoodError(f"nodes are nested more than {limits.DEPTH} deep. Flatten them.")
    if tree and parent._tree_ not in (None, tree):
        raise GraftwoodError(f"{child!r} belongs to another game; make a new node.")
    if tree and child in (tree.top, tree.scene, *tree.suspended) and parent is not tree.top:
        raise GraftwoodError(f"{child!r} is the root of a scene. Use game.change_scene(...).")


def _need_node(node: object, method: str) -> Node:
    if not isinstance(node, Node):
        raise GraftwoodError(f"{method}() takes a node, not {node!r:.60}.")
    return node


def _need_class(kind: object) -> type:
    if not isinstance(kind, type):
        raise GraftwoodError(f"a node's data goes by its dataclass, not by {kind!r:.60}.")
    return kind


def _need_child(parent: Node, child: Node) -> None:
    if getattr(child, "_parent_", None) is not parent:
        raise GraftwoodError(f"{child!r} is not a child of {parent!r}.")


def _need_tree(node: Node, what: str) -> "SceneTree":
    raise GraftwoodError(f"{node!r} {what} before it is in the tree. Do this in _ready().")
