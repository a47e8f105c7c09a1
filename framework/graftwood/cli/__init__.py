"""The `graftwood` command. Each subcommand is a module here with a `command`, loaded when used."""

import importlib
from typing import Any

import click

from graftwood.base.problems import GraftwoodError
from graftwood.base.version import VERSION
from graftwood.cli.common import say, short

COMMANDS = (
    "run",
    "replay",
    "sim",
    "new",
    "check",
    "mods",
    "pack",
    "install",
    "uninstall",
    "completion",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"graftwood.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GraftwoodError as error:
            say(short(error), err=True)
            ctx.exit(1)


@click.group(
    "graftwood",
    cls=_Commands,
    epilog="Example: graftwood new game my_game",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, prog_name="graftwood")
def main() -> None:
    """Play a game whose mods reload as you edit them, and make, check and share those mods."""
