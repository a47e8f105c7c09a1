"""The door between the overworld and the grid.

A battle is pushed over the current scene. When the player closes it, that scene comes back, and on
its first frame `then(won)` is called.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Literal

from graftwood import (
    Callback,
    Game,
    GraftwoodError,
    Node,
    Problem,
    frames,
    hookimpl,
    hookspec,
    this_mod,
)
from graftwood.kit import find_type, report, suggest
from graftwood.tactics import Battle, Unit

try:
    from mods.battle_partners import Story

    HAS_STORY = True
except ImportError:
    HAS_STORY = False

Advantage = Literal["player", "enemy", "neutral"]
Then = Callable[..., object] | Callback
LINEUPS: dict[str, list[str]] = this_mod().settings["lineups"]
PLACES = (
    ((6, 3), "#dd82bd"),
    ((7, 5), "#a9d36a"),
    ((7, 1), "#72c8e0"),
    ((8, 3), "#f79a3e"),
    ((5, 3), "#b8a0f0"),
)
"""Where each enemy stands, or as near as is free, and the colour of its card and its states."""


@dataclass
class Skirmish:
    """On a battle: who the player ran into, who saw it coming, and on what `ground`.

    `also` are other names for the `foe`, which are tried in turn if that has no line-up. The
    one that has takes its place.
    """

    foe: str = this_mod().settings["foe"]
    advantage: Advantage = "neutral"
    also: list[str] = field(default_factory=list)
    ground: str = this_mod().settings["ground"]


class Courier(Node):
    """Outlasts the battle, to deliver its result. A restarted battle gets its errand again."""

    then: Callback | None = None
    skirmish: Skirmish | None = None
    boss: str = ""

    def attend(self, battle: Battle) -> None:
        battle.closed.connect(self.post)
        if self.skirmish and battle.has_data(Skirmish):
            vars(battle.data(Skirmish)).update(vars(self.skirmish))

    def post(self, won: bool) -> None:
        if self.then:
            self.after(frames(1), self.deliver, won, self.then)
            battle = self.game.root
            foe = battle.data(Skirmish).foe if battle.has_data(Skirmish) else self.boss
            self.game.hook.on_encounter_end(key=foe, foe=foe, won=won, battle=battle)
        self.then = self.skirmish = None

    def deliver(self, won: bool, then: Callback) -> None:
        self.game.call(then, won)


def start_skirmish(
    game: Game,
    foe: str,
    advantage: Advantage,
    then: Then,
    also: Sequence[str] = (),
    ground: str = "grass",
) -> Battle:
    """With the player's advantage the enemies start Dizzy; with theirs, they go first."""
    return _push(
        game, "battle_encounters:skirmish", then, Skirmish(foe, advantage, list(also), ground)
    )


def start_boss_fight(game: Game, then: Then) -> Battle:
    scene = "battle" if boss_stage(game) == "first" else "rematch"
    return _push(game, scene, then)


def boss_stage(game: Game) -> Literal["first", "rematch", "beaten"]:
    story = game.autoload(Story) if HAS_STORY else None
    return "first" if not (story and story.rematch) else "beaten" if story.beaten else "rematch"


def _push(game: Game, scene: str, then: Then, skirmish: Skirmish | None = None) -> Battle:
    courier = game.autoload(Courier)
    courier.then, courier.skirmish, courier.boss = Callback.of(then), skirmish, scene
    battle: Battle = game.instantiate(scene)
    game.push_scene(battle)
    return battle


@hookimpl(priority=10)  # before whatever depends on who fights, and where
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
    game = battle.game
    for foe in (skirmish.foe, *skirmish.also):
        if (enemies := game.hook.get_lineup(key=foe, foe=foe)) is not None:
            skirmish.foe = foe
            break
        if foe == skirmish.foe and skirmish.also and ":" not in foe:  # the actor's own word
            message = f'there is no line-up "{foe}", so another fights.{suggest(foe, LINEUPS)}'
            report(game, Problem(message, code="bad-value", warning=True))
    else:
        if not game.suspended_scenes:
            advice = suggest(skirmish.foe, LINEUPS) or " They are in this mod's `lineups`."
            raise GraftwoodError(f'there is no line-up "{skirmish.foe}".{advice}')
        enemies = game.hook.get_lineup(key="other", foe="other") or []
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
    """Make the enemies of an encounter.

    The key is `foe`. The actor's own `foe` is asked for first, then its class and each base as
    "mod:Class", and then the name of its sheet.
    """


@hookspec
def on_encounter_end(game: Game, foe: str, won: bool, battle: Battle) -> None:
    """React once, as the player leaves a battle that this mod started.

    The key is `foe`: that of an ordinary encounter, or the scene of a boss fight, "battle" or
    "rematch". The scene that the player goes back to is `game.suspended_scenes[-1]`.
    """


@hookimpl("get_lineup", priority=-1)
def usual_lineup(game: Game, foe: str) -> list[Unit] | None:
    if foe not in LINEUPS:
        return None
    classes = (find_type(game, kind, Unit) for kind in LINEUPS[foe])
    return [cls() for cls in classes if cls]
