"""Find the text that players read in a mod's code and scenes, and add it to a .po file."""

import ast
import io
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from graftwood.base.files import TomlFile, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.modding.sources.files import Files
from graftwood.modding.sources.manifest import MANIFEST_FILE
from graftwood.modding.translation import read_messages

_SHOWN = ("text", "tooltip_text", "placeholder_text", "items", "titles")
"""The fields that controls translate by themselves."""

_CALLS = {"tr": ("text", "context"), "tr_n": ("singular", "plural", "n", "context")}


class Wording(NamedTuple):
    text: str
    line: int | None = None
    plural: str = ""
    context: str = ""


def wordings(files: Files, more: Collection[str] = ()) -> Iterator[tuple[str, Wording]]:
    """Each with the path of its file. `more` are the keys in manifests' `translatable`."""
    for path, data in files.items():
        found: list[Wording] = []
        if path.endswith(".py") and not path.startswith("tests/"):
            found = sorted(
                _in_code(data, files.locate(path), more), key=lambda each: each.line or 0
            )
        elif path == MANIFEST_FILE:
            values = TomlFile(data, files.locate(path)).data
            found = [Wording(values[key]) for key in ("name", "description") if key in values]
            found += _in_data(values.get("options"), ("label", "description", "choices"))
        elif path.endswith(".toml"):
            values = TomlFile(data, files.locate(path)).data
            found = [*_in_data(values, _SHOWN), *_in_data(values, more, deep=True)]
        yield from ((path, each) for each in found if any(map(str.isalpha, each.text)))


def _in_data(
    value: Any, keys: Collection[str], shown: bool = False, deep: bool = False
) -> Iterator[Wording]:
    """With `deep`, all the text in a table under one of the keys counts."""
    if isinstance(value, dict):
        for key, inner in value.items():
            goes_on = shown and (deep or key.startswith("$"))
            yield from _in_data(inner, keys, key in keys or goes_on, deep)
    elif isinstance(value, list):
        for inner in value:
            yield from _in_data(inner, keys, shown, deep)
    elif shown and isinstance(value, str):
        yield Wording(value)


def _in_code(data: bytes, file: str, more: Collection[str]) -> Iterator[Wording]:
    try:
        tree = ast.parse(data)
    except SyntaxError as error:
        raise GraftwoodError(f"{error.msg}. Fix it first.", file=file, line=error.lineno) from None
    for node in ast.walk(tree):
        match node:
            case ast.Call(func, args, keywords) if _name(func) in _CALLS:
                given = dict(zip(_CALLS[_name(func)], args, strict=False))
                given |= {each.arg or "": each.value for each in keywords}
                plural, context = (
                    next(_literals(given.get(key)), "") for key in ("plural", "context")
                )
                for text in _literals(given.get("text") or given.get("singular")):
                    yield Wording(text, node.lineno, plural, context)
            case (
                ast.keyword(name, value)
                | ast.Assign([ast.Name(name) | ast.Attribute(attr=name)], value)
                | ast.AnnAssign(ast.Name(name), value=value)
            ) if name in _SHOWN or name in more:
                yield from (Wording(text, node.lineno) for text in _literals(value))


def _name(function: ast.expr) -> str:
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def _literals(node: ast.expr | None) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.List(parts) | ast.Tuple(parts):
            yield from (text for part in parts for text in _literals(part))
        case ast.IfExp(_, one, other):
            yield from (*_literals(one), *_literals(other))


def update_file(file: Path, language: str, found: list[tuple[str, Wording]]) -> tuple[int, int]:
    """Add what is new, and drop no translation. Returns how many texts it has, and are to do."""
    from babel.messages.catalog import Catalog
    from babel.messages.pofile import write_po

    if file.exists():
        messages = read_messages(file.read_bytes(), str(file), language)
    else:
        messages = Catalog(language, header_comment="", fuzzy=False)
    for entry in list(messages)[1:]:
        entry.locations = []
    for path, (text, line, plural, context) in found:
        known = messages.get(text, context or None)
        if plural and known and isinstance(known.string, str):  # it has gained a plural
            known.id, known.string = (text, plural), (known.string,)
        place: Any = (path, line)
        messages.add((text, plural) if plural else text, locations=[place], context=context or None)
    for entry in list(messages)[1:]:
        if not entry.locations and not any(entry.string or ()):
            messages.delete(entry.id, entry.context)
    output = io.BytesIO()
    write_po(output, messages, width=100, include_previous=True)
    write_atomically(file, output.getvalue())
    entries = list(messages)[1:]
    return len(entries), sum(e.fuzzy or not (e.string and all(e.string)) for e in entries)
