"""The template behind `graftwood new game`, played as a person would play it."""

import ast
import re
import sys

from PIL import Image

from graftwood.game import runtime_of
from tests.compatibility.surface import MODULES
from tests.templates.platformer.player import heading, play_frame, play_level, tap
from tests.window import find_color

GOLD, HEART = "#ffd75e", "#e3603b"


def edit(game, path, old, new):
    file = game.folder / path
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
    game.refresh()


def named(game, kind):
    return [node for node in game.root.map.get_children() if type(node).__name__ == kind]


def test_it_can_be_played_from_the_title_to_the_end(start):
    game = start(strict=True, at_title=True)
    tap(game, "enter")
    assert play_level(game) == "Well hopped!"
    found, hidden = game.root.hero.coins, game.root.all_coins
    assert 0 < found < hidden == 25
    tap(game, "enter")
    assert play_level(game) == "You win!"
    found += game.root.hero.coins
    assert f"{found} of 46 coins" in game.get_node("Menu").text
    tap(game, "enter")
    assert game.root.name == "Title"
    assert (
        all(game.assets.exists(cue.name) for cue in runtime_of(game).cues) and runtime_of(game).cues
    )
    tap(game, "up", "enter")
    assert game.quitting


def test_walking_into_danger_loses_the_game_and_it_can_be_tried_again(start):
    game = start(scene="ridge", strict=True)
    game.input.press("right")
    hearts = []
    while not heading(game) and game.frame < 1000:
        game.step()
        hearts.append(game.root.hero.hearts)
    assert heading(game) == "Cracked!" and list(dict.fromkeys(hearts)) == [3, 2, 1, 0]
    tap(game, "pad:a")
    assert (game.root.title, game.root.hero.hearts, heading(game)) == ("Twilight Ridge", 3, None)


def test_pausing_stops_the_world_and_resuming_does_not_jump(start):
    game = start(scene="meadow", strict=True)
    game.step(30)
    for resume in ("space", "escape"):
        tap(game, "escape")
        before = [node.position for node in (*named(game, "Snail"), game.root.hero)]
        game.step(20)
        assert heading(game) == "Paused"
        assert [node.position for node in (*named(game, "Snail"), game.root.hero)] == before
        tap(game, resume)
        game.step(3)
        assert not game.paused and heading(game) is None and game.root.hero.is_on_floor()


def test_a_save_in_mid_level_plays_on_the_same(start, folder):
    game, other = start(scene="ridge", strict=True), start(strict=True)
    for _ in range(150):
        play_frame(game)
    game.save(folder / "mid.save")
    other.load(folder / "mid.save")
    for _ in range(200):
        play_frame(game)
        play_frame(other)
    assert other.state_hash() == game.state_hash() and other.root.hero.coins > 2


def test_the_edits_that_its_readme_suggests_change_the_running_game(start):
    game = start(scene="meadow", strict=True)
    while game.root.hero.x < 230:
        play_frame(game)
    game.input.feed("right", 0)
    hero, snail = game.root.hero, min(named(game, "Snail"), key=lambda snail: snail.x)
    coins, floor = hero.coins, snail.y

    code = (game.folder / "mods/critters/__init__.py").read_text("utf-8")
    edit(game, "mods/critters/__init__.py", code, re.sub(r"# (if self|    self)", r"\1", code))
    edit(game, "mods/hop/hero.py", "jump_speed: float = 290", "jump_speed: float = 400")
    edit(game, "scenes/meadow.toml", ".n.@.*.>..,", "on.@.*.>B.,")
    heights = []
    for _ in range(60):
        game.step()
        heights.append(snail.y)
    assert min(heights) < floor - 10
    assert game.root.hero is hero and hero.jump_speed == 400 and hero.coins >= coins > 0
    assert game.root.all_coins == 26 and len(named(game, "Bee")) == 1


def test_it_uses_only_the_public_api(folder):
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("graftwood"):
                assert node.module in MODULES
                assert {alias.name for alias in node.names} <= set(sys.modules[node.module].__all__)
            if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert ast.unparse(node.value) == "self" and node.attr[-1] != "_", file


def test_it_is_played_with_a_real_mouse_and_keyboard_in_a_real_window(folder, play):
    window = play(folder)

    def shows(color, box):
        return lambda picture: find_color(picture.crop(box), color)

    window.wait_for_picture(shows(GOLD, (300, 100, 900, 250)), "the title")
    sky = Image.open(folder / "mods/hop/art/day.png").convert("RGB").crop((0, 0, 400, 12))
    shown = window.screenshot().crop((0, 0, 1200, 36)).resize(sky.size, Image.Resampling.NEAREST)
    assert shown.tobytes() == sky.tobytes()
    window.key("Return")
    window.wait_for_picture(shows(HEART, (0, 0, 150, 60)), "the hearts")
    window.key("Escape")
    window.wait_for_picture(shows("#8783ad", (300, 100, 900, 600)), "the pause menu")
    window.key("Up", "Up", "Return", "Return")
    window.wait_for_picture(shows("#3d2732", (300, 100, 900, 250)), "the title again")
    window.click(600, 540)
    assert window.wait() == 0, window.output
