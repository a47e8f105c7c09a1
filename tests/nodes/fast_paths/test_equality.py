"""Each fast path gives what the general path does, through a reload, an edit and a rewind."""

import json
import math
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from graftwood import AnimatedSprite, Game, Tween, Vector2
from graftwood.nodes.physics import character, stands, world
from graftwood.nodes.physics.character import _rounded
from graftwood.nodes.physics.motion import Mover
from graftwood.view.pieces import Pieces
from graftwood.view.reader import NodeReader
from graftwood.view.stage import Stage
from tests.helpers import edit, scene
from tests.window import render

__all__ = ["render"]

CROWDS = Path(__file__).with_name("crowds.py").read_text()
FRAMES = 16


def write_strip(folder, colors, durations):
    image = Image.new("RGBA", (32, 8))
    for index, color in enumerate(colors):
        image.paste(color, (index * 8, 0, index * 8 + 6, 8))
    image.save(folder / "scenes/strip.png")
    frames = [
        {"frame": {"x": index * 8, "y": 0, "w": 8, "h": 8}, "duration": duration}
        for index, duration in enumerate(durations)
    ]
    meta = {"image": "strip.png", "frameTags": [{"name": "walk", "from": 0, "to": 3}]}
    (folder / "scenes/strip.json").write_text(json.dumps({"frames": frames, "meta": meta}))


@pytest.fixture
def trace(folder, write, write_mod):
    """Play a crowd through every kind of change, and return what `look` saw on each frame."""

    def trace(crowd, seed, look=lambda game: game.root.seen):
        source = write_mod("m", CROWDS) / "__init__.py"
        write("pyproject.toml", "[tool.graftwood]\nviewport = [100, 80]\n")
        write("scenes/main.toml", scene(root=f'name = "Crowd"\ntype = "m:{crowd}"'))
        write_strip(folder, ("red", "lime", "blue", "yellow"), (100, 50, 100, 30))
        seen = []
        with Game(folder, seed=seed, strict=True, record=True) as game:

            def play():
                for _ in range(FRAMES):
                    game.step()
                    seen.append(look(game))

            play()
            edit(source, "STRIDE = 1.0", "STRIDE = 0.9")
            game.refresh()
            play()
            write_strip(folder, ("cyan", "white", "red", "gray"), (40, 120, 10, 70))
            game.refresh()
            play()
            game.rewind(FRAMES // 2)
            play()
            game.save(folder / "mid.save")
            game.load(folder / "mid.save")
            play()
            assert len(set(seen)) > 3 * FRAMES
            return [*seen, game.state_hash()]

    return trace


def forget_before(monkeypatch, cls, method, forget):
    usual = getattr(cls, method)
    monkeypatch.setattr(cls, method, lambda self, *args: (forget(self), usual(self, *args))[1])


def without_sprite_caches(monkeypatch):
    forget_before(monkeypatch, AnimatedSprite, "_find_reel_", lambda n: setattr(n, "_reel_", None))
    monkeypatch.setattr(AnimatedSprite, "_hold_", lambda *_: None)


@pytest.mark.parametrize("seed", range(3))
def test_a_planned_tween_does_what_one_worked_out_on_each_frame_does(trace, monkeypatch, seed):
    fast = trace("Tweens", seed)
    monkeypatch.setattr(Tween, "_plan_", lambda self: None)
    assert trace("Tweens", seed) == fast


@pytest.mark.parametrize("seed", range(2))
def test_a_sleeping_clip_does_what_one_looked_up_on_each_frame_does(trace, monkeypatch, seed):
    fast = trace("Sprites", seed)
    without_sprite_caches(monkeypatch)
    assert trace("Sprites", seed) == fast


def test_shared_looks_and_arrays_draw_what_each_node_alone_does(trace, monkeypatch, render):
    def picture(game):
        return zlib.crc32(render(game).tobytes())

    fast = trace("Sprites", 7, picture)
    without_sprite_caches(monkeypatch)
    monkeypatch.setattr(Pieces, "_swap_quads", lambda *_: False)
    monkeypatch.setattr(
        NodeReader,
        "turn",
        lambda self, style, rows, nodes: not style.__setitem__(rows, self.styles(nodes)),
    )
    assert trace("Sprites", 7, picture) == fast


@pytest.mark.parametrize("crowd", ["Movers", "Shots"])
def test_following_what_changed_draws_what_reading_all_anew_does(trace, monkeypatch, render, crowd):
    def picture(game):
        return zlib.crc32(render(game).tobytes())

    fast = trace(crowd, 3, picture)
    forget_before(monkeypatch, Stage, "draws", Stage.forget_pictures)
    assert trace(crowd, 3, picture) == fast


@pytest.mark.parametrize("seed", range(2))
def test_bodies_and_areas_meet_the_same_with_nothing_kept_or_sifted(trace, monkeypatch, seed):
    fast = trace("Bodies", seed)
    monkeypatch.setattr(
        world.World, "_move", lambda self, nodes: self.dirty.update(dict.fromkeys(nodes))
    )
    monkeypatch.setattr(
        world.World, "take_move", lambda self, body, _: self.dirty.update({body: 0})
    )
    monkeypatch.setattr(world.World, "take_disturbed", lambda self, areas: areas)
    monkeypatch.setattr(stands, "_BLOCK", -1.0)
    monkeypatch.setattr(stands, "_CELLS", 0)
    usual = Mover.__init__
    monkeypatch.setattr(Mover, "__init__", lambda *args: usual(*args[:5], math.inf))
    assert trace("Bodies", seed) == fast
    assert all(any(what in seen for seen in fast) for what in ("body_entered", "area_exited"))


@pytest.mark.parametrize("crowd", ["Walkers", "Ramblers"])
@pytest.mark.parametrize("seed", range(2))
def test_a_stride_on_level_ground_ends_as_a_full_move_does(trace, monkeypatch, crowd, seed):
    usual, floors = character.stride, []
    monkeypatch.setattr(character, "stride", lambda *a: (floors.append(usual(*a)), floors[-1])[1])
    fast = trace(crowd, seed)
    assert sum(map(bool, floors)) > 100 and not all(floors)
    monkeypatch.setattr(character, "stride", lambda *_: None)
    assert trace(crowd, seed) == fast


@given(st.floats(allow_nan=False) | st.integers(-(10**13), 10**13).map(lambda n: (n + 0.5) / 1e9))
def test_a_body_is_rounded_as_round_does(number):
    assert _rounded(number) == round(number, 9)


@given(*[st.builds(Vector2, *[st.floats(-1e6, 1e6)] * 2)] * 2, st.floats(-2, 2))
def test_a_vector_method_equals_its_definition(a, b, weight):
    assert a * weight == a * (weight, weight)
    assert a.lerp(b, weight) == a + (b - a) * (weight, weight)
    assert a.distance_to(b) == (b - a).length()
    assert a.direction_to(b) == (b - a).normalized() == ((b - a) / (a.distance_to(b) or math.inf))
