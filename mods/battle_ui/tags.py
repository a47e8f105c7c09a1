"""What is written on the board: health and statuses by each fighter, and turns on each patch."""

from graftwood import Canvas, Vector2, transient
from graftwood.tactics import CellState, Entity, Grid, Unit
from mods.battle_stage import show

from .controls import Controls, covers
from .marks import OnBoard
from .preview import blow_of
from .theme import GOLD, GREEN, INK, RED, WHITE, draw_health, draw_statuses, lightened

BAR_WIDTH = 24


class Tags(OnBoard):
    """Over the fighters, and under the numbers that pop up."""

    z_index = 25
    _places: list[Vector2] = transient([])

    def _process(self, dt: float) -> None:
        super()._process(dt)
        places = [e.position + e.offset for e in self.controls.battle.grid.entities()]
        if places != self._places:
            self._places = places
            self.queue_redraw()

    def _draw(self, canvas: Canvas) -> None:
        controls = self.controls
        grid, preview = controls.battle.grid, blow_of(controls)
        if controls.battle.result:
            return
        scale, entities = screen_scale(grid), grid.entities()
        for patch in patches_of(grid):
            state = min(patch, key=lambda each: (is_hidden(each), -sum(each.cell), each.cell))
            canvas.set_transform(corner_of(state), 0, scale)
            draw_turns(canvas, state, *((-18, -14) if grid.entity_at(state.cell) else (0, -13)))
        for entity in entities:
            is_scenery = not isinstance(entity, Unit) and entity.cell != controls.cursor
            if is_scenery and entity.hp == entity.max_hp:
                continue
            canvas.set_transform(entity.position + Vector2(show.lean_of(entity), 0), 0, scale)
            head = -round(show.height(entity) * show.UNIT_HEIGHT / scale.y)
            draw_tag(canvas, controls, entity, head, preview.change_of(entity))


def patches_of(grid: Grid) -> list[list[CellState]]:
    """The states that will run out, grouped where they touch and have one kind, owner and count."""
    left = {state.cell: state for state in grid.states() if state.turns is not None}
    patches = []
    while left:
        patch = [left.popitem()[1]]
        for state in patch:
            for cell in grid.neighbors(state.cell, diagonal=True):
                if cell in left and _likeness(left[cell]) == _likeness(state):
                    patch.append(left.pop(cell))
        patches.append(patch)
    return patches


def _likeness(state: CellState) -> tuple[object, ...]:
    return type(state), state.owner, state.turns


def corner_of(state: CellState) -> Vector2:
    return state.position + Vector2(0, state.grid.cell_width / 4)


def is_hidden(state: CellState) -> bool:
    return any(e.cell == state.cell or covers(e, corner_of(state)) for e in state.grid.entities())


def screen_scale(grid: Grid) -> Vector2:
    """What undoes the camera's zoom, so that the letters are as small and sharp as the HUD's."""
    zoom = round(grid.to_screen((1, 0)).x - grid.to_screen().x, 3)
    return Vector2(1, 1) / zoom


def draw_tag(canvas: Canvas, controls: Controls, entity: Entity, head: int, change: int) -> None:
    """It is under the feet, unless someone's face is there."""
    grid, (column, row), y = controls.battle.grid, entity.cell, 3
    is_home = entity.position == grid.cell_to_local(entity.cell)
    hides_someone = grid.entity_at((column - 1, row - 1))
    if is_home and grid.entity_at((column + 1, row + 1)):
        y = head = head - 4
    draw_health(canvas, entity, (-BAR_WIDTH // 2, y), BAR_WIDTH, change)
    draw_statuses(canvas, entity, BAR_WIDTH // 2 + 2, y - 3, medals=False)
    if change:
        draw_change(canvas, entity, change, head, beside=hides_someone is not None)
    elif entity is controls.hero and controls.is_choosing and not hides_someone:
        at = (-6, head - 14)
        canvas.draw_texture("art_battle:cursor.png", at, region=(0, 0, 13, 14), color=GOLD)


def draw_change(canvas: Canvas, entity: Entity, change: int, head: int, beside: bool) -> None:
    """A bubble that points at it, with the HP that it would lose or gain."""
    text = "KO" if entity.hp + change <= 0 else f"{change:+}"
    color, width = GREEN if change > 0 else RED, max(len(text) * 11 + 4, 26)
    if beside:
        x, y, tip = 24, -36, [(24, -30), (24, -22), (19, -26)]
    else:
        x, y, tip = -width // 2, head - 27, [(-4, head - 6), (4, head - 6), (0, head - 1)]
    canvas.draw_rect((x, y, width, 21), INK)
    canvas.draw_rect((x, y, width, 21), color, filled=False)
    canvas.draw_polygon(tip, color)
    canvas.draw_text(text, (x + width // 2 + 1, y), WHITE, font_size=16, align="center")


def draw_turns(canvas: Canvas, state: CellState, x: float, y: float) -> None:
    """The turns that it has left, on the colour of its owner's card."""
    if state.turns is not None:
        color = lightened(state.owner.color) if isinstance(state.owner, Entity) else WHITE
        half = 1 + 3 * len(str(state.turns))
        canvas.draw_rect((x - half - 1, y, 2 * half + 1, 11), INK)
        canvas.draw_rect((x - half, y + 1, 2 * half - 1, 9), color)
        canvas.draw_text(str(state.turns), (x, y), INK, align="center")
