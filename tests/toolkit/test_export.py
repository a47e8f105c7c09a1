"""What `export` refuses and chooses, and what its program asks. `exported.py` makes a real one."""

import os
import zipfile

import pytest
from PIL import Image

from graftwood import GraftwoodError
from graftwood.cli import common, program, run
from graftwood.modding.sources.user import User, user_folder
from graftwood.toolkit.export import program_name
from graftwood.toolkit.export.destination import check_destination, deliver, write_record
from graftwood.toolkit.export.packages import carried
from graftwood.toolkit.icon import read_icon
from graftwood.toolkit.project import Project
from graftwood.toolkit.start_mark import StartMark


@pytest.fixture
def draft(tmp_path):
    draft = tmp_path / "draft"
    (draft / "_internal").mkdir(parents=True)
    (draft / "mods/bats").mkdir(parents=True)
    (draft / "mods/bats/mod.toml").write_text("first")
    write_record(draft)
    return draft


@pytest.mark.parametrize("output", ["../letters", "../notes.txt", "../made.zip", ".", "mods/out"])
def test_nothing_is_written_over_what_export_did_not_make(cli, write, make_zip, listing, output):
    write("../letters/a.txt", "dear")
    write("../notes.txt", "mine")
    make_zip({"a.txt": "mine"})
    before = listing()
    assert "nothing was exported" in cli(f"export -o {output}", status=1)
    assert listing() == before


def test_a_game_that_fails_check_is_refused(cli, write_mod, listing):
    write_mod("wind", "x = = 1")
    before = listing()
    said = cli("export -o ../out", status=1)
    assert "__init__.py:1" in said and "Nothing was exported" in said
    assert listing() == before


@pytest.mark.parametrize("name", ["mods/bats/mod.toml", "mods/mine.zip"])
def test_an_earlier_export_is_replaced_unless_it_holds_work(folder, draft, tmp_path, name):
    output = tmp_path / "out"
    deliver(draft, output, tmp_path / "aside")
    (output / ".DS_Store").touch()
    check_destination(folder, output)
    (output / name).write_text("edited")
    with pytest.raises(GraftwoodError, match=f"{name} was added"):
        check_destination(folder, output)


def test_a_zip_holds_one_folder_and_may_be_made_again(folder, draft, tmp_path):
    deliver(draft, tmp_path / "out.zip", tmp_path / "aside")
    check_destination(folder, tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.read("draft/mods/bats/mod.toml") == b"first"


@pytest.mark.parametrize(
    ("title", "name"),
    [("Été: A/B?", "Été A B"), ("aux", "Play aux"), ("Mods", "Play Mods"), ("..", "Play")],
)
def test_the_program_has_a_name_that_every_system_takes(title, name):
    assert program_name(title) == name


def test_the_packages_that_mods_name_are_carried_with_all_they_need(folder, write_mod):
    write_mod("charts", manifest='python = ["Matplotlib"]')
    write_mod("off", manifest='python = ["no-such-package"]')
    mods = Project(folder).lineup.editions
    packages, whole = carried(mods, running=["charts"])
    assert {"matplotlib", "kiwisolver"} <= set(whole) < set(packages)
    assert "pyglet" in packages and "pytest" not in packages
    with pytest.raises(GraftwoodError, match="pip install no-such-package"):
        carried(mods, running=["off"])


def test_an_icon_is_made_square_and_a_bad_one_is_named(tmp_path):
    Image.new("RGB", (8, 4), "red").save(file := tmp_path / "icon.png")
    icon = read_icon(file, 64)
    assert (icon.getpixel((32, 32)), icon.getpixel((32, 0))[3]) == ((255, 0, 0, 255), 0)
    file.write_text("junk")
    with pytest.raises(GraftwoodError, match=r"icon\.png: cannot be used"):
        read_icon(file, 64)


def test_commands_are_quoted_for_the_shell_of_the_system(monkeypatch):
    monkeypatch.setattr(common.sys, "platform", "win32")
    assert [common.quoted(r"mods\bats"), common.quoted("my game")] == [r"mods\bats", '"my game"']


def test_a_second_copy_does_not_take_the_first_for_a_crash(folder, tmp_path):
    first = StartMark(tmp_path, folder)
    second = StartMark(tmp_path, folder)
    second.remove()
    first.leave()
    third = StartMark(tmp_path, folder)
    third.remove()
    assert (first.was_left, second.was_left, third.was_left) == (False, False, True)
    assert not list(tmp_path.glob("*.running"))


@pytest.fixture
def launch(folder, monkeypatch):
    """Start as the exported program does, with no window. Gives the status and the dialogs."""

    def launch(*words, press=None):
        asked = []

        def ask(title, text, buttons=()):
            asked.append((text, buttons))
            return buttons.index(press) if press else None

        monkeypatch.setattr(program, "ask", ask)
        monkeypatch.setattr(run, "open_window", lambda game, vsync: None)
        with run.command.make_context("game", ["--frames", "1", *words]) as context:
            return program.play(context, folder), asked

    return launch


def test_after_a_crash_at_the_start_it_offers_to_leave_out_the_players_mods(
    launch, folder, write_mod, capsys
):
    User(folder).mods_folder.mkdir(parents=True)
    os.rename(write_mod("loud", "print('imported')"), User(folder).mods_folder / "loud")
    StartMark(user_folder(folder.name) / "recovery", folder).leave()

    status, [(_, buttons)] = launch(press=program.WITHOUT)
    assert (status, buttons) == (0, [program.WITHOUT, program.AFRESH])
    assert "imported" not in capsys.readouterr().out
    assert launch() == (0, [])
    assert "imported" in capsys.readouterr().out


def test_a_start_that_fails_says_why_in_a_dialog_and_the_log(launch, folder, write):
    write("scenes/main.toml", "[[node]")
    status, [(text, _)] = launch()
    [log] = user_folder(folder.name).glob("logs/*.log")
    assert status == 1 and "its first scene cannot be loaded" in text and str(log) in text
    assert "its first scene cannot be loaded" in log.read_text("utf-8")
