"""Field values as plain data, and back.

A scalar stands for itself, and anything else is an object whose first key says what it is. A
list, dict or dataclass that is held in two places is written once, under "shared".
"""

import base64
import enum
from typing import Any

import numpy as np

from graftwood.base import limits
from graftwood.scene.fields import SCALARS
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.vector import Vector2
from graftwood.state.catalog import Catalog
from graftwood.state.schema import Schema
from graftwood.state.values import (
    MissingEnum,
    MissingRecord,
    describe_enum,
    is_frozen,
    is_record_type,
    record_values,
)

LOST = "lost"


class Encoder:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.types: dict[str, Any] = {}
        self.shared: list[dict[str, Any]] = []
        self.nodes: dict[Node, int] = {}
        """Every node met so far. One that never was in the tree gets a number below zero."""
        self.unvisited: list[Node] = []
        self.complaints: list[str] = []
        self._keys: dict[Schema, str] = {}
        self._seen: dict[int, tuple[object, dict[str, Any]]] = {}

    def node(self, node: Node) -> int:
        if node not in self.nodes:
            self.nodes[node] = node._id or -1 - len(self.nodes)
            self.unvisited.append(node)
        return self.nodes[node]

    def schema(self, schema: Schema) -> str:
        """Write a schema once, and return its key."""
        if schema not in self._keys:
            key = (
                schema.name if schema.name not in self.types else f"{schema.name}#{len(self.types)}"
            )
            self._keys[schema] = key
            self.types[key] = entry = {"fields": schema.types, "versions": schema.versions}
            seen, complaints, self._seen, self.complaints = self._seen, self.complaints, {}, []
            entry["defaults"] = {name: self.value(v) for name, v in schema.defaults.items()}
            self._seen, self.complaints = seen, complaints
        return self._keys[schema]

    def value(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        if kind is Vector2 and type(value[0]) in SCALARS and type(value[1]) in SCALARS:
            return {"vector": [*value]}
        if isinstance(value, Node):
            return {"node": self.node(value)}
        if id(value) in self._seen:
            return self._share(self._seen[id(value)][1])
        if depth >= limits.DEPTH:
            return self._lose(f"values nested more than {limits.DEPTH} deep")
        if kind is list or kind is tuple:
            items: list[Any] = []
            made = self._note(value, {kind.__name__: items})
            items.extend([v if type(v) in SCALARS else self.value(v, depth + 1) for v in value])
            return made
        if kind is dict:
            pairs: list[Any] = []
            made = self._note(value, {"dict": pairs})
            pairs.extend([[self.value(part, depth + 1) for part in pair] for pair in value.items()])
            return made
        if isinstance(value, enum.Enum | MissingEnum):
            if isinstance(value, enum.Enum):
                self.catalog.name(kind)
            member = describe_enum(value)
            return {"enum": member.type, "member": member.member}
        if kind is MissingRecord or is_record_type(kind):
            return self._record(value, depth)
        if isinstance(value, np.generic) and type(value.item()) in SCALARS:
            return value.item()
        if kind is bytes:
            return {"bytes": value}
        if kind is np.ndarray and value.dtype.kind in "biufc":
            array = {"array": value.tobytes(), "dtype": value.dtype.str, "shape": [*value.shape]}
            return self._note(value, array)
        return self._lose(f"a value of type {kind.__name__}")

    def _record(self, record: Any, depth: int) -> dict[str, Any]:
        kind = type(record)
        schema = record._schema if kind is MissingRecord else self.catalog.schema(kind)
        if kind not in (MissingRecord, Routine):
            for stray in sorted(getattr(record, "__dict__", {}).keys() - schema.types.keys()):
                self.complaints.append(f'the undeclared attribute "{stray}" of a {kind.__name__}')
        fields: dict[str, Any] = {}
        made = self._note(record, {"record": self.schema(schema), "fields": fields})
        for name, value in record_values(record).items():
            fields[name] = value if type(value) in SCALARS else self.value(value, depth + 1)
        return made

    def _note(self, value: object, made: dict[str, Any]) -> dict[str, Any]:
        if not is_frozen(type(value)):
            self._seen[id(value)] = (value, made)
        return made

    def _share(self, first: dict[str, Any]) -> dict[str, Any]:
        if "same" not in first:
            self.shared.append(dict(first))
            first.clear()
            first["same"] = len(self.shared) - 1
        return first

    def _lose(self, what: str) -> dict[str, Any]:
        self.complaints.append(what)
        return {LOST: True}


def to_bytes(data: bytes | str) -> bytes:
    """Bytes are themselves in memory, and base 64 in a file."""
    return data if isinstance(data, bytes) else base64.b64decode(data, validate=True)


def is_lost(encoded: object) -> bool:
    return isinstance(encoded, dict) and LOST in encoded


class Decoder:
    """Records and enums come out as missing ones, for a `Migration` to give them their types."""

    def __init__(self, snapshot: dict[str, Any], nodes: dict[int, Node]) -> None:
        self._types, self._shared, self._nodes = snapshot["types"], snapshot["shared"], nodes
        self._schemas: dict[str, Schema] = {}
        self._made: dict[int | None, Any] = {}

    def schema(self, key: str) -> Schema:
        if key not in self._schemas:
            entry = self._types[key]
            self._schemas[key] = schema = Schema(
                key.partition("#")[0], dict(entry["fields"]), {}, dict(entry["versions"])
            )
            schema.defaults.update({name: self.value(v) for name, v in entry["defaults"].items()})
        return self._schemas[key]

    def value(self, encoded: Any, number: int | None = None) -> Any:
        if type(encoded) in SCALARS:
            return encoded
        made: Any
        if "vector" in encoded:
            x, y = encoded["vector"]
            return Vector2(self.value(x), self.value(y))
        if "node" in encoded:
            return self._nodes[encoded["node"]]
        if "list" in encoded:
            made = self._made[number] = []
            made.extend([v if type(v) in SCALARS else self.value(v) for v in encoded["list"]])
        elif "tuple" in encoded:
            made = tuple([v if type(v) in SCALARS else self.value(v) for v in encoded["tuple"]])
        elif "dict" in encoded:
            made = self._made[number] = {}
            made.update([(self.value(key), self.value(item)) for key, item in encoded["dict"]])
        elif "record" in encoded:
            schema = self.schema(encoded["record"])
            made = self._made[number] = MissingRecord(schema, {})
            made._values.update({n: self.value(encoded["fields"][n]) for n in schema.types})
        elif "enum" in encoded:
            member = encoded["member"]
            made = MissingEnum(str(encoded["enum"]), member if type(member) is int else str(member))
        elif "same" in encoded:
            index = int(encoded["same"])
            made = (
                self._made[index] if index in self._made else self.value(self._shared[index], index)
            )
        elif "array" in encoded:
            flat = np.frombuffer(to_bytes(encoded["array"]), np.dtype(str(encoded["dtype"])))
            made = self._made[number] = flat.reshape(encoded["shape"]).copy()
        elif "bytes" in encoded:
            made = to_bytes(encoded["bytes"])
        elif is_lost(encoded):
            made = None
        else:
            raise ValueError(f"{encoded!r:.40} is not a value")
        return made
