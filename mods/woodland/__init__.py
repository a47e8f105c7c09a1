"""A terrain that looks like a wood. `legend.py` says which character is what."""

from graftwood import Batch, Canvas, drawn, transient
from graftwood.overworld import Ground, Terrain

from .layout import PHASES, Stamp, lay_out
from .legend import LEGEND
from .plaque import Plaque

__all__ = ["Plaque", "Woodland"]

PHASE_FRAMES = 13


class Woodland(Terrain):
    legend: dict[str, Ground] = LEGEND
    phase: int = drawn(0)
    """Which picture the water and the flowers show."""
    batches: dict[tuple[int, int], Batch] = transient({})
    batched: object = transient(None)

    def _process(self, dt: float) -> None:
        if self.game.frame % PHASE_FRAMES == 0:
            self.phase = (self.phase + 1) % PHASES

    def _draw(self, canvas: Canvas) -> None:
        layers = lay_out(self)
        if self.batched is not layers:
            self.batched, self.batches = layers, {}
        for index, (origin, stamps) in enumerate(layers):
            key = (index, self.phase)
            if key not in self.batches:
                self.batches[key] = batch_of(stamps, self.phase)
            canvas.set_sort_origin(origin)
            canvas.draw_batch(self.batches[key])


def batch_of(stamps: list[Stamp], phase: int) -> Batch:
    textures, xs, ys, regions = zip(*stamps, strict=True)
    return Batch(textures, xs, ys, region=[each[phase % len(each)] for each in regions])
