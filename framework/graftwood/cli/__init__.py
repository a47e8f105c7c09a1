"""The `graftwood` command. Each subcommand is a module here with a `command`, loaded when used."""

import gc
import importlib
from contextlib import chdir
from typing import TYPE_CHECKING, Any

import click

from graftwood.base.bulk import in_bulk
from graftwood.base.problems import GraftwoodError
from graftwood.base.version import VERSION
from graftwood.modding.sources.installed import entry_points

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

COMMANDS = (
    "run",
    "replay",
    "sim",
    "new",
    "check",
    "mods",
    "translate",
    "pack",
    "install",
    "uninstall",
    "stubs",
    "schemas",
    "export",
    "completion",
)


GROUP = "graftwood.commands"
"""The entry points by which a pip package adds a command."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *sorted({p.name for _, p in entry_points(GROUP)}.difference(COMMANDS))]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            with in_bulk():
                module = importlib.import_module(f"graftwood.cli.{cmd_name}")
                gc.freeze()  # or each full collection would walk the engine and its libraries
            ctx.call_on_close(gc.unfreeze)
            command: click.Command = module.command
            return command
        return next((_installed(p) for _, p in entry_points(GROUP) if p.name == cmd_name), None)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with chdir("."):  # come back, if a mod has left
                return super().invoke(ctx)
        except GraftwoodError as error:
            from graftwood.cli.common import say, short

            say(short(error), err=True)
            ctx.exit(1)


def _installed(point: "EntryPoint") -> click.Command:
    """A package's command. One that cannot be loaded says why when it is run, and not before."""
    try:
        command = point.load()
        if isinstance(command, click.Command):
            return command
        reason = "is no click command. Put @click.command() on it"
    except Exception as error:
        reason = f"cannot be loaded ({type(error).__name__}: {error}). Install its package again"

    @click.command(help="(It cannot be loaded.)", context_settings={"ignore_unknown_options": True})
    @click.argument("args", nargs=-1)
    def broken(args: tuple[str, ...]) -> None:
        raise GraftwoodError(f'the command "{point.name}" is {point.value}, which {reason}.')

    return broken


@click.group(
    "graftwood",
    cls=_Commands,
    epilog="Example: graftwood new game my_game",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, prog_name="graftwood")
def main() -> None:
    """Play a game whose mods reload as you edit them, and make, check and share those mods."""
