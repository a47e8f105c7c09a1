"""Lists that follow from the tree's shape, updated where it changed and not rebuilt.

Each node has a *place*: its parent's place, and then a number that rises from one sibling to
the next. Places sort in tree order and a branch shares a prefix, so bisection finds a branch
in any list. Adding or freeing a node then costs about the same in a tree of any size.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from graftwood.scene.branches import walk
from graftwood.scene.fields import overrides
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.runs import Loops, Run, process_each

if TYPE_CHECKING:
    from graftwood.scene.tree import SceneTree

N = TypeVar("N", bound=Node)
Pick = Callable[[list[Node]], list[Any]]

_FEW_CHANGES = 64
"""With this many changed branches and an eighth of all nodes, starting afresh is quicker."""

_ROSTERS = 128
"""A game may make up group names without end, and each list that is kept has to be updated."""


def of_kinds(kinds: type | tuple[type, ...], nodes: list[Node]) -> list[Any]:
    """Those that are instances. One of each class is asked, as `isinstance` is slow on nodes."""
    samples = dict(zip(map(type, nodes), nodes, strict=True))
    wanted = {cls for cls, node in samples.items() if isinstance(node, kinds)}
    return [node for node in nodes if type(node) in wanted] if wanted else []


class Roster:
    """The nodes that `pick` keeps, in tree order. `table` has a `describe(node)` for each."""

    def __init__(
        self, places: dict[Node, bytes], pick: Pick, describe: Callable[[Any], bytes] | None = None
    ) -> None:
        self._place, self._pick, self._describe = places.__getitem__, pick, describe
        self._nodes: list[Any] = []
        self._lent = False
        self._width = 0
        self.kinds: Counter[type] = Counter()
        self.table = bytearray()

    @property
    def nodes(self) -> list[Any]:
        """This list never changes, so `is` tells whether the roster has."""
        self._lent = True
        return self._nodes

    def span(self, branch: Node) -> slice:
        """Where `branch` and all below it are, or would be."""
        place = self._place(branch)
        return self.between(place, place)

    def between(self, first: bytes, last: bytes) -> slice:
        """From the branch at one place to the end of that at another."""
        start = bisect_left(self._nodes, first, key=self._place)
        return slice(start, bisect_left(self._nodes, last + b"\xff", start, key=self._place))

    def add(self, stretch: list[Node]) -> None:
        """`stretch` is nodes that follow one another in the tree."""
        if nodes := self._pick(stretch):
            at = bisect_left(self._nodes, self._place(stretch[0]), key=self._place)
            self._own()[at:at] = nodes
            self.kinds.update(map(type, nodes))
            if self._describe:
                rows = list(map(self._describe, nodes))
                self._width = len(rows[0])
                self.table[at * self._width : at * self._width] = b"".join(rows)

    def drop(self, first: bytes, last: bytes) -> list[Node]:
        if not self._nodes:
            return []
        span = self.between(first, last)
        if nodes := self._nodes[span]:
            del self._own()[span]
            del self.table[span.start * self._width : span.stop * self._width]
            for node in nodes:
                self.kinds[type(node)] -= 1
        return nodes

    def _own(self) -> list[Any]:
        if self._lent:
            self._nodes, self._lent = self._nodes[:], False
        return self._nodes


class TreeIndex:
    """One shape of a tree. It takes over the lists of an `earlier` one, and updates them on use."""

    __slots__ = ("lists",)

    def __init__(self, tree: "SceneTree", earlier: "TreeIndex | None" = None) -> None:
        self.lists: Lists = earlier.lists if earlier else Lists(tree)

    @property
    def nodes(self) -> list[Node]:
        """Every node, in tree order."""
        return self.lists.updated().all.nodes

    @property
    def active(self) -> set[Node]:
        """The nodes that the pause and their process modes let run. Ask anew after a change."""
        return self.lists.updated().active

    def roster(
        self, key: Hashable, pick: Pick, describe: Callable[[Any], bytes] | None = None
    ) -> Roster:
        """What `pick` and `describe` go by must not change without a `tree.changed(node)`."""
        lists = self.lists.updated()
        roster = lists.rosters.get(key)
        if roster is None:
            roster = lists.rosters[key] = Roster(lists.places, pick, describe)
            roster.add(lists.all.nodes)
        return roster

    def of_type(self, kind: type[N]) -> list[N]:
        return self.roster(kind, partial(of_kinds, kind)).nodes

    def group(self, name: str) -> list[Node]:
        def pick(nodes: list[Node]) -> list[Node]:
            return [
                node
                for node in nodes
                if name in node._groups_ and node._inside_ and type(node) is not Placeholder
            ]

        return self.roster(("group", name), pick).nodes

    def callers(self, method: str) -> tuple[list[Node], list[object]]:
        """The active nodes that implement `method`, and the distinct functions behind them."""
        roster = self._callers(method)
        return roster.nodes, [getattr(cls, method) for cls, some in roster.kinds.items() if some]

    def runs(self, method: str) -> tuple[list[Node], list[Run]]:
        """The `callers` of "_process" or "_advance_", and each stretch with its loop."""
        roster, lists = self._callers(method), self.lists
        nodes = roster.nodes
        if method == "_process":
            return nodes, [(process_each, nodes)]
        if lists.runs[0] is not nodes:
            lists.runs = nodes, lists.loops.runs(nodes, roster.table)
        return lists.runs

    def _callers(self, method: str) -> Roster:
        return self.lists.updated().rosters.get(("callers", method)) or self._new_callers(method)

    def _new_callers(self, method: str) -> Roster:
        active, faults = self.active, self.lists.tree.faults
        implements: dict[type, bool] = {}

        def pick(nodes: list[Node]) -> list[Node]:
            for cls in set(map(type, nodes)).difference(implements):
                implements[cls] = overrides(cls, method)
            nodes = [n for n in nodes if implements[type(n)] and n in active]
            if faults.off:
                nodes = [node for node in nodes if not faults.is_off(getattr(node, method), node)]
            return nodes

        describe = self.lists.loops.of if method == "_advance_" else None
        return self.roster(("callers", method), pick, describe)


class Lists:
    def __init__(self, tree: "SceneTree") -> None:
        self.tree = tree
        self._numbers = count()
        self._forget()

    def _forget(self) -> None:
        self.places: dict[Node, bytes] = {}
        self.all = Roster(self.places, list)
        self.rosters: dict[Hashable, Roster] = {}
        self.loops = Loops()
        self.runs: tuple[list[Node], list[Run]] = [], []
        self.active: set[Node] = set()
        self._conducting: set[Node | None] = set()
        """Those whose children inherit that they run, though they do not run themselves."""
        self._changed: dict[Node, bytes | None] = {}
        """Branches to look at again, each with its new number among its siblings if it has one."""

    def note(self, branch: Node, is_last: bool) -> None:
        if self.places:
            self._changed[branch] = self._number() if is_last else self._changed.get(branch)
            if len(self._changed) > _FEW_CHANGES + len(self.places) // 8 or branch is self.tree.top:
                self._forget()

    def updated(self) -> "Lists":
        if not self.places:
            if not self.tree.paused:
                self._conducting.add(None)
            self._add([(b"", self.tree.top)])
        elif self._changed:
            self._update()
        return self

    def _update(self) -> None:
        places, changed, self._changed = self.places, self._changed, {}
        if len(self.rosters) > _ROSTERS:
            self.rosters.clear()
        numbers = {node: new or places.get(node, b"")[-6:] for node, new in changed.items()}
        for first, last in self._stretches([places[node] for node in changed if node in places]):
            self._drop(first, last)
        runs: dict[tuple[Node | None, ...], list[tuple[bytes, Node]]] = {}
        for branch, number in numbers.items():
            # One whose parent has no place is out of the tree, or comes with that parent.
            if (parent := branch._parent_) in places:
                run = runs.setdefault((parent,) if changed[branch] else (parent, branch), [])
                run.append((places[parent] + (number or self._number()), branch))
        for run in runs.values():  # the new last children of one parent go in together
            self._add(sorted(run))

    def _stretches(self, places: list[bytes]) -> list[list[bytes]]:
        """The first and the last place of each run of these branches with nothing between."""
        found: list[list[bytes]] = []
        stop = -1
        for place in sorted(places):
            if not (found and place.startswith(found[-1][1])):
                span = self.all.between(place, place)
                if span.start != stop:
                    found.append([place, place])
                found[-1][1], stop = place, span.stop
        return found

    def _drop(self, first: bytes, last: bytes) -> None:
        for roster in self.rosters.values():
            roster.drop(first, last)
        for node in self.all.drop(first, last):
            del self.places[node]
            self.active.discard(node)
            self._conducting.discard(node)

    def _add(self, branches: list[tuple[bytes, Node]]) -> None:
        paused, places, number = self.tree.paused, self.places, self._number
        runs = {"pausable": not paused, "when_paused": paused, "always": True, "disabled": False}
        active, conducting, nodes = self.active, self._conducting, []
        for place, branch in branches:
            for node in walk(branch):
                parent: Any = node._parent_
                nodes.append(node)
                places[node] = place if node is branch else places[parent] + number()
                if runs.get(node.process_mode, parent in active or parent in conducting):
                    (conducting if type(node) is Placeholder else active).add(node)
        for roster in (self.all, *self.rosters.values()):
            roster.add(nodes)

    def _number(self) -> bytes:
        return next(self._numbers).to_bytes(6)
