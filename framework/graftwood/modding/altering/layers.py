"""Put monkeypatches and wrappers onto the mods that they change, and take them off again.

A mod's modules belong to one game, so they are changed in place, and what nobody changes costs
nothing. On each mod lie the monkeypatches in load order, and over those the wrappers.
"""

import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple

from graftwood.base.ownership import owner_of
from graftwood.modding.altering.monkeypatches import Undo, put
from graftwood.modding.altering.wraps import Function, Wrap
from graftwood.modding.mod import Mod
from graftwood.scene.guard import Faults


class _Wanted(NamedTuple):
    patchers: list[Mod]
    wraps: list[Wrap]


@dataclass
class _Stack:
    """What lies on one mod just now, with the ways to take it off."""

    patchers: list[tuple[Mod, list[Undo]]] = field(default_factory=list)
    wraps: Sequence[Wrap] = ()
    unwrap: list[Undo] = field(default_factory=list)


class Layers:
    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self._running: dict[Mod, _Wanted] = {}
        self._stacks: dict[Mod, _Stack] = {}
        self._disturbed: set[Mod] = set()

    def install(self, mods: Mapping[str, Mod]) -> list[Mod]:
        """Match these running mods. Returns the mods on which anything changed."""
        wanted: dict[Mod, _Wanted] = {}
        for mod in [mod for mod in mods.values() if mod._changes_ or mod._wraps_]:
            for target in mod._changes_:
                wanted.setdefault(target, _Wanted([], [])).patchers.append(mod)
            for wrap in mod._wraps_:
                for target in _bearers(wrap, mods):
                    wanted.setdefault(target, _Wanted([], [])).wraps.append(wrap)
        old, self._running = self._running, wanted
        changed = [target for target in old | wanted if old.get(target) != wanted.get(target)]
        self._disturbed.update(changed)
        self.restore()
        return changed

    def prepare_import(self, mod: Mod, patchers: Mapping[Mod, list[Mod]]) -> None:
        """Show `mod` what it would find in a fresh start. `restore` must follow."""
        for target in mod._reach_:
            if target in self._stacks or target in patchers:
                self._disturbed.add(target)
                self._arrange(target, patchers.get(target, []), [])

    def restore(self) -> None:
        """Go back to what the running mods have."""
        while self._disturbed:
            target = self._disturbed.pop()
            self._arrange(target, *self._running.get(target, ([], [])))

    def _arrange(self, target: Mod, patchers: list[Mod], wanted: list[Wrap]) -> None:
        stack = self._stacks.setdefault(target, _Stack())
        present = [mod for mod, _ in stack.patchers]
        if present != patchers or stack.wraps != wanted:
            _take_off(stack.unwrap)
            while present != patchers[: len(present)]:
                present.pop()
                _take_off(stack.patchers.pop()[1])
            for mod in patchers[len(present) :]:
                stack.patchers.append((mod, [change.make() for change in mod._changes_[target]]))
            stack.wraps = wanted
            for wrap in wanted:
                stack.unwrap += self._put_on(wrap, target)
        if not (patchers or wanted):
            del self._stacks[target]

    def _put_on(self, wrap: Wrap, target: Mod) -> Iterator[Undo]:
        if wrap.cls is None:  # under every name that this mod has for it
            modules = filter(None, map(sys.modules.get, target._modules_))
            for names in (*map(vars, modules), target._functions_):
                for name, value in list(names.items()):
                    if inspect.isfunction(value) and _is_or_wraps(value, wrap.target):
                        yield put(names, name, wrap.shell(value, self._faults))
            return
        member = inspect.getattr_static(wrap.cls, wrap.name, None)
        inner: Any = member.fget if isinstance(member, property) else member
        inner = getattr(inner, "__func__", inner)
        if not inspect.isfunction(inner):  # a monkeypatch has put something else there
            return
        if wrap.name not in vars(wrap.cls):
            inner = _inherited(wrap.cls, wrap.name, member, inner)
        shell: Any = wrap.shell(inner, self._faults)
        if isinstance(member, property):
            shell = member.getter(shell)
        elif isinstance(member, staticmethod | classmethod):
            shell = type(member)(shell)
        yield put(wrap.cls, wrap.name, shell)


def _take_off(undos: list[Undo]) -> None:
    while undos:
        undos.pop()()


def _bearers(wrap: Wrap, mods: Mapping[str, Mod]) -> Iterable[Mod]:
    """A method lies in its class. A function lies wherever it was imported or patched in."""
    home = mods.get(owner_of(wrap.cls or wrap.target) or "")
    if home is None or wrap.cls:
        return [home] if home else []
    homes = {home, *home._changes_}
    return [mod for mod in mods.values() if mod in homes or not homes.isdisjoint(mod._reach_)]


def _is_or_wraps(function: Function, target: Function) -> bool:
    """A monkeypatch that used `functools.wraps` counts, as a shell does."""
    return inspect.unwrap(function, stop=lambda each: each is target) is target


def _inherited(cls: type[Any], name: str, member: object, now: Function) -> Function:
    """Looks in the bases at each call, since wrappers may come and go there too."""

    @wraps(now)
    def inherited(*args: Any, **keywords: Any) -> Any:
        if isinstance(member, staticmethod):
            return getattr(super(cls, cls), name)(*args, **keywords)
        found = getattr(super(cls, args[0]), name)
        return found if isinstance(member, property) else found(*args[1:], **keywords)

    return inherited
