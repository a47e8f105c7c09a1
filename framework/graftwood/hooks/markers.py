"""`@hookspec` and `@hookimpl`.

Each is noted as it is applied, while its mod is being imported. So two functions of one name in
a file both count, where a scan of the module would find only the second.
"""

import enum
import inspect
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NoReturn, TypeVar, get_args, overload

import pluggy

from graftwood.base.annotations import signature_of
from graftwood.base.faults import problem_at
from graftwood.base.ownership import owner_of
from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.scene.names import type_name

F = TypeVar("F", bound=Callable[..., Any])
Combine = Literal["all", "first", "one"]


Answer = tuple[Callable[[Any], bool], str]

PROJECT = "graftwood"
"""The name that pluggy's own markers take: `pluggy.HookimplMarker("graftwood")`."""


@dataclass(frozen=True, eq=False)
class HookSpec:
    function: Callable[..., Any]
    combine: Combine
    fold: str | None
    mod: str | None
    answer: Answer | None = None
    since: str = ""
    """The release that added it to the engine, if not the first."""
    lenient: bool = False
    """A mistake is a warning, as when it has only pluggy's marker, which release 0.1.0 ignored."""
    keys: str | tuple[Hashable, ...] | None = None

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return signature_of(self.function).parameters

    @property
    def awaitable(self) -> bool:
        return inspect.iscoroutinefunction(self.function)


@dataclass(frozen=True, eq=False)
class Implementation:
    """A function of a mod that answers a hook, with what its marker says."""

    function: Callable[..., Any]
    hook: str
    mod: str
    keys: tuple[Hashable, ...] = ()
    priority: float = 0
    wrapper: bool = False
    """True for both styles of wrapper."""
    optional: bool = False
    tryfirst: bool = False
    trylast: bool = False
    hookwrapper: bool = False
    lenient: bool = False
    written_keys: tuple[str, ...] = ()
    """Those of `keys` that were given as text, and so may be misspelt."""
    calls: dict[HookSpec, Callable[[dict[str, Any]], Any]] = field(default_factory=dict, repr=False)
    """How its hook calls it, kept so that another mod's reload need not read its signature."""

    @property
    def options(self) -> dict[str, Any]:
        """The same in pluggy's words."""
        return {
            "specname": self.hook,
            "wrapper": self.wrapper and not self.hookwrapper,
            "hookwrapper": self.hookwrapper,
            "optionalhook": self.optional,
            "tryfirst": self.tryfirst,
            "trylast": self.trylast,
        }

    def problem(self, message: str, code: str = "bad-hook") -> Problem:
        return problem_at(self.function, self.mod, message, code)


@dataclass
class Marked:
    """What one mod marked."""

    mod: str
    specs: list[HookSpec] = field(default_factory=list)
    impls: list[Implementation] = field(default_factory=list)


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


NO_OBJECTS = (
    "a hook is a plain function, outside any class: a plugin object's state could not be saved, "
    "rewound or reloaded. Move the function to the top level, and keep its state in the fields of "
    "an autoload node or in node.data(...)."
)
NO_HISTORY = (
    "a hook cannot be historic, as its past calls could not be saved. Keep what a later mod must "
    "know in an autoload's fields, and read it in on_scene_ready or on_mod_reloaded."
)


def is_plain_function(thing: object) -> bool:
    return inspect.isfunction(thing) and thing.__qualname__.split(".")[-2:-1] in ([], ["<locals>"])


def _refuse(message: str) -> NoReturn:
    raise GraftwoodError(message, code="bad-hook")


def _collector(function: Callable[..., Any], marker: str) -> Marked | None:
    if not is_plain_function(function):
        raise GraftwoodError(f"@{marker} cannot go here; {NO_OBJECTS}", code="plugin-object")
    marked = _marked.get()
    if marked is None and owner_of(function):
        _refuse(
            f"@{marker} ran after its mod had loaded. Import this file at the top of __init__.py."
        )
    return marked


@overload
def hookspec(function: F, /) -> F: ...
@overload
def hookspec(
    *,
    combine: Combine = "all",
    fold: str | None = None,
    answer: Answer | None = None,
    firstresult: bool = False,
    since: str = "",
    keys: str | Collection[Hashable] | None = None,
    lenient: bool = False,
) -> Callable[[F], F]: ...
def hookspec(
    function: Any = None,
    /,
    *,
    combine: Combine = "all",
    fold: str | None = None,
    answer: Answer | None = None,
    firstresult: bool = False,
    historic: bool = False,
    since: str = "",
    keys: str | Collection[Hashable] | None = None,
    lenient: bool = False,
) -> Any:
    """Declare a hook, to be called as `game.hook.<name>(...)`. An `async def` is awaitable.

    - "all": every implementation runs. The result lists what they returned, without None.
    - "first": they run, last loaded first, until one returns something other than None. This is
      pluggy's `firstresult=True`.
    - "one": as "first", but an implementation with a key wins whatever it returns.
    - `fold="amount"`: each may return a new `amount` for the next. The result is the last.
    - `answer=(is_sound, "a number")`: any other answer is reported, and counts as None. With
      `lenient=True` the report is a warning.
    - `keys`: those that calls may have, so that any other gets a warning. It is a list, `()` for
      none, "scenes", "types", "mods", "any", or the name of a hook whose keys it shares.
    - `since`: for the engine's own hooks, the release that added this one.
    """
    combine = "first" if firstresult and combine == "all" else combine

    def mark(function: F) -> F:
        marked = _collector(function, "hookspec")
        arguments = signature_of(function).parameters
        if historic:
            _refuse(NO_HISTORY)
        if combine not in get_args(Combine):
            _refuse(f'"{combine}" is no way to combine.{suggest(combine, get_args(Combine))}')
        if fold is not None and (fold not in arguments or combine != "all"):
            _refuse("`fold` names one of the hook's arguments, and takes no `combine`.")
        if answer is not None and not (isinstance(answer, tuple) and len(answer) == 2):
            _refuse('`answer` is a test and its words, such as (callable, "a function").')
        if not isinstance(keys, Collection | None):
            _refuse('`keys` is a list of keys, or a word such as "types".')
        if taken := {"key", "only_while"} & arguments.keys():
            _refuse(f'a hook cannot have an argument "{taken.pop()}". Rename it.')
        mod = marked.mod if marked and owner_of(function) else None
        known = keys if keys is None or isinstance(keys, str) else tuple(map(plain_key, keys))
        spec = HookSpec(function, combine, fold, mod, answer, "" if mod else since, lenient, known)
        function.__hookspec__ = spec  # type: ignore[attr-defined]
        if marked and spec.mod:
            marked.specs.append(spec)
        return pluggy.HookspecMarker(PROJECT)(function, firstresult=combine != "all")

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
    tryfirst: bool = False,
    trylast: bool = False,
    specname: str | None = None,
    optionalhook: bool = False,
    hookwrapper: bool = False,
) -> Callable[[F], F]: ...
def hookimpl(
    hook: Any = None,
    /,
    *,
    key: Any = None,
    priority: float = 0,
    wrapper: bool = False,
    optional: bool = False,
    tryfirst: bool = False,
    trylast: bool = False,
    specname: str | None = None,
    optionalhook: bool = False,
    hookwrapper: bool = False,
) -> Any:
    """Implement `hook`, by default the one of the function's name. Name only the arguments used.

    - `key`: hear only calls with this key: a name, a number, a class, or a list of them.
    - `priority`: higher runs earlier. Equal ones run in load order.
    - `tryfirst`, `trylast`: run before, or after, the others of the same priority.
    - `wrapper`: a generator that runs around the others: `result = yield`, then return a result.
    - `optional`: it is no problem if the hook does not exist, as when its mod is optional.

    `specname` and `optionalhook` are pluggy's words for `hook` and `optional`. `hookwrapper` is
    its older style of wrapper, which gets a `pluggy.Result`.
    """

    def mark(function: F) -> F:
        marked = _collector(function, "hookimpl")
        keys = () if key is None else key if isinstance(key, list | tuple) else (key,)
        if not isinstance(priority, int | float) or priority != priority:
            _refuse(f"priority must be a number, not {priority!r}.")
        if not all(isinstance(each, str | int | type | enum.Enum) for each in keys):
            _refuse(f"a key is a name, a number, an enum or a class, not {key!r}.")
        impl = Implementation(
            function,
            hook if isinstance(hook, str) else specname or function.__name__,
            marked.mod if marked else "",
            tuple(map(plain_key, keys)),
            priority,
            wrapper or hookwrapper,
            optional or optionalhook,
            tryfirst,
            trylast,
            hookwrapper,
            written_keys=tuple(each for each in keys if type(each) is str),
        )
        if marked:
            marked.impls.append(impl)
        pluggy.HookimplMarker(PROJECT)(function, **impl.options)
        return function

    return mark if hook is None or isinstance(hook, str) else mark(hook)
