"""Small Tiled files, written the way Tiled writes them."""

import io
import json

from PIL import Image

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
MAGENTA, WHITE, BLACK = (255, 0, 255), (255, 255, 255), (0, 0, 0)

SCENE = """
format = 1

[[node]]
name = "World"
type = "Node2D"

[[node]]
name = "Map"
type = "TileMap"
source = "caves:{}"
"""

CODE = """
from graftwood import Area2D, CharacterBody2D, Node, Node2D, Vector2


class Bat(Node2D):
    speed: float = 1.0
    home: Vector2 = Vector2()
    sound: str = ""
    friend: Node | None = None
    found: str = ""

    def _ready(self):
        self.found = self.friend.name if self.friend else ""


class Faller(CharacterBody2D):
    size = Vector2(4, 4)

    def _process(self, dt):
        self.velocity = Vector2(0, 300)
        self.move_and_slide()
"""


def png(size, *boxes):
    image = Image.new("RGBA", size)
    for color, (x, y, width, height) in boxes:
        image.paste(color, (x, y, x + width, y + height))
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def sheet(margin=0, spacing=0):
    """Four tiles of 8 by 8: red, green, blue, and one with another colour in each corner."""
    a, b = margin, margin + 8 + spacing
    return png(
        (b + 8 + margin,) * 2,
        (RED, (a, a, 8, 8)),
        (GREEN, (b, a, 8, 8)),
        (BLUE, (a, b, 8, 8)),
        (RED, (b, b, 4, 4)),
        (GREEN, (b + 4, b, 4, 4)),
        (BLUE, (b, b + 4, 4, 4)),
        (YELLOW, (b + 4, b + 4, 4, 4)),
    )


def attributes(values):
    return " ".join(f'{key.rstrip("_")}="{value}"' for key, value in values.items())


def tileset(body="", image='source="tiles.png" width="16" height="16"', **changes):
    usual = {"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8}
    values = usual | {"tilecount": 4, "columns": 2} | changes
    picture = f"<image {image}/>" if image else ""
    kept = {key: value for key, value in values.items() if value is not None}
    return f"<tileset {attributes(kept)}>{picture}{body}</tileset>"


def layer(*rows, body="", data=None, **changes):
    values = {"id": 1, "name": "Ground", "width": 2, "height": 2} | changes
    if data is None:
        values |= {"width": len(rows[0]), "height": len(rows)}
        data = f'<data encoding="csv">{",".join(str(n) for row in rows for n in row)}</data>'
    return f"<layer {attributes(values)}>{body}{data}</layer>"


def objects(*things, **changes):
    values = {"id": 9, "name": "Things"} | changes
    return f"<objectgroup {attributes(values)}>{''.join(things)}</objectgroup>"


def thing(body="", **values):
    return f"<object {attributes(values)}>{body}</object>"


def properties(**values):
    """A value is text, or a pair of Tiled's type and text."""
    pairs = {key: v if isinstance(v, tuple) else ("string", v) for key, v in values.items()}
    items = (f'<property name="{k}" type="{t}" value="{v}"/>' for k, (t, v) in pairs.items())
    return f"<properties>{''.join(items)}</properties>"


def tmx(*layers, tilesets=None, **changes):
    usual = {"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8}
    inside = "\n".join([tileset() if tilesets is None else tilesets, *layers])
    return f'<?xml version="1.0"?>\n<map {attributes(usual | changes)}>\n{inside}\n</map>\n'


def tmj(*layers, **changes):
    tiles = {"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "image": "tiles.png"}
    usual = {"type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8}
    return json.dumps(usual | {"tilesets": [tiles], "layers": layers} | changes)


def keys(node):
    return {cell: node.get_cell(cell) for cell in node.get_used_cells()}
