"""Work out what `install` and `uninstall` will do. Nothing here runs a mod or writes a file.

A mod is installed as a bundle of its own, `mods/ID.zip`. So replacing it is one rename, and any
folder in `mods/` is somebody's work, with no record needed to tell.
"""

import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from packaging.version import Version

from graftwood.base import limits
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.sources.bundle import indexed_folders, read_bundle, write_bundle
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.modding.sources.files import Files, is_link, read_file
from graftwood.modding.sources.finder import read_mods
from graftwood.toolkit.changes import Changes
from graftwood.toolkit.packing import bundle_of
from graftwood.toolkit.project import Lineup, Project, id_of, root_of

Offer = Edition | Broken


@dataclass
class Proposal:
    changes: Changes
    lines: list[str] = field(default_factory=list)
    """What it will do, in words."""
    unmet: list[Problem] = field(default_factory=list)
    """Why some mods will not run afterwards."""


def open_bundle(file: Path) -> list[Edition]:
    """The mods in a zip, dependencies first. Raises unless all of it is sound."""
    return mods_in(read_zip(file))


def read_zip(file: Path) -> Files:
    if file.is_dir():
        raise GraftwoodError(
            "this is a folder. Move it into mods/, or make a zip with `graftwood pack`.",
            file=str(file),
        )
    try:
        if not file.is_file():
            raise FileNotFoundError(0, "there is no such file")
        _, data = read_file(str(file), file.stat(), None, limits.MOD_BYTES)
    except OSError as error:
        message = f"could not be read: {error.strerror}. Check the path."
        raise GraftwoodError(message, file=str(file)) from None
    return read_bundle(data, str(file))


def mods_in(files: Files) -> list[Edition]:
    offers = read_mods(files)
    if not offers:
        raise GraftwoodError("this holds no mod. Ask its author for another.", file=files.root)
    lineup = Lineup.of(offers)
    for problem in lineup.problems:
        if problem not in lineup.resolution.held.values():
            raise GraftwoodError(problem)
    order = [*lineup.resolution.needs, *reversed(lineup.resolution.held)]
    return [lineup.chosen[name] for name in order]


def plan_install(project: Project, arriving: list[Edition], force: bool) -> Proposal:
    editor, lines, taken = _Editor(project), [], []
    for edition in arriving:
        name, version = edition.manifest.id, edition.manifest.version
        present = [o for o in project.lineup.offers if id_of(o) == name and project.entry_of(o)]
        seen = present or [o for o in project.lineup.offers if id_of(o) == name and project.has(o)]
        only = seen[0] if len(seen) == 1 and isinstance(seen[0], Edition) else None
        if only and dict(only.files) == dict(edition.files):
            lines.append(f"Keep {name} {version}, which is already installed.")
        elif only and _will_do(only, edition, arriving, editor.is_folder(only) and not force):
            lines.append(f"Keep {name} {only.manifest.version}, in place of the pack's {version}.")
        else:
            if not force:
                editor.refuse_folders(present, f"install {name} {version}")
            lines.append(_change(present, edition, editor.put(edition, present)))
            taken.append(edition)
    names = [edition.manifest.id for edition in taken]
    stay = [offer for offer in project.lineup.offers if id_of(offer) not in names]
    after = Lineup.of([*stay, *taken], project.config.disabled)
    wanted = {edition.manifest.id for edition in arriving}
    unmet = [
        problem
        for name, problem in after.resolution.held.items()
        if name in wanted or name not in project.lineup.resolution.held
    ]
    unmet += [
        Problem(
            f'"{name}" is disabled. Run `graftwood mods enable {name}`.',
            code="mod-not-running",
            subject=name,
        )
        for name in project.config.disabled
        if name in wanted
    ]
    changes = editor.finish()
    return Proposal(changes, lines + editor.notes(), unmet)


def _will_do(present: Edition, offered: Edition, pack: list[Edition], is_kept: bool) -> bool:
    """Whether a mod that a pack merely carries should give way to the one that is there."""
    have, name = present.manifest.version, offered.manifest.id
    needs = [need for edition in pack for need in edition.manifest.requires if need.id == name]
    is_newer = Version(have) > Version(offered.manifest.version)
    return bool(needs) and all(need.accepts(have) for need in needs) and (is_kept or is_newer)


def _change(present: list[Offer], edition: Edition, place: Path) -> str:
    name, version = edition.manifest.id, edition.manifest.version
    if not present:
        return f"Add {name} {version}, as {place}."
    was = next((o.manifest.version for o in present if isinstance(o, Edition)), None)
    older = "the older " if was and Version(version) < Version(was) else ""
    return f"Replace {name} {was or '(broken)'} with {older}{version}, as {place}."


def plan_uninstall(project: Project, name: str, force: bool) -> Proposal:
    editor = _Editor(project)
    unreadable = [
        offer
        for offer in project.lineup.offers
        if isinstance(offer, Broken) and root_of(offer).name == f"{name}.zip"
    ]
    known = any(id_of(offer) == name for offer in project.lineup.offers)
    offers = unreadable if unreadable and not known else project.lineup.named(name)
    present = [offer for offer in offers if project.entry_of(offer)]
    if not present and project.has(offers[0]):
        raise GraftwoodError(
            f'"{name}" is in the folder of the game, at {root_of(offers[0])}. Delete it there, or '
            "switch it off."
        )
    if not present:
        raise GraftwoodError(
            f'"{name}" was installed with pip, at {root_of(offers[0])}. Remove its package with '
            f"pip, or run `graftwood mods disable {name}`."
        )
    if not force:
        editor.refuse_folders([o for o in present if not is_link(editor.unit(o))], f"remove {name}")
    for offer in present:
        editor.take_out(offer)
    lines = [f"Remove {name} from {editor.unit(offer)}." for offer in present]
    changes = editor.finish()
    return Proposal(changes, lines + editor.notes())


class _Editor:
    """Gathers changes to single mods into changes to the folders and zips that hold them."""

    def __init__(self, project: Project) -> None:
        self.project, self.mods = project, project.home
        self.changes = Changes(self.mods)
        self._zips: dict[Path, tuple[list[Offer], list[Edition]]] = {}
        """For each zip, the mods that leave it and those that join it."""

    def is_folder(self, offer: Offer) -> bool:
        return self.unit(offer).is_dir()

    def unit(self, offer: Offer) -> Path:
        """Its zip, or its folder with any wrapper that holds no other mod."""
        entry = self.project.entry_of(offer) or root_of(offer)
        return root_of(offer) if entry.is_dir() and self._within(entry)[1:] else entry

    def refuse_folders(self, offers: Iterable[Offer], deed: str) -> None:
        for offer in filter(self.is_folder, offers):
            raise GraftwoodError(
                f"this folder may hold edits that exist nowhere else, so nothing was changed. To "
                f"{deed} all the same, add --force: the folder is then kept in mods/.removed/.",
                file=str(self.unit(offer)),
            )

    def take_out(self, offer: Offer) -> None:
        if self.is_folder(offer):
            self.changes.removals.append(self.unit(offer))
            if not is_link(self.unit(offer)):
                self.changes.keep(self.unit(offer))
        else:
            self._zips.setdefault(self.unit(offer), ([], []))[0].append(offer)

    def put(self, edition: Edition, present: list[Offer]) -> Path:
        """It takes the place of a zip's copy, so that there is never none, nor two."""
        for offer in present:
            self.take_out(offer)
        home = next((self.unit(o) for o in present if not self.is_folder(o)), None)
        fresh = self._free_name(edition.manifest.id)
        self._zips.setdefault(home or fresh, ([], []))[1].append(edition)
        is_free = fresh.stem == edition.manifest.id and not os.path.lexists(fresh)
        if home and is_free and not self._within(home)[1:]:
            self.changes.renames[home] = fresh  # "bats-1.0.zip" would now be a lie
        return self.changes.renames.get(home or fresh, home or fresh)

    def finish(self) -> Changes:
        for path, (leaving, joining) in self._zips.items():
            staying = [o for o in self._within(path) if o not in leaving]
            files = self.project.finder.contents.get(path)
            if (
                os.path.lexists(path)
                and not is_link(path)
                and not (files and indexed_folders(files))
            ):
                self.changes.keep(path)  # made by hand, so perhaps the only copy
            if files and staying:
                contents = {
                    f"{root.relative_to(path).as_posix()}/{file}": data
                    for root in map(root_of, staying)
                    for file, data in files.within(root.relative_to(path).as_posix()).items()
                }
                self.changes.writes[path] = _with(contents, joining, path)
            elif joining:
                self.changes.writes[path] = bundle_of(joining, str(path))
            else:
                self.changes.removals.append(path)
        return self.changes

    def notes(self) -> list[str]:
        return [f"Keep the old {old} as {new}." for old, new in self.changes.kept.items()]

    def _within(self, entry: Path) -> list[Offer]:
        return [o for o in self.project.lineup.offers if self.project.entry_of(o) == entry]

    def _free_name(self, name: str) -> Path:
        """A zip that cannot be read, such as half a download, gives up its name."""
        used = {p.name.casefold() for p in (*self._zips, *self.changes.renames.values())}
        used |= {
            path.name.casefold()
            for path, files in self.project.finder.contents.items()
            if files or path.is_dir()
        }
        names = (f"{name}-{n}.zip" if n > 1 else f"{name}.zip" for n in itertools.count(1))
        return self.mods / next(each for each in names if each.casefold() not in used)


def _with(contents: dict[str, bytes], joining: list[Edition], path: Path) -> bytes:
    """A pack's remaining files, and new mods beside them."""
    for edition in joining:
        name = edition.manifest.id
        while any(file.casefold().startswith(f"{name}/".casefold()) for file in contents):
            name += "_"
        contents |= {f"{name}/{file}": data for file, data in edition.files.items()}
    data = write_bundle(contents)
    read_bundle(data, str(path))
    return data
