"""Change several entries of `mods/` together.

All that can run out of space happens first, under hidden names. What is left is one rename for
each entry, so a mod is whole at every moment, and a failure undoes the renames before it.
"""

import itertools
import os
import shutil
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from graftwood.base.files import replace_file, write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.modding.sources.files import is_link

KEPT_FOLDER = ".removed"


@dataclass
class Changes:
    mods: Path
    writes: dict[Path, bytes] = field(default_factory=dict)
    removals: list[Path] = field(default_factory=list)
    """Made after the writes."""
    renames: dict[Path, Path] = field(default_factory=dict)
    """Made last."""
    kept: dict[Path, Path] = field(default_factory=dict)
    """Where what is now at each of these paths will be kept. A folder is never deleted."""

    def keep(self, path: Path) -> Path:
        names = (
            f"{path.stem}-{n}{path.suffix}" if n > 1 else path.name for n in itertools.count(1)
        )
        places = (self.mods / KEPT_FOLDER / name for name in names)
        free = next(p for p in places if not os.path.lexists(p) and p not in self.kept.values())
        return self.kept.setdefault(path, free)

    def apply(self) -> None:
        work = self.mods / f".install-{uuid.uuid4().hex[:8]}"
        undo: list[Callable[[], object]] = []
        try:
            steps = self._prepare(work)
            for source, target, earlier in steps:
                replace_file(source, target)
                undo.append(
                    partial(replace_file, *((earlier, target) if earlier else (target, source)))
                )
        except BaseException as error:
            for step in reversed(undo):
                step()
            if isinstance(error, OSError | GraftwoodError):
                cause = error.__cause__ if isinstance(error, GraftwoodError) else error
                raise GraftwoodError(
                    f"could not be changed: {getattr(cause, 'strerror', None) or cause}. Every mod "
                    "is as it was. Free some space or check the permissions, and try again.",
                    file=str(self.mods),
                ) from error
            raise
        finally:
            shutil.rmtree(work, ignore_errors=True)
            with suppress(OSError):
                (self.mods / KEPT_FOLDER).rmdir()  # only if it is empty

    def _prepare(self, work: Path) -> list[tuple[Path, Path, Path | None]]:
        """The renames to make, each with a copy of the file that it overwrites."""
        work.mkdir(parents=True)
        for place in self.kept.values():
            place.parent.mkdir(exist_ok=True)
        scratch = (work / str(number) for number in itertools.count())
        steps: list[tuple[Path, Path, Path | None]] = []
        for path, data in self.writes.items():
            draft, earlier = next(scratch), next(scratch) if os.path.lexists(path) else None
            write_atomically(draft, data)
            if earlier:
                shutil.copy2(path, earlier, follow_symlinks=False)
            if earlier and path in self.kept:
                copy = Path(shutil.copy2(path, next(scratch), follow_symlinks=False))
                steps.append((copy, self.kept[path], None))
            steps.append((draft, path, earlier))
        for path in self.removals:
            is_folder = path.is_dir() and not is_link(path)
            steps.append(
                (path, self.kept[path] if is_folder else self.kept.get(path) or next(scratch), None)
            )
        return steps + [(source, target, None) for source, target in self.renames.items()]
