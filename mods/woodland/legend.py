"""What each character of a woodland's rows stands for."""

from typing import NamedTuple

from graftwood.overworld import Ground


class Prop(NamedTuple):
    """A picture in art_world's props folder: its frame, and how far right of its cell it stands."""

    width: int
    height: int
    frames: int = 1
    shift: int = 0


SURFACES = {
    ".": Ground("grass"),
    ",": Ground("dirt"),
    ":": Ground("moss"),
    "_": Ground("flagstone"),
    "%": Ground("soil"),
    "*": Ground("ice"),
    "=": Ground("bridge_ew"),
    "|": Ground("bridge_ns"),
    "~": Ground("water", kind="water"),
    "O": Ground("pit", kind="pit"),
    "#": Ground("wall", height=2),
    "x": Ground("footprint", height=4),  # the rest of a prop that is wider than its cell
}

# A prop stands on whichever surface is commonest around it.
_PROPS = {
    "T": (Ground("tree_oak", 4), Prop(56, 68)),
    "A": (Ground("tree_amber", 4), Prop(56, 68)),
    "P": (Ground("tree_pine", 4), Prop(40, 66)),
    "u": (Ground("stump", 0.7), Prop(26, 22)),
    "b": (Ground("bush", 0.8), Prop(26, 21)),
    "B": (Ground("bush_berry", 0.8), Prop(26, 21)),
    "r": (Ground("rock_small"), Prop(16, 14)),
    "R": (Ground("rock_big", 0.9), Prop(30, 24)),
    "m": (Ground("mushroom_red", 2), Prop(36, 36)),
    "M": (Ground("mushroom_plum", 2), Prop(28, 42)),
    "i": (Ground("mushroom_small"), Prop(14, 15)),
    "o": (Ground("lily_pad"), Prop(18, 12)),
    "!": (Ground("reeds", kind="water"), Prop(18, 28, 4)),
    "f": (Ground("flower_white"), Prop(18, 18, 4)),
    "g": (Ground("flower_pink"), Prop(18, 18, 4)),
    "h": (Ground("flower_blue"), Prop(18, 18, 4)),
    "w": (Ground("tall_grass"), Prop(20, 18, 4)),
    "H": (Ground("house_mushroom", 4), Prop(72, 72)),
    "N": (Ground("house_acorn", 4), Prop(56, 62)),
    "S": (Ground("stall", 4), Prop(52, 48)),
    "G": (Ground("gate_open"), Prop(56, 48, shift=8)),
    "E": (Ground("tent", 4), Prop(48, 36)),
    "-": (Ground("fence", 0.7), Prop(16, 16)),
    "/": (Ground("fence_ns", 0.7), Prop(16, 28)),
    "L": (Ground("lantern", 2), Prop(26, 38, 2)),
    "c": (Ground("crate", 1), Prop(18, 22)),
    "C": (Ground("chest_open", 0.7), Prop(20, 22)),
}

LEGEND = SURFACES | {char: ground for char, (ground, _) in _PROPS.items()}
PROPS = {ground.name: prop for ground, prop in _PROPS.values()}
