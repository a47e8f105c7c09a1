"""Most tests share one game of the shipped battle mods, which a snapshot puts back for each."""

import shutil
import textwrap

import pytest

from graftwood import Game
from graftwood.game import runtime_of
from graftwood.toolkit.staging import EMPTY_SCENE, stage
from tests.tactics.kit import MODS, QUICK_BOT, ROOT, Table, probe_source


@pytest.fixture(scope="session")
def fresh_table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("battles")
    stage(ROOT, MODS, folder)
    probe = folder / "mods/probe"
    probe.mkdir()
    (probe / "mod.toml").write_text('id = "probe"\nversion = "1"\nrequires = ["battle_rules"]\n')
    (probe / "__init__.py").write_text(probe_source())
    with Game(folder, scene=EMPTY_SCENE, strict=True, settings=QUICK_BOT) as game:
        start, rng = game.snapshot(), game.rng

        def fresh_table():
            game.mods["probe"].module.LISTENERS.clear()
            game.rng = rng
            runtime_of(game).problems.clear_incidents(set(game.mods))
            game.restore(start)
            return Table(game)

        yield fresh_table


@pytest.fixture
def t(fresh_table):
    """The board of the worked checks: 6 by 6, with H on (0, 0) and E on (5, 5)."""
    return fresh_table().board()


@pytest.fixture
def first(fresh_table):
    return fresh_table().scene("battle")


@pytest.fixture
def fight(fresh_table):
    return fresh_table().scene("rematch")


class Workshop(Table):
    """A game of its own, whose files a test may change. Problems gather as they do in play."""

    def write(self, mod, code, manifest=""):
        folder = self.game.folder / "mods" / mod
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "mod.toml").write_text(f'id = "{mod}"\nversion = "1"\n{manifest}')
        header = "from graftwood import *\nfrom graftwood.tactics import *\n"
        (folder / "__init__.py").write_text(header + textwrap.dedent(code).strip() + "\n")
        self.game.refresh()

    def edit(self, path, old, new):
        mod = self.game.folder / "mods" / path.partition("/")[0]
        if mod.is_symlink():
            mod.unlink()
            shutil.copytree(ROOT / "mods" / mod.name, mod)
        file = mod.parent / path
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
        self.game.refresh()

    def remove(self, *mods):
        for mod in mods:
            (self.game.folder / "mods" / mod).rename(self.game.folder / mod)
        self.game.refresh()

    def bring_back(self, *mods):
        for mod in mods:
            (self.game.folder / mod).rename(self.game.folder / "mods" / mod)
        self.game.refresh()


@pytest.fixture(scope="module")
def shared_workshop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop")
    stage(ROOT, MODS, folder)
    with Game(folder, scene=EMPTY_SCENE, settings=QUICK_BOT) as game:
        yield Workshop(game)


@pytest.fixture
def workshop(start_game):
    def workshop(mods=MODS, **options):
        usual = {"strict": False, "settings": QUICK_BOT if "battle_bot" in mods else None}
        return Workshop(start_game(folder=ROOT, mods=mods, **usual | options))

    return workshop
