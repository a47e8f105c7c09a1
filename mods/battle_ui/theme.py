"""Colours, boxes and small pictures that the parts of the HUD share."""

import math

from PIL import ImageColor

from graftwood import AnimatedSprite, Button, Canvas, Color, Game, StyleBox, drawn, measure_text
from graftwood.tactics import Entity, Status

INK, EDGE, WHITE, GREY, DIM = "#1f1a2e", "#565470", "#fffdf2", "#adb2bd", "#7f8196"
GOLD, RED, GREEN, BLUE = "#ffd75e", "#e3603b", "#a9d36a", "#72c8e0"
PANEL = StyleBox(texture="art_battle:ui/panel.png", patch_margin=8)
LASTING = 99
"""More stacks than this are not worth a number."""


class WoodButton(Button):
    style = StyleBox(texture="art_battle:ui/button_normal.png", patch_margin=5)
    hover_style = StyleBox(texture="art_battle:ui/button_hover.png", patch_margin=5)
    pressed_style = StyleBox(texture="art_battle:ui/button_pressed.png", patch_margin=5)
    press_sound = "sounds:select.wav"


class KeyButton(WoodButton):
    """It shows its key, and takes no focus, which would take the arrows from the cursor."""

    focus_mode = "none"
    height = 24
    padding = (18, 3, 6, 4)
    key: str = drawn("")

    def _draw(self, canvas: Canvas) -> None:
        if self.key:
            canvas.draw_rect((5, 6, 10, 11), "#f5e0a8")
            canvas.draw_text(self.key[0], (10, 6), INK, align="center")


def key_of(game: Game, action: str) -> str:
    """The first key that is bound to an action, or nothing."""
    return next(iter(game.input.actions.get(action, ())), "").title()


def name_of(entity: Entity | None) -> str:
    """One whose mod is away has only its name."""
    return (getattr(entity, "title", "") or entity.name) if entity else "nobody"


def stacks_of(status: Status) -> str:
    return str(status.stacks) if 1 < status.stacks <= LASTING else ""


def fitted(text: str, room: float) -> str:
    while len(text) > 2 and measure_text(text).size.x > room:
        text = text.removesuffix(".")[:-1] + "."
    return text


def lightened(color: Color) -> Color:
    """A fighter's colour, made fit for text on the HUD's dark boxes."""
    parts = [part / 255 for part in ImageColor.getrgb(color)] if isinstance(color, str) else color
    red, green, blue = parts[:3]
    lack = max(0.65 - (0.3 * red + 0.6 * green + 0.1 * blue), 0)
    return (min(red + lack, 1), min(green + lack, 1), min(blue + lack, 1))


def dress_as(sprite: AnimatedSprite, entity: Entity | None) -> None:
    """Make it a still of an entity, or else blank."""
    sprite.sheet = entity.sheet if entity else ""
    if entity:
        sprite.hframes, sprite.vframes = entity.hframes, entity.vframes
        sprite.offset, sprite.centered = entity.offset, entity.centered
        sprite.flip_h = entity.team == "enemy"


def draw_box(canvas: Canvas, rect: tuple[float, float, float, float], edge: str = EDGE) -> None:
    canvas.draw_rect(rect, "#1f1a2ee0")
    canvas.draw_rect(rect, edge, filled=False)


def draw_health(
    canvas: Canvas,
    entity: Entity,
    corner: tuple[float, float],
    width: float,
    change: int = 0,
) -> None:
    """A bar, on which what would be lost or gained is white."""
    (x, y), full = corner, max(entity.max_hp, entity.hp)
    canvas.draw_rect((x - 1, y - 1, width + 2, 5), INK)
    canvas.draw_rect((x, y, width, 3), "#37324d")
    low, high = sorted((entity.hp, entity.hp + change))
    for hp, color in ((high, WHITE), (low, GREEN if entity.team == "player" else RED)):
        if hp > 0:
            canvas.draw_rect((x, y, max(round(width * hp / full), 1), 3), color)


def draw_statuses(
    canvas: Canvas, entity: Entity, x: float, y: float, medals: bool, right: float = math.inf
) -> None:
    """A status with no icon shows its initial."""
    for status in entity.statuses:
        if status.is_in_group("medals") and not medals:
            continue
        if x + 9 > right:
            return
        if status.icon:
            canvas.draw_texture(status.icon, (x, y), size=(9, 9))
        else:
            canvas.draw_rect((x, y, 9, 9), "#f9bfd0")
            canvas.draw_text((status.title or status.name)[0], (x + 5, y - 1), INK, align="center")
        x += 10
        if stacks := stacks_of(status):
            x += 1 + canvas.draw_text(stacks, (x, y - 1), WHITE, outline=INK).x
