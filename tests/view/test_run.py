"""`graftwood run` with no window: its flags, its messages and its exit statuses."""

import json
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from graftwood.cli.run import command
from graftwood.view import loop
from tests.window import find_color

REPORTER = """
    import json
    from graftwood import hookimpl

    @hookimpl
    def on_frame(game):
        print(json.dumps([game.frame, game.root.name, game.rng.random()]))
    """
BROKEN = """\
    from graftwood import hookimpl

    @hookimpl
    def on_frame(game):
        raise ValueError("[bold]oops\\x1b[2J")
    """


@pytest.fixture
def run(small_game):
    def invoke(*flags):
        flags = [str(small_game), "--headless", "--fast", *map(str, flags)]
        return CliRunner().invoke(command, flags, catch_exceptions=False)

    return invoke


def test_scene_seed_and_frames_say_what_is_played(run, write, write_mod):
    write("scenes/cave.toml", 'format = 1\n[[node]]\nname = "Cave"\ntype = "Node"\n')
    write_mod("reporter", REPORTER)

    def last(seed):
        result = run("--scene", "cave", "--frames", 7, "--seed", seed)
        assert result.exit_code == 0
        return json.loads(result.stdout.splitlines()[-1])

    assert last(1)[:2] == [7, "Cave"]
    assert last(1) == last(1) != last(2)


def test_a_game_can_end_the_command(run, write_mod):
    write_mod("end", "from graftwood import hookimpl\n@hookimpl\ndef on_frame(game): game.quit()")
    assert run().exit_code == 0


def test_a_problem_is_printed_once_as_plain_text_and_the_game_plays_on(run, write_mod):
    write_mod("bad", BROKEN)
    result = run("--frames", 30)
    assert result.exit_code == 0
    assert result.stderr.count("__init__.py:5: [bad] ValueError: [bold]oops\\x1b[2J") == 1


def test_strict_stops_at_the_first_problem_with_status_1(small_game, play, write_mod):
    write_mod("bad", BROKEN)
    running = play(small_game, "--headless", "--strict", display=False)
    assert running.wait() == 1
    assert "__init__.py:5: [bad] ValueError" in running.output


def test_a_scene_that_cannot_be_loaded_is_status_1(run, write):
    write("scenes/main.toml", "[[node")
    result = run("--frames", 1)
    assert result.exit_code == 1
    assert "main.toml" in result.stderr


def test_an_unknown_scene_ends_at_once_with_the_nearest_name(run):
    result = run("--scene", "mian")
    assert result.exit_code == 1
    assert result.stderr.count('Did you mean "main"?') == 1


@pytest.mark.parametrize("flags", [["--frames", "-1"], ["--seed", "x"], ["--fats"]])
def test_wrong_usage_is_status_2(run, flags):
    assert run(*flags).exit_code == 2


def test_a_headless_game_can_be_photographed(run, write, render, tmp_path):
    scene = '[[node]]\nname = "S"\ntype = "Sprite"\ntexture = "art:red.png"\nx = 10\ny = 10'
    write("scenes/main.toml", f"format = 1\n{scene}")
    assert run("--frames", 1, "--screenshot", tmp_path / "new/shot.png").exit_code == 0
    image = Image.open(tmp_path / "new/shot.png")
    assert (image.size, find_color(image, "red")) == ((400, 240), (24, 24, 56, 56))


@pytest.mark.skipif(sys.platform != "linux", reason="Windows and macOS always have a display")
def test_with_no_display_it_says_so_and_goes_on_reporting_reloads(small_game, play, write_mod):
    write_mod("wind", "SPEED = 1")
    running = play(small_game, display=False)
    running.wait_for_output("headless")
    write_mod("wind", "SPEED = = 2")
    running.wait_for_output("SyntaxError")
    write_mod("wind", "SPEED = 3")
    running.wait_for(lambda: "reloaded" in running.output.lower(), "a reload")
    assert running.interrupt() == 0
    assert running.output.count("headless") == 1
    assert "Traceback" not in running.output


def test_on_a_display_with_no_gl_it_says_so_in_one_line_and_plays_on(small_game, play):
    running = play(small_game, "--frames", 2, gl=False)
    assert running.wait() == 0
    [line] = running.output.splitlines()
    assert "OpenGL 3.3" in line and "headless" in line


class FakeTime:
    now = 0.0

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class FakeWindow:
    def __init__(self, clock, cost):
        self.clock, self.cost, self.pictures = clock, cost, 0

    def pump(self):
        pass

    def show(self):
        self.pictures += 1
        self.clock.now += self.cost


@pytest.mark.parametrize(
    ("picture_cost", "seconds", "pictures"),
    [(0.002, 2, 120), (1 / 60, 2, 120), (1 / 30, 2, 60), (0.2, 6.2, 31)],
)
def test_the_game_keeps_60_steps_a_second_until_pictures_are_too_slow(
    game, monkeypatch, picture_cost, seconds, pictures
):
    monkeypatch.setattr(loop, "time", clock := FakeTime())
    window = FakeWindow(clock, picture_cost)
    loop.Loop(game, window).run(120)
    assert game.frame == 120
    assert clock.now == pytest.approx(seconds, rel=0.04)
    assert window.pictures == pytest.approx(pictures, rel=0.05)
