"""The one way through a value: with no recursion, and once through whatever is shared.

So linked data of any depth costs time in step with its size.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from graftwood.scene.fields import SCALARS
from graftwood.scene.schema import declared_fields
from graftwood.state.kinds import BUILT_IN, RECORD, Kinds
from graftwood.state.kinds.kind import Kind
from graftwood.state.kinds.named import MissingRecord

_LATER: Any = object()


class Inside(NamedTuple):
    """What `Walk.visit` returns to go into a value. `finish` gets what was made of the parts.

    `early` is what is being made, for the parts that lead back to it. A value that cannot be
    made before its parts has none, and is visited a second time if one of them does.
    """

    parts: Sequence[Any]
    finish: Callable[[list[Any]], Any]
    early: Any = _LATER


class Walk:
    """Makes something of each value, parts first. A subclass says what, in `visit`."""

    plain: frozenset[type] = SCALARS
    """The types whose values stand for themselves."""

    def __init__(self) -> None:
        self.seen: dict[int, tuple[object, Any]] = {}
        """By `id`, each value that was gone into, and what was made of it."""

    def visit(self, value: Any, depth: int) -> Any:
        """What is made of a value that has no parts, or else an `Inside`."""
        raise NotImplementedError

    def revisit(self, made: Any) -> Any:
        """What stands for a value that has been met before."""
        return made

    def __call__(self, root: Any) -> Any:
        if type(root) in self.plain:
            return root
        if id(root) in self.seen:
            return self.revisit(self.seen[id(root)][1])
        step = self.visit(root, 0)
        return self._go_into(root, step) if type(step) is Inside else step

    def _go_into(self, value: object, step: Any) -> Any:
        plain, seen = self.plain, self.seen
        stack: list[tuple[object, Inside, Iterator[Any], list[Any]]] = []
        unmade: dict[int, int] = {}
        made: list[Any] = []
        remaining: Iterator[Any] = iter(())
        while True:
            if step is None:  # a value has just been finished
                pass
            elif plain.issuperset(map(type, step.parts)):
                made.append(step.finish(list(step.parts)))
                seen[id(value)] = value, made[-1]
            else:
                if step.early is not _LATER:
                    seen[id(value)] = value, step.early
                elif unmade.get(id(value)) == len(seen):
                    raise ValueError("a tuple holds itself")
                else:
                    unmade[id(value)] = len(seen)
                stack.append((value, step, remaining, made))
                remaining, made = iter(step.parts), []
            for value in remaining:
                if type(value) in plain:
                    made.append(value)
                elif id(value) in seen:
                    made.append(self.revisit(seen[id(value)][1]))
                elif type(step := self.visit(value, len(stack))) is Inside:
                    break
                else:
                    made.append(step)
            else:
                if not stack:
                    return made[0]
                parts, (value, step, remaining, made) = made, stack.pop()
                made.append(step.finish(parts))
                seen[id(value)], step = (value, made[-1]), None


class Copy(Walk):
    """Copies values. Nodes, what cannot be stored and what `shares` picks are not copied."""

    def __init__(self, kinds: Kinds, shares: Callable[[Any], bool]) -> None:
        super().__init__()
        self._kinds, self._shares = kinds, shares

    def visit(self, value: Any, depth: int) -> Any:
        kind = self._kinds.of(value)
        if kind is None or kind.is_leaf or self._shares(value):
            return value
        blank = kind.blank(value)
        return building(kind, blank, kind.parts(value), is_new=blank is not value)


def building(kind: Kind, blank: Any, parts: Sequence[Any], is_new: bool = True) -> Inside:
    """Go through `parts`, and build a value from `blank` and what was made of them."""
    early = blank if kind.mutable and is_new else _LATER
    return Inside(parts, lambda made: kind.build(blank, made), early)


def contents(root: Any, kinds: Kinds, enters: Callable[[Kind], bool]) -> Iterator[Any]:
    """`root`, and all within it but scalars, each once. It goes into the kinds that `enters`."""
    seen: dict[int, object] = {}
    pending = [root]
    while pending:
        value = pending.pop()
        if type(value) not in SCALARS and id(value) not in seen:
            seen[id(value)] = value
            yield value
            if (kind := kinds.of(value)) and enters(kind):
                pending.extend(kind.parts(value))


def same(a: Any, b: Any, kinds: Kinds = BUILT_IN, as_defaults: bool = False) -> bool:
    """Equal as state: 40 is 40.0 but not True, and a type is the same across reloads.

    `as_defaults` leaves out the fields of records that a varying factory fills.
    """
    if a is b or (type(a) is type(b) and type(a) in SCALARS and a == b):
        return True
    seen: dict[tuple[int, int], object] = {}
    pending = [(a, b)]
    while pending:
        a, b = pair = pending.pop()
        if type(a) in SCALARS and type(b) in SCALARS:
            if (type(a) is bool) != (type(b) is bool) or (a != b and (a == a or b == b)):
                return False
        elif a is not b and (id(a), id(b)) not in seen:
            seen[id(a), id(b)] = pair
            kind, other = kinds.of(a), kinds.of(b)
            if not (kind and other and kind.tag == other.tag and kind.label(a) == other.label(b)):
                return False
            these, those = kind.parts(a), other.parts(b)
            if len(these) != len(those):
                return False
            pairs: Iterable[tuple[Any, Any]] = zip(these, those, strict=True)
            if as_defaults and other is RECORD and type(b) is not MissingRecord:
                pairs = compress(pairs, [not f.factory for f in declared_fields(type(b)).values()])
            pending.extend(pairs)
    return True
