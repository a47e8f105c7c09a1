"""One frame of rigid bodies: tell the solver what has changed, step it, and tell the nodes."""

import math
from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from graftwood.base.problems import Problem
from graftwood.nodes.rigid.describe import OutOfReach
from graftwood.nodes.rigid.joints import Joint2D
from graftwood.nodes.rigid.journal import RigidJournal, Scribe
from graftwood.nodes.rigid.mirror import MISTAKES, Mirror
from graftwood.nodes.rigid.plans import ORIGIN, STILL
from graftwood.nodes.rigid.terrain import SolidTiles
from graftwood.scene.blame import problem_with
from graftwood.scene.clock import DT
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.signals import BoundSignal

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree

_Emission = tuple[BoundSignal, tuple[Any, ...]]
_MOST_PROBLEMS = 5
_age = attrgetter("_id_")


class Space:
    """The first rigid body that advances in a frame steps them all."""

    def __init__(self, tree: "SceneTree") -> None:
        self.tree = tree
        self.stepped_on = -1
        self._members: set[Node] = set()
        self._stepper: _Stepper | None = None

    def join(self, body: Node) -> None:
        self._members.add(body)

    def leave(self, body: Node) -> None:
        """With the last body, all that the solver knew goes too."""
        self._members.discard(body)
        if not self._members:
            self.tree.top.remove_data(RigidJournal)
            self.tree.problems.find(Space, [])
            self._stepper = None

    def step(self, dt: float) -> None:
        tree, stepper = self.tree, self._stepper
        self.stepped_on, self._stepper = tree.frame, None  # a step that is cut short is not kept
        if stepper is None or stepper.scribe.pages is not tree.top.data(RigidJournal).pages:
            stepper = _Stepper(tree)
        emissions = stepper.step(dt)
        self._stepper = stepper
        tree.problems.find(Space, stepper.problems())
        for signal, arguments in emissions:
            signal.emit(*arguments)


class _Stepper:
    def __init__(self, tree: "SceneTree") -> None:
        self.tree, self.scribe, self.terrain = tree, Scribe(tree), SolidTiles(tree)
        self._wrong = _Refusals()
        self.mirror = Mirror(tree, self.scribe, self._wrong.note)

    def problems(self) -> list[Problem]:
        return self._wrong.open()

    def step(self, dt: float) -> list[_Emission]:
        scribe, mirror = self.scribe, self.mirror
        mirror.list_nodes()
        if not dt:
            for node in mirror.nodes.values():
                if node._is_rigid_:
                    node._force_ = STILL
            return []
        tiles_changed = self.terrain.catch_up()
        if scribe.is_full:
            self._start_anew(dt)
        mirror.tell_solver()
        self._tell_of_joints()
        if tiles_changed or scribe.has_news or not scribe.solver.is_quiet:
            self._tell_of_tiles(tiles_changed, dt)
        if not scribe.has_news and scribe.solver.is_quiet:
            return []
        scribe.tell("step", dt, max(1, math.ceil(dt / DT - 1e-9)))
        scribe.turn_page()
        stirred = mirror.tell_nodes()
        return [*self._contacts(), *((body.sleeping_state_changed, ()) for body in stirred)]

    def _start_anew(self, dt: float) -> None:
        """Patches of tiles that no body is near are left behind, as is a body that blew up."""
        solver = self.scribe.solver
        free = [key for key, plan in solver.plans.items() if plan.mass]
        rows, reach = solver.read(free), np.array([solver.plans[key].reach for key in free])
        near = set(self.terrain.near(rows, reach, dt))
        for index in np.flatnonzero(~np.isfinite(rows).all(axis=1)):
            self.mirror.drop(free[index])
        self.scribe.start_anew(key for key in solver.plans if " " not in key or key in near)

    def _tell_of_joints(self) -> None:
        tell, solver = self.scribe.tell, self.scribe.solver
        plans = {}
        for joint in self.tree.index.of_type(Joint2D):
            try:
                if plan := joint._plan_(solver.plans):
                    plans[str(joint._id_)] = plan
                self._wrong.note(joint, None)
            except MISTAKES as error:
                self._wrong.note(joint, error)
        for key in [key for key in solver.joints if key not in plans]:
            tell("drop", key)
        for key, plan in plans.items():
            if plan != solver.joints.get(key):
                tell("joint", key, plan, True)

    def _tell_of_tiles(self, have_changed: bool, dt: float) -> None:
        tell, solver, terrain = self.scribe.tell, self.scribe.solver, self.terrain
        for key in [key for key in solver.plans if " " in key] if have_changed else ():
            if (plan := terrain.plan(key)) is None:
                tell("drop", key)
            elif plan != solver.plans[key]:
                tell("body", key, plan, ORIGIN)
        if terrain.layers:
            keys, reach = self.mirror.free()
            for key in terrain.near(solver.read(keys), reach, dt):
                if key not in solver.plans and (plan := terrain.plan(key)):
                    tell("body", key, plan, ORIGIN, STILL, False)

    def _contacts(self) -> list[_Emission]:
        """Exits first, and then entries, oldest body first."""
        solver, nodes, layers = self.scribe.solver, self.mirror.nodes, self.tree.known
        keys, solver.stirred = solver.stirred, set()
        exits: list[_Emission] = []
        entries: list[_Emission] = []
        for key in sorted(keys & nodes.keys() & solver.plans.keys(), key=int):
            body = nodes[key]
            if not body._is_rigid_ or body in self.mirror.idle:
                continue
            was = body._touching_
            met = solver.touching(key) if body.contact_monitor else ()
            now = {nodes.get(other) or layers[int(other.split()[0])] for other in met}
            # A node whose mod is away has not left, and must not enter again when the mod is back.
            now.update(other for other in was if type(other) is Placeholder and other._inside_)
            if len(now) == len(was) and now.issuperset(was):
                continue
            body._touching_ = tuple(sorted(now, key=_age))
            if body._connections_ or body._waiting_:
                exits += [(body.body_exited, (other,)) for other in was if other not in now]
                entries += [(body.body_entered, (n,)) for n in body._touching_ if n not in was]
        return exits + entries


class _Refusals:
    """The bodies and joints that are left out until their fields are right again."""

    def __init__(self) -> None:
        self._problems: dict[Node, tuple[str, Problem]] = {}

    def note(self, node: Node, error: Exception | None) -> None:
        if error is None:
            self._problems.pop(node, None)
        elif self._problems.get(node, ("",))[0] != (text := str(error)):
            field = text.split('"')[1] if text.startswith('"') else ""
            problem = problem_with(node, f"it is left out of rigid physics: {text}", field)
            self._problems[node] = text, replace(problem, warning=isinstance(error, OutOfReach))

    def open(self) -> list[Problem]:
        """The first few, errors before warnings."""
        self._problems = {node: entry for node, entry in self._problems.items() if node._inside_}
        problems = (problem for _, problem in self._problems.values())
        return sorted(problems, key=attrgetter("warning"))[:_MOST_PROBLEMS]
