"""Rigid bodies with saves, rewinds, reloads and mistakes."""

import json
import math
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from graftwood import Area2D, DampedSpringJoint2D, GraftwoodError, Node2D, PinJoint2D, Vector2
from graftwood.game import runtime_of
from graftwood.nodes.rigid.journal import RigidJournal
from tests.helpers import code, edit, line_of, the_problem

MEDDLER = """
class Meddler(Node2D):
    '''Does all that a mod can do to bodies, by chance.'''

    def _process(self, dt):
        rng, bodies = self.game.rng, self.game.root.find_children(RigidBody2D)
        body, roll = rng.choice(bodies), rng.randrange(40)
        if roll == 0:
            body.apply_impulse((rng.uniform(-99, 99), -200), (3, 0))
        elif roll == 1:
            body.position = rng.uniform(30, 200), -40
        elif roll == 2:
            body.freeze = not body.freeze
        elif roll == 3:
            body.sleeping = True
        elif roll == 4:
            body.mass, body.radius = rng.uniform(1, 3), rng.choice([0, 5])
        elif roll == 5:
            body.queue_free()
        elif roll == 6:
            self.add_child(RigidBody2D(x=rng.uniform(30, 200), y=-60, rotation=1))
        elif roll == 7:
            self.game.get_node("Map").set_cell((rng.randrange(1, 14), 2), rng.choice(["#", None]))
        elif roll == 8:
            self.x += 1
        elif roll == 9:
            self.game.time_scale = rng.choice([1, 1, 0.4, 2.5, 0])
        elif roll == 10:
            body.process_mode = rng.choice(["inherit", "disabled"])
        elif roll < 20:
            body.apply_force((500, 0), (0, 4))
"""


@pytest.fixture
def busy(open_yard, write_mod):
    """Opens a yard with something of everything going on."""
    write_mod("meddler", code(MEDDLER), 'graftwood = ">=0.2"')

    def busy(**options):
        yard = open_yard(strict=True, **options)
        yard.tiles(*["#              #"] * 3, "#" * 16)
        yard.add("Lift", x=-300, speed=Vector2(5, -5))
        yard.add("Walker", x=30, run=20)
        crates = [yard.add("Crate", x=40 + i % 6 * 27, y=-i * 6, rotation=i) for i in range(18)]
        yard.add("Crate", x=-300, y=-20)
        yard.add(parent=crates[5], x=20, radius=4)
        yard.add(PinJoint2D, x=50, node_a=crates[0], node_b=crates[1])
        yard.add(DampedSpringJoint2D, x=100, y=-60, node_b=crates[2])
        yard.add(yard.game.mods["meddler"].module.Meddler)
        yard.game.checkpoint()
        return yard.game

    return busy


def journal(game):
    return runtime_of(game).tree.top.data(RigidJournal)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_game_that_is_restored_at_any_frame_goes_on_bit_for_bit(busy, seed):
    steady, restored = busy(seed=seed), busy(seed=seed)
    for frames in [1, 1, 57, 1, 1, 1, *random.Random(seed).choices(range(1, 30), k=14)]:
        steady.step(frames)
        restored.step(frames)
        restored.restore(restored.snapshot())
    assert restored.state_hash() == steady.state_hash()


def test_a_save_goes_on_bit_for_bit_in_another_process(busy, folder, tmp_path):
    game = busy()
    game.step(97)
    game.save(tmp_path / "a.save")
    game.step(100)
    program = (
        "import sys, graftwood; game = graftwood.Game(sys.argv[1]); game.step();"
        "print('pyb2d3' in sys.modules); game.load(sys.argv[2]); game.step(100);"
        "print(game.state_hash())"
    )
    command = [sys.executable, "-c", program, folder, tmp_path / "a.save"]

    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    assert printed.split() == ["False", game.state_hash()]


def test_a_rewind_and_a_reload_change_nothing(busy, folder):
    game = busy(record=True)
    game.step(150)
    expected = game.state_hash()
    game.rewind(77)
    game.step(30)
    edit(folder / "mods/toys/__init__.py", "class Lift", "# A remark.\nclass Lift")
    game.refresh()
    game.step(47)
    assert game.state_hash() == expected and not game.warnings


def test_bodies_wait_while_their_mod_is_away(open_yard, folder, tmp_path):
    yard = open_yard()
    yard.ground()
    crate = yard.add("Crate", y=-8)
    plain, falling = yard.add(y=-24), yard.add("Crate", x=99, y=-900)
    yard.add(PinJoint2D, y=-16, node_a=crate, node_b=plain)
    yard.game.step(20)
    held = falling.y
    shutil.move(folder / "mods/toys", tmp_path / "away")
    yard.game.refresh()
    yard.game.step(40)
    assert falling.y == held and plain.y == approx(-8, abs=0.2)

    plain.y = -24
    shutil.move(tmp_path / "away", folder / "mods/toys")
    yard.game.refresh()
    yard.game.step(90)

    assert falling.y == approx(-8, abs=0.2) and crate.log == ["+Ground"]
    assert not yard.game.problems


def test_an_edit_to_a_scene_or_a_default_reaches_a_body_in_flight(play, folder):
    game, source = play(
        "class Balloon(RigidBody2D):\n    gravity_scale = 1",
        "Balloon m:Balloon\nmass = 1",
        'Pin PinJoint2D\nx = 500\nnode_a = "../Wheel"',
        "Wheel RigidBody2D\nx = 500",
    )
    game.step(10)
    edit(source, "= 1", "= -1")
    game.refresh()
    game.step(30)
    assert game.get_node("Balloon").linear_velocity.y < -300 and game.get_node("Wheel").y < 1

    file = folder / "scenes/main.toml"
    edit(file, "mass = 1", "mass = 0")
    game.refresh()

    assert '"mass" must be a number from 0.001' in the_problem(game).message
    assert the_problem(game).file.endswith("main.toml") and game.get_node("Balloon").mass == 1


def test_what_is_kept_does_not_grow_and_goes_with_the_last_body(yard):
    yard.ground()
    ball = yard.add(y=-50, radius=5, bounce=1, linear_damp=0)
    yard.game.step(400)
    assert len(journal(yard.game).pages) <= 60

    ball.queue_free()
    yard.game.step()

    assert not runtime_of(yard.game).tree.top.has_data(RigidJournal)


WRONG = [math.nan, math.inf, -math.inf, 1e300, -1e11, 1e11, 1e-30, 0, -1, None, "a", np.ones(3)]


def test_no_value_in_any_field_stops_the_others(open_yard):
    yard = open_yard()
    ground, witness = yard.ground(), yard.add(x=1900, y=5000, can_sleep=False, gravity_scale=0)
    witness.linear_velocity, witness.linear_damp = (60, 0), 0
    body, other = yard.add(y=-8), yard.add(y=-24)
    joints = [
        yard.add(kind, node_a=body, node_b=other, **options)
        for kind, options in [
            (PinJoint2D, {"motor_enabled": True, "angular_limit_enabled": True}),
            (DampedSpringJoint2D, {}),
        ]
    ]
    for node in (body, ground, *joints):
        for name, field in type(node)._layout_.fields.items():
            if name[0] == "_" or name in ("process_mode", "modulate") or field.type is bool:
                continue
            was = getattr(node, name)
            for value in WRONG:
                setattr(node, name, (value, value) if isinstance(was, Vector2) else value)
                yard.game.step()
                setattr(node, name, was)
                for each, y in ((body, -8), (other, -24)):
                    each.position, each.rotation = (0, y), 0
                    each.linear_velocity, each.angular_velocity = Vector2(), 0
    yard.game.step()
    assert witness.x == approx(1900 + yard.game.frame, abs=5)
    assert not [each for each in yard.game.problems if "rigid" in each.message]
    assert {each.code for each in yard.game.problems} <= {"bad-value"}


def test_a_wrong_value_is_named_and_the_body_goes_on_once_it_is_right(open_yard):
    yard = open_yard()
    body = yard.add(name="Rock", mass=0)
    yard.game.step(5)
    assert 'node "Rock": it is left out of rigid physics: "mass"' in the_problem(yard.game).message
    body.mass = 1
    yard.game.step(5)
    assert body.y > 0 and not yard.game.problems

    yard.add(PinJoint2D, node_a=body, node_b=yard.add(Node2D))
    yard.game.step()
    assert "is no body" in the_problem(yard.game).message
    with pytest.raises(GraftwoodError, match='"impulse" must be two ordinary numbers'):
        body.apply_impulse((math.nan, 0))


def test_a_body_that_falls_out_of_the_world_only_warns(yard):
    body = yard.add(y=999_000, linear_velocity=(0, 9000))
    yard.game.step(70)
    assert "Free what falls out" in yard.game.warnings[0].message and body.y < 1_000_200


def test_a_body_may_be_freed_by_its_own_signal_while_a_joint_holds_it(play):
    game, source = play(
        """
        class Egg(RigidBody2D):
            def _ready(self):
                self.body_entered.connect(self.crack)

            def crack(self, other):
                self.queue_free()
                other.queue_free()
                self.apply_impulse("up")
        """,
        "Egg m:Egg",
        "Hen RigidBody2D\nx = 40",
        'Pin PinJoint2D\nnode_a = "../Egg"\nnode_b = "../Hen"',
        "Ground StaticBody2D\ny = 40",
    )
    game.step(70)
    assert game.get_node("Hen").y > 200 and game.root.get_node_or_null("Egg") is None
    assert the_problem(game).line == line_of(source, '"up"')


@pytest.mark.parametrize(
    "damage",
    [
        "not JSON",
        '[["drop","999"]]',
        '[["drop",""]]',
        '[["place","",[NaN,0,1,0]]]',
        '[["joint","9",["","",[0,0],[0,0],true]]]',
        json.dumps([["step", 1e9, 1]]),
    ],
)
def test_a_damaged_journal_costs_only_exactness(yard, damage):
    body = yard.add()
    yard.game.step(10)
    journal(yard.game).pages.append(damage)
    yard.game.restore(yard.game.snapshot())
    yard.game.step(10)
    assert yard.game.warnings[0].code == "damaged"
    assert body.linear_velocity.y == approx(321, abs=2)


def test_without_box2d_a_problem_says_what_to_install(open_yard, monkeypatch):
    monkeypatch.setitem(sys.modules, "graftwood.nodes.rigid.solver", None)
    yard = open_yard()
    bodies = [yard.add(), yard.add(x=50)]
    yard.game.step(5)
    assert "pip install pyb2d3" in the_problem(yard.game).message and bodies[1].y == 0


def test_an_offset_that_is_no_number_is_named_and_stops_no_area(open_yard):
    yard = open_yard()
    area, ball = yard.add(Area2D, y=30), yard.add(radius=4)
    yard.add(x=99, offset=(math.nan, 0))
    yard.game.step(15)
    assert area.overlaps_body(ball) and yard.game.problems
    assert all("its offset must be" in each.message for each in yard.game.problems)
