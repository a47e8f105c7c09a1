"""A guard is stuck, the lane shows why, an edit mends it, and the moment becomes a test.

It is played in a real window, through the window's own events, with real files and the watcher.
`test_story.py` runs it as `python -m tests.timeline.story FOLDER`, and `film.py` films it.
"""

import sys
from contextlib import closing, contextmanager
from pathlib import Path

from imgui_bundle import imgui

from graftwood import Game
from graftwood.ai import active_states
from graftwood.view.inspector import Launcher, lane, look, world
from graftwood.view.inspector.thoughts import account
from graftwood.view.loop import Loop
from graftwood.view.window import Window
from tests.timeline.kit import copy_shipped, rewrite
from tests.window import find_color, wait_for

SIZE = (1152, 648)
GAME, LANES, BRAIN = (0, 0, 800, 450), (10, 517, 790, 570), (800, 60, 1152, 620)
BRAIN_TAB, CONSOLE_TAB, KEEP, BAR_Y, LEAF_Y = (1008, 19), (1070, 19), (634, 468), 500, 543
FILE = "mods/guard/__init__.py"
BEFORE, AFTER = "(guard.world.player, within=1.2)", "(guard.world.player, within=1.2, hops=True)"

BRAIN_CODE = f"""\
from graftwood.ai import Brain, machine, state, wait, when


def sees_player(guard):
    return guard.in_range


def walk_to_post(guard):
    return guard.navigate_to((20, 0, 4), 0.6)


def exclaim(guard):
    guard.show_emote("alert", 0.4)


def run_at_player(guard):
    return guard.navigate_to{BEFORE}


def ask_questions(guard):
    guard.show_emote("question", 1)


guard = Brain(
    "guard",
    machine(
        state("patrol", walk_to_post, when(sees_player, "notice")),
        state("notice", exclaim, wait(0.4), then="chase"),
        state("chase", run_at_player, then="arrest"),
        state("arrest", ask_questions, wait(2)),
    ),
)
"""

SCENE = """\
format = 1
node = [
    { name = "Wood", instance = "overworld" },
    { name = "Hero", home = [17.5, 0, 4] },
    { name = "Camera", position = [216, -120] },
    { name = "Land", rows = '''ROWS''', heights = '''HEIGHTS''' },
    { name = "Guard", type = "Actor", kind = "npc", sheet = "art_cast:guard.json", GUARD },
]
"""
GUARD = "home = [4, 0, 4], speed = 5, radius = 10.5, radius_limit = 30"
ROWS = """
............................
.P.....T...............P....
...........w..............P.
..A............f............
.......f..................w.
............................
.T..........................
......M...............w.....
............................
...f...................b....
.........................R..
,,,,,,,,,,,,,,,,,,,,,,,,,,,,
,,,,,,,,,,,,,,,,,,,,,,,,,,,,
......w.............f.......
..........g.................
............................
"""
HEIGHTS = "\n" + ("." * 12 + "1" * 16 + "\n") * 8 + ("." * 28 + "\n") * 8


class Modder:
    """Someone at the window. The pictures between the steps of the story are left undrawn."""

    def __init__(self, window):
        self.window, self.game, self.loop = window, window.game, Loop(window.game, window)
        self.launcher = Launcher(window, self.loop)
        self.caption, self.editor, self.pointer = "", None, None

    def tick(self):
        self.window.controls.flush()
        self.loop.step()

    def picture(self):
        return self.window.screenshot().convert("RGB")

    def roll(self, ticks):
        for _ in range(ticks):
            self.tick()

    def linger(self, ticks):
        """While the game is paused."""

    def settle(self, pictures=2):
        for _ in range(pictures):
            self.picture()
            self.tick()

    def key(self, name, *events):
        from pyglet.window import key

        for event in events or ("press", "release"):
            self.window.native.dispatch_event(f"on_key_{event}", getattr(key, name), 0)
        self.window.pump()

    def type(self, text):
        self.window.native.dispatch_event("on_text", text)
        self.window.pump()

    def mouse(self, event, x, y):
        self.pointer = x, y
        rest = (0, 0) if event == "motion" else (1, 0)
        self.window.native.dispatch_event(f"on_mouse_{event}", x, SIZE[1] - 1 - y, *rest)
        self.window.pump()

    def glide(self, to, ticks=0):
        self.mouse("motion", *to)

    def click(self, at):
        self.glide(at)
        self.mouse("press", *at)
        self.mouse("release", *at)
        self.settle(3)

    def sees(self, color, where):
        found = find_color(self.picture().crop(where), color)
        return found and tuple(n + where[i % 2] for i, n in enumerate(found))


def write_game(folder):
    copy_shipped(folder)
    rewrite(folder / "pyproject.toml", "[1280, 720]", str(list(SIZE)))
    rewrite(folder / "scenes/overworld.toml", 'follow = "Hero"\n', "")
    guard = f'{GUARD}, default_behavior = "guard:guard"'
    scene = SCENE.replace("ROWS", ROWS).replace("HEIGHTS", HEIGHTS).replace("GUARD", guard)
    (folder / "scenes/ledge.toml").write_text(scene)
    (folder / "mods/guard").mkdir()
    (folder / "mods/guard/mod.toml").write_text('id = "guard"\nversion = "1.0.0"\n')
    (folder / FILE).write_text(BRAIN_CODE)
    return folder


@contextmanager
def at_the_window(folder, person=Modder):
    with (
        Game(write_game(folder), "ledge", watch=True, record=True, strict=True) as game,
        closing(Window(game)) as window,
    ):
        yield person(window)


def tell(modder):
    """Returns the picture of the mended loop."""
    game = modder.game
    guard, hero = game.get_node("Guard"), game.get_node("Hero")
    modder.key("F1")
    inspector = modder.launcher.inspector
    modder.caption = "The hero jumps up a ledge, and the guard is stuck"
    modder.roll(108)
    modder.key("UP", "press")
    modder.roll(24)
    modder.key("SPACE", "press")
    modder.roll(39)
    modder.key("SPACE", "release")
    modder.key("UP", "release")
    modder.key("RIGHT", "press")
    modder.roll(21)
    modder.key("RIGHT", "release")
    modder.roll(150)
    modder.key("F2")
    modder.settle()
    end, stuck_at = game.frame, guard.place
    assert (hero.place.y, guard.place.y, active_states(guard)) == (1, 0, ["chase"])

    modder.caption, modder.pointer = (
        "Select it, and the lane shows why",
        (560, 400),
    )
    modder.click(modder.window.letterbox.transform.apply(guard.to_screen((0, -8))))
    modder.click(BRAIN_TAB)
    modder.settle(4)
    assert (game.frame, guard.place) == (end, stuck_at)
    assert modder.sees(lane.STATES[2], LANES) and modder.sees(look.BAD, BRAIN)
    failing = modder.sees(lane.FAILED, LANES)
    modder.linger(45)
    modder.click((failing[0] + 2, LEAF_Y))
    thoughts = inspector.session.thoughts.ticks
    assert "run_at_player failed: there is no way" in account(thoughts, game.frame)
    assert "run_at_player is running" in account(thoughts, game.frame - 1)
    failed_on = game.frame
    modder.linger(135)

    modder.caption = "Go back, edit its brain, and save"
    modder.click((inspector.bar.x_of(60), BAR_Y))
    start = game.frame
    modder.mouse("motion", 400, 645)  # where it sets off no tooltip
    modder.pointer = None
    for typed in range(len(BEFORE) - 1, len(AFTER)):
        line = f"def run_at_player(guard):\n  return guard.navigate_to{AFTER[:typed]}|)"
        modder.editor = FILE, line.replace("guard.world.", "")
        modder.linger(48 if typed in (len(BEFORE) - 1, len(AFTER) - 1) else 6)
    rewrite(game.folder / FILE, BEFORE, AFTER)
    wait_for(lambda: modder.tick() or inspector.transport.span, "the reload")

    modder.caption, modder.editor = "The same moment again, beside the ghost of the old code", None
    modder.roll(failed_on + 12 - game.frame)
    assert modder.sees(world.WAY, GAME)
    modder.roll(end - game.frame)
    assert (guard.place.y, active_states(guard)) == (1, ["arrest"])
    assert inspector.session.ghosts.first_parting[1:] == (failed_on, "/root/Wood/Guard")
    assert modder.sees(look.GHOST, GAME)
    modder.key("F2")
    modder.settle()
    still = modder.picture()
    modder.linger(120)

    modder.caption, modder.pointer = "One click keeps the moment as a test", (560, 400)
    modder.click(KEEP)
    test = game.folder / "mods/guard/tests/test_guard_loop.py"
    assert f"A loop of {end - start} frames" in test.read_text()
    body = test.read_text().partition("def test")[2].splitlines()
    lines = [f"def test{body[0]}", body[1], body[-2]]
    modder.editor = test.relative_to(game.folder).as_posix(), "\n".join(lines).replace("  ", " ")
    modder.linger(180)
    return still


def use_the_console_and_a_breakpoint(modder):
    game, inspector = modder.game, modder.launcher.inspector
    game.refresh()
    modder.settle()
    assert inspector.transport.paused and inspector.session.ghosts.parted
    modder.click(inspector.brain.switches["arrest"])
    modder.key("F2")
    wait_for(lambda: modder.tick() or inspector.transport.paused, "the breakpoint")
    assert inspector.session.thoughts.ticks[game.frame].traces["guard:guard"].entered == ["arrest"]

    modder.click(CONSOLE_TAB)
    wait_for(lambda: modder.settle(1) or imgui.get_io().want_text_input, "the console's cursor")
    modder.type("selected.speed += 1")
    for key in ("ENTER", "UP", "ENTER"):
        modder.key(key)
    for line in "123":  # all within one picture
        modder.type(line)
        modder.key("ENTER")
    for _ in range(16):
        modder.settle(1)
        assert imgui.get_io().want_text_input, "a key would go to the game"
    assert inspector.console.console.history == ["selected.speed += 1", "1", "2", "3"]
    assert game.get_node("Guard").speed == 7, inspector.console.console.entries
    assert game.warnings == []
    modder.key("F1")


if __name__ == "__main__":
    with at_the_window(Path(sys.argv[1])) as modder:
        tell(modder)
        use_the_console_and_a_breakpoint(modder)
