"""A function under `@around`, and the shell that stands in for what it wraps.

The shell guards the wrapper as a hook is guarded. If the wrapper raises, it is switched off and the
call goes on without it, so the original runs once. What the original raises passes through.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any

from graftwood.base.annotations import signature_of
from graftwood.base.faults import CAUGHT, problem_at
from graftwood.base.ownership import name_of, owner_of
from graftwood.base.problems import Problem
from graftwood.scene.guard import Faults
from graftwood.scene.node import Node

Function = Callable[..., Any]
_NOT_YET: Any = object()


@dataclass(eq=False)
class Wrap:
    function: Function
    target: Function
    cls: type | None
    """The class that was named, which may only inherit `target`. None for a top-level function."""
    name: str
    _made: tuple[object, Function] | None = None

    @property
    def label(self) -> str:
        """What it wraps, such as "ogres:Ogre.damage"."""
        return f"{name_of(self.cls)}.{self.name}" if self.cls else name_of(self.target)

    def problem(self, message: str, code: str = "bad-around") -> Problem:
        return problem_at(self.function, owner_of(self.function), message, code)

    def shell(self, inner: Function, faults: Faults) -> Function:
        """The same shell for the same `inner`, so taking it off and putting it back is cheap."""
        if self._made is None or self._made[0] is not inner:
            make = _async_shell if inspect.iscoroutinefunction(self.target) else _plain_shell
            if inspect.isgeneratorfunction(self.function):
                make = _generator_shell
            shell = make(self, inner, faults)
            update_wrapper(shell, inner)
            # Tracebacks and routines go by the code's name.
            shell.__code__ = shell.__code__.replace(
                co_name=self.name, co_qualname=inner.__qualname__
            )
            self._made = inner, shell
        return self._made[1]


def takes(function: Function, args: tuple[Any, ...], keywords: dict[str, Any]) -> bool:
    try:
        signature_of(function).bind(*args, **keywords)
    except TypeError:
        return False
    return True


class _Original:
    """What a wrapper gets as `original`. It remembers how its last call ended."""

    __slots__ = ("_inner", "error", "result")

    def __init__(self, inner: Function) -> None:
        self._inner, self.result = inner, _NOT_YET
        self.error: BaseException | None = None

    def call(self, /, *args: Any, **keywords: Any) -> Any:
        try:
            self.result = self._inner(*args, **keywords)
        except CAUGHT as error:
            self._failed(error, args, keywords)
            raise
        return self.result

    async def original(self, /, *args: Any, **keywords: Any) -> Any:
        """For an async call. A warning that it was not awaited shows this name."""
        try:
            self.result = await self._inner(*args, **keywords)
        except CAUGHT as error:
            self._failed(error, args, keywords)
            raise
        return self.result

    def iterate(self, /, *args: Any, **keywords: Any) -> Any:
        inner = self._inner(*args, **keywords)

        def items() -> Any:
            try:
                return (yield from inner)
            except CAUGHT as error:
                self._failed(error, args, keywords)
                raise

        self.result = items()
        return self.result

    def _failed(
        self, error: BaseException, args: tuple[Any, ...], keywords: dict[str, Any]
    ) -> None:
        """Arguments that do not fit are the wrapper's mistake, not the original's."""
        if not isinstance(error, TypeError) or takes(self._inner, args, keywords):
            self.error = error

    def is_to_blame(
        self, error: BaseException, args: tuple[Any, ...], keywords: dict[str, Any]
    ) -> bool:
        """Whether the wrapper is, and not the original or whoever gave it these arguments."""
        is_cancelled = isinstance(error, GeneratorExit)
        return self.error is None and not is_cancelled and takes(self._inner, args, keywords)


def _plain_shell(wrap: Wrap, inner: Function, faults: Faults) -> Function:
    function = wrap.function

    def shell(*args: Any, **keywords: Any) -> Any:
        if faults.off and faults.is_off(function, _subject(args)):
            return inner(*args, **keywords)
        original = _Original(inner)
        try:
            result = function(original.call, *args, **keywords)
        except CAUGHT as error:
            if not original.is_to_blame(error, args, keywords):
                raise
            faults.caught(error, function, _subject(args))
        else:
            faults.completed[function] = faults.swaps
            return result
        return inner(*args, **keywords) if original.result is _NOT_YET else original.result

    return shell


def _async_shell(wrap: Wrap, inner: Function, faults: Faults) -> Function:
    function = wrap.function

    async def shell(*args: Any, **keywords: Any) -> Any:
        if faults.off and faults.is_off(function, _subject(args)):
            return await inner(*args, **keywords)
        original = _Original(inner)
        try:
            result = await function(original.original, *args, **keywords)
            if getattr(result, "cr_code", None) is _Original.original.__code__:
                result = await result  # `return original(...)`, as in a plain wrapper
        except CAUGHT as error:
            if not original.is_to_blame(error, args, keywords):
                raise
            faults.caught(error, function, _subject(args))
        else:
            faults.completed[function] = faults.swaps
            return result
        return await inner(*args, **keywords) if original.result is _NOT_YET else original.result

    return shell


def _generator_shell(wrap: Wrap, inner: Function, faults: Faults) -> Function:
    """After a fault, the caller gets the items that the wrapper had not yet taken."""
    function = wrap.function

    def shell(*args: Any, **keywords: Any) -> Any:
        original = _Original(inner)
        if not (faults.off and faults.is_off(function, _subject(args))):
            try:
                result = yield from function(original.iterate, *args, **keywords)
            except CAUGHT as error:
                if not original.is_to_blame(error, args, keywords):
                    raise
                faults.caught(error, function, _subject(args))
            else:
                faults.completed[function] = faults.swaps
                return result
        is_begun = original.result is not _NOT_YET
        return (yield from original.result if is_begun else inner(*args, **keywords))

    return shell


def _subject(args: tuple[Any, ...]) -> Node | None:
    """The node that a failing wrapper is switched off for: the first one passed."""
    return next((each for each in args if isinstance(each, Node)), None)
