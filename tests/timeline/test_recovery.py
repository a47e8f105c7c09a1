"""`graftwood run --resume`, after real crashes of the real command."""

import re

import pytest

from graftwood.game import runtime_of
from graftwood.modding.sources.user import user_folder_in
from graftwood.timeline.recovery import Recovery
from tests.helpers import code, edit, notices, scene
from tests.window import play  # noqa: F401

WALKER = """
import faulthandler, os
class Walker(Node2D):
    def _process(self, dt):
        self.x += 1
        print(f"<{self.x:.0f}>")
"""


@pytest.fixture
def file(write, write_mod):
    write("scenes/main.toml", scene("Walker m:Walker"))
    return write_mod("m", code(WALKER)) / "__init__.py"


def places(running):
    return [int(x) for x in re.findall(r"<(-?\d+)>", running.output)]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("import faulthandler, os", "import os; os._exit(3)"),
        ("self.x += 1", "faulthandler._sigsegv()"),
    ],
    ids=["exit at import", "segfault in a frame"],
)
def test_play_goes_on_from_before_the_edit_that_crashed(play, folder, file, tmp_path, good, bad):  # noqa: F811
    def run(*flags):
        home = user_folder_in(tmp_path / "data")
        return play(folder, "--headless", *flags, display=False, env=home)

    first = run()
    first.wait_for_output("<70>")
    edit(file, good, bad)
    assert first.wait() != 0
    edit(file, bad, good)

    plain = run("--frames", 1)
    assert (plain.wait(), places(plain), "--resume" in plain.output) == (0, [1], True)
    resumed = run("--resume", "--frames", 1)
    assert (resumed.wait(), places(resumed)[-1]) == (0, places(first)[-1] + 1)
    assert "--resume" not in resumed.output


@pytest.fixture
def begin(start, file, tmp_path):
    def begin(record=True):
        game = start(record=record)
        recovery = Recovery(runtime_of(game), tmp_path / "recovery")

        def step(frames):
            for _ in range(frames):
                game.step()
                recovery.step()
                if writing := vars(recovery)["_writing"]:  # in play, a frame gives it time
                    writing.result()

        return game, recovery, step

    return begin


@pytest.mark.parametrize("record", [True, False])
def test_with_no_edit_a_crash_costs_at_most_a_minute(begin, record):
    _, recovery, step = begin(record)
    step(4000)
    recovery.close(has_crashed=True)

    game, recovery, _ = begin(record)
    recovery.resume()

    assert 4000 - 3600 <= game.get_node("Walker").x == game.frame <= 4000


def test_what_an_edit_spoilt_before_the_crash_is_not_resumed(begin, file):
    game, recovery, step = begin()
    step(100)
    edit(file, "+= 1", "-= 50")
    game.refresh()
    step(300)
    recovery.close(has_crashed=True)

    game, recovery, _ = begin()
    recovery.resume()

    assert game.get_node("Walker").x == 100


def test_a_run_that_is_still_going_or_has_ended_well_is_not_offered(begin, file, tmp_path):
    game, recovery, step = begin()
    edit(file, "+= 1", "+= 2")
    game.refresh()
    step(1)

    other, second, _ = begin()
    second.offer()
    assert notices(other) == []
    recovery.close(has_crashed=False)
    assert list((tmp_path / "recovery").iterdir()) == []
    with pytest.raises(Exception, match="nothing to resume"):
        begin()[1].resume()


def test_a_start_that_crashes_at_once_leaves_the_play_that_was_waiting(begin):
    for frames in (500, 5):
        _, recovery, step = begin()
        step(frames)
        recovery.close(has_crashed=True)

    game, recovery, _ = begin()
    recovery.resume()

    assert game.frame > 5
