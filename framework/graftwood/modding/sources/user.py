"""What belongs to the person at the machine, as against the game's author."""

import json
import os
import re
import sys
from functools import cached_property
from pathlib import Path

from graftwood.base.problems import GraftwoodError
from graftwood.config import read_config

EXPORT_RECORD = "_internal/graftwood-export.json"
"""What makes a folder an exported game. Its "files" are the checksums of all that was shipped."""


def user_folder(title: str) -> Path:
    """Where the game of this title keeps saves, logs and the player's mods on this machine."""
    import platformdirs

    name = re.sub(r"[^\w-]+", "-", title).strip("-").lower() or "game"
    return platformdirs.user_data_path("graftwood", appauthor=False) / name


def user_folder_in(place: Path) -> dict[str, str]:
    """The environment that moves all per-user folders to `place`, on every system."""
    return dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(place))


def title_of(folder: Path) -> str:
    """As a game that started now would have it."""
    try:
        return read_config(folder).title
    except GraftwoodError:
        return folder.name


def exported_game() -> Path | None:
    """The folder of the exported program that this process is, if it is one."""
    folder = Path(sys.executable).resolve().parent if getattr(sys, "frozen", False) else None
    return folder if folder and (folder / EXPORT_RECORD).is_file() else None


def exported_files(folder: Path) -> dict[str, int] | None:
    """None unless `export` made this folder."""
    try:
        return dict(json.loads((folder / EXPORT_RECORD).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


class User:
    """`game.user`: the person who plays. Nothing here is part of the state of play."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.modder_mode: bool = not (folder / EXPORT_RECORD).is_file()
        """Whether F1 and F6 work, and problems show in full. It is off in an exported game."""

    @cached_property
    def mods_folder(self) -> Path:
        """Where the player's own mods go, since the game's folder may be read-only."""
        return Path(os.path.realpath(user_folder(title_of(self._folder)))) / "mods"
