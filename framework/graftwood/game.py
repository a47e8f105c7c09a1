"""A running game: a folder's mods and scenes, stepped at 60 Hz with no window."""

import inspect
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

import pluggy

from graftwood.base.files import write_atomically
from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.base.warning import is_mod_line, warn_caller
from graftwood.config import Config
from graftwood.hooks.dispatch import Hooks
from graftwood.modding.assets import Assets
from graftwood.modding.mod import Mod
from graftwood.modding.sounds import read_sound
from graftwood.modding.sources.user import User, user_folder
from graftwood.modding.translation import Locale
from graftwood.preferences import PREFERENCES_FILE
from graftwood.runtime import Cue, Runtime
from graftwood.saving import load_from, load_or_previous, replay_action, save_to
from graftwood.scene.branches import label
from graftwood.scene.buses import AudioBuses
from graftwood.scene.callbacks import Callback
from graftwood.scene.chance import RULES
from graftwood.scene.input import Input
from graftwood.scene.kept import kept_roots
from graftwood.scene.node import Node, NodeNotFound
from graftwood.scene.pace import read_time_scale, write_time_scale
from graftwood.scenefile.writer import scene_text
from graftwood.state.hashing import state_hash
from graftwood.state.snapshot import Snapshot

T = TypeVar("T")
N = TypeVar("N", bound=Node)
PathLike = str | os.PathLike[str]


OWN_ATTRIBUTES = ("folder", "input", "assets", "hook", "rng", "_runtime_")


class _AddedProperty(Generic[T]):
    """A property that a later release added. A mod that assigns to that name keeps its own."""

    def __init__(self, get: "Callable[[Game], T]") -> None:
        self.fget, self.__doc__ = get, get.__doc__

    def __get__(self, game: "Game | None", owner: type) -> T:
        return self if game is None else self.fget(game)  # type: ignore[return-value]


class Game:
    """The game in `folder`, started at `scene` or else its main scene.

    - `watch`: apply edits to its files as they are saved.
    - `record`: keep the recent past, for `rewind`.
    - `strict`: raise where a problem would be reported.
    - `settings`: values for mods' settings, by mod id, over all that the files say.
    - `player_mods`: load the mods that the player has added. By default only an exported game does.
    - `at_title`: start at the game's `title_scene`, as a player does.
    - `preferences`: read the player's preferences, and keep changes to them.

    Saving, loading, rewinding and changing scene wait for the end of the frame when a mod asks
    for them, and happen at once when a program does.
    """

    _added_ = {"warnings": "0.2", "plugin_manager": "0.2", "audio": "0.2", "kept_scenes": "0.2"}
    _added_ |= {"locale": "0.2", "tr": "0.2", "tr_n": "0.2", "time_scale": "0.2"}
    _added_ |= {"user": "0.2", "start_over": "0.2"}

    def __init__(
        self,
        folder: PathLike,
        scene: str | None = None,
        seed: int = 0,
        watch: bool = False,
        record: bool = False,
        strict: bool = False,
        settings: Mapping[str, Mapping[str, Any]] | None = None,
        player_mods: bool | None = None,
        *,
        at_title: bool = False,
        preferences: bool = False,
    ) -> None:
        self.folder = Path(os.path.realpath(folder))
        """The game's folder, with links resolved."""
        if not self.folder.is_dir():
            raise GraftwoodError(
                "there is no such folder. `graftwood new game DIR` makes a game.", file=str(folder)
            )
        self._runtime_ = runtime = Runtime(
            self, self.folder, seed, watch, strict, settings or {}, player_mods
        )
        self.input: Input = runtime.input
        """The state of the input actions."""
        self.assets: Assets = runtime.assets
        """The files of the running mods."""
        self.hook: Hooks = runtime.hooks
        """Calls hooks: `game.hook.on_hit(...)`."""
        self.rng: Random = runtime.chance.stream(RULES)
        """The generator for rules. For looks, use `stream`."""
        runtime.replay_action = partial(replay_action, runtime)
        try:
            if preferences:
                runtime.preferences.open(runtime.user.mods_folder.with_name(PREFERENCES_FILE))
            name = runtime.start(scene, at_title)
            if record and runtime.config.rewind_megabytes:
                from graftwood.timeline import Timeline

                runtime.timeline = Timeline(runtime, name)
        except BaseException:
            self.close()
            raise

    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            is_known = name in OWN_ATTRIBUTES or hasattr(type(self), name)
            if not is_known and is_mod_line(inspect.currentframe().f_back):
                warn_caller(unknown_attribute(name), "unknown-attribute")
            super().__setattr__(name, value)

    @property
    def config(self) -> Config:
        """The game's settings, from its `pyproject.toml`."""
        return self._runtime_.config

    @config.setter
    def config(self, config: Config) -> None:
        self._runtime_.config = config

    def close(self) -> None:
        """Stop watching, and let go of the mods' modules."""
        self._runtime_.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Time

    def step(self, frames: int = 1) -> None:
        """Play that many frames. Pending changes are applied before each."""
        if self._runtime_.faults.running.busy:
            raise GraftwoodError("step() cannot be called from inside a frame.")
        if frames < 1:
            self.poll()
        for _ in range(frames):
            self._runtime_.step()

    @property
    def frame(self) -> int:
        """How many frames have been played. A load or a rewind sets it back."""
        return self._runtime_.tree.frame

    @property
    def paused(self) -> bool:
        """While set, only nodes whose `process_mode` allows it run."""
        return self._runtime_.tree.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._runtime_.set_paused(bool(paused))

    @property
    def time_scale(self) -> float:
        """How fast game time passes, from 0 to 16. A change counts from the next frame."""
        return read_time_scale(self._runtime_.tree, vars(self))

    @time_scale.setter
    def time_scale(self, scale: float) -> None:
        if write_time_scale(self._runtime_.tree, vars(self), scale):
            self.checkpoint()

    def stream(self, name: str) -> Random:
        """A generator of its own, so that what draws on it changes no roll of `rng`."""
        return self._runtime_.chance.stream(label(name, "stream"))

    def quit(self) -> None:
        """Ask the window to close."""
        self.quitting = True

    @property
    def quitting(self) -> bool:
        """Whether `quit` has been called."""
        return self._runtime_.quitting

    @quitting.setter
    def quitting(self, quitting: bool) -> None:
        self._runtime_.quitting = quitting

    # Mods

    @property
    def mods(self) -> Mapping[str, Mod]:
        """The running mods by id, in load order."""
        return MappingProxyType(self._runtime_.reloader.running.mods)

    @property
    def problems(self) -> list[Problem]:
        """What is wrong just now, but for the warnings."""
        return self._runtime_.problems.errors

    @_AddedProperty
    def warnings(self) -> list[Problem]:
        """What may not work as it was meant, but holds nothing back. None of these ever raises."""
        return self._runtime_.problems.warnings

    @_AddedProperty
    def plugin_manager(self) -> pluggy.PluginManager:
        """pluggy's registry of this game's hooks, with each running mod under its id."""
        return self._runtime_.hooks._registry_

    @property
    def pending(self) -> tuple[str, ...]:
        """The mods whose change is waiting for a routine to end."""
        return self._runtime_.reloader.pending

    def poll(self) -> None:
        """Apply what the watcher has seen, without playing a frame."""
        self._runtime_.poll()

    def refresh(self) -> None:
        """Read all files again, and apply what has changed."""
        self._runtime_.request(self._runtime_.refresh, once=True)

    # Text

    @_AddedProperty
    def locale(self) -> Locale:
        """The player's `language`, and the `languages` that the mods have."""
        return self._runtime_.locale

    def tr(self, text: str, context: str = "") -> str:
        """`text` in the player's language, or as it is if no mod translates it."""
        return self._runtime_.locale._translate_(text, context)

    def tr_n(self, singular: str, plural: str, n: int, context: str = "") -> str:
        """The form that the player's language has for `n` of something."""
        return self._runtime_.locale._count_(singular, plural, n, context)

    # Nodes

    @property
    def root(self) -> Node:
        """The root of the current scene."""
        if self._runtime_.tree.scene is None:
            raise NodeNotFound("there is no scene just now. Call game.change_scene(...).")
        return self._runtime_.tree.scene

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[N]) -> N: ...
    def get_node(self, path: str, kind: type[Any] = object) -> Any:
        """Follow a path from the scene's root. An autoload is at "/root/Name"."""
        return (self._runtime_.tree.scene or self._runtime_.tree.top).get_node(path, kind)

    def get_nodes_in_group(self, group: str) -> list[Any]:
        """The nodes of a group that are in the tree, in tree order."""
        return list(self._runtime_.tree.index.group(label(group, "group")))

    def get_first_node_in_group(self, group: str) -> Any:
        """The first of those, or None."""
        return next(iter(self._runtime_.tree.index.group(label(group, "group"))), None)

    def autoload(self, kind: type[N]) -> N:
        """The node that a manifest's `autoload` made of this class."""
        tree = self._runtime_.tree
        for node in tree.top._children_.values():
            if isinstance(node, kind) and node is not tree.scene:
                return node
        raise NodeNotFound(f'add "{kind.__name__}" to `autoload` in its mod.toml.')

    def call(self, callback: Callback, *args: Any) -> Any:
        """Run a `Callback` that was kept in a field, with `args` before its own."""
        return self._runtime_.tree.call(Callback.of(callback), *args)

    def call_deferred(self, target: Callable[..., Any] | Callback, *args: Any) -> None:
        """Call a method or a top-level function at the end of the frame."""
        self._runtime_.tree.deferred.append(Callback.of(target, *args))

    def play_sound(
        self, name: str, volume: float = 1.0, pitch: float = 1.0, bus: str = "SFX"
    ) -> None:
        """Play a short sound, if there is a window. A missing file is a problem either way."""
        volume, pitch = float(volume), float(pitch)
        self.assets.load(name, read_sound)
        self._runtime_.audio._check_(bus)
        self._runtime_.cues.append(Cue(name, volume, pitch, bus))

    @_AddedProperty
    def audio(self) -> AudioBuses:
        """The sound buses, with the volume and mute of each."""
        return self._runtime_.audio

    # Scenes

    def instantiate(self, scene: str, /, **fields: Any) -> Any:
        """Make the nodes of a scene, with these fields set on its root, to add as a child."""
        return self._runtime_.scenes.instantiate(scene, fields)

    def change_scene(self, scene: str | Node, keep: bool = False) -> None:
        """Free the current scene, and start this one, unpaused.

        With `keep`, the current scene is kept instead, and goes on when it is next changed to.
        """
        (self._runtime_.leave_for if keep else self._runtime_.change_scene)(scene)

    @_AddedProperty
    def kept_scenes(self) -> list[Node]:
        """The roots of the scenes that are kept, the last left last. Free one to forget it."""
        return kept_roots(self._runtime_.tree.top)

    def push_scene(self, scene: str | Node) -> None:
        """Start a scene, and keep the current one out of the tree until `pop_scene`."""
        self._runtime_.push_scene(scene)

    def pop_scene(self) -> None:
        """Free the current scene, and resume the one under it, paused if it was."""
        self._runtime_.pop_scene()

    @property
    def suspended_scenes(self) -> list[Node]:
        """The roots of the scenes under this one, with the last pushed over at the end."""
        return list(self._runtime_.tree.suspended)

    def restart_scene(self) -> None:
        """Start the current scene again from its file. Autoloads keep their state."""
        self._runtime_.restart_scene()

    def start_over(self, scene: str | None = None) -> None:
        """Begin a new game, at the main scene or this one: autoloads and chance start afresh."""
        self._runtime_.start_over(scene or self.config.main_scene)

    def save_scene(self, path: PathLike, node: Node | None = None) -> None:
        """Write a node and all below it, by default the whole scene, as a scene file."""
        text = scene_text(node or self.root, self._runtime_.scenes, Path(path))
        write_atomically(Path(path), text.encode())

    # State

    def state_hash(self) -> str:
        """Equal for equal game state, in any process."""
        return state_hash(self.snapshot())

    def snapshot(self) -> Snapshot:
        """All that a save holds, in memory."""
        return self._runtime_.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, with today's mods and scenes."""
        if not isinstance(snapshot, dict):
            raise GraftwoodError(f"restore() takes what snapshot() gave, not {snapshot!r:.60}.")
        self._runtime_.request(partial(self._runtime_.load, snapshot), once=True)

    def save(self, path: PathLike) -> None:
        """Write a saved game, and keep an earlier one as NAME.previous. A failure loses neither."""
        self._runtime_.request(partial(save_to, self._runtime_, Path(path)), once=True)

    def load(self, path: PathLike) -> None:
        """Go on from a saved game. If it cannot be read, this raises and the game is unchanged."""
        self._runtime_.request(partial(load_from, self._runtime_, Path(path)), once=True)

    @property
    def user_folder(self) -> Path:
        """Where this game's saves belong on this machine. It follows from the game's title."""
        return user_folder(self.config.title)

    @_AddedProperty
    def user(self) -> User:
        """The person who plays: `modder_mode`, which can be set, and their `mods_folder`."""
        return self._runtime_.user

    def quick_save(self) -> None:
        """Save to `quick.save` in `user_folder`, as F5 does."""
        self.save(self.user_folder / "quick.save")

    def quick_load(self) -> None:
        """Load what `quick_save` wrote, as F9 does. If that is damaged, a second call loads the
        one before."""
        path = self.user_folder / "quick.save"
        self._runtime_.request(partial(load_or_previous, self._runtime_, path), once=True)

    def checkpoint(self) -> None:
        """Tell the recording that a program has just changed the state from outside."""
        if self._runtime_.timeline:
            self._runtime_.timeline.checkpoint()

    def rewind(self, frames: int) -> None:
        """Go back that many frames, or to the keyframe before if other code played them."""
        if self._runtime_.timeline is None:
            raise GraftwoodError(
                "rewind needs a recording. Start the game with record=True, and with "
                "rewind_megabytes above 0."
            )
        self._runtime_.timeline.rewind(frames)


def unknown_attribute(name: str) -> str:
    known = [each for each in (*dir(Game), *OWN_ATTRIBUTES) if each[0] != "_"]
    return (
        f'the game has no "{name}", so nothing reads or saves this.{suggest(name, known)} '
        "Keep state of the whole game in the fields of an autoload."
    )


def runtime_of(game: Game) -> Runtime:
    """How the rest of the engine gets behind a game's public face."""
    return game._runtime_
