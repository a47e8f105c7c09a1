"""The strip that names the controls. It reads the bindings, so it follows a change to them."""

from typing import ClassVar

from graftwood import Canvas, Node2D, measure_text, transient

PAD = 3
HEIGHT = 15
LOOK_FRAMES = 10
ARROWS = ("up", "left", "down", "right")


class Controls(Node2D):
    """Put it on a `CanvasLayer`. An action that no mod has bound is left out."""

    actions: list[str] = ["jump", "strike", "throw", "shield", "freeze", "dig", "talk", "pause"]
    held: list[str] = ["shield", "dig"]
    titles: ClassVar[list[str]] = [
        "Jump",
        "Strike",
        "Throw",
        "Shield",
        "Freeze",
        "Dig",
        "Talk",
        "Pause",
    ]
    """The words for those, where `graftwood translate` finds them."""

    _shown: list[tuple[str, str]] = transient([])

    def _process(self, dt: float) -> None:
        if self.game.frame % LOOK_FRAMES == 0 and self._shown and self._shown != self.hints():
            self.queue_redraw()

    def hints(self) -> list[tuple[str, str]]:
        """Each key, with the word for what it does."""
        bound, describe, tr = self.game.input.actions, self.game.input.describe, self.game.tr
        ways = " ".join(describe(bound[way][0]) for way in filter(bound.get, ARROWS))
        has_arrows = all(way in bound.get(way, ()) for way in ARROWS)
        items = [(tr("Arrows") if has_arrows else ways, tr("Move"))]
        for action in filter(bound.get, self.actions):
            key = describe(bound[action][0])
            key = tr("Hold {key}").format(key=key) if action in self.held else key
            items.append((key, tr(action.title())))
        if self.game.user.modder_mode:
            items.append(("F1", tr("Inspect")))
        return items

    def _draw(self, canvas: Canvas) -> None:
        (width, height), items = self.game.config.viewport, self.hints()
        self._shown = items
        sizes = [(measure_text(key).size.x, measure_text(word).size.x) for key, word in items]
        while sizes and (needed := sum(a + b + 6 * PAD for a, b in sizes) - 3 * PAD) > width:
            sizes.pop()
        x, middle = (width - needed) // 2, height - HEIGHT // 2
        canvas.draw_rect((0, height - HEIGHT, width, HEIGHT), "#1f1a2ecc")
        for (key, word), (cap, label) in zip(items, sizes, strict=False):
            canvas.draw_rect((x, height - HEIGHT + 2, cap + 2 * PAD, HEIGHT - 4), "#f5e0a8")
            canvas.draw_text(key, (x + PAD, middle), "#1f1a2e", valign="center")
            canvas.draw_text(word, (x + cap + 3 * PAD, middle), "#fffdf2", valign="center")
            x += cap + label + 6 * PAD
