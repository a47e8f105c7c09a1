"""The scenery around a grid, and the camera on it."""

from graftwood import Camera2D, Canvas, Node2D, Sprite, Vector2, drawn, transient
from graftwood.tactics import Grid

from .crowding import is_tall, lean_of, make_room

BLOCK = Vector2(40, 36)
ROOM = Vector2(600, 280)
"""What the HUD leaves of the viewport."""


class Stage(Node2D):
    """A child of the grid. Its "Props" last for one action."""

    y_sort = True
    focus: Vector2 | None = None
    _shadows: list[Vector2] = transient([])

    @property
    def grid(self) -> Grid:
        grid = self.get_parent()
        assert isinstance(grid, Grid), "a Stage is a child of a Grid"
        return grid

    @property
    def camera(self) -> Camera2D:
        return self.get_node("Camera", Camera2D)

    def _ready(self) -> None:
        self._process(0)

    def _process(self, dt: float) -> None:
        grid, floor = self.grid, self.get_node("Floor", Floor)
        middle = grid.cell_to_local(((grid.width - 1) / 2, (grid.height - 1) / 2))
        if floor.shape != (shape := (grid.width, grid.height, grid.cell_width)):
            floor.shape = shape
            self._fit(middle)
        self.camera.position = middle if self.focus is None else self.focus
        self.camera.offset = Vector2(0, 4 if self.focus is None else -8)
        make_room(grid)
        if self._shadows != (places := [e.position + e.offset for e in grid.entities()]):
            self._shadows = places
            self.queue_redraw()

    def _fit(self, middle: Vector2) -> None:
        """Zoom so that the whole board shows, and keep the view on the backdrop."""
        grid, camera = self.grid, self.camera
        width = (grid.width + grid.height) * grid.cell_width / 2
        fit = min(ROOM.x / width, ROOM.y / (width / 2))
        camera.zoom = 1.5 if fit >= 1.5 else min(fit, 1.0)
        backdrop = self.get_node("Backdrop", Sprite)
        backdrop.position, backdrop.scale = middle, 1.5 / camera.zoom
        left, top, across, down = backdrop.get_rect()
        camera.limit_left, camera.limit_top = backdrop.to_global((left, top))
        camera.limit_right, camera.limit_bottom = backdrop.to_global((left + across, top + down))

    def _draw(self, canvas: Canvas) -> None:
        for entity in self.grid.entities():
            canvas.set_sort_origin(entity.y - 0.5)
            large = is_tall(entity)
            corner = entity.position + Vector2(lean_of(entity), 0) - ((14, 5) if large else (8, 3))
            canvas.draw_texture(f"art_cast:shadow{'_large' if large else ''}.png", corner)


class Floor(Node2D):
    z_index = -5
    tiles: list[str] = drawn(["art_battle:floor_grass.png", "art_battle:floor_moss.png"])
    tints: list[str] = drawn(["#c4cedc", "#ffffff"])
    """They keep the squares close in tone, so that what is marked on them stands out."""
    shape: tuple[int, int, float] = drawn((0, 0, 40.0))

    def _draw(self, canvas: Canvas) -> None:
        if grid := self.find_parent(Grid):
            scale = grid.cell_width / BLOCK.x
            for cell in sorted(grid.cells(), key=sum):
                corner = grid.cell_to_local(cell) - Vector2(20, 10) * scale
                tile = self.tiles[sum(cell) % len(self.tiles)]
                tint = self.tints[sum(cell) % len(self.tints)]
                canvas.draw_texture(tile, corner, size=BLOCK * scale, color=tint)
