"""`load_before`, and which of several bundles of one mod runs."""

import zipfile

import pytest

from tests.helpers import notices, scene


@pytest.fixture(autouse=True)
def main_scene(write):
    write("scenes/main.toml", scene())


@pytest.mark.parametrize(
    ("manifests", "order"),
    [
        ({"a": "", "b": "", "z": 'load_before = ["a"]'}, "zab"),
        ({"a": "", "y": "", "z": 'load_before = ["a"]\nrequires = ["y"]'}, "yza"),
        ({"a": "", "m": 'load_before = ["a"]', "z": 'load_before = ["m"]'}, "zma"),
        ({"a": "", "z": 'load_before = ["a>=2"]'}, "az"),
        ({"a": "", "z": 'load_before = ["absent"]'}, "az"),
    ],
)
def test_load_before_moves_a_mod_forward(write_mod, start, manifests, order):
    for name, manifest in manifests.items():
        write_mod(name, manifest=manifest)
    game = start()

    assert ("".join(game.mods), game.problems, game.warnings) == (order, [], [])


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ('load_before = ["owls"]', 'load_before = ["bats"]', "cannot load before"),
        ("", 'requires = ["bats"]\nload_before = ["bats"]', "cannot load before"),
        ("", 'load_before = ["batz"]', 'Did you mean "bats"?'),
    ],
)
def test_a_load_before_that_cannot_be_met_is_a_warning(write_mod, start, first, second, words):
    write_mod("bats", manifest=first)
    write_mod("owls", manifest=second)
    game = start()
    [warning] = game.warnings

    assert (list(game.mods), game.problems) == (["bats", "owls"], [])
    assert words in warning.message and warning.line == 2 + len(second.splitlines())


def test_the_newest_of_several_bundles_runs_with_a_notice(folder, start):
    def bundle(version):
        with zipfile.ZipFile(path := folder / f"mods/bats-{version}.zip", "w") as archive:
            archive.writestr("bats/mod.toml", f'id = "bats"\nversion = "{version}"')
        return path

    bundle("1.9")
    game = start()
    newest = bundle("1.10")
    game.refresh()
    for each in (game, start()):
        assert (each.mods["bats"].version, each.problems) == ("1.10", [])
        assert "bats-1.10.zip has bats 1.10, so 1.9 in bats-1.9.zip is not used" in notices(each)

    newest.unlink()
    game.refresh()
    assert (game.mods["bats"].version, game.problems) == ("1.9", [])
