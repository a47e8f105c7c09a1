"""A zip that a player drops: some mods, and perhaps the profile that they were packed from."""

from pathlib import Path

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError
from graftwood.modding.choices import Choices
from graftwood.modding.sources.bundle import indexed_folders
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.manifest import MANIFEST_FILE
from graftwood.player.outside import tidy_name
from graftwood.scenefile.tables import Table
from graftwood.toolkit.installing import mods_in, read_zip

PROFILE_FILE = "graftwood-profile.toml"
PROFILE_FORMAT = 1


def open_pack(file: Path) -> tuple[list[Edition], tuple[str, Choices] | None]:
    """Its mods, and its profile with that profile's name. Raises unless all of it is sound."""
    if file.is_dir() or file.suffix.casefold() != ".zip":
        raise GraftwoodError("this is not a zip. A mod comes as a file that ends in .zip.")
    files = read_zip(file)
    has_mods = any(path.casefold().endswith(MANIFEST_FILE) for path in files)
    places = (f"{folder}/{PROFILE_FILE}".lstrip("/") for folder in ("", *indexed_folders(files)))
    if (path := next(filter(files.find, places), None)) is None:
        if not has_mods:
            raise GraftwoodError("there is no mod in this zip.")
        return mods_in(files), None
    table = Table.of(TomlFile(files[files.find(path) or path], files.locate(path)))
    table.check_format(PROFILE_FORMAT)
    name = tidy_name(table.get("name", str, "")) or tidy_name(file.stem)
    return mods_in(files) if has_mods else [], (name, Choices.read(table))
