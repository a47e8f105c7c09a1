"""Times whole frames of the game that it is dropped into, prints them, and quits.

With RELOAD naming a mod, it then edits that mod, waits for the watcher, and times them again.
WALK lists actions to hold in turn, for a second each. Frames of a scene that is pushed over the
first, such as a battle, are left out.
"""

import json
import os
import time
from itertools import pairwise

from graftwood import hookimpl

WARM_UP, FRAMES = int(os.environ["WARM_UP"]), int(os.environ["FRAMES"])
CHECKSUM_AT = int(os.environ.get("CHECKSUM_AT", 0))
WALK = os.environ.get("WALK", "").split()
to_reload = os.environ.get("RELOAD")
stamps = []
old_module = None
checksum = float("nan")


@hookimpl
def on_frame(game):
    global checksum, old_module, to_reload
    if old_module:
        if game.mods[to_reload].module is old_module:
            return
        old_module = to_reload = None
    if WALK and game.frame % 60 == 1:
        game.input.release(WALK[game.frame // 60 % len(WALK) - 1])
        game.input.press(WALK[game.frame // 60 % len(WALK)])
    stamps.append((time.process_time(), time.perf_counter(), time.monotonic(), game.root))
    if game.frame == CHECKSUM_AT and hasattr(game.root, "checksum"):
        checksum = game.root.checksum()
    if len(stamps) < WARM_UP + FRAMES:
        return
    spans = [(a, b) for a, b in pairwise(stamps[WARM_UP - 1 :]) if a[3] is b[3] is stamps[0][3]]
    result = {
        "cpu": [after[0] - before[0] for before, after in spans],
        "wall": [after[1] - before[1] for before, after in spans],
        "checksum": checksum,
        "first picture": {"cpu": stamps[1][0], "clock": stamps[1][2]},
    }
    if game.problems:  # what is switched off takes no time
        print(*game.problems, sep="\n", flush=True)
        os._exit(1)
    print(json.dumps(result))
    stamps.clear()
    if to_reload:
        old_module = game.mods[to_reload].module
        with open(old_module.__file__, "a") as source:
            source.write("EDITED = True\n")
    else:
        game.quit()
