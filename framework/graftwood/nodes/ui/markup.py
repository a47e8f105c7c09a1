"""Read the tags of a `RichTextLabel`, and set its letters and pictures in lines."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.colors import to_rgba

_TOKEN = re.compile(r"\[img\]([^\[\]\n]+)\[/img\]|\[(/?)([a-z]+)(?:=([^\[\]\n]*))?\]")
_BRACKETS = {"lb": "[", "rb": "]"}


class Mote(NamedTuple):
    """One character, or one picture, which counts as one."""

    char: str
    color: str = ""
    bold: bool = False
    underlined: bool = False
    picture: str = ""


def escape(text: str) -> str:
    return text.translate({ord("["): "[lb]", ord("]"): "[rb]"})


@lru_cache(maxsize=256)
def parse(text: str) -> tuple[tuple[Mote, ...], str]:
    """What it shows, and the first tag that means nothing. Such a tag is shown as it is."""
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text)).expandtabs(4)
    motes: list[Mote] = []
    opened: dict[str, list[str]] = {"color": [], "b": [], "u": []}
    wrong, done = "", 0

    def add(plain: str) -> None:
        look = (opened["color"] or [""])[-1], bool(opened["b"]), bool(opened["u"])
        motes.extend(Mote(char, *look) for char in plain)

    for token in _TOKEN.finditer(text):
        add(text[done : token.start()])
        done, (picture, closes, tag, value) = token.end(), token.groups("")
        if picture:
            motes.append(Mote("\ufffc", picture=picture.strip()))
        elif tag in _BRACKETS and not (closes or value):
            add(_BRACKETS[tag])
        elif closes and opened.get(tag):
            opened[tag].pop()
        elif not closes and tag in opened and (_is_color(value) if tag == "color" else not value):
            opened[tag].append(value)
        else:
            add(token[0])
            wrong = wrong or token[0]
    add(text[done:])
    return tuple(motes), wrong


def _is_color(text: str) -> bool:
    try:
        to_rgba(text)
    except GraftwoodError:
        return False
    return True


def lines(motes: Sequence[Mote], advance: Callable[[Mote], float], width: float) -> list[range]:
    """The indices on each line. They break as a label's do; a `width` of 0 is no limit."""
    found, start, used, gap = [], 0, 0.0, -1
    for index, mote in enumerate(motes):
        if mote.char == "\n":
            found.append(range(start, index))
            start, used, gap = index + 1, 0.0, -1
            continue
        used += advance(mote)
        if mote.char == " ":
            gap = index
        elif 0 < width < used and index > start:
            found.append(range(start, gap if gap > start else index))
            start = gap + 1 if gap > start else index
            used, gap = sum(map(advance, motes[start : index + 1])), -1
    return [*found, range(start, len(motes))]
