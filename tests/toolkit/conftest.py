import os
import shlex
import time
import zipfile

import pytest
from click.testing import CliRunner

from graftwood.cli import main


@pytest.fixture
def cli(folder, monkeypatch):
    """Run a command line in the game's folder, and return all that it printed, with / in paths."""
    monkeypatch.chdir(folder)

    def cli(line, status=0):
        result = CliRunner().invoke(
            main, shlex.split(line), catch_exceptions=False, prog_name="graftwood"
        )
        assert result.exit_code == status, result.output
        separator = os.sep * 2 if "--json" in line and os.sep == "\\" else os.sep
        return result.output.replace(separator, "/")

    return cli


@pytest.fixture
def make_zip(folder):
    """A zip as a person makes one, by default beside the game."""

    def make_zip(members, path="../made.zip", compression=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(folder / path, "w", compression) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return folder / path

    return make_zip


@pytest.fixture
def listing(folder):
    """Every file and folder around the game, with its bytes."""
    return lambda: {p: p.is_file() and p.read_bytes() for p in folder.parent.rglob("*")}


@pytest.fixture
def eventually():
    def eventually(game, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, game.problems
            game.step()
            time.sleep(0.002)

    return eventually
