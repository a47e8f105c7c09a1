import hashlib
import os
import shutil
import stat
import struct
import sys
import tomllib
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from graftwood import GraftwoodError
from graftwood.base import limits
from graftwood.modding.sources.bundle import INDEX_FILE, read_bundle, write_bundle
from tests.toolkit.bundles import bundle, mod

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.zip"

ONLY_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="such files cannot be made")


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_format_1_bundle_still_installs_and_acts(cli, start):
    cli(f"install '{FORMAT_1}'")
    game = start(strict=True)
    game.step(3)

    assert list(game.mods) == ["caves", "bats"]
    assert game.get_node("/root/Bat").flaps == 6
    assert game.mods["bats"].read("crème.txt") == b"squeak\n"


def test_the_sources_of_a_format_1_bundle_still_give_its_bytes(cli, write, folder):
    for name, data in members(FORMAT_1).items():
        if name != INDEX_FILE:
            write(f"mods/{name}", data)

    cli("pack bats --with-deps -o again.zip")

    assert (folder / "again.zip").read_bytes() == FORMAT_1.read_bytes()


def test_a_bundle_is_a_plain_zip_with_a_digest_for_each_file_and_no_litter(cli, write_mod, folder):
    litter = ["__pycache__/a.pyc", ".git/HEAD", ".env", "a.py~", ".a.py.swp", "Thumbs.db", "#a.py#"]
    write_mod("bats", "SPEED = 1", files=dict.fromkeys([*litter, "art/notes.txt"], "x"))

    cli("pack bats")

    files = members(folder / "bats-1.0.0.zip")
    index = tomllib.loads(files.pop(INDEX_FILE).decode())
    assert sorted(files) == ["bats/__init__.py", "bats/art/notes.txt", "bats/mod.toml"]
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert index == {"format": 1, "files": digests}


def test_times_modes_folder_names_and_earlier_bundles_do_not_change_the_bytes(
    cli, write_mod, folder, monkeypatch
):
    source = write_mod("bats", "SPEED = 1")
    cli("pack bats -o first.zip")
    os.utime(source / "__init__.py", (0, 0))
    (source / "__init__.py").chmod(0o755)
    monkeypatch.chdir(source.rename(source.with_name("bats-main (1)")))

    cli("pack bats -o inside.zip")
    cli("pack bats -o inside.zip")

    assert Path("inside.zip").read_bytes() == (folder / "first.zip").read_bytes()


def test_with_deps_packs_what_is_required_and_not_what_is_optional(cli, write_mod, folder):
    write_mod("bats", manifest='requires = ["caves"]\noptional = ["moon"]')
    write_mod("caves", manifest='requires = ["rock"]')
    write_mod("rock")
    write_mod("moon")

    assert "also needs caves" in cli("pack bats -o alone.zip")
    cli("pack bats --with-deps -o all.zip")

    tops = {name.split("/")[0] for name in members(folder / "all.zip")}
    assert tops == {INDEX_FILE, "bats", "caves", "rock"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"unused.py": "x = = 1"}, "unused.py:1: SyntaxError"),
        ({"__init__.py": 'ART = "bats:gone.png"'}, 'no file "bats:gone.png"'),
        ({"mod.toml": 'id = "bats"'}, "needs a version"),
        ({"mod.toml": 'id = "bats"\nversion = "1"\nrequires = "caves"'}, 'needs "caves"'),
        pytest.param({"a.txt": "", "A.txt": ""}, "cannot both exist", marks=ONLY_LINUX),
        pytest.param({"a\\b.txt": ""}, "Rename that file", marks=ONLY_LINUX),
    ],
)
def test_pack_refuses_an_unsound_mod_and_keeps_the_earlier_file(
    cli, write_mod, write, files, words
):
    earlier = write("out.zip", "earlier")
    write_mod("bats", files=files)

    assert words in cli("pack bats -o out.zip", status=1)
    assert earlier.read_text() == "earlier"


def test_another_mods_fault_does_not_stop_pack(cli, write_mod):
    write_mod("bats")
    write_mod("moths", "x = = 1")

    assert "Packed bats 1.0.0" in cli("pack bats")


def test_pack_explains_a_wrong_request(cli, write_mod):
    write_mod("bats")

    assert 'Did you mean "bats"?' in cli("pack bat", status=1)
    assert "twice" in cli("pack bats -o mods/bats.zip", status=1)
    assert ".zip" in cli("pack bats -o bats.tar", status=2)
    cli("mods disable bats")
    assert "graftwood mods enable bats" in cli("pack bats", status=1)


def test_a_mod_outside_any_game_is_checked_and_packed(cli, write_mod, tmp_path, monkeypatch):
    alone = Path(shutil.move(write_mod("bats", "x = = 1"), tmp_path / "bats-repo"))
    monkeypatch.chdir(alone)
    assert cli("check", status=1).startswith("__init__.py:1: SyntaxError")

    (alone / "__init__.py").write_text("x = 1")
    cli("pack bats")

    assert members(alone / "bats-1.0.0.zip")["bats/__init__.py"] == b"x = 1"


@pytest.mark.parametrize("at", ["", "./", "bats-main (1)/", "a/b/", "wrap\\bats\\", "crème/"])
def test_a_zip_made_by_hand_loads_under_the_id_in_its_manifest(make_zip, start, at):
    make_zip(
        {**mod("bats", at=at), "__MACOSX/._mod.toml": "\0", "empty\\": ""}, "mods/Download.ZIP"
    )

    assert start(strict=True).mods["bats"].module.SPEED == 1


def test_accented_names_survive_a_zip_tool_that_does_not_mark_them(make_zip):
    data = make_zip({"crXXme.txt": "x"}).read_bytes().replace(b"crXXme", "crème".encode())

    assert list(read_bundle(data, "a.zip")) == ["crème.txt"]


def test_a_bundle_zipped_again_in_a_folder_is_still_verified(make_zip, tmp_path):
    files = {f"wrap/{n}": d for n, d in members(bundle(tmp_path / "a.zip", mod("bats"))).items()}
    assert "wrap/bats/mod.toml" in read_bundle(make_zip(files).read_bytes(), "a.zip")

    with pytest.raises(GraftwoodError, match="does not match"):
        read_bundle(make_zip(files | {"wrap/bats/__init__.py": "2"}).read_bytes(), "a.zip")


def test_a_dropped_bundle_loads_live_and_replacing_it_upgrades_live(folder, start, eventually):
    code = "from graftwood import Node\nclass Bat(Node):\n    flaps: int = 0\n"
    game = start(watch=True)
    path = bundle(folder / "mods/bats.zip", mod("bats", "1", code, 'autoload = "Bat"'))
    eventually(game, lambda: "bats" in game.mods)
    game.get_node("/root/Bat").flaps = 7

    newer = write_bundle(mod("bats", "2", code, 'autoload = "Bat"'))
    path.write_bytes(newer[:200])  # a slow copy
    eventually(game, lambda: game.problems)
    assert game.mods["bats"].version == "1"
    path.write_bytes(newer)
    eventually(game, lambda: game.mods["bats"].version == "2")

    assert game.get_node("/root/Bat").flaps == 7
    assert not game.problems
    assert os.listdir(folder / "mods") == ["bats.zip"]


def test_what_a_dropped_pack_carries_gives_way_to_the_games_own_copy(folder, write_mod, start):
    needs = 'requires = ["caves", "rock"]'
    write_mod("caves", "SPEED = 'mine'")
    bundle(folder / "mods/a.zip", mod("bats", manifest=needs), mod("caves"), mod("rock", "1.9"))
    bundle(folder / "mods/b.zip", mod("moths", manifest=needs), mod("caves"), mod("rock", "1.10"))

    mods = start(strict=True).mods

    assert list(mods) == ["caves", "rock", "bats", "moths"]
    assert (mods["caves"].module.SPEED, mods["rock"].version) == ("mine", "1.10")


def link():
    member = zipfile.ZipInfo("bats/link")
    member.create_system, member.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
    return member


UNSOUND = {
    "wrong hash": ({"bats/__init__.py": "SPEED = 2"}, '"bats/__init__.py" does not match'),
    "missing file": ({"bats/__init__.py": None}, '"bats/__init__.py" is missing'),
    "added file": ({"bats/more.py": ""}, '"bats/more.py" is not in its index'),
    "newer format": ({INDEX_FILE: "format = 2\nnew = 1"}, "Upgrade Graftwood"),
    "broken index": ({INDEX_FILE: "format = "}, "not valid TOML"),
    "parent": ({INDEX_FILE: None, "bats/../../out.py": ""}, "leads out of its folder"),
    "backslash parent": ({INDEX_FILE: None, "..\\out.py": ""}, "leads out of its folder"),
    "absolute": ({INDEX_FILE: None, "/out.py": ""}, "leads out of its folder"),
    "drive": ({INDEX_FILE: None, "C:out.py": ""}, "leads out of its folder"),
    "link": ({INDEX_FILE: None, link(): "mod.toml"}, "is a link"),
    "two cases": ({INDEX_FILE: None, "bats/MOD.toml": ""}, "cannot both exist"),
    "file and folder": ({INDEX_FILE: None, "bats/mod.toml/a": ""}, "cannot both exist"),
    "control code": ({INDEX_FILE: None, "bats/\x1b[2J": ""}, "Rename that file"),
    "deep": ({INDEX_FILE: None, "a/" * 70 + "b": ""}, "more than 64 deep"),
}


@pytest.mark.parametrize("case", UNSOUND)
def test_an_unsound_zip_is_refused_before_anything_is_written(
    case, cli, folder, make_zip, listing, start
):
    changes, words = UNSOUND[case]
    files = members(bundle(folder / "../made.zip", mod("bats"))) | changes
    path = make_zip({name: data for name, data in files.items() if data is not None})
    before = listing()

    assert words in cli("install ../made.zip", status=1)
    assert listing() == before

    shutil.copy(path, folder / "mods")
    game = start()
    assert not game.mods
    assert words in game.problems[0].message


def with_field(data, offset, form, value):
    """A zip with one field of its last directory entry changed."""
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + struct.pack(form, value) + data[at + struct.calcsize(form) :]


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ((24, "<I", limits.FILE_BYTES + 1), "the limit is 256 MB"),
        ((24, "<I", 10), "not a whole zip"),
        ((8, "<H", 1), "needs a password"),
        ((10, "<H", 9), "with Deflate"),
    ],
)
def test_a_zip_is_held_to_what_it_says_of_itself(make_zip, field, words):
    data = with_field(make_zip({"big": bytes(100_000)}).read_bytes(), *field)

    with pytest.raises(GraftwoodError, match=words):
        read_bundle(data, "a.zip")


@pytest.mark.parametrize("limit", ["MOD_BYTES", "MOD_FILES"])
def test_a_zip_past_a_limit_in_all_is_refused(make_zip, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)

    with pytest.raises(GraftwoodError, match="limit"):
        read_bundle(make_zip(dict.fromkeys("abc", "x")).read_bytes(), "a.zip")


def test_damage_to_any_byte_is_refused_or_harmless(make_zip, tmp_path):
    files = members(bundle(tmp_path / "a.zip", mod("bats")))
    data = make_zip(files).read_bytes()

    for at in range(len(data)):
        with pytest.raises(GraftwoodError):
            read_bundle(data[:at], "a.zip")
        for mask in (0x01, 0xFF):
            with suppress(GraftwoodError):
                damaged = data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :]
                assert dict(read_bundle(damaged, "a.zip")) in (files, {}), at
