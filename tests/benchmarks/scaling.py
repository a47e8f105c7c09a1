"""How costs grow with the number of mods and of nodes, through `Game` in this process."""

import gc
import statistics
import time
import tracemalloc
from functools import cache, partial

from graftwood import Game, Sprite
from tests.benchmarks.harness import Figure, Target, once, p99, row

STAGES = {
    "start": "Start, with the scene",
    "scene": "Scene load",
    "save": "Save",
    "load": "Loading that save",
}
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
NODE = '[[node]]\nname = "W{0}"\ntype = "m{1}:Walker"\nx = {0}\nhealth = 5\n'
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


def scene(nodes, kinds=1):
    root = 'format = 1\n[[node]]\nname = "Root"\ntype = "Node2D"\n'
    return root + "".join(NODE.format(index, index % kinds) for index in range(nodes))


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
        with Game(folder, scene="crowd") as game:
            game.step()
            gc.collect()
            return tracemalloc.get_traced_memory()[0] / 1e6
    finally:
        tracemalloc.stop()


def in_turn(few, many, times, average=statistics.median):
    """The average and the 99th percentile of each of two measurements, taken alternately."""
    pairs, numbers = [(few(), many()) for _ in range(times)], {}
    for name, values in zip(("few", "many"), zip(*pairs, strict=True), strict=True):
        numbers[name] = average(values)
        if times >= 20:
            numbers[f"{name} p99"] = p99(values)
    return numbers


@cache
def game_folder(bench, mods, nodes):
    """Its main scene is empty. The scene "crowd" has nodes of every mod's type."""
    scenes = {"scenes/main.toml": scene(0), "scenes/crowd.toml": scene(nodes, mods)}
    folder = bench.folder(mod_files(mods) | scenes)
    Game(folder, scene="crowd", strict=True).close()  # so that no import is timed
    return folder


def life(bench, size):
    """What each stage costs in one game with that many mods and nodes."""
    folder, path, games = game_folder(bench, *size), bench.scratch / "save", []
    spent = {"start": cpu_ms(lambda: games.append(Game(folder)))}
    with games[0] as game:
        spent["scene"] = cpu_ms(partial(game.change_scene, "crowd"))
        spent["save"] = cpu_ms(partial(game.save, path))
        spent["load"] = cpu_ms(partial(game.load, path))
        assert len(game.root.get_children()) == size[1]
        assert not game.problems
    return spent | {"start": spent["start"] + spent["scene"]}


def living(few, many, times):
    """`few` and `many` are each a number of mods and a number of nodes."""

    def case(bench):
        """A shared machine changes speed by the second, so each size runs for about as long."""
        sizes, runs = {"few": few, "many": many}, {"few": [], "many": []}
        for size in (["few"] * 5 + ["many"] + ["few"] * 5) * times:
            runs[size].append(life(bench, sizes[size]))
        return {
            f"{stage} {size}": statistics.fmean(run[stage] for run in runs[size])
            for size in sizes
            for stage in STAGES
        }

    return case


def weighing(few, many):
    @once
    def case(bench):
        return in_turn(*(partial(megabytes, game_folder(bench, *n)) for n in (few, many)), 1)

    return case


def reload_ms(game, mod="m0"):
    """Edit a mod, and count the game's own time until the watcher has brought the edit in."""
    game.step()
    file, speed, spent = game.folder / f"mods/{mod}/__init__.py", game.mods[mod].module.SPEED, 0.0
    file.write_text(file.read_text().replace(f"SPEED = {speed}", f"SPEED = {speed + 1}"))
    while speed == game.mods[mod].module.SPEED:
        time.sleep(0.02)
        before = time.thread_time()
        game.poll()
        spent += time.thread_time() - before
    return spent * 1e3


def reloading(bench):
    def watched(mods):
        folder = bench.folder(mod_files(mods) | {"scenes/main.toml": scene(20)})
        return Game(folder, watch=True, record=True, strict=True)

    with watched(20) as few, watched(200) as many:
        return in_turn(partial(reload_ms, few), partial(reload_ms, many), 30)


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
        calls = in_turn(partial(behave, few), partial(behave, many), 60, statistics.fmean)
        frames = in_turn(partial(frame, few), partial(frame, many), 40, statistics.fmean)
    return calls | {f"frame {name}": value for name, value in frames.items()}


def growth(work, numbers, against, at_most, unit="ms", of=""):
    many, few = (f"{of} {size}".strip() for size in ("many", "few"))
    tails = tuple(numbers[key] for key in (f"{many} p99", f"{few} p99") if key in numbers)
    return Target(work, numbers[many], numbers[few], against, at_most, unit, tails)


def tenfold(times, memory, many, few):
    for stage, words in STAGES.items():
        yield growth(f"{words}, {many}", times, few, 12, of=stage)
    yield growth(f"Memory, {many}", memory, few, 12, "MB")


@row(behaving)
def behaviors(times):
    yield growth("`do_behavior` on 1,000 actors, 100 behaviour mods", times, "1 mod", 1.2)
    yield growth("Their whole step", times, "1 mod", 1.2, of="frame")


@row(reloading)
def reload(times):
    yield growth("Reloading one mod of 200", times, "one of 20", 1.5)


@row(living((20, 20), (200, 200), 2), weighing((20, 20), (200, 200)))
def mods(times, memory):
    yield from tenfold(times, memory, "200 mods", "20 mods")


@row(living((1, 1_000), (1, 10_000), 2), weighing((1, 1_000), (1, 10_000)))
def nodes(times, memory):
    yield from tenfold(times, memory, "10,000 nodes", "1,000 nodes")
    each = (memory["many"] - memory["few"]) * 1e6 / 9_000
    yield Figure("Memory for each Sprite from a scene file", each, "bytes")


@once
def spawned(bench):
    with Game(game_folder(bench, 1, 1_000)) as game:
        tracemalloc.start()
        for index in range(10_000):
            game.root.add_child(Sprite(x=index + 0.5, y=index + 0.5))
        game.step()
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    return {"each": held / 10_000}


@row(spawned)
def node_memory(memory):
    yield Figure("Memory for each Sprite made by code", memory["each"], "bytes")
