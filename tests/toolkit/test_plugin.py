import subprocess
import sys

import pytest

from graftwood import GraftwoodError, Node, Signal, wait
from graftwood.testing import finish, step_until
from tests.toolkit.bundles import bundle, mod


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_another_projects_run_imports_nothing_and_keeps_its_own_fixture(write, folder):
    test = """
        import sys, pytest

        @pytest.fixture
        def game():
            return "chess"

        def test_it(game):
            assert game == "chess"
            assert "_graftwood_pytest" in sys.modules
            assert not {"graftwood", "numpy"} & sys.modules.keys()
    """
    write("test_other.py", test)

    assert "1 passed" in run_pytest(folder)


@pytest.mark.parametrize("in_game", [True, False])
def test_tests_inside_a_mod_run_without_pytest_importing_it(write_mod, folder, in_game):
    tests = """
        def test_passes(game):
            assert game.mods["bats"].module.SPEED == 3

        def test_fails(game):
            assert game.mods["bats"].module.SPEED == 4
    """
    code = "from graftwood import this_mod\nSPEED = this_mod().settings['speed']"
    place = write_mod("bats", code, "[settings]\nspeed = 3", {"tests/test_bats.py": tests})

    if in_game:
        said = run_pytest(folder, "--import-mode=importlib")
    else:
        said = run_pytest(place.rename(folder.parent / "bats-repo"))

    assert "1 failed, 1 passed" in said
    assert "assert 3 == 4" in said


def test_mods_narrows_the_game_and_starts_it_empty(start_game, folder, write, write_mod):
    write_mod("bats", manifest='requires = "caves"')
    write_mod("broken", "x = = 1")
    bundle(folder / "mods/pack.zip", mod("caves"), mod("moths"))
    write("scenes/main.toml", '[[node]]\nname = "Main"\ntype = "Node"')

    game = start_game(folder=folder, mods=["bats"])

    assert (list(game.mods), game.root.name) == (["caves", "bats"], "Scene")
    assert start_game("main", folder=folder, mods=["bats"]).root.name == "Main"
    with pytest.raises(GraftwoodError, match="SyntaxError"):
        start_game(folder=folder)
    with pytest.raises(GraftwoodError, match='Did you mean "bats"'):
        start_game(folder=folder, mods=["bat"])


@pytest.mark.game(mods=[], seed=1)
class TestMarks:
    @pytest.mark.game(seed=2)
    def test_the_nearest_mark_wins(self, game, start_game):
        assert not game.mods
        assert (
            game.rng.random() == start_game(seed=2).rng.random() != start_game(seed=1).rng.random()
        )

    def test_quick_saves_stay_out_of_the_players_folder(self, game, tmp_path_factory):
        game.quick_save()

        assert game.user_folder.parent == tmp_path_factory.getbasetemp()
        assert (game.user_folder / "quick.save").exists()


class Door(Node):
    opened = Signal()

    async def knock(self):
        await wait(0.5)
        return "who is there?"

    async def linger(self):
        await self.opened

    async def jam(self):
        await wait(0.1)
        raise ValueError("stuck")

    def open(self):
        self.opened.emit(7)


def test_finish_steps_until_a_routine_a_call_or_a_signal_ends(start):
    game = start()
    door = game.root.add_child(Door())

    assert finish(game, door.start(door.knock())) == "who is there?"
    assert finish(game, door.knock()) == "who is there?"
    assert game.frame == 60
    door.after(1, door.open)
    assert finish(game, door.opened) == 7
    assert game.frame == 120


def test_what_never_ends_or_fails_fails_the_test_and_says_where(start):
    game = start()
    door = game.root.add_child(Door())

    with pytest.raises(AssertionError, match=r'signal "opened" at .*test_plugin.py:\d+'):
        finish(game, door.linger(), seconds=1)
    with pytest.raises(AssertionError, match="After 1 s"):
        step_until(game, lambda: False, seconds=1)
    assert game.frame == 120
    with pytest.raises(AssertionError, match="ValueError: stuck"):
        finish(game, door.jam())
