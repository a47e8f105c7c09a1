"""The hero's thrown weapon."""

from graftwood.overworld import Body, Player, Vector3
from mods.stun import stun

OUTWARD_FRAMES = 26
LONGEST_FLIGHT = 90


class MapleKey(Body):
    """Spins out along its heading, and back to the thrower, stunning what it passes."""

    sheet: str = "art_cast:maple_key.json"
    speed: float = 14.0
    thrower: Player | None = None

    def _process(self, dt: float) -> None:
        thrower = self.thrower
        if not isinstance(thrower, Player) or self.age > LONGEST_FLIGHT:
            self.queue_free()
            return
        if self.age < OUTWARD_FRAMES:
            way = self.heading
        else:
            way = (thrower.place + Vector3(y=0.6) - self.place).normalized()
            if self.flat_distance_to(thrower) < 0.5:
                self.queue_free()
        self.glide(self.place + way * (self.speed * dt))
        for actor in self.world.actors:
            if self.distance_to(actor) < actor.body_radius + 0.7 and not self.world.in_cutscene:
                stun(actor, thrower, "thrown")
