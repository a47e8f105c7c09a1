"""Find the mods that were installed with pip, without importing them.

Every game that starts asks, and `importlib.metadata.entry_points` parses the metadata of all that
is installed. So only the packages whose entry points mention our group are handed to it.
"""

import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from graftwood.base.problems import log

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "graftwood"


def installed_folders() -> list[Path]:
    """The folder of each package that an entry point in the group `graftwood` names."""
    found = []
    for info, point in entry_points(GROUP):
        if place := _locate(point.value.partition(":")[0].partition("[")[0].strip()):
            found.append(place)
        else:
            _warn(info, f'its entry point "{point.name}" names no package: "{point.value}"')
    return sorted(set(found))


def entry_points(group: str) -> Iterator[tuple[Path, "EntryPoint"]]:
    """Each with the folder of its package's metadata."""
    for info in _declaring(group):
        from importlib.metadata import PathDistribution

        try:
            points = PathDistribution(info).entry_points.select(group=group)
        except (TypeError, ValueError):
            _warn(info, "its entry_points.txt cannot be read")
        else:
            yield from ((info, point) for point in points)


def _declaring(group: str) -> Iterator[Path]:
    for folder in dict.fromkeys(sys.path):
        try:
            names = os.listdir(folder or ".")
        except OSError:
            continue
        for name in names:
            if name.endswith((".dist-info", ".egg-info")):
                try:
                    with open(os.path.join(folder, name, "entry_points.txt"), "rb") as stream:
                        if f"[{group}]".encode() in stream.read():
                            yield Path(folder, name)
                except OSError:
                    continue


def _locate(module: str) -> Path | None:
    """`importlib.util.find_spec` would import the packages above a dotted name."""
    top, *rest = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return None
    for name in rest:
        places = list(spec.submodule_search_locations or ()) if spec else []
        spec = importlib.machinery.PathFinder.find_spec(name, places)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(os.path.realpath(place)) if place and os.path.exists(place) else None


@cache
def _warn(info: Path, reason: str) -> None:
    log.warning("%s: this mod is not loaded, as %s. Install it again with pip.", info, reason)
