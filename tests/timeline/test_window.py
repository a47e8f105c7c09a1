"""The real command in a real window of 1280 by 720, worked with keys and a mouse."""

import re

import pytest

from graftwood.view.inspector.bar import SPAN
from graftwood.view.inspector.look import BAD, CHOSEN, GOOD, PAPER, WARNING
from graftwood.view.inspector.world import SELECTION
from tests.timeline.kit import CODE, copy_shipped, rewrite
from tests.window import find_color

POSTMAN, DOG = "#0000fe", "#fe0000"
BAR, BAR_END, BAR_Y, PIXELS_A_FRAME = (10, 555, 918, 589), 910, 572, 892 / 600
FIRST_FIELD, WRITE = (1160, 334), (1100, 701)
MODS_TAB, PROBLEMS_TAB, MS_HEADING, FIRST_SWITCH = (1015, 19), (1080, 19), (1245, 62), (948, 83)

WITNESS = """
from graftwood import hookimpl

@hookimpl
def on_frame(game):
    postman, dog = game.get_node("Postman"), game.get_node("Dog")
    print(f"<{game.frame} {postman.x} {dog.x}>")
"""


def seen(text):
    """The frame, the postman's x and the dog's, for each frame that was played."""
    return [tuple(map(float, line)) for line in re.findall(r"<(\d+) (\S+) (\S+)>", text)]


@pytest.fixture
def witnessed(yard, write_mod):
    write_mod("witness", WITNESS)
    return yard


def open_inspector(running):
    running.key("F1")
    running.wait_for_picture(lambda p: find_color(p.crop((930, 0, 1280, 720)), PAPER), "the panels")


def select(running, color):
    left, top, right, bottom = running.wait_for_picture(lambda p: find_color(p, color), color)
    x, y = (left + right) // 2, (top + bottom) // 2
    running.click(x, y)
    around = (x - 25, y - 25, x + 25, y + 25)
    running.wait_for_picture(lambda p: find_color(p.crop(around), SELECTION), "the selection")


def is_typing(picture):
    """A number stands in the middle of its field until it is typed in, and then at the left."""
    return len(picture.crop((1068, 328, 1090, 340)).getcolors(1000)) > 3


def on_bar(running, color):
    return running.wait_for_picture(lambda p: find_color(p.crop(BAR), color), f"{color} on the bar")


def test_pause_drag_back_edit_the_ai_and_watch_the_same_moment_again(witnessed, play, tmp_path):
    running = play(witnessed, "--record", tmp_path / "a.recording")
    open_inspector(running)

    # The dog follows the postman, who walks a little.
    running.key_down("Right")
    running.wait_for(lambda: any(x > 120 for _, x, _ in seen(running.output)), "a walk")
    running.key_up("Right")
    running.wait_for(lambda: len({x for _, x, _ in seen(running.output)[-10:]}) == 1, "a halt")
    running.key("F2")
    select(running, POSTMAN)
    select(running, DOG)
    first = seen(running.output)
    end, walked_to, dog_was_at = first[-1]

    # Drag back to before the walk.
    back = end - max(frame for frame, x, _ in first if x == 100) + 5
    running.screen.xdotool("mousemove", BAR_END - 2, BAR_Y, "mousedown", 1, "sleep", 0.1)
    running.move_mouse(round(BAR_END - back * PIXELS_A_FRAME), BAR_Y)
    running.wait_for_picture(lambda p: find_color(p, POSTMAN)[0] == 2 * (100 - 8), "the past")
    running.screen.xdotool("mouseup", 1, "sleep", 0.1)

    # Now the dog runs away. The postman walks as he did, and nobody touches a key.
    rewrite(witnessed / CODE, "PACE = 0.25", "PACE = -0.5")
    running.wait_for_output("Reloaded yard")

    def endings():
        return [s for s in seen(running.output.partition("Reloaded yard")[2]) if s[0] == end]

    running.wait_for(lambda: len(endings()) >= 2, "two passes of the loop")
    again = seen(running.output.partition("Reloaded yard")[2])
    assert {(frame, x) for frame, x, _ in again} <= {(frame, x) for frame, x, _ in first}
    assert endings()[0] == endings()[1]
    assert endings()[0][1] == walked_to and endings()[0][2] > dog_was_at + 15
    on_bar(running, SPAN)
    on_bar(running, GOOD)

    # A slip costs nothing, and is marked.
    rewrite(witnessed / CODE, "PACE = -0.5", "PACE = None")
    running.wait_for_output("Rolled back yard")
    on_bar(running, BAD)
    running.click(*PROBLEMS_TAB)
    running.wait_for_picture(lambda p: not find_color(p.crop((930, 60, 1280, 270)), CHOSEN))
    rewrite(witnessed / CODE, "PACE = None", "PACE = -0.5")

    # F1 gives the game back, and what was played is a bug report.
    running.key("F1")
    running.wait_for(lambda: seen(running.output)[-1][0] > end + 10, "live play")
    assert running.interrupt() == 0 and "Traceback" not in running.output
    replay = play(tmp_path / "a.recording", "--game", witnessed, "--fast", command="replay")
    assert replay.wait() == 0 and "checks agree" in replay.output


def test_a_typed_value_is_marked_and_written_back_and_a_mod_is_switched_off(yard, write_mod, play):
    write_mod("aardvark")
    running = play(yard)
    open_inspector(running)
    running.click(*MODS_TAB)
    running.click(*FIRST_SWITCH)
    running.wait_for_output("Removed aardvark")
    assert 'disabled = ["aardvark"]' in (yard / "pyproject.toml").read_text()
    running.click(*MS_HEADING)
    running.click(960, 19)

    select(running, POSTMAN)
    running.click(*FIRST_FIELD)
    running.wait_for_picture(is_typing, "a text cursor")
    running.screen.xdotool("type", "--delay", 40, "2.5")
    running.key("Return")
    on_bar(running, WARNING)
    running.click(*WRITE)

    running.wait_for_output("Wrote scenes/main.toml")
    assert 'color = "#0000fe"\nspeed = 2.5\n\n# Beware.' in (yard / "scenes/main.toml").read_text()
    assert running.interrupt() == 0 and "Traceback" not in running.output


def test_the_shipped_game_plays_alike_in_an_inspected_window_and_headless(
    folder, write_mod, play, tmp_path
):
    hook = "def on_frame(game):\n    game.frame % 30 or print('tick')"
    write_mod("witness", f"from graftwood import hookimpl\n@hookimpl\n{hook}")
    file = tmp_path / "a.recording"
    running = play(
        copy_shipped(folder), "--scene", "main", "--record", file, env={"PYTHONHASHSEED": "1"}
    )
    open_inspector(running)
    running.click(464, 255)
    running.key_down("Right")
    running.key("space", "z")
    running.wait_for_output("tick", running.output.count("tick") + 3)
    assert running.interrupt() == 0 and "Traceback" not in running.output

    flags = ("--game", folder, "--headless")
    replay = play(file, *flags, command="replay", display=False, env={"PYTHONHASHSEED": "2"})

    assert replay.wait() == 0 and "checks agree" in replay.output
    assert '"input","right"' in file.read_text()
