"""Print the CPU time of one task, with whichever Graftwood is on the path: `timed.py TASK GAME`."""

import gc
import json
import statistics
import sys
import tempfile
import time
from functools import partial

import graftwood
from graftwood import Game
from graftwood.tactics import simulate

BATTLES = 4


def cpu_ms(action):
    gc.collect()
    before = time.process_time()
    action()
    return (time.process_time() - before) * 1e3


def scene(folder):
    with Game(folder, strict=True) as game:
        return cpu_ms(lambda: game.change_scene("crowd"))


def saving(folder):
    """The mean of a few games' first save, each over an earlier one, and of loading it."""
    spent = {"save": [], "load": []}
    with tempfile.TemporaryDirectory() as scratch:
        while sum(spent["load"]) < 200 or len(spent["load"]) < 3:
            with Game(folder, scene="crowd", strict=True) as game:
                for task, times in spent.items():
                    times.append(cpu_ms(partial(getattr(game, task), f"{scratch}/save")))
    return {task: statistics.fmean(times[1:]) for task, times in spent.items()}


def battle(folder, settings=None):
    return cpu_ms(lambda: simulate(folder, "rematch", BATTLES, settings=settings)) / BATTLES


def quick_battle(folder):
    return battle(folder, {"battle_bot": {"style": "greedy"}})


if __name__ == "__main__":
    tasks = {"scene": scene, "save": saving, "battle": battle, "quick-battle": quick_battle}
    for name in graftwood.__all__:  # release 0.1.0 has imported all of these by now
        getattr(graftwood, name)
    print(json.dumps({"ms": tasks[sys.argv[1]](sys.argv[2])}))
