import errno
import itertools
import os
import subprocess
import sys

import pytest

from tests.toolkit.bundles import bundle, mod

NEEDS_CAVES = 'requires = ["caves>=1"]'


@pytest.fixture
def offer(folder):
    return lambda *mods: bundle(folder.parent / "offer.zip", *mods)


def versions(game):
    return {name: running.version for name, running in game.mods.items()}


def test_install_says_what_it_adds_and_replaces_and_what_is_missing(cli, offer, folder, start):
    bundle(folder / "mods/caves-1.0.zip", mod("caves", "1.0"))
    offer(mod("caves", "2.0"), mod("bats", manifest='requires = ["caves", "moon>=3"]'))

    said = cli("install ../offer.zip")

    assert "Replace caves 1.0 with 2.0, as mods/caves.zip." in said
    assert "Add bats 1.0.0, as mods/bats.zip." in said
    assert 'Still missing: "bats" is held back: it needs "moon>=3"' in said
    assert sorted(os.listdir(folder / "mods")) == ["bats.zip", "caves.zip"]
    assert versions(start()) == {"caves": "2.0"}


def test_install_names_a_mod_that_it_breaks_and_a_package_to_get(cli, offer, folder, write_mod):
    write_mod("bats", manifest=NEEDS_CAVES)
    bundle(folder / "mods/caves.zip", mod("caves", "1.0"))
    offer(mod("caves", "0.5"), mod("moths", manifest='python = ["no-such-package>=2"]'))

    said = cli("install ../offer.zip")

    assert "with the older 0.5" in said
    assert '"bats" is held back' in said
    assert 'pip install "no-such-package>=2"' in said


def test_no_command_that_manages_mods_runs_their_code(cli, offer, folder):
    offer(mod("bats", code="open('ran', 'w').close()"))

    for line in ("install ../offer.zip", "mods list", "mods disable bats", "mods enable bats"):
        cli(line)
    cli("uninstall bats")

    assert not (folder / "ran").exists()


def test_a_dry_run_and_a_second_install_change_nothing(cli, offer, listing):
    offer(mod("bats"))
    before = listing()
    assert "Add bats" in cli("install ../offer.zip --dry-run")
    assert listing() == before

    cli("install ../offer.zip")
    before = listing()
    assert "already installed" in cli("install ../offer.zip")
    assert "Remove bats" in cli("uninstall bats --dry-run")
    assert listing() == before


def test_every_command_takes_effect_in_a_running_game(cli, offer, start, eventually):
    code = "from graftwood import Node\nclass Bat(Node):\n    flaps: int = 0\n"
    game = start(watch=True)

    for version in ("1", "2"):
        offer(mod("bats", version, code, 'autoload = "Bat"'))
        cli("install ../offer.zip")
        eventually(game, lambda v=version: versions(game) == {"bats": v})
        game.get_node("/root/Bat").flaps += 1
    cli("mods disable bats")
    eventually(game, lambda: not game.mods)
    cli("mods enable bats")
    eventually(game, lambda: game.mods)
    assert game.get_node("/root/Bat").flaps == 2
    cli("uninstall bats")
    eventually(game, lambda: not game.mods)

    assert not game.problems


@pytest.mark.parametrize("line", ["install ../offer.zip", "uninstall bats"])
@pytest.mark.parametrize("manifest", ["", "half typed"])
def test_a_folder_is_never_destroyed(cli, offer, folder, write_mod, listing, line, manifest):
    offer(mod("bats", "2"))
    for edit, kept in (("first", "bats"), ("second", "bats-2")):
        write_mod("bats", edit, manifest, files={".git/HEAD": "work"})
        before = listing()
        assert "--force" in cli(line, status=1)
        assert listing() == before

        assert f"mods/.removed/{kept}" in cli(f"{line} --force")

        assert not (folder / "mods/bats").exists()
        assert (folder / "mods/.removed" / kept / "__init__.py").read_text() == edit
        assert (folder / "mods/.removed" / kept / ".git/HEAD").exists()
        (folder / "mods/bats.zip").unlink(missing_ok=True)


def test_uninstalling_a_link_leaves_what_it_leads_to(cli, folder, write_mod):
    source = write_mod("bats").rename(folder.parent / "work")
    (folder / "mods/bats").symlink_to(source)

    cli("uninstall bats")

    assert os.listdir(folder / "mods") == []
    assert (source / "mod.toml").exists()


@pytest.mark.parametrize("line", ["install ../offer.zip", "uninstall bats"])
@pytest.mark.parametrize("whole", [True, False])
def test_a_zip_made_by_hand_or_damaged_is_kept(cli, offer, make_zip, folder, line, whole):
    path = make_zip(mod("bats", at=""), "mods/bats.zip")
    data = path.read_bytes()[: None if whole else 50]
    path.write_bytes(data)
    offer(mod("bats", "2"))

    cli(line)

    assert (folder / "mods/.removed/bats.zip").read_bytes() == data
    assert path.exists() == line.startswith("install")


def test_a_packs_dependency_gives_way_to_a_folder_or_a_newer_one(
    cli, offer, folder, write_mod, start
):
    write_mod("caves", "SPEED = 'mine'")
    bundle(folder / "mods/rock.zip", mod("rock", "3"))
    offer(mod("bats", manifest='requires = ["caves", "rock"]'), mod("caves", "2"), mod("rock", "2"))

    assert "Keep caves 1.0.0" in cli("install ../offer.zip")
    assert versions(start(strict=True)) == {"caves": "1.0.0", "rock": "3", "bats": "1.0.0"}


def test_a_folder_too_old_for_a_pack_stops_all_of_it(cli, offer, write_mod, listing):
    write_mod("caves", version="0.1")
    offer(mod("acorns"), mod("bats", manifest=NEEDS_CAVES), mod("caves", "2"))
    before = listing()

    assert "mods/caves" in cli("install ../offer.zip", status=1)
    assert listing() == before


def test_one_mod_of_a_dropped_pack_is_replaced_or_removed_alone(cli, offer, folder, start):
    bundle(folder / "mods/pack.zip", mod("bats"), mod("caves"), mod("moths"))
    offer(mod("bats", "2"))

    cli("install ../offer.zip")
    cli("uninstall moths")

    assert versions(start(strict=True)) == {"bats": "2", "caves": "1.0.0"}


def test_removing_a_packs_mod_does_not_wake_its_spare_copies(cli, folder, write_mod, start):
    write_mod("caves", version="5")
    bundle(folder / "mods/pack.zip", mod("bats", manifest=NEEDS_CAVES), mod("caves"))

    cli("uninstall bats")

    assert versions(start(strict=True)) == {"caves": "5"}


def test_a_zip_of_another_mod_keeps_its_name(cli, offer, folder, start):
    bundle(folder / "mods/Bats.zip", mod("moths"))
    offer(mod("bats"))

    assert "mods/bats-2.zip" in cli("install ../offer.zip")
    assert list(start(strict=True).mods) == ["bats", "moths"]


def test_an_upgrade_is_not_renamed_over_another_file(cli, offer, folder, write, start):
    bundle(folder / "mods/bats-1.zip", mod("bats", "1"))
    other = write("mods/bats.zip", "half a download")
    offer(mod("bats", "2"))

    cli("install ../offer.zip")

    assert other.read_text() == "half a download"
    assert versions(start()) == {"bats": "2"}


def test_uninstall_names_all_dependents(cli, folder, write_mod):
    bundle(folder / "mods/caves.zip", mod("caves"))
    write_mod("bats", manifest=NEEDS_CAVES)
    write_mod("owls", manifest='requires = "bats"')
    write_mod("moths", manifest='optional = "caves"')

    assert 'Did you mean "caves"?' in cli("uninstall cave", status=1)
    assert "they need it: bats, owls." in cli("uninstall caves")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "holds no mod"),
        ({"bats/__init__.py": "x = 1"}, "no mod.toml"),
        (mod("caves") | mod("bats", "one"), "is not a version"),
        (mod("bats") | mod("bats", at="again/"), "is used by"),
    ],
)
def test_a_zip_that_is_not_all_mods_installs_nothing(cli, make_zip, folder, files, words):
    make_zip(files)

    assert words in cli("install ../made.zip", status=1)
    assert os.listdir(folder / "mods") == []


def test_install_explains_a_wrong_path(cli):
    assert "no such file" in cli("install gone.zip", status=1)
    assert "this is a folder" in cli("install scenes", status=1)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_full_disk_at_any_point_leaves_every_mod_as_it_was(
    call, cli, offer, folder, write_mod, make_zip, listing, monkeypatch
):
    write_mod("moths")
    make_zip(mod("bats"), "mods/old bats.zip")
    offer(mod("bats", "2"), mod("caves"), mod("moths", "2"))
    before, real = listing(), getattr(os, call)

    for failing in range(3 if call == "fsync" else 9):
        calls = itertools.count()

        def fail(*args, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*args)

        monkeypatch.setattr(os, call, fail)
        assert "No space left" in cli("install ../offer.zip --force", status=1)
        assert listing() == before


def test_an_install_that_is_killed_leaves_whole_mods_and_can_be_run_again(
    cli, offer, folder, start
):
    for name in ("bats", "caves"):
        bundle(folder / f"mods/{name}.zip", mod(name, "1"))
    offer(mod("bats", "2", manifest=NEEDS_CAVES), mod("caves", "2"))
    program = """if True:
        import os, sys
        from graftwood.cli import main
        def die(event, args):
            if event == "os.rename" and args[1].endswith("bats.zip"):
                os._exit(9)
        sys.addaudithook(die)
        main(["install", "../offer.zip"])
    """

    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 9
    assert versions(start(strict=True)) == {"bats": "1", "caves": "2"}

    cli("install ../offer.zip")
    assert versions(start(strict=True)) == {"caves": "2", "bats": "2"}
