"""A backdrop that scrolls more slowly than the world, and repeats without end."""

import math
from itertools import product

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.nodes.node2d import Node2D
from graftwood.scene.fields import stored
from graftwood.scene.vector import Vector2

_MOST_COPIES = 1024


class Parallax2D(Node2D):
    """Shifts and repeats the picture of all below it. Their positions stay as they are.

    - `scroll_scale`: how fast it scrolls with the camera: 0 stays on the screen, 1 in the world.
    - `scroll_offset`: moves it.
    - `autoscroll`: pixels a second at which it drifts by itself.
    - `repeat_size`: it repeats this far apart, as often as fills the view. 0 does not repeat.
    """

    scroll_scale: Vector2 = Vector2(1.0, 1.0)
    scroll_offset: Vector2 = Vector2()
    autoscroll: Vector2 = Vector2()
    repeat_size: Vector2 = Vector2()

    _drift_: Vector2 = stored(Vector2(), "_drift")

    _pacing_ = "scaled"

    def _advance_(self, dt: float) -> None:
        if any(self.autoscroll):
            self._drift_ += Vector2(*self.autoscroll) * dt

    def _copies_(self, to_window: Transform, view: tuple[float, ...]) -> list[Transform]:
        """`to_window` as it is for each copy that may be in `view`, a part of the window."""
        to_world, (left, top, right, bottom) = to_window.inverse(), view
        seen = to_world.bounds(left, top, right, bottom)
        center = to_world.apply(((left + right) / 2, (top + bottom) / 2))
        zoom = math.hypot(to_world.a, to_world.b)
        corner = center - Vector2(right - left, bottom - top) * (zoom / 2)  # as if not turned
        own = self._global_transform_()
        scales = math.hypot(own.a, own.b), math.hypot(own.c, own.d)
        shifts = []
        for axis in (0, 1):
            shift = corner[axis] * (1 - self.scroll_scale[axis])
            shift += self.scroll_offset[axis] + self._drift_[axis]
            step, first, last = abs(self.repeat_size[axis]) * scales[axis], 0, 0
            if step:  # one more at each end, for a picture that is centred or overhangs
                low, high = ((edge - shift - own[4 + axis]) // step for edge in seen[axis::2])
                first, last = int(low) - 1, int(high) + 1
            shifts.append([shift + n * step for n in range(first, last + 1)[: _MOST_COPIES + 1]])
        if len(shifts[0]) * len(shifts[1]) > _MOST_COPIES:
            raise GraftwoodError(
                f"it would repeat over {_MOST_COPIES} times in the view. Give it a larger picture "
                "and repeat_size."
            )
        return [Transform(x=x, y=y).then(to_window) for y, x in product(*shifts[::-1])]
