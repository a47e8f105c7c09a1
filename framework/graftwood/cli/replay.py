"""`graftwood replay`: play a recording again, and say where today's game parts from it."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from graftwood.base.problems import log
from graftwood.cli.common import fast_option, game_option, screenshot_option
from graftwood.cli.run import open_window, reporting, save_screenshot
from graftwood.game import Game, runtime_of
from graftwood.timeline.replay import Replay
from graftwood.view.inspector import Launcher
from graftwood.view.loop import Loop


@click.command("replay", epilog="Example: graftwood replay bug.recording --headless")
@click.argument("file", type=click.Path(path_type=Path, resolve_path=True))
@game_option
@click.option("--headless", is_flag=True, help="Open no window, and never wait.")
@fast_option
@screenshot_option
def command(file: Path, game: Path, headless: bool, fast: bool, screenshot: Path | None) -> None:
    """Play a recording, and check that all goes as it did.

    FILE is made by `run --record`. The status is 1 if it goes otherwise. F1 opens the inspector,
    and the window then stays open.
    """
    with ExitStack() as stack:
        stack.enter_context(reporting())
        played = stack.enter_context(Game(game, watch=not headless, record=True, player_mods=True))
        replay = Replay(runtime_of(played), file)
        window = None if headless else open_window(played, vsync=not fast)
        loop, transport = Loop(played, window, fast=fast or not window), replay.transport
        launcher = window and Launcher(window, loop, transport)
        if window:
            stack.callback(window.close)

        def tick() -> None:
            if transport.in_past:
                transport.tick()
            elif launcher and launcher.inspector:
                played.step()
            else:
                loop.stopped = True
            if window:
                window.controls.enabled = transport.is_live

        if window:
            window.controls.enabled = False
        loop.step = tick
        loop.run()
        if screenshot:
            save_screenshot(played, window, screenshot)
        if not (replay.finished or replay.differs):
            log.info("Stopped before the end. The %d checks so far agree.", replay.checked)
    sys.exit(1 if replay.differs else 0)
