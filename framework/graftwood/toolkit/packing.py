"""Choose the mods of a bundle, and lay them out in it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.sources.bundle import check_paths, read_bundle, write_bundle
from graftwood.modding.sources.edition import Edition
from graftwood.toolkit.project import Lineup, id_of, root_of


def concerns(problem: Problem, names: list[str], lineup: Lineup) -> bool:
    """Whether a problem lies in one of these mods."""
    roots = [root_of(offer) for offer in lineup.offers if id_of(offer) in names]
    return problem.mod in names or any(Path(problem.file or "").is_relative_to(r) for r in roots)


def select(lineup: Lineup, names: list[str]) -> list[Edition]:
    for name in names:
        if name not in lineup.chosen:
            reason = lineup.absent.get(name, "is not installed")
            advice = (
                f"Run `graftwood mods enable {name}`." if reason == "is disabled" else "Fix that."
            )
            raise GraftwoodError(f'"{name}" {reason}, so it cannot be checked or packed. {advice}')
    return [lineup.chosen[name] for name in names]


def bundle_of(
    editions: Iterable[Edition],
    file: str,
    leave_out: Path | None = None,
    beside: Mapping[str, bytes] | None = None,
) -> bytes:
    """Each mod in a folder named by its id. `leave_out` is the bundle, should it lie in a mod."""
    contents = {
        f"{edition.manifest.id}/{path}": data
        for edition in editions
        for path, data in edition.files.items()
        if leave_out is None
        or path.rpartition("/")[2] != leave_out.name
        or Path(edition.files.locate(path)).resolve() != leave_out
    }
    contents |= beside or {}
    check_paths(contents, file)
    data = write_bundle(contents)
    read_bundle(data, file)  # never hand out what a game would refuse
    return data
