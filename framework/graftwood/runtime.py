"""All that one running game is made of, and the one way in which each thing happens to it.

`Game` is the public face over this. The timeline, the view and the toolkit are handed it.
"""

import importlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from graftwood.base import limits
from graftwood.base.bulk import in_bulk
from graftwood.base.faults import callers, problem_in
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog, log
from graftwood.config import Config
from graftwood.hooks.dispatch import Hooks, new_losing_claims
from graftwood.hooks.markers import HookSpec
from graftwood.hooks.validation import specs_in
from graftwood.modding.assets import Assets
from graftwood.modding.installation import Installation, Swap
from graftwood.modding.reloader import Reloader
from graftwood.modding.sources.disk import Disk
from graftwood.modding.translation import Locale
from graftwood.preferences import PreferenceStore
from graftwood.scene.answers import Answers
from graftwood.scene.branches import height
from graftwood.scene.buses import AudioBuses
from graftwood.scene.chance import Chance
from graftwood.scene.guard import Faults
from graftwood.scene.input import Input
from graftwood.scene.kept import kept_roots, set_kept_roots
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.tree import SceneTree
from graftwood.scenefile import world
from graftwood.scenefile.patches import is_dormant
from graftwood.scenefile.scenes import Scenes, scene_of
from graftwood.state.catalog import Catalog
from graftwood.state.restore import restore, try_restoring
from graftwood.state.snapshot import Snapshot, take_snapshot

if TYPE_CHECKING:
    from graftwood.game import Game

SPEC_MODULES = ("graftwood.corehooks", "graftwood.overworld.hooks", "graftwood.tactics.hooks")


@cache
def builtin_specs() -> dict[str, HookSpec]:
    specs: dict[str, HookSpec] = {}
    for name in SPEC_MODULES:
        specs |= specs_in(importlib.import_module(name))
    return specs


class Cue(NamedTuple):
    name: str
    volume: float
    pitch: float
    bus: str


class Past(Protocol):
    """What the runtime needs of a timeline."""

    def step(self) -> None: ...
    def called(self, method: object, *args: object) -> None: ...
    def loaded(self, snapshot: Snapshot) -> None: ...
    def checkpoint(self) -> None: ...
    def rewind(self, frames: int) -> None: ...


class Runtime:
    def __init__(
        self,
        game: "Game",
        folder: Path,
        seed: int,
        watch: bool,
        strict: bool,
        settings: Mapping[str, Mapping[str, Any]],
        player_mods: bool | None,
    ) -> None:
        self.game = game
        self.problems = ProblemLog(strict)
        self.faults = Faults(self.problems)
        self.config = Config(folder.name)
        self.input = Input(self.problems)
        self.assets = Assets(self.problems)
        self.hooks = Hooks(game, self.faults, builtin_specs())
        self.tree = SceneTree(game, self.faults, Catalog({}))
        self.scenes = Scenes(self.tree)
        self.locale = Locale(self.tree, self.assets, self.input, self.request)
        self.chance = Chance(seed)
        self.cues: deque[Cue] = deque(maxlen=64)
        self.audio = AudioBuses(self.problems, lambda: self.replaying)
        self.answers = Answers(lambda: self.replaying)
        self.preferences = PreferenceStore(self)
        self.dropped: deque[str] = deque(maxlen=64)
        """Files that were dropped on the window, until a mod takes them."""
        self.news: deque[tuple[str, bool]] = deque(maxlen=4)
        """What the window is to tell the player, and whether each is bad."""
        self.photograph: Callable[[], str] | None = None
        """Set by a window: gives a small picture of the game, for a save."""
        self.requests: list[Callable[[], object]] = []
        self.quitting = self.has_offered_previous = False
        self.timeline: Past | None = None
        self.trials = 0
        """How many `undone` blocks are open."""
        self.replaying = False
        """Frames are being played again, so nothing may reach outside the game."""
        self.replay_action: Callable[[Snapshot], bool] = lambda snapshot: False
        """Plays up to a save that was made inside an action. Set by `Game`."""
        self.before_change: list[Callable[[], None]] = []
        """Told before edited code is imported, and before it goes in."""
        self.on_swap: list[Callable[[Swap], None]] = []
        disk = Disk(folder, watch, player_mods)
        self.user = disk.finder.user
        self.reloader = Reloader(self.tree, disk, builtin_specs(), settings)

    @in_bulk()
    def start(self, scene: str | None, at_title: bool = False) -> str:
        """Load the mods and the first scene, and return that scene's name."""
        self.refresh()
        if scene is None and self.config.main_scene == Config.main_scene:
            self.scenes.optional = Config.main_scene
        early, self.requests = self.requests, []
        title = self.config.title_scene if at_title and not self._lacks_title() else ""
        name = scene or title or self.config.main_scene
        self.request(partial(self.show_file, name))
        for action in early:
            self.request(action)
        return name

    def _lacks_title(self) -> bool:
        return is_dormant(self.config.title_scene, self.tree.catalog.mods)

    def tell(self, text: str, is_bad: bool = False) -> None:
        """Unlike a notice, this shows in a player's mode too."""
        self.news.append((text, is_bad))
        (log.warning if is_bad else log.info)("%s", text)

    def close(self) -> None:
        self.preferences.write()
        for routine in self.tree.routines[:]:
            routine._connections_ = {}
            routine.cancel()
        self.reloader.close()
        self.faults.running.close()

    # Frames

    def step(self) -> None:
        """Apply what has changed, and play a frame with live input."""
        self.poll()
        if self.timeline:
            self.timeline.step()
        else:
            self.simulate()
        self.reloader.frame_passed()
        self.preferences.poll()
        self._settle()
        self.serve()

    def simulate(self) -> None:
        tree = self.tree
        with self.faults.running:
            try:
                tree.step(self.input._begin_frame_())
                if not tree.paused:
                    self.hooks.on_frame()
                tree.end_frame()
            except Exception as error:
                if self.problems.strict:
                    raise
                self.faults.escaped(error, "playing a frame")
        self.serve()
        self.answers.supplied.clear()

    def set_paused(self, paused: bool) -> None:
        self.tree.paused = paused
        self.tree.changed()

    @contextmanager
    def playing_again(self) -> Iterator[None]:
        """Mods' requests to save, load, rewind or quit are left out."""
        was, quitting, self.replaying = self.replaying, self.quitting, True
        try:
            yield
        finally:
            self.replaying, self.quitting = was, quitting

    # What must happen between frames

    def request(self, action: Callable[[], object], *call: object, once: bool = False) -> None:
        """`call` names the method behind `action`, and its arguments, for the recording.

        With `once` it reaches outside the game, so a frame that is played again leaves it out.
        """
        if once and self.replaying:
            return
        if self.faults.running.busy:
            self.requests.append(partial(self._serve, action, problem_in(callers(), "", "")))
            return
        with self.faults.running, in_bulk():
            action()
        self.serve()
        if call and self.timeline:
            self.timeline.called(*call)
        self._settle()
        self.serve()

    def serve(self) -> None:
        """Do what mods asked for during the frame. Nobody is left to raise to, so report."""
        for _ in range(100):
            if not self.requests:
                return
            with self.faults.running, in_bulk():
                self._serve(self.requests.pop(0))
        self.requests.clear()
        message = "scenes keep changing as soon as they start. Break the loop."
        self.problems.add(Problem(message, code="endless-chain"))

    def _serve(self, action: Callable[[], object], asked_at: Problem | None = None) -> None:
        try:
            action()
        except Exception as error:
            self.faults.escaped(error, "doing what a mod asked for", asked_at)

    # Reloading

    def refresh(self) -> None:
        self.reloader.refresh()
        self._settle()

    def poll(self) -> None:
        self.reloader.poll()
        self._settle()
        self.serve()

    def _settle(self) -> None:
        """Apply the changes that are due, and roll back any that fails at once."""
        while self.reloader.has_work():
            for listener in self.before_change:
                listener()
            with self.faults.running:
                if installation := self.reloader.work():
                    self._install(installation)

    def _install(self, new: Installation) -> None:
        self.tree.catalog, self.config, swap = new.catalog, new.config, new.swap
        self.problems.find("hooks", self.hooks._update_(new.plan.specs, new.plugins()))
        self.input._bind_(new.actions())
        self.audio._declare_(b for e in new.plan.editions.values() for b in e.manifest.buses)
        self.scenes.update(new.scenes(), new.patches(), new.autoloads())
        self.assets._update_(new.sources(), new.stand_ins(), new.readers())
        self.problems.find("patches", [*new.patch_problems, *new.asset_problems(self.assets)])
        audits = dict.fromkeys(audit for mod in new.plan.mods.values() for audit in mod._audits_)
        self.problems.find("audits", [p for audit in audits for p in audit(new.plan.mods)])
        for problem in new.migration_problems:
            self.problems.add(problem, (*swap.reloaded, *swap.removed))
        if self._lacks_title() and scene_of(self.tree.scene) == self.config.title_scene:
            self.scenes.optional = self.config.title_scene
            self.start_over(self.config.main_scene)
        self.scenes.follow_files()
        if new.before is None:
            return
        for name in () if swap.rolled_back else swap.reloaded:
            self.hooks.on_mod_reloaded(key=name, mod=new.plan.mods[name])
        self.problems.notice(str(swap))
        for name in (*swap.added, *swap.reloaded):
            for text in new_losing_claims(
                self.hooks, new.plan.marked(name), new.before.marked(name)
            ):
                self.problems.notice(text)
        for listener in self.on_swap:
            listener(swap)

    # Scenes. The first five are what a recording's `Call` may name.

    def change_scene(self, scene: str | Node) -> None:
        self.request(self._change(scene, keep=False), "change_scene", scene)

    def leave_for(self, scene: str | Node) -> None:
        self.request(self._change(scene, keep=True), "leave_for", scene)

    def push_scene(self, scene: str | Node) -> None:
        self.request(partial(self._show, self._made(scene), suspend=True), "push_scene", scene)

    def pop_scene(self) -> None:
        if not self.tree.suspended:
            raise GraftwoodError("no scene is suspended. pop_scene() follows a push_scene().")
        self.request(self._resume, "pop_scene")

    def restart_scene(self) -> None:
        name = scene_of(self.tree.scene)
        if name is None:
            raise GraftwoodError("this scene was not made from a file, so it cannot restart.")
        self.request(partial(self.show_file, name), "restart_scene")

    def start_over(self, name: str) -> None:
        def start() -> None:
            self.restore(self.blank(), self.requests.clear)
            self.show_file(name)

        if name == self.config.title_scene and self._lacks_title():
            name = self.config.main_scene
        self._made(name)  # a wrong name raises to the caller
        self.request(start, "start_over", name)

    def show_file(self, name: str) -> None:
        self._show(self.scenes.first_scene(name))

    def _change(self, scene: str | Node, keep: bool) -> Callable[[], None]:
        """A scene that is not kept is made at once, so that a wrong name raises to the caller."""
        is_kept = isinstance(scene, str) and world.kept_scene(self.scenes, scene)
        made = None if is_kept else self._made(scene)

        def change() -> None:
            if keep:
                world.keep_current(self.scenes)
            kept = world.kept_scene(self.scenes, scene) if isinstance(scene, str) else None
            self._show(kept or made or self._made(scene))

        return change

    @in_bulk()
    def _made(self, scene: str | Node) -> Node:
        if isinstance(scene, Node):
            return self._loose(scene)
        if not isinstance(scene, str):
            raise GraftwoodError(f"a scene is a name or a new node, not {scene!r:.60}.")
        return self.scenes.instantiate(scene)

    def _loose(self, root: Node) -> Node:
        if root._freed_ or root._parent_ or root in (self.tree.top, *self.tree.suspended):
            raise GraftwoodError(
                f"{root!r} cannot become the scene, as it is freed or in use. Give a scene's name, "
                "or a node that has no parent."
            )
        if height(root) > limits.DEPTH or root._tree_ not in (None, self.tree):
            raise GraftwoodError(f"{root!r} is too deep, or another game's. Make a new node.")
        return root

    def _resume(self) -> None:
        if self.tree.suspended:
            self._show(self.tree.suspended.pop(), paused=self.tree.suspended_paused.pop())

    def _show(self, root: Node, suspend: bool = False, paused: bool = False) -> None:
        tree, is_new = self.tree, not self._loose(root)._is_ready_
        if tree.scene and suspend:
            tree.top.remove_child(tree.scene)
            tree.suspended.append(tree.scene)
            tree.suspended_paused.append(tree.paused)
        elif tree.scene:
            tree.free(tree.scene)
        tree.scene = root
        self.set_paused(paused)
        set_kept_roots(tree.top, [kept for kept in kept_roots(tree.top) if kept is not root])
        tree.top.add_child(root)
        if is_new:
            self.hooks.on_scene_ready(key=scene_of(root), scene=root)

    # State

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.tree, self.chance)

    def blank(self) -> Snapshot:
        """The state of a game that has yet to start."""
        empty = SceneTree(self.game, Faults(ProblemLog()), Catalog({}))
        return take_snapshot(empty, Chance(self.chance.seed))

    def restore(
        self, snapshot: Snapshot, before_waking: Callable[[], object]
    ) -> tuple[list[Routine], list[Problem]]:
        """The one path of restoring, for a load, a rewind and a replay.

        If the state cannot be moved to today's types, this raises and changes nothing.
        `before_waking` runs once it is in, before any node hears of it. Returns the routines that
        were in flight, which are cancelled, and what had to be kept aside.
        """
        with self.faults.running:
            in_flight, problems = restore(self.tree, self.chance, snapshot)
            before_waking()
            self.scenes.follow_files()
            for routine in in_flight:
                routine.cancel()
        return in_flight, problems

    def load(self, snapshot: Snapshot) -> None:
        """Restore a saved game, and tell the player what became of it."""

        def start_afresh() -> None:
            self.faults.forgive()
            if self.timeline:
                self.timeline.loaded(snapshot)

        if "action" in snapshot:
            try_restoring(self.tree, snapshot)
            if self.replay_action(snapshot):
                if self.timeline:
                    self.timeline.loaded(snapshot)
                return
            snapshot = {key: value for key, value in snapshot.items() if key != "action"}
        in_flight, problems = self.restore(snapshot, start_afresh)
        if left := world.leave_absent(self.scenes, self.config.main_scene):
            with self.faults.running:
                self._resume()
                if self.tree.scene is None:
                    main = self.config.main_scene
                    self._show(world.last_playable(self.scenes) or self.scenes.first_scene(main))
                self.scenes.follow_files()
            self.problems.notice(f'This was saved in "{left}", which is kept until its mod returns')
        if in_flight:
            self.problems.notice(
                f'This was saved during an action of "{in_flight[0].node.name}", '
                "so the rest of that action is skipped"
            )
        for problem in problems:
            self.problems.add(problem)
