"""Read files as people save them, and write files so that a crash leaves the old one whole."""

import codecs
import os
import re
import tomllib
import uuid
from pathlib import Path
from typing import Any

from graftwood.base import limits
from graftwood.base.problems import GraftwoodError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[:1] != b"\0" and data[1:2] == b"\0":
        return "utf-16-le"
    if data[:1] == b"\0" and data[1:2] != b"\0":
        return "utf-16-be"
    return "utf-8"


def decode_text(data: bytes, file: str, mod: str | None = None) -> str:
    """Decode UTF-8 or UTF-16, with or without a byte order mark, and unify line ends."""
    try:
        text = data.decode(_encoding(data))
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
        self._tables: dict[str, list[int]] | None = None
        self._lines = self.text.split("\n")
        too_deep = f"values are nested more than {limits.DEPTH} deep. Flatten them."
        try:
            self.data: dict[str, Any] = tomllib.loads(self.text)
        except RecursionError:
            raise self.error(too_deep, "limit") from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None
        if _nesting(self.data) > limits.DEPTH:
            raise self.error(too_deep, "limit")

    def error(self, message: str, code: str, line: int | None = None) -> GraftwoodError:
        return GraftwoodError(message, mod=self.mod, file=self.file, line=line or 1, code=code)

    def table_line(self, name: str, index: int = 0) -> int:
        """The line of the `index`th `[name]` or `[[name]]` header; 0 if there is none."""
        if self._tables is None:
            self._tables = {}
            for number, line in enumerate(self._lines, 1):
                if header := re.match(r"\s*\[\[?([^\[\],]+)\]\]?\s*(#.*)?$", line):
                    self._tables.setdefault(re.sub(r"[\s\"']", "", header[1]), []).append(number)
        found = self._tables.get(name.replace(" ", ""), [])
        return found[index] if index < len(found) else 0

    def key_line(self, key: str, after: int = 0) -> int:
        """The first line past `after` that sets `key` or opens a table of that name."""
        pattern = re.compile(rf"""(^|[\s{{,.\[])["']?{re.escape(key)}["']?\s*[=.\]]""")
        for index in range(after, len(self._lines)):
            if pattern.search(self._lines[index].partition("#")[0]):
                return index + 1
        return after or 1

    def _syntax_error(self, message: str) -> GraftwoodError:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
        line = int(place[1]) if place and place[1] else len(self.text.rstrip("\n").split("\n"))
        text = self._lines[line - 1]
        if re.search("[\u201c\u201d\u2018\u2019]", text):
            advice = 'Use straight quotes: "like this".'
        elif re.search("[\u00a0\u2000-\u200b\ufeff]", text):
            advice = "The line holds an invisible character, as pasted text may. Type it again."
        elif text.lstrip().startswith("```"):
            advice = "Remove the ``` line that was pasted with the text."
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
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GraftwoodError(
            f"could not be written: {error.strerror or error}. Any earlier file is unchanged; "
            "free some space or choose another place.",
            code="write-failed",
            file=str(path),
        ) from error
