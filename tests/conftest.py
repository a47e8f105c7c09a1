"""Fixtures for tests that write a game to disk and play it."""

import textwrap

import pytest
from hypothesis import HealthCheck, settings

from graftwood import Game
from graftwood.modding.loading.bytecode import CACHE_VARIABLE
from graftwood.modding.sources.user import user_folder_in
from tests.helpers import code, scene

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(CACHE_VARIABLE, str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def move_user(monkeypatch):
    """Keep saves, preferences and the player's mods at this place from now on."""

    def move_user(place):
        for name, value in user_folder_in(place).items():
            monkeypatch.setenv(name, value)

    return move_user


@pytest.fixture(autouse=True)
def own_user_folder(tmp_path_factory, move_user):
    move_user(tmp_path_factory.mktemp("user"))


@pytest.fixture
def folder(tmp_path):
    """An empty game, at a path with a space and an accent in it."""
    game = tmp_path / "café game"
    (game / "mods").mkdir(parents=True)
    (game / "scenes").mkdir()
    return game


@pytest.fixture
def write(folder):
    def write(path, content):
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        file.write_bytes(content)
        return file

    return write


@pytest.fixture
def write_mod(folder, write):
    def write_mod(id, code="", manifest="", files=None, version="1.0.0"):
        write(
            f"mods/{id}/mod.toml",
            f'id = "{id}"\nversion = "{version}"\n' + textwrap.dedent(manifest),
        )
        if code:
            write(f"mods/{id}/__init__.py", code)
        for path, content in (files or {}).items():
            write(f"mods/{id}/{path}", content)
        return folder / "mods" / id

    return write_mod


@pytest.fixture
def start(folder):
    games = []

    def start(**arguments):
        games.append(Game(folder, **arguments))
        return games[-1]

    yield start
    for game in games:
        game.close()


@pytest.fixture
def play(write, write_mod, start):
    """Start a game of one mod, "m", with these nodes. Returns the game and the mod's file."""

    def play(source, *nodes, manifest="", files=None, **arguments):
        home = write_mod("m", code(source), manifest, files)
        write("scenes/main.toml", scene(*nodes))
        return start(**arguments), home / "__init__.py"

    return play


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except OSError as error:
        if getattr(error, "winerror", None) == 1314:
            pytest.skip("Windows lets few users make symbolic links, and Wine none")
        raise
