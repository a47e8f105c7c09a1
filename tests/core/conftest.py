import pytest

from tests.core.kit import code, scene


@pytest.fixture
def play(write, write_mod, start):
    """Start a game of one mod, "m", with these nodes. Returns the game and the mod's file."""

    def play(source, *nodes, manifest="", files=None, **arguments):
        home = write_mod("m", code(source), manifest, files)
        write("scenes/main.toml", scene(*nodes))
        return start(**arguments), home / "__init__.py"

    return play
