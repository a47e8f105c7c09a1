"""`graftwood run`: play a game, and reload its mods as they are edited."""

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from graftwood.base.bulk import in_bulk
from graftwood.base.faults import explain
from graftwood.base.problems import GraftwoodError, log
from graftwood.cli.common import FOLDER, fast_option, game_to_play, say, screenshot_option
from graftwood.game import Game, runtime_of
from graftwood.modding.sources.user import exported_game
from graftwood.scenefile.scenes import scene_of
from graftwood.timeline.recording import recording_to
from graftwood.timeline.recovery import Recovery
from graftwood.toolkit.run_log import RunLog
from graftwood.toolkit.stubs import keep_stub_fresh
from graftwood.view import display
from graftwood.view.inspector import Launcher
from graftwood.view.loop import Loop

if TYPE_CHECKING:
    from graftwood.view.window import Window


@click.command("run", epilog="Example: graftwood run --scene battle --seed 3")
@click.argument("folder", metavar="[GAME]", required=False, type=FOLDER)
@click.option("--scene", metavar="S", help="Start in this scene, not the main one.")
@click.option("--seed", metavar="N", type=int, default=0, help="Seed for all chance (default 0).")
@click.option("--frames", metavar="N", type=click.IntRange(min=0), help="Stop after N frames.")
@click.option("--headless", is_flag=True, help="Open no window and play no sound.")
@fast_option
@screenshot_option
@click.option(
    "--record",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path, resolve_path=True),
    help="Write a recording on the way out, for `graftwood replay`.",
)
@click.option("--resume", is_flag=True, help="Go on from where the last run crashed.")
@click.option("--no-player-mods", is_flag=True, help="Leave out the mods that the player added.")
@click.option("--strict", is_flag=True, help="Stop at the first problem, with status 1.")
def command(
    folder: Path | None,
    scene: str | None,
    seed: int,
    frames: int | None,
    headless: bool,
    fast: bool,
    screenshot: Path | None,
    record: Path | None,
    resume: bool,
    no_player_mods: bool,
    strict: bool,
) -> None:
    """Play GAME, by default the current folder. Edits to its files show at once.

    F1 inspects and rewinds, F5 saves, F9 loads, F6 restarts the scene, and F11 fills the screen.
    """
    folder = game_to_play(folder)
    with ExitStack() as stack:
        stack.enter_context(reporting())
        stack.callback(gc.unfreeze)
        starting = stack.enter_context(ExitStack())
        starting.enter_context(in_bulk())
        if not headless:
            display.prepare_window()
        run_log = stack.enter_context(RunLog(say))
        game = stack.enter_context(
            Game(
                folder,
                scene=scene,
                seed=seed,
                watch=True,
                record=True,
                strict=strict,
                player_mods=not no_player_mods,
                at_title=not headless and frames is None,
                preferences=True,
            )
        )
        run_log.open(game)
        keep_stub_fresh(game)
        if scene and runtime_of(game).scenes.library.find(scene) is None:
            sys.exit(1)  # the game has said which scenes there are
        recovery = stack.enter_context(_recovering(game, strict))
        if resume:
            recovery.resume()
        else:
            recovery.offer()
        if record:
            stack.enter_context(recording_to(runtime_of(game), record))
        window = None if headless else open_window(game, vsync=not fast)
        loop = Loop(game, window, fast=fast)
        loop.after_step.append(recovery.step)
        if window:
            stack.callback(window.close)
            Launcher(window, loop)
        gc.freeze()  # nearly all that the start has made lasts, so no collection need walk it
        starting.close()
        loop.run(frames)
        if screenshot:
            save_screenshot(game, window, screenshot)
        if game.problems and not _has_scene(game):
            sys.exit(1)


@contextmanager
def _recovering(game: Game, strict: bool) -> Iterator[Recovery]:
    recovery, has_crashed = Recovery(runtime_of(game), game.user_folder / "recovery"), False
    try:
        yield recovery
    except (Exception, KeyboardInterrupt) as error:
        has_crashed = not (strict or isinstance(error, GraftwoodError))
        raise
    finally:
        recovery.close(has_crashed)


def _has_scene(game: Game) -> bool:
    """False while an empty root stands in for a scene whose file cannot be read."""
    name = scene_of(runtime_of(game).tree.scene)
    if name is None or (
        name == runtime_of(game).scenes.optional and not runtime_of(game).scenes.library.find(name)
    ):
        return True
    return bool(runtime_of(game).scenes.library.blueprint(name).nodes)


@in_bulk()
def open_window(game: Game, *, vsync: bool) -> "Window | None":
    from graftwood.view.window import Window

    try:
        return Window(game, vsync=vsync)
    except display.NoDisplay as error:
        if exported_game():  # a player would see nothing, and could not stop it
            raise
        log.warning("Found %s, so the game runs headless. Ctrl-C stops it.", error)
        return None


def save_screenshot(game: Game, window: "Window | None", path: Path) -> None:
    try:
        picture = window.screenshot() if window else display.screenshot(game)
    except display.NoDisplay as error:
        raise GraftwoodError(
            f"cannot take the screenshot: found {error}. Install EGL, or run under xvfb-run."
        ) from None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path, "PNG")
    except OSError as error:
        raise GraftwoodError(f"cannot write the screenshot: {error}.", file=str(path)) from None


class _Terminal(logging.Handler):
    """Notices go to standard output and problems to standard error, each as it happens."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            say(record.getMessage(), err=record.levelno > logging.INFO)
        except (OSError, UnicodeError):
            self.handleError(record)


@contextmanager
def reporting() -> Iterator[None]:
    """Print the game's log, and turn what a strict game raises into a problem and status 1."""
    handler, level = _Terminal(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    except GraftwoodError:
        raise
    except Exception as error:
        problem = explain(error)
        if problem.mod is None:
            raise
        click.echo(problem.traceback, err=True, nl=False)
        raise GraftwoodError(problem) from None
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
