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

_SAMPLE = 32
"""Nodes to look at first. Each column that differs only later has the finder compiled again."""

_TESTS = {id(EMPTY): "node.{0}", id(None): "node.{0} is not None"}
"""How to tell that a slot does not hold this."""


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


class Reader:
    """Reads these slots of nodes as columns. `usual` has what each is likely to hold."""

    def __init__(self, slots: tuple[str, ...], usual: tuple[object, ...]) -> None:
        self.slots, self.usual, self._row = slots, usual, attrgetter(*slots)

    def columns(self, nodes: Sequence[object]) -> Iterator[tuple[int, Column]]:
        """Each slot's place and column, unless all its cells are the very object that is usual.

        One that is usually `EMPTY` may be left out if it is. Raises AttributeError if a node
        lacks a slot.
        """
        if len(nodes) == 1:
            row = self._row(nodes[0])
            return compress(enumerate(zip(row)), map(is_not, row, self.usual))
        if len(nodes) < _MANY:
            return unusual(enumerate(zip(*map(self._row, nodes), strict=True)), self.usual)
        return unusual(self._of_many(nodes), self.usual)

    def _of_many(self, nodes: Sequence[object]) -> Iterator[tuple[int, Column]]:
        """The columns that vary come first, since the frame has just had their cells at hand."""
        sample = zip(*map(self._row, nodes[:: len(nodes) // _SAMPLE]), strict=True)
        steady: dict[int, object] = {}
        for at, (cells, usual) in enumerate(zip(sample, self.usual, strict=True)):
            if not any(cells) if usual is EMPTY else all(map(is_, cells, repeat(cells[0]))):
                steady[at] = EMPTY if usual is EMPTY else cells[0]
            else:
                yield at, _column_reader(self.slots[at])(nodes)
        rest = iter(nodes)
        while True:
            tests = tuple((self.slots[at], _TESTS.get(id(cell))) for at, cell in steady.items())
            if not (odd := _finder(tests)(rest, *steady.values())):
                break
            row = self._row(odd[0])
            for at, cell in [*steady.items()]:
                if row[at] if cell is EMPTY else row[at] is not cell:
                    del steady[at]
                    yield at, _column_reader(self.slots[at])(nodes)
        yield from ((at, [cell]) for at, cell in steady.items())


def unusual(
    columns: Iterable[tuple[int, Column]], usual: Sequence[object]
) -> Iterator[tuple[int, Column]]:
    return (
        (at, cells)
        for at, cells in columns
        if cells[0] is not usual[at] or not all(map(is_, cells, repeat(usual[at])))
    )


@lru_cache(256)
def _finder(tests: tuple[tuple[str, str | None], ...]) -> Callable[..., list[object] | None]:
    """Given nodes and an object for each of these slots, it lists the first node that differs.

    It is compiled, so that it visits each node's memory only once. Short lines make short jumps.
    """
    each = [(test or "c_{0} is not node.{0}").format(slot) for slot, test in tests]
    lines = [f"def find(nodes, {', '.join(f'c_{slot}' for slot, _ in tests)}):"]
    lines += [" for node in nodes:"] if each else [" pass"]
    lines += [f"  if {' or '.join(each[n : n + 8])}: return [node]" for n in range(0, len(each), 8)]
    names: dict[str, Any] = {}
    exec("\n".join(lines), names)
    return names["find"]  # type: ignore[no-any-return]


@lru_cache(256)
def _column_reader(slot: str) -> Callable[[Sequence[object]], Column]:
    """Compiled with the name in place, it takes half as long as `attrgetter`."""
    return eval(f"lambda nodes: [node.{slot} for node in nodes]")  # type: ignore[no-any-return]


def whole(column: Column, count: int) -> Column:
    """With a cell for each node."""
    return column if len(column) == count else [column[0]] * count


def types_in(column: Column) -> set[type]:
    first = type(column[0])
    is_even = len(column) == 1 or countOf(map(type, column), first) == len(column)
    return {first} if is_even else set(map(type, column))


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
        count, defaults = len(table["order"]), table["defaults"]
        rows: list[dict[str, Any]] = [{"type": table["type"], "fields": {}} for _ in range(count)]
        for name, column in table["head"].items():
            for row, cell in zip(rows, whole(column, count), strict=True):
                if cell is not LEFT_OUT:
                    row[name] = cell
        for name, column in table["fields"].items():
            default = defaults.get(name, LEFT_OUT)
            for row, cell in zip(rows, whole(column, count), strict=True):
                if cell is not default:
                    row["fields"][name] = cell
        for name, flat in table["vectors"].items():
            for row, x, y in zip(rows, flat[::2], flat[1::2], strict=True):
                row["fields"][name] = {"vector": [x, y]}
        for place, row in zip(table["order"], rows, strict=True):
            placed[place] = row
    return placed
