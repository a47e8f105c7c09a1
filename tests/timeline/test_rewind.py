"""`game.rewind`, on a small game."""

import tracemalloc
from random import Random

import pytest

from graftwood import GraftwoodError, Node
from graftwood.game import runtime_of
from graftwood.timeline.in_place import set_in_place
from tests.timeline.kit import CODE, edit, hashes, hold, marks, mash, rewrite
from tests.view.media import wav


def test_rewinding_is_exact_at_every_frame_inside_routines_too(game):
    seen, in_routine = hashes(game, 150, Random(3)), 0

    for frame in reversed(range(1, 150)):
        game.rewind(1)
        assert (game.frame, game.state_hash()) == (frame, seen[frame])
        in_routine += bool(runtime_of(game).tree.routines)

    assert in_routine > 20


def test_a_routine_that_was_rewound_into_goes_on_and_lands_once(game):
    hold(game, "accept", 70)

    game.rewind(60)
    assert (game.get_node("Dog").biting, game.get_node("Postman").health) == (True, 50)
    game.step(60)

    assert (game.get_node("Dog").biting, game.get_node("Postman").health) == (False, 49)


def test_keys_are_held_as_they_were_and_later_inputs_are_dropped(game):
    hold(game, "right", 30)
    hold(game, "left", 30)

    game.rewind(40)
    game.step(40)

    assert game.input.is_pressed("right")
    assert game.get_node("Postman").x == 160


def test_a_program_can_keep_hold_of_its_nodes(game):
    dog = game.get_node("Dog")
    game.step(100)

    game.rewind(96)

    assert dog is game.get_node("Dog") and dog.x == 299


def test_going_back_too_far_stops_at_the_start(game):
    first = game.state_hash()
    game.step(10)

    game.rewind(10_000)

    assert (game.frame, game.state_hash()) == (0, first)


@pytest.mark.parametrize("frames", [-1, 0.5, "3", None])
def test_a_bad_count_is_refused_and_changes_nothing(game, frames):
    game.step(5)
    with pytest.raises(GraftwoodError, match="whole number of frames"):
        game.rewind(frames)
    assert game.frame == 5


def test_without_a_recording_the_error_says_how_to_get_one(yard, start):
    with pytest.raises(GraftwoodError, match="record=True"):
        start().rewind(1)


def test_recording_changes_nothing(yard, start):
    assert hashes(start(record=True), 130, Random(1)) == hashes(start(), 130, Random(1))


def test_it_crosses_changes_of_scene_and_loads(game, tmp_path):
    def load():
        game.load(tmp_path / "a.save")
        (tmp_path / "a.save").unlink()

    seen = []
    for change in (
        lambda: game.push_scene("street"),
        lambda: game.save(tmp_path / "a.save"),
        game.pop_scene,
        load,
        lambda: game.change_scene("main"),
        game.restart_scene,
    ):
        change()
        hold(game, "accept", 9)
        seen.append(game.state_hash())

    for expected in reversed(seen[:-1]):
        game.step(3)
        game.rewind(3 + 9 + 1)
        game.step()
        assert game.state_hash() == expected


def test_past_a_reload_it_lands_on_the_keyframe_before_and_runs_todays_code(game):
    seen = hashes(game, 100)
    edit(game, "PACE = 0.25", "PACE = 2")
    seen |= hashes(game, 20)

    game.rewind(5)
    assert game.state_hash() == seen[115]
    game.rewind(25)
    assert (game.frame, game.state_hash()) == (60, seen[60])

    game.step(10)
    assert game.get_node("Dog").x == 300 - 60 * 0.25 - 10 * 2
    game.rewind(5)
    assert game.frame == 65


def test_a_keyframe_from_before_a_field_was_added_gives_it_its_default(game):
    game.step(70)
    edit(game, "    barks: int = 0", "    barks: int = 0\n    fleas: list[str] = ['Ed']")
    game.step(5)

    game.rewind(10)

    assert (game.get_node("Dog").fleas, game.problems) == (["Ed"], [])


def test_an_edit_that_is_undone_makes_the_earlier_frames_exact_again(game):
    seen = hashes(game, 100)
    edit(game, "PACE = 0.25", "PACE = 2")
    game.step(10)
    edit(game, "PACE = 2", "PACE = 0.25")

    game.rewind(25)

    assert game.state_hash() == seen[85]


@pytest.mark.parametrize("in_routine", [False, True])
def test_a_write_from_outside_holds_once_it_is_checkpointed(game, in_routine):
    hold(game, "accept" if in_routine else "right", 10)
    game.get_node("Postman").health = 7
    game.get_node("Dog").bitten.append(-1)
    game.checkpoint()
    seen = hashes(game, 40)

    game.rewind(25)

    assert game.state_hash() == seen[25]
    assert game.get_node("Postman").health == 7 - in_routine


def test_a_node_added_from_outside_in_mid_routine_stops_a_rewind_just_before_and_says_so(game):
    hold(game, "accept", 10)
    before = game.state_hash()
    game.root.add_child(Node(name="Cat"))
    game.checkpoint()
    game.step(10)

    game.rewind(5)

    assert (game.frame, game.state_hash()) == (10, before)
    assert ["to frame 10, further than asked" in p.message for p in game.problems] == [True]


def test_what_a_program_leaves_to_a_frame_is_exact_though_it_starts_routines(game):
    edit(game, "def _ready(self):", "async def _ready(self):\n        await wait(0.3)")
    dog = game.get_node("Dog")
    game.call_deferred(game.root.add_child, type(dog)(name="Pup"))
    dog.after(0, dog.bite, game.get_node("Postman"))
    game.checkpoint()
    seen = hashes(game, 30)

    game.rewind(20)

    assert (game.state_hash(), len(runtime_of(game).tree.routines), game.problems) == (
        seen[10],
        2,
        [],
    )


def test_ctrl_c_while_a_write_is_made_again_is_not_swallowed(game, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    snapshot = game.snapshot()
    monkeypatch.setattr(runtime_of(game), "snapshot", interrupted)
    with pytest.raises(KeyboardInterrupt):
        set_in_place(runtime_of(game), snapshot)


def test_frames_that_are_played_again_make_no_sound_and_write_no_save(yard, write, start):
    write("mods/yard/woof.wav", wav())
    noisy = 'self.game.play_sound("yard:woof.wav"); self.game.save(self.game.folder / "a.save")'
    rewrite(yard / CODE, "self.barks += 1", noisy)
    game = start(record=True)
    game.step(55)
    assert len(runtime_of(game).cues) == 1
    runtime_of(game).cues.clear()
    (yard / "a.save").unlink()

    game.rewind(1)

    assert not runtime_of(game).cues and not (yard / "a.save").exists()
    game.step(45)
    assert len(runtime_of(game).cues) == 1


def test_a_load_that_a_mod_asked_for_is_played_again_without_its_file(yard, start):
    load = "if self.game.input.is_just_pressed('cancel'): self.game.quick_load()"
    rewrite(yard / CODE, "self.mood =", f"{load}\n        self.mood =")
    game = start(record=True, strict=True)
    hold(game, "accept", 10)
    game.quick_save()
    game.step(20)
    hold(game, "cancel", 1)
    seen = hashes(game, 10)
    (game.user_folder / "quick.save").unlink()

    game.rewind(5)
    assert game.state_hash() == seen[15]
    game.rewind(10)
    assert game.frame == 26


def test_a_mod_can_rewind_as_a_move_of_the_game(yard, start):
    undo = "if self.game.input.is_just_pressed('cancel'): self.game.rewind(31)"
    rewrite(yard / CODE, "self.mood =", f"{undo}\n        self.mood =")
    game = start(record=True, strict=True)
    seen = hashes(game, 80)

    hold(game, "cancel", 1)

    assert game.state_hash() == seen[50]


@pytest.mark.parametrize("fault", ["1 / 0", "while True: self.barks += 1"])
def test_a_fault_is_played_again_as_it_fell_and_reported_once(yard, start, fault):
    rewrite(yard / "pyproject.toml", "title", "hang_seconds = 0.1\ntitle")
    code = f"if self.game.frame == 30:\n            {fault}\n        self.mood ="
    rewrite(yard / CODE, "self.mood =", code)
    game = start(record=True)
    seen = hashes(game, 50)

    game.rewind(5)

    assert game.state_hash() == seen[45]
    assert len(game.problems) == 1
    assert [tick for tick, _ in marks(game, "fault")] == [30]
    assert hashes(game, 5)[50] == seen[50]


def test_a_game_that_starts_inside_a_routine_can_rewind_into_it(yard, start):
    begin = "def _ready(self):\n        self.start(self.bite(self.get_node('../Postman')))"
    rewrite(yard / CODE, "def _ready(self):", begin)
    game = start(record=True)
    seen = hashes(game, 30)

    game.rewind(20)

    assert game.state_hash() == seen[10]


def test_the_oldest_past_gives_way_to_the_memory_budget(yard, start):
    rewrite(yard / "pyproject.toml", "title", "rewind_megabytes = 0.125\ntitle")
    game, chance = start(record=True), Random(0)
    game.step(61)
    tracemalloc.start()
    for _ in range(1500):
        mash(game, chance)
        game.step()
    held = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/timeline/*")])
    tracemalloc.stop()
    seen = hashes(game, 100)

    assert sum(trace.size for trace in held.traces) < 0.125 * 2**20
    game.rewind(99)
    assert game.state_hash() == seen[1562]
    game.rewind(10_000)
    assert 600 < game.frame < 1450
