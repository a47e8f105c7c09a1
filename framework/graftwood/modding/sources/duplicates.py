"""A bundle may hold copies of the mods that it requires. Leave out those that the game has."""

from collections.abc import Sequence

from packaging.version import Version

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
