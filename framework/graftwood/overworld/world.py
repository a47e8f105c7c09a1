"""The root of an overworld scene, which answers questions about the world as a whole."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from graftwood import GraftwoodError, Node, Node2D, Vector2, transient
from graftwood.kit import (
    between_frames,
    cached,
    current_camera,
    is_live,
    is_ready,
    nodes_of_type,
    tree_version,
)
from graftwood.overworld.behaviors import Behaviors
from graftwood.overworld.terrain import ABYSS, Ground, HeightMap, Terrain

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
    """In units a second squared."""
    water_level: float | None = None
    water_min: float = ABYSS
    camera_distance: float = 10.0
    director: Node | None = None
    shadow: str = ""
    emotes: str = ""
    foot_margin: float = 2.0
    sounds: dict[str, str] = {}

    _surveyed_: object = transient(None)
    _player_: "Player | None" = transient(None)
    _actors_: "tuple[Actor, ...] | None" = transient(None)
    _terrain_: Terrain | None = transient(None)
    _land_: HeightMap | None = transient(None)
    _solids_: "dict[Body, None]" = transient({})
    _view_: tuple[float, float, float, float, float] | None = transient(None)
    """Left, top, right and bottom of the picture in units, and the z of the camera."""

    @property
    def player(self) -> "Player | None":
        """The first `Player` in this world."""
        self._survey_()
        return self._player_

    @property
    def actors(self) -> "tuple[Actor, ...]":
        """Every `Actor` in this world, in tree order. It is cheap to ask on every frame."""
        self._survey_()
        if self._actors_ is None:
            from graftwood.overworld.actor import Actor

            self._actors_ = tuple(self._find_(Actor))
        return self._actors_

    @property
    def terrain(self) -> Terrain | None:
        """The first `Terrain` in this world."""
        self._survey_()
        return self._terrain_

    @property
    def in_cutscene(self) -> bool:
        """Whether a `director` is running."""
        return self.director is not None and is_live(self.director)

    @property
    def water_surface(self) -> float | None:
        """The height at which floating actors ride, or None with no water."""
        return None if self.water_level is None else max(self.water_level, self.water_min - 0.5)

    def project(self, point: Sequence[float]) -> Vector2:
        """Where a point of the world is drawn, in this node's own coordinates."""
        return Vector2(point[0] * self.unit, -(point[1] + point[2]) * self.unit)

    def get_ground(self, point: Sequence[float]) -> Ground:
        """What the cell under a point is made of."""
        terrain = self.terrain
        return terrain.get_cell(point[0], point[2]) if terrain and self._land_ else _PLAIN

    def get_height(self, point: Sequence[float]) -> float:
        """The top of the terrain under a point. It is far below over water and pits."""
        self._survey_()
        return self._height_(point[0], point[2], None)

    def is_clear(self, start: Sequence[float], end: Sequence[float]) -> bool:
        """Whether no terrain touches the straight line between two points."""
        self._survey_()
        count = max(1, math.ceil(math.dist(start, end) / _SIGHT_STEP))
        for index in range(count + 1):
            x, y, z = (a + (b - a) * index / count for a, b in zip(start, end, strict=True))
            if self._height_(x, z, None) >= y:
                return False
        return True

    def get_traits(self, name: str) -> tuple[str, ...]:
        """The traits that mods give to a behaviour or a condition."""
        return cached(self.game, Behaviors).traits_of(name)

    def _height_(self, x: float, z: float, body: "Body | None") -> float:
        """The ground as `body` meets it, with solid bodies and perhaps the water's surface."""
        land = self._land_
        if land is None:
            top = 0.0
        elif 0 <= x < land.width and 0 <= z < land.depth:
            top = land.tops[int(z)][int(x)]
            if top == ABYSS and body and land.grounds[int(z)][int(x)].kind == "water":
                surface = self.water_surface if "floats" in body.traits else None
                top = top if surface is None else surface
        else:
            top = ABYSS
        if self._solids_ and body and body not in self._solids_:
            for solid in self._solids_:
                left, bottom, near = solid.place
                if (
                    abs(x - left) < SOLID_REACH
                    and abs(z - near) < SOLID_REACH
                    and solid.is_inside_tree()
                ):
                    top = max(top, bottom + SOLID_HEIGHT)
        return top

    def _survey_(self) -> None:
        """Find the player and the terrain again, if the tree has changed."""
        if (version := tree_version(self)) is None or self._surveyed_ is not version:
            from graftwood.overworld.player import Player

            self._player_ = next(self._find_(Player), None)
            self._terrain_ = next(self._find_(Terrain), None)
            self._actors_ = None
            land = self._terrain_._grid_() if self._terrain_ else None
            self._land_ = land if land and land.depth else None
            self._surveyed_ = version

    def _find_(self, kind: type[N]) -> Iterator[N]:
        """From the tree's index where it can, so that a spawn costs no walk of the world."""
        if not (self.is_inside_tree() and is_ready(self)):
            return iter(self.find_children(kind))
        return filter(self._holds_, nodes_of_type(self.game, kind))

    def _holds_(self, node: Node) -> bool:
        world = node.find_parent(Overworld)
        return world is not None and (world is self or self._holds_(world))

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "exit":
            cached(self.game, Behaviors).audit(None)
        elif what == "restore" or (what == "enter" and is_ready(self)):
            between_frames(self.game, self._audit_)  # a reload has yet to merge its scenes

    def _audit_(self) -> None:
        if self.is_inside_tree():
            cached(self.game, Behaviors).audit(self)

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        if not 0 < values.get("unit", 1) < math.inf:
            raise GraftwoodError("`unit` is the pixels to a unit, so it must be above 0.")

    def _advance_(self, dt: float) -> None:
        camera = current_camera(self.game)
        self._view_ = None
        if camera is not None:
            x, y, width, height = camera.get_visible_rect()
            left, top = self.to_local((x, y)) / self.unit
            right, bottom = self.to_local((x + width, y + height)) / self.unit
            edge, eye = VIEW_MARGIN, -(top + bottom) / 2 - self.camera_distance
            self._view_ = (left - edge, top - edge, right + edge, bottom + edge, eye)


def world_of(node: Node) -> Overworld:
    world = node.find_parent(Overworld)
    if world is None:
        raise GraftwoodError(
            f'"{node.name}" is not in an overworld. Put it below a node of type "Overworld".'
        )
    return world
