"""Read what release 0.1.0 kept aside inside records.

It filed such a value on the node, under a path such as "bag[0].uses" or "data.bats:Fear.level".
Now the value goes with the record itself, wherever that moves.
"""

import re
from typing import Any

from graftwood.scene.blueprint import DATA
from graftwood.scene.tree import Aside
from graftwood.state.kinds import BUILT_IN, RECORD

_STEP = re.compile(r"\[(\d+)\]|\.(\w+)")


def move_to_holders(
    kept: dict[str, list[Any]], fields: dict[str, Any], data: dict[str, Any], aside: Aside
) -> None:
    """Move entries of one node's `kept` into `aside`. One whose record has gone stays."""
    roots = fields | {DATA + name: record for name, record in data.items()}
    for key in list(kept):
        path, _, name = key.rpartition(".")
        for root, value in roots.items():
            if path.startswith(root) and not _STEP.sub("", path[len(root) :]):
                holder = _follow(value, path[len(root) :])
                if BUILT_IN.of(holder) is RECORD and key in kept:
                    aside.setdefault(id(holder), (holder, {}))[1][name] = kept.pop(key)


def _follow(value: Any, path: str) -> Any:
    for index, name in _STEP.findall(path):
        kind = BUILT_IN.of(value)
        if name:
            value = RECORD.values(value).get(name) if kind is RECORD else None
        else:
            value = next(iter(kind.parts(value)[int(index) :]), None) if kind else None
    return value
