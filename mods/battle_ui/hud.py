"""The words over the battle: whose turn it is, what to do next, and what is under the cursor."""

from graftwood import Canvas, measure_text, transient
from graftwood.tactics import Battle
from mods.battle_rules import is_hard

from . import hints
from .bar import ActionBar, HardSwitch
from .controls import View
from .theme import GOLD, INK, RED, WHITE, draw_box, name_of

TIP_WIDTH, BAR_ROOM = 170, 30
FADE_FRAMES, BAND_FRAMES = 20, 45


class Hud(View):
    _hovered: tuple[int | None, bool] = transient((None, False))

    def hovered(self) -> tuple[int | None, bool]:
        bar, switch = self.get_node("../Bar", ActionBar), self.get_node("../Hard", HardSwitch)
        return bar.hovered(), switch.is_hovered()

    def _process(self, dt: float) -> None:
        before, self._hovered = self._hovered, self.hovered()
        if self.controls.changed or before != self._hovered:
            self.queue_redraw()

    def _draw(self, canvas: Canvas) -> None:
        controls = self.controls
        battle, (width, height) = controls.battle, self.game.config.viewport
        if battle.result or not battle.round:
            return
        draw_banner(canvas, battle, width // 2)
        button, on_switch = self.hovered()
        text, color = hints.HARD_MODE if on_switch else hints.advice(controls, button)
        bottom = height - (BAR_ROOM if battle.team == "player" else 6)
        if controls.is_asking:
            return draw_question(canvas, hints.question(controls), width // 2, bottom)
        if text:
            across, down = measure_text(text, width=width - 24).size
            draw_box(canvas, ((width - across - 12) // 2, bottom - down - 3, across + 12, down + 3))
            at = ((width - across) // 2, bottom - down - 1)
            canvas.draw_text(text, at, color, width=width - 24)
        if controls.is_choosing:
            draw_tip(canvas, hints.about_cursor(controls), bottom - 18)


class Curtain(View):
    """Fades the battle in, and marks each change of turn."""

    def _process(self, dt: float) -> None:
        if self.controls.turn_age <= BAND_FRAMES or self.controls.changed:
            self.queue_redraw()

    def _draw(self, canvas: Canvas) -> None:
        controls = self.controls
        battle, (width, height) = controls.battle, self.game.config.viewport
        left = BAND_FRAMES - controls.turn_age
        if battle.round and left > 0 and not (battle.result or battle.move):
            is_enemy = controls.turn[1] == "enemy"
            slide = max(1 - controls.turn_age / 10, 0) ** 2 * (60 if is_enemy else -60)
            shade = f"{round(255 * min(left / 10, 1)):02x}"
            text, color = ("Enemy turn", RED) if is_enemy else ("Your turn", GOLD)
            at = (width // 2 + round(slide), 22)
            canvas.draw_text(
                text, at, color + shade, font_size=24, outline=INK + shade, align="center"
            )
        if battle.clock < FADE_FRAMES:
            shade = f"{round(255 * (1 - battle.clock / FADE_FRAMES)):02x}"
            canvas.draw_rect((0, 0, width, height), INK + shade)


def draw_banner(canvas: Canvas, battle: Battle, middle: float) -> None:
    is_enemy = battle.team == "enemy"
    text = f"Round {battle.round}: {'enemy' if is_enemy else 'your'} turn"
    text += " (hard)" if is_hard(battle.game) else ""
    draw_box(canvas, (middle - 75, 4, 150, 15), RED if is_enemy else GOLD)
    canvas.draw_text(text, (middle, 6), WHITE, align="center")
    if battle.actor and battle.move:
        move = f"{name_of(battle.actor)}: {battle.move}"
        canvas.draw_text(move, (middle, 22), WHITE, font_size=16, outline=INK, align="center")


def draw_question(canvas: Canvas, lines: list[hints.Line], middle: float, bottom: float) -> None:
    half = max(measure_text(text).size.x for text, _ in lines) // 2 + 10
    top = bottom - 12 * len(lines) - 10
    draw_box(canvas, (middle - half, top, 2 * half, bottom - top), GOLD)
    for row, (text, color) in enumerate(lines):
        canvas.draw_text(text, (middle, top + 6 + 12 * row), color, align="center")


def draw_tip(canvas: Canvas, lines: list[hints.Line], bottom: float) -> None:
    if not lines:
        return
    sizes = [measure_text(text, width=TIP_WIDTH).size for text, _ in lines]
    y = bottom - sum(size.y for size in sizes) - 3
    draw_box(canvas, (4, y - 3, max(size.x for size in sizes) + 10, bottom - y + 3))
    for (text, color), size in zip(lines, sizes, strict=True):
        canvas.draw_text(text, (9, y), color, width=TIP_WIDTH)
        y += size.y
