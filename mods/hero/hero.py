"""What the hero does with the player's input."""

from graftwood import Canvas, Color, Particles2D, Vector2, drawn
from graftwood.overworld import Actor, Player, Vector3
from mods.digging import draw_mound
from mods.ice import freeze
from mods.stun import stun

from .maple_key import MapleKey

ACTION_FRAMES = {"strike": 16, "throw": 14, "cast": 20, "dig": 12}
JUMP_GRACE = 8
"""A jump asked for this many frames too early still happens."""
SINKING = -0.3
"""Below this she can no longer scramble back up the bank."""
HARD_GROUND = ("flagstone", "bridge", "ice", "lily_pad")
FROST, EARTH, SPRAY = "#c2f0f2", "#8f5a3c", "#e8fbff"


class Hero(Player):
    """`reach` is measured from a point one unit ahead. It outreaches an enemy's touch."""

    sheet: str = "art_cast:hero_ladybird.json"
    speed: float = 6.0
    reach: float = 1.7
    action: str = drawn("")
    """The clip of what she is in the middle of, which keeps her from walking."""
    jump_until: int = -1
    footing: Vector3 = Vector3()
    """Where she last stood safely, and comes back to after a fall."""

    def _ready(self) -> None:
        self.footing = self.place
        self.fell.connect(self.climb_out)

    def _process(self, dt: float) -> None:
        self.modulate = "#ffffff66" if self.invulnerable % 8 > 3 else "#ffffff"
        if self.world.in_cutscene:
            self.action, self.animation = "", "idle"
            return
        if self.game.input.is_just_pressed("jump"):
            self.jump_until = self.age + JUMP_GRACE
        if self.place.y < SINKING:
            self.sink()
        elif self.action:
            if self.animation_age >= ACTION_FRAMES.get(self.action, 0):
                self.concealed = self.action == "dig"
                self.action, self.animation = "", "idle"
        else:
            self.hold_shield_or_dig()
            if not (self.concealed or self.shielded or self.action):
                self.take_orders()
            if not self.action:
                self.get_about()

    def hold_shield_or_dig(self) -> None:
        keys = self.game.input
        digs = keys.is_pressed("dig") and self.can_dig()
        if keys.is_just_pressed("dig") and self.grounded and not digs:
            self.show_emote("question", 0.6)  # the ground is too hard
        shields = keys.is_pressed("shield") and not digs
        if shields != self.shielded:
            self.shielded = shields
            self.queue_redraw()
            if shields:
                self.play_cue("shield")
        if digs != self.concealed:
            self.concealed = False
            self.puff(self.place, EARTH)
            self.queue_redraw()
            if digs:
                self.begin("dig", "dig")

    def take_orders(self) -> None:
        keys = self.game.input
        if self.age <= self.jump_until and self.hop():
            self.play_cue("jump")
        elif keys.is_just_pressed("strike") and self.grounded:
            self.begin("strike", "strike")
            for enemy in self.within_reach():
                stun(enemy, self, "melee")
        elif keys.is_just_pressed("freeze") and self.grounded:
            self.begin("cast", "freeze")
            self.puff(self.place + self.ahead * 1.5, FROST, spread=12)
            for enemy in self.within_reach():
                freeze(enemy, boosted=self.world.get_ground(self.place).name == "ice")
        elif keys.is_just_pressed("throw") and not self.world.get_children(MapleKey):
            self.begin("throw", "throw")
            start = self.place + Vector3(y=0.6)
            self.world.add_child(MapleKey(home=start, heading=self.ahead, thrower=self))

    def get_about(self) -> None:
        way = self.game.input.get_vector()
        pose = "shield" if self.shielded else "" if self.grounded else "jump"
        if any(way):
            pace = self.speed * way.length() * (0.6 if self.shielded or self.concealed else 1)
            self.walk((way.x, 0, -way.y), pace, pose or "walk")
        else:
            self.animation = pose or "idle"
        if self.grounded and self.age % 10 == 0 and self.is_on_firm_ground():
            self.footing = self.place

    def within_reach(self) -> list[Actor]:
        middle = self.place + self.ahead
        return [a for a in self.world.actors if a.distance_to(middle) < self.reach]

    def can_dig(self) -> bool:
        ground = self.world.get_ground(self.place)
        on_the_earth = self.place.y == self.world.get_height(self.place) and not ground.height
        return on_the_earth and not ground.name.startswith(HARD_GROUND)

    def is_on_firm_ground(self) -> bool:
        around = (self.place + Vector3(0.6).turned(angle) for angle in (0, 90, 180, 270))
        return all(self.world.get_ground(point).kind == "land" for point in around)

    def begin(self, action: str, cue: str) -> None:
        self.action = self.animation = action
        self.play_cue(cue)

    def sink(self) -> None:
        if self.animation != "hurt" and self.world.get_ground(self.place).kind == "water":
            self.puff(self.place.flat(), SPRAY, spread=7)
            self.play_cue("splash")
        self.action, self.animation = "", "hurt"
        self.concealed = self.shielded = False

    def climb_out(self, where: Vector3) -> None:
        self.warp(self.footing)
        self.invulnerable = max(self.invulnerable, 40)

    def puff(self, where: Vector3, color: Color, spread: float = 4) -> None:
        x, y = self.world.project(where)
        self.world.add_child(
            Particles2D(
                x=x, y=y - 4, z_index=1, amount=18, lifetime=0.45, color=color, spread=70,
                emission_extents=Vector2(spread, spread / 2), gravity=Vector2(0, 160),
                initial_velocity_min=30, initial_velocity_max=70, scale_amount_max=2.5,
                one_shot=True, explosiveness=1, free_when_finished=True,
            )
        )  # fmt: skip

    def _draw_figure(self, canvas: Canvas) -> None:
        if self.concealed:
            draw_mound(self, canvas)
            return
        super()._draw_figure(canvas)
        if self.shielded:
            self.draw_clip(canvas, "art_cast:shield.json", lift=-3)
        elif self.action == "strike":
            began, flip = self.age - self.animation_age, not self.facing_right
            self.draw_clip(canvas, "art_cast:strike.json", since=began, flip=flip, lift=-2)
