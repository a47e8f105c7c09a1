"""Saved games, snapshots and the state hash."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from graftwood import GraftwoodError, Node, Node2D
from graftwood.game import runtime_of
from tests.helpers import code, edit, line_of, the_problem

BUSY = """
@dataclass
class Score:
    points: int = 0

class Bat(Node2D):
    friend: Node | None = None
    trail: list[float] = []
    dash: Step | None = None
    landed = Signal()

    def _ready(self):
        self.landed.connect(score, self)
        self.land()

    def _process(self, dt):
        self.x += self.game.rng.gauss(0, 1) + self.game.stream("looks").random()

    def land(self):
        self.trail.append(self.x)
        self.landed.emit()
        self.dash = self.after(frames(self.game.rng.randint(1, 9)), self.land)
        if self.friend:
            self.friend.queue_free()
        self.friend = self.get_parent().add_child(Node2D(x=self.x))
        self.game.call_deferred(self.add_to_group, f"g{len(self.trail)}")

def score(bat):
    bat.data(Score).points += 1
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "one.save"


def test_a_save_from_any_frame_plays_on_to_the_same_hash(play, start, path):
    game, _ = play(BUSY, "A m:Bat", "B m:Bat", seed=3, strict=True)
    other = start(seed=99, strict=True)
    for _ in range(25):
        game.save(path)
        other.load(path)
        assert other.state_hash() == game.state_hash()
        game.step()
        other.step()
        assert other.state_hash() == game.state_hash()


def test_a_restore_keeps_identities_and_frees_what_came_later(play):
    game, _ = play(BUSY, "A m:Bat", strict=True)
    bat, snapshot = game.get_node("A"), game.snapshot()
    first_friend = bat.friend
    game.step(50)
    later, late_friend = game.state_hash(), bat.friend
    for _ in range(2):
        game.restore(snapshot)
        assert (game.get_node("A"), bat.friend, game.frame) == (bat, first_friend, 0)
        assert (first_friend.is_freed, late_friend.is_freed) == (False, True)
        game.step(50)
        assert game.state_hash() == later


def test_the_hash_tells_states_apart_and_ignores_how_they_came_about(start):
    def hashed(change):
        game = start(strict=True)
        change(game, game.root.add_child(Node2D(name="N")))
        return game.state_hash()

    def churn(game, node):
        game.root.add_child(Node()).queue_free()
        runtime_of(game).tree.end_frame()
        game.stream("unused")
        node.x = 0

    changes = [
        lambda game, node: None,
        lambda game, node: setattr(node, "x", 1e-300),
        lambda game, node: setattr(node, "name", "M"),
        lambda game, node: node.add_to_group("g"),
        lambda game, node: node.after(1, node.hide),
        lambda game, node: node.after(2, node.hide),
        lambda game, node: node.ready.connect(node.hide),
        lambda game, node: game.rng.random(),
        lambda game, node: game.step(),
        lambda game, node: setattr(game, "paused", True),
    ]
    assert len(set(map(hashed, changes))) == len(changes)
    assert hashed(churn) == hashed(changes[0])


def test_the_hash_is_the_same_in_another_process(play, folder):
    game, _ = play(BUSY, "A m:Bat", "B m:Bat")
    game.step(30)
    program = (
        "import sys, graftwood; g = graftwood.Game(sys.argv[1]); g.step(30); print(g.state_hash())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", program, folder], env=environment)
    assert printed.decode().strip() == game.state_hash()


def test_a_reference_to_a_freed_node_survives_a_save(play, start, path):
    game, _ = play(
        "class Bat(Node2D):\n    prey: Any = None", "A m:Bat", "B m:Bat", "C m:Bat\nx = 7"
    )
    a, b, c = game.root.get_children()
    a.prey = b.prey = c
    c.queue_free()
    game.step()
    game.save(path)
    other = start()
    other.load(path)
    a, b = other.root.get_children()
    assert (a.prey is b.prey, a.prey.is_freed, a.prey.x) == (True, True, 7)


def test_a_routine_in_flight_counts_as_cancelled_so_no_turn_sticks(play, start, path):
    game, _ = play(
        """
        class Battle(Node):
            turn: int = 0
            def _ready(self):
                self.next_turn()
            def next_turn(self):
                self.turn += 1
                self.start(self.act()).done.connect(self.next_turn)
            async def act(self):
                await wait(1)
        """,
        "B m:Battle",
        strict=True,
    )
    game.step(30)
    game.save(path)
    for loader in (game, start(strict=True)):
        loader.load(path)
        assert loader.get_node("B").turn == 2
        loader.step(60)
        assert (loader.get_node("B").turn, len(runtime_of(loader).tree.routines)) == (3, 1)


def test_data_of_an_absent_mod_passes_through_whole(play, write_mod, start, path, tmp_path):
    write_mod("other", code("class Bag(Node):\n    held: Any = None"), 'autoload = "Bag"')
    game, file = play(BUSY + "\nclass Kind(enum.Enum):\n    A = 1", "A m:Bat", strict=True)
    module = game.mods["m"].module
    game.get_node("/root/Bag").held = {module.Kind.A: [module.Score(4), game.get_node("A")]}
    game.root.data(module.Score).points = 8
    game.step(20)
    game.save(path)
    shutil.move(file.parent, tmp_path / "away")
    without = start()
    without.load(path)
    without.save(path)
    shutil.move(tmp_path / "away", file.parent)
    again = start(strict=True)
    again.load(path)
    for each in (game, again):
        each.step(20)
    assert again.state_hash() == game.state_hash()


def test_a_mod_added_since_the_save_brings_its_nodes(play, write_mod, path):
    game, _ = play("")
    game.save(path)
    write_mod("new", files={"patch.toml": '[[scene.main.node]]\nname = "N"\ntype = "Node"'})
    game.refresh()
    game.load(path)
    assert [node.name for node in game.root.get_children()] == ["N"]


def test_a_mod_may_save_and_load_from_inside_a_frame(play):
    game, _ = play(
        """
        @hookimpl
        def on_frame(game):
            game.root.x += 1
            if game.input.is_just_pressed("up"): game.quick_save()
            if game.input.is_just_pressed("down"): game.quick_load()
        """,
        strict=True,
    )
    game.input.press("up")
    game.step(10)
    game.input.press("down")
    game.step()
    assert (game.frame, game.root.x) == (1, 1)
    assert game.user_folder == Path(os.environ["XDG_DATA_HOME"], "graftwood", "café-game")
    assert (game.user_folder / "quick.save").exists()


def test_what_cannot_be_saved_is_reported_and_the_rest_is_saved(play, path):
    game, file = play(
        """
        class Bat(Node2D):
            odd: Any = 5
            def _ready(self):
                self.odd, self._cache, self.x = {1, 2}, [], 3.0
        """,
        "A m:Bat",
    )
    game.save(path)
    unsavable, stray = game.problems
    assert 'the field "odd" holds a value of type set' in unsavable.message
    assert '"_cache" is set but not declared' in stray.message
    assert (stray.file, stray.line) == (str(file), line_of(file, "class Bat"))
    game.load(path)
    assert (game.get_node("A").odd, game.get_node("A").x) == (5, 3)


@pytest.mark.parametrize(
    "line",
    [
        "bat.odd = {1, 2}",
        "bat.shared = Fang()",
        "bat.shared = [lambda: 1]",
        "bat.data(Fear).cause = {1, 2}",
        "game.root.modulate = {1, 2}",
    ],
)
def test_what_cannot_be_saved_is_blamed_on_the_mod_that_stored_it(play, write_mod, line):
    meddler = f"""
    class Fang: ...
    @dataclass
    class Fear:
        cause: Any = None
    @hookimpl
    def on_frame(game):
        bat = game.get_node("A")
        {line}
    """
    home = write_mod("meddler", code(meddler))
    bat = """
    class Bat(Node2D):
        odd: Any = 5
        shared: Any = 5
        def _ready(self):
            self.shared = 6
    """
    game, _ = play(bat, "A m:Bat")
    game.step()

    game.snapshot()

    assert (the_problem(game).code, the_problem(game).mod) == ("unsaved-value", "meddler")
    edit(home / "__init__.py", line, "pass")
    game.refresh()
    assert game.problems == []


def test_a_full_disk_leaves_the_earlier_save_whole(start, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = start()
    game.save(path)
    before = path.read_bytes()
    game.step()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GraftwoodError, match="No space left"):
        game.save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_save_killed_midway_leaves_the_earlier_one_whole(start, folder, path):
    game = start()
    game.save(path)
    program = (
        "import os, sys, graftwood; g = graftwood.Game(sys.argv[1]); g.step(5);"
        "os.fsync = lambda fd: os._exit(9); g.save(sys.argv[2])"
    )
    assert subprocess.run([sys.executable, "-c", program, folder, path]).returncode == 9
    game.load(path)
    assert game.frame == 0


def test_a_save_from_a_newer_format_is_refused_and_untouched(start, path):
    game = start()
    game.save(path)
    path.write_text(newer := json.dumps(json.loads(path.read_text()) | {"format": 3}))
    with pytest.raises(GraftwoodError, match=r"one\.save.*format 3.*Upgrade"):
        game.load(path)
    assert path.read_text() == newer


def test_a_missing_save_is_a_clear_refusal_or_a_problem_inside_a_frame(play):
    game, _ = play("@hookimpl\ndef on_frame(game): game.quick_load()")
    with pytest.raises(GraftwoodError, match="could not be read"):
        game.quick_load()
    game.step(2)
    assert the_problem(game).mod == "m" and "quick.save" in the_problem(game).message


def test_saves_past_the_limits_are_refused_both_ways(start, path, monkeypatch):
    game = start()
    for _ in range(20):
        game.root.add_child(Node())
    game.save(path)
    for limit, advice in (("NODES", "22 nodes"), ("FILE_BYTES", "the limit is")):
        with monkeypatch.context() as patch:
            patch.setattr(f"graftwood.base.limits.{limit}", 10)
            for action in (game.save, game.load):
                with pytest.raises(GraftwoodError, match=advice):
                    action(path)
    game.load(path)
    assert len(game.root.get_children()) == 20


@pytest.mark.parametrize("base", ["Exception", "list", "dict", "int"])
def test_a_dataclass_on_a_built_in_type_is_reported_and_the_save_loads(play, tmp_path, base):
    source = f"""
    @dataclass
    class Odd({base}):
        n: int = 1

    class Box(Node):
        held: Any = None
        coins: int = 0
    """
    game, _ = play(source, "Box m:Box\ncoins = 3")
    game.get_node("Box").held = game.mods["m"].module.Odd()
    game.save(tmp_path / "a.save")
    assert [problem.code for problem in game.problems] == ["unsaved-value"]
    game.load(tmp_path / "a.save")
    assert game.get_node("Box").coins == 3
