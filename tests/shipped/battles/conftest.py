"""The shipped battle, with its controls and its stage."""

import shutil
from pathlib import Path
from random import Random

import pytest

from graftwood import Game
from graftwood.game import runtime_of
from graftwood.testing import step_until
from tests.shipped.battles.player import Player

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="package")
def opening():
    """One game for all the tests that edit no file, and the moment that each starts from."""
    with Game(ROOT, scene="battle", seed=1, strict=True) as game:
        Player(game).wait()
        Player(game).clear_the_board()
        game.step(60)
        yield game, game.snapshot()


@pytest.fixture
def player(opening):
    game, snapshot = opening
    game.restore(snapshot)
    game.input.move_mouse(0, 200)
    game.step()
    runtime_of(game).cues.clear()
    return Player(game)


@pytest.fixture
def copy(folder):
    for part in ("mods", "scenes"):
        shutil.copytree(ROOT / part, folder / part, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


@pytest.fixture
def modder(copy, start):
    """A player of a copy of the game, in `folder`."""
    player = Player(start(scene="battle", seed=1, strict=True))
    player.wait()
    player.clear_the_board()
    return player


@pytest.fixture
def provoke(player):
    """End the turn so that one partner alone moves. It returns on the move's first frame."""

    def provoke(move, by=None):
        actor = by or ("Cenn" if move in ("Boomerang", "Slash") else "Pisci")
        for enemy in player.battle.units("enemy"):
            if enemy.name != actor:
                enemy.add_status("status_dizzy:Dizzy")
        low, high = {"Boomerang": (0, 0.5), "Summon": (0, 0.5), "Heal": (0, 0.3)}.get(
            move, (0.5, 1)
        )
        player.game.rng.seed(next(n for n in range(99) if low <= Random(n).random() < high))
        player.game.step(60)  # for all that was set up to be shown and gone
        player.end_turn()
        runtime_of(player.game).cues.clear()
        step_until(player.game, lambda: player.battle.actor)
        return player.battle.actor

    return provoke
