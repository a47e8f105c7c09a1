"""Fifty thousand fireflies. Run `graftwood run --scene swarm`, change a number here, and save.

Each firefly turns with its neighbours, and flashes a little sooner when they do, so the flock
draws itself into streams and its lights into waves. Neighbours are those in the same cell of a
coarse grid, which makes the cost grow with the flock and not with its square.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graftwood import Canvas, Column, InputEvent, Node2D, Swarm, Vector2

Array = NDArray[Any]

SPEED = 42.0
ALIGN = 3.0  # how hard each turns with its neighbours
SPACING = 0.8  # how hard each leaves a crowd
WANDER = 2.5  # how much each goes its own way
WIND = 2.5
LURE = 5.0  # how hard the lantern draws them; hold the mouse button to scatter them
REACH = 90.0
FLASHES = 0.45  # each second
SYNC = 2.5  # how much a flash follows the neighbours'
CELL = 10

GLOW = [
    (0.00, (0.16, 0.30, 0.85, 0.45)),
    (0.45, (0.10, 0.70, 0.75, 0.55)),
    (0.75, (0.65, 0.95, 0.35, 0.75)),
    (1.00, (1.00, 0.95, 0.65, 1.00)),
]
_PALETTE = np.column_stack(
    [
        np.interp(np.linspace(0, 1, 64), [at for at, _ in GLOW], [c[part] for _, c in GLOW])
        for part in range(4)
    ]
).astype(np.float32)


class Night(Node2D):
    def _draw(self, canvas: Canvas) -> None:
        canvas.draw_rect((0, 0, *self.game.config.viewport), "#05060f")


class Lantern(Node2D):
    """Follows the mouse, or the arrow keys."""

    def _input(self, event: InputEvent) -> None:
        if event.is_motion:
            self.global_position = self.get_global_mouse_position()

    def _process(self, dt: float) -> None:
        self.position += self.game.input.get_vector() * 160 * dt

    def _draw(self, canvas: Canvas) -> None:
        for radius in range(14, 2, -2):
            canvas.draw_circle((0, 0), radius, "#ffb34d22")
        canvas.draw_circle((0, 0), 2.5, "#fff6d5")


class Fireflies(Swarm):
    population: int = 50_000

    xs = Column(0.0, np.float32)
    ys = Column(0.0, np.float32)
    rotations = Column(0.0, np.float32)
    phases = Column(0.0, np.float32)
    quirks = Column(0.0, np.float32)  # from -1 to 1, so that no two fly alike
    colors = Column((0.0, 0.0, 0.0, 0.0), np.float32)

    def _process(self, dt: float) -> None:
        width, height = self.game.config.viewport
        self.keep_population(width, height)
        across, down = width // CELL + 1, height // CELL + 1
        cells = (self.ys / CELL).astype(np.intp) * across + (self.xs / CELL).astype(np.intp)
        cells = cells.clip(0, across * down - 1)
        crowd = blur(np.bincount(cells, minlength=across * down).reshape(down, across))

        def around(values: Array) -> Array:
            """The mean of `values` near each cell."""
            total = np.bincount(cells, values, across * down).reshape(down, across)
            return blur(total) / np.maximum(crowd, 1)

        def turn(cos: Array, sin: Array, x: Array, y: Array) -> Array:
            """How far each angle should turn toward the (x, y) of its cell."""
            x, y = x.astype(np.float32).take(cells), y.astype(np.float32).take(cells)
            return np.asarray((y * cos - x * sin) * dt)

        cos, sin = np.cos(self.rotations), np.sin(self.rotations)
        pull_x, pull_y = self.pull(across, down)
        away_y, away_x = np.gradient(-np.log(crowd + 1) * SPACING * CELL)
        pull_x += ALIGN * around(cos) + away_x
        pull_y += ALIGN * around(sin) + away_y
        self.rotations += turn(cos, sin, pull_x, pull_y)
        self.rotations += np.sin(self.quirks * (900 + self.game.frame % 3600 / 20)) * (WANDER * dt)
        stride = (1 + 0.3 * self.quirks) * (SPEED * dt)
        self.xs = wrap(self.xs + cos * stride, width)
        self.ys = wrap(self.ys + sin * stride, height)

        cos, sin = np.cos(self.phases), np.sin(self.phases)
        hurry = turn(cos, sin, around(cos), around(sin)) * SYNC
        self.phases = wrap(self.phases + hurry + math.tau * FLASHES * dt, math.tau)
        glow = (cos + 1) / 2
        self.colors = _PALETTE.take((glow * glow * 63).astype(np.intp), axis=0)

        if self.game.input.is_pressed("click") or self.game.input.is_pressed("accept"):
            self.scatter(self.get_node("../Lantern", Lantern).position, dt)

    def pull(self, across: int, down: int) -> tuple[Array, Array]:
        """Where the wind and the lantern would have each cell's fireflies go."""
        y, x = (np.mgrid[:down, :across] + 0.5) * CELL
        time = self.game.frame / 600
        wind = 2 * np.sin(x / 110 + time * 3) + 2 * np.cos(y / 70 - time * 2) + time
        lantern = self.get_node("../Lantern", Lantern)
        dx, dy = lantern.x - x, lantern.y - y
        distance = np.hypot(dx, dy) + 1
        lure = LURE * np.exp(-((distance / REACH) ** 2)) / distance
        inward = 0.7 * (1 - 30 / distance)
        return (
            WIND * np.cos(wind) + lure * (inward * dx - dy),
            WIND * np.sin(wind) + lure * (inward * dy + dx),
        )

    def scatter(self, center: Vector2, dt: float) -> None:
        near = self.in_circle(center, REACH)
        away = np.arctan2(self.ys[near] - center.y, self.xs[near] - center.x)
        self.rotations[near], self.phases[near] = away, 0
        self.xs[near] += np.cos(away) * SPEED * 3 * dt
        self.ys[near] += np.sin(away) * SPEED * 3 * dt

    def keep_population(self, width: int, height: int) -> None:
        """So that editing `population` shows at once."""
        missing = self.population - self.count
        if missing < 0:
            self.remove(np.arange(self.population, self.count))
        elif missing:
            chance = np.random.default_rng(self.game.rng.getrandbits(64))
            x, y, turn, phase, quirk = chance.random((5, missing))
            self.spawn(
                missing,
                xs=x * width,
                ys=y * height,
                rotations=turn * math.tau,
                phases=x * 14 + y * 5 + phase * 3,
                quirks=2 * quirk - 1,
            )


def blur(grid: Array) -> Array:
    for axis in (0, 1):
        grid = (np.roll(grid, 1, axis) + 2 * grid + np.roll(grid, -1, axis)) / 4
    return grid


def wrap(values: Array, size: float) -> Array:
    return np.asarray(values - np.floor(values / size) * size)
