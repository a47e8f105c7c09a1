"""What to do next, at the top of the screen. It follows from the flags, so it cannot go stale."""

import math

from graftwood import Canvas, Label, Node, Node2D, PanelContainer, StyleBox, VBoxContainer, Vector2
from graftwood.overworld import Overworld

from .flags import get_flag, holds, parse_condition

GOLD, PALE, INK = "#ffd75e", "#dfe3e0", "#1f1a2e"
LOOK_FRAMES = 10
EDGE = 26
"""How far inside the screen the pointer keeps."""


class Goal(Node):
    """A child of "Hud/Goals". It shows from `when` to `until`, and points at any `target`.

    An `until` such as "mod:flag >= 3" is shown as a count.
    """

    text: str = ""
    when: list[str] = []
    until: list[str] = []
    target: Node2D | None = None
    order: int = 50
    """The lowest is at the top."""

    def is_open(self) -> bool:
        return holds(self.game, self.when) and not (self.until and holds(self.game, self.until))

    def describe(self) -> str:
        game, text = self.game, self.game.tr(self.text)
        for clause in filter(None, map(parse_condition, self.until)):
            if clause.sign == ">=" and holds(game, [f"{clause.name} > 0"]):
                text += f" ({min(get_flag(game, clause.name), clause.number)}/{clause.number})"
        return text

    def get_flag_uses(self) -> tuple[list[str], list[str]]:
        return [*self.when, *self.until], []


class Goals(Node2D):
    """Lists its open goals, the first in gold, and points the way to their targets."""

    shown: list[str] = []
    targets: list[Node2D | None] = []

    def _ready(self) -> None:
        style = StyleBox(f"{INK}d8")
        panel = PanelContainer(name="Panel", x=6, y=6, style=style, padding=(6, 4), visible=False)
        panel.mouse_filter, panel.z_index = "ignore", -1  # under the pointer
        self.add_child(panel).add_child(VBoxContainer(name="Rows", separation=2))

    def _process(self, dt: float) -> None:
        if self.game.frame % LOOK_FRAMES == 1:
            self.look()
        if any(self.targets):
            self.queue_redraw()

    def look(self) -> None:
        goals = sorted(filter(Goal.is_open, self.get_children(Goal)), key=lambda goal: goal.order)
        self.targets = [goal.target for goal in goals]
        self.queue_redraw()
        if (texts := [goal.describe() for goal in goals]) == self.shown:
            return
        panel, rows = self.get_node("Panel", PanelContainer), self.get_node("Panel/Rows")
        for row in rows.get_children():
            row.queue_free()
        for index, text in enumerate(texts):
            rows.add_child(Label(text=text, auto_translate=False, color=PALE if index else GOLD))
        if texts[:1] != self.shown[:1]:
            self.create_tween().tween_property(panel, "x", 6, 0.3, start=-panel.size.x)
        self.shown, panel.visible = texts, bool(texts)

    def _draw(self, canvas: Canvas) -> None:
        world = self.find_parent(Overworld)
        for index, target in enumerate(() if world and world.in_cutscene else self.targets):
            if isinstance(target, Node2D) and target.is_inside_tree():
                self.point_at(canvas, target, PALE if index else GOLD)

    def point_at(self, canvas: Canvas, target: Node2D, color: str) -> None:
        """From above it, or from the edge of the screen that it is beyond."""
        half, over = Vector2(*self.game.config.viewport) / 2, target.to_screen((0, -44))
        x, y = way = over - half
        beyond = max(abs(x) / (half.x - EDGE), abs(y) / (half.y - EDGE))
        place, angle = (half + way / beyond, way.angle()) if beyond > 1 else (over, math.pi / 2)
        canvas.set_transform(place, angle)
        tip = round(2 * math.sin(self.game.frame / 8))
        canvas.draw_rect((tip - 19, -4, 10, 8), INK)  # a bare triangle points three ways
        canvas.draw_polygon([(tip + 3, 0), (tip - 11, -9), (tip - 11, 9)], INK)
        canvas.draw_rect((tip - 17.5, -2.5, 9, 5), color)
        canvas.draw_polygon([(tip, 0), (tip - 9.5, -6), (tip - 9.5, 6)], color)
