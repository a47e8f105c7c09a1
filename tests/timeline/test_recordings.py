"""`graftwood run --record` and `graftwood replay`."""

import hashlib
import json
import os
from random import Random

import pytest
from click.testing import CliRunner

from graftwood import Game
from graftwood.cli import main
from graftwood.game import runtime_of
from graftwood.state.saves import to_json
from graftwood.timeline.recording import recording_to
from tests.timeline.kit import CODE, YARD, edit, hashes, hold, rewrite


def graftwood(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bug.recording"


@pytest.fixture
def record(yard, file):
    def record(play=lambda game: (game.step(70), hold(game, "accept", 80))):
        with Game(yard, seed=5, record=True) as game, recording_to(runtime_of(game), file):
            play(game)
        return json.loads(file.read_bytes())

    return record


@pytest.fixture
def replay(yard, file):
    return lambda: graftwood("replay", file, "--game", yard, "--headless")


def test_what_run_records_replays(yard, file, replay):
    flags = ("--headless", "--fast", "--frames", 130, "--seed", 9, "--scene", "street")

    assert graftwood("run", yard, *flags, "--record", file) == (
        0,
        f"Recorded 130 frames in {file}.",
    )
    assert replay() == (0, "Replayed 130 frames: all 4 checks agree.")


def play_everything(game, save):
    """Every kind of event but a hang. The format 1 recording is of this."""
    hashes(game, 100, Random(4))
    runtime_of(game).timeline.edit("/root/Yard/Postman", "speed", 2.5)
    game.save(save)
    game.push_scene("street")
    hashes(game, 50, Random(5))
    game.load(save)
    game.input.press("accept")
    game.step(10)
    game.get_node("Postman").health = 7
    game.checkpoint()
    hashes(game, 80, Random(6))


def test_edits_scenes_loads_and_writes_replay_too(record, replay, tmp_path):
    body = record(lambda game: play_everything(game, tmp_path / "a.save"))
    (tmp_path / "a.save").unlink()

    assert {kind for _, kind, *_ in body["events"]} == {
        *("check", "input", "edit", "call", "load", "write")
    }
    assert replay()[0] == 0


def test_a_format_1_recording_still_replays():
    """Never make this file anew: it stands for the bug reports that people have kept."""
    status, said = graftwood("replay", YARD / "yard.recording", "--game", YARD, "--headless")

    assert status == 0
    assert "Replayed 240 frames: all" in said and "The mod" not in said and "own scenes" not in said


def test_it_holds_mod_versions_and_neither_code_nor_paths(record, file, yard):
    body = record()

    assert (body["format"], body["mods"]["yard"]["version"]) == (2, "1.0.0")
    assert "def " not in file.read_text() and "HURT" not in file.read_text()
    assert yard.parent.name not in file.read_text()


def test_it_holds_what_was_kept_after_a_rewind_and_since_the_last_reload(record, replay):
    def play(game):
        game.step(100)
        edit(game, "PACE = 0.25", "PACE = 1")
        hold(game, "left", 90)
        game.rewind(20)

    assert record(play)["frames"] == 70
    assert replay()[0] == 0


@pytest.mark.parametrize("fault", ["1 / 0", "while True: self.barks += 1"])
def test_a_fault_is_reproduced_with_its_line(yard, record, replay, fault):
    rewrite(yard / "pyproject.toml", "title", "hang_seconds = 0.1\ntitle")
    code = f"if self.game.frame == 30:\n            {fault}\n        self.mood ="
    rewrite(yard / CODE, "self.mood =", code)
    record()

    status, said = replay()

    assert status == 0 and "__init__.py:39" in said


def test_a_strict_run_that_stops_at_a_fault_still_writes_its_recording(yard, file, replay):
    rewrite(yard / CODE, "self.barks += 1", "1 / 0")

    assert graftwood("run", yard, "--headless", "--fast", "--strict", "--record", file)[0] == 1
    assert "ZeroDivisionError" in replay()[1]


def test_the_first_frame_node_and_field_that_differ_are_named(yard, record, replay):
    record()
    rewrite(yard / CODE, "HURT = 1", "HURT = 5")

    status, said = replay()

    assert status == 1
    assert 'The mod "yard" has the same version, but other files or settings.' in said
    assert 'at frame 120: node "Postman", field "health" was 49 and is now 45.' in said
    assert "The check before, at frame 60, agreed." in said


def test_mods_that_differ_are_named_and_are_no_failure_by_themselves(
    yard, record, replay, write_mod
):
    gone = write_mod("fleas")
    record()
    (gone / "mod.toml").unlink()
    write_mod("cats", version="2.0")
    rewrite(yard / "mods/yard/mod.toml", "1.0.0", "1.1.0")
    rewrite(yard / CODE, "    barks: int = 0", "    barks: int = 0\n    unused: int = 3")

    status, said = replay()

    assert status == 0
    assert 'The mod "fleas" 1.0.0 was running, and is not now.' in said
    assert 'The mod "cats" 2.0 is running now, and was not.' in said
    assert 'The mod "yard" was 1.0.0, and is now 1.1.0.' in said


def test_a_game_without_the_mod_says_so_and_fails(yard, record, replay):
    record()
    rewrite(yard / "pyproject.toml", "title", 'disabled = ["yard"]\ntitle')

    status, said = replay()

    assert status == 1 and '"yard" 1.0.0 was running' in said and "differs at frame" in said


@pytest.mark.parametrize(
    ("imports", "call", "blamed"),
    [
        ("import random", "random.random()", "random.random()"),
        ("from time import perf_counter as now", "now()", "time.perf_counter()"),
        ("import numpy as np", "np.random.default_rng().random()", "numpy.random.default_rng"),
        ("from datetime import datetime", "datetime.now().timestamp()", "datetime.datetime.now()"),
    ],
)
def test_a_mod_that_uses_random_or_the_wall_clock_is_the_likely_cause(
    record, replay, write_mod, imports, call, blamed
):
    hook = "from graftwood import hookimpl\n@hookimpl\ndef on_frame(game):\n    "
    write_mod("seeded", f"import random\n{hook}random.Random(game.frame).random()")
    write_mod("moody", f"{imports}\n{hook}game.get_node('Dog').mood = {call}")
    record()

    status, said = replay()

    assert status == 1 and 'at frame 60: node "Dog", field "mood"' in said
    assert said.count("Likely cause") == 1
    assert f"moody{os.sep}__init__.py:5: [moody] {blamed}" in said


def resealed(body, **changes):
    """As if another program had written it: the checksum holds, whatever else does."""
    rest = {k: v for k, v in (body | changes).items() if k not in ("graftwood", "format", "sha256")}
    return to_json(body | rest | {"sha256": hashlib.sha256(to_json(rest)).hexdigest()})


def test_a_mangled_or_newer_file_is_refused_clearly_and_left_alone(record, replay, file):
    body = record()
    whole, start = file.read_bytes(), body["keyframe"]
    cases = {
        b"": "not a Graftwood recording",
        b"\x89PNG\xff\x00": "not a Graftwood recording",
        b"[" * 100_000: "not a Graftwood recording",
        b'{"graftwood": "save", "format": 1}': "not a Graftwood recording",
        whole[: len(whole) // 2]: "damaged",
        whole.replace(b"accept", b"cancel"): "damaged",
        resealed(body, frames=-1): "damaged",
        resealed(body, frames=10**12): "damaged",
        resealed(body, mods=[]): "damaged",
        resealed(body, events=[]): "damaged",
        resealed(body, events=[[0, "call", "quit"], *body["events"]]): "damaged",
        resealed(body, events=[[0, "load", {}], *body["events"]]): "damaged",
        resealed(body, keyframe=start | {"state": start["state"] | {"nodes": [3]}}): "damaged",
        to_json(body | {"format": 3}): "format 3, which is newer than the 2",
    }
    for data, expected in cases.items():
        file.write_bytes(data)

        status, said = replay()

        assert (status, expected in said, file.name in said) == (1, True, True), (data[:60], said)
        assert file.read_bytes() == data
    file.unlink()
    assert "could not be read" in replay()[1]


def test_a_file_that_an_editor_has_reformatted_replays(record, replay, file):
    file.write_text(json.dumps(record(), indent=1), "utf-8-sig", newline="\r\n")

    assert replay()[0] == 0


def test_an_earlier_file_stays_whole_until_the_new_recording_is_written(yard, file):
    file.write_text("earlier")
    with Game(yard, record=True) as game, recording_to(runtime_of(game), file):
        game.step(5)
        assert file.read_text() == "earlier"
    assert json.loads(file.read_text())["frames"] == 5
    assert list(file.parent.glob(".*")) == []


def test_a_recording_that_cannot_be_made_is_refused_before_play(yard, file):
    status, said = graftwood("run", yard, "--headless", "--record", yard / CODE / "a.recording")
    assert status == 1 and "a.recording" in said

    rewrite(yard / "pyproject.toml", "title", "rewind_megabytes = 0\ntitle")
    status, said = graftwood("run", yard, "--headless", "--record", file)
    assert status == 1 and "rewind_megabytes" in said
