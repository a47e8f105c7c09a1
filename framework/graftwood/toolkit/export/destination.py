"""Put an export in its place, over nothing but an earlier export that nobody has changed."""

import json
import os
import stat
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from graftwood.base.files import replace_file
from graftwood.base.problems import GraftwoodError
from graftwood.base.version import VERSION
from graftwood.modding.sources.files import is_litter
from graftwood.modding.sources.user import EXPORT_RECORD, exported_files

_ZIP_MARK = b"Made by graftwood export"


def is_zip(output: Path) -> bool:
    return output.suffix.casefold() == ".zip"


def check_destination(game: Path, output: Path) -> None:
    if game.is_relative_to(output) or any(
        output.is_relative_to(game / p) for p in ("mods", "scenes")
    ):
        reason = "this is part of the game itself"
    elif not os.path.lexists(output):
        return
    elif is_zip(output):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(output) as archive:
            if archive.comment == _ZIP_MARK:
                return
        reason = "this is there already, and is not an earlier export"
    elif output.is_dir() and not any(output.iterdir()):
        return
    elif (shipped := exported_files(output)) is None:
        reason = "this is there already, and is not an earlier export"
    elif changed := [name for name, crc in _checksums(output).items() if shipped.get(name) != crc]:
        reason = f"{changed[0]} was added to this earlier export or edited in it, and would be lost"
    else:
        return
    raise GraftwoodError(
        f"{reason}, so nothing was exported. Choose another place with -o.", file=str(output)
    )


def _checksums(folder: Path) -> dict[str, int]:
    """Of all but the program's inner files, and what a file browser leaves behind."""
    found = {}
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        if file.is_file() and not name.startswith("_internal/") and not is_litter(file.name):
            found[name] = zlib.crc32(file.read_bytes())
    return found


def write_record(draft: Path) -> None:
    record = {"graftwood": VERSION, "files": _checksums(draft)}
    (draft / EXPORT_RECORD).write_text(json.dumps(record, indent=1))


def deliver(draft: Path, output: Path, aside: Path) -> None:
    """`aside` takes the earlier export. All three are on one disk."""
    if is_zip(output):
        _write_zip(draft, aside)
        replace_file(aside, output)
        return
    if output.exists():
        replace_file(output, aside)
    try:
        replace_file(draft, output)
    except OSError:
        if aside.exists():
            replace_file(aside, output)
        raise


def _write_zip(folder: Path, file: Path) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.comment = _ZIP_MARK
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(link, os.readlink(path))
            else:
                archive.write(path, name)
