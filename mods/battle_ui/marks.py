"""Previews on the floor: where the hero can go or aim, and what would follow."""

from collections.abc import Sequence

from graftwood import Canvas, Node2D
from graftwood.tactics import Cell, Grid, Unit
from mods.battle_abilities import Ability

from .controls import Controls, controls_of
from .theme import BLUE, GOLD, INK, RED, WHITE


class Marks(Node2D):
    z_index = -1

    def _process(self, dt: float) -> None:
        self.global_position = controls_of(self).battle.grid.global_position
        self.queue_redraw()

    def _draw(self, canvas: Canvas) -> None:
        controls = controls_of(self)
        grid, hero = controls.battle.grid, controls.hero
        if not controls.is_choosing or hero is None:
            return
        if controls.ability:
            draw_aim(canvas, controls, hero, controls.ability)
        elif hero.can_act():
            draw_walk(canvas, controls, hero)
        mark(canvas, grid, hero.cell, "outline", GOLD)
        if controls.cursor:
            mark(canvas, grid, controls.cursor, "outline", WHITE)


def mark(canvas: Canvas, grid: Grid, cell: Cell, shape: str, color: str) -> None:
    width = grid.cell_width
    corner = grid.cell_to_local(cell) - (width / 2, width / 4)
    canvas.draw_texture(
        f"art_battle:mark_{shape}.png", corner, size=(width, width / 2), color=color
    )


def draw_trail(canvas: Canvas, grid: Grid, cells: Sequence[Cell], color: str) -> None:
    if len(cells) > 1:
        points = [grid.cell_to_local(cell) for cell in cells]
        for ink, width in ((INK, 4), (color, 2)):
            canvas.draw_polyline(points, ink, width)
            canvas.draw_ellipse(points[-1], (3 + width / 2, 1 + width / 2), ink)


def draw_walk(canvas: Canvas, controls: Controls, hero: Unit) -> None:
    grid = hero.grid
    for cell in dict.fromkeys(c for route in hero.routes() for c in (route.steps[-1], route.end)):
        mark(canvas, grid, cell, "fill", "#72c8e050")
        mark(canvas, grid, cell, "outline", "#c2f0f250")
    if route := controls.route():
        draw_trail(canvas, grid, (hero.cell, *route.steps), WHITE)
        draw_trail(canvas, grid, route.trail[len(route.steps) - 1 :], GOLD)
        mark(canvas, grid, route.end, "outline", BLUE)


def draw_aim(canvas: Canvas, controls: Controls, hero: Unit, ability: Ability) -> None:
    grid, cursor = hero.grid, controls.cursor
    if ability.why_unusable():
        return
    for cell in grid.cells() if ability.aim != "front" else ():
        if ability.in_range(cell) and (not ability.needs_sight or grid.sees(hero.cell, cell)):
            mark(canvas, grid, cell, "fill", "#ffd75e40")
    for cell in ability.targets() if ability.aim != "cell" else ():
        mark(canvas, grid, cell, "fill", "#e3603bc0")
    if cursor is None or ability.why_not_at(cursor):
        return
    for cell in ability.area(cursor):
        mark(canvas, grid, cell, "fill", "#e3603b90")
        mark(canvas, grid, cell, "outline", GOLD)
    if ability.needs_sight:
        draw_trail(canvas, grid, (hero.cell, cursor), RED)
    if ability.push and (target := grid.entity_at(cursor)) and target is not hero:
        trail = target.preview_push(hero.cell.direction_to(cursor), ability.push)
        draw_trail(canvas, grid, (cursor, *trail), GOLD)
