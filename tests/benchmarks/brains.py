"""Brains against py_trees, and paths against tcod alone, and the closed debugger. In CPU time."""

import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from graftwood import AStarGrid2D, Game, NavigationRegion2D
from graftwood.ai import BrainPlayer, debug
from tests.benchmarks.harness import NO_RASTER, PROGRAMS, ROOT, Figure, Target, row

AGENTS, TICKS, SIDE = 1000, 30, 512


def timed(action, times=1):
    """The mean in milliseconds, and the last result."""
    started = time.process_time()
    for _ in range(times):
        result = action()
    return (time.process_time() - started) / times * 1e3, result


def thinkers(bench):
    """A whole frame of the game, with a `BrainPlayer` under each agent."""
    with Game(bench.folder(mods=["thinkers"])) as game:
        make = game.mods["thinkers"].module.Thinker
        agents = [game.root.add_child(make(time=number)) for number in range(AGENTS)]
        for agent in agents:
            agent.add_child(BrainPlayer(brain="thinkers:agent"))
        numbers = {"tick": timed(game.step, TICKS)[0], "checksum": sum(a.score for a in agents)}
        for name, listener in (("watched", lambda trace: None), ("closed", None)):
            debug.watch(agents[0], listener)
            numbers[name] = timed(game.step, TICKS)[0]
        return numbers


def py_trees(bench):
    command = [bench.python_with("py_trees"), PROGRAMS / "py_trees_agents.py", AGENTS, TICKS]
    return json.loads(subprocess.check_output(list(map(str, command))))


@row(thinkers, py_trees)
def brains(ours, theirs):
    assert ours["checksum"] == theirs["checksum"] or math.isnan(ours["tick"] + theirs["tick"])
    work = "1,000 agents with 15-node trees"
    yield Target(f"{work}, a frame", ours["tick"], theirs["tick"], "py_trees", 0.1)
    yield Figure(f"{work}, while one is traced", ours["watched"], "ms")
    yield Figure(f"{work}, once it no longer is", ours["closed"], "ms")


def inspected(frames=600):
    """Two windows play the same frames in turn. One has debugged a guard, and closed again."""
    from graftwood.view.inspector import Launcher
    from graftwood.view.loop import Loop
    from graftwood.view.window import Window
    from tests.timeline import story

    with tempfile.TemporaryDirectory() as scratch:
        folder = story.write_game(Path(scratch))
        windows = [Window(Game(folder, "ledge", record=True), vsync=False) for _ in range(2)]
        used, unused = (Loop(window.game, window) for window in windows)

        def play():
            spent = {used: [], unused: []}
            for frame in range(frames):
                for loop in (used, unused)[:: 1 if frame % 2 else -1]:
                    loop.window.native.switch_to()
                    spent[loop].append(timed(loop.step)[0] + timed(loop.window.show)[0])
            return [statistics.fmean(ms[60:]) for ms in spent.values()]

        used.window.native.switch_to()
        launcher = Launcher(used.window, used)
        launcher.open()
        launcher.inspector.session.select(used.game.get_node("Guard"))
        opened = play()[0]
        assert launcher.inspector.session.thoughts.ticks
        launcher.inspector.close()
        closed, never = play()
        assert used.game.state_hash() == unused.game.state_hash()
        return {"open": opened, "closed": closed, "never": never}


def with_a_window(bench):
    return bench.run([sys.executable, "-m", __name__], NO_RASTER | {"PYTHONPATH": ROOT})[0]


@row(with_a_window)
def debugger(ms):
    yield Target("A frame, with the debugger closed", ms["closed"], ms["never"], "Never open", 1.03)
    yield Figure("The same frame, with the inspector open on a brain", ms["open"], "ms")


def grid_paths(bench):
    """Corner to corner, with a quarter of the cells solid. tcod's graph is made beforehand."""
    import tcod.path

    solid = np.random.default_rng(1).random((SIDE, SIDE)) < 0.25
    solid[:4, :4] = solid[-4:, -4:] = False
    start, end = (0, 0), (SIDE - 1, SIDE - 1)
    graph = tcod.path.SimpleGraph(cost=(~solid).astype(np.int8), cardinal=70, diagonal=99)

    def bare():
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(end).tolist()

    numbers, lengths = {}, set()
    for name, find in {
        "tcod": bare,
        "always": partial(AStarGrid2D.from_array(solid.T, "always").get_id_path, start, end),
        "strict": partial(AStarGrid2D.from_array(solid.T).get_id_path, start, end),
    }.items():
        find()
        numbers[name], path = timed(find, 5)
        lengths |= {round(sum(map(math.dist, path, path[1:])), 3)} if name != "strict" else set()
    assert len(lengths) == 1
    grid = AStarGrid2D.from_array(solid.T)
    numbers["flow"], flow = timed(partial(grid.get_flow_field, end))
    xs, ys = np.random.default_rng(2).uniform(0, SIDE - 1, (2, 10_000))
    numbers["steer"] = timed(partial(flow.get_directions, xs, ys), 10)[0]
    return numbers


def region_paths(bench):
    corners = np.random.default_rng(3).uniform(40, 1920, (300, 2)).tolist()
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    holes = tuple(tuple((x + 40 * u, y + 40 * v) for u, v in square) for x, y in corners)
    with Game(bench.folder()) as game:
        region = game.root.add_child(NavigationRegion2D(polygon=((0, 0), (9, 0), (0, 9))))
        region.find_path((1, 1), (2, 2))
        region.polygon, region.holes = tuple((2000 * u, 2000 * v) for u, v in square), holes
        bake = timed(partial(region.find_path, (10, 10), (11, 11), 8))[0]
        spent, path = timed(partial(region.find_path, (10, 10), (1990, 1990), 8), 3)
        assert path
        return {"bake": bake, "path": spent}


@row(grid_paths, region_paths)
def paths(grid, region):
    yield Target("A path across 512x512 cells", grid["always"], grid["tcod"], "tcod", 1.5)
    yield Figure("A path across 512x512 cells that cuts no corner", grid["strict"], "ms")
    yield Figure("A new flow field of 512x512 cells", grid["flow"], "ms")
    yield Figure("Steering 10,000 agents by a flow field", grid["steer"], "ms")
    yield Figure("Making the floor of a region with 300 obstacles", region["bake"], "ms")
    yield Figure("A path from corner to corner of that region", region["path"], "ms")


if __name__ == "__main__":
    print(json.dumps(inspected()))
