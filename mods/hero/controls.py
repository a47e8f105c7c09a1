"""The strip that names the controls. It reads the bindings, so it follows a change to them."""

from typing import ClassVar

from graftwood import Canvas, Node2D, measure_text

PAD = 4
HEIGHT = 15


class Controls(Node2D):
    """Put it on a `CanvasLayer`. An action that no mod has bound is left out."""

    actions: list[str] = ["jump", "strike", "throw", "shield", "freeze", "dig", "talk"]
    held: list[str] = ["shield", "dig"]
    titles: ClassVar[list[str]] = ["Jump", "Strike", "Throw", "Shield", "Freeze", "Dig", "Talk"]
    """The words for those, where `graftwood translate` finds them."""

    def _draw(self, canvas: Canvas) -> None:
        bound, (width, height) = self.game.input.actions, self.game.config.viewport
        tr = self.game.tr
        items = [(tr("Arrows"), tr("Move"))]
        for action in filter(bound.get, self.actions):
            key = self.game.input.describe(bound[action][0])
            key = tr("Hold {key}").format(key=key) if action in self.held else key
            items.append((key, tr(action.title())))
        if self.game.user.modder_mode:
            items.append(("F1", tr("Inspect")))
        sizes = [(measure_text(key).size.x, measure_text(word).size.x) for key, word in items]
        x = (width - sum(a + b + 6 * PAD for a, b in sizes) + 3 * PAD) // 2
        middle = height - HEIGHT // 2
        canvas.draw_rect((0, height - HEIGHT, width, HEIGHT), "#1f1a2ecc")
        for (key, word), (cap, label) in zip(items, sizes, strict=True):
            canvas.draw_rect((x, height - HEIGHT + 2, cap + 2 * PAD, HEIGHT - 4), "#f5e0a8")
            canvas.draw_text(key, (x + PAD, middle), "#1f1a2e", valign="center")
            canvas.draw_text(word, (x + cap + 3 * PAD, middle), "#fffdf2", valign="center")
            x += cap + label + 6 * PAD
