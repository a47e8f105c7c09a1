"""`graftwood pack`: put mods into a bundle."""

from pathlib import Path

import click

from graftwood.base.files import write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.cli.check import describe
from graftwood.cli.common import complete_id, count, game_option, say, short
from graftwood.modding.sources.finder import ModFinder
from graftwood.toolkit.check import check
from graftwood.toolkit.packing import bundle_of, concerns, select


@click.command("pack", epilog="Example: graftwood pack bats --with-deps -o bats.zip")
@click.argument("ids", metavar="ID...", nargs=-1, required=True, shell_complete=complete_id)
@click.option(
    "-o",
    "--output",
    metavar="FILE.zip",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. By default it is ID-VERSION.zip.",
)
@click.option("--with-deps", is_flag=True, help="Add every mod that these require.")
@game_option
def command(ids: tuple[str, ...], output: Path | None, with_deps: bool, game: Path) -> None:
    """Put mods into one file, to share.

    A friend drops it into the mods/ folder of their game. A mod that fails `check` is refused.
    """
    if output and output.suffix.casefold() != ".zip":
        raise click.BadParameter("a game loads only names that end in .zip.", param_hint="-o")
    report = check(game)
    names = report.lineup.with_requirements(ids) if with_deps else list(dict.fromkeys(ids))
    for name in ids:
        report.lineup.named(name)
    problems = [p for p in report.problems if concerns(p, names, report.lineup)]
    for problem in problems:
        say(describe(problem), err=True)
    if errors := sum(not problem.warning for problem in problems):
        raise GraftwoodError(f"Nothing was packed. Fix the {count(errors, 'error')} above first.")
    editions = select(report.lineup, names)
    first = editions[0].manifest
    output = output or Path(f"{first.id}-{first.version}.zip")
    if output.resolve().parent in map(Path.resolve, ModFinder(game).homes):
        raise GraftwoodError(
            "the game would then hold these mods twice. Choose a place outside mods/ with -o.",
            file=str(output),
        )
    data = bundle_of(editions, str(output), leave_out=output.resolve())
    write_atomically(output, data)
    packed = ", ".join(f"{e.manifest.id} {e.manifest.version}" for e in editions)
    say(f"Packed {packed} into {short(output)} ({len(data) / 1024:,.1f} kB).")
    if needs := sorted(
        {str(n) for e in editions for n in e.manifest.requires if n.id not in names}
    ):
        say(f"A game also needs {', '.join(needs)} to run it. --with-deps packs them too.")
