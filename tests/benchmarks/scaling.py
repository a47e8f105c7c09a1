"""How costs grow with the number of mods and of nodes, through `Game` in this process."""

import gc
import statistics
import time
import tracemalloc
from functools import cache

from graftwood import Game
from tests.benchmarks.harness import Figure, Target, row

MOD = """\
from graftwood import Signal, Sprite, hookimpl

SPEED = {speed}


class Walker(Sprite):
    health: int = 10
    trail: list[float] = []
    fell = Signal()

    def _process(self, dt):
        self.x += SPEED * dt


@hookimpl
def on_frame(game):
    pass
"""
NODE = '[[node]]\nname = "W{0}"\ntype = "m0:Walker"\nx = {0}\nhealth = 5\n'


def mod_files(count, code=lambda index: MOD.format(speed=index)):
    files = {}
    for index in range(count):
        files[f"mods/m{index}/mod.toml"] = f'id = "m{index}"\nversion = "1.0"\n'
        files[f"mods/m{index}/__init__.py"] = code(index)
    return files


def scene(nodes):
    return 'format = 1\n[[node]]\nname = "Root"\ntype = "Node2D"\n' + "".join(
        map(NODE.format, range(nodes))
    )


def cpu_ms(action):
    gc.collect()
    before = time.process_time()
    action()
    return (time.process_time() - before) * 1e3


def megabytes(make_game):
    """What Python has allocated for a game and still holds, once it has played a frame."""
    gc.collect()
    tracemalloc.start()
    try:
        with make_game() as game:
            game.step()
            gc.collect()
            return tracemalloc.get_traced_memory()[0] / 1e6
    finally:
        tracemalloc.stop()


@cache
def with_mods(count):
    def case(bench):
        folder = bench.folder(mod_files(count) | {"scenes/main.toml": scene(20)})
        Game(folder, strict=True).close()  # so that no import is timed
        start = statistics.median(cpu_ms(lambda: Game(folder).close()) for _ in range(3))
        return {"start": start, "memory": megabytes(lambda: Game(folder))}

    return case


@cache
def reloading(count):
    def case(bench):
        folder = bench.folder(mod_files(count) | {"scenes/main.toml": scene(20)})
        costs = []
        with Game(folder, watch=True, record=True, strict=True) as game:
            for speed in range(100, 115):
                game.step()
                (folder / "mods/m0/__init__.py").write_text(MOD.format(speed=speed))
                spent = 0.0
                while speed != game.mods["m0"].module.SPEED:
                    time.sleep(0.02)
                    before = time.thread_time()
                    game.poll()
                    spent += time.thread_time() - before
                costs.append(spent * 1e3)
        return {"reload": statistics.median(costs)}

    return case


@cache
def with_nodes(count):
    def case(bench):
        files = {"scenes/main.toml": scene(0), "scenes/large.toml": scene(count)}
        folder = bench.folder(mod_files(1) | files)
        Game(folder, strict=True).close()
        games = []
        load = cpu_ms(lambda: games.append(Game(folder, scene="large", strict=True)))
        with games.pop() as game:
            save = statistics.median(cpu_ms(lambda: game.save(folder / "save")) for _ in range(3))
        memory = megabytes(lambda: Game(folder, scene="large"))
        return {"load": load, "save": save, "memory": memory}

    return case


@row(reloading(200), reloading(20))
def reload(many, few):
    yield Target("Reloading one mod of 200", many["reload"], few["reload"], "one of 20", 1.5)


@row(with_mods(200), with_mods(20))
def mods(many, few):
    yield Target("Start, 200 mods", many["start"], few["start"], "20 mods", 12)
    yield Target("Memory, 200 mods", many["memory"], few["memory"], "20 mods", 12, "MB")


@row(with_nodes(10_000), with_nodes(1_000))
def nodes(many, few):
    yield Target("Scene load, 10,000 nodes", many["load"], few["load"], "1,000 nodes", 12)
    yield Target("Save, 10,000 nodes", many["save"], few["save"], "1,000 nodes", 12)
    yield Target("Memory, 10,000 nodes", many["memory"], few["memory"], "1,000 nodes", 12, "MB")
    each = (many["memory"] - few["memory"]) * 1e6 / 9000
    yield Figure("Memory for a Sprite from a scene file", each, "bytes")
