"""Keep each fighter in view when another stands straight in front of it.

Their pictures lean apart within their cells.
"""

from dataclasses import dataclass

from graftwood import Vector2
from graftwood.tactics import Entity, Grid

LEAN, TALL_LEAN = 6, 10
"""Pixels to each side, for an ordinary fighter in front and for a tall one."""


@dataclass
class Leaning:
    """On an entity whose picture is so many pixels to the right of its place."""

    by: int = 0


def lean_of(entity: Entity) -> int:
    return entity.data(Leaning).by if entity.has_data(Leaning) else 0


def is_tall(entity: Entity) -> bool:
    return entity.offset.y < -16


def make_room(grid: Grid) -> None:
    """Move each picture a pixel toward where it should be."""
    wanted: dict[Entity, int] = {}
    for front in sorted(grid.entities(), key=lambda entity: entity.cell):
        x, y = front.cell
        for steps in (1, 2) if is_tall(front) else (1,):
            if behind := grid.entity_at((x - steps, y - steps)):
                side = wanted.setdefault(behind, -TALL_LEAN if is_tall(front) else -LEAN)
                wanted.setdefault(front, -side)
    for entity in grid.entities():
        if gap := wanted.get(entity, 0) - lean_of(entity):
            step = 1 if gap > 0 else -1
            entity.data(Leaning).by += step
            entity.offset += Vector2(step, 0)
