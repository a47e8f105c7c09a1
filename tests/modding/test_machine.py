"""Add, edit, break, revert, disable and remove mods, and save and load, in any order.

The mods wrap, monkeypatch and patch another as they go.
"""

import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.modding import soak
from tests.modding.meddler import BREAKS, EXTRAS, MEDDLING, NEEDS, SUMS, Meddler

NAMES = st.sampled_from(list(NEEDS))
MEDDLINGS = st.integers(0, len(MEDDLING) - 1)
PATCHES = st.integers(0, len(SUMS) - 1)


class Modding(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.place = tempfile.TemporaryDirectory()
        self.meddler = Meddler(Path(self.place.name))

    @initialize(mods=st.dictionaries(NAMES, st.tuples(MEDDLINGS, PATCHES), min_size=1))
    def begin(self, mods):
        for name, meddling in mods.items():
            self.meddler.edit(name, 1, 0, "", *meddling)

    @rule(
        name=NAMES,
        speed=st.integers(1, 3),
        priority=st.integers(0, 2),
        extra=st.sampled_from(EXTRAS),
        meddling=MEDDLINGS,
        sums=PATCHES,
    )
    def edit(self, name, speed, priority, extra, meddling, sums):
        self.meddler.edit(name, speed, priority, extra, meddling, sums)

    @rule(name=NAMES, how=st.integers(0, len(BREAKS) - 1))
    def spoil(self, name, how):
        self.meddler.spoil(name, how)

    @rule(name=NAMES, action=st.sampled_from(["revert", "remove", "toggle"]))
    def revert_remove_or_toggle(self, name, action):
        getattr(self.meddler, action)(name)

    @rule(action=st.sampled_from(["save", "load"]))
    def save_or_load(self, action):
        getattr(self.meddler, action)()

    @invariant()
    def alive_whole_and_as_a_fresh_start(self):
        self.meddler.play()
        if not self.meddler.broken:
            self.meddler.compare_with_a_fresh_start()

    def teardown(self):
        try:
            for name in NEEDS:
                self.meddler.revert(name)
            for name in list(self.meddler.disabled):
                self.meddler.toggle(name)
            self.alive_whole_and_as_a_fresh_start()
        finally:
            self.meddler.game.close()
            self.place.cleanup()


TestModding = Modding.TestCase
TestModding.settings = settings(max_examples=25, stateful_step_count=20)


def test_a_sound_edit_stays_when_it_makes_another_mods_broken_one_be_tried_again(tmp_path):
    meddler, monkeypatch, failing_process = Meddler(tmp_path), 4, 3
    with meddler.game as game:
        meddler.edit("a", 1, 0, "", monkeypatch)
        meddler.edit("d", 1, 0, "")
        meddler.play()
        meddler.spoil("d", failing_process)
        meddler.play()
        meddler.edit("a", 2, 0, "", monkeypatch)
        meddler.play()

        assert [problem.mod for problem in game.problems] == ["d"]
        assert ("a", 2) in [answer[:2] for answer in game.hook.roll_call()]


def test_a_line_that_goes_and_returns_while_its_class_is_away_resets_nothing(tmp_path):
    meddler, no_class, patch = Meddler(tmp_path), 6, tmp_path / "mods/d/patch.toml"
    with meddler.game as game:
        meddler.edit("d", 1, 0, "")
        meddler.play()
        game.get_node("d").token = 77
        meddler.spoil("d", no_class)
        game.refresh()
        patch.write_text(patch.read_text().replace("token = -1", ""))
        game.refresh()
        meddler.revert("d")
        game.refresh()

        assert game.get_node("d").token == 77


def test_a_mod_that_comes_back_broken_costs_no_other_its_edit(tmp_path):
    meddler, wrapper, failing_process = Meddler(tmp_path), 3, 3
    with meddler.game as game:
        for change, *arguments in (
            (meddler.edit, "c", 1, 0, ""),
            (meddler.edit, "d", 1, 0, "", wrapper),
            (meddler.remove, "c"),
            (meddler.edit, "d", 2, 0, "", wrapper),
        ):
            change(*arguments)
            meddler.play()
        meddler.revert("c")
        meddler.spoil("c", failing_process)
        meddler.play()

        assert ("d", 2) in [answer[:2] for answer in game.hook.roll_call()]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its memory from /proc")
def test_the_soak_command_runs(capsys):
    soak.main(["--edits", "120", "--warm-up", "100"])
    assert "120 edits, no crash" in capsys.readouterr().out
