"""Print the CPU time of one task, with whichever Graftwood is on the path: `timed.py TASK GAME`."""

import gc
import json
import sys
import time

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


def battle(folder):
    return cpu_ms(lambda: simulate(folder, "rematch", BATTLES)) / BATTLES


if __name__ == "__main__":
    print(json.dumps({"ms": {"scene": scene, "battle": battle}[sys.argv[1]](sys.argv[2])}))
