"""A door leaves its scene kept, so all is as it was when the player comes back."""

from graftwood import (
    Camera2D,
    CanvasLayer,
    ColorRect,
    Game,
    GraftwoodError,
    Node,
    Problem,
    hookimpl,
)
from graftwood.kit import mod_of, set_problems, suggest
from graftwood.overworld import Actor, Body, Overworld, Vector3
from mods.quests import apply, holds
from mods.talk import say

FADE_FRAMES = 14
REACH = 0.9
GRACE_FRAMES = 60


class Door(Actor):
    """Walking into it leads `to` a scene, and there to the door called `arrive`.

    It opens `when` some flags hold and that scene's mod is there, and otherwise says `locked`.
    """

    kind = "object"
    to: str = ""
    arrive: str = ""
    when: list[str] = []
    effects: list[str] = []
    locked: list[str] = ["It will not open."]
    step_out: Vector3 = Vector3(0, 0, -1.4)
    """Where a player who arrives here is put, from the door."""
    sound: str = ""
    is_touched: bool = True
    is_resting: bool = False
    """She has just come out, and may still be holding the key that took her in."""

    def _process(self, dt: float) -> None:
        player = self.world.player
        if player is None or self.world.in_cutscene or not self.alive:
            return
        was_touched, self.is_touched = self.is_touched, self.distance_to(player) < REACH
        if self.is_resting:
            is_near = self.distance_to(player) < self.step_out.length() + REACH
            self.is_resting = is_near and any(self.game.input.get_vector())
        elif self.is_touched and not was_touched:
            self.enter()

    def enter(self) -> None:
        if not holds(self.game, self.when) or mod_of(self.to) not in (None, *self.game.mods):
            say(self, self.locked)
            return
        if self.sound:
            self.game.play_sound(self.sound)
        travel(self.game, self.to, self.arrive, self.effects)

    def get_flag_uses(self) -> tuple[list[str], list[str]]:
        return self.when, self.effects


class Curtain(CanvasLayer):
    """Holds the passage, which has to outlast the scene that it began in."""

    layer = 20


def travel(game: Game, to: str, arrive: str = "", effects: list[str] | None = None) -> None:
    """Fade out, keep this scene, and fade in on another, with the player at the body `arrive`."""
    game.autoload(Curtain).add_child(Passage(to=to, arrive=arrive, effects=[*(effects or ())]))


class Passage(ColorRect):
    """One journey. It directs a cutscene in the world on each side."""

    anchor = "full_rect"
    color = "#100d1c00"
    to: str = ""
    arrive: str = ""
    effects: list[str] = []
    frame: int = 0
    has_crossed: bool = False

    def _ready(self) -> None:
        self.direct()

    def direct(self) -> None:
        if isinstance(world := self.game.root, Overworld):
            world.director = self

    def _process(self, dt: float) -> None:
        self.frame += 1
        dark = min(self.frame, 2 * FADE_FRAMES + 1 - self.frame, FADE_FRAMES) / FADE_FRAMES
        self.color = f"#100d1c{round(255 * max(dark, 0)):02x}"
        if self.frame == FADE_FRAMES and mod_of(self.to) in (None, *self.game.mods):
            self.cross()
        elif self.frame == FADE_FRAMES + 1 and self.has_crossed:
            self.direct()
            self.set_down()
        elif self.frame > 2 * FADE_FRAMES:
            self.queue_free()

    def cross(self) -> None:
        """Raising here would leave the player in the dark for good."""
        try:
            self.game.change_scene(self.to, keep=True)
        except GraftwoodError as error:
            self.complain(f'a door leads to "{self.to}": {error}')
        else:
            self.has_crossed = True
            apply(self.game, self.effects)

    def complain(self, message: str) -> None:
        """It lasts until a door is next used."""
        set_problems(self.game, "doors", [Problem(message, code="bad-door")] if message else [])

    def set_down(self) -> None:
        world = self.game.root
        self.complain(wrong_arrival(world, self.to, self.arrive))
        spot = world.get_node_or_null(self.arrive) if self.arrive else None
        if isinstance(world, Overworld) and (player := world.player) and isinstance(spot, Body):
            player.warp(spot.place + (spot.step_out if isinstance(spot, Door) else Vector3()))
            if isinstance(spot, Door):
                spot.is_resting = True
            player.invulnerable = max(player.invulnerable, GRACE_FRAMES)
            player.showing_back = False
            for camera in world.find_children(Camera2D):
                camera.reset_smoothing()


def wrong_arrival(scene: Node, to: str, arrive: str) -> str:
    if not arrive or isinstance(scene.get_node_or_null(arrive), Body):
        return ""
    advice = suggest(arrive, (each.name for each in scene.get_children(Door)))
    advice = advice or " Add a door of that name there."
    return f'a door arrives at "{arrive}", but the scene "{to}" has no such body.{advice}'


@hookimpl
def check_scene(game: Game, scene: Node) -> list[Problem]:
    problems = []
    for door in scene.find_children(Door):
        try:
            mistake = wrong_arrival(game.instantiate(door.to), door.to, door.arrive)
        except GraftwoodError as error:
            mistake = str(error)
        if mistake:
            message = f'node "{scene.get_path_to(door)}": {mistake}'
            is_away = mod_of(door.to) not in (None, *game.mods)
            problems.append(Problem(message, code="bad-door", warning=is_away))
    return problems
