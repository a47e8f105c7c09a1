"""A change is one transaction between two frames: read, plan, migrate, and only then swap."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from graftwood.base.faults import CAUGHT, Fault, explain
from graftwood.base.problems import Problem
from graftwood.hooks.dispatch import Hooks
from graftwood.hooks.markers import Spec as HookSpec
from graftwood.modding.disk import Disk
from graftwood.modding.edits import Edit, Rejection, edits_to_blame, involved_mods
from graftwood.modding.plan import KEPT, Plan, Planner, choose
from graftwood.modding.shelf import Edition, scene_files
from graftwood.scene.blueprint import Blueprint, Spec
from graftwood.scene.clock import FPS
from graftwood.scenefile.patches import is_dormant, patch_defaults
from graftwood.state.catalog import Catalog
from graftwood.state.migration import Migration, UndoLog

if TYPE_CHECKING:
    from graftwood.game import Game

PATIENCE_FRAMES = 10 * FPS


@dataclass(frozen=True)
class Swap:
    """What one transaction changed. `updated` mods changed only in media, scenes or patch."""

    added: tuple[str, ...]
    reloaded: tuple[str, ...]
    updated: tuple[str, ...]
    removed: tuple[str, ...]
    rolled_back: bool

    def __str__(self) -> str:
        words = ("Loaded", "Rolled back" if self.rolled_back else "Reloaded", "Updated", "Removed")
        groups = zip(words, (self.added, self.reloaded, self.updated, self.removed), strict=True)
        return (
            "; ".join(f"{w} {', '.join(names)}" for w, names in groups if names)
            or "Updated the game"
        )


class Reloader:
    def __init__(
        self,
        game: "Game",
        disk: Disk,
        specs: Mapping[str, HookSpec],
        settings: Mapping[str, Mapping[str, Any]],
    ) -> None:
        self.game, self.tree, self.disk = game, game._tree, disk
        self.running = Plan(specs=dict(specs))
        self.pending: tuple[str, ...] = ()
        self.before_swap: list[Callable[[], None]] = []
        """Told each time a change is ready to go in, while the old code still runs."""
        self.on_swap: list[Callable[[Swap], None]] = []
        self._planner = Planner(specs, settings)
        self._read: tuple[object, ...] = ()
        self._next: Plan | None = None
        self._waited = 0
        self._good: dict[str, Edition] = {}
        self._offered: dict[str, Edition] = {}
        self._edits: dict[str, Edit] = {}
        self._rejections: list[Rejection] = []
        self._undo: UndoLog | None = None
        """Set while a rollback is under way."""
        self._must_plan = False
        self.tree.faults.undo_edit = self._undo_edit

    def close(self) -> None:
        self.disk.close()
        self._planner.keep_only([])

    def refresh(self) -> None:
        self.disk.read_all()
        self._must_plan = True
        self.settle()

    def poll(self) -> None:
        self._must_plan |= self.disk.poll()
        self.settle()

    def frame_passed(self) -> None:
        self._waited = self._waited + 1 if self._next else 0

    def settle(self) -> None:
        """Apply what is due, and roll back any of it that fails at once."""
        while self._must_plan or (self._next and self._may_swap(self._next)):
            with self.tree.faults.running:
                if self._must_plan:
                    self._must_plan = False
                    self._prepare()
                elif self._next:
                    plan, self._next, self.pending = self._next, None, ()
                    self._swap(plan)

    # Planning

    def _prepare(self) -> None:
        disk = self.disk
        self.tree.faults.running.seconds = disk.config.hang_seconds
        self._offered, absent, problems = choose(
            disk.shelf.offers, self._good, disk.config.disabled
        )
        wanted = dict(self._offered)
        self._rejections = [
            rejection
            for rejection in self._rejections
            if all(wanted.get(name) is was for name, was in rejection.involved.items())
            if rejection.scenes is disk.own_files
        ]
        for rejection in self._rejections:
            problems.append(rejection.problem)
            for name in rejection.mods:
                if name in self._good and name in wanted:
                    wanted[name] = self._good[name]
                elif wanted.pop(name, None):
                    absent[name] = "failed to load"
        plan = self._planner.plan(wanted, absent, self._good, disk.config)
        self._planner.keep_only([*self.running.mods.values(), *plan.mods.values()])
        unchanged = plan.editions == self.running.editions and plan.mods == self.running.mods
        self._next = None if unchanged and self._read == (disk.config, disk.own_files) else plan
        self.pending = ()
        self.tree.problems.find("mods", [*disk.problems.values(), *problems, *plan.problems])

    def _touched(self, plan: Plan) -> list[str]:
        return _differing(self.running.mods, plan.mods)

    def _may_swap(self, plan: Plan) -> bool:
        """Routines in the old code get some time to end, so that nothing happens twice."""
        for listener in self.before_swap:
            listener()
        touched = self._touched(plan) if self.tree.routines else []
        busy = [routine for routine in self.tree.routines if routine._uses(set(touched))]
        if busy and self._waited < PATIENCE_FRAMES:
            if not self.pending:
                self.tree.problems.notice(
                    f"Waiting for a routine to end before changing {', '.join(touched)}"
                )
            self.pending = tuple(touched)
            return False
        with self.tree.faults.running:
            for routine in busy:
                routine.cancel()
        if busy:
            self.tree.problems.notice(
                f"Cancelled {busy[0]._name}, which held up a reload for 10 s. For what repeats, "
                "use node.after(...)"
            )
        return True

    # Swapping

    def _swap(self, plan: Plan) -> None:
        tree, old, undo = self.tree, self.running, self._undo
        self._undo, self._waited = None, 0
        catalog = Catalog(plan.mods)
        problems = patch_defaults(catalog, (edition.patch for edition in plan.fitted.values()))
        migration = Migration(tree.catalog, catalog, undo)
        touched = self._touched(plan)
        try:
            if plan.mods != old.mods or catalog.defaults or tree.catalog.defaults:
                for queue in (tree.steps, tree.routines, tree.deferred):
                    migration.move(queue)
                migration.live_nodes(tree.known.values())
        except CAUGHT as error:
            migration.abandon()
            self._refuse(plan, explain(error))
            return
        migration.commit()
        edited = _differing(plan.editions, old.editions)
        swap = Swap(
            tuple(name for name in edited if name not in old.mods),
            tuple(name for name in touched if name in plan.mods),
            tuple(name for name in edited if name in old.mods and name not in touched),
            tuple(name for name in touched if name not in plan.mods),
            undo is not None,
        )
        first = not self._read
        self._remember_edits(plan, swap, migration.log)
        tree.faults.swapped({*swap.added, *swap.updated, *touched})
        for name in {*edited, *swap.reloaded}:
            plan.mods[name]._edition = plan.editions[name]
        self._install(plan, catalog)
        tree.problems.find("patches", problems + self._asset_problems())
        for problem in migration.problems.values():
            tree.problems.add(problem, touched)
        self.game._scenes.follow_files()
        if first:
            return
        for name in () if swap.rolled_back else swap.reloaded:
            self.game.hook.on_mod_reloaded(key=name, mod=plan.mods[name])
        tree.problems.notice(str(swap))
        for name in (*swap.added, *swap.reloaded):
            for text in self.game.hook._new_losing_claims(
                plan.mods[name]._marked, old.marked(name)
            ):
                tree.problems.notice(text)
        for listener in self.on_swap:
            listener(swap)

    def _install(self, plan: Plan, catalog: Catalog) -> None:
        game, disk, editions = self.game, self.disk, plan.editions
        self.running, self._good, self._read = plan, dict(editions), (disk.config, disk.own_files)
        self._planner.keep_only(plan.mods.values())
        scenes = scene_files(disk.own_files, "", "")
        stand_ins: dict[str, str] = {}
        autoloads = {}
        for name, edition in plan.fitted.items():
            scenes.update(edition.scenes)
            stand_ins.update(edition.patch.assets)
            for entry in edition.manifest.autoload:
                kind, place = f"{name}:{entry.rpartition(':')[2]}", edition.manifest.place
                autoloads[kind] = Spec(kind, name=entry.rpartition(":")[2], places={"type": place})
        self.tree.catalog, game.config = catalog, disk.config
        hooks = Hooks(
            game, self.tree.faults, plan.specs, [mod._marked for mod in plan.mods.values()]
        )
        hooks._observer, game.hook = game.hook._observer, hooks
        game.input._bind(
            [*(edition.manifest.input for edition in plan.fitted.values()), disk.config.input]
        )
        game._scenes.library.update(
            scenes, {name: edition.patch for name, edition in plan.fitted.items()}
        )
        if list(autoloads) != list(game._scenes.autoloads.nodes):
            game._scenes.autoloads = Blueprint(autoloads)
        game.assets._update(
            {None: disk.own_files, **{n: e.files for n, e in editions.items()}}, stand_ins
        )

    def _asset_problems(self) -> list[Problem]:
        assets, problems = self.game.assets, []
        for edition in self.running.fitted.values():
            for pair in edition.patch.assets.items():
                for name in pair:
                    if not is_dormant(name, self.running.mods) and assets._own(name) is None:
                        problems.append(
                            edition.patch.assets_place.problem(assets._unknown(name), pair[0])
                        )
        return problems

    # Rolling back

    def _remember_edits(self, plan: Plan, swap: Swap, log: UndoLog) -> None:
        faults = self.tree.faults
        for name in (*swap.removed, *swap.reloaded):
            old, new = self.running.mods[name], plan.mods.get(name)
            if new and _same_code(plan.editions[name], old._edition):
                continue
            self._edits.pop(name, None)
            if new and not swap.rolled_back:
                changed = new._fingerprints.items() - old._fingerprints.items()
                self._edits[name] = Edit(
                    faults.swaps + 1,
                    old._edition,
                    frozenset(function for function, _ in changed),
                    frozenset(callback for callback, _ in faults.off),
                    {key: undo for key, undo in log.items() if name in undo.mods},
                )

    def _undo_edit(self, fault: Fault) -> bool:
        involved = involved_mods(fault, self.running.mods)
        blamed = edits_to_blame(fault, self._edits, self.running.mods)
        fresh = [name for name in blamed if self._good.get(name) is not self._edits[name].before]
        if fresh:
            self._undo = self._undo or {}
            for name in fresh:
                self._good[name] = self._edits[name].before
                self._undo |= self._edits[name].undo
            outcome = f" The edit was rolled back.{KEPT}"
            editions = {
                name: self.running.editions.get(name) if name in fresh else self._offered.get(name)
                for name in involved
            }
            self._reject(
                fresh, editions, replace(fault.problem, message=fault.problem.message + outcome)
            )
        return bool(blamed)

    def _refuse(self, plan: Plan, problem: Problem) -> None:
        """The state could not be moved to `plan`: keep the mod to blame as it is, or else all."""
        differing = _differing(plan.editions, self.running.editions)
        blamed = [name for name in differing if name == problem.mod] or differing
        problem = replace(problem, message=problem.message + KEPT)
        if any(set(blamed) <= set(rejection.mods) for rejection in self._rejections) or not blamed:
            self._good = dict(self.running.editions)
            self.tree.problems.add(problem)
        else:
            self._reject(blamed, {name: self._offered.get(name) for name in blamed}, problem)

    def _reject(
        self, mods: list[str], involved: Mapping[str, Edition | None], problem: Problem
    ) -> None:
        self._rejections.append(Rejection(tuple(mods), involved, self.disk.own_files, problem))
        self._must_plan = True


def _differing(these: Mapping[str, object], others: Mapping[str, object]) -> list[str]:
    return [name for name, thing in these.items() if others.get(name) is not thing]


def _same_code(a: Edition | None, b: Edition | None) -> bool:
    return a is b or (a is not None and b is not None and a.code_digest == b.code_digest)
