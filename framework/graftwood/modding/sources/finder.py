"""Find every mod in `mods/`, in the player's folder or installed with pip, as it stands on disk.

Nothing here runs a mod's code.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from graftwood.base import limits
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.sources.bundle import read_bundle
from graftwood.modding.sources.duplicates import unused_copies
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.modding.sources.files import Files, FolderReader, is_link, is_litter, read_file
from graftwood.modding.sources.installed import installed_folders
from graftwood.modding.sources.manifest import MANIFEST_FILE, Manifest, is_mod_id, parse_manifest
from graftwood.modding.sources.user import User, exported_files
from graftwood.scenefile.patches import PATCH_FILE, Patch, parse_patch


@dataclass
class _Entry:
    """One folder or zip."""

    reader: FolderReader | None = None
    archive: tuple[object, bytes] | None = None
    link: Path | None = None
    files: Files | None = None
    offers: list[Edition | Broken] = field(default_factory=list)


def read_mods(files: Files, earlier: Iterable[Edition] = ()) -> list[Edition | Broken]:
    """The mods in a folder or a zip: itself, or those inside its wrapper folders."""
    marks = [path for path in files if path.casefold().rpartition("/")[2] == MANIFEST_FILE]
    roots = [path[: -len(MANIFEST_FILE)] for path in marks]
    roots = [root for root in roots if not any(root.startswith(o) and root != o for o in roots)]
    if not roots:
        name = Path(files.root).name.removesuffix(".zip")
        message = (
            f"this has no {MANIFEST_FILE}, so it is not loaded. Add one with these two lines:\n"
            f'id = "{name if is_mod_id(name) else "my_mod"}"\nversion = "1.0.0"'
        )
        return (
            [
                Broken(
                    files.root,
                    Problem(
                        message, name if is_mod_id(name) else None, files.root, code="bad-file"
                    ),
                )
            ]
            if files
            else []
        )
    known = {edition.files.root: edition for edition in earlier}
    each = [files.within(root[:-1]) if root else files for root in dict.fromkeys(roots)]
    return [_edition(own, known.get(own.root)) for own in each]


def _edition(files: Files, earlier: Edition | None) -> Edition | Broken:
    def unchanged(path: str | None) -> bool:
        return bool(earlier and path and earlier.files.get(path) == files[path])

    if earlier and earlier.files == files:
        return earlier
    name = earlier.manifest.id if earlier else Path(files.root).name
    try:
        path = files.find(MANIFEST_FILE) or MANIFEST_FILE
        if earlier and unchanged(path):
            manifest = earlier.manifest
        else:
            manifest = parse_manifest(
                files[path], files.locate(path), name if is_mod_id(name) else None
            )
        patch, found = Patch(), files.find(PATCH_FILE)
        if earlier and unchanged(found) and manifest.id == name:
            patch = earlier.patch
        elif found:
            patch = parse_patch(files[found], files.locate(found), manifest.id)
    except GraftwoodError as error:
        return Broken(files.root, error.problem)
    return Edition(files, manifest, patch)


def _manifests(offers: Iterable[Edition | Broken]) -> list[Manifest]:
    return [offer.manifest for offer in offers if isinstance(offer, Edition)]


def _listed(folder: Path) -> list[Path]:
    try:
        return [folder / name for name in os.listdir(folder) if not is_litter(name)]
    except OSError:
        return []


class ModFinder:
    """`player_mods` is as for `Game`."""

    def __init__(self, folder: Path, player_mods: bool | None = None) -> None:
        self.folder = folder / "mods"
        self.user = User(folder)
        exported = exported_files(folder)
        self._shipped = exported and {f.split("/")[1] for f in exported if f.startswith("mods/")}
        self._player_mods = exported is not None if player_mods is None else player_mods
        self.homes = [self.folder, *([self.user.mods_folder] if self._player_mods else [])]
        """The folders that are searched. A new mod goes into the last."""
        self._entries: dict[Path, _Entry] = {}
        self._installed: list[Path] = []
        self._linked: dict[Path, list[Path]] = {}
        """For the few entries that have links, where those lead."""
        self._archives: dict[Path, _Entry] = {}

    @property
    def offers(self) -> list[Edition | Broken]:
        """Of mods with one id, the player's folder comes first, then `mods/`, then pip."""
        local = [o for p, e in self._entries.items() if p not in self._installed for o in e.offers]
        packs = [
            _manifests(e.offers) for _, e in sorted(self._archives.items()) if len(e.offers) > 1
        ]
        if packs:
            unused = unused_copies(packs, _manifests(local))
            local = [o for o in local if isinstance(o, Broken) or o.manifest not in unused]
        if self._player_mods:
            own = [
                o for p, e in self._entries.items() if p.parent == self.homes[1] for o in e.offers
            ]
            kept = set(_manifests(own)).intersection(_manifests(local))
            hiding = {manifest.id for manifest in kept}
            local = [
                o
                for o in local
                if isinstance(o, Broken) or o.manifest.id not in hiding or o.manifest in kept
            ]
        ids = {manifest.id for manifest in _manifests(local)} if self._installed else ()
        for path in self._installed:
            offers = self._entries[path].offers if path in self._entries else []
            local += [o for o in offers if isinstance(o, Broken) or o.manifest.id not in ids]
        return local

    def is_players(self, path: Path) -> bool:
        """Whether a player added it: to their own folder, or to an exported game's `mods/`."""
        if self._shipped is not None and path.is_relative_to(self.folder):
            return path.relative_to(self.folder).parts[0] not in self._shipped
        return any(map(path.is_relative_to, self.homes[1:]))

    @property
    def elsewhere(self) -> dict[Path, Path]:
        """Places outside `mods/` that mods are read from, each with the entry that it feeds."""
        found = {path: path for path in self._installed}
        for path, targets in sorted(self._linked.items()):
            found |= dict.fromkeys(targets, path)
        return found

    @property
    def contents(self) -> dict[Path, Files | None]:
        return {path: entry.files for path, entry in self._entries.items()}

    def holds(self, path: Path) -> Files | None:
        return self._entries[path].files if path in self._entries else None

    def scan(self, only: Iterable[Path] | None = None) -> dict[Path, Files | None]:
        """Read these entries again, or all. Returns what each held before."""
        before: dict[Path, Files | None] = {}
        if only is None:
            self._installed = installed_folders()
            listed = [path for home in self.homes for path in _listed(home)]
            only = {*listed, *self._installed, *self._entries}
            for path in [
                p for p in self._entries if p.parent not in self.homes and p not in self._installed
            ]:
                before[path] = self._drop(path).files
                only.remove(path)
        arrived = False
        for path in only:
            if not self._player_mods and self.is_players(path):
                continue
            arrived |= path not in self._entries
            entry = self._entries.setdefault(path, _Entry())
            before[path] = entry.files
            self._read(path, entry)
            self._linked.pop(path, None)
            if targets := [
                *filter(None, [entry.link]),
                *(entry.reader.links if entry.reader else ()),
            ]:
                self._linked[path] = targets
            if entry.archive:
                self._archives[path] = entry
            if entry.files is None and not entry.offers and not entry.link:
                self._drop(path)
        if arrived:
            self._entries = dict(sorted(self._entries.items()))
        return before

    def _drop(self, path: Path) -> _Entry:
        self._linked.pop(path, None)
        self._archives.pop(path, None)
        return self._entries.pop(path)

    def _read(self, path: Path, entry: _Entry) -> None:
        entry.link = Path(os.path.realpath(path)) if is_link(path) else None
        try:
            files = self._files(path, entry)
        except GraftwoodError as error:
            entry.files, entry.offers = None, [Broken(str(path), error.problem)]
            return
        if files is None:
            entry.files, entry.offers = None, []
        elif files != entry.files:
            earlier = [offer for offer in entry.offers if isinstance(offer, Edition)]
            entry.files, entry.offers = files, read_mods(files, earlier)

    def _files(self, path: Path, entry: _Entry) -> Files | None:
        if os.path.isdir(path):
            entry.reader = entry.reader or FolderReader(path)
            return entry.reader.read()
        if not os.path.isfile(path):
            return None
        if path.suffix.casefold() == ".py":
            message = "a mod is a folder. Move this into one as __init__.py, beside a mod.toml."
            raise GraftwoodError(message, file=str(path))
        if path.suffix.casefold() != ".zip":
            return None
        before = entry.archive
        try:
            entry.archive = read_file(str(path), path.stat(), before, limits.MOD_BYTES)
        except OSError as error:
            raise GraftwoodError(
                f"could not be read: {error.strerror}. Copy it again.", file=str(path)
            ) from None
        if before and entry.files and entry.archive[1] is before[1]:
            return entry.files
        return read_bundle(entry.archive[1], str(path))


def has_shrunk(before: Files | None, after: Files | None) -> bool:
    """Whether a file went or was emptied, as happens for a moment in the middle of some saves."""
    now: Mapping[str, bytes] = after or {}
    return any(path not in now or (data and not now[path]) for path, data in (before or {}).items())
