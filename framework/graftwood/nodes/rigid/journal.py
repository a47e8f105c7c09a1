"""The solver's commands since it was last made anew. They are state, so a load is exact.

Once a second the running game, too, makes its solver anew from where the bodies are. So there is
never more than that to keep, or to play again.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.scene.clock import FPS

if TYPE_CHECKING:
    from graftwood.nodes.rigid.solver import Command, Solver
    from graftwood.scene.tree import SceneTree


@dataclass
class RigidJournal:
    """Kept as data of the tree's top. Each page is one frame's commands, in JSON."""

    pages: list[str] = field(default_factory=list)


def _new_solver() -> "Solver":
    try:
        from graftwood.nodes.rigid.solver import Solver
    except ImportError as error:
        raise GraftwoodError(
            f"rigid bodies need Box2D ({error}). Run `pip install pyb2d3`.", code="missing-module"
        ) from error
    return Solver()


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value


class Scribe:
    """Gives the solver its commands, and writes each one down."""

    def __init__(self, tree: "SceneTree") -> None:
        self._journal = tree.top.data(RigidJournal)
        self.pages = self._journal.pages
        self.solver = _new_solver()
        self._page: list[Command] = []
        try:
            for page in self.pages:
                self.solver.run(_frozen(json.loads(page)))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            self.solver = _new_solver()
            self.pages = self._journal.pages = []
            message = (
                f"the saved contacts of the rigid bodies are damaged ({error}). The bodies go on "
                "from where they are, but perhaps not exactly as they did before."
            )
            tree.problems.add(Problem(message, code="damaged", warning=True))

    @property
    def is_full(self) -> bool:
        return len(self.pages) >= FPS

    @property
    def has_news(self) -> bool:
        return bool(self._page)

    def tell(self, *command: Any) -> None:
        self.solver.run([command])
        self._page.append(command)

    def turn_page(self) -> None:
        self.pages.append(json.dumps(self._page, separators=(",", ":"), check_circular=False))
        self._page = []

    def start_anew(self, keys: Iterable[str]) -> None:
        """Go on with a new solver that has only these bodies, and their joints."""
        self._page = self.solver.successor(keys)
        self.solver = _new_solver()
        self.solver.run(self._page)
        self.pages.clear()
        self.turn_page()
