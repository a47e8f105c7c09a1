"""Warn of a class attribute that looks like a field, but is shared and never saved."""

import dataclasses
import re
from collections import deque
from collections.abc import Iterator

import numpy as np

from graftwood.base.annotations import annotations_of
from graftwood.base.ownership import place_of
from graftwood.base.problems import Problem
from graftwood.modding.mod import Mod
from graftwood.scene.fields import own_members
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.schema import declared_fields

_CHANGING = (
    r"\.(append|extend|insert|pop|popleft|popitem|remove|discard|add|clear|update|setdefault|sort)\("
    r"|(\[.*\]\s*[-+*/|]?|\s*[+|])=[^=]"
)


def shared_attributes(cls: type, mod: Mod) -> Iterator[Problem]:
    """A name in capitals, or an annotation such as ClassVar, says that it is meant."""
    for name, value in own_members(cls).items():
        is_plain = name.islower() and not name.startswith("__") and not is_reserved(name)
        if not (is_plain and _is_state(name, value, mod)):
            continue
        if name not in annotations_of(cls) and name not in declared_fields(cls):
            yield Problem(
                f'every {cls.__name__} shares "{name}", and no save or rewind keeps it. '
                f"To make it a field, write `{name}: {type(value).__name__} = ...`. "
                "If it is a constant, annotate it ClassVar.",
                mod.id,
                *place_of(cls),
                code="shared-attribute",
                warning=True,
            )


def _is_state(name: str, value: object, mod: Mod) -> bool:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return not value.__dataclass_params__.frozen  # type: ignore[attr-defined]
    if type(value) in (list, dict, set) and value:  # as often a table of constants
        files, change = mod._edition_.files, re.compile(rf"\.{name}({_CHANGING})".encode())
        return any(change.search(files[path]) for path in files if path.endswith(".py"))
    return isinstance(value, list | dict | set | deque | bytearray | np.ndarray)
