"""How costs grow with the number of mods and of nodes, through `Game` in this process."""

import gc
import statistics
import time
import tracemalloc
from functools import cache, partial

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
BEHAVIOR = """\
from graftwood import hookimpl


@hookimpl("do_behavior", key="count{}")
def count(actor):
    actor.action_timer += 1
"""
WORLD = 'format = 1\n[[node]]\nname = "World"\ntype = "Overworld"\n'
ACTOR = '[[node]]\nname = "A{}"\ntype = "Actor"\ndefault_behavior = "count{}"\n'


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


def megabytes(folder):
    """What Python has allocated for a game and still holds, once it has played a frame."""
    gc.collect()
    tracemalloc.start()
    try:
        with Game(folder) as game:
            game.step()
            gc.collect()
            return tracemalloc.get_traced_memory()[0] / 1e6
    finally:
        tracemalloc.stop()


def in_turn(few, many, times):
    """The median of each of two measurements, taken alternately."""
    pairs = [(few(), many()) for _ in range(times)]
    return dict(zip(("few", "many"), map(statistics.median, zip(*pairs, strict=True)), strict=True))


@cache
def game_folder(bench, mods, nodes):
    folder = bench.folder(mod_files(mods) | {"scenes/main.toml": scene(nodes)})
    Game(folder, strict=True).close()  # so that no import is timed
    return folder


def starting(few, many, times):
    """`few` and `many` are each a number of mods and a number of nodes."""

    def start(bench, size):
        folder, games = game_folder(bench, *size), []
        spent = cpu_ms(lambda: games.append(Game(folder)))
        games[0].close()
        return spent

    return lambda bench: in_turn(partial(start, bench, few), partial(start, bench, many), times)


def weighing(few, many):
    @cache  # it is the same in every round
    def case(bench):
        return in_turn(*(partial(megabytes, game_folder(bench, *n)) for n in (few, many)), 1)

    return case


def saving(bench):
    with Game(game_folder(bench, 1, 1_000)) as few, Game(game_folder(bench, 1, 10_000)) as many:
        saves = (partial(game.save, bench.scratch / "save") for game in (few, many))
        return in_turn(*(partial(cpu_ms, save) for save in saves), 3)


def reloading(bench):
    def reload(game):
        game.step()
        speed, spent = game.mods["m0"].module.SPEED + 1, 0.0
        (game.folder / "mods/m0/__init__.py").write_text(MOD.format(speed=speed))
        while speed != game.mods["m0"].module.SPEED:
            time.sleep(0.02)
            before = time.thread_time()
            game.poll()
            spent += time.thread_time() - before
        return spent * 1e3

    def watched(mods):
        folder = bench.folder(mod_files(mods) | {"scenes/main.toml": scene(20)})
        return Game(folder, watch=True, record=True, strict=True)

    with watched(20) as few, watched(200) as many:
        return in_turn(partial(reload, few), partial(reload, many), 15)


def behaving(bench):
    """The actors are dealt out among all the behaviours that there are."""

    def crowd(mods):
        actors = (ACTOR.format(index, index % mods) for index in range(1_000))
        files = mod_files(mods, BEHAVIOR.format) | {"scenes/main.toml": WORLD + "".join(actors)}
        game = Game(bench.folder(files), strict=True)
        game.step(5)
        assert all(actor.action_timer > 0 for actor in game.root.get_children())
        return game

    def behave(game):
        actors = [(actor, actor.behavior) for actor in game.root.get_children()]
        before = time.process_time()
        for actor, behavior in actors:
            actor.run_behavior(behavior)
        return (time.process_time() - before) * 1e3

    def frame(game):
        before = time.process_time()
        game.step()
        return (time.process_time() - before) * 1e3

    with crowd(1) as few, crowd(100) as many:
        calls = in_turn(partial(behave, few), partial(behave, many), 40)
        frames = in_turn(partial(frame, few), partial(frame, many), 20)
    return calls | {f"frame {name}": value for name, value in frames.items()}


def growth(work, numbers, against, at_most, unit="ms"):
    return Target(work, numbers["many"], numbers["few"], against, at_most, unit)


@row(behaving)
def behaviors(times):
    yield growth("`do_behavior` on 1,000 actors, 100 behaviour mods", times, "1 mod", 1.2)
    yield Target("Their whole step", times["frame many"], times["frame few"], "1 mod", 1.2)


@row(reloading)
def reload(times):
    yield growth("Reloading one mod of 200", times, "one of 20", 1.5)


@row(starting((20, 20), (200, 20), 3), weighing((20, 20), (200, 20)))
def mods(start, memory):
    yield growth("Start, 200 mods", start, "20 mods", 12)
    yield growth("Memory, 200 mods", memory, "20 mods", 12, "MB")


@row(starting((1, 1_000), (1, 10_000), 3), saving, weighing((1, 1_000), (1, 10_000)))
def nodes(load, save, memory):
    yield growth("Start and scene load, 10,000 nodes", load, "1,000 nodes", 12)
    yield growth("Save, 10,000 nodes", save, "1,000 nodes", 12)
    yield growth("Memory, 10,000 nodes", memory, "1,000 nodes", 12, "MB")
    each = (memory["many"] - memory["few"]) * 1e6 / 9_000
    yield Figure("Memory for each Sprite from a scene file", each, "bytes")
