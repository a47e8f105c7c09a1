import pytest

from graftwood import Game
from graftwood.toolkit.scaffold import new_game
from tests.window import play

__all__ = ["play"]


@pytest.fixture
def folder(tmp_path):
    new_game(tmp_path / "my game", "platformer")
    return tmp_path / "my game"


@pytest.fixture
def played(folder):
    """Start the game as `graftwood run` does. Each start ends the one before, as a player would."""
    games = []

    def start(**arguments):
        for game in games[-1:]:
            game.close()
        usual = {"player_mods": True, "preferences": True, "at_title": True, "record": True}
        games.append(Game(folder, **usual | arguments))
        games[-1].step()
        return games[-1]

    yield start
    for game in games:
        game.close()
