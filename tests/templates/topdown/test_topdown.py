"""The template "topdown", played as a person would play it."""

import shutil

import numpy as np

from graftwood import RigidBody2D
from graftwood.ai import active_states
from graftwood.game import runtime_of
from tests.helpers import edit, line_of, the_problem
from tests.templates.topdown.player import hold, play_frame, way_to


def play_until(game, condition, frame=play_frame):
    for _ in range(3000):
        if condition():
            return
        frame(game)
    raise AssertionError(f"stuck at {game.root.keeper.position}")


def shades(game):
    return game.get_nodes_in_group("shades")


def crates(game):
    return game.get_node("Map").get_children(RigidBody2D)


def test_it_can_be_played_to_the_end_and_again(start):
    game = start(scene="main", strict=True)
    play_until(game, lambda: game.root.outcome)
    assert game.root.outcome == "won" and game.get_node("Hud/Fires/Count").text == "4/4"
    assert len(shades(game)) < 4 and sum(abs(crate.rotation) > 0.3 for crate in crates(game)) >= 3
    cues = runtime_of(game).cues
    assert cues and all(game.assets.exists(cue.name) for cue in cues) and not game.warnings

    hold(game)
    hold(game, flare=True)
    assert game.root.outcome == "won"  # a late flare does not skip the ending
    play_until(game, lambda: game.get_node("Hud/Again").visible, hold)
    hold(game, flare=True)
    hold(game)
    assert not game.root.outcome and len(shades(game)) == 4


def test_the_gate_stays_shut_while_a_brazier_is_cold(start):
    game = start(scene="main", strict=True)
    gate, keeper = game.get_node("Map/Gate"), game.root.keeper
    keeper.position = gate.position + (0, 30)  # noqa: RUF005
    for _ in range(60):
        hold(game, (0, -9))
    assert gate.y < keeper.y < gate.y + 20


def test_a_keeper_who_never_flares_is_hunted_down(start):
    game = start(scene="main", strict=True)
    shade, seen = shades(game)[2], set()
    game.root.keeper.position = shade.position - (100, 0)

    def follow(game):
        is_far = shade.position.distance_to(game.root.keeper.position) > 90
        hold(game, way_to(game, shade.global_position) if is_far else (0, 0))
        seen.update(active_states(shade))

    play_until(game, lambda: game.root.outcome, follow)
    assert game.root.outcome == "lost" and game.root.keeper.hearts == 0
    assert {"hunt", "lunge"} <= seen


def test_it_goes_on_the_same_after_a_save_and_a_rewind(start, tmp_path):
    game, other = start(scene="main", strict=True, record=True), start(strict=True)
    play_until(game, lambda: any(abs(crate.angular_velocity) > 1 for crate in crates(game)))
    hold(game)
    game.save(tmp_path / "mid.save")
    other.load(tmp_path / "mid.save")
    before = game.state_hash()
    game.step(40)
    other.step(40)
    assert other.state_hash() == game.state_hash()
    game.rewind(40)
    assert game.state_hash() == before


def test_the_edits_that_its_readme_suggests_change_the_running_game(start, folder):
    game = start(scene="main", strict=True)
    play_until(game, lambda: game.get_node("Hud/Fires/Count").text == "1/4")
    keeper, count = game.root.keeper, len(crates(game))
    edit(folder / "mods/shades/__init__.py", "wait(0.5)", "wait(0.1)")
    edit(folder / "mods/lamp/things.py", "throw: float = 620", "throw: float = 2000")
    edit(folder / "scenes/main.toml", "#######.......", "#######.c.S.B.")
    edit(folder / "mods/lamp/scenes/keeper.toml", "[[0, -8], [0.22, 8]]", "[[0, -14], [0.22, 14]]")
    game.refresh()
    strides = [play_frame(game) or keeper.get_node("Figure/Left").x for _ in range(40)]
    assert max(strides) > 13 and game.get_node("Hud/Fires/Count").text == "1/5"
    assert [crate.throw for crate in crates(game)] == [2000] * (count + 1)
    assert game.root.keeper is keeper and len(shades(game)) == 5


def test_a_slip_in_the_animation_of_what_the_map_made_names_its_line(start, folder):
    game, file = start(scene="main"), folder / "mods/shades/scenes/shade.toml"
    edit(file, '"Sprite:modulate".keys = [[0, "#', '"Sprite:modulat".keys = [[0, "#')
    game.refresh()
    game.step()
    problem = the_problem(game)
    assert (problem.file, problem.line) == (str(file), line_of(file, 'modulat"'))


def test_it_plays_on_while_the_shades_mod_is_away(start, folder, tmp_path):
    game = start(scene="main", strict=True)
    game.step(30)
    places = [shade.position for shade in shades(game)]
    shutil.move(folder / "mods/shades", tmp_path / "away")
    game.refresh()
    play_until(game, lambda: game.get_node("Hud/Fires/Count").text == "1/4")
    assert not game.problems
    shutil.move(tmp_path / "away", folder / "mods/shades")
    game.refresh()
    assert [shade.position for shade in shades(game)] == places
    game.step(5)
    assert not game.problems


def test_a_flare_lights_a_real_window_and_every_shader_compiles(folder, play):
    edit(folder / "scenes/main.toml", "#..@..c....##cc##", "#..@B.c..S.##cc##")
    window = play(folder, "--scene", "main")

    def light(picture):
        return np.asarray(picture.crop((64, 448, 384, 656)).convert("L")).mean()

    window.wait_for_picture(lambda picture: light(picture) > 40, "the lamp's light")
    before = light(window.screenshot())
    window.key("space")
    window.wait_for_picture(lambda picture: light(picture) > before + 20, "the brazier's light")
    assert window.interrupt() == 0 and ".glsl" not in window.output, window.output


def test_it_starts_and_loads_without_the_shades_mod(start, folder):
    start(scene="main").save(folder / "haunted.save")
    shutil.rmtree(folder / "mods/shades")
    game = start(scene="main", strict=True)
    game.step(5)
    assert game.root.keeper and not shades(game) and not game.warnings
    game.load(folder / "haunted.save")
    game.step(5)
    assert game.root.keeper and not shades(game)
