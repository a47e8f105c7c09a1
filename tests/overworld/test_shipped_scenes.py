"""The wood and the gallery, played through the input as a player would."""

import random
import re
from pathlib import Path

import pytest
from PIL import ImageChops

from graftwood import Node2D
from graftwood.game import runtime_of
from graftwood.overworld import Actor
from graftwood.testing import step_until

ROOT = Path(__file__).parents[2]
ACTIONS = "left right up down jump strike throw shield freeze dig talk".split()  # noqa: SIM905


class Play:
    def __init__(self, game):
        self.game, self.hero, self.world = game, game.get_node("Hero"), game.root

    def tap(self, action, frames=1):
        self.game.input.press(action)
        self.game.input.release(action)
        self.game.step(frames)

    def go(self, x, z):
        """Skip the walk to somewhere."""
        self.hero.warp((x, 0, z))
        self.game.get_node("Camera").reset_smoothing()
        self.game.step(2)

    def walk(self, *points, jumping=False):
        for x, z in points:
            for _ in range(400):
                dx, dz = x - self.hero.place.x, z - self.hero.place.z
                held = {"right": dx > 0.1, "left": dx < -0.1, "up": dz > 0.1, "down": dz < -0.1}
                for action, on in held.items():
                    (self.game.input.press if on else self.game.input.release)(action)
                if not any(held.values()):
                    break
                self.tap("jump") if jumping else self.game.step()
            step_until(self.game, lambda: self.hero.grounded, 2)

    def hear_out(self):
        lines = []
        while self.world.in_cutscene:
            lines.append(self.world.director.line.text)
            self.tap("talk")
        return list(dict.fromkeys(lines))


@pytest.fixture
def wood(start_game, world_mods):
    return Play(start_game(scene="main", mods=world_mods))


def test_the_road_leads_over_the_bridge_and_a_villager_has_her_say(wood):
    wood.walk((12.5, 12))
    wood.tap("talk")
    lines = wood.hear_out()
    assert len(lines) == 3
    assert "acorns" in lines[0]
    wood.hero.invulnerable = 9999
    wood.walk((28, 12), (38, 12), (38, 15), (47, 15), (47, 28))
    assert wood.hero.place == pytest.approx((47, 0, 28), abs=0.11)
    assert not wood.game.get_node("Cenn").visible  # there are no battle mods in this game


def test_the_hero_strikes_throws_and_shields_and_a_dizzy_enemy_is_beaten(wood):
    game, mite = wood.game, wood.game.get_node("Mite")
    wood.go(21, 15)
    wood.tap("throw", 30)
    assert 50 < mite.conditions["dizzy"] < 80
    wood.go(23.5, 15)
    game.input.press("shield")
    step_until(game, lambda: not mite.conditions, 2)
    step_until(game, lambda: mite.conditions.get("dizzy") == 100, 2)
    game.input.release("shield")
    step_until(game, lambda: not mite.conditions, 2)
    wood.go(mite.place.x - 2.2, mite.place.z)
    wood.tap("strike")
    assert mite.conditions["dizzy"] == 119
    game.step(45)
    wood.hero.warp(mite.place)
    step_until(game, lambda: not mite.alive, 2)


@pytest.mark.parametrize(
    ("enemy", "advantage", "won"),
    [("Mite", "neutral", False), ("Beetle", "enemy", True), ("Mite", "player", True)],
)
def test_ow19_ow20_contact_starts_a_real_battle_and_the_wood_resumes(
    start_game, enemy, advantage, won
):
    wood = Play(start_game(scene="main", mods=[path.name for path in (ROOT / "mods").iterdir()]))
    game, actor = wood.game, wood.game.get_node(enemy)
    game.step(30)
    wood.go(actor.place.x - 2.6, actor.place.z)
    if advantage == "player":
        wood.tap("strike", 45)
        game.input.press("right")
    battle = step_until(game, lambda: game.suspended_scenes and game.root, 4)
    game.input.release("right")
    where = wood.hero.place
    assert battle.data(game.mods["battle_encounters"].module.Skirmish).advantage == advantage

    battle.finish("won" if won else "lost")
    battle.close()
    step_until(game, lambda: game.root is wood.world and not wood.world.in_cutscene, 1)
    assert (actor.alive, wood.hero.place) == (not won, where if won else wood.hero.home)
    assert wood.hero.invulnerable > 110
    x = wood.hero.place.x
    wood.walk((x - 1, wood.hero.place.z))
    assert wood.hero.place.x < x - 0.8


def test_a_jump_asked_for_just_before_landing_still_happens(wood):
    wood.tap("jump", 25)
    wood.tap("jump", 20)
    assert wood.hero.place.y > 1


def test_the_island_takes_jumps_and_a_splash_returns_the_hero_to_the_bank(wood):
    wood.hero.invulnerable = 9999
    wood.go(44, 11.7)
    wood.game.step(10)
    wood.game.input.press("down")
    step_until(wood.game, lambda: wood.hero.place.y < -1, 2)
    wood.game.input.release("down")
    step_until(wood.game, lambda: wood.hero.place.y == 0, 2)
    assert wood.hero.place.z > 11
    wood.walk((44, 11.2))
    wood.walk((44, 8.4), (43.5, 5.5), jumping=True)
    assert wood.game.get_node("IslandAcorn").taken


def test_the_crag_takes_a_frozen_enemy_for_a_step(wood):
    mite, acorn = wood.game.get_node("CragMite"), wood.game.get_node("CragAcorn")
    wood.hero.invulnerable = 9999
    wood.go(15, 19)
    wood.walk((15, 23), jumping=True)
    wood.go(8.5, 30)
    wood.walk((8.5, 34.5), jumping=True)
    assert wood.hero.place.y == 1
    wood.go(8.5, 29)
    mite.warp((8.5, 0, 31))
    wood.tap("freeze", 21)
    assert mite.conditions == {"frozen": 600}
    wood.walk((8.5, 31), (8.5, 34.5), jumping=True)
    assert (wood.hero.place.y, acorn.taken) == (3, True)


def test_the_buried_acorn_takes_digging(wood):
    acorn = wood.game.get_node("FieldAcorn")
    wood.hero.invulnerable = 9999
    wood.go(64.5, 7.5)
    assert not acorn.taken
    wood.game.input.press("dig")
    step_until(wood.game, lambda: acorn.taken, 1)


def test_a_guard_shows_the_hero_out_unless_she_digs_past_him(wood):
    wood.go(52.5, 41.8)
    step_until(wood.game, lambda: wood.world.in_cutscene, 1)
    assert "Halt" in wood.hear_out()[0]
    assert wood.hero.place == (47, 0, 28)
    wood.go(55.5, 37.5)
    wood.game.input.press("dig")
    wood.game.step(15)
    wood.walk((55.5, 41.8), (47.5, 41.8))
    wood.game.input.release("dig")
    wood.walk((43.5, 41))
    assert wood.game.get_node("KeepAcorn").taken


def test_the_gallery_shows_and_labels_each_behaviour_of_the_sheet(start_game, world_mods):
    game = start_game(scene="gallery", mods=world_mods)
    sheet = re.findall(r"\*\*B(\d+) (\w+)\.\*\*", (ROOT / "seeds/overworld.md").read_text("utf-8"))
    manual = (ROOT / "docs/overworld.md").read_text("utf-8")
    assert len(sheet) == 36
    for number, title in sheet:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", title).lower()
        actor = game.get_node(f"B{number}")
        by_title, by_number = (
            game.root.add_child(Actor(default_behavior=w)) for w in (title, int(number))
        )
        assert by_title.behavior == by_number.behavior == name
        assert name in (actor.get_behavior("default"), actor.get_behavior("in_range"))
        assert game.get_node(f"B{number}Label").title == f"B{number} {name}"
        assert f"| {number} | `{name}` |" in manual


@pytest.mark.parametrize("scene", ["main", "gallery"])
def test_a_picture_kept_from_frame_to_frame_matches_one_drawn_afresh(
    start_game, world_mods, render, scene
):
    game = start_game(scene=scene, mods=world_mods)
    for stretch in range(0, 20, 4):
        play_at_random(game, stretch, stretch + 4, after_each=lambda: render(game, (64, 36)))
        kept, state = render(game), game.state_hash()
        for node in game.root.find_children(Node2D):
            node.queue_redraw()
        assert ImageChops.difference(kept, render(game)).getbbox() is None
        assert len(kept.getcolors(9999)) > 30
        assert game.state_hash() == state


def play_at_random(game, first, last, after_each=lambda: None):
    """Each stretch of 10 frames has its own keys, and now and then a new enemy to stand by."""
    for stretch in range(first, last):
        chance = random.Random(stretch)
        if stretch % 8 == 0:
            actor = chance.choice([a for a in game.root.find_children(Actor) if a.kind == "enemy"])
            game.get_node("Hero").warp((actor.home.x - 2.5, 0, actor.home.z))
            game.get_node("Camera").reset_smoothing()
        held = [action for action in ACTIONS if chance.random() < 0.15]
        for action in held:
            game.input.press(action)
        game.step(9)
        for action in held:
            game.input.release(action)
        game.step()
        assert not runtime_of(game).tree.routines
        after_each()


@pytest.mark.parametrize("scene", ["main", "gallery"])
def test_a_save_or_a_rewind_anywhere_plays_on_to_the_same_state(
    start_game, world_mods, tmp_path, scene
):
    game = start_game(scene=scene, mods=world_mods, record=True)
    other = start_game(scene=scene, mods=world_mods, seed=99)
    for first in range(0, 72, 12):
        play_at_random(game, first, first + 7)
        game.step(first % 5)
        game.save(tmp_path / "now.save")
        other.load(tmp_path / "now.save")
        for each in (game, other):
            play_at_random(each, first + 7, first + 12)
        assert other.state_hash() == game.state_hash()

    game.checkpoint()
    game.input.press("right")
    game.step(47)
    then = game.state_hash()
    game.step(30)
    game.rewind(30)
    assert game.state_hash() == then
