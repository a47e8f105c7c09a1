import pytest

from graftwood.toolkit.scaffold import new_game
from tests.window import play

__all__ = ["play"]


@pytest.fixture
def folder(tmp_path):
    new_game(tmp_path / "my game", "topdown")
    return tmp_path / "my game"
