"""Tell a factory that always makes the same value from one that varies, such as a counter.

A value that equals a constant default follows an edit to that default. One that a varying factory
made is state like any other. Chance could pass a trial, so the factory's code is read as well.
"""

import builtins
import copy
import dataclasses
import enum
import inspect
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

_PURE = ("builtins", "collections", "copy", "decimal", "fractions", "math", "numpy", "pathlib")
_IMPURE = {"hash", "id", "input", "next", "object", "open", "random"}


@dataclasses.dataclass(frozen=True)
class Constant:
    """What a `defaultdict`'s `lambda: 0` is saved as: a factory of copies of one value."""

    value: Any

    def __call__(self) -> Any:
        return copy.deepcopy(self.value)


def is_constant(factory: Callable[[], object]) -> bool:
    """Whether every call gives an equal value. In doubt it does not."""
    try:
        return _is_pure(factory, set()) and repr(factory()) == repr(factory())
    except Exception:
        return False


def _is_pure(thing: Any, seen: set[int]) -> bool:
    if id(thing) in seen or isinstance(thing, enum.Enum | enum.EnumType | Constant):
        return True
    seen.add(id(thing))
    if inspect.isfunction(thing) and thing.__module__.partition(".")[0] not in _PURE:
        names, scope = _names_in(thing.__code__), vars(builtins) | thing.__globals__
        used = [scope[name] for name in names if name in scope]
        used += [cell.cell_contents for cell in thing.__closure__ or ()]
        return _IMPURE.isdisjoint(names) and all(_is_pure(each, seen) for each in used)
    if dataclasses.is_dataclass(thing):
        made = [field.default_factory for field in dataclasses.fields(thing)]
        made.append(getattr(thing, "__post_init__", dataclasses.MISSING))
        return all(_is_pure(each, seen) for each in made if each is not dataclasses.MISSING)
    if isinstance(thing, tuple) or (isinstance(thing, type) and issubclass(thing, tuple)):
        return True
    if isinstance(thing, ModuleType):
        home = thing.__name__
    else:
        home = getattr(thing if callable(thing) else type(thing), "__module__", None) or ""
    return home.partition(".")[0] in _PURE and "random" not in home


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)
