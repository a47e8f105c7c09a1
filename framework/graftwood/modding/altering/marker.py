"""`@around`. It only notes the wrapper: `layers` puts it in place when its mod goes live."""

import ast
import inspect
import linecache
from collections.abc import Callable
from dataclasses import replace
from types import FrameType
from typing import Any, NoReturn, TypeVar

from graftwood.base.annotations import signature_of
from graftwood.base.faults import callers
from graftwood.base.ownership import owner_of
from graftwood.base.problems import GraftwoodError
from graftwood.hooks.markers import PROJECT, is_plain_function
from graftwood.modding.altering.wraps import Function, Wrap, takes
from graftwood.modding.mod import Mod, calling_mod
from graftwood.scene.names import type_name

F = TypeVar("F", bound=Callable[..., Any])


def around(target: Callable[..., Any] | property, /) -> Callable[[F], F]:
    """Wrap a method, property or function of another mod, where its author offered no hook.

        @around(Ogre.damage)
        def stronger(original, ogre, bonus=0):
            return original(ogre, bonus) + 1

    The wrapper gets `original` and then the call's own arguments. It is an `async def` if the
    method is. The last loaded is outermost. One that raises is switched off, as a hook is.
    """
    mod = calling_mod("@around")
    if mod._is_loaded_:
        _refuse(
            "@around ran after its mod had loaded. Use it at the top level of an imported file."
        )
    frame = next(frame for frame in callers() if frame.f_globals is not globals())
    cls, name = _as_written(frame) or _as_defined(target)
    function = _checked_target(cls, name, target)
    is_beside = not cls and function.__globals__ is frame.f_globals and name.isidentifier()
    if is_beside and name not in frame.f_globals:  # it is the function under a bare `@around`
        _refuse("@around needs to be told what to wrap, as in `@around(Ogre.damage)`.")

    def mark(wrapper: F) -> F:
        if not is_plain_function(wrapper):
            _refuse(
                "@around goes on a plain function, outside any class. Move it to the top level."
            )
        wrap = Wrap(wrapper, function, cls, name)
        _check_wrapper(wrap, mod)
        mod._wraps_.append(wrap)
        return wrapper

    return mark


def _refuse(message: str) -> NoReturn:
    raise GraftwoodError(message, code="bad-around")


def _as_written(frame: FrameType) -> tuple[type, str] | None:
    """The class and the name in `around(Queen.damage)`, read from the line that says so.

    The function alone cannot tell: where a Queen inherits it, it is the same as `Ogre.damage`.
    """
    place = inspect.getframeinfo(frame, context=0).positions
    if not (place and place.lineno):
        return None
    lines = linecache.getlines(frame.f_code.co_filename)[place.lineno - 1 : place.end_lineno]
    if not lines:
        return None
    spans = [line.encode() for line in lines]  # columns count bytes
    spans[-1] = spans[-1][: place.end_col_offset]
    try:
        call = ast.parse(b"".join(spans)[place.col_offset :].decode(), mode="eval").body
    except (SyntaxError, ValueError):
        return None
    if isinstance(call, ast.Call) and call.args and isinstance(call.args[0], ast.Attribute):
        first, *rest = ast.unparse(call.args[0].value).split(".")
        holder = frame.f_locals.get(first, frame.f_globals.get(first))
        for part in rest:
            holder = getattr(holder, part, None)
        if isinstance(holder, type):
            return holder, call.args[0].attr
    return None


def _as_defined(target: Any) -> tuple[type | None, str]:
    """The class that defines a function, if one does, and its name there."""
    function = _function_of(target)
    if hasattr(function, "cache_info"):
        _refuse(f"{function.__name__} is cached, so it cannot be wrapped. Wrap what calls it.")
    if not inspect.isfunction(function):
        _refuse(f"@around takes a method, as in `@around(Ogre.damage)`, not {target!r:.40}.")
    *path, name = function.__qualname__.split(".")
    holder: Any = inspect.getmodule(function)
    for part in path:
        holder = getattr(holder, part, None)
    if path and not isinstance(holder, type):
        _refuse(f"{function.__qualname__} cannot be found. Write it as `@around(Class.method)`.")
    return holder if path else None, name


def _function_of(member: Any) -> Any:
    return member.fget if isinstance(member, property) else getattr(member, "__func__", member)


def _checked_target(cls: Any, name: str, target: Any) -> Function:
    function: Function = _function_of(inspect.getattr_static(cls, name, None) if cls else target)
    label = f"{cls.__name__}.{name}" if cls else name
    if owner_of(cls or function) is None:
        _refuse(
            f"{label} is no mod's: it is shared by every game in this process, so it cannot be "
            "wrapped. Implement a hook, or subclass it and give a patch's node your `type`."
        )
    if name in getattr(getattr(cls, "_layout_", None), "all", ()):
        _refuse(f"{label} is a field, not a method. {defaults_advice(cls, name)}")
    if not inspect.isfunction(function):
        _refuse(f"{label} is not a plain method, property or function, so it cannot be wrapped.")
    if cls is None and {f"{PROJECT}_impl", f"{PROJECT}_spec"} & vars(function).keys():
        _refuse(f"{label} belongs to a hook. Wrap that with `@hookimpl(wrapper=True)`.")
    return function


def defaults_advice(cls: type, field: str) -> str:
    return f'To change it, write `{field} = ...` under [defaults."{type_name(cls)}"] in patch.toml.'


def _check_wrapper(wrap: Wrap, mod: Mod) -> None:
    wrapper, target = wrap.function, wrap.target
    is_async = inspect.iscoroutinefunction(target)
    fix = f"Write `{header(wrapper.__name__, target)}`"
    if inspect.iscoroutinefunction(wrapper) != is_async:
        more = ", and await `original`" if is_async else ", and node.start(...) inside it"
        kind = "async" if is_async else "not async"
        raise GraftwoodError(wrap.problem(f"{wrap.label} is {kind}. {fix}{more}."))
    if inspect.isgeneratorfunction(wrapper) and not inspect.isgeneratorfunction(target):
        raise GraftwoodError(wrap.problem("this yields, so it would never run. Call `original`."))
    given = signature_of(target).parameters.values()
    for is_fatal in (True, False):  # with the fewest arguments, and then with all
        passed = [p for p in given if not is_fatal or p.default is p.empty]
        args = [None for p in passed if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
        keywords = {p.name: None for p in passed if p.kind is p.KEYWORD_ONLY}
        if not takes(wrapper, (None, *args), keywords):
            problem = wrap.problem(f"this does not take the arguments of {wrap.label}. {fix}.")
            if is_fatal:
                raise GraftwoodError(problem)
            mod._warnings_.append(replace(problem, warning=True))


def header(name: str, target: Function) -> str:
    """The first line of a wrapper for `target`."""
    parameters = signature_of(target).parameters.values()
    bare = str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
    word = "async def" if inspect.iscoroutinefunction(target) else "def"
    return f"{word} {name}(original, {bare[1:]}".replace(", )", ")")
