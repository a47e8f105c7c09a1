"""A change is one transaction between two frames: read, plan, migrate, and only then swap.

The reloader moves the state and returns an `Installation`. The runtime puts that in place.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import Problem
from graftwood.hooks.markers import HookSpec
from graftwood.modding.altering.layers import Layers
from graftwood.modding.choices import Choices
from graftwood.modding.dead_ends import dead_ends
from graftwood.modding.defaults import hold_defaults, patch_defaults
from graftwood.modding.installation import Installation, Swap
from graftwood.modding.loading.planner import KEPT, LoadPlan, Planner, choose, differing
from graftwood.modding.rollback import (
    CodeEdit,
    Rejection,
    changed_functions,
    edits_to_blame,
    involved_mods,
)
from graftwood.modding.sources.disk import Disk
from graftwood.modding.sources.duplicates import superseded, why_unused
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.scene.clock import FPS
from graftwood.scene.guard import Fault
from graftwood.scene.tree import SceneTree
from graftwood.state.catalog import Catalog
from graftwood.state.migration import Migration, UndoLog

PATIENCE_FRAMES = 10 * FPS


class Reloader:
    def __init__(
        self,
        tree: SceneTree,
        disk: Disk,
        specs: Mapping[str, HookSpec],
        settings: Mapping[str, Mapping[str, Any]],
    ) -> None:
        self.tree, self.disk = tree, disk
        self.running = LoadPlan(specs=dict(specs))
        self.choices = self.applied_choices = Choices()
        """The player's, as they are to be, and as the running mods have them."""
        self.pending: tuple[str, ...] = ()
        self.before_swap: list[Callable[[], None]] = []
        """Told each time a change is ready to go in, while the old code still runs."""
        self._layers = Layers(tree.faults)
        self._planner = Planner(specs, settings, self._layers)
        self._read: tuple[object, ...] = ()
        self._next: LoadPlan | None = None
        self._waited = 0
        self._good: dict[str, Edition] = {}
        self.offered: dict[str, Edition] = {}
        self._edits: dict[str, CodeEdit] = {}
        self._rejections: list[Rejection] = []
        self._undo: UndoLog | None = None
        """Set while a rollback is under way."""
        self._must_plan = False
        self._told: list[str] = []
        self.tree.faults.undo_edit = self._undo_edit

    def close(self) -> None:
        self.disk.close()
        self._planner.keep_only([])

    def refresh(self) -> None:
        self.disk.read_all()
        self._must_plan = True

    def choose(self, choices: Choices) -> None:
        self.choices, self._must_plan = choices, True

    def poll(self) -> None:
        self._must_plan |= self.disk.poll()

    def frame_passed(self) -> None:
        self._waited = self._waited + 1 if self._next else 0

    def has_work(self) -> bool:
        return self._must_plan or (self._next is not None and self._may_swap(self._next))

    def work(self) -> Installation | None:
        """Plan, or else carry out the plan. What this returns must be installed at once."""
        if self._must_plan or self._next is None:
            self._must_plan = False
            self._prepare()
            return None
        plan, self._next, self.pending = self._next, None, ()
        return self._swap(plan)

    # Planning

    def _prepare(self) -> None:
        disk = self.disk
        self.tree.faults.running.seconds = disk.config.hang_seconds
        offers, disabled = disk.finder.offers, self.choices.disabled(disk.config.disabled)
        self.offered, absent, problems = choose(offers, self._good, disabled)
        self._tell_of_older_bundles(offers if len(offers) > len(self.offered) else [])
        wanted = dict(self.offered)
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
        chosen = {name: own for name, own in self.choices.settings.items() if name in wanted}
        self._planner.choices = replace(self.choices, settings=chosen)
        plan = self._planner.plan(wanted, absent, self._good, disk.config)
        self._planner.keep_only([*self.running.mods.values(), *plan.mods.values()])
        unchanged = plan.editions == self.running.editions and plan.mods == self.running.mods
        unchanged = unchanged and self.choices == self.applied_choices
        self._next = None if unchanged and self._read == (disk.config, disk.own_files) else plan
        self.pending = ()
        self.tree.problems.find("mods", [*disk.problems.values(), *problems, *plan.problems])

    def _tell_of_older_bundles(self, offers: list[Edition | Broken]) -> None:
        older = superseded(offer for offer in offers if isinstance(offer, Edition))
        told, self._told = self._told, [why_unused(*pair) for pair in older.items()]
        for text in self._told:
            if text not in told:
                self.tree.problems.notice(text)

    def _touched(self, plan: LoadPlan) -> list[str]:
        return differing(self.running.mods, plan.mods)

    def _may_swap(self, plan: LoadPlan) -> bool:
        """Routines in the old code get some time to end, so that nothing happens twice."""
        for listener in self.before_swap:
            listener()
        touched = self._touched(plan) if self.tree.routines else []
        busy = [routine for routine in self.tree.routines if routine._uses_(set(touched))]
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
                f"Cancelled {busy[0]._name_}, which held up a reload for 10 s. For what repeats, "
                "use node.after(...)"
            )
        return True

    # Swapping

    def _swap(self, plan: LoadPlan) -> Installation | None:
        tree, old, undo = self.tree, self.running, self._undo
        self._undo, self._waited = None, 0
        catalog = Catalog(plan.mods)
        patches = (edition.patch for edition in plan.with_extras.values())
        problems = patch_defaults(catalog, patches, tree.catalog)
        migration = Migration(tree.catalog, catalog, undo, tree.aside)
        touched = self._touched(plan)
        altered = set(self._layers.install(plan.mods))
        try:
            if plan.mods != old.mods or catalog.defaults or tree.catalog.defaults:
                for queue in (tree.steps, tree.routines, tree.deferred):
                    migration(queue)
                migration.live_nodes(tree.known.values())
                tree.aside = migration.aside
        except CAUGHT as error:
            migration.abandon()
            self._layers.install(old.mods)
            self._refuse(plan, explain(error))
            return None
        migration.commit()
        hold_defaults(tree.catalog, catalog)
        edited = differing(plan.editions, old.editions)
        swap = Swap(
            tuple(name for name in edited if name not in old.mods),
            tuple(name for name in touched if name in plan.mods),
            tuple(name for name in edited if name in old.mods and name not in touched),
            tuple(name for name in touched if name not in plan.mods),
            undo is not None,
        )
        first = not self._read
        self._remember_edits(plan, swap, migration.log)
        # A wrapper's wrong result makes its callers fail, so they get another try with it.
        mods = plan.mods.values() if altered and tree.faults.off else ()
        callers = (mod.id for mod in mods if not altered.isdisjoint((mod, *mod._reach_)))
        tree.faults.swapped({*swap.added, *swap.updated, *touched, *callers}, swap.removed)
        for name in {*edited, *swap.reloaded}:
            plan.mods[name]._edition_ = plan.editions[name]
        config, own_files = self._read = self.disk.config, self.disk.own_files
        self.running, self._good = plan, dict(plan.editions)
        self.applied_choices = self.choices
        self._planner.keep_only(plan.mods.values())
        moved = list(migration.problems.values())
        new = Installation(
            plan, None if first else old, swap, catalog, config, own_files, problems, moved
        )
        tree.problems.find(dead_ends, dead_ends(new))
        return new

    # Rolling back

    def _remember_edits(self, plan: LoadPlan, swap: Swap, log: UndoLog) -> None:
        faults = self.tree.faults
        for name in (*swap.removed, *swap.reloaded):
            old, new = self.running.mods[name], plan.mods.get(name)
            if new and _same_code(plan.editions[name], old._edition_, new._formats_):
                continue
            self._edits.pop(name, None)
            if new and not swap.rolled_back:
                self._edits[name] = CodeEdit(
                    faults.swaps + 1,
                    old._edition_,
                    changed_functions(old, new),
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
                name: self.running.editions.get(name) if name in fresh else self.offered.get(name)
                for name in involved
            }
            self._reject(
                fresh, editions, replace(fault.problem, message=fault.problem.message + outcome)
            )
        return bool(blamed)

    def _refuse(self, plan: LoadPlan, problem: Problem) -> None:
        """The state could not be moved to `plan`: keep the mod to blame as it is, or else all."""
        edited = differing(plan.editions, self.running.editions)
        blamed = [name for name in edited if name == problem.mod] or edited
        problem = replace(problem, message=problem.message + KEPT)
        if any(set(blamed) <= set(rejection.mods) for rejection in self._rejections) or not blamed:
            self._good = dict(self.running.editions)
            self.tree.problems.add(problem)
        else:
            self._reject(blamed, {name: self.offered.get(name) for name in blamed}, problem)

    def _reject(
        self, mods: list[str], involved: Mapping[str, Edition | None], problem: Problem
    ) -> None:
        self._rejections.append(Rejection(tuple(mods), involved, self.disk.own_files, problem))
        self._must_plan = True


def _same_code(a: Edition, b: Edition, formats: frozenset[str]) -> bool:
    return a is b or a.code_digest(formats) == b.code_digest(formats)
