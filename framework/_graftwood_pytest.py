"""Graftwood's pytest plugin.

pytest imports it in every project on the machine. So it stands outside the `graftwood` package,
and imports none of that until a test asks for a game.
"""

import importlib.util
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from graftwood import Game


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "game(scene=None, mods=None, seed=0, settings=None, strict=True, record=False, "
        "folder=None): how Graftwood's `game` fixture starts the game",
    )


def _mod_around(path: Path) -> Path | None:
    return next((f for f in (path, *path.parents) if os.path.isfile(f / "mod.toml")), None)


def _is_mod_package(folder: Path) -> bool:
    """Only a game can import a mod, so pytest must not take one for a package of tests."""
    mod = _mod_around(folder)
    return mod is not None and (mod.parent.name == "mods" or "graftwood" in _code_of(mod))


def _code_of(mod: Path) -> str:
    try:
        return (mod / "__init__.py").read_text("latin-1")
    except OSError:
        return ""


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if os.path.isfile(path / "__init__.py") and _is_mod_package(path):
        return pytest.Dir.from_parent(parent, path=path)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(
    module_path: Path, parent: pytest.Collector
) -> pytest.Module | None:
    if _is_mod_package(module_path.parent):
        return _ModTests.from_parent(parent, path=module_path)
    return None


class _ModTests(pytest.Module):
    """A test file inside a mod, imported alone: without the packages above it."""

    def _getobj(self) -> ModuleType:
        if self.config.getoption("importmode") != "importlib":
            sys.path.insert(0, str(self.path.parent))  # for helpers beside it, as pytest would
        name = f"_mod_tests_{id(self)}.{self.path.stem}"
        specs = (finder.find_spec(name, [str(self.path.parent)]) for finder in sys.meta_path)
        spec = next(filter(None, specs))  # pytest's own finder, which explains failed asserts
        assert spec.loader is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


@pytest.fixture
def start_game(
    request: pytest.FixtureRequest,
    tmp_path_factory: pytest.TempPathFactory,
    monkeypatch: pytest.MonkeyPatch,
) -> "Iterator[Callable[..., Game]]":
    """Starts the game that this test lies in. It takes the arguments of the mark `game`."""
    from graftwood import Game
    from graftwood.toolkit.project import game_around
    from graftwood.toolkit.staging import EMPTY_SCENE, link, stage

    def own_game() -> Path:
        mod, game = _mod_around(request.path.parent), game_around(request.path.parent)
        if mod and not game:
            game = tmp_path_factory.mktemp("game")
            link(mod, game / "mods" / mod.name)
        if game is None:
            pytest.fail(
                f"{request.path} is in no game and no mod. Move it into one, or name the game: "
                '@pytest.mark.game(folder="path/to/game").',
                pytrace=False,
            )
        return game

    def start(
        folder: str | Path | None = None, mods: Sequence[str] | None = None, **options: Any
    ) -> Game:
        place = request.path.parent / folder if folder else own_game()
        if mods is not None:
            whole, place = place, tmp_path_factory.mktemp("game")
            stage(whole, [mods] if isinstance(mods, str) else mods, place)
            options["scene"] = options.get("scene") or EMPTY_SCENE
        return games.enter_context(Game(place, **{"strict": True, **options}))

    def start_as_marked(scene: str | None = None, **options: Any) -> Game:
        marked: dict[str, Any] = {}
        for mark in reversed(list(request.node.iter_markers("game"))):
            marked |= dict(zip(["scene"], mark.args, strict=False)) | dict(mark.kwargs)
        return start(**marked | ({"scene": scene} if scene else {}) | options)

    monkeypatch.setattr(Game, "user_folder", tmp_path_factory.mktemp("saves"))
    with ExitStack() as games:
        yield start_as_marked


@pytest.fixture
def game(start_game: "Callable[..., Game]") -> "Game":
    """The Graftwood game that this test lies in, with no window. Any problem fails the test."""
    return start_game()
