"""Water that rises. The kit floats actors on `water_level` (OW-14); this draws it, and moves it."""

from itertools import groupby

from graftwood import AudioStreamPlayer2D, Canvas, Node2D, drawn
from graftwood.overworld import Overworld, Player, Terrain, Vector3
from mods.quests import holds
from mods.talk import say

WATER, RIPPLE = "#3f8fc7b0", "#c2f0f2a0"
OVER_HER_HEAD = 0.9
SLICES = 2
"""To a row of cells. Each is sorted with the bodies, so a wader is wet to the right height."""


def floor_of(terrain: Terrain, x: int, z: int) -> float:
    """Water goes round a wall, but lies under a lantern or a crate."""
    ground = terrain.get_cell(x, z)
    return terrain.get_level(x, z) + (ground.height if ground.name == "wall" else 0)


class Flood(Node2D):
    """Rises `when` some flags hold. A player who goes under starts again, from `restart`."""

    y_sort = True
    when: list[str] = []
    low: float = -0.6
    high: float = 1.95
    speed: float = 0.16
    """In units a second."""
    restart: Vector3 = Vector3()
    lines: list[str] = []
    """What she says after going under."""
    depth: int = drawn(0)
    """The pixels of it that are above y = 0."""

    @property
    def world(self) -> Overworld:
        return self.get_node("..", Overworld)

    def _process(self, dt: float) -> None:
        world, is_rising = self.world, holds(self.game, self.when)
        level = self.low if world.water_level is None else world.water_level
        for sound in self.get_children(AudioStreamPlayer2D):
            sound.playing = is_rising
        if not is_rising and level != self.low:
            self.drain()
        elif is_rising and not world.in_cutscene:
            world.water_level = level = min(level + self.speed * dt, self.high)
            player = world.player
            if player and player.grounded and level > player.place.y + OVER_HER_HEAD:
                self.wash_away(player)
        depth = round(max(world.water_level or 0, 0) * world.unit)
        if depth != self.depth:
            self.depth = depth

    def drain(self) -> None:
        self.world.water_level = self.low
        for actor in self.world.actors:
            if "floats" in actor.traits:
                actor.warp(actor.home)  # or it would be stranded inside the floor

    def wash_away(self, player: Player) -> None:
        self.drain()
        player.play_cue("splash")
        player.warp(self.restart)
        player.invulnerable = 120
        say(player, self.lines, title="Ladybird")

    def get_flag_uses(self) -> tuple[list[str], list[str]]:
        return self.when, []

    def _draw(self, canvas: Canvas) -> None:
        world, terrain = self.world, self.world.terrain
        if terrain is None or not self.depth:
            return
        unit, (width, rows) = world.unit, terrain.size
        for z in range(rows):
            wet = [floor_of(terrain, x, z) * unit < self.depth for x in range(width)]
            runs = [list(run) for is_wet, run in groupby(range(width), wet.__getitem__) if is_wet]
            for part in range(SLICES):
                near, thick = (z + part / SLICES) * unit, unit / SLICES
                top = -near - thick - self.depth
                canvas.set_sort_origin(-near - thick / 2)
                for run in runs:
                    canvas.draw_rect((run[0] * unit, top, len(run) * unit, thick), WATER)
                    for x in run[(z + part) % 3 :: 3]:
                        drift = (x * 7 + z * 5 + self.depth) % 10
                        canvas.draw_rect((x * unit + drift, top + 3, 5, 1), RIPPLE)
