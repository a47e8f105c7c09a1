"""Signals. Connections are stored by name, so they survive reloads and saves and never double."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, Self, overload

from graftwood.base.problems import GraftwoodError
from graftwood.scene.callbacks import Callback, program_functions
from graftwood.scene.namespaces import is_reserved

if TYPE_CHECKING:
    from graftwood.scene.routines import Routine
    from graftwood.scene.tree import SceneTree


@dataclass(frozen=True)
class Connection:
    callback: Callback
    one_shot: bool = False


class Emitter(Protocol):
    """What signals live on: a node or a routine."""

    _connections_: dict[str, list[Connection]]
    _waiting_: "list[tuple[str, Routine]] | None"

    @property
    def _tree_(self) -> "SceneTree | None": ...


@dataclass(eq=False, slots=True, init=False)
class BoundSignal:
    """One signal of one node. Await it to get what was emitted: None, one value or a tuple."""

    emitter: Emitter
    """The node or routine that it belongs to."""
    name: str
    """Its name there."""

    def connect(
        self, target: Callable[..., Any] | Callback, *args: Any, one_shot: bool = False
    ) -> None:
        """Call `target(*emitted, *args)` on each emit. Connecting it again changes nothing."""
        callback = Callback.of(target, *args)
        table = self.emitter._connections_
        connections = table.get(self.name, [])
        if all(connection.callback != callback for connection in connections):
            connections = table[self.name] = [*connections, Connection(callback, one_shot)]
            if len(connections) % 64 == 0:  # a signal that seldom fires would hold them all
                self._remove_([c for c in connections if (n := c.callback.node) and n._freed_])

    def disconnect(self, target: Callable[..., Any] | Callback) -> None:
        """Remove every connection to `target`, whatever values were bound."""
        self._remove_(self._connections_to(target))

    def is_connected(self, target: Callable[..., Any] | Callback) -> bool:
        """Whether it calls `target`, with any values."""
        return bool(self._connections_to(target))

    def emit(self, *args: Any) -> None:
        """Call the connections in the order they were made, then wake the waiting routines."""
        emitter = self.emitter
        waiting = emitter._waiting_ and self._awaiting_(emitter._waiting_)
        connections: Sequence[Connection] = emitter._connections_.get(self.name, ())
        for connection in connections:
            if connection is not connections[0] and not self._still_has_(connection, connections):
                continue
            callback = connection.callback
            node = callback.node
            if connection.one_shot or (node is not None and node._freed_):
                self._remove_([connection])
            tree = emitter._tree_ or (node._tree_ if node else None)
            if tree is not None:
                tree.call_with(callback, args)
            else:
                self._call_outside(callback, args)
        if waiting:
            for entry in waiting:
                if emitter._waiting_ and _is_among(entry, emitter._waiting_):
                    entry[1]._resume_(args[0] if len(args) == 1 else args or None)

    def __await__(self) -> Generator[Any, Any, Any]:
        return (yield self)

    def _still_has_(self, connection: Connection, known: object) -> bool:
        """A list of connections is never changed, but replaced."""
        live = self.emitter._connections_.get(self.name, ())
        return live is known or _is_among(connection, live)

    def _awaiting_(self, waiting: "list[tuple[str, Routine]]") -> "list[tuple[str, Routine]]":
        return [entry for entry in waiting if entry[0] == self.name]

    def _call_outside(self, callback: Callback, args: tuple[Any, ...]) -> None:
        node, name = callback.node, callback.name
        if function := getattr(node, name) if node else program_functions.get(name):
            function(*args, *callback.args)
        else:
            raise GraftwoodError(f'add the node to the tree before it emits "{self.name}".')

    def _connections_to(self, target: Callable[..., Any] | Callback) -> list[Connection]:
        wanted = Callback.of(target)
        return [
            connection
            for connection in self.emitter._connections_.get(self.name, ())
            if connection.callback.node is wanted.node and connection.callback.name == wanted.name
        ]

    def _remove_(self, gone: list[Connection]) -> None:
        table = self.emitter._connections_
        table[self.name] = [c for c in table.get(self.name, ()) if not any(c is g for g in gone)]
        if not table[self.name]:
            del table[self.name]


def signal_of(emitter: Emitter, name: str) -> BoundSignal:
    bound = BoundSignal()
    bound.emitter, bound.name = emitter, name
    return bound


def _is_among(thing: object, things: Iterable[object]) -> bool:
    """Written inside `emit`, this would make cells of its variables on every call."""
    return any(thing is other for other in things)


class Signal:
    """Declares a signal on a node class: `died = Signal()`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, emitter: None, owner: type) -> Self: ...
    @overload
    def __get__(self, emitter: Emitter, owner: type) -> BoundSignal: ...
    def __get__(self, emitter: Emitter | None, owner: type) -> "Self | BoundSignal":
        if emitter is None:
            return self
        bound = BoundSignal()  # an `__init__` would take longer than all the rest
        bound.emitter, bound.name = emitter, self.name
        return bound

    def __set__(self, emitter: Emitter, value: object) -> None:
        raise GraftwoodError(f'"{self.name}" is a signal. Use .connect(...) or .emit(...).')


def signals_of(cls: type) -> list[str]:
    names = (name for name in dir(cls) if not is_reserved(name))
    return [name for name in names if isinstance(getattr(cls, name, None), Signal)]
