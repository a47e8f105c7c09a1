"""Take the manual's pictures of the menus: xvfb-run python -m tests.menus.pictures"""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from graftwood import Game
from graftwood.game import runtime_of
from graftwood.player import ModManager, SaveSlots
from graftwood.toolkit.scaffold import new_game
from graftwood.view.window import Window
from tests.menus.hands import breeze, manifest, press, reach, tap, zip_of

PICTURES = Path(__file__).parents[2] / "docs/menus"


def take_all(game, window, work):
    def take(name):
        game.step()
        window.renderer.picture((800, 450), messages=False).save(
            PICTURES / f"{name}.png", optimize=True
        )

    press(game, "Options")
    reach(game, "Music/Volume")
    tap(game, *["left"] * 8)
    take("sound")
    tap(game, "pad:rightshoulder")
    take("game")
    tap(game, "pad:rightshoulder")
    reach(game, "jump/Keyboard")
    take("controls")
    tap(game, "enter", "p")
    take("conflict")
    tap(game, "escape", "escape")
    press(game, "New")
    game.step(150)
    SaveSlots(game).save("Setting out")
    game.input.press("right")
    game.step(45)
    game.input.release("right")
    tap(game, "escape")
    take("pause")
    press(game, "Save", "New")
    game.input.type_text("Past the sign")
    take("save")
    tap(game, "enter", "escape")
    press(game, "Load")
    take("load")
    tap(game, "escape")
    press(game, "Title", "Leave")
    take("title")
    runtime_of(game).dropped.append(breeze(work / "breeze.zip"))
    take("install")
    press(game, "Install")
    kites = manifest("kites", 'name = "Kites"\nrequires = ["string"]\ndescription = "Fly one."')
    ModManager(game).install(zip_of(work / "kites.zip", kites=kites))
    game.step(10)
    press(game, "mod kites")
    take("problem")
    press(game, "mod breeze")
    take("mods")
    press(game, "Profiles")
    take("profiles")
    ModManager(game).set_enabled({"critters": False})
    tap(game, "escape", "escape")
    press(game, "Continue")
    take("match")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as work:
        os.environ["XDG_DATA_HOME"] = work
        new_game(Path(work, "game"), "platformer")
        with (
            Game(Path(work, "game"), player_mods=True, at_title=True) as game,
            closing(Window(game)) as window,
        ):
            game.step()
            take_all(game, window, Path(work))
