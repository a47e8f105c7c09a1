"""The time scale: how much game time passes in a frame.

What counts seconds gets a scaled `dt` once a frame. What counts whole frames, such as a step or a
`Timer`, runs once for each *tick*, a sixtieth of a game second: at 0.5 in every second frame, and
at 2 twice in each.
"""

from dataclasses import dataclass, replace
from numbers import Real
from types import FrameType
from typing import TYPE_CHECKING, Any

from graftwood.base.faults import CAUGHT, callers, problem_in
from graftwood.base.ownership import frame_owner
from graftwood.base.problems import GraftwoodError
from graftwood.base.version import module_asks_for
from graftwood.scene.clock import DT
from graftwood.scene.namespaces import kept_advice

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree

FASTEST = 16


@dataclass
class TimeScale:
    """Kept as data of the tree's top, while the scale is not 1."""

    scale: float = 1.0
    owed: float = 0.0
    """The part of a tick that has passed."""


def _older_mod() -> FrameType | None:
    """The caller of `Game.time_scale`, if it is a mod from before the engine had that name."""
    own = __name__, "graftwood.game"
    frame = next(each for each in callers() if each.f_globals.get("__name__") not in own)
    is_older = frame_owner(frame) and not module_asks_for(frame.f_globals["__name__"], "0.2")
    return frame if is_older else None


def read_time_scale(tree: "SceneTree", own: dict[str, Any]) -> float:
    """`own` is where a mod's attributes of the game are kept."""
    if "time_scale" in own and _older_mod():
        return own["time_scale"]  # type: ignore[no-any-return]
    return tree.top.data(TimeScale).scale if tree.top.has_data(TimeScale) else 1.0


def write_time_scale(tree: "SceneTree", own: dict[str, Any], scale: float) -> bool:
    """True if that was a program's change to the game, which a recording must be told of."""
    if frame := _older_mod():
        own["time_scale"] = scale
        problem = problem_in([frame], kept_advice("game.time_scale", "0.2"), "kept-name")
        tree.problems.add(replace(problem, warning=True))
        return False
    if not (isinstance(scale, Real) and 0 <= float(scale) <= FASTEST):
        raise GraftwoodError(f"time_scale must be a number from 0 to {FASTEST}, not {scale!r:.40}.")
    if scale == 1:
        tree.top.remove_data(TimeScale)
    else:
        tree.top.data(TimeScale).scale = float(scale)
    return not tree.faults.running.busy


def begin_frame(tree: "SceneTree") -> tuple[float, int]:
    """The seconds and the ticks that pass in this frame."""
    if not tree.top._data_ or not tree.top.has_data(TimeScale):
        return DT, 1
    pace = tree.top.data(TimeScale)
    scale = min(pace.scale, FASTEST) if pace.scale > 0 else 0.0
    ticks, pace.owed = divmod(pace.owed % 1 + scale, 1)
    if pace.owed > 1 - 1e-9:  # ten tenths
        ticks, pace.owed = ticks + 1, 0.0
    return DT * scale, int(ticks)


def advance_scaled(tree: "SceneTree", ticks: int) -> None:
    """Run each `_advance_` as its class's `_pacing_` asks."""
    for node in tree.index.callers("_advance_")[0]:
        pacing = node._pacing_
        try:
            for _ in range(ticks if pacing == "ticks" else 1):
                if node._inside_:
                    node._advance_(tree.dt if pacing == "scaled" else DT)
        except CAUGHT as error:
            tree.faults.caught(error, type(node)._advance_, node)
