"""The root of an overworld scene, which answers questions about the world as a whole."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.camera import current_camera
from graftwood.nodes.node2d import Node2D
from graftwood.overworld.behaviors import Behaviors
from graftwood.overworld.terrain import ABYSS, Grid, Ground, Terrain
from graftwood.scene.fields import transient
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor
    from graftwood.overworld.body import Body
    from graftwood.overworld.player import Player

N = TypeVar("N", bound=Node)

VIEW_MARGIN = 2.0
"""How many units outside the picture a body's feet may be while some of it shows."""
SOLID_REACH = 0.7
SOLID_HEIGHT = 1.0
_SIGHT_STEP = 0.125
_PLAIN = Ground()


class Overworld(Node2D):
    """Holds bodies, and perhaps a `Terrain`. With no rows of one, it is an endless plain at y = 0.

    - `unit`: pixels to a unit. The point (x, y, z) is drawn at (x, -z - y) times this.
    - `water_level`, `water_min`: where floating actors ride. None is a world with no water.
    - `camera_distance`: the depth, from the camera, of what is in the middle of the picture.
    - `director`: a node that is running a cutscene or a dialogue. It ends if the node goes.
    - `shadow`, `emotes`: a texture for under each body, and a sheet with a clip for each emote.
    - `foot_margin`: the pixels between a figure's feet and the bottom of its frame.
    - `sounds`: what `play_cue` plays, by cue. Each emote is a cue too.
    """

    y_sort: bool = True
    unit: float = 16.0
    gravity: float = 40.0
    water_level: float | None = None
    water_min: float = ABYSS
    camera_distance: float = 10.0
    director: Node | None = None
    shadow: str = ""
    emotes: str = ""
    foot_margin: float = 2.0
    sounds: dict[str, str] = {}

    _surveyed: object = transient(None)
    _player: "Player | None" = transient(None)
    _actors: "tuple[Actor, ...] | None" = transient(None)
    _terrain: Terrain | None = transient(None)
    _land: Grid | None = transient(None)
    _solids: "dict[Body, None]" = transient({})
    _view: tuple[float, float, float, float, float] | None = transient(None)
    """Left, top, right and bottom of the picture in units, and the z of the camera."""

    @property
    def player(self) -> "Player | None":
        """The first `Player` in this world."""
        self._survey()
        return self._player

    @property
    def actors(self) -> "tuple[Actor, ...]":
        """Every `Actor` in this world, in tree order. It is cheap to ask on every frame."""
        self._survey()
        if self._actors is None:
            from graftwood.overworld.actor import Actor

            self._actors = tuple(self._find(Actor))
        return self._actors

    @property
    def terrain(self) -> Terrain | None:
        self._survey()
        return self._terrain

    @property
    def in_cutscene(self) -> bool:
        return self.director is not None and is_live(self.director)

    @property
    def water_surface(self) -> float | None:
        return None if self.water_level is None else max(self.water_level, self.water_min - 0.5)

    def project(self, point: Sequence[float]) -> Vector2:
        """Where a point of the world is drawn, in this node's own coordinates."""
        return Vector2(point[0] * self.unit, -(point[1] + point[2]) * self.unit)

    def get_ground(self, point: Sequence[float]) -> Ground:
        """What the cell under a point is made of."""
        terrain = self.terrain
        return terrain.get_cell(point[0], point[2]) if terrain and self._land else _PLAIN

    def get_height(self, point: Sequence[float]) -> float:
        """The top of the terrain under a point. It is far below over water and pits."""
        self._survey()
        return self._height(point[0], point[2], None)

    def is_clear(self, start: Sequence[float], end: Sequence[float]) -> bool:
        """Whether no terrain touches the straight line between two points."""
        self._survey()
        count = max(1, math.ceil(math.dist(start, end) / _SIGHT_STEP))
        for index in range(count + 1):
            x, y, z = (a + (b - a) * index / count for a, b in zip(start, end, strict=True))
            if self._height(x, z, None) >= y:
                return False
        return True

    def get_traits(self, name: str) -> tuple[str, ...]:
        """The traits that mods give to a behaviour or a condition."""
        return self.game._tree.service(Behaviors).traits_of(name)

    def _height(self, x: float, z: float, body: "Body | None") -> float:
        """The ground as `body` meets it, with solid bodies and perhaps the water's surface."""
        land = self._land
        if land is None:
            top = 0.0
        elif 0 <= x < land.width and 0 <= z < land.depth:
            top = land.tops[int(z)][int(x)]
            if top == ABYSS and body and land.grounds[int(z)][int(x)].kind == "water":
                surface = self.water_surface if "floats" in body.traits else None
                top = top if surface is None else surface
        else:
            top = ABYSS
        if self._solids and body and body not in self._solids:
            for solid in self._solids:
                left, bottom, near = solid.place
                if abs(x - left) < SOLID_REACH and abs(z - near) < SOLID_REACH and solid._inside:
                    top = max(top, bottom + SOLID_HEIGHT)
        return top

    def _survey(self) -> None:
        """Find the player and the terrain again, if the tree has changed."""
        if not self._inside or self._tree is None or self._surveyed is not self._tree.plan:
            from graftwood.overworld.player import Player

            self._player = next(self._find(Player), None)
            self._terrain = next(self._find(Terrain), None)
            self._actors = None
            land = self._terrain._grid() if self._terrain else None
            self._land = land if land and land.depth else None
            self._surveyed = self._tree and self._tree.plan

    def _find(self, kind: type[N]) -> Iterator[N]:
        """From the tree's index where it can, so that a spawn costs no walk of the world."""
        if not (self._inside and self._is_ready and self._tree):
            return iter(self.find_children(kind))
        return (node for node in self._tree.plan.of_type(kind) if self in node._ancestors())

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "exit":
            self.game._tree.service(Behaviors).audit(None)
        elif what == "restore" or (what == "enter" and self._is_ready):
            if self.game._tree.faults.running.busy:
                self.game._request(self._audit)  # a reload has yet to merge its scenes
            else:
                self._audit()

    def _audit(self) -> None:
        if self._inside:
            self.game._tree.service(Behaviors).audit(self)

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        if not 0 < values.get("unit", 1) < math.inf:
            raise GraftwoodError("`unit` is the pixels to a unit, so it must be above 0.")

    def _advance(self, dt: float) -> None:
        camera = current_camera(self.game._tree)
        self._view = None
        if camera is not None:
            x, y, width, height = camera.get_visible_rect()
            left, top = self.to_local((x, y)) / self.unit
            right, bottom = self.to_local((x + width, y + height)) / self.unit
            edge, eye = VIEW_MARGIN, -(top + bottom) / 2 - self.camera_distance
            self._view = (left - edge, top - edge, right + edge, bottom + edge, eye)


def is_live(node: Node) -> bool:
    return node._inside and type(node) is not Placeholder


def world_of(node: Node) -> Overworld:
    world = node.find_parent(Overworld)
    if world is None:
        raise GraftwoodError(
            f'"{node.name}" is not in an overworld. Put it below a node of type "Overworld".'
        )
    return world
