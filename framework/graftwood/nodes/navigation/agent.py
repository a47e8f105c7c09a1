"""A node that tells its parent the way through the navigation regions."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.nodes.checks import between, check_fields, to_vector
from graftwood.nodes.navigation.region import Floors, NavigationRegion2D, moment_of
from graftwood.nodes.node2d import Node2D
from graftwood.scene.blame import problem_with
from graftwood.scene.clock import FPS
from graftwood.scene.fields import stored
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal
from graftwood.scene.tree import SceneTree
from graftwood.scene.vector import Vector2

_ELBOW_ROOM = 1.25
"""Agents begin to part at this many times the distance at which they touch."""


class NavigationAgent2D(Node):
    """Finds the way for its parent, a `Node2D`, which must do the moving. Points are global.

    - `target_position`: where to go, or None.
    - `radius`: how far the path keeps from edges, and how much room the agent takes.
    - `path_desired_distance`, `target_desired_distance`: how near counts as being at a bend of
      the path, and at the target.
    - `path_max_distance`: it finds a new path once it is this far off the old.
    - `avoidance_enabled`: `get_velocity` keeps it apart from the other agents that have this.
    - `navigation_layers`: bits, for the regions that it may use.
    """

    target_position: Vector2 | None = None
    radius: float = 10.0
    path_desired_distance: float = 4.0
    target_desired_distance: float = 10.0
    path_max_distance: float = 32.0
    avoidance_enabled: bool = False
    navigation_layers: int = 1

    _path_: tuple[Vector2, ...] = stored((), "_path")
    _index_: int = stored(0, "_index")
    _planned_: tuple[Vector2, int] | None = stored(None, "_planned")
    """The target, and the digest of the floor, that the path was found for."""
    _is_finished_: bool = stored(False, "_is_finished")

    target_reached = Signal()
    """Emitted when it comes within `target_desired_distance` of the target."""
    navigation_finished = Signal()
    """Emitted when it reaches the target, or has come as near as there is a way."""

    def get_next_path_position(self) -> Vector2:
        """The point to head for now. Once it has finished, this is where it stands."""
        place = self._follow_()
        return place if self._is_finished_ or not self._path_ else self._path_[self._index_]

    def get_velocity(self, speed: float) -> Vector2:
        """The velocity for this frame: along the path, never past a bend, and apart from others."""
        place = self._place_()
        velocity = ((self.get_next_path_position() - place) * FPS).limit_length(speed)
        if self.avoidance_enabled and (push := self._push_(place)):
            if push.dot(velocity) < 0:  # each keeps to one side, so that two can pass head on
                push += Vector2(push.y, -push.x) * 0.5
            velocity = (velocity + push * (speed * 4)).limit_length(speed)
        return velocity

    def get_current_navigation_path(self) -> list[Vector2]:
        """The whole path, from where it was found. It ends as near to the target as it can."""
        self._follow_()
        return list(self._path_)

    def is_target_reachable(self) -> bool:
        """Whether the path ends within `target_desired_distance` of the target."""
        self._follow_()
        return bool(self._path_) and self._is_at_target_(self._path_[-1])

    def is_target_reached(self) -> bool:
        """Whether it is within `target_desired_distance` of the target, with no bend between."""
        place = self._follow_()
        return self._is_finished_ and self._is_at_target_(place)

    def is_navigation_finished(self) -> bool:
        """Whether it has no further to go, with the target reached or not."""
        self._follow_()
        return self._is_finished_ or not self._path_

    def distance_to_target(self) -> float:
        """The straight distance, which is 0 with no target."""
        target = self.target_position
        return 0.0 if target is None else self._place_().distance_to(target)

    def _place_(self) -> Vector2:
        if not isinstance(self._parent_, Node2D):
            raise GraftwoodError(f'"{self.name}" is a NavigationAgent2D. Put it below a Node2D.')
        return self._parent_.global_position

    def _is_at_target_(self, point: Vector2) -> bool:
        target = self.target_position
        return target is not None and point.distance_to(target) <= self.target_desired_distance

    def _follow_(self) -> Vector2:
        """Bring the path up to date with the target, the floor and the parent's place."""
        place, tree = self._place_(), runtime_of(self.game).tree
        if self.target_position is None:
            self._path_, self._index_, self._planned_, self._is_finished_ = (), 0, None, False
            return place
        floor = tree.service(Floors).get(self.navigation_layers, self.radius)
        if self._planned_ != (self.target_position, floor.digest) or self._has_strayed_(place):
            target = to_vector(self.target_position, "`target_position`")
            self._path_, self._index_ = tuple(floor.path(place, target)), 0
            self._planned_ = target, floor.digest
            if not any(region.polygon for region in tree.index.of_type(NavigationRegion2D)):
                message = "there is no NavigationRegion2D with a `polygon` to walk on. Add one."
                tree.problems.add(problem_with(self, message), key=NavigationRegion2D)
        path, near = self._path_, self.path_desired_distance
        while self._index_ < len(path) - 1 and place.distance_to(path[self._index_]) <= near:
            self._index_ += 1
        was_finished, is_there = self._is_finished_, self._is_at_target_(place)
        self._is_finished_ = self._index_ == len(path) - 1 and (
            is_there
            or place.distance_to(path[-1]) <= (1e-3 if self._is_at_target_(path[-1]) else near)
        )
        if self._is_finished_ and not was_finished:
            if is_there:
                self.target_reached.emit()
            self.navigation_finished.emit()
        return place

    def _has_strayed_(self, place: Vector2) -> bool:
        if not self._path_:
            return False
        start, end = self._path_[max(self._index_ - 1, 0)], self._path_[self._index_]
        way = end - start
        share = min(max((place - start).dot(way) / (way.dot(way) or 1.0), 0.0), 1.0)
        return place.distance_to(start + way * share) > self.path_max_distance

    def _push_(self, place: Vector2) -> Vector2:
        x = y = 0.0
        for other, (u, v) in runtime_of(self.game).tree.service(Crowd).near(place):
            room = (self.radius + other.radius) * _ELBOW_ROOM
            dx, dy = place.x - u, place.y - v
            if other is not self and (apart := math.sqrt(dx * dx + dy * dy)) < room:
                if not apart:  # on one spot, each takes a direction of its own
                    dx, dy = Vector2.RIGHT.rotated(self._id_ * 2.4)
                share = (1 - apart / room) / (apart or 1.0)
                x, y = x + dx * share, y + dy * share
        return Vector2(x, y)

    def _way_(self) -> list[Vector2]:
        rest = () if self._is_finished_ else self._path_[self._index_ :]
        return [self._place_(), *rest] if rest else []

    def _inspect(self) -> dict[str, object]:
        way = self._way_()
        return {"target": self.target_position, "path": [way + way[-2:0:-1]] if way else None}

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        distances = ("path_desired_distance", "target_desired_distance", "path_max_distance")
        check_fields(values, **dict.fromkeys(("radius", *distances), between(0, 1_000_000)))


class Crowd:
    """Where the agents that avoid each other stood when the first of them asked in this frame."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree, self._side = tree, 1.0
        self._moment: object = None
        self._squares: dict[tuple[float, float], list[tuple[NavigationAgent2D, Vector2]]] = {}

    def near(self, place: Vector2) -> Iterator[tuple[NavigationAgent2D, Vector2]]:
        if (moment := moment_of(self._tree)) != self._moment:
            self._moment, self._squares = moment, {}
            agents = self._tree.index.of_type(NavigationAgent2D)
            agents = [a for a in agents if a.avoidance_enabled and isinstance(a._parent_, Node2D)]
            self._side = max([1.0, *(agent.radius * 2 * _ELBOW_ROOM for agent in agents)])
            for agent in agents:
                at = agent._place_()
                square = at.x // self._side, at.y // self._side
                self._squares.setdefault(square, []).append((agent, at))
        x, y = place.x // self._side, place.y // self._side
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                yield from self._squares.get((x + dx, y + dy), ())
