"""Saved games: a snapshot as JSON, behind a format number and a checksum."""

import base64
import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from graftwood.base import limits
from graftwood.base.files import check_size, decode_text, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.state.restore import check_node_count
from graftwood.state.snapshot import Snapshot

FORMAT = 2
ABOUT = "about"
"""The key of what a save has besides its snapshot: a name, a time and a picture."""
EDITED = "edited"
"""In place of the checksum, says that a person has changed the file on purpose."""


def to_json(data: dict[str, Any]) -> bytes:
    def text(value: bytes) -> str:
        return base64.b64encode(value).decode()

    return json.dumps(data, separators=(",", ":"), default=text, check_circular=False).encode()


def previous_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.previous")


def _checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def _head(rest: bytes | memoryview) -> bytes:
    """What takes the place of a body's first brace, given all that follows it."""
    checksum = hashlib.sha256(b"{")
    checksum.update(rest)
    head = {"graftwood": "save", "format": FORMAT, "sha256": checksum.hexdigest()}
    return to_json(head)[:-1] + b","


def write_save(path: Path, snapshot: Snapshot) -> None:
    """If this fails, any earlier file is as it was. If not, that is kept beside the new one."""
    check_node_count(snapshot)
    try:
        rest = memoryview(to_json(snapshot))[1:]
    except ValueError as error:  # such as a whole number of over 4,300 digits
        raise GraftwoodError(f"cannot be written: {error}.", file=str(path), code="limit") from None
    data = _head(rest) + rest
    check_size(len(data), limits.FILE_BYTES, str(path))
    with suppress(GraftwoodError):  # a damaged one must not replace a good one
        earlier = _read_bytes(path)
        if not _is_as_written(earlier):
            _parse(earlier, str(path))
        write_atomically(previous_of(path), earlier)
    write_atomically(path, data)


def read_save(path: Path) -> Snapshot:
    try:
        return _parse(_read_bytes(path), str(path))
    except GraftwoodError as error:
        if error.problem.code != "damaged" or not previous_of(path).is_file():
            raise
        message = f"{error.problem.message} The save before it is {previous_of(path).name}."
        raise GraftwoodError(replace(error.problem, message=message)) from None


def _read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, limits.FILE_BYTES, str(path))
        return path.read_bytes()
    except OSError as error:
        raise GraftwoodError(
            f"could not be read: {error.strerror}. Check the path.", file=str(path)
        ) from None


def _is_as_written(data: bytes) -> bool:
    size = len(_head(b""))
    return data[:size] == _head(memoryview(data)[size:])


def _parse(data: bytes, file: str) -> Snapshot:
    def damaged(message: str) -> GraftwoodError:
        return GraftwoodError(message, file=file, code="damaged")

    try:
        save = json.loads(decode_text(data, file))
    except (ValueError, RecursionError, GraftwoodError):
        raise damaged("this is damaged, or is not a saved game. Load another.") from None
    number = save.pop("format", None) if isinstance(save, dict) else None
    if type(number) is not int or number < 1 or save.pop("graftwood", None) != "save":
        raise damaged("this is not a Graftwood save. Load another.")
    if number > FORMAT:
        raise GraftwoodError(
            f"this save has format {number}, which is newer than the {FORMAT} that this Graftwood "
            "reads. Upgrade Graftwood to load it; the file is untouched.",
            code="newer-format",
            file=file,
        )
    stated = save.pop("sha256", EDITED if number == 1 else None)
    if stated != EDITED and not _is_as_written(data) and stated != _checksum(to_json(save)):
        raise damaged(
            "this is damaged: it has changed since it was written. If you edited it on purpose, "
            f'set its "sha256" to "{EDITED}".'
        )
    snapshot: Snapshot = save
    return snapshot
