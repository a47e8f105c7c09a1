"""Say on which line each key and item of a TOML text stands.

tomli keeps no positions, and tomlkit gives none out. So the text is split into TOML's tokens and
their nesting is followed here. tomli still judges what is valid, and reads the quoted names.
"""

import re
from collections.abc import Iterator

import tomli

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value: `("node", 2, "name")`."""

# No part of these goes back, and an unclosed string is a token, so any text takes linear time.
_PART = re.compile(r"""[\w+:-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?""")
_TOKEN = re.compile(
    r'#.*|[][{},=\n]|"""(?:[^"\\]|\\(?s:.)|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    rf"|(?P<dotted>(?:{_PART.pattern})(?:[ \t]*+\.[ \t]*+(?:{_PART.pattern}))*+)"
)


def long_key_line(text: str, most: int) -> int | None:
    """The first line with a key of more than `most` parts. The text need not be valid."""
    if any(line.count(".") >= most for line in text.split("\n")):
        for token in _TOKEN.finditer(text):
            if token["dotted"] and len(_PART.findall(token["dotted"])) > most:
                return text.count("\n", 0, token.start()) + 1
    return None


def lines_of(text: str) -> dict[KeyPath, int]:
    """For valid TOML. A table's line is that of its header, or else where it is first named."""
    lines: dict[KeyPath, int] = {}
    latest: dict[KeyPath, int] = {}  # the index of the last table of each [[array]]
    tokens = _tokens(text)

    def follow(path: KeyPath, key: str, line: int) -> KeyPath:
        for name in _PART.findall(key):
            path += (latest[path],) if path in latest else ()
            path += tuple(tomli.loads(f"{name} = 0")) if name[0] in "\"'" else (name,)
            lines.setdefault(path, line)
        return path

    def value(path: KeyPath, opening: str) -> None:
        index, is_due = 0, True
        for token, line in tokens if opening in ("[", "{") else ():
            if token in ("]", "}"):
                return
            if token == ",":
                index, is_due = index + 1, True
            elif is_due and token != "\n":
                is_due = False
                if opening == "{":
                    pair(path, token, line)
                else:
                    lines[*path, index] = line
                    value((*path, index), token)

    def pair(table: KeyPath, key: str, line: int) -> None:
        next(tokens)  # the "="
        value(follow(table, key, line), next(tokens)[0])

    table: KeyPath = ()
    for token, line in tokens:
        if token == "\n":
            continue
        if token != "[":
            pair(table, token, line)
        elif (key := next(tokens)[0]) != "[":
            lines[table := follow((), key, line)] = line
        else:
            array = follow((), next(tokens)[0], line)
            latest[array] = latest.get(array, -1) + 1
            lines[table := (*array, latest[array])] = line
        next((token for token, _ in tokens if token == "\n"), None)
    return lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        if (token := match[0])[0] != "#":
            yield token, line
            line += token.count("\n")
