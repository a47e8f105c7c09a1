import io
import json

import pytest
from PIL import Image

from tests.window import render

__all__ = ["render"]

COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]


@pytest.fixture
def stage(write, start):
    """Start a game whose scene is one empty Node2D."""

    def stage(**options):
        write("scenes/main.toml", 'format = 1\n[[node]]\nname = "Stage"\ntype = "Node2D"\n')
        return start(**options)

    return stage


@pytest.fixture
def export(write):
    """Write strip.png, four 8x8 cells of one colour each, and strip.json as Aseprite would."""

    def export(tags=(), durations=(100,) * 4, as_hash=False, change=lambda document: None):
        image, data = Image.new("RGBA", (32, 8)), io.BytesIO()
        for index, color in enumerate(COLORS):
            image.paste(color, (index * 8, 0, index * 8 + 8, 8))
        image.save(data, "PNG")
        write("scenes/strip.png", data.getvalue())
        frames = [
            {
                "frame": {"x": index * 8, "y": 0, "w": 8, "h": 8},
                "rotated": False,
                "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8},
                "sourceSize": {"w": 8, "h": 8},
                "duration": duration,
            }
            for index, duration in enumerate(durations)
        ]
        document = {
            "frames": {f"strip {8 + n}": f for n, f in enumerate(frames)} if as_hash else frames,
            "meta": {"image": "strip.png", "frameTags": list(tags)},
        }
        change(document)
        write("scenes/strip.json", json.dumps(document))

    return export
