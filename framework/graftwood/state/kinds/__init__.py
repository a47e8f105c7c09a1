"""The table of value kinds: all that the engine knows about each sort of value that a field holds.

Saves, scenes, hashes, migration and the inspector ask this table, and go through a value with the
one `Walk`. So a new kind of value is one class here, and its place in `ALL`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from graftwood.base.ownership import owner_of
from graftwood.state.kinds.buffers import ArrayKind, BytesKind, ScalarKind
from graftwood.state.kinds.containers import DictKind, ListKind, TupleKind, VectorKind
from graftwood.state.kinds.custom import CustomKind, MissingKind
from graftwood.state.kinds.kind import Kind
from graftwood.state.kinds.library import LIBRARY_KINDS
from graftwood.state.kinds.named import EnumKind, NameKind, NodeKind, RecordKind

DICT, ENUM, NODE, RECORD, CUSTOM = DictKind(), EnumKind(), NodeKind(), RecordKind(), MissingKind()
NAME = NameKind()

ALL: tuple[Kind, ...] = (
    *(VectorKind(), NODE, ListKind(), TupleKind(), DICT, ENUM, NAME, RECORD),
    *(ArrayKind(), BytesKind(), ScalarKind(), *LIBRARY_KINDS, CUSTOM),
)
"""The first that covers a type is its kind."""

_BY_TAG = {kind.tag: kind for kind in ALL}


class Kinds:
    """The table, with the kinds that one set of running mods adds."""

    def __init__(self, custom: Iterable[CustomKind] = ()) -> None:
        self.custom = {kind.name: kind for kind in custom}
        self._by_type: dict[type, Kind | None] = {kind.cls: kind for kind in self.custom.values()}

    def of_type(self, cls: type) -> Kind | None:
        """None for a scalar, and for what cannot be stored."""
        try:
            return self._by_type[cls]
        except KeyError:
            kind = next((kind for kind in ALL if kind.covers(cls)), None)
            if self is not BUILT_IN or not owner_of(cls):  # which outlives every mod's classes
                self._by_type[cls] = kind
            return kind

    def of(self, value: object) -> Kind | None:
        kind = self._by_type.get(type(value)) or self.of_type(type(value))
        return kind if kind and (kind.takes_all or kind.takes(value)) else None


BUILT_IN = Kinds()


def kind_of_saved(saved: Mapping[str, Any]) -> Kind | None:
    """A saved value is an object, one of whose keys is its kind's tag."""
    for key in saved:
        if kind := _BY_TAG.get(key):
            return kind
    return None
