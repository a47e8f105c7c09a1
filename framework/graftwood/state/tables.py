"""Nodes as tables: one for each type, with a column for each field.

Reading whole columns is several times quicker than making a row for each node, and a keyframe is
taken in the middle of play. Rows are made from the tables when a keyframe is used.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, repeat
from operator import attrgetter, countOf, is_, is_not
from typing import Any, TypedDict

from graftwood.scene.fields import SCALARS
from graftwood.scene.vector import Vector2

LEFT_OUT = ...
"""In a column, stands where a row has no entry."""

EMPTY = object()
"""As what a slot usually holds: any empty container, whose identity is of no account."""

Column = Sequence[Any]
"""A cell for each node, or only one if they all hold the same."""

_MANY = 300
"""From this many nodes on, it pays to find the columns in which all agree."""

_SAMPLE = 64
"""Nodes to look at first. Each column that differs only later has the finder compiled again."""

_FINDER = """
def find(nodes, {cells}):
    for node in nodes:
        if {differs}:
            return [node]
"""
_TESTS = {id(EMPTY): "node.{0}", id(None): "node.{0} is not None"}
_OTHER = "node.{0} is not c_{0}"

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


def columns_of(
    nodes: Sequence[object], slots: tuple[str, ...], usual: Sequence[object]
) -> Iterator[tuple[int, Column]]:
    """Each slot's place and column, unless all its cells are the very object that is `usual`.

    One that is usually `EMPTY` may be left out if it is. Raises AttributeError if a node lacks a
    slot.
    """
    if len(nodes) == 1:
        row = _getter(*slots)(nodes[0])
        return compress(enumerate(zip(row)), map(is_not, row, usual))
    columns: Iterable[Column]
    if len(nodes) < _MANY:
        columns = zip(*map(_getter(*slots), nodes), strict=True)
    else:
        steady = _steady(nodes, slots, usual)
        columns = ([steady[slot]] if slot in steady else _reader(slot)(nodes) for slot in slots)
    return unusual(columns, usual)


def unusual(columns: Iterable[Column], usual: Sequence[object]) -> Iterator[tuple[int, Column]]:
    return (
        (at, cells)
        for at, cells in enumerate(columns)
        if cells[0] is not usual[at] or not all(map(is_, cells, repeat(usual[at])))
    )


def _steady(
    nodes: Sequence[object], slots: tuple[str, ...], usual: Sequence[object]
) -> dict[str, object]:
    """The slots that hold one object in all these nodes, each with that object, or with `EMPTY`."""
    sample = zip(*map(_getter(*slots), nodes[:: len(nodes) // _SAMPLE]), strict=True)
    steady: dict[str, object] = {}
    for slot, cells, expected in zip(slots, sample, usual, strict=True):
        if expected is EMPTY and not any(cells):
            steady[slot] = EMPTY
        elif expected is not EMPTY and all(map(is_, cells, repeat(cells[0]))):
            steady[slot] = cells[0]
    rest = iter(nodes)
    while True:
        tests = (_TESTS.get(id(cell), _OTHER).format(slot) for slot, cell in steady.items())
        if not (odd := _finder(tuple(steady), " or ".join(tests))(rest, *steady.values())):
            return steady
        for slot, cell in [*steady.items()]:
            if getattr(odd[0], slot) if cell is EMPTY else getattr(odd[0], slot) is not cell:
                del steady[slot]


@lru_cache(256)
def _finder(slots: tuple[str, ...], differs: str) -> Callable[..., list[object] | None]:
    """Given nodes and an object for each slot, it lists the first node that differs.

    It is compiled, so that it visits each node's memory only once.
    """
    cells = ", ".join(f"c_{slot}" for slot in slots)
    names: dict[str, Any] = {}
    exec(_FINDER.format(cells=cells, differs=differs or False), names)
    return names["find"]  # type: ignore[no-any-return]


@lru_cache(256)
def _reader(slot: str) -> Callable[[Sequence[object]], Column]:
    """Compiled with the name in place, it takes half as long as `attrgetter`."""
    return eval(f"lambda nodes: [node.{slot} for node in nodes]")  # type: ignore[no-any-return]


def whole(column: Column, count: int) -> Column:
    """With a cell for each node."""
    return column if len(column) == count else [column[0]] * count


def types_in(column: Column) -> set[type]:
    first = type(column[0])
    return {first} if len(column) == 1 or countOf(map(type, column), first) == len(column) else set(map(type, column))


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
                for target, cell in zip(targets, whole(column, len(rows)), strict=True):
                    if cell is not LEFT_OUT and cell is not default:
                        target[name] = cell
        for place, row in zip(table["order"], rows, strict=True):
            placed[place] = row
    return placed
