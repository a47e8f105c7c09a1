"""`@hookspec` and `@hookimpl`.

Each is noted as it is applied, while its mod is being imported. So two functions of one name in
a file both count, where a scan of the module would find only the second.
"""

import enum
import inspect
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args, overload

from graftwood.base.ownership import owner_of
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.scene.names import type_name

F = TypeVar("F", bound=Callable[..., Any])
Combine = Literal["all", "first", "one"]


@dataclass(frozen=True, eq=False)
class Spec:
    function: Callable[..., Any]
    combine: Combine
    fold: str | None
    mod: str | None

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def awaitable(self) -> bool:
        return inspect.iscoroutinefunction(self.function)


@dataclass(frozen=True, eq=False)
class Impl:
    function: Callable[..., Any]
    hook: str
    keys: tuple[Hashable, ...]
    priority: float
    wrapper: bool
    optional: bool
    mod: str


@dataclass
class Marked:
    """What one mod marked."""

    mod: str
    specs: list[Spec] = field(default_factory=list)
    impls: list[Impl] = field(default_factory=list)


_marked: ContextVar[Marked | None] = ContextVar("marked", default=None)


@contextmanager
def collecting(marked: Marked) -> Iterator[None]:
    token = _marked.set(marked)
    try:
        yield
    finally:
        _marked.reset(token)


def plain_key(key: Hashable) -> Hashable:
    """A key that stays equal across reloads."""
    if isinstance(key, enum.Enum) and not isinstance(key, str | int):
        return f"{type_name(type(key))}.{key.name}"
    return type_name(key) if isinstance(key, type) else key


def _collector(function: Callable[..., Any], marker: str) -> Marked | None:
    if not inspect.isfunction(function) or function.__qualname__.split(".")[-2:-1] not in (
        [],
        ["<locals>"],
    ):
        raise GraftwoodError(f"@{marker} goes on a plain function, outside any class.")
    marked = _marked.get()
    if marked is None and owner_of(function):
        raise GraftwoodError(
            f"@{marker} ran after its mod had loaded. Import this file at the top of __init__.py."
        )
    return marked


@overload
def hookspec(function: F, /) -> F: ...
@overload
def hookspec(*, combine: Combine = "all", fold: str | None = None) -> Callable[[F], F]: ...
def hookspec(function: Any = None, /, *, combine: Combine = "all", fold: str | None = None) -> Any:
    """Declare a hook, to be called as `game.hook.<name>(...)`. An `async def` is awaitable.

    - "all": every implementation runs. The result lists what they returned, without None.
    - "first": they run, last loaded first, until one returns something other than None.
    - "one": as "first", but an implementation with a key wins whatever it returns.
    - `fold="amount"`: each may return a new `amount` for the next. The result is the last.
    """

    def mark(function: F) -> F:
        marked = _collector(function, "hookspec")
        arguments = inspect.signature(function).parameters
        if combine not in get_args(Combine):
            raise GraftwoodError(
                f'"{combine}" is no way to combine.{suggest(combine, get_args(Combine))}'
            )
        if fold is not None and (fold not in arguments or combine != "all"):
            raise GraftwoodError(
                "`fold` names one of the hook's arguments, and takes no `combine`."
            )
        if taken := {"key", "only_while"} & arguments.keys():
            raise GraftwoodError(f'a hook cannot have an argument "{taken.pop()}". Rename it.')
        spec = Spec(function, combine, fold, marked.mod if marked and owner_of(function) else None)
        function.__hookspec__ = spec  # type: ignore[attr-defined]
        if marked and spec.mod:
            marked.specs.append(spec)
        return function

    return mark if function is None else mark(function)


@overload
def hookimpl(hook: F, /) -> F: ...
@overload
def hookimpl(
    hook: str | None = None,
    /,
    *,
    key: object = None,
    priority: float = 0,
    wrapper: bool = False,
    optional: bool = False,
) -> Callable[[F], F]: ...
def hookimpl(
    hook: Any = None,
    /,
    *,
    key: Any = None,
    priority: float = 0,
    wrapper: bool = False,
    optional: bool = False,
) -> Any:
    """Implement `hook`, by default the one of the function's name. Name only the arguments used.

    - `key`: hear only calls with this key: a name, a number, a class, or a list of them.
    - `priority`: higher runs earlier. Equal ones run in load order.
    - `wrapper`: a generator that runs around the others: `result = yield`, then return a result.
    - `optional`: it is no problem if the hook does not exist, as when its mod is optional.
    """

    def mark(function: F) -> F:
        marked = _collector(function, "hookimpl")
        keys = () if key is None else key if isinstance(key, list | tuple) else (key,)
        if not isinstance(priority, int | float) or priority != priority:
            raise GraftwoodError(f"priority must be a number, not {priority!r}.")
        if not all(isinstance(each, str | int | type | enum.Enum) for each in keys):
            raise GraftwoodError(f"a key is a name, a number, an enum or a class, not {key!r}.")
        if marked:
            name = hook if isinstance(hook, str) else function.__name__
            plain = tuple(map(plain_key, keys))
            marked.impls.append(
                Impl(function, name, plain, priority, wrapper, optional, marked.mod)
            )
        return function

    return mark if hook is None or isinstance(hook, str) else mark(hook)
