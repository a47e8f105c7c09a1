"""Choose among the copies of one mod that bundles bring."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from packaging.version import Version

from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.manifest import Manifest


def carried(pack: Sequence[Manifest]) -> list[Manifest]:
    """The mods of one zip that another mod in it requires."""
    required = {need.id for manifest in pack for need in manifest.requires}
    return [manifest for manifest in pack if manifest.id in required]


def unused_copies(
    packs: Sequence[Sequence[Manifest]], everything: Sequence[Manifest]
) -> set[Manifest]:
    """The carried mods to leave out. Where only packs carry one, its newest version stays."""
    copies = [manifest for pack in packs for manifest in carried(pack)]
    taken = {manifest.id for manifest in everything if manifest not in copies} if copies else set()
    unused = set()
    for manifest in sorted(copies, key=lambda each: Version(each.version), reverse=True):
        if manifest.id in taken:
            unused.add(manifest)
        taken.add(manifest.id)
    return unused


def superseded(editions: Iterable[Edition]) -> dict[Edition, Edition]:
    """Each bundled mod of which another bundle has a newer version, with the newest."""
    copies: dict[str, list[Edition]] = {}
    for edition in editions:
        copies.setdefault(edition.manifest.id, []).append(edition)
    older = {}
    for several in (each for each in copies.values() if len(each) > 1):
        bundled = {e: Version(e.manifest.version) for e in several if _zip_of(e)}
        for edition, version in bundled.items():
            newest = max(bundled, key=bundled.__getitem__)
            is_apart = _zip_of(newest) != _zip_of(edition)
            if version < bundled[newest] and is_apart:
                older[edition] = newest
    return older


def _zip_of(edition: Edition) -> Path | None:
    """The zip that it was read from."""
    root = Path(edition.files.root)
    zips = (path for path in (root, *root.parents) if path.suffix.casefold() == ".zip")
    return next((path for path in zips if not path.is_dir()), None)


def why_unused(old: Edition, new: Edition) -> str:
    unused, used = (Path(_zip_of(each) or "").name for each in (old, new))
    return (
        f"{used} has {new.manifest.id} {new.manifest.version}, so {old.manifest.version} in "
        f"{unused} is not used"
    )
