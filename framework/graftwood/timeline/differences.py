"""Name the node and field at which two states part. A check holds what this needs, and no more."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from graftwood.state.hashing import GAME, LONG, Outline, outline
from graftwood.state.snapshot import Snapshot

_LONGEST = 200
Changes = Mapping[str, dict[str, Any] | None]


class Difference(NamedTuple):
    path: str
    field: str
    """Empty if only one of the two has the node."""
    then: Any
    now: Any

    def __str__(self) -> str:
        _, root, below = self.path.removeprefix("/root/").partition("/")
        where = f'node "{below if root and self.path.startswith("/root/") else self.path}"'
        if not self.field:
            return f"{where} is missing" if self.then else f"{where} was not there"
        what = "the game's" if self.path == GAME else f"{where}, field"
        if any(isinstance(value, dict) and LONG in value for value in (self.then, self.now)):
            return f'{what} "{self.field}" has other contents'
        return f'{what} "{self.field}" was {_text(self.then)} and is now {_text(self.now)}'


def _text(value: Any) -> str:
    return json.dumps(value, sort_keys=True, ensure_ascii=False)


def _brief(value: Any) -> Any:
    if isinstance(value, str | list | dict) and len(text := _text(value)) > _LONGEST:
        return {LONG: hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]}
    return value


def _same(a: Any, b: Any) -> bool:
    return (type(a) is type(b) and a == b) or _text(a) == _text(b)  # NaN is NaN


def brief_outline(snapshot: Snapshot) -> Outline:
    """An outline with a digest in place of each long value."""
    return {
        path: {name: _brief(value) for name, value in fields.items()}
        for path, fields in outline(snapshot).items()
    }


def changes_between(old: Outline, new: Outline) -> Changes:
    """None stands for a node that has gone, and "(gone)" lists the entries that have."""
    changes: dict[str, dict[str, Any] | None] = {path: None for path in old if path not in new}
    for path, fields in new.items():
        was = old.get(path, {})
        if fields != was:
            made = {n: v for n, v in fields.items() if n not in was or not _same(was[n], v)}
            gone = [name for name in was if name not in fields]
            changes[path] = made | ({"(gone)": gone} if gone else {})
    return changes


def apply_changes(target: Outline, changes: Changes) -> None:
    for path, fields in changes.items():
        if fields is None:
            target.pop(path, None)
        else:
            entry = target.get(path, {}) | fields
            gone = entry.pop("(gone)", ())
            target[path] = {name: value for name, value in entry.items() if name not in gone}


def differences(then: Outline, now: Outline) -> list[Difference]:
    """In tree order, and the game's own entries last.

    A field that only one of the two declares is no difference. So a recording still holds once
    a mod, or Graftwood, has gained a field that changes nothing.
    """
    found = sorted(_differences(then, now), key=lambda d: (d.field == "(order)", d.path == GAME))
    return [d for d in found if d.field != "(order)"] or found


def _differences(then: Outline, now: Outline) -> Iterator[Difference]:
    for path in now | then:
        if path not in then or path not in now:
            yield Difference(path, "", then.get(path), now.get(path))
            continue
        old, new = then[path], now[path]
        for name in new | old:
            declared = path != GAME and not name.startswith("(")
            compared = (name in old and name in new) or not declared
            if compared and not _same(old.get(name), new.get(name)):
                yield Difference(path, name, old.get(name), new.get(name))
