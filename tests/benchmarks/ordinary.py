"""Game code as people write it, here and on Godot: `mods/work` and `programs/godot_work`."""

import json
import statistics
from functools import cache
from typing import NamedTuple

from PIL import Image

from tests.benchmarks.frames import SETTINGS, run_godot
from tests.benchmarks.harness import NO_RASTER, Workload, row


class Work(NamedTuple):
    words: str
    at_most: float = 3.5
    count: int = 2000
    frames: int = 120


TEN = {
    "move": Work("`position += velocity * dt`"),
    "seek": Work("Seeking, with `global_position` and `lerp`"),
    "rotate": Work("`rotation += dt`"),
    "signal": Work("Emitting a signal"),
    "get_node": Work("`get_node`"),
    "tween": Work("A tween each", 1.2),
    "anim": Work("An AnimatedSprite each", 1.2),
    "spawn": Work("Making and freeing scenes"),
    "walk": Work("`move_and_slide`", 1.2, 1000, 60),
    "bullets": Work("Area2D bullets", 1.2, 1000, 60),
}
RELATIVES = {
    "fade": Work("Tweens of colour, scale and rotation, with other easings", 2.5),
    "aseprite": Work("Aseprite clips, at five speeds", 2.5),
    "boxes": Work("Rectangular areas", 2.5, 1000, 60),
    "slopes": Work("Round bodies on slopes", 2.5, 1000, 60),
    "turned": Work("Seeking under a turned and scaled parent", 2.5),
}
WORKS = TEN | RELATIVES
SCENE = 'format = 1\n[[node]]\nname = "Main"\ntype = "work:Main"\n'


def aseprite_export():
    def frame(cell, milliseconds):
        return {"frame": {"x": 8 * cell, "y": 0, "w": 8, "h": 8}, "duration": milliseconds}

    frames = [frame(cell, ms) for ms in (100, 80) for cell in range(4)]
    tags = [
        {"name": "idle", "from": 0, "to": 3},
        {"name": "walk", "from": 4, "to": 7, "direction": "pingpong"},
    ]
    return json.dumps({"frames": frames, "meta": {"image": "sheet.png", "frameTags": tags}})


@cache
def work_folder(bench):
    folder = bench.folder({"pyproject.toml": SETTINGS, "scenes/main.toml": SCENE}, ["work"])
    for name, width in (("dot", 8), ("sheet", 32)):
        Image.new("RGBA", (width, 8), (240, 120, 40)).save(folder / f"mods/work/{name}.png")
    (folder / "mods/work/sheet.json").write_text(aseprite_export())
    return folder


@cache
def both(kind):
    """Ours and then Godot's. They must count the same signals by frame 63."""

    def case(bench):
        env = {"KIND": kind, "N": WORKS[kind].count, "FRAMES": WORKS[kind].frames, **NO_RASTER}
        godot = run_godot(bench, "godot_work", env)
        [ours] = bench.play(work_folder(bench), "--strict", env=env)
        if ours["hits"] != godot["hits"]:
            raise RuntimeError(f"other work was done: {ours} and {godot}")
        return {"ours": ours["ms"], "godot": godot["ms"]}

    return case


def line(kind, times):
    words, at_most, count, _ = WORKS[kind]
    return Workload(f"{words} ({count:,})", times["ours"], times["godot"], "Godot", at_most)


@row(*map(both, TEN))
def ordinary(*times):
    ours, godot = (statistics.geometric_mean(t[side] for t in times) for side in ("ours", "godot"))
    yield Workload("**The ten workloads below, geometric mean**", ours, godot, "Godot", 1.4)
    yield from map(line, TEN, times)


@row(*map(both, RELATIVES))
def relatives(*times):
    yield from map(line, RELATIVES, times)
