"""The hooks of the core. The two kits each have a file like this one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from graftwood.base.problems import Problem
from graftwood.hooks.markers import hookspec

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.kit import InspectorPanel
    from graftwood.modding.mod import Mod
    from graftwood.scene.node import Node


def _is_problems(answer: object) -> bool:
    return all(isinstance(p, Problem) for p in (answer if isinstance(answer, list) else [answer]))


def _is_commands(answer: object) -> bool:
    return isinstance(answer, dict) and all(
        isinstance(name, str) and name.isidentifier() and callable(function)
        for name, function in answer.items()
    )


_PROBLEMS = (_is_problems, "a Problem, or a list of them")
_COMMANDS = (_is_commands, 'a dict of functions by their names, such as {"heal": heal}')


# Play


@hookspec(keys=())
def on_frame(game: "Game") -> None:
    """Act once a frame, after every node's `_process`. It does not run while the game is paused."""


@hookspec(keys="scenes")
def on_scene_ready(game: "Game", scene: "Node") -> None:
    """React to a new scene, once its root's `_ready` has run. The key is the scene's name.

    It does not run after a load or a rewind, or when a suspended scene resumes.
    """


@hookspec(keys="mods")
def on_mod_reloaded(game: "Game", mod: "Mod") -> None:
    """React to a mod's new code going live. The key is the mod's id.

    Runs between frames, dependencies first, once state is restored.
    It does not run on first load, after a failed reload or for a rollback.
    """


# Tools. These run outside play, and must change no state.


@hookspec(answer=_PROBLEMS, since="0.2", keys=())
def check_game(game: "Game") -> Problem | list[Problem] | None:
    """Add a rule to `graftwood check`, and return what breaks it.

    Runs once, after the main scene has played its first frames.
    """


@hookspec(answer=_PROBLEMS, since="0.2", keys="scenes")
def check_scene(game: "Game", scene: "Node") -> Problem | list[Problem] | None:
    """Add a rule about scenes to `graftwood check`. The key is the scene's name.

    Runs for every scene, on nodes that are made from its file and are not in the tree.
    """


@hookspec(since="0.2", keys="any")
def draw_panel(game: "Game", panel: "InspectorPanel", selected: "Node | None") -> None:
    """Fill a tab of the inspector. The key is the tab's title, and implementing a key makes one.

    Runs for each picture while that tab shows. `selected` is the node chosen in the inspector.
    """


@hookspec(answer=_COMMANDS, since="0.2")
def console_commands(game: "Game") -> dict[str, Callable[..., object]] | None:
    """Add commands to the inspector's console: return functions by the names to call them by.

    Runs before each line that is entered. Of two commands with one name, the later mod's counts.
    """
