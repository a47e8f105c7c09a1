"""Colours and boxes."""

from graftwood import Button, Canvas, StyleBox
from graftwood.tactics import Entity

INK, WHITE, GREY, DIM = "#1f1a2e", "#fffdf2", "#adb2bd", "#7f8196"
GOLD, RED, GREEN, BLUE = "#ffd75e", "#e3603b", "#a9d36a", "#72c8e0"
PANEL = StyleBox(texture="art_battle:ui/panel.png", patch_margin=8)


class WoodButton(Button):
    style = StyleBox(texture="art_battle:ui/button_normal.png", patch_margin=5)
    hover_style = StyleBox(texture="art_battle:ui/button_hover.png", patch_margin=5)
    pressed_style = StyleBox(texture="art_battle:ui/button_pressed.png", patch_margin=5)
    press_sound = "sounds:select.wav"


def name_of(entity: Entity | None) -> str:
    return (entity.title or entity.name) if entity else "nobody"


def draw_box(
    canvas: Canvas, rect: tuple[float, float, float, float], edge: str = "#565470"
) -> None:
    canvas.draw_rect(rect, "#1f1a2ee0")
    canvas.draw_rect(rect, edge, filled=False)


def draw_health(
    canvas: Canvas, entity: Entity, x: float, y: float, width: float, loss: int = 0
) -> None:
    """A bar, on which what would be lost is white."""
    full = max(entity.max_hp, entity.hp)
    canvas.draw_rect((x - 1, y - 1, width + 2, 5), INK)
    canvas.draw_rect((x, y, width, 3), "#37324d")
    for hp, color in (
        (entity.hp, WHITE),
        (entity.hp - loss, GREEN if entity.team == "player" else RED),
    ):
        if hp > 0:
            canvas.draw_rect((x, y, max(round(width * hp / full), 1), 3), color)
