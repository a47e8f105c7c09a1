"""Where Cenn and Pisci wait. Talking to either starts the fight. With no battles, they are out."""

from graftwood import Game, hookimpl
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
        is_here = battles is not None and self.costume.partition(":")[0] in self.game.mods
        stage = stage_of(self.game)
        if self.alive != is_here or (self.alive and self.sheet != self.costume):
            self.alive = self.visible = is_here
            self.sheet = self.costume if self.alive else ""
        self.data(Talk).lines[:] = self.taunts.get(stage, [])
        spot = self.home if stage == "first" else self.hideout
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


def stage_of(game: Game) -> str:
    """With the pair away there is no fight to win, so the story goes on without it."""
    has_foe = "enemy_cenn" in game.mods or "enemy_pisci" in game.mods
    return battles.boss_stage(game) if battles and has_foe else "beaten"


@hookimpl("read_flag", key=("bandits:fled", "bandits:beaten"), optional=True)
def read_stage(game: Game, name: str) -> int:
    stage = stage_of(game)
    return stage != "first" if name == "bandits:fled" else stage == "beaten"


@hookimpl(key=Bandit)
def on_talked(actor: Bandit) -> None:
    if battles and stage_of(actor.game) != "beaten":
        actor.play_cue("encounter")
        battles.start_boss_fight(actor.game, actor.on_battle_over)
