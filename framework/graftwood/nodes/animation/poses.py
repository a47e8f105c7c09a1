"""What a playing sprite shows now, shared by all that look alike, and what it will show next."""

import math
from collections.abc import Hashable

from graftwood.nodes.animation.sheets import Track

_KEPT = 4096


class Pose:
    """One frame of a clip. Sprites that have the same one are drawn the same."""

    __slots__ = ("following", "frame", "look", "name", "seconds", "soon", "track")

    def __init__(self, look: Hashable, name: str, track: Track, frame: int) -> None:
        self.look, self.name, self.track, self.frame = look, name, track, frame
        self.seconds = track.beats[frame].seconds if frame < len(track.beats) else -math.inf
        """How long it lasts. The one after the end of a clip is over before it begins."""
        self.soon = self.seconds - 1e-6
        """Until then it surely shows, whatever the rounding."""
        self.following: Pose | None = None


class Poses(dict[Hashable, Pose]):
    """Those of one game."""

    def __init__(self, tree: object) -> None:
        pass

    def find(self, look: Hashable, name: str, track: Track, frame: int) -> Pose:
        """`look` is all else that the picture depends on. Raises TypeError if it is no key."""
        if (pose := self.get(key := (look, name, id(track), frame))) is None:
            if len(self) >= _KEPT:
                self.clear()
            pose = self[key] = Pose(look, name, track, frame)
        return pose

    def after(self, pose: Pose) -> Pose:
        track, frame = pose.track, pose.frame + 1
        frame = 0 if track.loops and frame == len(track.beats) else frame
        pose.following = self.find(pose.look, pose.name, track, frame)
        return pose.following
