"""Pictures laid over or under a character: shadows, the ice block, the shield and the strike."""

import math

from PIL import ImageDraw

from .marks import GLINT, SPARK
from .pixels import Picture, blank, colour, part
from .sheet import Sheet, still


def _shadow(width: int, height: int) -> Picture:
    picture = blank(width, height)
    for y in range(height):
        for x in range(width):
            reach = math.hypot((2 * x + 1) / width - 1, (2 * y + 1) / height - 1)
            if reach < 1:
                picture.putpixel(
                    (x, y), colour("#", 100 if reach < 0.7 else 75 if reach < 0.87 else 40)
                )
    return picture


def _ice(glint: int | None = None, cracked: bool = False) -> Picture:
    picture = blank(32, 32)
    pen = ImageDraw.Draw(picture)
    rim = [(6, 1), (27, 1), (30, 4), (30, 26), (25, 31), (3, 31), (1, 29), (1, 6)]
    pen.polygon(rim, colour("s", 115))
    pen.polygon([(6, 2), (28, 2), (25, 6), (2, 6)], colour("t", 200))
    pen.polygon([(29, 3), (29, 26), (25, 30), (25, 6)], colour("r", 170))
    pen.rectangle((2, 28, 24, 30), colour("s", 180))
    pen.line([(2, 28), (2, 6), (24, 6), (28, 2)], colour("6"))
    pen.line([(25, 7), (25, 30)], colour("t", 220))
    for streak in ((4, 13, 9, 8), (4, 17, 13, 8), (18, 27, 23, 22)):
        pen.line(streak, colour("6", 190))
    if cracked:
        pen.line([(15, 2), (13, 9), (17, 15), (12, 22), (15, 30)], colour("6"))
        pen.line([(2, 21), (8, 19), (12, 22)], colour("6"))
        pen.line([(17, 15), (23, 13), (29, 17)], colour("6"))
    pen.polygon(rim, outline=colour("p"))
    if glint is not None:
        star = (GLINT, SPARK)[glint]
        picture.alpha_composite(star, (24 - glint, 5 - glint))
    return picture


def _shards(spread: int, drop: int, shard: str) -> Picture:
    picture = blank(32, 32)
    for index in range(7):
        angle = math.tau * index / 7
        x, y = 13 + spread * math.cos(angle), 12 + drop + 0.8 * spread * math.sin(angle)
        picture.alpha_composite(part(shard), (round(x), round(y)))
    return picture


def _shield(turn: float, radius: float = 16) -> Picture:
    """A soap bubble whose rainbow sheen has gone `turn` of the way round."""
    picture = blank(32, 32)
    for y in range(32):
        for x in range(32):
            depth = radius - math.hypot(x - 15.5, y - 15.5)
            angle = math.atan2(y - 15.5, x - 15.5) / math.tau % 1
            if depth < 0:
                continue
            if depth < 1:
                shade = colour("t", 240)
            elif depth < 2.4:
                shade = colour("szsz"[int((angle + turn) * 4) % 4], 190)
            elif 3.2 < depth < 4.8 and (0.56 < angle < 0.67 or 0.69 < angle < 0.71):
                shade = colour("6", 235)
            else:
                shade = colour("t", 70 if depth < 4.5 else 35)
            picture.putpixel((x, y), shade)
    return picture


def arc(start: float, end: float, thickness: float) -> Picture:
    """A crescent that opens left, between two angles in radians; 0 points right."""
    picture = blank(32, 32)
    for y in range(32):
        for x in range(32):
            along = (math.atan2(y - 15.5, x - 10) - start) / (end - start)
            depth = 15 - math.hypot((x - 10) * 0.85, y - 15.5)
            if 0 < along < 1:
                width = thickness * math.sin(math.pi * along**1.6)
                if width > 1.2 and 0 <= depth < width:
                    picture.putpixel(
                        (x, y), colour("6" if depth < 2.4 else "t" if depth < 4.2 else "s")
                    )
    return picture


def sheets() -> dict[str, Sheet]:
    sweeps = ((-1.7, -0.1, 3.5), (-1.6, 1.2, 6), (-0.6, 1.6, 4), (0.4, 1.7, 2.4))
    return {
        "shadow": still(_shadow(16, 6)),
        "shadow_large": still(_shadow(28, 10)),
        "ice": {
            "idle": [(_ice(), 900), (_ice(0), 90), (_ice(1), 120), (_ice(0), 90)],
            "cracked": [(_ice(cracked=True), 1000)],
            "shatter": [
                (_shards(8, 0, ".6t. 66ts 6tss .ss."), 70),
                (_shards(11, 2, "6t. tts .s."), 70),
                (_shards(13, 5, "6t ts"), 70),
            ],
        },
        "shield": {"idle": [(_shield(i / 12), 90) for i in range(6)]},
        "strike": {"strike": [(arc(*sweep), 50) for sweep in sweeps]},
    }
