"""A game's folder as the tools see it, without running any mod."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.config import CONFIG_FILE, Config, read_config
from graftwood.modding.loading.order import Resolution, dependencies, resolve
from graftwood.modding.loading.planner import choose
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.modding.sources.finder import ModFinder
from graftwood.modding.sources.manifest import MANIFEST_FILE
from graftwood.modding.sources.user import User, exported_game


def is_game(folder: Path) -> bool:
    if os.path.isfile(folder / MANIFEST_FILE):
        return False
    if (folder / "mods").is_dir() or (folder / "scenes").is_dir():
        return True
    try:
        return b"tool.graftwood" in (folder / CONFIG_FILE).read_bytes().replace(b"\0", b"")
    except OSError:
        return False


def mod_around(path: Path) -> Path | None:
    """The folder of the mod that `path` is, or lies in."""
    return next((f for f in (path, *path.parents) if os.path.isfile(f / MANIFEST_FILE)), None)


def game_around(path: Path) -> Path | None:
    """The game that `path` is, or lies in. A mod is in a game only by lying in its `mods/`."""
    if mod := mod_around(path):
        if (game := exported_game()) and mod.is_relative_to(User(game).mods_folder):
            return game
        return next((folder.parent for folder in mod.parents if folder.name == "mods"), None)
    return next(filter(is_game, (path, *path.parents)), None)


def game_here() -> Path:
    """The current folder, or the game whose mod or `mods/` or `scenes/` it is.

    For an exported program it is always its own game.
    """
    if game := exported_game():
        return game
    here = Path.cwd()
    if mod_around(here) or here.name in ("mods", "scenes"):
        return game_around(here) or mod_around(here) or here
    return here


@dataclass(frozen=True)
class Lineup:
    """Which of some offers would run, judged by their manifests alone."""

    offers: list[Edition | Broken]
    chosen: dict[str, Edition]
    absent: dict[str, str]
    resolution: Resolution
    problems: list[Problem]

    @staticmethod
    def of(offers: Iterable[Edition | Broken], disabled: Iterable[str] = ()) -> "Lineup":
        offers = list(offers)
        chosen, absent, problems = choose(offers, {}, disabled)
        resolution = resolve({name: e.manifest for name, e in chosen.items()}, absent)
        return Lineup(offers, chosen, absent, resolution, [*problems, *resolution.held.values()])

    @property
    def editions(self) -> list[Edition]:
        return [offer for offer in self.offers if isinstance(offer, Edition)]

    def named(self, name: str) -> list[Edition | Broken]:
        """Every offer of that id, sound or not. Raises if there is none."""
        found = [offer for offer in self.offers if id_of(offer) == name]
        if not found:
            advice = suggest(name, filter(None, map(id_of, self.offers)))
            raise GraftwoodError(
                f'there is no mod "{name}".{advice or " `graftwood mods list` shows them all."}'
            )
        return found

    def with_requirements(self, names: Iterable[str]) -> list[str]:
        """These ids, and all that they require, whether or not it is there."""
        needs = {e.manifest.id: [n.id for n in e.manifest.requires] for e in self.editions}
        return list(dict.fromkeys(n for name in names for n in (name, *dependencies(name, needs))))

    def dependents(self, name: str) -> list[str]:
        """The enabled mods that cannot run without this one."""
        return [n for n in sorted(self.chosen) if name in self.with_requirements([n])[1:]]


def id_of(offer: Edition | Broken) -> str | None:
    return offer.manifest.id if isinstance(offer, Edition) else offer.problem.mod


def root_of(offer: Edition | Broken) -> Path:
    return Path(offer.files.root if isinstance(offer, Edition) else offer.root)


class Project:
    def __init__(self, folder: Path, player_mods: bool | None = None) -> None:
        self.folder = folder.resolve()
        self.config: Config = read_config(self.folder)
        self.finder = ModFinder(self.folder, player_mods)
        self.home = self.finder.homes[-1]
        """Where mods are installed: the player's folder if that is read, or else `mods/`."""
        self.finder.scan()
        self.lineup = Lineup.of(self.finder.offers, self.config.disabled)

    @staticmethod
    def to_change(folder: Path) -> "Project":
        """An empty folder will do, as it becomes a game. A mod's folder will not."""
        if (folder / MANIFEST_FILE).is_file():
            raise GraftwoodError(
                "this is a mod, not a game. Name the game with --game DIR.", file=str(folder)
            )
        return Project(folder)

    def has(self, offer: Edition | Broken) -> bool:
        """False if it was installed with pip."""
        return any(map(root_of(offer).is_relative_to, self.finder.homes))

    def entry_of(self, offer: Edition | Broken) -> Path | None:
        """The folder or zip in `home` that holds it, if one does."""
        root, mods = root_of(offer), self.home
        return mods / root.relative_to(mods).parts[0] if root.is_relative_to(mods) else None
