"""`graftwood mods set`, `unset` and `why`."""

import codecs

import pytest

from tests.helpers import code, scene

MANIFEST = """
[settings]
rage = 0.5
tilt = 0
motto = "grr"
loud = false
hints = ["a"]
[options.rage]
min = 0
max = 1
description = "How soon they charge."
[formerly.settings]
rage = "anger"
"""
PATCH = """\
[defaults."ogres:Ogre"]
health."$multiply" = 2
[[scene.main.node]]
name = "A"
health."$add" = 1
[settings.ogres]
rage."$add" = 0.25
"""


@pytest.fixture(autouse=True)
def ogres(write, write_mod):
    write_mod("ogres", code("class Ogre(Node2D): health: int = 10"), MANIFEST)
    write_mod("hard", files={"patch.toml": PATCH})
    write("scenes/main.toml", scene('A ogres:Ogre\nhealth."$add" = 5'))


def words(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def test_a_running_game_takes_what_is_set_and_unset(cli, start):
    game = start()
    for line in ("rage 1", "tilt -3", "motto '12 \"é\"'", "loud True", "hints '[\"b\"]'"):
        cli(f"mods set ogres.{line}")
    game.refresh()
    wanted = {"rage": 1, "tilt": -3, "motto": '12 "é"', "loud": True, "hints": ["b"]}
    assert (game.mods["ogres"].settings, game.problems) == (wanted, [])
    cli("mods unset ogres.rage")
    game.refresh()
    assert game.mods["ogres"].settings["rage"] == 0.75


def test_a_wrong_name_or_value_is_refused_and_writes_nothing(cli, folder):
    for line, advice in {
        "ogres.rage 2": "from 0 to 1",
        "ogres.rage nan": "from 0 to 1",
        "ogres.rage high": "a number",
        "ogres.rgae 1": 'Did you mean "rage"',
        "orges.rage 1": 'Did you mean "ogres"',
        "ogres 1": "Choose from: hints",
    }.items():
        assert advice in cli(f"mods set {line}", status=1)
    assert not (folder / "pyproject.toml").exists()


@pytest.mark.parametrize(
    "text",
    [
        "[tool.graftwood.settings.ogres]\nanger = 0.1\n[tool.other]\n",
        "[tool.graftwood]\nsettings.ogres.rage = 0.1\n",
        "[tool.graftwood]\nsettings = {ogres = {tilt = 1}}\n",
        '[tool.graftwood]\ntitle = "T"',
    ],
)
def test_set_keeps_the_file_as_it_was_saved(cli, folder, start, text):
    head = codecs.BOM_UTF8 + b"# mine\r\n"
    (folder / "pyproject.toml").write_bytes(head + text.replace("\n", "\r\n").encode())
    cli("mods set ogres.anger 0.9")
    data = (folder / "pyproject.toml").read_bytes()
    assert (data.startswith(head), b"anger" in data) == (True, False)
    assert data.count(b"\n") == data.count(b"\r\n")
    assert start(strict=True).mods["ogres"].settings["rage"] == 0.9


def test_why_lists_each_layer_in_turn(cli):
    assert words(cli("mods why A.health --scene main")) == [
        "A.health = 26",
        "10 default",
        '20 patch of hard (mods/hard/patch.toml:2): health = {"$multiply" = 2}',
        '25 scene (scenes/main.toml:10): health = {"$add" = 5}',
        '26 patch of hard (mods/hard/patch.toml:5): health = {"$add" = 1}',
    ]
    assert words(cli("mods why ogres:Ogre.health"))[0] == "ogres:Ogre.health = 20"
    cli("mods set ogres.rage 1")
    assert words(cli("mods why ogres"))[:4] == [
        "ogres.rage = 1.0 # Rage; from 0 to 1; How soon they charge.",
        "0.5 default",
        '0.75 patch of hard (mods/hard/patch.toml:7): rage = {"$add" = 0.25}',
        "1.0 game (pyproject.toml:2)",
    ]


def test_why_corrects_a_name(cli):
    assert 'Did you mean "health"' in cli("mods why ogres:Ogre.helth", status=1)
    assert 'Did you mean "ogres:Ogre"' in cli("mods why ogres:Orge.health", status=1)
    assert 'no node "Z"' in cli("mods why Z.health --scene main", status=1)


def test_check_calls_it_a_clash_only_when_a_whole_value_erases_another(cli, write_mod):
    write_mod("more", files={"patch.toml": PATCH.replace("0.25", "0.125")})
    cli("check --strict")
    write_mod("zed", files={"patch.toml": '[defaults."ogres:Ogre"]\nhealth = 1'})
    assert "2 warnings" in cli("check --strict", status=1)
