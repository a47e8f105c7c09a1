"""What mods that change each other cost: in a reload, and in a call."""

import statistics
import time
from functools import partial

from graftwood import Game
from tests.benchmarks.harness import Figure, Target, row
from tests.benchmarks.scaling import MOD, growth, in_turn, mod_files, reload_ms, scene

METHODS = "\n\nclass Ogre(Sprite):\n" + "".join(
    f"    def {name}(self):\n        return 1\n\n" for name in ("damage", "power", "rest")
)
WRAPPER = """
from graftwood import around
from mods.{0} import Ogre


@around(Ogre.damage)
def stronger(original, ogre):
    return original(ogre) + 1
"""
MONKEYPATCH = """
from mods.{0} import Ogre

power = Ogre.power
Ogre.power = lambda ogre: power(ogre) + 1
"""


def meddling_mods(count):
    """Every fourth mod changes the one before it: by `@around`, a monkeypatch or a data patch."""
    files = mod_files(count, lambda index: MOD.format(speed=index) + METHODS)
    for number, index in enumerate(range(3, count, 4)):
        mod, other = f"mods/m{index}", f"m{index - 1}"
        files[f"{mod}/mod.toml"] += f'requires = ["{other}"]\n'
        if number % 3 < 2:
            files[f"{mod}/__init__.py"] += (WRAPPER, MONKEYPATCH)[number % 3].format(other)
        else:
            files[f"{mod}/patch.toml"] = f'[defaults."{other}:Walker"]\nhealth = 20\n'
    return files | {"scenes/main.toml": scene(20)}


def reloading(bench):
    def watched(mods):
        return Game(bench.folder(meddling_mods(mods)), watch=True, record=True, strict=True)

    with watched(20) as few, watched(200) as many:
        numbers = in_turn(partial(reload_ms, few), partial(reload_ms, many), 30)
        wrapper = in_turn(partial(reload_ms, few, "m3"), partial(reload_ms, many, "m3"), 20)
        assert many.mods["m2"].module.Ogre().damage() == many.mods["m6"].module.Ogre().power() == 2
    return numbers | {f"wrapper {name}": value for name, value in wrapper.items()}


def calling(bench):
    def nanoseconds(ogre, is_wrapped=False):
        before = time.process_time()
        if is_wrapped:
            for _ in range(20_000):
                ogre.damage()
        else:
            for _ in range(20_000):
                ogre.rest()
        return (time.process_time() - before) * 1e9 / 20_000

    with Game(bench.folder(meddling_mods(4)), strict=True) as game:
        alone, changed = (game.mods[name].module.Ogre() for name in ("m1", "m2"))
        numbers = in_turn(partial(nanoseconds, alone), partial(nanoseconds, changed), 15)
        return numbers | {"wrapped": statistics.median(nanoseconds(changed, True) for _ in "12345")}


@row(reloading)
def reload_wrapped(times):
    work = "Reloading one mod of 200, of which 50 wrap or patch others"
    yield growth(work, times, "one of 20, of which 5 do", 1.5)
    yield growth("Reloading one that wraps", times, "the same among 20", 1.5, of="wrapper")


@row(calling)
def around(times):
    work = "Calling a method beside a wrapped one"
    yield Target(work, times["many"], times["few"], "in a class with no wrapper", 1.1, "ns")
    yield Figure("What one `@around` adds to a call", times["wrapped"] - times["few"], "ns")
