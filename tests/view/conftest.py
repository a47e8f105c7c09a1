"""A small empty game to draw in, with a few textures whose colours are easy to find."""

import pytest

from tests.view.media import png, wav
from tests.window import play, render

__all__ = ["play", "render"]


@pytest.fixture
def small_game(write, write_mod, folder):
    """Its viewport is 100x60 and its background navy. Each texture is 8x8."""
    write(
        "pyproject.toml",
        """
        [tool.graftwood]
        window = [400, 240]
        viewport = [100, 60]
        background = "#000080"
        """,
    )
    write("scenes/main.toml", 'format = 1\n[[node]]\nname = "World"\ntype = "Node2D"\n')
    files = {f"{color}.png": png([color], zoom=8) for color in ("red", "lime", "blue", "white")}
    files["quarters.png"] = png(["red", "lime"], ["blue", "yellow"], zoom=4)
    write_mod("art", files=files | {"beep.wav": wav()})
    return folder


@pytest.fixture
def game(small_game, start):
    return start()


@pytest.fixture
def world(game):
    return game.root
