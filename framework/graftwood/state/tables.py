"""Nodes as tables: one for each type, with a column for each field.

Reading whole columns is several times quicker than making a row for each node, and a keyframe is
taken in the middle of play. Rows are made from the tables when a keyframe is used.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, repeat
from operator import is_
from typing import Any, TypedDict

from graftwood.scene.fields import SCALARS
from graftwood.scene.vector import Vector2

LEFT_OUT = ...
"""In a column, stands where a row has no entry."""

Column = Sequence[Any]


class Table(TypedDict):
    type: str
    order: list[int]
    """The place of each node among the rows of all tables."""
    head: dict[str, Column]
    """The entries of a row, but for its fields."""
    fields: dict[str, Column]
    vectors: dict[str, Column]
    """The fields that hold only vectors, each as x, y, x, y and so on."""


def all_are(column: Column, value: object) -> bool:
    return column[0] is value and all(map(is_, column, repeat(value)))


def flat_vectors(column: Column, types: set[type]) -> list[Any] | None:
    if types != {Vector2}:
        return None
    flat = list(chain.from_iterable(column))
    return flat if SCALARS.issuperset(map(type, flat)) else None


def filled(column: Column) -> Iterator[int]:
    """The places of the cells that are not empty."""
    return compress(range(len(column)), column)


def rows_of(tables: list[Table]) -> list[dict[str, Any]]:
    placed: list[Any] = [None] * sum(len(table["order"]) for table in tables)
    for table in tables:
        fields: list[dict[str, Any]] = [{} for _ in table["order"]]
        rows = [{"type": table["type"], "fields": each} for each in fields]
        vectors = {
            name: [{"vector": [*pair]} for pair in zip(flat[::2], flat[1::2], strict=True)]
            for name, flat in table["vectors"].items()
        }
        for columns, targets in ((table["head"], rows), (table["fields"] | vectors, fields)):
            for name, column in columns.items():
                for target, cell in zip(targets, column, strict=True):
                    if cell is not LEFT_OUT:
                        target[name] = cell
        for place, row in zip(table["order"], rows, strict=True):
            placed[place] = row
    return placed
