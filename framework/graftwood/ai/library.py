"""Find brains by name, and keep one game's programs of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakValueDictionary

from graftwood.ai.calls import BrainCalls
from graftwood.ai.grafts import declared_by, grafted
from graftwood.ai.program import BrainProgram
from graftwood.ai.shape import lay_out
from graftwood.game import Game
from graftwood.scene.names import mod_of
from graftwood.scene.tree import SceneTree

if TYPE_CHECKING:
    from graftwood.ai.brain import Brain

program_brains: WeakValueDictionary[str, "Brain"] = WeakValueDictionary()
"""Those made outside any mod. The newest of a name counts."""

tracers: WeakKeyDictionary[SceneTree, dict[int, Callable[[BrainProgram], BrainProgram]]]
tracers = WeakKeyDictionary()
"""By a node's number, which outlives a rewind: what puts a traced program in place of its own."""


def find_brain(game: Game, name: str) -> "Brain | None":
    """The brain called "mod:name", or None if no running mod has it."""
    if (mod := mod_of(name)) is None:
        return program_brains.get(name)
    return declared_by(game.mods[mod]).brains.get(name) if mod in game.mods else None


def brain_names(game: Game) -> list[str]:
    """The names of the brains that the running mods have, in load order."""
    return [name for mod in game.mods.values() for name in declared_by(mod).brains]


class BrainLibrary:
    """A cache, which each reload, load and rewind drops."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._programs: dict[Brain, BrainProgram] = {}

    def program(self, name: str) -> BrainProgram | None:
        game = self._tree.game
        if (brain := find_brain(game, name)) is None:
            return None
        if brain not in self._programs:
            root, _ = grafted(brain, game.mods)
            self._programs[brain] = BrainProgram(lay_out(root), BrainCalls(self._tree, name))
        return self._programs[brain]
