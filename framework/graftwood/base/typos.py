"""Tell a typing slip from a new name, where any name is allowed."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import ascii_lowercase

_SHORTEST = 4
"""Shorter words are too often one letter apart."""


def typo_of(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is one slip of the finger from, or None if it is known or new.

    A slip is a letter missing, added, changed or swapped, or only another case. A digit is none.
    Another form of the same word counts too: "poison" for "poisoned", or "stuned" for "stunning".
    """
    known = list(known)
    if name in known:
        return None
    close = typo_among(name, {folded(each): each for each in known})
    stem = _stem(name)
    forms = (each for each in known if len(stem) >= _SHORTEST and _stem(each) == stem)
    return close or next(forms, None)


def _stem(name: str) -> str:
    return re.sub(r"(ing|ed|es|e|s)$", "", re.sub(r"([a-z])\1+", r"\1", folded(name)))


def typo_among(name: str, words: Mapping[str, str]) -> str | None:
    """The same, for many words that are keyed by their `folded` forms."""
    if same := words.get(folded(name)):
        return same
    close = words.keys() & _slips(folded(name))
    return words[min(close)] if close else None


def folded(name: str) -> str:
    return name.replace("_", "").casefold()


@lru_cache(maxsize=512)
def _slips(word: str) -> frozenset[str]:
    slips: set[str] = set()
    for at in range(len(word) + 1 if len(word) <= 40 else 0):
        head, tail = word[:at], word[at:]
        slips.update(head + letter + tail for letter in ascii_lowercase)
        if tail[:1].isalpha():
            slips.update(head + letter + tail[1:] for letter in ("", *ascii_lowercase))
            slips.add(head + tail[1:2] + tail[0] + tail[2:])
    return frozenset(slip for slip in slips if len(slip) >= _SHORTEST)
