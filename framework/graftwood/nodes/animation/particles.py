"""Particles. Only each one's birth is state; where it is now follows from its age."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.batch import Batch
from graftwood.drawing.colors import WHITE, Color, to_rgba
from graftwood.nodes.checks import between, check_fields, each
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import frame_region
from graftwood.scene.clock import DT, to_frames
from graftwood.scene.fields import stored, watched
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_MOST = 100_000
_BORN, _X, _Y, _VX, _VY, _SCALE, _SPIN = range(7)


class Particles2D(Node2D):
    """Emits `amount` particles in each `lifetime`. It changes no roll of `game.rng`.

    - `emitting`: whether new ones are made. Setting it starts a cycle.
    - `one_shot`: stop after one cycle, and emit `finished` when the last particle is gone.
    - `explosiveness`: 0 spreads births over the cycle; 1 puts them all at its start.
    - `direction`, `spread`: where they fly, give or take `spread` degrees.
    - `emission_extents`: half the width and height of the box in which they are born.
    - `damping`: how fast they slow down, per second.
    - `texture`: "mod:file.png", or empty for squares of 1 pixel times their scale.
    - `scale_end`: multiplies the scale by the end of life.
    - `color_ramp`: colours to pass through over life, which multiply `color`.
    - `angular_velocity`: each spins at up to this many radians a second, either way.
    - `local_coords`: living particles move with the node.
    - `free_when_finished`: free the node after `finished`.
    - `hframes`, `vframes`: cut the texture into a grid of frames.
    - `anim_speed`: how many times each goes through those in its life. 0 keeps to its first.
    - `anim_offset_min`, `anim_offset_max`: how far through them it starts, from 0 to 1.
    """

    _added_ = dict.fromkeys(
        ("hframes", "vframes", "anim_speed", "anim_offset_min", "anim_offset_max"), "0.2"
    )

    emitting: bool = watched(True, "_switched_")
    amount: int = 8
    lifetime: float = 1.0
    one_shot: bool = False
    explosiveness: float = 0.0
    direction: Vector2 = Vector2(0.0, -1.0)
    spread: float = 45.0
    emission_extents: Vector2 = Vector2()
    initial_velocity_min: float = 20.0
    """The least speed at birth, in pixels a second."""
    initial_velocity_max: float = 40.0
    """The greatest speed at birth."""
    gravity: Vector2 = Vector2()
    """Their acceleration, in pixels a second squared."""
    damping: float = 0.0
    angular_velocity: float = 0.0
    texture: str = ""
    scale_amount_min: float = 1.0
    """The least scale at birth."""
    scale_amount_max: float = 1.0
    """The greatest scale at birth."""
    scale_end: float = 1.0
    color: Color = WHITE
    color_ramp: list[Color] = []
    local_coords: bool = False
    free_when_finished: bool = False
    hframes: int = 1
    vframes: int = 1
    anim_speed: float = 1.0
    anim_offset_min: float = 0.0
    anim_offset_max: float = 0.0
    if TYPE_CHECKING:
        _hframes_: int = 1
        _vframes_: int = 1
        _anim_speed_: float = 1.0
        _anim_offset_min_: float = 0.0
        _anim_offset_max_: float = 0.0

    _alive_: NDArray[np.float64] | None = stored(None, "_alive")
    _clock_: int = stored(0, "_clock")
    _phase_: int = stored(0, "_phase")

    finished = Signal()

    def restart(self) -> None:
        """Remove all particles, and start a cycle."""
        self._alive_, self._phase_, self.emitting = None, 0, True
        self.queue_redraw()

    def get_particle_count(self) -> int:
        """How many particles are alive."""
        return 0 if self._alive_ is None else len(self._alive_)

    def _switched_(self) -> None:
        self._phase_ = 0

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(
            values,
            amount=between(0, _MOST),
            lifetime=to_frames,
            explosiveness=between(0, 1),
            color=to_rgba,
            color_ramp=each(to_rgba),
            **{name: between(1, 4096) for name in ("hframes", "vframes") if name not in cls._kept_},
        )

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "restore":  # so that a game with no window finds these mistakes too
            for color in (self.color, *self.color_ramp):
                to_rgba(color)
            if self.texture:
                self.game.assets.image(self.texture)

    def _advance_(self, dt: float) -> None:
        if not self.emitting and self._alive_ is None:
            return
        life = to_frames(self.lifetime)
        self._clock_ += 1
        alive = self._alive_
        if alive is not None and self._clock_ - alive[0, _BORN] >= life:
            alive = alive[self._clock_ - alive[:, _BORN] < life]
        if self.emitting and (count := self._due_(life)):
            alive = self._born_(count) if alive is None else np.vstack([alive, self._born_(count)])
        self._alive_ = alive if alive is not None and len(alive) else None
        self.queue_redraw()
        if self._alive_ is None and not self.emitting:
            self.finished.emit()
            if self.free_when_finished and not self.emitting:
                self.queue_free()

    def _due_(self, life: int) -> int:
        """How many are born on this frame of the cycle. It moves the cycle on."""
        if not 0 <= self.amount <= _MOST:
            raise GraftwoodError(f"amount must be from 0 to {_MOST}, not {self.amount}.")
        span = min(life, max(1, round(life * (1 - self.explosiveness))))
        before, after = (
            math.ceil(self.amount * min(phase, span) / span)
            for phase in (self._phase_, self._phase_ + 1)
        )
        self._phase_ = (self._phase_ + 1) % life
        if self.one_shot and after == self.amount:
            self.emitting = False
        return after - before

    def _born_(self, count: int) -> NDArray[np.float64]:
        uniform, rows = self.game.stream("particles").uniform, []
        across, down = self.emission_extents
        heading = Vector2(*self.direction).angle()
        if not self.local_coords:
            heading += self.global_rotation
        for _ in range(count):
            place = Vector2(uniform(-across, across), uniform(-down, down))
            speed = uniform(self.initial_velocity_min, self.initial_velocity_max)
            angle = heading + math.radians(uniform(-self.spread, self.spread))
            rows.append(
                (
                    self._clock_,
                    *(place if self.local_coords else self.to_global(place)),
                    *Vector2(speed, 0).rotated(angle),
                    uniform(self.scale_amount_min, self.scale_amount_max),
                    uniform(-self.angular_velocity, self.angular_velocity),
                )
            )
        return np.array(rows, np.float64)

    def _regions_(
        self, canvas: "Canvas", alive: NDArray[np.float64], spent: NDArray[np.float64]
    ) -> NDArray[np.float64] | None:
        """Each one's frame. Where it starts is a hash of its birth, and so needs no state."""
        across, down = self._hframes_, self._vframes_
        if not self.texture or across == down == 1:
            return None
        size = frame_region((0, 0, *canvas.get_texture_size(self.texture)), across, down, 0)[2:]
        chance = np.sin((alive * np.arange(11, 18)).sum(axis=1)) * 50_000 % 1
        start = self._anim_offset_min_ + (self._anim_offset_max_ - self._anim_offset_min_) * chance
        frames = np.floor((start + spent * self._anim_speed_) * across * down + 1e-9)
        cells = np.column_stack(
            [frames % across, frames // across % down, np.ones((len(alive), 2))]
        )
        return cells * (*size, *size)

    def _paint_(self, canvas: "Canvas") -> None:
        if (alive := self._alive_) is None:
            return
        age = (self._clock_ - alive[:, _BORN]) * DT
        spent = np.minimum(age / (to_frames(self.lifetime) * DT), 1)
        flown, fallen = age, age * age / 2
        if self.damping > 0:
            flown = -np.expm1(-self.damping * age) / self.damping
            fallen = (age - flown) / self.damping
        x = alive[:, _X] + alive[:, _VX] * flown + self.gravity[0] * fallen
        y = alive[:, _Y] + alive[:, _VY] * flown + self.gravity[1] * fallen
        if not self.local_coords:
            a, b, c, d, left, top = self._global_transform_().inverse()
            x, y = a * x + c * y + left, b * x + d * y + top
        ramp = np.array([to_rgba(color) for color in self.color_ramp or [WHITE]])
        stops = np.linspace(0, 1, len(ramp))
        colors = np.column_stack([np.interp(spent, stops, channel) for channel in ramp.T])
        canvas.draw_batch(
            Batch(
                self.texture,
                x,
                y,
                region=self._regions_(canvas, alive, spent),
                origin=(0.5, 0.5),
                rotation=alive[:, _SPIN] * age,
                scale=alive[:, _SCALE] * (1 + (self.scale_end - 1) * spent),
                color=colors * to_rgba(self.color),
                cull=False,
            )
        )
