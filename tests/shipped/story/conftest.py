"""The shipped game, in place or as a copy to edit."""

import pytest

from graftwood import Game
from tests.shipped.battles.conftest import ROOT, copy
from tests.shipped.story.traveller import Hasty

__all__ = ["copy"]


@pytest.fixture(scope="package")
def village():
    """One game for all the tests that edit no file, and the moment that each starts from."""
    with Game(ROOT, strict=True) as game:
        game.step(2)
        yield game, game.snapshot()


@pytest.fixture
def she(village):
    game, snapshot = village
    game.restore(snapshot)
    yield (traveller := Hasty(game))
    traveller.hold()
