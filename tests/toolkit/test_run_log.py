"""What mods log, the log of a run, and quitting the debugger."""

import logging
import subprocess
import sys

import pytest

from graftwood.base.version import VERSION
from graftwood.toolkit import run_log
from tests.helpers import code, edit, scene

CHATTY = """
import logging
log = logging.getLogger(__name__)
log.info("hatched %d", 3)
log.debug("too fine")
logging.warning("plain")

@hookimpl
def on_frame(game):
    1 / 0
"""


@pytest.fixture
def logs(start, write):
    write("scenes/main.toml", scene())
    return start().user_folder / "logs"


def test_a_run_shows_each_mods_lines_under_its_id_and_writes_a_log(logs, write_mod, cli):
    write_mod("bats", code(CHATTY), 'requires = ["caves"]')
    write_mod("caves", version="2.1")
    output = cli("run --headless --fast --frames 2")
    [file] = logs.iterdir()
    text = file.read_text("utf-8")

    for each in (output, text):
        assert each.count("[bats] hatched 3") == each.count("[bats] warning: plain") == 1
        assert "too fine" not in each
    assert f"Graftwood {VERSION}, Python 3." in text and "  caves 2.1\n  bats 1.0.0\n" in text
    assert "ZeroDivisionError" in text and "Traceback" in text and file.name in output


def test_old_logs_are_deleted_and_a_log_has_a_limit(logs, write_mod, cli, monkeypatch):
    monkeypatch.setattr(run_log, "MOST_CHARACTERS", 3000)
    logs.mkdir(parents=True)
    for day in range(10, 25):
        (logs / f"2001-01-{day}_00-00-00_1.log").touch()
    write_mod(
        "bats", code(CHATTY.replace("1 / 0", "log.info('x' * 500)\n    1 / (20 - game.frame)"))
    )
    cli("run --headless --fast --frames 30")
    text = max(logs.iterdir()).read_text("utf-8")

    assert len(list(logs.iterdir())) == run_log.RUNS_KEPT
    assert text.count("x" * 500) < 7 and "ZeroDivisionError" in text


def test_a_game_plays_where_no_log_can_be_written(logs, cli):
    logs.parent.mkdir(parents=True, exist_ok=True)
    logs.write_text("in the way")

    assert "This run has no log" in cli("run --headless --fast --frames 2")


def test_a_mods_logger_has_its_id_and_a_reload_piles_up_no_handlers(play, caplog):
    source = "import logging\nlog = logging.getLogger(__name__)\n"
    game, file = play(source + "log.addHandler(logging.NullHandler())\nlog.warning('one')")
    loggers = len(logging.root.manager.loggerDict)
    edit(file, "one", "two")
    game.refresh()

    assert [(r.name, r.message) for r in caplog.records if r.name != "graftwood"] == [
        ("mods.m", "one"),
        ("mods.m", "two"),
    ]
    assert len(game.mods["m"].module.log.handlers) == 1
    assert len(logging.root.manager.loggerDict) == loggers


DEBUGGING = """
from pathlib import Path
from graftwood import Game

with Game(".") as game:
    game.step(2)
    file = Path("mods/m/__init__.py")
    for old, new in [("x += 1", "x += 10; breakpoint(); pass"), ("# top", "breakpoint(); pass")]:
        file.write_text(file.read_text().replace(old, new))
        game.refresh()
        game.step(3)
        print("RESULT", game.get_node("Bat").x, game.problems)
"""


def test_quitting_pdb_is_no_fault_of_the_edit(play, folder):
    play("# top\nclass Bat(Node2D):\n    def _process(self, dt):\n        self.x += 1", "Bat m:Bat")
    done = subprocess.run(
        [sys.executable, "-Pc", DEBUGGING],
        cwd=folder,
        input="q\n" * 9,
        capture_output=True,
        text=True,
        timeout=60,
    )

    assert "RESULT 32.0 []" in done.stdout and "RESULT 62.0 []" in done.stdout, done
    assert done.stdout.count("(Pdb)") == 2  # once in the callback, and once in the import
