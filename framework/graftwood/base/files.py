"""Read files as people save them, and write files so that a crash leaves the old one whole."""

import errno
import json
import os
import re
import time
import uuid
from contextlib import suppress
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomli  # the parser of tomllib, compiled: a large scene reads twice as fast

from graftwood.base import limits
from graftwood.base.problems import GraftwoodError
from graftwood.base.toml_lines import KeyPath, lines_of, long_key_line

LOCK_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4)
"""Seconds between tries at a file that a virus scanner, a sync client or an editor has locked."""


def decode_text(data: bytes, file: str, mod: str | None = None) -> str:
    """Decode UTF-8 or UTF-16, with or without a byte order mark, and unify line ends."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise GraftwoodError(
            "this is not UTF-8 text. Save the file again with the UTF-8 encoding.",
            mod=mod,
            file=file,
            line=data.count(b"\n", 0, error.start) + 1,
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_size(size: int, limit: int, file: str, mod: str | None = None) -> None:
    if size > limit:
        raise GraftwoodError(
            f"this is {size / limits.MEGABYTE:.0f} MB, and the limit is "
            f"{limit // limits.MEGABYTE} MB. Split it or make it smaller.",
            code="limit",
            mod=mod,
            file=file,
        )


def _nesting(value: object) -> int:
    depth, level = 0, [value]
    while level := [
        item
        for container in level
        if isinstance(container, dict | list)
        for item in (container.values() if isinstance(container, dict) else container)
    ]:
        depth += 1
    return depth


class TomlFile:
    """A parsed TOML file that can say on which line a key stands."""

    def __init__(self, data: bytes, file: str, mod: str | None = None) -> None:
        self.file, self.mod = file, mod
        check_size(len(data), limits.TOML_BYTES, file, mod)
        self.text = decode_text(data, file, mod)
        too_deep = f"values are nested more than {limits.DEPTH} deep. Flatten them."
        if line := long_key_line(self.text, limits.DEPTH):  # the parser would take quadratic time
            raise self.error(too_deep, "limit", line)
        try:
            self.data: dict[str, Any] = tomli.loads(self.text)
        except RecursionError:
            raise self.error(too_deep, "limit") from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None
        if _nesting(self.data) > limits.DEPTH:
            raise self.error(too_deep, "limit")

    def error(self, message: str, code: str, line: int | None = None) -> GraftwoodError:
        return GraftwoodError(message, mod=self.mod, file=self.file, line=line or 1, code=code)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return lines_of(self.text)

    def line(self, path: KeyPath) -> int:
        """The line of a key, an item or a table. If it is absent, that of what would hold it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    def key_line(self, key: str, within: KeyPath = ()) -> int:
        """The line of a key of a table, or else of the nearest such key in the tables inside it.

        `key` may be several joined by dots, as in "data.bats:Fear.level".
        """
        level: list[tuple[KeyPath, Any]] = []
        with suppress(LookupError):
            level = [(within, reduce(getitem, within, self.data))]  # type: ignore[arg-type]
        while level := [
            ((*path, name), value)
            for path, holder in level
            if isinstance(holder, dict)
            for name, value in holder.items()
        ]:
            for path, _ in level:
                if key.rstrip(".") in (path[-1], ".".join(map(str, path[len(within) :]))):
                    return self.line(path)
        return self.line(within)

    def table_line(self, name: str, index: int = 0) -> int:
        """The line of the `index`th table of the array `name`, such as "node"; 0 for none."""
        for path, line in self._lines.items():
            if path[-1] == index and ".".join(map(str, path[:-1])) == name:
                return line
        return 0

    def _syntax_error(self, message: str) -> GraftwoodError:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
        line = int(place[1]) if place and place[1] else len(self.text.rstrip("\n").split("\n"))
        text = self.text.split("\n")[line - 1]
        if re.search("[\u201c\u201d\u2018\u2019]", text):
            advice = 'Use straight quotes: "like this".'
        elif re.search("[\u00a0\u2000-\u200b\ufeff]", text):
            advice = "The line holds an invisible character, as pasted text may. Type it again."
        elif text.lstrip().startswith("```"):
            advice = "Remove the ``` line that was pasted with the text."
        elif word := re.search(r"[.{,]\s*(\$\w+)\s*=", text):
            advice = f'Put it in quotes: "{word[1]}".'
        elif "\\" in text:
            advice = "Write paths with / and not \\."
        elif re.search(r"=\s*(True|False|TRUE|FALSE)\b", text):
            advice = "Write true and false in lower case."
        elif message.startswith(("Invalid value", "Expected newline")):
            advice = 'Put text in "quotes", and write numbers like 1.5.'
        else:
            advice = "Fix that line and save again."
        what = message[: place.start()] if place else message
        return self.error(f"this is not valid TOML: {what}. {advice}", "syntax-error", line)


def is_locked(error: OSError) -> bool:
    """Whether trying again may help. Windows reports a file in use as a lack of permission."""
    return isinstance(error, PermissionError | BlockingIOError) or error.errno == errno.EBUSY


def read_bytes(path: str | Path) -> bytes:
    """A locked file is a problem with the code "locked". Any other OSError is the caller's."""
    try:
        with open(path, "rb") as stream:
            return stream.read()
    except OSError as error:
        if not is_locked(error):
            raise
        raise GraftwoodError(
            f"could not be read: {error.strerror}. Close the program that has it open, or check "
            "its permissions.",
            file=str(path),
            code="locked",
        ) from None


def replace_file(source: Path, target: Path) -> None:
    """`os.replace`, which waits up to a second for a file or folder that is locked."""
    for pause in LOCK_PAUSES:
        try:
            return os.replace(source, target)
        except OSError as error:
            if not is_locked(error):
                raise
        time.sleep(pause)
    return os.replace(source, target)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was. Makes missing folders."""
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            replace_file(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        advice = "close the program that has it open," if is_locked(error) else "free some space"
        raise GraftwoodError(
            f"could not be written: {error.strerror or error}. Any earlier file is unchanged; "
            f"{advice} or choose another place.",
            code="write-failed",
            file=str(path),
        ) from error
