"""A room within a scene. Actors notice only a player who shares their `interior` (OW-5, OW-6)."""

from graftwood import Node2D
from graftwood.overworld import Overworld

FADE_SECONDS = 0.25


class Interior(Node2D):
    """While the player is in its `area`, her `interior` is this node's name, and it fades away.

    So make its children the roof, and give that name as `interior` to the actors inside.
    """

    area: tuple[float, float, float, float] = (0, 0, 1, 1)
    """x and z of its near left corner, its width and its depth, in units."""
    opacity: float = 1.0

    def _process(self, dt: float) -> None:
        world = self.find_parent(Overworld)
        if world is None or (player := world.player) is None:
            return
        (left, near, width, depth), (x, _, z) = self.area, player.place
        is_inside = left <= x < left + width and near <= z < near + depth
        if is_inside != (player.interior == self.name):
            player.interior = self.name if is_inside else ""
        opacity = min(max(self.opacity + (-dt if is_inside else dt) / FADE_SECONDS, 0), 1)
        if opacity != self.opacity:
            self.opacity, self.modulate = opacity, (1.0, 1.0, 1.0, opacity)
