"""Find the mods that were installed with pip."""

from pathlib import Path


def installed_folders() -> list[Path]:
    return []
