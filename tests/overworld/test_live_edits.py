"""Editing, adding and removing behaviours while their actors are in the middle of things."""

import shutil

import pytest
from pytest import approx

from graftwood import Vector2
from graftwood.overworld import Terrain

SCENE = """
    format = 1

    [[node]]
    name = "World"
    type = "Overworld"

    [[node]]
    name = "Hero"
    type = "Player"
    home = [17, 0, 10]

    [[node]]
    name = "Bug"
    type = "Actor"
    home = [10, 0, 10]
    default_behavior = {}
"""


@pytest.fixture
def begin(copy_mods, write, start):
    def begin(behavior, *mods):
        copy_mods(*mods)
        write("scenes/main.toml", SCENE.format(behavior))
        game = start()
        return game, game.get_node("Bug")

    return begin


@pytest.fixture
def edit(folder):
    def edit(game, path, old, new):
        text = (folder / path).read_text()
        assert old in text
        (folder / path).write_text(text.replace(old, new))
        game.refresh()

    return edit


def test_an_edit_in_mid_chase_acts_on_the_next_frame_from_the_same_place(begin, edit):
    game, bug = begin('"chase_player"', "behavior_chase")
    game.step(24)
    edit(game, "mods/behavior_chase/__init__.py", "actor.walk(way, speed", "actor.walk(-way, speed")
    assert bug.place.x == approx(12)
    game.step(12)
    assert (bug.place.x, game.problems) == (approx(11), [])


def test_an_edit_in_mid_charge_keeps_the_dash_and_runs_the_new_next_step(begin, edit):
    game, bug = begin('"charge_at_player"', "behavior_charge")
    game.step(30)
    before = (bug.place, bug.force_move.point)
    file = "mods/behavior_charge/__init__.py"
    edit(game, file, 'actor.animation = "idle"', 'actor.animation = "proud"')
    assert (bug.place, bug.force_move.point, bug.attacking, game.pending) == (*before, True, ())
    while bug.attacking:
        game.step()
    assert (bug.animation, bug.place.x) == ("proud", approx(17.9, abs=0.1))
    assert game.problems == []


def test_a_step_that_an_edit_takes_away_ends_the_charge_cleanly(begin, edit):
    game, bug = begin('"charge_at_player_flip_sprite"', "behavior_charge")
    game.step(30)
    edit(game, "mods/behavior_charge/__init__.py", "recover", "get_up")
    while bug.in_sequence:
        game.step()
    assert (bug.attacking, bug.sprite_angle) == (False, None)
    (problem,) = game.problems
    assert "recover" in problem.message
    game.step()
    assert bug.in_sequence


def test_an_edit_that_raises_is_rolled_back_and_the_chase_goes_on(begin, edit):
    game, bug = begin('"chase_player"', "behavior_chase")
    game.step(12)
    edit(game, "mods/behavior_chase/__init__.py", "actor.leash()", "actor.lash()")
    game.step(24)
    (problem,) = game.problems
    assert 'Did you mean "leash"?' in problem.message
    assert bug.place.x == approx(13, abs=0.1)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("actor.walk(player)", "direction_to"),
        ("actor.walk(way, float('nan'))", "finite number"),
        ("actor.move_to(player.position)", "its `place`"),
        ("actor.place = (1, 2)", "`place` must be three"),
        ("actor.home = player", "`home` must be three"),
        ("actor.velocity = way * 1e308 * 10", "a velocity"),
        ("actor.glide((1, 2))", "three finite numbers"),
        ("actor.get_behavior('inrange')", '"in_range"'),
    ],
)
def test_a_bad_value_is_refused_at_its_line_and_never_reaches_the_state(begin, edit, slip, advice):
    game, bug = begin('"chase_player"', "behavior_chase")
    game.step(12)
    edit(game, "mods/behavior_chase/__init__.py", "actor.leash()", slip)
    game.step(24)
    (problem,) = game.problems
    assert (problem.mod, advice in problem.message) == ("behavior_chase", True)
    assert (bug.place, bug.home) == (approx((13, 0, 10), abs=0.1), (10, 0, 10))


def test_a_tuple_written_to_place_becomes_a_vector(begin):
    _, bug = begin('""')
    bug.place = (1, 0, 2)
    assert bug.place + (1, 0, 0) == (2, 0, 2)  # noqa: RUF005


def test_a_behaviour_and_its_only_actor_may_change_together(folder, write, write_mod, start):
    code = """
        from graftwood import hookimpl
        @hookimpl("do_behavior", key="{}")
        def drift(actor): actor.walk((0, 0, 1))
    """
    patch = '[[scene.main.node]]\nname = "Moth"\ntype = "Actor"\ndefault_behavior = "{}"'
    write("scenes/main.toml", SCENE.format('""'))
    game = start(strict=True)
    for name in ("drift", "glide"):
        write_mod("moth", code.format(name), files={"patch.toml": patch.format(name)})
        game.refresh()
        game.step(12)
    assert game.get_node("Moth").place.z == approx(2)
    shutil.rmtree(folder / "mods/moth")
    game.refresh()
    game.step()
    assert [actor.name for actor in game.root.actors] == ["Bug"]


def test_removing_the_water_mod_leaves_a_floating_actor_standing_on_the_water(begin, folder):
    game, bug = begin("35", "behavior_chase", "behavior_water")
    game.root.water_level = 0.0
    game.root.add_child(Terrain(rows=("~" * 16 + "...\n") * 20))
    game.step(24)
    shutil.rmtree(folder / "mods/behavior_water")
    game.refresh()
    game.step(60)
    assert (bug.place, len(game.problems)) == (approx((12, 0, 10)), 1)


@pytest.mark.parametrize(
    ("behavior", "mod"),
    [
        ("chase_player", "behavior_chase"),
        ("charge_at_player", "behavior_charge"),
        ("chase_on_water", "behavior_chase"),
    ],
)
def test_removing_its_mod_leaves_an_actor_standing_with_one_message(
    begin, folder, caplog, behavior, mod
):
    game, bug = begin(f'"{behavior}"', mod, "behavior_water")
    game.root.add_child(type(bug)(default_behavior=behavior))
    game.step(31)
    shutil.move(folder / "mods" / mod, folder / "away")
    game.refresh()
    game.step(30)
    spot = bug.place
    game.step(30)
    assert (bug.place, bug.attacking, bug.in_sequence) == (spot, False, False)
    assert len(game.problems) == caplog.text.count("no mod provides the behaviour") == 1

    shutil.move(folder / "away", folder / "mods" / mod)
    game.refresh()
    game.step(20)
    assert (bug.place.x > spot.x, game.problems) == (True, [])


@pytest.mark.parametrize("written", ['"ChasePlayer"', '"chase_player"', "2", '"2"'])
def test_a_scene_may_name_a_behaviour_or_give_its_number(begin, written):
    game, bug = begin(written, "behavior_chase")
    game.step(12)
    assert (bug.behavior, bug.place.x) == ("chase_player", approx(11))


def test_a_misspelt_behaviour_is_reported_at_its_line_until_it_is_mended(begin, edit):
    game, bug = begin('"chase_playr"', "behavior_chase")
    (problem,) = game.problems
    assert (problem.file.endswith("main.toml"), problem.line) == (True, 16)
    assert 'Did you mean "chase_player"?' in problem.message
    edit(game, "scenes/main.toml", "playr", "player")
    game.step(12)
    assert (bug.place.x, game.problems) == (approx(11), [])


def test_a_misspelt_attack_style_is_reported_until_it_is_mended(begin, edit):
    mods = ("behavior_shoot", "attacks", "digging", "art_cast")
    game, bug = begin('19\n    attack_style = "drat"', *mods)
    game.step(5)
    (problem,) = game.problems
    assert "drat" in problem.message
    assert "dart" in problem.message
    edit(game, "scenes/main.toml", "drat", "dart")
    game.step()
    assert (bug.in_sequence, game.problems) == (True, [])


def test_a_slot_with_no_frequency_takes_the_one_that_its_behaviour_suggests(begin, write_mod, edit):
    code = """
        from graftwood import hookimpl
        @hookimpl("do_behavior", key="drift")
        def drift(actor, frequency=6): actor.walk((0, 0, 1), frequency)
        @hookimpl("do_behavior", key="variant")
        def variant(actor): actor.run_behavior("drift")
    """
    write_mod("drift", code)
    game, bug = begin('"variant"', "behavior_chase")
    game.step(10)
    assert bug.place.z == approx(11)
    edit(game, "scenes/main.toml", '"variant"', '"variant"\ndefault_frequency = 12')
    game.step(10)
    assert bug.place.z == approx(13)
    edit(game, "scenes/main.toml", '"variant"\ndefault_frequency = 12', '"follow_player"')
    game.step(100)
    assert bug.distance_to(game.get_node("Hero")) == approx(2, abs=0.1)


def test_a_later_mod_replaces_a_behaviour_under_its_number_and_its_variants(begin, write_mod):
    game, bug = begin("2", "behavior_chase", "behavior_water")
    variant = game.root.add_child(type(bug)(home=(10, 0, 10), default_behavior=35))
    code = """
        from graftwood import hookimpl
        @hookimpl("do_behavior", key="chase_player")
        def sidle(actor): actor.walk((0, 0, 1))
    """
    write_mod("sidle", code)
    game.refresh()
    game.step(12)
    assert bug.place == variant.place == approx((10, 0, 11))


def test_slot_hooks_hear_each_change_once_and_not_a_reload_or_a_load(
    begin, write_mod, edit, folder
):
    code = """
        from dataclasses import dataclass, field
        from graftwood import hookimpl
        @dataclass
        class Log:
            lines: list[str] = field(default_factory=list)
        @hookimpl(key="chase_player")
        def on_slot_entered(actor, slot): actor.data(Log).lines += [f"in {slot}"]
        @hookimpl(key="chase_player")
        def on_slot_left(actor, slot): actor.data(Log).lines += [f"out {slot}"]
    """
    write_mod("spy", code)
    game, bug = begin("2", "behavior_chase")
    game.save(folder / "a.save")
    game.load(folder / "a.save")
    for old, new in (("behavior = 2", 'behavior = "ChasePlayer"'), ('"ChasePlayer"', "10")):
        edit(game, "scenes/main.toml", old, new)
        game.step()
    bug = game.get_node("Bug")
    assert bug.data(game.mods["spy"].module.Log).lines == ["in default", "out default"]


def test_editing_home_in_the_scene_moves_the_actor(begin, edit):
    game, bug = begin('""')
    game.step()
    edit(game, "scenes/main.toml", "[10, 0, 10]", "[3, 0, 4]")
    assert (bug.place, bug.position) == ((3, 0, 4), (48, -64))


def test_removing_the_ice_mod_frees_what_it_froze(begin, folder):
    game, bug = begin("2", "behavior_chase", "ice", "art_cast")
    game.mods["ice"].module.freeze(bug)
    shutil.rmtree(folder / "mods/ice")
    game.refresh()
    game.step(320)
    assert (bug.traits, bug.place.x > 11, game.problems) == ((), True, [])


@pytest.mark.parametrize(
    ("node", "advice"),
    [
        ('type = "Overworld"\nunit = 0', "above 0"),
        ('type = "Actor"\nx = 40', "home = [x, y, z]"),
        ('type = "Actor"\nhome = [nan, 0, 1]', "inf or nan"),
        ('type = "Terrain"\nrows = "..\\n.?"', '"?" in row 2, column 2'),
        ('type = "Terrain"\nrows = ""\nheights = "11"', "Make them match"),
    ],
)
def test_a_bad_scene_edit_is_held_back_with_advice(begin, folder, node, advice):
    game, bug = begin("2", "behavior_chase")
    with (folder / "scenes/main.toml").open("a") as file:
        file.write(f'\n[[node]]\nname = "New"\n{node}\n')
    game.refresh()
    game.step(12)
    (problem,) = game.problems
    assert advice in problem.message
    assert bug.place.x == approx(11)


def test_an_actor_outside_an_overworld_is_told_where_it_belongs(write, start):
    write("scenes/main.toml", SCENE.format('""').replace("Overworld", "Node2D"))
    game = start()
    game.step(3)
    assert game.problems
    assert all('node of type "Overworld"' in problem.message for problem in game.problems)


def test_the_inspector_is_told_behaviour_ranges_target_and_what_mods_add(begin):
    game, bug = begin("17\n    in_range_behavior = 26", "behavior_charge", "behavior_stealth")
    game.step(20)
    before = game.state_hash()
    told = bug._inspect()
    assert (told["behaviour"], told["next step"]) == ("charge_at_player", "recover")
    assert told["heading for"] == Vector2(18 * 16, -160)
    assert all(point.distance_to((160, -160)) == approx(128) for point in told["leash 8"][0])
    assert len(told["vision"][0]) == 4
    assert game.state_hash() == before
