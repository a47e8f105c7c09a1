"""What watchdog does on Windows alone."""

import sys
import threading

import pytest
from watchdog.events import FileSystemEventHandler

from graftwood.modding.sources.observer import new_observer

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="this observer is Windows' own")


def test_events_are_not_held_back_for_longer_than_a_frame(tmp_path):
    with new_observer() as observer:
        observer.schedule(FileSystemEventHandler(), str(tmp_path))
        assert [emitter.timeout < 1 / 60 for emitter in observer.emitters] == [True]


def test_a_folder_that_has_just_gone_is_reported_as_on_other_systems(tmp_path):
    with new_observer() as observer, pytest.raises(FileNotFoundError):
        observer.schedule(FileSystemEventHandler(), str(tmp_path / "gone"))


def test_a_read_that_misses_its_cancellation_does_not_stop_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr("watchdog.observers.winapi._cancel_handle_io", lambda handle: None)
    with new_observer() as observer:
        watch = observer.schedule(FileSystemEventHandler(), str(tmp_path))
        ending = threading.Thread(target=observer.unschedule, args=[watch])
        ending.start()
        ending.join(10)
        is_stuck = ending.is_alive()
        (tmp_path / "next change").touch()
    assert not is_stuck
