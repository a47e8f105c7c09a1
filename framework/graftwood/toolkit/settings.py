"""Change one key in `[tool.graftwood]`, and leave the rest of a person's file as they saved it."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from graftwood.base.files import decode_text, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.config import CONFIG_FILE, Config

_TOP = ("tool", "graftwood")
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


def set_disabled(folder: Path, config: Config, disabled: list[str]) -> None:
    path = folder / CONFIG_FILE
    _write(path, with_setting(config.source, "disabled", disabled, str(path)))


def set_mod_settings(folder: Path, config: Config, mod: str, values: Mapping[str, Any]) -> None:
    """None takes a setting out."""
    path, data = folder / CONFIG_FILE, config.source
    for key, value in values.items():
        data = _with_value(data, [*_TOP, "settings", mod, key], value, str(path))
    if data != config.source:
        _write(path, data)


def _write(path: Path, data: bytes) -> None:
    mode = path.stat().st_mode if path.exists() else None
    write_atomically(path, data)
    if mode is not None:
        with suppress(OSError):
            path.chmod(mode)


def with_setting(data: bytes, key: str, value: str | list[str], file: str) -> bytes:
    """An empty value takes the key out, unless it has a comment."""
    with suppress(TOMLKitError, LookupError):
        document: Any = tomlkit.parse(decode_text(data, file))
        old = document["tool"]["graftwood"][key]
        if not value and "#" not in old.as_string() + old.trivia.comment:
            return _with_value(data, [*_TOP, key], None, file)
    return _with_value(data, [*_TOP, key], value, file)


def _with_value(data: bytes, path: list[str], value: Any, file: str) -> bytes:
    """None takes the key out. Encoding, line ends and comments stay."""
    text = decode_text(data, file)
    wanted = table = tomllib.loads(text)
    for name in path[:-1]:
        table = table.setdefault(name, {})
    if value is None and table.pop(path[-1], None) is None:
        return data
    table |= {} if value is None else {path[-1]: value}
    for edit in (_appended, _edited):
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            changed = edit(text, path, value)
            found = table = tomllib.loads(changed)
            for name in path[:-1]:
                table = table.setdefault(name, {})
            if repr(_sorted(found)) == repr(_sorted(wanted)):
                return _encoded_like(data, changed)
    deed = f"Remove `{path[-1]}`" if value is None else f"Write `{path[-1]} = {toml_text(value)}`"
    raise GraftwoodError(
        "this is laid out in a way that cannot be rewritten safely, so it is unchanged. "
        f"{deed} under [{'.'.join(path[:-1])}] yourself.",
        file=file,
    )


def _appended(text: str, path: list[str], value: Any) -> str:
    """Not TOML, if the file has that table already."""
    if value is None:
        return text
    *tables, key = (tomlkit.key(name).as_string() for name in path)
    gap = "" if not text.strip() else "\n" if text.endswith("\n") else "\n\n"
    return f"{text}{gap}[{'.'.join(tables)}]\n{key} = {toml_text(value)}\n"


def _edited(text: str, path: list[str], value: Any) -> str:
    document = tomlkit.parse(text)
    table: Any = document
    key, *rest = path
    while rest and key in table:
        table, key = table[key], rest.pop(0)
    for name in reversed(rest):
        value = {name: value}
    old = table.get(key)
    if value is None:
        del table[key]
    elif isinstance(old, Array) and isinstance(value, list) and key == "disabled":
        for index in reversed(range(len(old))):
            if old[index] not in value:
                del old[index]
        old.extend([item for item in value if item not in old])
    else:
        table[key] = inline(value)
    return document.as_string()


def inline(written: Any) -> Any:
    """For tomlkit to write on one line."""
    if isinstance(written, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(value) for key, value in written.items()})
        return table
    if isinstance(written, list):
        items = tomlkit.array()
        items.extend(map(inline, written))
        return items
    return written


def toml_text(written: Any) -> str:
    """A value on one line, as a scene would have it."""
    return str(tomlkit.item(inline(written)).as_string())


def _sorted(value: object) -> object:
    """For comparing by `repr`, under which a `nan` equals itself."""
    if isinstance(value, dict):
        return sorted((key, _sorted(item)) for key, item in value.items())
    return [_sorted(item) for item in value] if isinstance(value, list) else value


def _encoded_like(original: bytes, text: str) -> bytes:
    encoding = json.detect_encoding(original)
    before = _LINE.findall(original.decode(encoding))
    after = _LINE.findall(text)
    usual = next((end for _, end in before if end), "\n")
    ends = [end and usual for _, end in after]
    matcher = SequenceMatcher(None, [line for line, _ in before], [line for line, _ in after])
    for old, new, size in matcher.get_matching_blocks():
        for step in range(size):
            ends[new + step] = ends[new + step] and (before[old + step][1] or usual)
    lines = (line + end for (line, _), end in zip(after, ends, strict=True))
    return "".join(lines).encode(encoding)
