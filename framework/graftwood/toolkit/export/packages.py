"""Which installed packages an export carries: the engine's, and those that its mods name."""

from collections.abc import Container, Iterable
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from graftwood.base.problems import GraftwoodError
from graftwood.modding.sources.edition import Edition

ALWAYS_WHOLE = {"graftwood", "numpy", "pillow"}
"""Mods may use all of these, named or not."""


def carried(mods: Iterable[Edition], running: Container[str]) -> tuple[list[str], list[str]]:
    """All of them, and those among them that are there for the mods.

    A mod that is switched off gets its packages if they are installed.
    """
    named: set[str] = set()
    for manifest in (mod.manifest for mod in mods):
        try:
            named |= with_requirements(manifest.python)
        except GraftwoodError:
            if manifest.id in running:
                raise
    everything = named | with_requirements([Requirement("graftwood")])
    return sorted(everything), sorted(named - ALWAYS_WHOLE)


def with_requirements(requirements: Iterable[Requirement]) -> set[str]:
    seen: set[tuple[str, str]] = set()
    waiting = [(each, "") for each in requirements]
    while waiting:
        need, asked_for = waiting.pop()
        if need.marker and not need.marker.evaluate({"extra": asked_for}):
            continue
        name = canonicalize_name(need.name)
        try:
            further = metadata.requires(name) or ()
        except metadata.PackageNotFoundError:
            raise GraftwoodError(
                f'the package "{name}" must be exported too, and is not installed. '
                f"Run: python -m pip install {name}"
            ) from None
        for extra in ("", *need.extras):
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(Requirement(text), extra) for text in further]
    return {name for name, _ in seen}
