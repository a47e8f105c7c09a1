"""Remember recent edits, and decide whether a fault is one's doing."""

from collections.abc import Container, Iterator, Mapping
from types import CodeType
from typing import NamedTuple

from graftwood.base.ownership import long_name, owner_of
from graftwood.base.problems import Problem
from graftwood.modding.loading.order import dependencies
from graftwood.modding.mod import Mod
from graftwood.modding.sources.edition import Edition
from graftwood.scene.guard import Fault
from graftwood.scene.names import mod_of
from graftwood.state.migration import UndoLog


class CodeEdit(NamedTuple):
    """The latest change to one mod's code."""

    swap: int
    before: Edition
    changed: frozenset[str]
    """Long names of the functions that are new or differ."""
    failing: frozenset[str]
    """Callbacks that were already off. Going back would not fix those."""
    undo: UndoLog


class Rejection(NamedTuple):
    """Edits that were rolled back. They are tried again when a mod involved or a scene changes."""

    mods: tuple[str, ...]
    involved: Mapping[str, Edition | None]
    scenes: object
    problem: Problem


def _in_path(fault: Fault, mods: Mapping[str, Mod]) -> dict[str, None]:
    """The mods whose code the fault passed through, and all that they depend on."""
    names = [mod for mod in map(mod_of, (fault.callback, *fault.functions)) if mod]
    needs = {name: mod._needs_ for name, mod in mods.items()}
    return dict.fromkeys(names + [other for name in names for other in dependencies(name, needs)])


def involved_mods(fault: Fault, mods: Mapping[str, Mod]) -> list[str]:
    """Those in the fault's path, and the mods that wrap or monkeypatch any of them."""
    found = _in_path(fault, mods)
    return [*found, *(n for n, mod in mods.items() if n not in found and _alters(mod, found))]


def _alters(mod: Mod, names: Container[str]) -> bool:
    wrapped = (owner_of(wrap.cls or wrap.target) for wrap in mod._wraps_)
    return any(name in names for name in (*wrapped, *(other.id for other in mod._changes_)))


def edits_to_blame(
    fault: Fault, edits: Mapping[str, CodeEdit], mods: Mapping[str, Mod]
) -> list[str]:
    """The mods to roll back: the callback has not completed since their edit, and it either
    ran into changed code or used to work. One that only alters a mod in its path comes last."""
    completed = fault.last_completed
    blamed = {
        name: edit.swap
        for name in involved_mods(fault, mods)
        if (edit := edits.get(name)) and fault.callback not in edit.failing
        if completed is None or completed < edit.swap
        if completed is not None or not edit.changed.isdisjoint((fault.callback, *fault.functions))
    }
    in_path = _in_path(fault, mods)
    blamed = {name: swap for name, swap in blamed.items() if name in in_path} or blamed
    return [name for name, swap in blamed.items() if swap == max(blamed.values())]


def changed_functions(old: Mod, new: Mod) -> frozenset[str]:
    """The long names of those whose code an edit changed, or which it added."""
    before, after = list(old._code_.values()), list(new._code_.values())
    changed = _fingerprints(new, before).items() - _fingerprints(old, after).items()
    return frozenset(name for name, _ in changed)


def _fingerprints(mod: Mod, shared: list[CodeType]) -> dict[str, int]:
    """By long name. A file whose code is among `shared` was not edited, and is left out."""
    return {
        long_name(module, code.co_qualname): _fingerprint(code)
        for module, top in mod._code_.items()
        if not any(top is other for other in shared)
        for code in _with_inner(top)
    }


def _fingerprint(code: CodeType) -> int:
    values = [value for value in code.co_consts if not isinstance(value, CodeType)]
    return hash((code.co_code, code.co_names, code.co_argcount, repr(values)))


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _with_inner(inner)
