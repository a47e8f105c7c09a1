"""Compare states. Two snapshots of equal game state have equal outlines, and so equal hashes.

An outline leaves out what does not bear on play: node ids, mod versions, whether a value is a
default, whether a whole number is a float, values kept aside, ties to scene files, and whether
two equal values are one object.
"""

import hashlib
import json
from functools import partial
from operator import itemgetter
from typing import Any

from graftwood.scene.fields import SCALARS
from graftwood.state.encoding import SAME, unshared
from graftwood.state.kinds import NODE, kind_of_saved
from graftwood.state.kinds.buffers import digest
from graftwood.state.kinds.kind import Kind, Saved
from graftwood.state.snapshot import Snapshot
from graftwood.state.walk import Inside, Walk

Outline = dict[str, dict[str, Any]]
GAME = "(game)"
LONG = "long"
"""The key of the digest that stands for a value too large to spell out."""

_TALLEST, _MOST_VALUES = 12, 20_000


def state_hash(snapshot: Snapshot) -> str:
    return hashlib.sha256(_text(outline(snapshot))).hexdigest()


def _text(data: object) -> bytes:
    return json.dumps(data, sort_keys=True, separators=(",", ":"), check_circular=False).encode()


def outline(snapshot: Snapshot) -> Outline:
    """Values by node path and field. What is no field has a name in brackets."""
    return _Outliner(snapshot).result


class _Outliner:
    def __init__(self, snapshot: Snapshot) -> None:
        self._shared, rows = snapshot["shared"], snapshot["nodes"]
        self._paths: dict[int, str] = {rows[0]["id"]: "/root"}
        self._value = _ValueOutliner(self._shared, self._paths)
        held = self._held(snapshot)
        rows = [row for row in rows if row["id"] in held]
        for row in rows[1:]:
            parent = self._paths[row["parent"]] if "parent" in row else f"({held[row['id']]})"
            self._paths[row["id"]] = f"{parent}/{row['name']}"
        defaults: dict[str, dict[str, Any]] = {}
        self.result: Outline = {}
        for index, row in enumerate(rows):
            key = row["type"]
            if key not in defaults:
                defaults[key] = self._fields(snapshot["types"][key]["defaults"])
            entry = defaults[key] | self._fields(row["fields"])
            entry["(type)"], entry["(order)"] = key.partition("#")[0], index
            for name in ("groups", "ready", "freed"):
                if name in row:
                    entry[f"({name})"] = row[name]
            for name in ("connections", "data"):
                if name in row:
                    entry[f"({name})"] = self._fields(row[name])
            self.result[self._paths[row["id"]]] = entry
        self.result[GAME] = {
            **{name: snapshot[name] for name in _PLAIN if name in snapshot},
            **{
                f"stream {name}": digest(json.dumps(s).encode())
                for name, s in snapshot["streams"].items()
            },
            **{name: self._value({"list": self._queue(snapshot, name)}) for name in _QUEUES},
        }

    def _queue(self, snapshot: Snapshot, name: str) -> list[Any]:
        items: list[Any] = snapshot[name]
        if name != "steps":
            return items
        steps = [unshared(step, self._shared) for step in items]
        return [step for step in steps if step["fields"]["node"]["node"] in self._paths]

    def _held(self, snapshot: Snapshot) -> dict[int, int]:
        """The nodes that play can reach, each with a number for its root. Not parked ones."""
        roots: dict[int, int] = {}
        branches: dict[int, list[dict[str, Any]]] = {}
        for row in snapshot["nodes"]:
            roots[row["id"]] = root = roots[row["parent"]] if "parent" in row else row["id"]
            branches.setdefault(root, []).append(row)
        found = {snapshot["nodes"][0]["id"]: 0}
        seen: set[int] = set()
        pending = [item for name in _QUEUES if name != "steps" for item in snapshot[name]]
        pending += self._holdings(snapshot, branches[snapshot["nodes"][0]["id"]])
        while pending and len(found) < len(branches):
            item = unshared(pending.pop(), self._shared)
            kind = kind_of_saved(item)
            if kind is NODE and (root := roots[item[NODE.tag]]) not in found:
                found[root] = len(found)
                pending += self._holdings(snapshot, branches[root])
            elif kind and id(item) not in seen:
                seen.add(id(item))
                pending += [part for part in kind.saved_parts(item) if type(part) is dict]
        return {number: found[root] for number, root in roots.items() if root in found}

    def _holdings(self, snapshot: Snapshot, rows: list[dict[str, Any]]) -> list[Any]:
        """All values on these nodes, and their pending steps."""
        ids = {row["id"] for row in rows}
        steps = [unshared(step, self._shared) for step in snapshot["steps"]]
        tables = [
            row[name] for row in rows for name in ("fields", "connections", "data") if name in row
        ]
        return [
            *(value for table in tables for value in table.values() if type(value) is dict),
            *(step for step in steps if step["fields"]["node"]["node"] in ids),
        ]

    def _fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: self._value(value) for name, value in fields.items()}


class _ValueOutliner(Walk):
    """Spells out a shared value wherever it stands. Past a size it gives a digest instead, or
    linked data would grow without end. A value that leads back to itself always does."""

    plain = SCALARS - {float}

    def __init__(self, shared: list[Saved], paths: dict[int, str]) -> None:
        super().__init__()
        self._shared, self._paths = shared, paths
        self._sizes: dict[int, tuple[int, int]] = {}
        """By `id`, the height of each outline with parts, and how many values it spells out."""
        self._open = 0

    def visit(self, value: Any, depth: int) -> Any:
        if type(value) is float:
            return int(value) if value.is_integer() else value
        if SAME in value:
            return Inside((self._shared[value[SAME]],), itemgetter(0))
        kind = kind_of_saved(value)
        if kind is NODE:
            return {NODE.tag: self._paths[value[NODE.tag]]}
        if kind is None or kind.is_leaf:
            return kind.outline(value, []) if kind else value
        self._open += 1
        return Inside(kind.saved_parts(value), partial(self._finish, kind, value), self._open)

    def revisit(self, made: Any) -> Any:
        return {"cycle": self._open - made + 1} if type(made) is int else made

    def _finish(self, kind: Kind, saved: Saved, parts: list[Any]) -> Saved:
        self._open -= 1
        made, height, count = kind.outline(saved, parts), 0, 1
        for part in parts:
            if type(part) is dict:
                below, values = self._sizes.get(id(part)) or (_TALLEST * ("cycle" in part), 1)
                height, count = max(height, below), count + values
        if height >= _TALLEST or count > _MOST_VALUES:
            made, count = {LONG: digest(_text(made))}, 1
        self._sizes[id(made)] = height + 1, count
        return made


_PLAIN = ("frame", "paused", "suspended_paused", "seed")
_QUEUES = ("steps", "routines", "deferred", "doomed", "suspended")
