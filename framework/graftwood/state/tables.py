"""Nodes as tables: one for each type, with a column for each field.

Reading whole columns is several times quicker than making a row for each node, and a keyframe is
taken in the middle of play. Rows are made from the tables when a keyframe is used.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress
from operator import attrgetter, countOf
from typing import Any, TypedDict

from graftwood.scene.fields import SCALARS
from graftwood.scene.vector import Vector2

LEFT_OUT = ...
"""In a column, stands where a row has no entry."""

Column = Sequence[Any]

_MANY = 300
"""From this many nodes on, it pays to find the columns in which all agree."""

_SAMPLE = 64
"""Nodes to look at first. Each column that differs only later has the reader compiled again."""

_getter = lru_cache(512)(attrgetter)


class NodeTable(TypedDict):
    type: str
    order: list[int]
    """The place of each node among the rows of all tables."""
    head: dict[str, Column]
    """The entries of a row, but for its fields."""
    fields: dict[str, Column]
    vectors: dict[str, Column]
    """The fields that hold only vectors, each as x, y, x, y and so on."""
    defaults: dict[str, Any]
    """A cell of `fields` that is this very object may be left out as well."""


def columns_of(nodes: Sequence[object], slots: tuple[str, ...]) -> list[Column]:
    """A column for each slot. Raises AttributeError if a node lacks one.

    A column that holds one object throughout may have only one cell.
    """
    if len(nodes) < _MANY:
        return list(zip(*map(_getter(*slots), nodes), strict=True))
    sample = zip(slots, columns_of(nodes[:: len(nodes) // _SAMPLE], slots), strict=True)
    steady = {slot: cells[0] for slot, cells in sample if len(set(map(id, cells))) == 1}
    varied: dict[str, list[Any]] = {slot: [] for slot in slots if slot not in steady}
    done = 0
    while done < len(nodes):
        read = _reader(tuple(steady), tuple(varied))
        done += read(nodes[done:], *steady.values(), *varied.values())
        for slot in [*steady] if done < len(nodes) else ():
            if getattr(nodes[done], slot) is not steady[slot]:
                varied[slot] = [steady.pop(slot)] * done
    return [varied[s] if s in varied else [steady[s]] for s in slots]


@lru_cache(256)
def _reader(steady: tuple[str, ...], varied: tuple[str, ...]) -> Callable[..., int]:
    """Fills the `varied` columns up to the first node that differs in a `steady` one, and says
    how many came before it. It is compiled, so that it visits each node's memory only once."""
    lines = [f"def read(nodes, {''.join(f'c_{slot}, ' for slot in steady + varied)}):"]
    lines += [" for count, node in enumerate(nodes):"]
    lines += [f"  if node.{slot} is not c_{slot}: return count" for slot in steady]
    lines += [f"  c_{slot}.append(node.{slot})" for slot in varied]
    names: dict[str, Any] = {}
    exec("\n".join([*lines, " return len(nodes)"]), names)
    return names["read"]  # type: ignore[no-any-return]


def whole(column: Column, count: int) -> Column:
    """With a cell for each node."""
    return column if len(column) == count else [column[0]] * count


def types_in(column: Column) -> set[type]:
    first = type(column[0])
    return {first} if countOf(map(type, column), first) == len(column) else set(map(type, column))


def flat_vectors(column: Column, types: set[type]) -> list[Any] | None:
    if types != {Vector2}:
        return None
    flat = list(chain.from_iterable(column))
    return flat if SCALARS.issuperset(map(type, flat)) else None


def filled(column: Column) -> Iterator[int]:
    """The places of the cells that are not empty."""
    return compress(range(len(column)), column)


def rows_of(tables: list[NodeTable]) -> list[dict[str, Any]]:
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
                default = table["defaults"].get(name, LEFT_OUT) if targets is fields else LEFT_OUT
                for target, cell in zip(targets, column, strict=True):
                    if cell is not LEFT_OUT and cell is not default:
                        target[name] = cell
        for place, row in zip(table["order"], rows, strict=True):
            placed[place] = row
    return placed
