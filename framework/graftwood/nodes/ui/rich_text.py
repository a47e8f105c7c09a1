"""Text with colours and pictures in it."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from graftwood.drawing.marks import drawn
from graftwood.drawing.pictures import texture_size
from graftwood.drawing.text import Align
from graftwood.nodes.ui import markup
from graftwood.nodes.ui.anchors import shrunk
from graftwood.nodes.ui.control import laid_out
from graftwood.nodes.ui.label import LONG_WORD, SHARES, Lettered
from graftwood.nodes.ui.markup import Mote
from graftwood.nodes.ui.theme import themed
from graftwood.scene.blame import problem_with
from graftwood.scene.fields import stored, watched
from graftwood.scene.signals import Signal

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas


class RichTextLabel(Lettered):
    """Shows `text`, in which `[color=gold]`, `[b]`, `[u]` and `[img]mod:a.png[/img]` are tags.

    Put what a player or a stranger wrote into it with `add_text` or `escape`.
    """

    text: str = watched("", "_rewritten_")
    align: Align = drawn("left")
    """Where each line stands in its width."""
    autowrap: bool = laid_out(True)
    """Lines break to fit the width that layout gives. With no width to fit, they do not."""
    visible_characters: int = drawn(-1)
    """Show only so many, each in its final place; -1 shows all. A picture counts as one."""

    _pace_: float = stored(0.0, "_pace")
    _due_: float = stored(0.0, "_due")

    revealed = Signal()
    """Emitted when `reveal` has shown the last character."""

    @staticmethod
    def escape(text: str) -> str:
        """Markup that shows `text` exactly, whatever tags it holds."""
        return markup.escape(str(text))

    def add_text(self, text: str) -> None:
        """Add to the end, as plain text."""
        self.text += self.escape(text)

    def get_parsed_text(self) -> str:
        """What it shows, translated, with no tags or pictures."""
        return "".join(mote.char for mote in self._motes_() if not mote.picture)

    def get_total_character_count(self) -> int:
        """The `visible_characters` at which all shows."""
        return len(self._motes_())

    def reveal(self, per_second: float = 30.0) -> None:
        """Show the text letter by letter. To skip to the end, set `visible_characters` to -1."""
        self._pace_, self._due_ = float(per_second), 0.0
        self.visible_characters = 0 if per_second > 0 else -1

    def _advance_(self, dt: float) -> None:
        super()._advance_(dt)
        if not self._pace_:
            return
        if self.visible_characters >= 0:
            more, self._due_ = divmod(self._due_ + self._pace_ * dt + 1e-9, 1)
            self.visible_characters += int(more)
        if not 0 <= self.visible_characters < self.get_total_character_count():
            self._pace_, self._due_, self.visible_characters = 0.0, 0.0, -1
            self.revealed.emit()

    def _motes_(self) -> tuple[Mote, ...]:
        return markup.parse(self._caption_())[0]

    def _rewritten_(self) -> None:
        self._reshaped_()
        if self._inside_:
            self._check_()

    def _check_(self) -> None:
        super()._check_()
        if (wrong := markup.parse(self._caption_())[1]) and self._tree_:
            message = (
                f"{wrong:.40} is no tag here, so it shows as it is. The tags are [color=...], [b], "
                "[u] and [img]. Write [lb] for a bracket, and use add_text() for a player's words."
            )
            problem = replace(problem_with(self, message, "text"), warning=True)
            self._tree_.problems.add(problem, key=("tag", problem.file, problem.line))

    # Layout

    def _picture_size_(self, mote: Mote) -> tuple[int, int]:
        return texture_size(self.game, mote.picture) if mote.picture and self._tree_ else (0, 0)

    def _ruler_(self) -> Callable[[Mote], float]:
        advance = self._font_().advance
        return lambda m: self._picture_size_(m)[0] + 1 if m.picture else advance(m.char) + m.bold

    def _wraps_(self) -> bool:
        placed = self.anchor or getattr(self._parent_, "_is_container_", False)
        return self.autowrap and bool(self.width or placed)

    def _lines_(self, width: float) -> list[tuple[range, float, float]]:
        """Each line's indices, width and height."""
        motes, ruler, least = self._motes_(), self._ruler_(), self._font_().line_height
        return [
            (
                line,
                sum(ruler(motes[at]) for at in line),
                max([least, *(self._picture_size_(motes[at])[1] for at in line)]),
            )
            for line in markup.lines(motes, ruler, width if self._wraps_() else 0)
        ]

    def _content_width_(self) -> float:
        widest = max(width for _, width, _ in self._lines_(0))
        if not self._wraps_():
            return widest
        return 0.0 if self.width else float(min(widest, LONG_WORD * themed(self, "font_size")))

    def _content_height_(self, width: float) -> float:
        return sum(height for _, _, height in self._lines_(width))

    def _paint_(self, canvas: "Canvas") -> None:
        left, y, room, _ = shrunk((0, 0, *self.size), self.padding)
        motes, ruler, font = self._motes_(), self._ruler_(), self._font_()
        shown = self.visible_characters if self.visible_characters >= 0 else len(motes)
        for line, width, height in self._lines_(room):
            x = left + math.floor((room - width) * SHARES.get(self.align, 0.0))
            top = y + (height - font.line_height) // 2
            for _, run in groupby(motes[line.start : min(line.stop, shown)], _look):
                part = list(run)
                self._paint_run_(canvas, part, x, top, y + height / 2)
                x += sum(map(ruler, part))
            y += height

    def _paint_run_(
        self, canvas: "Canvas", run: list[Mote], x: float, top: float, middle: float
    ) -> None:
        first, ruler = run[0], self._ruler_()
        color = first.color or themed(self, "color")
        if first.underlined:
            canvas.draw_rect((x, top + self._font_().ascent + 1, sum(map(ruler, run)), 1), color)
        if not (first.picture or first.bold):
            self._write_(canvas, "".join(mote.char for mote in run), (x, top), color)
            return
        for mote in run:
            if mote.picture:
                place = (x, math.floor(middle - self._picture_size_(mote)[1] / 2))
                canvas.draw_texture(mote.picture, place)
            else:
                self._write_(canvas, mote.char, (x, top), color)
                self._write_(canvas, mote.char, (x + 1, top), color, outlined=False)
            x += ruler(mote)


def _look(mote: Mote) -> object:
    return mote[1:]
