"""A terrain that looks like a wood. `legend.py` says which character is what."""

from graftwood import Batch, Canvas, drawn, transient
from graftwood.overworld import Ground, Terrain

from . import campfire
from .layout import PHASES, Stamp, lay_out
from .legend import LEGEND
from .plaque import Plaque

__all__ = ["Plaque", "Woodland", "campfire"]

PHASE_FRAMES = 13
FEW = 32
"""A layer of up to so many stamps is drawn in less time than its batches take to make."""


class Woodland(Terrain):
    legend: dict[str, Ground] = LEGEND
    phase: int = drawn(0)
    """Which picture the water and the flowers show."""
    batches: dict[float, list[Batch]] = transient({})
    batched: object = transient(None)

    def _process(self, dt: float) -> None:
        if self.game.frame % PHASE_FRAMES == 0:
            self.phase = (self.phase + 1) % PHASES

    def _draw(self, canvas: Canvas) -> None:
        layers = lay_out(self)
        if self.batched is not layers:
            self.batched = layers
            self.batches = {origin: batches_of(s) for origin, s in layers if len(s) > FEW}
        for origin, stamps in layers:
            canvas.set_sort_origin(origin)
            if batches := self.batches.get(origin):
                canvas.draw_batch(batches[self.phase % len(batches)])
                continue
            for texture, x, y, regions in stamps:
                canvas.draw_texture(texture, (x, y), region=regions[self.phase % len(regions)])


def batches_of(stamps: list[Stamp]) -> list[Batch]:
    """One for each phase, or only one if nothing moves. Made later, they would be a hitch."""
    textures, xs, ys, regions = zip(*stamps, strict=True)
    return [
        Batch(textures, xs, ys, region=[each[phase % len(each)] for each in regions])
        for phase in range(max(map(len, regions)))
    ]
