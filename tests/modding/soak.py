"""Make mixed edits to a watched game, and check that it lives and that its memory stays level.

Run it with `make soak`. It needs Linux, where it reads the resident memory of its own process.
"""

import argparse
import gc
import logging
import os
import random
import sys
import tempfile
from pathlib import Path

from tests.modding.meddler import BREAKS, EXTRAS, MEDDLING, NEEDS, SUMS, Meddler

ALLOWED_GROWTH = 1.10


def megabytes():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def meddle(meddler, chance, count):
    name = chance.choice(list(NEEDS))
    action = chance.choices(["edit", "spoil", "revert", "remove", "toggle"], [8, 4, 3, 1, 1])[0]
    if action == "edit":
        changes = chance.randrange(len(MEDDLING)), chance.randrange(len(SUMS))
        meddler.edit(name, count, chance.randrange(3), chance.choice(EXTRAS), *changes)
    elif action == "spoil":
        meddler.spoil(name, chance.randrange(len(BREAKS)))
    else:
        getattr(meddler, action)(
            next(iter(sorted(meddler.disabled)), name) if action == "toggle" else name
        )
    meddler.play()
    if chance.random() < 0.1:
        chance.choice([meddler.save, meddler.load])()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=10_000)
    parser.add_argument("--warm-up", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    chance, level = random.Random(options.seed), None
    with tempfile.TemporaryDirectory() as place:
        meddler = Meddler(Path(place), watch=True)
        with meddler.game:
            for count in range(1, options.edits + 1):
                meddle(meddler, chance, count)
                if count == options.warm_up:
                    level = megabytes()
                if count % 1000 == 0:
                    print(f"{count} edits: {megabytes():.1f} MB", flush=True)
            end = megabytes()
    level = level or end
    print(
        f"{options.edits} edits, no crash. Memory: {level:.1f} MB after {options.warm_up}, "
        f"{end:.1f} MB at the end."
    )
    if end > level * ALLOWED_GROWTH:
        sys.exit("Memory grew by more than 10%.")


if __name__ == "__main__":
    logging.disable()
    main()
