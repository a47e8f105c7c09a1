"""Options say what a setting may be, wherever it is given."""

import pytest

from graftwood import GraftwoodError, Option
from tests.helpers import line_of, scene, the_problem

MANIFEST = """
[settings]
rage = 0.5
pack_size = 3
mood = "calm"
secret = 1

[options.rage]
min = 0
max = 1
step = 0.1
description = "How soon they charge."

[options.pack_size]
min = 1

[options.mood]
label = "Temper"
choices = ["calm", "wild"]

[formerly]
settings.rage = "anger"
"""


@pytest.fixture(autouse=True)
def ogres(write, write_mod):
    write("scenes/main.toml", scene())
    write_mod("ogres", manifest=MANIFEST)


def test_a_mod_can_read_every_mods_options(start):
    options = start(strict=True).mods["ogres"].options
    assert list(options.values()) == [
        Option("rage", 0.5, "Rage", "How soon they charge.", 0, 1, 0.1),
        Option("pack_size", 3, "Pack size", min=1),
        Option("mood", "calm", "Temper", choices=("calm", "wild")),
    ]
    options["rage"].check(1)
    with pytest.raises(GraftwoodError, match=r"must be like 0\.5"):
        options["rage"].check("1")


def test_a_value_is_checked_wherever_it_is_given(write, write_mod, start):
    patch = '[settings.ogres]\nanger = 0.75\nmood = "wlid"'
    write_mod("a", files={"patch.toml": patch})
    write_mod("b", files={"patch.toml": '[settings.ogres]\nrage."$multiply" = 2'})
    write("pyproject.toml", "[tool.graftwood.settings.ogres]\npack_size = 2.5")
    game = start(settings={"ogres": {"pack_size": 0, "rage": float("nan")}})
    assert game.mods["ogres"].settings == {
        "rage": 0.75,
        "pack_size": 3,
        "mood": "calm",
        "secret": 1,
    }
    assert [(p.mod, p.line, p.message.partition(": ")[2]) for p in game.problems] == [
        ("b", 2, "it must be from 0 to 1, not 1.5."),
        (None, None, "it must be from 0 to 1, not nan."),
        ("a", 3, "it cannot be 'wlid'. Did you mean \"wild\"?"),
        (None, 2, "it must be a whole number, not 2.5."),
        (None, None, "it must be 1 or more, not 0."),
    ]


def test_a_slip_in_an_option_names_its_line(write_mod, start):
    game = start()
    for old, new, line, advice in [
        ("[options.rage]", "[options.rgae]", "rgae", 'Did you mean "rage"'),
        ("max = 1", "maxi = 1", "maxi", 'Did you mean "max"'),
        ("max = 1", 'max = "1"', "max", "must be a number"),
        ("min = 0", "min = 2", "min = 2", "Swap them"),
        ("rage = 0.5", "rage = 5", "rage = 5", "from 0 to 1"),
        ('"wild"]', "1]", "choices", "like the default"),
        ('label = "Temper"', "min = 4", "min = 4", "is for a number"),
        ('rage = "anger"', 'anger = "rage"', "anger", "new_name"),
    ]:
        file = write_mod("ogres", manifest=MANIFEST.replace(old, new)) / "mod.toml"
        game.refresh()
        assert advice in the_problem(game).message
        assert the_problem(game).line == line_of(file, line)


def test_naming_a_mod_that_is_neither_there_nor_declared_is_a_warning(write, write_mod, start):
    patch = """
    [defaults."orges:Ogre"]
    [settings.moon]
    [settings.off]
    [settings.maybe]
    [[scene."sun:sky".node]]
    name = "."
    data."stars:Glow".level = 1
    [assets]
    "comet:tail.png" = "patch.toml"
    """
    home = write_mod("tweak", manifest='optional = ["maybe"]', files={"patch.toml": patch})
    write_mod("off")
    write("pyproject.toml", '[tool.graftwood]\ndisabled = ["off"]\n[tool.graftwood.settings.gone]')
    game = start(strict=True)
    found = {warning.subject: warning.line for warning in game.warnings}
    assert found == {"orges": 1, "moon": 2, "sun": 5, "stars": 7, "comet": 9, "gone": 3}
    assert any('Did you mean "ogres"' in warning.message for warning in game.warnings)
    (home / "patch.toml").unlink()
    write_mod("gone")
    game.refresh()
    assert game.warnings == []
