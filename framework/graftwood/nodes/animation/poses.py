"""What a playing sprite shows now, shared by all that look alike, and what it will show next."""

import math
from collections.abc import Hashable

from graftwood.nodes.animation.sheets import Track

_KEPT = 4096


class Pose:
    """One frame of a clip. Sprites that have the same one are drawn the same."""

    __slots__ = ("following", "frame", "look", "seconds", "track")

    def __init__(self, look: Hashable, track: Track, frame: int) -> None:
        self.look, self.track, self.frame = look, track, frame
        self.seconds = track.beats[frame].seconds if frame < len(track.beats) else -math.inf
        """How long it lasts. The one after the end of a clip is over before it begins."""
        self.following: Pose | None = None


class Poses(dict[Hashable, Pose]):
    """Those of one game."""

    def __init__(self, tree: object) -> None:
        pass

    def find(self, look: Hashable, track: Track, frame: int) -> Pose:
        """`look` is all else that the picture depends on. Raises TypeError if it is no key."""
        if (pose := self.get(key := (look, id(track), frame))) is None:
            if len(self) >= _KEPT:
                self.clear()
            pose = self[key] = Pose(look, track, frame)
        return pose

    def after(self, pose: Pose) -> Pose:
        track, frame = pose.track, pose.frame + 1
        frame = 0 if track.loops and frame == len(track.beats) else frame
        pose.following = self.find(pose.look, track, frame)
        return pose.following
