"""The game that comes with Graftwood."""

from pathlib import Path

from graftwood.base.problems import GraftwoodError

TEMPLATES = Path(__file__).resolve().parents[1] / "templates"


def shipped_game() -> Path:
    """A wheel has it among the templates. In an editable install it is the checkout itself."""
    for folder in (TEMPLATES / "demo", TEMPLATES.parents[2]):
        if (folder / "mods").is_dir() and (folder / "scenes").is_dir():
            return folder
    raise GraftwoodError("this copy of Graftwood lacks its game. Install it again with pip.")
