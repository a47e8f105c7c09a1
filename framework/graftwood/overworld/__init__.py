"""The overworld kit: actors that walk a three-dimensional world, driven by behaviours from mods.

The kit holds mechanisms and names no behaviour. `hooks.py` is the reference for what mods add.
"""

from graftwood.overworld.actor import Actor
from graftwood.overworld.body import Body
from graftwood.overworld.moves import ForceMove
from graftwood.overworld.player import Player
from graftwood.overworld.terrain import Ground, Terrain
from graftwood.overworld.vector import Vector3
from graftwood.overworld.world import Overworld

__all__ = [
    "Actor",
    "Body",
    "ForceMove",
    "Ground",
    "Overworld",
    "Player",
    "Terrain",
    "Vector3",
]
