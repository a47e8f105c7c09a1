"""Random input, rewinds and reloads, on the shipped game, the platformer and a small game."""

import os
import shutil
import subprocess
import sys
from importlib import resources
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graftwood import Game
from graftwood.game import runtime_of
from graftwood.state.hashing import state_hash
from graftwood.timeline.moments import Packed
from graftwood.timeline.recording import write_recording
from graftwood.timeline.replay import Replay
from graftwood.timeline.transport import Transport
from graftwood.view.inspector.probes import HookLog, facts_of, waits_of
from tests.timeline.kit import CODE, ROOT, YARD, copy_shipped, mash


class Diary:
    """Plays with random input, and keeps each frame's state to hash if a rewind lands on it."""

    def __init__(self, game, seed):
        self.game, self.chance = game, Random(seed)
        self.states, self.landings = {}, set()
        self.note()

    def note(self):
        self.states[self.game.frame] = Packed(self.game.snapshot())

    def play(self, frames, every=1):
        for left in reversed(range(frames)):
            mash(self.game, self.chance)
            self.game.step()
            if left % every == 0:
                self.note()

    def play_until(self, condition):
        for _ in range(3000):
            if condition():
                return self.note()
            mash(self.game, self.chance)
            self.game.step()
        raise AssertionError("random input never got there")

    def rewind(self, most):
        """Returns by how many frames it overshot."""
        game, scene = self.game, self.game.root.name
        earlier = [frame for frame in self.states if frame < game.frame]
        target = self.chance.choice([f for f in earlier if game.frame - f <= most] or earlier[-1:])
        game.rewind(game.frame - target)
        assert game.state_hash() == state_hash(self.states[game.frame].unpack()), game.frame
        self.states = {f: state for f, state in self.states.items() if f <= game.frame}
        self.landings |= {"routine"} if runtime_of(game).tree.routines else set()
        self.landings |= {"other scene"} if game.root.name != scene else set()
        return target - game.frame


def meet_an_enemy(game):
    """Unless random input has found one already."""
    if not game.suspended_scenes:
        clash = game.mods["encounters"].module.Clash
        game.root.add_child(clash(enemy=game.get_node("Beetle"), advantage="enemy"))
        game.checkpoint()


def test_any_rewind_of_the_overworld_is_exact_across_a_battle_too(seed=1):
    with Game(ROOT, seed=seed, record=True, strict=True) as game:
        diary = Diary(game, seed)
        for turn in range(10):
            if turn == 5:
                meet_an_enemy(game)
                diary.note()
                diary.play_until(lambda: game.suspended_scenes)
            diary.play(diary.chance.randrange(40, 120), every=13)
            assert diary.rewind(most=90) == 0
        while len(diary.states) > 1:
            assert diary.rewind(most=120) == 0

        assert "other scene" in diary.landings


def test_any_rewind_of_the_battle_is_exact_inside_actions_too(seed=1):
    with Game(ROOT, scene="battle", seed=seed, record=True, strict=True) as game:
        diary = Diary(game, seed)
        for _ in range(7):
            diary.play_until(lambda: runtime_of(game).tree.routines)
            diary.play(diary.chance.randrange(20, 100), every=13)
            assert diary.rewind(most=50) == 0

        assert "routine" in diary.landings


def test_any_rewind_of_the_platformer_is_exact(tmp_path, seed=1):
    folder = shutil.copytree(resources.files("graftwood") / "templates/platformer", tmp_path / "g")
    with Game(folder, scene="meadow", seed=seed, record=True, strict=True) as game:
        diary = Diary(game, seed)
        game.input.press("right")
        for _ in range(6):
            diary.play(diary.chance.randrange(30, 120), every=13)
            assert diary.rewind(most=60) == 0


@pytest.mark.parametrize(("scene", "mod"), [("main", "behavior_wander"), ("battle", "enemy_cenn")])
def test_with_reloads_a_rewind_lands_on_a_state_that_was_and_plays_on(folder, scene, mod, seed=1):
    file = copy_shipped(folder) / "mods" / mod / "__init__.py"
    source, overshot = file.read_text("utf-8"), []
    rolls = "\n@hookimpl\ndef on_frame(game):\n    game.rng.randbytes({})\n"
    with Game(folder, scene=scene, seed=seed, record=True, strict=True) as game:
        diary = Diary(game, seed)
        for turn in range(1, 5):
            diary.play(diary.chance.randrange(25, 50))
            if turn % 2:
                file.write_text(source + rolls.format(4 * turn), "utf-8")
                game.refresh()
                diary.play(10)
            overshot.append(diary.rewind(most=40))

        assert max(overshot) > 0 and min(overshot) == 0
        assert game.mods[mod].module.on_frame


MOVES = ("play", "play", "seek", "replay", "step", "loop", "take over", "reload", "set", "write")


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from(MOVES), st.integers(1, 90)), min_size=6, max_size=14))
def test_after_anything_the_inspector_can_do_the_recording_replays(tmp_path_factory, moves):
    folder = shutil.copytree(YARD, tmp_path_factory.mktemp("yard") / "game")
    source, chance, paces = (YARD / CODE).read_text("utf-8"), Random(0), count(1)
    with Game(folder, record=True, strict=True) as game:
        transport = Transport(runtime_of(game))
        timeline = transport.timeline
        transport.before_live_frame = lambda: mash(game, chance)
        for move, n in [("play", 70), *moves, ("play", 50)]:
            if move in ("play", "replay"):
                transport.take_over() if move == "play" else transport.play()
                for _ in range(n):
                    transport.tick()
            elif move == "seek":
                transport.seek(timeline.history.end - n)
            elif move == "loop":
                transport.loop(timeline.tick - n, timeline.tick)
            elif move == "reload":
                (folder / CODE).write_text(source.replace("0.25", f"{next(paces)}"), "utf-8")
                game.refresh()
            elif move == "set":
                timeline.edit("/root/Yard/Postman", "speed", n)
            elif move == "write":
                game.get_node("Postman").health = n
                game.checkpoint()
            else:
                transport.step() if move == "step" else transport.take_over()
            assert game.frame == timeline.tick
        write_recording(folder / "a.recording", runtime_of(game), timeline)
        last = game.state_hash()

    with Game(folder, record=True, strict=True) as game:
        replay = Replay(runtime_of(game), folder / "a.recording")
        while replay.transport.in_past:
            replay.transport.tick()
        assert (replay.finished, replay.differs, game.state_hash()) == (True, False, last)


def tour(folder, watch=lambda game: None):
    """Hashes from the wood, and from a battle that starts there."""
    with Game(folder, seed=2, record=True, strict=True) as game:
        chance, seen = Random(2), []
        for frame in range(1, 361):
            if frame == 100:
                meet_an_enemy(game)
            mash(game, chance)
            game.step()
            if frame % 45 == 0:
                watch(game)
                seen.append(game.state_hash())
        assert game.suspended_scenes
        return seen


def test_hashes_agree_whatever_the_hash_seed_and_whether_it_is_drawn_and_inspected(
    folder, render, monkeypatch
):
    def watch(game):
        render(game)
        HookLog(runtime_of(game).timeline).listen(True)
        for node in runtime_of(game).tree.index.nodes:
            assert "_inspect() failed" not in facts_of(node)
            waits_of(game, node)

    copy_shipped(folder)
    monkeypatch.setenv("PYTHONHASHSEED", "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1")
    program = f"from {__name__} import tour; print(*tour({str(folder)!r}))"

    elsewhere = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)

    assert elsewhere.split() == tour(folder, watch)
