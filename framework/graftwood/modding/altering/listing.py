"""Which mod changes what in another's code, for the inspector and `check`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from graftwood.modding.altering.advice import label
from graftwood.modding.altering.wraps import Wrap
from graftwood.modding.mod import Mod


class Alteration(NamedTuple):
    mod: str
    target: str
    """Such as "ogres:Ogre.damage"."""
    wrap: Wrap | None
    """None for a monkeypatch."""

    def __str__(self) -> str:
        return f"{self.mod} {'wraps' if self.wrap else 'changes'} {self.target}"


def alterations(mods: Mapping[str, Mod]) -> list[Alteration]:
    """By target, and for each the outermost first."""
    found = [each for mod in mods.values() for each in _of(mod)]
    found.reverse()
    return sorted(found, key=lambda each: (each.target, each.wrap is None))


def _of(mod: Mod) -> Iterator[Alteration]:
    for other, changes in mod._changes_.items():
        for name in dict.fromkeys(map(label, changes)):
            yield Alteration(mod.id, f"{other.id}:{name}", None)
    for wrap in mod._wraps_:
        yield Alteration(mod.id, wrap.label, wrap)
