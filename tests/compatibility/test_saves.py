"""Saves that a release wrote. Never change the files in format1/: every release must open them."""

import json
import sys
from pathlib import Path

import pytest

from graftwood import Game, Placeholder
from graftwood.game import runtime_of
from graftwood.runtime import builtin_specs
from graftwood.scene.schema import field_for_key, is_stored_type
from graftwood.state.catalog import STATE_PACKAGES, builtin_types
from graftwood.testing import step_until

FORMAT_1 = Path(__file__).parent / "format1"
SAVES = sorted(FORMAT_1.parent.glob("format*/*.save"))
ROOT = Path(__file__).parents[2]


def test_no_two_built_in_types_share_a_stored_name():
    builtin_specs()
    modules = [module for name, module in sys.modules.items() if name.startswith(STATE_PACKAGES)]
    types = {
        thing
        for module in modules
        for thing in vars(module).values()
        if is_stored_type(thing) and thing.__module__ == module.__name__
    }
    assert {cls for cls in types if builtin_types()[cls.__qualname__] is not cls} == set()


def test_a_save_of_format_1_opens_whole_and_plays_on():
    with Game(FORMAT_1, strict=True) as game:
        game.load(FORMAT_1 / "keeper.save")
        module, keeper = game.mods["keeper"].module, game.get_node("Keeper")
        assert (game.frame, game.root.name, keeper.groups) == (30, "Vault", ("keepers",))
        assert (keeper.x, keeper.texture, keeper.mood) == (34.0, "", module.Mood.CROSS)
        things = keeper.things
        assert things["plain"] == [None, True, 2**70, 0.1, float("inf"), "é\n", b"\0", (1, (2, 3))]
        assert things["same"] is things["plain"]
        assert things["array"].tolist() == [[1, 2], [3, 4]]
        assert things[module.Mood.CALM] == module.Note("kept", keeper)
        assert (things["freed"].is_freed, things["loose"].name) == (True, "Loose")
        assert keeper._data_["absent:Mark"].level == 3
        assert (game.get_node("Ghost").missing_type, game.get_node("Ghost").age) == (
            "absent:Ghost",
            9,
        )
        assert [scene.name for scene in game.suspended_scenes] == ["Outside"]
        assert keeper.log == ["routine ended"]
        game.step(30)
        assert keeper.log == ["routine ended", "step", "signal"]
        assert game.rng.random() == 0.47650189991063985


@pytest.mark.parametrize("file", SAVES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_every_stored_field_of_a_built_in_type_remains_or_is_migrated(file):
    builtin_specs()
    for name, schema in json.loads(file.read_bytes())["types"].items():
        if ":" not in name:
            cls = builtin_types()[name]
            migrates = any("_migrate" in vars(base) for base in cls.__mro__[:-2])
            assert migrates or all(field_for_key(cls, key) for key in schema["fields"]), name


def test_a_node_of_every_built_in_type_opens(start):
    game = start(strict=True)
    game.load(FORMAT_1 / "every_type.save")
    game.step(45)
    [shelf] = runtime_of(game).tree.steps[0].callback.args
    assert (game.get_node("Box").x, shelf.get_children(Placeholder)) == (60, [])
    assert len(shelf._children_) == 44


def test_a_battle_of_the_shipped_game_opens_above_its_wood_and_plays_on():
    with Game(ROOT, strict=True) as game:
        game.load(FORMAT_1 / "shipped.save")
        battle, [wood] = game.root, game.suspended_scenes
        units = {unit.name: (unit.hp, unit.cell) for unit in battle.units()}
        assert (units["Firefly"], units["Beetle"]) == ((10, (2, 1)), (6, (5, 3)))
        assert wood.get_node("Hero").place == (26, 0, 7.5)
        step_until(game, lambda: battle.round > 2 or battle.result, seconds=120)


def test_a_level_of_the_platformer_opens_and_plays_on():
    with Game(ROOT / "framework/graftwood/templates/platformer", strict=True) as game:
        game.load(FORMAT_1 / "platformer.save")
        assert (game.root.hero.position, game.root.hero.hearts) == ((219, 185), 3)
        game.input.press("left")
        game.step(30)
        assert game.root.hero.x < 200
