"""What the rules that mods add have found."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from graftwood.base.problems import Problem


def from_rules(
    answers: Iterable[Problem | list[Problem]], file: str | None = None
) -> Iterator[Problem]:
    """The answers to `check_game` or `check_scene`, one at a time, by default in `file`."""
    for answer in answers:
        for problem in answer if isinstance(answer, list) else [answer]:
            yield replace(problem, message=str(problem.message), file=problem.file or file)
