from types import SimpleNamespace

import pytest

from graftwood.game import runtime_of
from graftwood.timeline.transport import Transport
from graftwood.view.inspector.console import Console
from tests.timeline.debugger.cat import CODE, NODES, Debugger
from tests.timeline.kit import hold


@pytest.fixture
def game(yard, write_mod, start):
    """The cat has napped, and has roamed since the postman came."""
    write_mod("cat", CODE, 'graftwood = ">=0.2"')
    with (yard / "scenes/main.toml").open("a") as scene:
        scene.write(NODES)
    game = start(record=True)
    game.step(70)
    hold(game, "right", 30)
    game.step(50)
    return game


@pytest.fixture
def debugger(game):
    debugger = Debugger(SimpleNamespace(game=game), Transport(runtime_of(game)))
    debugger.listen(True)
    debugger.select(game.get_node("Cat"))
    return debugger


@pytest.fixture
def console(debugger):
    console = Console(debugger.transport)

    def enter(line):
        console.entries.clear()
        console.run(line, debugger.selected)
        return "\n".join(text for kind, text in console.entries if kind != "input")

    return enter
