"""The door between the overworld and the grid.

A battle is pushed over the current scene. When the player closes it, that scene comes back, and on
its first frame `then(won)` is called.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from graftwood import Callback, Game, Node, frames, hookimpl, this_mod
from graftwood.tactics import Battle

from .lineups import DEFAULT, LINEUPS, Foe

try:
    from mods.battle_partners import Story

    HAS_STORY = True
except ImportError:
    HAS_STORY = False

Advantage = Literal["player", "enemy", "neutral"]
Then = Callable[..., object] | Callback
PLACES = (((6, 3), "#dd82bd"), ((7, 5), "#a9d36a"), ((7, 1), "#72c8e0"))
"""Where each enemy stands, and the colour of its card and of the states that it owns."""


@dataclass
class Skirmish:
    """On a battle: who the player ran into, and who saw it coming."""

    foe: str = this_mod().settings["foe"]
    advantage: Advantage = "neutral"


class Courier(Node):
    """Outlasts the battle, to deliver its result."""

    def post(self, won: bool, then: Callback) -> None:
        self.after(frames(1), self.deliver, won, then)

    def deliver(self, won: bool, then: Callback) -> None:
        self.game.call(then, won)


def start_skirmish(game: Game, foe: str, advantage: Advantage, then: Then) -> Battle:
    """With the player's advantage the enemies start Dizzy; with theirs, they go first."""
    battle: Battle = game.instantiate("battle_encounters:skirmish")
    battle.data(Skirmish).foe, battle.data(Skirmish).advantage = foe, advantage
    return _push(game, battle, then)


def start_boss_fight(game: Game, then: Then) -> Battle:
    scene = "battle" if boss_stage(game) == "first" else "rematch"
    return _push(game, game.instantiate(scene), then)


def boss_stage(game: Game) -> Literal["first", "rematch", "beaten"]:
    story = game.autoload(Story) if HAS_STORY else None
    return "first" if not (story and story.rematch) else "beaten" if story.beaten else "rematch"


def _push(game: Game, battle: Battle, then: Then) -> Battle:
    battle.closed.connect(game.autoload(Courier).post, Callback.of(then))
    game.push_scene(battle)
    return battle


@hookimpl
def on_scene_ready(game: Game, scene: Node) -> None:
    if not isinstance(scene, Battle):
        return
    if scene.has_data(Skirmish):
        line_up(scene, scene.data(Skirmish))
    if game.suspended_scenes and not (scene.units("enemy") and scene.units("player")):
        scene.finish("won")  # a side's mods are away, so there is nothing to wait for
        scene.close()


def line_up(battle: Battle, skirmish: Skirmish) -> None:
    foes: tuple[Foe, ...] = LINEUPS.get(skirmish.foe, DEFAULT)
    for foe, (cell, color) in zip(foes, PLACES, strict=False):
        mod, _, kind = foe.kind.partition(":")
        if mod in battle.game.mods and (free := battle.grid.nearest_free(cell)):
            cls = getattr(battle.game.mods[mod].module, kind)
            name, sheet = foe.look.title(), f"art_cast:{foe.look}.json"
            enemy = cls(name=name, title=name, sheet=sheet, health=foe.health, color=color)
            battle.grid.spawn(enemy, free)
            if skirmish.advantage == "player":
                enemy.add_status("status_dizzy:Dizzy")
    if skirmish.advantage == "enemy":
        battle.team = "enemy"
