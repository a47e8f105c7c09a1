"""Type checkers pass a new game, and know the calls of every hook."""

import re
import subprocess
import sys

import pytest

from graftwood.toolkit.stubs import ENGINE_STUB, STUB_FILE, engine_stub, keep_stub_fresh
from tests.helpers import code, edit

SHOP = """\
from dataclasses import dataclass

from graftwood import Game, Node2D, around, hookspec


@dataclass
class Item:
    weight: int = 1


class Stall(Node2D):
    def rent(self) -> int:
        return 1


@hookspec(fold="price")
def get_price(item: Item, price: int) -> int | None:
    \"\"\"Change what an item costs.\"\"\"


@around(Stall.rent)
def dearer(original, stall: Stall) -> int:
    return original(stall) + 1


def sell(game: Game) -> None:
    game.hook.on_scene_ready(key="main", scene=Stall(name="Stall", x=3))
    game.hook.get_price(key="lamp", item=Item(), price=3).bit_length()
    game.hook.get_price(item=Item(), price=3).upper()  # wrong
    game.hook.get_price(item="lamp", price=3)  # wrong
    game.hook.get_price(item=Item())  # wrong
    game.hook.get_prise(item=Item(), price=3)  # wrong
    game.hook.on_scene_ready(scene=3)  # wrong
"""


def test_the_engines_own_stub_is_up_to_date():
    assert ENGINE_STUB.read_text("utf-8") == engine_stub(), "python -m graftwood.toolkit.stubs"


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
def test_a_checker_finds_the_wrong_hook_calls_and_nothing_else_in_a_new_game(cli, folder, checker):
    pytest.importorskip(checker)
    cli("new game ../new")
    game = folder.parent / "new"
    for template in ("basic", "behavior", "enemy", "cell", "brain"):
        cli(f"new mod my_{template} --template {template} --game ../new")
    (game / "mods/my_basic/shop.py").write_text(SHOP)
    cli("stubs --game ../new")
    options = ["--pythonpath", sys.executable] if checker == "pyright" else []
    command = [sys.executable, "-m", checker, *options]
    done = subprocess.run(command, cwd=game, capture_output=True, text=True, errors="replace")

    found = set(re.findall(r"(\w+\.pyi?):(\d+)\S* (?:- )?error", done.stdout))
    lines = enumerate(SHOP.splitlines(), 1)
    assert found == {("shop.py", str(n)) for n, line in lines if "# wrong" in line}, done


def test_a_running_game_keeps_its_stub_up_to_date(play, cli, folder):
    game, file = play("@hookspec\ndef on_sold(price: int): ...")
    keep_stub_fresh(game)
    assert not (folder / STUB_FILE).exists()

    assert "[tool.mypy]" in cli("stubs")
    edit(file, "price: int", "coins: float")
    game.refresh()
    assert "coins: float" in (folder / STUB_FILE).read_text()


def test_stubs_runs_no_mod_and_goes_past_one_that_does_not_parse(write_mod, cli, folder):
    write_mod("a", code("raise SystemExit\n@hookspec\ndef on_sold(what: Nowhere): ..."))
    write_mod("b", "@hookspec\ndef (")
    cli("stubs")

    assert "what: typing.Any" in (folder / STUB_FILE).read_text()
