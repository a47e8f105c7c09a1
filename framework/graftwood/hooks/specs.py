"""The hooks of the core. The two kits each have a file like this one."""

from typing import TYPE_CHECKING

from graftwood.hooks.markers import hookspec

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.modding.mod import Mod
    from graftwood.scene.node import Node


@hookspec
def on_frame(game: "Game") -> None:
    """Act once a frame, after every node's `_process`. It does not run while the game is paused."""


@hookspec
def on_scene_ready(game: "Game", scene: "Node") -> None:
    """React to a new scene, once its root's `_ready` has run. The key is the scene's name.

    It does not run after a load or a rewind, or when a suspended scene resumes.
    """


@hookspec
def on_mod_reloaded(game: "Game", mod: "Mod") -> None:
    """React to a mod's new code going live. The key is the mod's id.

    Runs between frames, dependencies first, once state is restored.
    It does not run on first load, after a failed reload or for a rollback.
    """
