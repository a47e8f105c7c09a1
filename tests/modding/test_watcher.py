"""Files arriving, as the real watcher sees them."""

import errno
import itertools
import logging
import os
import shutil
import sys
import time
import zipfile

import pytest
from watchdog import events

from graftwood.game import runtime_of
from graftwood.modding.sources import watcher
from tests.helpers import code, notices, scene, until

MARKS = itertools.count()


def source(number):
    return code(f"N = {number}\nclass Bat(Node):\n    hp: int = 9")


def number(game, mod="m"):
    return game.mods[mod].module.N if mod in game.mods else None


@pytest.fixture
def game(write, write_mod, start):
    write_mod("m", source(1))
    write_mod("marker", "N = -1")
    write("scenes/main.toml", scene("B m:Bat"))
    game = start(watch=True)
    game.get_node("B").hp = 2
    return game


def drain(game):
    """Wait until the watcher has dealt with all that came before."""
    mark = next(MARKS)
    (game.folder / "mods/marker/__init__.py").write_text(f"N = {mark}")
    until(game, lambda: number(game, "marker") == mark)


def pause(game):
    """Let the game see a save that is only half done."""
    time.sleep(0.02)
    game.step()


def in_place(game, file, text):
    with file.open("w") as stream:
        pause(game)
        stream.write(text)


def temp_then_rename(game, file, text):
    file.with_suffix(".tmp").write_text(text)
    pause(game)
    os.replace(file.with_suffix(".tmp"), file)


def backup_then_write(game, file, text):
    file.rename(f"{file}~")
    pause(game)
    file.write_text(text)
    os.remove(f"{file}~")


def delete_then_create(game, file, text):
    file.unlink()
    pause(game)
    file.write_text(text)


@pytest.mark.parametrize(
    "save", [in_place, temp_then_rename, backup_then_write, delete_then_create]
)
def test_every_way_of_saving_is_one_reload_and_never_an_unload(game, folder, save, monkeypatch):
    monkeypatch.setattr("graftwood.modding.sources.disk._GRACE", 15)  # however slow the machine
    save(game, folder / "mods/m/__init__.py", source(2))
    until(game, lambda: number(game) == 2)
    drain(game)
    assert notices(game) == ["Reloaded m", "Reloaded marker"]
    assert (game.get_node("B").hp, game.problems) == (2, [])


def test_reads_litter_and_the_same_bytes_cause_no_reload(game, folder, write):
    file = folder / "mods/m/__init__.py"
    file.write_bytes(file.read_bytes())
    for litter in (".__init__.py.swp", "a.py~", "a.bak", ".git/HEAD", "__pycache__/a.pyc", "4913"):
        write(f"mods/m/{litter}", "x")
    drain(game)
    assert notices(game) == ["Reloaded marker"]


def zipped(home, target):
    with zipfile.ZipFile(f"{target}.zip", "w") as archive:
        for file in home.iterdir():
            archive.write(file, file.name)


@pytest.mark.parametrize("arrive", [shutil.move, shutil.copytree, os.symlink, zipped])
def test_a_mod_that_arrives_is_loaded_and_later_edits_are_seen(game, folder, tmp_path, arrive):
    home, target = tmp_path / "new", folder / "mods/new"
    home.mkdir()
    (home / "mod.toml").write_text('id = "new"\nversion = "1"')
    (home / "__init__.py").write_text("N = 1")
    arrive(home, target)
    until(game, lambda: number(game, "new") == 1)
    if arrive is zipped:
        (home / "__init__.py").write_text("N = 2")
        zipped(home, target)
    else:
        ((home if arrive is os.symlink else target) / "__init__.py").write_text("N = 2")
    until(game, lambda: number(game, "new") == 2)
    shutil.move(f"{target}.zip" if arrive is zipped else target, tmp_path / "gone")
    until(game, lambda: "new" not in game.mods)
    assert game.problems == []


def test_an_edit_that_a_renewed_watch_is_too_late_for_is_seen(game, write, monkeypatch):
    monkeypatch.setattr(watcher, "_DEAF", 1.0)
    usual = watcher.Watcher.follow

    def follow_and_miss_all(self, elsewhere):
        is_renewed = usual(self, elsewhere)
        if is_renewed:
            self.on_any_event = lambda event: None
        return is_renewed

    monkeypatch.setattr(watcher.Watcher, "follow", follow_and_miss_all)
    write("mods/m/__init__.py", source(2))
    write("mods/m/deep/part.txt", "")
    until(game, lambda: number(game) == 2)
    write("mods/m/__init__.py", source(3))
    until(game, lambda: number(game) == 3)


def test_edits_in_a_new_subfolder_are_seen(game, write):
    write("mods/m/deep/er/part.py", "N = 2")
    write("mods/m/__init__.py", source(1) + "\nfrom .deep.er.part import N")
    until(game, lambda: number(game) == 2)
    write("mods/m/deep/er/part.py", "N = 3")
    until(game, lambda: number(game) == 3)


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda mods: mods.rename(mods.with_name("old"))])
def test_the_mods_folder_itself_may_be_replaced(game, folder, write, remove):
    if remove is shutil.rmtree and "GRAFTWOOD_UNDER_WINE" in os.environ:
        pytest.skip("Wine 8 keeps a deleted folder while it is watched, and does not end the watch")
    shutil.copytree(folder / "mods", folder / "next")
    write("next/m/__init__.py", source(2))
    remove(folder / "mods")
    pause(game)
    (folder / "next").rename(folder / "mods")
    until(game, lambda: number(game) == 2)
    write("mods/m/__init__.py", source(3))
    until(game, lambda: number(game) == 3)
    assert game.get_node("B").hp == 2


def test_a_game_with_no_folders_yet_sees_them_come(folder, write, write_mod, start):
    (folder / "mods").rmdir()
    (folder / "scenes").rmdir()
    game = start(watch=True)
    write_mod("m", source(1))
    write("scenes/main.toml", scene("B m:Bat"))
    until(game, lambda: game.root.get_node_or_null("B") and not game.problems)
    write("pyproject.toml", '[tool.graftwood]\ndisabled = ["m"]')
    until(game, lambda: not game.mods)


def test_a_slow_copy_loses_no_state_and_ends_as_a_fresh_start(game, folder, start, monkeypatch):
    monkeypatch.setattr("graftwood.modding.sources.disk._GRACE", 0.02)
    home = folder / "mods/m"
    files = {"__init__.py": source(2), "mod.toml": (home / "mod.toml").read_text()}
    shutil.rmtree(home)
    until(game, lambda: "m" not in game.mods)
    home.mkdir()
    for name in ("mod.toml", "__init__.py"):
        with (home / name).open("w") as stream:
            for index in range(0, len(files[name]), 9):
                stream.write(files[name][index : index + 9])
                stream.flush()
                pause(game)
    drain(game)
    assert (number(game), game.get_node("B").hp, game.problems) == (2, 2, [])
    assert list(game.mods) == list(start().mods)


def test_a_checkout_across_many_mods_ends_as_a_fresh_start(write_mod, start):
    def check_out(version):
        for index in range(12):
            source = f"from mods.m{index - 1} import V{version}" if index else f"V{version} = 1"
            needs = f'requires = "m{index - 1}=={version}"' if index else ""
            write_mod(f"m{index}", source, needs, version=str(version))
            yield

    list(check_out(1))
    game = start(watch=True)
    for _ in check_out(2):
        pause(game)
    until(game, lambda: [mod.version for mod in game.mods.values()] == ["2"] * 12)
    assert (game.problems, list(game.mods)) == ([], list(start().mods))


def test_at_the_systems_watch_limit_there_is_one_warning_and_then_polling(
    write_mod, start, monkeypatch, caplog
):
    def refuse(self):
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    from watchdog.observers import Observer

    monkeypatch.setattr(Observer()._emitter_class, "on_thread_start", refuse)  # noqa: SLF001 (watchdog has no other way)
    write_mod("m", "N = 1")
    with caplog.at_level(logging.WARNING, "graftwood"):
        game = start(watch=True)
        write_mod("m", "N = 22")
        until(game, lambda: number(game) == 22)
    assert ["polling" in record.message for record in caplog.records] == [True]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when a file is closed")
def test_a_script_still_open_waits_and_holds_up_no_other_mod(game, folder, monkeypatch):
    monkeypatch.setattr("graftwood.modding.sources.watcher._OPEN", 60)
    with (folder / "mods/m/__init__.py").open("w") as stream:
        stream.write("N = 7\n")
        stream.flush()
        drain(game)
        drain(game)
        assert number(game) == 1
        stream.write(source(2))
    until(game, lambda: number(game) == 2)
    assert notices(game) == ["Reloaded marker", "Reloaded marker", "Reloaded m"]


def test_a_log_that_is_never_closed_holds_up_no_edit_for_long(game, folder, write, monkeypatch):
    monkeypatch.setattr("graftwood.modding.sources.watcher._OPEN", 0.1)
    with (folder / "mods/m/debug.log").open("wb", buffering=0) as log:
        log.write(b"start")
        write("mods/m/__init__.py", source(2))
        until(game, lambda: log.write(b".") and number(game) == 2)
    assert game.problems == []


def test_when_the_system_drops_events_all_is_read_again(game, folder, write, monkeypatch):
    from watchdog.observers.api import EventEmitter

    def overflow(emitter, event):
        queue_event(emitter, events.EventsLostEvent(emitter.watch.path, is_directory=True))

    queue_event = EventEmitter.queue_event
    monkeypatch.setattr(EventEmitter, "queue_event", overflow)
    write("mods/m/__init__.py", source(2))
    write("scenes/main.toml", scene("B m:Bat", "C m:Bat"))
    until(game, lambda: number(game) == 2 and game.root.get_node_or_null("C"))
    assert game.get_node("B").hp == 2


@pytest.fixture
def lock(monkeypatch):
    """`lock[name] = n` refuses the next n reads of that file, as Windows does for one in use."""
    left = {}

    def refusing(path, *args):
        if left.get(name := os.path.basename(path)):
            left[name] -= 1
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return open(path, *args)

    monkeypatch.setattr("graftwood.base.files.open", refusing, raising=False)
    return left


@pytest.mark.parametrize("path", ["mods/m/__init__.py", "scenes/main.toml", "pyproject.toml"])
def test_a_file_locked_for_a_moment_is_read_with_no_complaint(
    game, write, lock, path, caplog, monkeypatch
):
    monkeypatch.setattr("graftwood.modding.sources.disk._GRACE", 15)
    lock[os.path.basename(path)] = 3
    write("mods/m/__init__.py", source(2))
    write("scenes/main.toml", scene("B m:Bat", "C m:Bat"))
    write("pyproject.toml", '[tool.graftwood]\ntitle = "New"')
    until(game, lambda: (number(game), game.config.title) == (2, "New"))
    until(game, lambda: game.root.get_node_or_null("C"))
    assert [record for record in caplog.records if record.levelno > logging.INFO] == []


def test_another_edit_does_not_cut_short_the_wait_for_a_locked_file(game, write, lock, monkeypatch):
    monkeypatch.setattr("graftwood.modding.sources.disk._GRACE", 15)
    lock["main.toml"] = 10**6
    write("scenes/main.toml", scene("B m:Bat", "C m:Bat"))
    until(game, lambda: lock["main.toml"] < 10**6 - 2)
    write("pyproject.toml", '[tool.graftwood]\ntitle = "New"')
    until(game, lambda: runtime_of(game).reloader.disk.config.title == "New")
    assert game.problems == []

    lock.clear()
    until(game, lambda: game.root.get_node_or_null("C") and game.config.title == "New")


def test_a_file_locked_for_long_is_reported_and_read_once_it_is_free(game, write, lock, start):
    lock["__init__.py"] = 10**6
    write("mods/m/__init__.py", source(2))
    until(game, lambda: game.problems)
    assert (game.problems[0].code, number(game)) == ("locked", 1)
    lock.clear()
    until(game, lambda: number(game) == 2)
    assert (game.get_node("B").hp, game.problems) == (2, [])
    lock["mod.toml"] = 3
    assert number(start(strict=True)) == 2
