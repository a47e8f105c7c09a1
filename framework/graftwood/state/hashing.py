"""Compare states. Two snapshots of equal game state have equal outlines, and so equal hashes.

An outline leaves out what does not bear on play: node ids, mod versions, whether a value is a
default, whether a whole number is a float, values kept aside, and ties to scene files.
"""

import hashlib
import json
from typing import Any

from graftwood.state.encoding import to_bytes
from graftwood.state.snapshot import Snapshot

Outline = dict[str, dict[str, Any]]
GAME = "(game)"


def state_hash(snapshot: Snapshot) -> str:
    text = json.dumps(
        outline(snapshot), sort_keys=True, separators=(",", ":"), check_circular=False
    )
    return hashlib.sha256(text.encode()).hexdigest()


def outline(snapshot: Snapshot) -> Outline:
    """Values by node path and field. What is no field has a name in brackets."""
    return _Outliner(snapshot).result


class _Outliner:
    def __init__(self, snapshot: Snapshot) -> None:
        self._shared, rows = snapshot["shared"], snapshot["nodes"]
        self._open: list[int] = []
        self._paths: dict[int, str] = {rows[0]["id"]: "/root"}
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
                f"stream {name}": _digest(json.dumps(s).encode())
                for name, s in snapshot["streams"].items()
            },
            **{name: self._value({"list": self._queue(snapshot, name)}) for name in _QUEUES},
        }

    def _queue(self, snapshot: Snapshot, name: str) -> list[Any]:
        items: list[Any] = snapshot[name]
        if name != "steps":
            return items
        steps = [self._shared[step["same"]] if "same" in step else step for step in items]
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
        pending: list[Any] = [snapshot[name] for name in _QUEUES if name != "steps"]
        pending.append(self._holdings(snapshot, branches[snapshot["nodes"][0]["id"]]))
        while pending and len(found) < len(branches):
            item = pending.pop()
            if isinstance(item, list):
                pending.extend(part for part in item if isinstance(part, list | dict))
            elif "record" in item:
                pending.append(list(item["fields"].values()))
            elif "same" in item and item["same"] not in seen:
                seen.add(item["same"])
                pending.append(self._shared[item["same"]])
            elif "node" in item and (root := roots[item["node"]]) not in found:
                found[root] = len(found)
                pending.append(self._holdings(snapshot, branches[root]))
            else:
                pending.append(list(item.values()))
        return {number: found[root] for number, root in roots.items() if root in found}

    def _holdings(self, snapshot: Snapshot, rows: list[dict[str, Any]]) -> list[Any]:
        """All values on these nodes, and their pending steps."""
        ids = {row["id"] for row in rows}
        steps = [
            self._shared[step["same"]] if "same" in step else step for step in snapshot["steps"]
        ]
        tables = [
            row[name] for row in rows for name in ("fields", "connections", "data") if name in row
        ]
        return [
            *(value for table in tables for value in table.values() if type(value) is dict),
            *(step for step in steps if step["fields"]["node"]["node"] in ids),
        ]

    def _fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: self._value(value) for name, value in fields.items()}

    def _value(self, value: Any) -> Any:
        if type(value) is float:
            return int(value) if value.is_integer() else value
        if type(value) is not dict:
            return [self._value(item) for item in value] if type(value) is list else value
        if "record" in value:
            return {value["record"].partition("#")[0]: self._fields(value["fields"])}
        if "node" in value:
            return {"node": self._paths[value["node"]]}
        if "same" in value:
            if value["same"] in self._open:
                return {"cycle": len(self._open) - self._open.index(value["same"])}
            self._open.append(value["same"])
            expanded = self._value(self._shared[value["same"]])
            self._open.pop()
            return expanded
        if tag := "array" if "array" in value else "bytes" if "bytes" in value else None:
            return value | {tag: _digest(to_bytes(value[tag]))}
        return self._fields(value)


_PLAIN = ("frame", "paused", "suspended_paused", "seed")
_QUEUES = ("steps", "routines", "deferred", "doomed", "suspended")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
