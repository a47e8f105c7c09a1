"""Where Cenn and Pisci wait. Talking to either starts the fight. With no battles, they are out."""

from graftwood import hookimpl
from graftwood.overworld import Actor, Vector3
from mods.encounters import INVULNERABLE_FRAMES, send_home
from mods.talk import Talk

try:
    from mods import battle_encounters as battles
except ImportError:
    battles = None  # type: ignore[assignment]


class Bandit(Actor):
    """`home` is the camp and `hideout` the place of the rematch. `taunts` go by the stage."""

    kind = "npc"
    default_behavior = "face_player"
    costume: str = ""
    hideout: Vector3 = Vector3()
    taunts: dict[str, list[str]] = {}

    def _process(self, dt: float) -> None:
        has_art = self.costume.partition(":")[0] in self.game.mods
        stage = battles.boss_stage(self.game) if battles is not None and has_art else "beaten"
        if self.alive != (stage != "beaten") or (self.alive and self.sheet != self.costume):
            self.alive = self.visible = stage != "beaten"
            self.sheet = self.costume if self.alive else ""
        self.data(Talk).lines[:] = self.taunts.get(stage, [])
        spot = self.hideout if stage == "rematch" else self.home
        if self.flat_distance_to(spot) > 0:
            self.warp(spot)

    def _restore(self) -> None:
        if self.costume.partition(":")[0] not in self.game.mods:
            self.sheet = ""

    def on_battle_over(self, won: bool) -> None:
        if not won:
            send_home(self.world)
        elif player := self.world.player:
            player.invulnerable = INVULNERABLE_FRAMES


@hookimpl(key=Bandit)
def on_talked(actor: Bandit) -> None:
    if battles:
        actor.play_cue("encounter")
        battles.start_boss_fight(actor.game, actor.on_battle_over)
