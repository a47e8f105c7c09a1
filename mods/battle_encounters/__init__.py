"""The door between the overworld and the grid.

A battle is pushed over the current scene. When the player closes it, that scene comes back, and on
its first frame `then(won)` is called.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from graftwood import Callback, Game, Node, frames, hookimpl, hookspec, this_mod
from graftwood.tactics import Battle, Unit

from .lineups import DEFAULT, LINEUPS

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
    """Outlasts the battle, to deliver its result. A restarted battle gets its errand again."""

    then: Callback | None = None
    skirmish: Skirmish | None = None

    def attend(self, battle: Battle) -> None:
        battle.closed.connect(self.post)
        if self.skirmish:
            own = battle.data(Skirmish)
            own.foe, own.advantage = self.skirmish.foe, self.skirmish.advantage

    def post(self, won: bool) -> None:
        if self.then:
            self.after(frames(1), self.deliver, won, self.then)
        self.then = self.skirmish = None

    def deliver(self, won: bool, then: Callback) -> None:
        self.game.call(then, won)


def start_skirmish(game: Game, foe: str, advantage: Advantage, then: Then) -> Battle:
    """With the player's advantage the enemies start Dizzy; with theirs, they go first."""
    return _push(game, "battle_encounters:skirmish", then, Skirmish(foe, advantage))


def start_boss_fight(game: Game, then: Then) -> Battle:
    scene = "battle" if boss_stage(game) == "first" else "rematch"
    return _push(game, scene, then)


def boss_stage(game: Game) -> Literal["first", "rematch", "beaten"]:
    story = game.autoload(Story) if HAS_STORY else None
    return "first" if not (story and story.rematch) else "beaten" if story.beaten else "rematch"


def _push(game: Game, scene: str, then: Then, skirmish: Skirmish | None = None) -> Battle:
    courier = game.autoload(Courier)
    courier.then, courier.skirmish = Callback.of(then), skirmish
    battle: Battle = game.instantiate(scene)
    game.push_scene(battle)
    return battle


@hookimpl
def on_scene_ready(game: Game, scene: Node) -> None:
    if not isinstance(scene, Battle):
        return
    if game.suspended_scenes:
        game.autoload(Courier).attend(scene)
    if scene.has_data(Skirmish):
        line_up(scene, scene.data(Skirmish))
    if game.suspended_scenes and not (scene.units("enemy") and scene.units("player")):
        scene.finish("won")  # a side's mods are away, so there is nothing to wait for
        scene.close()


def line_up(battle: Battle, skirmish: Skirmish) -> None:
    enemies = battle.game.hook.get_lineup(key=skirmish.foe, foe=skirmish.foe) or []
    for enemy, (cell, color) in zip(enemies, cycle(PLACES), strict=False):
        if free := battle.grid.nearest_free(cell):
            enemy.color = color
            battle.grid.spawn(enemy, free)
            if skirmish.advantage == "player":
                enemy.add_status("status_dizzy:Dizzy")
    if skirmish.advantage == "enemy":
        battle.team = "enemy"


@hookspec(combine="first")
def get_lineup(game: Game, foe: str) -> list[Unit] | None:
    """Make the enemies of an encounter. The key is `foe`: the name of the actor's sheet."""


@hookimpl("get_lineup", priority=-1)
def usual_lineup(game: Game, foe: str) -> list[Unit]:
    enemies = []
    for kind, look, health in LINEUPS.get(foe, DEFAULT):
        mod, _, name = kind.partition(":")
        if mod in game.mods:
            cls, title = getattr(game.mods[mod].module, name), look.title()
            sheet = f"art_cast:{look}.json"
            enemies.append(cls(name=title, title=title, sheet=sheet, health=health))
    return enemies
