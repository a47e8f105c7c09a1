"""What the rules that mods add have found."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from graftwood.base.problems import Problem


def from_rules(answers: Iterable[Problem | list[Problem]]) -> Iterator[Problem]:
    """The answers to `check_game` or `check_scene`, one problem at a time."""
    for answer in answers:
        for problem in answer if isinstance(answer, list) else [answer]:
            yield replace(problem, message=str(problem.message))
