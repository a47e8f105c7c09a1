"""A running game: a folder's mods and scenes, stepped at 60 Hz with no window."""

import importlib
import os
import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, overload

from graftwood.base.bulk import in_bulk
from graftwood.base.faults import Faults
from graftwood.base.files import write_atomically
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog
from graftwood.config import Config
from graftwood.hooks.dispatch import Hooks
from graftwood.hooks.markers import Spec
from graftwood.hooks.validation import specs_in
from graftwood.modding.assets import Assets
from graftwood.modding.disk import Disk
from graftwood.modding.mod import Mod
from graftwood.modding.reloader import Reloader
from graftwood.scene.callbacks import Callback
from graftwood.scene.chance import RULES, Chance
from graftwood.scene.input import Input
from graftwood.scene.node import Node, NodeNotFound
from graftwood.scene.tree import SceneTree
from graftwood.scenefile.scenes import Scenes, scene_of
from graftwood.scenefile.writer import scene_text
from graftwood.state.catalog import Catalog
from graftwood.state.hashing import state_hash
from graftwood.state.restore import restore
from graftwood.state.saves import read_save, write_save
from graftwood.state.snapshot import Snapshot, take_snapshot

if TYPE_CHECKING:
    from graftwood.timeline import Timeline

N = TypeVar("N", bound=Node)
PathLike = str | os.PathLike[str]
SPEC_MODULES = ("graftwood.hooks.specs", "graftwood.overworld.hooks", "graftwood.tactics.hooks")


class Cue(NamedTuple):
    name: str
    volume: float
    pitch: float


@cache
def builtin_specs() -> dict[str, Spec]:
    specs: dict[str, Spec] = {}
    for name in SPEC_MODULES:
        specs |= specs_in(importlib.import_module(name))
    return specs


class Game:
    """The game in `folder`, started at `scene` or else its main scene.

    - `watch`: apply edits to its files as they are saved.
    - `record`: keep the recent past, for `rewind`.
    - `strict`: raise where a problem would be reported.
    - `settings`: values for mods' settings, by mod id, over all that the files say.

    Saving, loading, rewinding and changing scene wait for the end of the frame when a mod asks
    for them, and happen at once when a program does.
    """

    def __init__(
        self,
        folder: PathLike,
        scene: str | None = None,
        seed: int = 0,
        watch: bool = False,
        record: bool = False,
        strict: bool = False,
        settings: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self.folder = Path(os.path.realpath(folder))
        if not self.folder.is_dir():
            raise GraftwoodError(
                "there is no such folder. `graftwood new game DIR` makes a game.", file=str(folder)
            )
        faults = Faults(ProblemLog(strict))
        self.config = Config(self.folder.name)
        self.input = Input(faults.problems)
        self.assets = Assets(faults.problems)
        self.hook = Hooks(self, faults, builtin_specs(), [])
        self.quitting = False
        self._cues: deque[Cue] = deque(maxlen=64)
        self._timeline: Timeline | None = None
        self._tree = SceneTree(self, faults, Catalog({}))
        self._scenes = Scenes(self._tree)
        self._chance = Chance(seed)
        self.rng: Random = self._chance.stream(RULES)
        """The generator for rules. For looks, use `stream`."""
        self._requests: list[Callable[[], object]] = []
        self._reloader = Reloader(self, Disk(self.folder, watch), builtin_specs(), settings or {})
        try:
            self._reloader.refresh()
            if scene is None and self.config.main_scene == Config.main_scene:
                self._scenes.optional = Config.main_scene
            early, self._requests = self._requests, []
            name = scene or self.config.main_scene
            self._request(lambda: self._show(self._scenes.first_scene(name)))
            for action in early:
                self._request(action)
            if record:
                self._start_recording(name)
        except BaseException:
            self.close()
            raise

    def _start_recording(self, scene: str) -> None:
        if self.config.rewind_megabytes:
            from graftwood.timeline import Timeline

            self._timeline = Timeline(self, scene)

    def close(self) -> None:
        """Stop watching, and let go of the mods' modules."""
        for routine in self._tree.routines[:]:
            routine._connections = {}
            routine.cancel()
        self._reloader.close()
        self._tree.faults.running.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    # Time

    def step(self, frames: int = 1) -> None:
        """Play that many frames. Pending changes are applied before each."""
        if self._tree.faults.running.busy:
            raise GraftwoodError("step() cannot be called from inside a frame.")
        if frames < 1:
            self.poll()
        for _ in range(frames):
            self.poll()
            if self._timeline:
                self._timeline.step()
            else:
                self._simulate()
            self._reloader.frame_passed()
            self._reloader.settle()
            self._serve()

    def _simulate(self) -> None:
        tree = self._tree
        with tree.faults.running:
            tree.step(self.input._begin_frame())
            if not tree.paused:
                self.hook.on_frame()
            tree.end_frame()
        self._serve()

    @property
    def frame(self) -> int:
        return self._tree.frame

    @property
    def paused(self) -> bool:
        """While set, only nodes whose `process_mode` allows it run."""
        return self._tree.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._tree.paused = bool(paused)
        self._tree.changed()

    def stream(self, name: str) -> Random:
        """A generator of its own, so that what draws on it changes no roll of `rng`."""
        return self._chance.stream(name)

    def quit(self) -> None:
        self.quitting = True

    # Mods

    @property
    def mods(self) -> Mapping[str, Mod]:
        """The running mods by id, in load order."""
        return MappingProxyType(self._reloader.running.mods)

    @property
    def problems(self) -> list[Problem]:
        return self._tree.problems.open

    @property
    def pending(self) -> tuple[str, ...]:
        """The mods whose change is waiting for a routine to end."""
        return self._reloader.pending

    def poll(self) -> None:
        """Apply what the watcher has seen, without playing a frame."""
        self._reloader.poll()
        self._serve()

    def refresh(self) -> None:
        """Read all files again, and apply what has changed."""
        self._request(self._reloader.refresh, once=True)

    # Nodes

    @property
    def root(self) -> Node:
        """The root of the current scene."""
        if self._tree.scene is None:
            raise NodeNotFound("there is no scene just now. Call game.change_scene(...).")
        return self._tree.scene

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[N]) -> N: ...
    def get_node(self, path: str, kind: type[Any] = object) -> Any:
        """Follow a path from the scene's root. An autoload is at "/root/Name"."""
        return (self._tree.scene or self._tree.top).get_node(path, kind)

    def get_nodes_in_group(self, group: str) -> list[Any]:
        return list(self._tree.plan.group(group))

    def get_first_node_in_group(self, group: str) -> Any:
        return next(iter(self._tree.plan.group(group)), None)

    def autoload(self, kind: type[N]) -> N:
        """The node that a manifest's `autoload` made of this class."""
        for node in self._tree.top.get_children(kind):
            if node is not self._tree.scene:
                return node
        raise NodeNotFound(f'add "{kind.__name__}" to `autoload` in its mod.toml.')

    def call(self, callback: Callback, *args: Any) -> Any:
        """Run a `Callback` that was kept in a field, with `args` before its own."""
        return self._tree.call(callback, *args)

    def call_deferred(self, target: Callable[..., Any] | Callback, *args: Any) -> None:
        """Call a method or a top-level function at the end of the frame."""
        self._tree.deferred.append(Callback.of(target, *args))

    def play_sound(self, name: str, volume: float = 1.0, pitch: float = 1.0) -> None:
        """Play a short sound, if there is a window. A missing file is a problem either way."""
        self.assets.load(name, len)
        self._cues.append(Cue(name, volume, pitch))

    # Scenes

    def instantiate(self, scene: str, /, **fields: Any) -> Any:
        """Make the nodes of a scene, with these fields set on its root, to add as a child."""
        return self._scenes.instantiate(scene, fields)

    def change_scene(self, scene: str | Node) -> None:
        """Free the current scene, and start this one. A new scene starts unpaused."""
        self._request(partial(self._show, self._made(scene)), "change_scene", scene)

    def push_scene(self, scene: str | Node) -> None:
        """Start a scene, and keep the current one out of the tree until `pop_scene`."""
        self._request(partial(self._show, self._made(scene), suspend=True), "push_scene", scene)

    def pop_scene(self) -> None:
        """Free the current scene, and resume the one under it, paused if it was."""
        if not self._tree.suspended:
            raise GraftwoodError("no scene is suspended. pop_scene() follows a push_scene().")
        self._request(self._resume, "pop_scene")

    def _resume(self) -> None:
        if self._tree.suspended:
            self._show(self._tree.suspended.pop(), paused=self._tree.suspended_paused.pop())

    @property
    def suspended_scenes(self) -> list[Node]:
        return list(self._tree.suspended)

    def restart_scene(self) -> None:
        """Start the current scene again from its file. Autoloads keep their state."""
        name = scene_of(self._tree.scene)
        if name is None:
            raise GraftwoodError("this scene was not made from a file, so it cannot restart.")
        self._request(lambda: self._show(self._scenes.first_scene(name)), "restart_scene")

    def save_scene(self, path: PathLike, node: Node | None = None) -> None:
        """Write a node and all below it, by default the whole scene, as a scene file."""
        text = scene_text(node or self.root, self._tree.catalog, self._scenes.library)
        write_atomically(Path(path), text.encode())

    @in_bulk()
    def _made(self, scene: str | Node) -> Node:
        return scene if isinstance(scene, Node) else self._scenes.instantiate(scene)

    def _show(self, root: Node, suspend: bool = False, paused: bool = False) -> None:
        tree, is_new = self._tree, not root._is_ready
        if tree.scene and suspend:
            tree.top.remove_child(tree.scene)
            tree.suspended.append(tree.scene)
            tree.suspended_paused.append(tree.paused)
        elif tree.scene:
            tree.free(tree.scene)
        tree.scene, self.paused = root, paused
        tree.top.add_child(root)
        if is_new:
            self.hook.on_scene_ready(key=scene_of(root), scene=root)

    # State

    def state_hash(self) -> str:
        """Equal for equal game state, in any process."""
        return state_hash(self.snapshot())

    def snapshot(self) -> Snapshot:
        """All that a save holds, in memory."""
        return take_snapshot(self._tree, self._chance)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, with today's mods and scenes."""
        self._request(partial(self._restore, snapshot), once=True)

    def _restore(self, snapshot: Snapshot) -> None:
        in_flight, problems = restore(self._tree, self._chance, snapshot)
        self._tree.faults.forgive()
        if self._timeline:
            self._timeline._loaded(snapshot)
        self._scenes.follow_files()
        for routine in in_flight:
            routine.cancel()
        if in_flight:
            self._tree.problems.notice(
                f'This was saved during an action of "{in_flight[0].node.name}", '
                "so the rest of that action is skipped"
            )
        for problem in problems:
            self._tree.problems.add(problem)

    def save(self, path: PathLike) -> None:
        """Write a saved game. If that fails, an earlier file is left whole."""
        self._request(lambda: write_save(Path(path), self.snapshot()), once=True)

    def load(self, path: PathLike) -> None:
        """Go on from a saved game. If it cannot be read, this raises and the game is unchanged."""

        def read() -> None:
            try:
                self._restore(read_save(Path(path)))
            except GraftwoodError as error:
                raise GraftwoodError(
                    replace(error.problem, file=error.problem.file or str(path))
                ) from error

        self._request(read, once=True)

    @property
    def user_folder(self) -> Path:
        """Where this game's saves belong on this machine. It follows from the game's title."""
        import platformdirs

        name = re.sub(r"[^\w-]+", "-", self.config.title).strip("-").lower() or "game"
        return platformdirs.user_data_path("graftwood", appauthor=False) / name

    def quick_save(self) -> None:
        self.save(self.user_folder / "quick.save")

    def quick_load(self) -> None:
        self.load(self.user_folder / "quick.save")

    def checkpoint(self) -> None:
        """Tell the recording that a program has just changed the state from outside."""
        if self._timeline:
            self._timeline.checkpoint()

    def rewind(self, frames: int) -> None:
        """Go back that many frames, or to the keyframe before if other code played them."""
        if self._timeline is None:
            raise GraftwoodError(
                "rewind needs a recording. Start the game with record=True, and with "
                "rewind_megabytes above 0."
            )
        self._timeline.rewind(frames)

    # What must happen between frames

    def _request(self, action: Callable[[], object], *call: object, once: bool = False) -> None:
        """`call` names the method behind `action`, and its arguments, for the recording.

        With `once` it reaches outside the game, so a frame that is played again leaves it out.
        """
        if once and self._timeline and self._timeline._replaying:
            return
        if self._tree.faults.running.busy:
            self._requests.append(action)
            return
        with self._tree.faults.running, in_bulk():
            action()
        self._serve()
        if call and self._timeline:
            self._timeline._called(*call)
        self._reloader.settle()
        self._serve()

    def _serve(self) -> None:
        """Do what mods asked for during the frame. Nobody is left to raise to, so report."""
        for _ in range(100):
            if not self._requests:
                return
            try:
                with self._tree.faults.running, in_bulk():
                    self._requests.pop(0)()
            except GraftwoodError as error:
                self._tree.problems.add(error.problem)
        self._requests.clear()
        self._tree.problems.add(
            Problem("scenes keep changing as soon as they start. Break the loop.")
        )
