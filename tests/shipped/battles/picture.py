"""Take the manual's picture of a battle: xvfb-run python -m tests.shipped.battles.picture"""

from contextlib import closing

from graftwood import Game
from graftwood.view.window import Window
from tests.shipped.battles.conftest import ROOT
from tests.shipped.battles.player import Player


def set_up(player):
    """Every state is on the board, and Pillbug aims to push Cenn across ice into fire."""
    grid = player.grid
    ladybird, firefly, pillbug = player.battle.units("player")
    cenn, pisci = player.battle.units("enemy")
    places = {ladybird: (1, 6), firefly: (0, 1), pillbug: (5, 0), cenn: (5, 1), pisci: (7, 2)}
    for unit, cell in places.items():
        unit.teleport(cell)
    for kind, owner, cells, turns in (
        ("cell_oily:Oily", firefly, grid.radius((8, 2), 1), 4),
        ("cell_slippery:Slippery", ladybird, grid.radius((5, 3), 1), 3),
        ("cell_burning:Burning", firefly, [(5, 6)], 2),
        ("cell_sticky:Sticky", pillbug, grid.radius((0, 4), 1), 2),
        ("cell_foggy:Foggy", ladybird, grid.radius((0, 1), 1), 1),
    ):
        for cell in cells:
            grid.paint(cell, kind, owner, turns)
    player.game.step(120)
    player.click(player.screen("Cards/Pillbug"))
    player.click(player.button("Mallet"))
    player.point(cenn)
    player.game.step(30)


if __name__ == "__main__":
    with Game(ROOT, scene="battle", seed=1, strict=True) as game, closing(Window(game)) as window:
        player = Player(game)
        player.wait()
        set_up(player)
        picture = window.renderer.picture((1280, 720), messages=False)
        picture.save(ROOT / "docs/battle.png", optimize=True)
