"""What the timeline's tests share: a small game to copy, and a player who mashes the keys."""

import shutil
from pathlib import Path

from graftwood.game import runtime_of
from tests.helpers import edit as rewrite

ROOT = Path(__file__).parents[2]
YARD = Path(__file__).parent / "format1"
CODE = "mods/yard/__init__.py"


def copy_shipped(folder):
    for name in ("mods", "scenes"):
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


def edit(game, old, new, path=CODE):
    rewrite(game.folder / path, old, new)
    game.refresh()


def mash(game, chance):
    """One frame's worth of random input."""
    if chance.random() < 0.2:
        bound = [controls[0] for _, controls in sorted(game.input.actions.items()) if controls]
        bound = [key.replace("escape", "end") for key in bound]  # a menu would stop the play
        keys = [*bound, "enter", "enter", "right", "1", "2", "3"]
        game.input.feed(chance.choice(keys), chance.random() < 0.55)
    if chance.random() < 0.05:
        game.input.move_mouse(*(chance.uniform(0, size) for size in game.config.viewport))


def hold(game, action, frames):
    game.input.press(action)
    game.step(frames)
    game.input.release(action)


def hashes(game, frames, chance=None):
    """Play, and give the hash after each frame by its number."""
    seen = {}
    for _ in range(frames):
        if chance:
            mash(game, chance)
        game.step()
        seen[game.frame] = game.state_hash()
    return seen


def marks(game, kind):
    return [
        (mark.tick, mark.text)
        for mark in runtime_of(game).timeline.history.marks
        if mark.kind == kind
    ]
