"""Read and write zips of mods, without unpacking them and without running any of them.

A bundle is a zip with an index of SHA-256 digests. A zip made by hand has none, and passes every
other check all the same.
"""

import hashlib
import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress

import tomli_w

from graftwood.base import limits
from graftwood.base.files import TomlFile, check_size
from graftwood.base.problems import GraftwoodError
from graftwood.modding.sources.files import Files, is_litter
from graftwood.modding.sources.manifest import MANIFEST_FILE
from graftwood.scenefile.tables import Table

INDEX_FILE = "graftwood-bundle.toml"
FORMAT = 1
_ENCRYPTED, _UTF8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)
_AGAIN = "Ask its author for another."


def read_bundle(data: bytes, file: str) -> Files:
    """All that the zip holds but litter. Raises if any of it is unsound."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            contents = {}
            for path, member in _members(archive.infolist(), file).items():
                with archive.open(member) as stream:
                    # With no size, zipfile would inflate all there is before it cut it short.
                    contents[path] = stream.read(member.file_size + 1)
    except _DAMAGE:
        raise GraftwoodError("this is not a whole zip file. Copy it again.", file=file) from None
    files = Files(file, contents)
    for folder in indexed_folders(files):
        _verify(files.within(folder) if folder else files)
    return files


def write_bundle(contents: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same contents, on any machine and at any time.

    So nothing is compressed: builds of zlib differ in what they give.
    """
    files = dict(sorted((_normal(path), data) for path, data in contents.items()))
    index = tomli_w.dumps({"format": FORMAT, "files": {p: _digest(d) for p, d in files.items()}})
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in ((INDEX_FILE, index.encode()), *files.items()):
            member = zipfile.ZipInfo(path)  # dated 1980
            member.create_system, member.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data)
    return buffer.getvalue()


def indexed_folders(files: Files) -> list[str]:
    """Where the indexes lie: at the top, or in a wrapper folder if it was zipped again."""
    places = [path.rpartition("/") for path in files]
    mods = tuple(f"{at}{slash}" for at, slash, name in places if name.casefold() == MANIFEST_FILE)
    return [
        at
        for at, _, name in places
        if name == INDEX_FILE and not (at and f"{at}/".startswith(mods))
    ]


def check_paths(paths: Iterable[str], file: str) -> None:
    """Refuse what could not be unpacked into the same files on every system."""
    seen: dict[str, str] = {}
    for path in paths:
        if re.search(r"[\x00-\x1f\\\ud800-\udfff]", path):
            raise GraftwoodError(
                f"the name {path!r} cannot be used on every system. Rename that file.", file=file
            )
        if (key := _normal(path).casefold()) in seen:
            raise _namesakes(seen[key], path, file)
        seen[key] = path
    for key, path in seen.items():
        while key := key.rpartition("/")[0]:
            if key in seen:
                raise _namesakes(seen[key], path, file)


def _namesakes(first: str, second: str, file: str) -> GraftwoodError:
    return GraftwoodError(
        f'"{first}" and "{second}" cannot both exist on every system. Remove or rename one.',
        file=file,
    )


def _members(listing: list[zipfile.ZipInfo], file: str) -> dict[str, zipfile.ZipInfo]:
    kept = []
    for member in listing:
        name = _name(member)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." in parts or re.match("/|[A-Za-z]:", name):
            raise GraftwoodError(f'"{name}" leads out of its folder. {_AGAIN}', file=file)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise GraftwoodError(
                f'"{name}" is a link. Zip the file that it leads to in its place.', file=file
            )
        if not parts or name.endswith("/") or any(map(is_litter, parts)):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise GraftwoodError("this needs a password. Zip it again with none.", file=file)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise GraftwoodError(
                f'"{name}" is compressed in an unusual way. Zip it again with Deflate.', file=file
            )
        if len(parts) > limits.DEPTH:
            raise GraftwoodError(
                f"this nests folders more than {limits.DEPTH} deep. Flatten them.", file=file
            )
        check_size(member.file_size, limits.FILE_BYTES, f"{file}/{name}")
        kept.append(("/".join(parts), member))
    if len(kept) > limits.MOD_FILES:
        raise GraftwoodError(
            f"this holds more than {limits.MOD_FILES:,} files, which is the limit. Split it.",
            file=file,
        )
    check_size(sum(member.file_size for _, member in kept), limits.MOD_BYTES, file)
    check_paths((path for path, _ in kept), file)
    return dict(kept)


def _name(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if not member.flag_bits & _UTF8:
        with suppress(UnicodeError):  # macOS and Info-ZIP write UTF-8 and do not say so
            name = name.encode("cp437").decode()
    return _normal(name.replace("\\", "/"))


def _verify(files: Files) -> None:
    index = Table.of(TomlFile(files[INDEX_FILE], files.locate(INDEX_FILE)))
    index.check_format(FORMAT)
    index.only(("format", "files"))
    table = index.table("files")
    listed = {_normal(path): table.get(path, str, "").lower() for path in table.values}
    faults = [f'"{path}" is missing' for path in listed if path not in files]
    for path, data in files.items():
        if path not in listed and path != INDEX_FILE:
            faults.append(f'"{path}" is not in its index')
        elif path in listed and listed[path] != _digest(data):
            faults.append(f'"{path}" does not match its SHA-256 hash')
    if faults:
        more = f", and {len(faults) - 1} more like it" if faults[1:] else ""
        raise GraftwoodError(
            f"this has changed since it was packed: {faults[0]}{more}. {_AGAIN} If the change is "
            f"yours, pack it again, or take {INDEX_FILE} out of the zip.",
            file=files.root,
        )


def _normal(path: str) -> str:
    return unicodedata.normalize("NFC", path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
