"""The commonest move, along level ground, which needs none of a `Mover`'s three casts."""

from bisect import bisect_left
from typing import TYPE_CHECKING

from graftwood.nodes.physics.contact import Collision2D, collision, sweep
from graftwood.nodes.physics.stands import Boxed, Stand
from graftwood.nodes.physics.world import World
from graftwood.scene.node import Node
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.physics.objects import CollisionObject2D

_AHEAD = 48.0
"""How far to each side the ground is surveyed."""
_LONGEST = 12.0
_CLEAR = 0.01
"""Pixels: a gap or an overlap that neither `SKIN` nor rounding can put in doubt."""
_UP = Vector2.UP
_new = tuple.__new__


class Foothold:
    """A row of equal boxes under a flat sole, with nothing of any map in the way above it.

    A body whose bounds stay from `start` to `end` stands on it. Other bodies are not looked at.
    """

    __slots__ = ("boxes", "edges", "end", "known", "maps", "owner", "parts", "start")

    def __init__(self, world: World, stand: Stand, owner: Node, drop: float) -> None:
        left, top, right, feet = stand.bounds
        self.owner, self.maps = owner, world.maps(stand.mask)
        self.parts = world.parts_of(owner)
        self.known = left - _AHEAD, right + _AHEAD, stand.y, drop
        self.start, self.end = left - _AHEAD, right + _AHEAD
        around = self.start, top - _CLEAR, self.end, feet + drop + _CLEAR
        near = world.boxes(around, stand.mask, ())
        near = [box for box in near if box[4].owner is owner or box[4].cell is not None]
        self.boxes = _row(near, stand, owner)
        self.edges = [box[2] for box in self.boxes]
        if not (self.boxes and stand.sole):
            self.start = self.end
            return
        heel, toe = stand.x + stand.sole[0], stand.x + stand.sole[1]
        self.start = max(self.start, self.boxes[0][0] - (toe - left) + _CLEAR)
        self.end = min(self.end, self.edges[-1] + (right - heel) - _CLEAR)
        for a, _, c, _, _ in (box for box in near if box not in self.boxes):
            if a > left:
                self.end = min(self.end, a)
            else:
                self.start = max(self.start, c)


def _row(near: list[Boxed], stand: Stand, owner: Node) -> list[Boxed]:
    """The boxes that lie side by side under the sole, in the order in which a cast tries them."""
    (_, _, _, feet), depth = stand.bounds, stand.shapes[0].bounds[3]
    row: list[Boxed] = []
    for box in near:
        a, b, _, _, (shape, _, y, whose, up, _, _) = box
        is_floor = whose is owner and shape.is_box and up in (None, _UP)
        if is_floor and b == feet and stand.y - y == shape.bounds[1] - depth:
            if row and a == row[-1][2] and shape is row[-1][4].shape and y == row[-1][4].y:
                row.append(box)
            elif not row or row[-1][2] < stand.x:
                row = [box]
    return row


def stride(
    world: World, body: "CollisionObject2D", floor: Node, x: float, y: float, drop: float
) -> Collision2D | None:
    """What a body meets if `y` presses it onto the level `floor`, and nothing else is near.

    The move then ends `x` further on, and no cast within `drop` below would change it.
    None leaves the question to a `Mover`.
    """
    stand = world.stands[body]
    if stand.sole is None or not (_CLEAR <= y < _LONGEST and abs(x) + abs(drop) < _LONGEST):
        return None
    left, top, right, feet = stand.bounds
    start = (left + x if x < 0.0 else left) - _CLEAR
    end = (right if x < 0.0 else right + x) + _CLEAR
    drop = drop if drop > y else y
    foothold: Foothold | None = stand.foothold
    if foothold is not None:
        first, last, level, depth = foothold.known
        if not (
            first < start
            and end < last
            and level == stand.y
            and drop <= depth
            and foothold.owner is floor
            and foothold.maps == world.maps(stand.mask)
            and foothold.parts is world.parts_of(floor)
        ):
            foothold = None
    if foothold is None:
        if floor in world.below.get(body, ()):
            return None
        foothold = stand.foothold = Foothold(world, stand, floor, drop + 0.5)
    if start <= foothold.start or end >= foothold.end:
        return None
    for node in world.bodies.near((start, top - _CLEAR, end, feet + drop + _CLEAR), stand.mask):
        if node is not body and node is not floor and node not in world.below.get(body, ()):
            return None
    heel, toe = stand.x + stand.sole[0], stand.x + stand.sole[1]
    index = bisect_left(foothold.edges, heel - _CLEAR)
    a, _, c, _, part = foothold.boxes[index]
    if c < heel + _CLEAR:
        return _at_seam(stand, foothold.boxes[index : index + 2], x, y)
    middle = ((a if a > heel else heel) + (c if c < toe else toe)) / 2
    return _new(Collision2D, (floor, _UP, _new(Vector2, (middle + 0.0, feet + 0.0)), part[6]))


def _at_seam(stand: Stand, boxes: list[Boxed], x: float, y: float) -> Collision2D | None:
    """Which of two boxes is met first depends on the motion."""
    shape, soonest, floor = stand.shapes[0], None, None
    for *_, part in boxes:
        met = sweep(shape, stand.x - part.x, stand.y - part.y, part, x, y)
        if met and (soonest is None or met[0] < soonest[0]):
            soonest, floor = met, part
    if floor and soonest and soonest[1:] == (0.0, _UP):
        return collision(shape, stand.x, stand.y, floor, _UP)
    return None
