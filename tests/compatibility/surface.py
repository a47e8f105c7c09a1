"""List the public API, one name a line: `python -m tests.compatibility.surface > api-X.Y.Z.txt`.

Run it once for each release, and never again for that one.
"""

import dataclasses
import importlib
import importlib.util
import inspect
import sys
import tempfile

import click

import graftwood
from graftwood.cli import main

MODULES = [
    name
    for name in (
        "graftwood",
        *(f"graftwood.{m}" for m in ["kit", "ai", "overworld", "player", "tactics", "testing"]),
    )
    if importlib.util.find_spec(name)
]
CALLBACKS = ("_draw", "_draw_figure", "_gui_input", "_inspect", "_migrate", "_restore")
CALLBACKS += ("_enter_tree", "_exit_tree", "_input", "_process", "_ready")
MADE_BY_THE_ENGINE = ("AudioBuses", "Branch", "FlowField", "InspectorPanel", "ModInfo", "Option")
MADE_BY_THE_ENGINE += ("SaveInfo", "Sheet", "SimDifference")
"""Exported for annotations. How they are constructed is no promise."""


def arguments(thing):
    """Such as "(self, x, y=, *, z=)": names and order, and which may be left out."""
    thing = getattr(thing, "__func__", thing)
    if not inspect.isfunction(thing):
        return ""
    bare = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in inspect.signature(thing).parameters.values()
        if each.name[0] != "_"
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "")


def members(cls):
    """The public members of a class, its own and inherited, but for Python's."""
    found, called = {}, ["__call__", *(CALLBACKS if issubclass(cls, graftwood.Node) else ())]
    is_exported = any(cls in vars(sys.modules[name]).values() for name in MODULES)
    called += ["__init__"] * (is_exported and cls.__name__ not in MADE_BY_THE_ENGINE)
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("graftwood"):
            names = [*vars(base), *inspect.get_annotations(base)]
            found |= {n: vars(base).get(n) for n in names if n[0] != "_" or n in called}
    if dataclasses.is_dataclass(cls):
        found |= {field.name: None for field in dataclasses.fields(cls) if field.name[0] != "_"}
    return found


def commands(group=main, path="graftwood"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def public_things():
    """Each public function, class and constant by name, and the classes that a game hands out."""
    things = {}
    for name in MODULES:
        module = importlib.import_module(name)
        things |= {f"{name}.{each}": getattr(module, each) for each in module.__all__}
    with tempfile.TemporaryDirectory() as folder, graftwood.Game(folder) as game:
        parts = ("input", "assets", "config", "locale", "user")
        things |= {f"game.{part}": type(getattr(game, part)) for part in parts}
        things["game.hook.NAME"] = type(game.hook.on_frame)
        hooks = [name for name in dir(game.hook) if name[0] != "_"]
        things |= {f"hook {n}": vars(getattr(game.hook, n))["_spec"].function for n in hooks}
    return things


def surface():
    """The arguments of each public name, or "" for one that takes none."""
    found = {}
    for name, thing in public_things().items():
        found[name] = arguments(thing)
        if isinstance(thing, type):
            found |= {f"{name}.{n}": arguments(member) for n, member in members(thing).items()}
    for path, command in commands():
        flags = [
            flag for p in command.params for flag in p.opts + p.secondary_opts if flag[0] == "-"
        ]
        found |= dict.fromkeys([path, *(f"{path} {flag}" for flag in flags)], "")
    return found


def without_inherited(found):
    """A member that a class shares with one of its public bases need be listed only there."""
    classes = {name: thing for name, thing in public_things().items() if isinstance(thing, type)}

    def is_inherited(name):
        owner, _, member = name.rpartition(".")
        bases = classes[owner].__mro__[1:] if owner in classes else ()
        return any(
            cls in bases and found.get(f"{other}.{member}") == found[name]
            for other, cls in classes.items()
        )

    return {name: taken for name, taken in found.items() if not is_inherited(name)}


if __name__ == "__main__":
    print("\n".join(name + taken for name, taken in sorted(without_inherited(surface()).items())))
