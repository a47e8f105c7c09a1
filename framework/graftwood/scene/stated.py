"""Which fields a scene states in so many words. Those stay when their default changes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from graftwood.scene.blueprint import DATA, ROOT, Link, NodeSpec
from graftwood.scene.names import type_name
from graftwood.scene.node import Node
from graftwood.scene.schema import Schema


class StatedFields:
    """Told of each node's links, hosts first. It looks into them only if it is asked."""

    def __init__(self) -> None:
        self._links: list[tuple[Node, Link]] = []
        self._specs: dict[Node, NodeSpec] = {}

    def add(self, host: Node, links: Iterable[Link]) -> None:
        self._links += [(host, link) for link in links]

    def among(
        self, names: list[str], node: Node, cls: type, schema: Schema, values: Mapping[str, Any]
    ) -> set[str]:
        """Those of `names` that are stated for `node`, or for a record of `cls` that it holds."""
        while self._links:
            host, link = self._links.pop()
            for path, spec in (link.parked | link.blueprint.nodes).items():
                if made := host if path == ROOT else link.nodes.get(path):
                    self._specs[made] = spec
        if node not in self._specs:
            return set()
        written = self._specs[node].values
        if issubclass(cls, Node):
            keys = set(written)
            keys |= {n for n in names for key in written if _shows(cls, key, n, values.get(n))}
        else:
            prefix = f"{DATA}{type_name(cls)}."
            keys = {key.removeprefix(prefix) for key in written if key.startswith(prefix)}
            keys.update(_keys_within(written.values()))
        keys |= {schema.former[key] for key in keys & schema.former.keys()}
        return {name for name in names if name in keys or schema.key(name) in keys}


def _shows(cls: type[Node], key: str, name: str, value: Any) -> bool:
    """Whether `key` is a property, such as `position`, that depends on the field `name`."""
    if key not in cls._layout_.all and isinstance(getattr(cls, key, None), property):
        spare = cls.__new__(cls)
        spare._blank_()
        with suppress(Exception):
            before = getattr(spare, key)
            setattr(spare, cls._layout_.all[name].slot, value)
            return bool(getattr(spare, key) != before)
    return False


def _keys_within(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, dict):
            yield from value
        if isinstance(value, dict | list):
            yield from _keys_within(value.values() if isinstance(value, dict) else value)
