"""Change one key of `[tool.graftwood]`, and leave the rest of a person's file as they saved it."""

import json
import re
import tomllib
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from graftwood.base.files import decode_text, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.config import CONFIG_FILE, Config

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


def set_disabled(folder: Path, config: Config, disabled: list[str]) -> None:
    path = folder / CONFIG_FILE
    data = with_setting(config.source, "disabled", disabled, str(path))
    mode = path.stat().st_mode if path.exists() else None
    write_atomically(path, data)
    if mode is not None:
        with suppress(OSError):
            path.chmod(mode)


def with_setting(data: bytes, key: str, value: str | list[str], file: str) -> bytes:
    """An empty value takes the key out. Encoding, line ends and comments stay."""
    text = decode_text(data, file)
    wanted = tomllib.loads(text)
    table = wanted.setdefault("tool", {}).setdefault("graftwood", {})
    table[key] = value
    for edit in (_edited, _appended):
        with suppress(TOMLKitError, tomllib.TOMLDecodeError):
            changed = edit(text, key, value)
            if repr(_sorted(_with_default(tomllib.loads(changed), key))) == repr(_sorted(wanted)):
                return _encoded_like(data, changed)
    raise GraftwoodError(
        "this is laid out in a way that cannot be rewritten safely, so it is unchanged. Write "
        f"`{key} = {tomlkit.item(value).as_string()}` under [tool.graftwood] yourself.",
        file=file,
    )


def _edited(text: str, key: str, value: str | list[str]) -> str:
    document = tomlkit.parse(text)
    tools: Any = document.get("tool", {})
    if "graftwood" not in tools:
        if not isinstance(tools, InlineTable):
            return _appended(text, key, value)
        tools["graftwood"] = tomlkit.inline_table()
    table = tools["graftwood"]
    old = table.get(key)
    if not value and old is not None and "#" not in old.as_string() + old.trivia.comment:
        del table[key]
    elif isinstance(old, Array) and isinstance(value, list):
        for index in reversed(range(len(old))):
            if old[index] not in value:
                del old[index]
        old.extend([item for item in value if item not in old])
    else:
        table[key] = value
    return document.as_string()


def _appended(text: str, key: str, value: str | list[str]) -> str:
    gap = "" if not text.strip() else "\n" if text.endswith("\n") else "\n\n"
    return f"{text}{gap}[tool.graftwood]\n{tomlkit.dumps({key: value})}"


def _with_default(document: dict[str, Any], key: str) -> dict[str, Any]:
    document.setdefault("tool", {}).setdefault("graftwood", {}).setdefault(key, [])
    return document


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
