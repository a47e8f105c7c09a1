"""Eyes and mouths that the whole cast shares, so that a mood reads the same on everyone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .pixels import Picture, Point, grid, mirrored

# Dark eyes for pale faces. The near eye is given; the moods in PAIRED mirror it for the far one.
BEAD = {
    "open": ".... .#6. .##. .##.",
    "shut": ".... .... .##. ....",
    "happy": ".... .#.. #.#. ....",
    "angry": ".... .#.. .##. .##.",
    "hurt": ".... .#.. ..#. .#..",
}
# White eyes for dark faces.
WIDE = {
    "open": ".66. 66#. 66#. .55.",
    "shut": ".... .... ###. ....",
    "happy": ".... .#.. #.#. ....",
    "angry": "##.. 6##. 66#. .55.",
    "hurt": "66.. .66. 66.. ....",
}
PAIRED = ("angry", "hurt")
MOUTHS = {
    "rest": ".... .BB. ....",
    "open": ".... .PP. .QQ.",
    "flat": ".... .##. ....",
    "none": "....",
}


@dataclass(frozen=True)
class Face:
    """Where the features go: the top left corner of each, in the head's grid."""

    eyes: tuple[Point, ...]
    mouth: Point | None = None
    style: Mapping[str, str] = field(default_factory=lambda: BEAD)
    mouths: Mapping[str, str] = field(default_factory=lambda: MOUTHS)

    def on(self, head: str, eyes: str, mouth: str = "rest") -> Picture:
        picture = grid(head)
        for index, corner in enumerate(self.eyes):
            eye = grid(self.style[eyes])
            picture.alpha_composite(mirrored(eye) if index and eyes in PAIRED else eye, corner)
        if self.mouth:
            picture.alpha_composite(grid(self.mouths[mouth]), self.mouth)
        return picture
