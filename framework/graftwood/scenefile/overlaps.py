"""Keys that set one field, as `x` and `position` do. The later key decides, also after an edit."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from graftwood.base.problems import GraftwoodError
from graftwood.scene.node import Node
from graftwood.scenefile.keys import Key, blank, nearest_node

Values = dict[str, Any]


class Overlap(NamedTuple):
    field: Key
    value: list[Any]
    """What it must be after the edit. Empty if the edit sees to that."""
    overruled: set[str]
    """The keys that had no say in it before the edit."""


def overlaps(
    node: Node, key_of: Callable[[str], Key], was: Values, now: Values, due: set[str]
) -> list[Overlap]:
    """The fields that several keys set, as an edit turns `was` into `now` and sets the `due`."""
    keys = {}
    for name in was | now:
        with suppress(GraftwoodError):
            keys[name] = key_of(name)
    properties = [name for name, key in keys.items() if key.is_property]
    found = []
    for name, field in keys.items() if properties else ():
        if not field.slot:
            continue
        setters = {p for p in properties if _given(node, keys[p], (was | now)[p], field)} | {name}
        before, after = ([key for key in values if key in setters] for values in (was, now))
        if len(setters) == 1:
            continue
        if not after or after[-1] in due:
            value = []
        elif before[-1:] == after[-1:]:
            value = [field.get(node)]
        else:
            value = _given(node, keys[after[-1]], now[after[-1]], field)
        found.append(Overlap(field, value, set(before[:-1])))
    return found


def _given(node: Node, key: Key, written: Any, field: Key) -> list[Any]:
    """The value that `key` gives to `field`, if it gives one."""
    spare, unset = blank(type(node)), object()
    setattr(spare, field.slot, unset)
    with suppress(GraftwoodError):
        key.set(spare, key.read(written, nearest_node(node)))
    value = getattr(spare, field.slot)
    return [] if value is unset else [value]


def settle(node: Node, overlap: Overlap) -> None:
    for value in overlap.value:
        with suppress(GraftwoodError):
            overlap.field.set(node, value)
