"""From contact to battle and back (OW-19, OW-20).

With no battle mods, a clash is settled on the spot: a dizzy enemy is beaten, and any other stays.
"""

from dataclasses import dataclass
from typing import Literal

from graftwood import CanvasLayer, ColorRect, Label, Particles2D, hookimpl
from graftwood.overworld import Actor, Overworld

from .foes import Foe, ground_near, names_of

try:
    from mods import battle_encounters as battles
except ImportError:
    battles = None  # type: ignore[assignment]

__all__ = ["Clash", "Encounters", "Foe"]

Advantage = Literal["player", "enemy", "neutral"]
BANNERS = {
    "player": ("You strike first!", "#a9d36a"),
    "enemy": ("The enemy strikes first!", "#f79a3e"),
    "neutral": ("Battle!", "#fffdf2"),
}
BANNER_SECONDS = 0.7
INVULNERABLE_FRAMES = 120


@dataclass
class Encounters:
    """Data for a world's root. With `fights` off, a clash only shows who has the advantage."""

    fights: bool = True
    respawn_seconds: float = 45.0


@hookimpl(priority=-1)
def on_contact(actor: Actor, ranged: bool) -> bool:
    advantage: Advantage = "neutral"
    if "dizzy" in actor.conditions:
        advantage = "player"
    elif actor.attacking or ranged:
        advantage = "enemy"
    actor.world.add_child(Clash(enemy=actor, advantage=advantage))
    return True


class Clash(CanvasLayer):
    """One encounter, from its banner to its outcome. The world stands still while it lives."""

    layer: int = 6
    enemy: Actor | None = None
    advantage: Advantage = "neutral"

    @property
    def world(self) -> Overworld:
        return self.get_node("..", Overworld)

    def _ready(self) -> None:
        self.world.director = self
        for actor in self.world.actors:
            if actor.in_sequence:
                actor.end_sequence()
        text, color = BANNERS[self.advantage]
        band = self.add_child(
            ColorRect(anchor="top_wide", height=34, margin=(0, 60), color="#1f1a2edd")
        )
        band.add_child(Label(text=text, color=color, font_size=16, anchor="center"))
        if self.enemy:
            self.enemy.play_cue("encounter")
        self.after(BANNER_SECONDS, self.fight)

    def fight(self) -> None:
        if not self.world.data(Encounters).fights or not isinstance(self.enemy, Actor):
            self.resume()
        elif battles:
            (foe, *also), ground = names_of(self.enemy), ground_near(self.enemy)
            battles.start_skirmish(
                self.game, foe, self.advantage, self.on_battle_over, also, ground
            )
            self.after(0.1, self.resume)  # counts only in the world: in case no result comes
        elif self.advantage == "player":
            self.on_battle_over(won=True)
        else:
            self.resume()

    def on_battle_over(self, won: bool) -> None:
        if won and isinstance(self.enemy, Actor):
            defeat(self.enemy)
        self.resume()
        if not won:
            send_home(self.world)

    def resume(self) -> None:
        if player := self.world.player:
            player.invulnerable = INVULNERABLE_FRAMES
        self.queue_free()


def send_home(world: Overworld) -> None:
    """A beaten player starts again from where they first stood."""
    if player := world.player:
        player.warp(player.home)
        player.invulnerable = INVULNERABLE_FRAMES


def defeat(enemy: Actor) -> None:
    for condition in list(enemy.conditions):
        enemy.remove_condition(condition)
    enemy.end_sequence()
    enemy.alive = enemy.visible = False
    enemy.after(enemy.world.data(Encounters).respawn_seconds, respawn)
    enemy.world.add_child(
        Particles2D(
            x=enemy.x, y=enemy.y - 8, z_index=1, amount=24, lifetime=0.6, spread=180, damping=3,
            scale_amount_min=2, scale_amount_max=4, scale_end=0.2, color="#fffdf2",
            initial_velocity_max=70, one_shot=True, explosiveness=1, free_when_finished=True,
        )
    )  # fmt: skip


def respawn(enemy: Actor) -> None:
    """It comes back once the player is well away."""
    player = enemy.world.player
    if player and player.distance_to(enemy.home) < enemy.radius + 2:
        enemy.after(1, respawn)
    else:
        enemy.warp(enemy.home)
        enemy.alive = enemy.visible = True
