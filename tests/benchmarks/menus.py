"""A scrolling list of 500 rows, each of a box, a label and a button. CPU time, with no GL."""

import time

from graftwood import (
    Button,
    CanvasLayer,
    CheckBox,
    Game,
    HBoxContainer,
    Label,
    ScrollContainer,
    VBoxContainer,
)
from graftwood.view.letterbox import Letterbox
from graftwood.view.stage import Stage
from tests.benchmarks.harness import Figure, row

ROWS, FRAMES = 500, 20


def long_list(bench):
    with Game(bench.folder()) as game:
        game.change_scene(CanvasLayer())
        view = game.root.add_child(ScrollContainer(width=300, height=300))
        rows, started = view.add_child(VBoxContainer(autofocus=True)), time.process_time()
        with rows.batch_layout():
            for number in range(ROWS):
                line = HBoxContainer()
                line.add_child(CheckBox(text=f"Mod {number}", expand=True))
                line.add_child(Label(text="1.0.0"))
                line.add_child(Button(text="Options"))
                rows.add_child(line)
        times = {"fill": (time.process_time() - started) * 1e3}
        stage, box = Stage(game), Letterbox.fit(game.config.viewport, game.config.window)
        game.input.move_mouse(50, 50)
        game.step()
        stage.draws(box)
        for name, controls in (("rest", []), ("wheel", ["wheel:down"]), ("focus", ["down"])):
            started = time.process_time()
            for _ in range(FRAMES):
                for control in controls:
                    game.input.feed(control)
                    game.input.feed(control, 0)
                game.step()
                stage.draws(box)
            times[name] = (time.process_time() - started) * 1e3 / FRAMES
        return times


@row(long_list)
def menus(times):
    yield Figure(
        f"Filling a scrolling list with {ROWS} rows of three controls", times["fill"], "ms"
    )
    yield Figure("A frame of it at rest", times["rest"], "ms")
    yield Figure("A frame in which the wheel scrolls it", times["wheel"], "ms")
    yield Figure("A frame in which the focus moves down it", times["focus"], "ms")
