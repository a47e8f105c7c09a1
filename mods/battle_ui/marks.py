"""Previews on the floor: where the hero can go or aim, and what would follow."""

from collections.abc import Collection, Sequence

from graftwood import AnimatedSprite, Canvas
from graftwood.tactics import Cell, Grid

from .controls import WAYS, Controls, View
from .preview import preview_of
from .theme import BLUE, GOLD, INK, RED, WHITE, dress_as


class OnBoard(View):
    """It draws in the grid's coordinates."""

    def _process(self, dt: float) -> None:
        if self.controls.changed:
            self.global_position = self.controls.battle.grid.global_position
            self.queue_redraw()


class Reach(OnBoard):
    """Over the cell states. On those it is only a frame, so that each can be seen."""

    z_index = -1

    def _draw(self, canvas: Canvas) -> None:
        controls = self.controls
        grid, cells = controls.battle.grid, reach_of(controls)
        fill, frame = ("#ffc84870", "#ffc848") if controls.ability else ("#4a90f0a0", "#6ab0ff")
        for cell in cells:
            if grid.state_at(cell):
                mark(canvas, grid, cell, "outline", frame)
            else:
                mark(canvas, grid, cell, "fill", fill)
        draw_border(canvas, grid, cells, GOLD if controls.ability else "#c2f0f2")


class Marks(OnBoard):
    """Over the cell states. Its child "Ghost" stands where the order would leave someone."""

    z_index = -1

    def _process(self, dt: float) -> None:
        super()._process(dt)
        if self.controls.changed:
            ghost, preview = self.get_node("Ghost", AnimatedSprite), preview_of(self.controls)
            dress_as(ghost, preview.mover)
            if preview.mover and preview.end:
                ghost.position = preview.mover.grid.cell_to_local(preview.end)

    def _draw(self, canvas: Canvas) -> None:
        controls = self.controls
        grid, hero, ability = controls.battle.grid, controls.hero, controls.ability
        if not controls.is_choosing or hero is None:
            return
        preview, cursor = preview_of(controls), controls.cursor
        mark(canvas, grid, hero.cell, "outline", GOLD)
        if ability and ability.aim != "cell" and not ability.why_unusable():
            color = RED if ability.aim in ("enemy", "front") else "#a9d36a"
            for cell in ability.targets():
                mark(canvas, grid, cell, "fill", color)
        if ability and ability.paint:
            for cell in preview.area:
                mark(canvas, grid, cell, "fill", "#1f1a2e80")
                if ability.icon:
                    corner = grid.cell_to_local(cell) - (6, 7)
                    canvas.draw_texture(ability.icon, corner, size=(12, 12))
            draw_border(canvas, grid, preview.area, WHITE)
        if cursor:
            mark(canvas, grid, cursor, "outline", RED if preview.refusal else WHITE)
        if cursor and ability and ability.needs_sight and ability.in_range(cursor):
            is_clear = grid.sees(hero.cell, cursor)
            draw_trail(canvas, grid, (hero.cell, cursor), WHITE if is_clear else RED)
        if preview.mover and preview.end:
            walked = (preview.mover.cell, *preview.steps)
            mark(canvas, grid, preview.end, "outline", BLUE if preview.carried else WHITE)
            draw_trail(canvas, grid, (walked[-1], *preview.carried), GOLD)
            draw_trail(canvas, grid, walked, WHITE)


def reach_of(controls: Controls) -> list[Cell]:
    """Where the hero can walk to, or where the picked ability carries."""
    hero, ability = controls.hero, controls.ability
    if hero is None or not controls.is_choosing:
        return []
    if ability is None:
        ends = (cell for route in hero.routes() for cell in (route.steps[-1], route.end))
        return list(dict.fromkeys((hero.cell, *ends))) if hero.points else []
    if ability.aim == "front" or ability.why_unusable():
        return []
    near = filter(ability.in_range, hero.grid.cells())
    return [cell for cell in near if not ability.needs_sight or hero.grid.sees(hero.cell, cell)]


def mark(canvas: Canvas, grid: Grid, cell: Cell, shape: str, color: str) -> None:
    width = grid.cell_width
    corner = grid.cell_to_local(cell) - (width / 2, width / 4)
    canvas.draw_texture(
        f"art_battle:mark_{shape}.png", corner, size=(width, width / 2), color=color
    )


def draw_border(canvas: Canvas, grid: Grid, cells: Collection[Cell], color: str) -> None:
    inside = set(cells)
    for x, y in cells:
        for dx, dy in WAYS.values():
            if (x + dx, y + dy) not in inside:
                start = grid.cell_to_local((x + (dx + dy) / 2, y + (dy + dx) / 2))
                end = grid.cell_to_local((x + (dx - dy) / 2, y + (dy - dx) / 2))
                canvas.draw_line(start, end, color, 1)


def draw_trail(canvas: Canvas, grid: Grid, cells: Sequence[Cell], color: str) -> None:
    if len(cells) > 1:
        points = [grid.cell_to_local(cell) for cell in cells]
        for ink, width in ((INK, 3.5), (color, 1.5)):
            canvas.draw_polyline(points, ink, width)
            canvas.draw_ellipse(points[-1], (3 + width / 2, 1 + width / 2), ink)
