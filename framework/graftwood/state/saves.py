"""Saved games: a snapshot as JSON, behind a format number."""

import base64
import json
from pathlib import Path
from typing import Any

from graftwood.base import limits
from graftwood.base.files import check_size, decode_text, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.state.restore import check_node_count
from graftwood.state.snapshot import Snapshot

FORMAT = 1


def to_json(data: dict[str, Any]) -> bytes:
    def text(value: bytes) -> str:
        return base64.b64encode(value).decode()

    return json.dumps(data, separators=(",", ":"), default=text, check_circular=False).encode()


def write_save(path: Path, snapshot: Snapshot) -> None:
    """Refuses to write what could not be loaded, and then leaves any earlier file as it is."""
    check_node_count(snapshot)
    data = to_json({"graftwood": "save", "format": FORMAT, **snapshot})
    check_size(len(data), limits.FILE_BYTES, str(path))
    write_atomically(path, data)


def read_save(path: Path) -> Snapshot:
    file = str(path)
    try:
        check_size(path.stat().st_size, limits.FILE_BYTES, file)
        save = json.loads(decode_text(path.read_bytes(), file))
    except OSError as error:
        raise GraftwoodError(
            f"could not be read: {error.strerror}. Check the path.", file=file
        ) from None
    except (ValueError, RecursionError):
        raise GraftwoodError(
            "this is damaged, or is not a saved game. Load another.", file=file, code="damaged"
        ) from None
    number = save.get("format") if isinstance(save, dict) else None
    if type(number) is not int or number < 1 or save.get("graftwood") != "save":
        raise GraftwoodError("this is not a Graftwood save. Load another.", file=file)
    if number > FORMAT:
        raise GraftwoodError(
            f"this save has format {number}, which is newer than the {FORMAT} that this Graftwood "
            "reads. Upgrade Graftwood to load it; the file is untouched.",
            code="newer-format",
            file=file,
        )
    snapshot: Snapshot = save
    return snapshot
