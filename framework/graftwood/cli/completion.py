"""`graftwood completion`: the script that makes Tab complete commands, options and mod ids."""

import click
from click.shell_completion import get_completion_class


@click.command("completion", epilog='Example: eval "$(graftwood completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, options and mod ids.

    Put the line of the example in ~/.bashrc or, with zsh, in ~/.zshrc. For fish, save the script
    as ~/.config/fish/completions/graftwood.fish.
    """
    kind = get_completion_class(shell)
    assert kind is not None
    click.echo(kind(ctx.find_root().command, {}, "graftwood", "_GRAFTWOOD_COMPLETE").source())
