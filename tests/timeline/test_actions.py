"""A save made inside an action goes on inside it."""

import shutil

import pytest

from graftwood import Game
from tests.helpers import code, edit, notices, scene
from tests.timeline.kit import ROOT

OGRE = """
class Ogre(Node2D):
    hits: int = 0
    def _process(self, dt):
        self.x += self.game.input.get_axis("left", "right")
        if self.game.frame == 70:
            self.start(self.attack())
        if self.game.input.is_just_pressed("accept"):
            self.game.quick_save()
        if self.game.input.is_just_pressed("cancel"):
            self.game.quick_load()
    async def attack(self):
        damage = self.game.rng.randrange(1000)
        await wait(frames(30))
        self.hits += 1
        self.y = damage
"""


@pytest.fixture
def winding_up(write, write_mod, start):
    write_mod("m", code(OGRE))
    write("scenes/main.toml", scene("Ogre m:Ogre"))
    game = start(record=True, strict=True)
    game.step(65)
    game.input.press("right")
    game.step(15)
    game.input.release("right")
    game.step()
    game.quick_save()
    return game


def outcome(game):
    game.step(120 - game.frame)
    ogre = game.get_node("Ogre")
    return ogre.hits, ogre.x, ogre.y


@pytest.mark.parametrize("record", [False, True])
def test_the_attack_lands_once_in_another_game(winding_up, start, record):
    other = start(record=record, strict=True)

    other.quick_load()

    assert (other.state_hash(), notices(other)) == (winding_up.state_hash(), [])
    assert outcome(other) == outcome(winding_up)
    assert outcome(other)[:2] == (1, 15)


def test_it_lands_once_however_often_the_player_saves_loads_and_rewinds(winding_up, start):
    game = winding_up

    def tap(action):
        game.input.press(action)
        game.step()
        game.input.release(action)

    for _ in range(3):
        game.input.press("left")
        game.step(2)
        tap("accept")
        saved = game.get_node("Ogre").x
        game.step(2)
        game.input.release("left")
        tap("cancel")
        assert game.get_node("Ogre").x == saved
        game.step(2)
        game.rewind(1)
    game.get_node("Ogre").x = 500
    game.checkpoint()
    game.quick_save()
    other = start(strict=True)
    other.quick_load()

    assert (notices(game), notices(other)) == ([], [])
    assert outcome(game) == outcome(other)
    assert outcome(game)[:2] == (1, 500)


def test_a_value_that_a_program_set_unannounced_is_there_too(winding_up, start):
    winding_up.get_node("Ogre").x = 77
    winding_up.quick_save()
    other = start(strict=True)

    other.quick_load()

    assert (outcome(other)[:2], notices(other)) == ((1, 77), [])


def test_under_edited_code_it_is_played_again_and_the_game_says_so(winding_up, folder, start):
    edit(folder / "mods/m/__init__.py", "self.x += ", "self.x += 2 * ")
    other = start(strict=True)

    other.quick_load()

    assert "was played again" in notices(other)[-1]
    assert outcome(other)[:2] == (1, 30)


def test_without_its_mod_it_is_skipped_and_the_rest_is_kept(winding_up, folder, start):
    shutil.rmtree(folder / "mods/m")
    other = start()

    other.quick_load()

    assert "is skipped" in notices(other)[-1]
    assert (other.frame, outcome(other)) == (81, (0, 15, 0))


def test_no_enemy_of_the_shipped_battle_is_dodged(tmp_path):
    def health_after_their_turn(cheats):
        with Game(ROOT, scene="battle", seed=3, record=True, strict=True) as game:
            while not game.root.awaits_orders:
                game.step()
            game.root.end_turn()
            while not game.root.awaits_orders:
                game.step()
                if cheats and game.frame % 140 == 20:
                    game.save(tmp_path / "a.save")
                    game.load(tmp_path / "a.save")
            return [unit.hp for unit in game.root.units("player")]

    assert health_after_their_turn(True) == health_after_their_turn(False)
