"""Controls that arrange their children: in a row, a column or a grid."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.nodes.checks import between, check_fields
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import along, shared_out
from graftwood.nodes.ui.control import Control, laid_out

_ALIGNMENTS = {"begin": 0.0, "center": 0.5, "end": 1.0}


class _Table(Control):
    """Visible children in rows and columns. A row is a table of one row, and a column likewise.

    - `separation`: the gap between children.
    - `alignment`: where they gather when none of them expands.
    """

    _is_container_: ClassVar[bool] = True
    _fills_: ClassVar[Literal["width", "height", ""]] = ""
    """The way in which the one line of children takes all the room."""

    separation: float = laid_out(4.0)
    alignment: Literal["begin", "center", "end"] = laid_out("begin")

    def _column_count_(self, children: int) -> int:
        raise NotImplementedError

    def _lines_(self) -> tuple[list[list[Control]], list[list[Control]]]:
        """The children by column, and by row."""
        children = self._contained_()
        count = max(1, min(self._column_count_(len(children)), len(children)))
        rows = [children[start : start + count] for start in range(0, len(children), count)]
        return [children[start::count] for start in range(count) if children], rows

    def _gaps_(self, lines: Sequence[object]) -> float:
        return self.separation * max(0, len(lines) - 1)

    def _widths_(self, columns: list[list[Control]], room: float) -> list[float]:
        least = [max(child._outer_width_() for child in column) for column in columns]
        return self._stretched_(least, columns, room, self._fills_ == "width")

    def _heights_(self, rows: list[list[Control]], widths: list[float], room: float) -> list[float]:
        least = [max(map(Control._outer_height_, row, widths)) for row in rows]
        return self._stretched_(least, rows, room, self._fills_ == "height")

    def _stretched_(
        self, least: list[float], lines: list[list[Control]], room: float, fills: bool
    ) -> list[float]:
        expands = [fills or any(child.expand for child in line) for line in lines]
        return shared_out(room - self._gaps_(lines), least, expands)

    def _content_width_(self) -> float:
        columns, _ = self._lines_()
        return sum(self._widths_(columns, 0)) + self._gaps_(columns)

    def _content_height_(self, width: float) -> float:
        columns, rows = self._lines_()
        return sum(self._heights_(rows, self._widths_(columns, width), 0)) + self._gaps_(rows)

    def _rooms_(self, inner: Box) -> Iterable[tuple[Control, Box]]:
        if self.alignment not in _ALIGNMENTS:
            hint = suggest(str(self.alignment), _ALIGNMENTS)
            raise GraftwoodError(f'"{self.alignment}" is no alignment.{hint}')
        share, (columns, rows) = _ALIGNMENTS[self.alignment], self._lines_()
        widths = self._widths_(columns, inner[2])
        heights = self._heights_(rows, widths, inner[3])
        left, _ = along(inner[0], inner[2], sum(widths) + self._gaps_(columns), share)
        y, _ = along(inner[1], inner[3], sum(heights) + self._gaps_(rows), share)
        for row, height in zip(rows, heights, strict=True):
            x = left
            for child, width in zip(row, widths, strict=False):
                yield child, (x, y, width, height)
                x += width + self.separation
            y += height + self.separation


class HBoxContainer(_Table):
    """A row. Each child is as high as the row, unless it has an anchor."""

    _fills_ = "height"

    def _column_count_(self, children: int) -> int:
        return children


class VBoxContainer(_Table):
    """A column. Each child is as wide as the column, unless it has an anchor."""

    _fills_ = "width"

    def _column_count_(self, children: int) -> int:
        return 1


class GridContainer(_Table):
    """Rows of `columns` children. Each column is as wide as its widest child."""

    columns: int = laid_out(1)

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, columns=between(1, 1000))

    def _column_count_(self, children: int) -> int:
        return self.columns
