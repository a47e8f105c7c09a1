"""Save a running game to a file, and load one into it. `Game` and the save slots call these."""

import time
from dataclasses import replace
from pathlib import Path

from graftwood.base.problems import GraftwoodError
from graftwood.runtime import Runtime
from graftwood.state.restore import try_restoring
from graftwood.state.saves import ABOUT, previous_of, read_save, write_save
from graftwood.state.snapshot import Snapshot


def save_to(runtime: Runtime, path: Path, name: str = "") -> None:
    snapshot = runtime.snapshot()
    try:
        try_restoring(runtime.tree, snapshot, is_fresh=True)
    except GraftwoodError as error:
        cause = error.problem.message.removesuffix(" Load another save.")
        message = f"{path.name} was not written, since it could not be loaded again: {cause}"
        raise GraftwoodError(replace(error.problem, message=message)) from error
    if runtime.timeline:
        from graftwood.timeline.actions import with_action

        snapshot = with_action(runtime, snapshot)
    if name or runtime.photograph:
        picture = runtime.photograph() if runtime.photograph else ""
        snapshot = {ABOUT: {"name": name, "time": time.time(), "picture": picture}} | snapshot
    write_save(path, snapshot)


def load_from(runtime: Runtime, path: Path) -> None:
    try:
        runtime.load({key: part for key, part in read_save(path).items() if key != ABOUT})
    except GraftwoodError as error:
        problem = error.problem
        raise GraftwoodError(replace(problem, file=problem.file or str(path))) from error


def load_or_previous(runtime: Runtime, path: Path) -> None:
    """If the file is damaged, this says so the first time, and then loads the one before it."""
    try:
        load_from(runtime, path)
        runtime.has_offered_previous = False
    except GraftwoodError as error:
        if error.problem.code != "damaged" or not previous_of(path).is_file():
            raise
        if not runtime.has_offered_previous:
            runtime.has_offered_previous = True
            message = "this is damaged. Quick load again (F9) for the save before it."
            raise GraftwoodError(replace(error.problem, message=message)) from error
        load_from(runtime, previous_of(path))


def replay_action(runtime: Runtime, snapshot: Snapshot) -> bool:
    from graftwood.timeline.actions import replay_action

    return replay_action(runtime, snapshot)
