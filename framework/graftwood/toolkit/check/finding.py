"""One line of the report of `check`."""

from dataclasses import dataclass, replace

from graftwood.base.problems import Problem


@dataclass(frozen=True)
class Finding:
    problem: Problem
    warning: bool = False
    """The game can play as it is, though perhaps not as its authors meant."""

    def moved(self, old: str, new: str) -> "Finding":
        """With one folder's path put in place of another's."""
        file, message = self.problem.file, self.problem.message.replace(old, new)
        problem = replace(self.problem, file=file and file.replace(old, new), message=message)
        return replace(self, problem=problem)
