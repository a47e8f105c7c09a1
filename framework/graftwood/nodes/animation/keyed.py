"""What an `AnimationPlayer` plays, as values that a scene file, a patch or code can write."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, get_args

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.nodes.animation.easing import Curve, Ease, Trans, curve
from graftwood.scene.clock import DT

LoopMode = Literal["none", "linear", "pingpong"]


@dataclass(frozen=True)
class AnimationTrack:
    """The values that one field goes through. Numbers, points and colours glide between them."""

    keys: tuple[tuple[Any, ...], ...] = ()
    """Each is (seconds, value), and then perhaps its own `trans` and `ease` for the way onward."""
    trans: Trans = "linear"
    """The curve from each key to the next, as for a tween."""
    ease: Ease = "in_out"
    """Which end of that curve is slow."""
    discrete: bool = False
    """Set each value as its key is reached, as is done for those that cannot glide."""

    def __post_init__(self) -> None:
        if not self.keys:
            raise GraftwoodError("a track needs keys, such as keys = [[0, 10], [0.5, 40]].")
        for key in self.keys:
            if not isinstance(key, tuple | list) or not 2 <= len(key) <= 4:
                raise GraftwoodError(f"a key must be [seconds, value], not {key!r:.60}.")
            check_seconds(key[0], "a key's time")
            curve_after(key, self)
        for before, after in pairwise(self.keys):
            if after[0] < before[0]:
                raise GraftwoodError(
                    f"the key at {after[0]} s follows one at {before[0]} s. Put them in order."
                )
        object.__setattr__(self, "keys", tuple(map(tuple, self.keys)))


@dataclass(frozen=True)
class AnimationCall:
    """A method that an animation calls as it passes a time."""

    time: float = 0.0
    """Seconds from the start."""
    method: str = ""
    """Its name. The newest code runs."""
    node: str = "."
    """The path to its node."""
    args: tuple[Any, ...] = ()
    """What it is called with."""

    def __post_init__(self) -> None:
        check_seconds(self.time, "a call's time")
        if not isinstance(self.method, str) or not self.method.isidentifier():
            raise GraftwoodError(
                f'a call needs the name of a method, as in method = "hide", not {self.method!r}.'
            )


@dataclass(frozen=True)
class Animation:
    """Tracks and calls on one time line. Paths start at the `root_node` of its player."""

    tracks: dict[str, AnimationTrack] = field(default_factory=dict)
    """By what each changes: "Body/Wing:rotation", "Body:modulate:a", or "x" of the root."""
    calls: tuple[AnimationCall, ...] = ()
    """The methods to call on the way."""
    length: float | None = None
    """Seconds. By default it ends with its last key or call."""
    loop_mode: LoopMode = "none"
    """At its end it stops, starts over, or turns back."""

    def __post_init__(self) -> None:
        if self.loop_mode not in get_args(LoopMode):
            advice = suggest(str(self.loop_mode), get_args(LoopMode))
            raise GraftwoodError(f"loop_mode cannot be {self.loop_mode!r}.{advice}")
        if not isinstance(self.tracks, dict):
            raise GraftwoodError('tracks go by their paths: {"Body:x": AnimationTrack(...)}.')
        for kind, parts in ((AnimationTrack, self.tracks.values()), (AnimationCall, self.calls)):
            for part in parts:
                if not isinstance(part, kind):
                    raise GraftwoodError(f"{part!r:.60} must be an {kind.__name__}(...).")
        if self.length is not None:
            check_seconds(self.length, "an animation's length")
            for call in self.calls:
                if call.time > self.length:
                    raise GraftwoodError(
                        f'"{call.method}" at {call.time} s would never be called, since the length '
                        f"is {self.length} s. Change one of them."
                    )


def curve_after(key: tuple[Any, ...], track: AnimationTrack) -> Curve:
    """The curve from a key to the next: its own, or else its track's."""
    names: list[Any] = [*map(str, key[2:]), *(track.trans, track.ease)[len(key) - 2 :]]
    return curve(*names)


def length_of(animation: Animation) -> float:
    """A loop lasts a frame at least, so that any step of time gets out of it."""
    length = animation.length
    if length is None:
        ends = [track.keys[-1][0] for track in animation.tracks.values()]
        length = max(ends + [call.time for call in animation.calls], default=0)
    return float(length if animation.loop_mode == "none" else max(length, DT))


def check_seconds(value: object, what: str) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise GraftwoodError(f"{what} must be 0 or more seconds, not {value!r:.60}.")
