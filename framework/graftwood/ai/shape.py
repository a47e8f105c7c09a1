"""A brain with its grafts, laid out: each branch with its path, and the key that it remembers by.

A node's memory is one dict, with an entry for each running branch that needs one:

| Kind | Value |
|---|---|
| do | True, or its `Routine` |
| wait, timeout | The brain's clock when it began |
| repeat | How often its child has succeeded |
| sequence, selector, chance, best, state, machine | The label of the child that is running |
| parallel | The labels of the children that have succeeded |
| scope (an enter and an exit) | The exit function's name, so that it is found after a load |
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from graftwood.ai.branches import WRAPPERS, Branch, Outcome, name_for
from graftwood.base.problems import Problem
from graftwood.scene.clock import FPS
from graftwood.scene.routines import Routine

Memory = dict[str, Any]
SCOPE = "#scope"
_HELD: dict[str, tuple[type, ...]] = {
    "do": (bool, Routine),
    "wait": (int,),
    "timeout": (int,),
    "repeat": (int,),
    "parallel": (tuple,),
    "scope": (str,),
}


@dataclass(frozen=True, eq=False)
class BranchShape:
    """One branch in its place. A wrapper has its child's `path` and `name`, but its own `key`.

    `label` is the name, with "@mod" if a graft put it there: a replacement is another branch.
    """

    branch: Branch
    kind: str
    name: str
    label: str
    path: str
    key: str
    children: tuple["BranchShape", ...]
    transitions: tuple["BranchShape", ...]
    keys: frozenset[str]
    """Those of this branch and all below it."""

    @property
    def place(self) -> Problem:
        """Its `mod`, `file` and `line`."""
        return self.branch._place_

    @property
    def target(self) -> str | Outcome | None:
        """Where a transition leads."""
        return self.branch._targets_[0] if self.branch._targets_ else None

    @property
    def detail(self) -> str:
        """Its settings in a few words, such as "2 s" or "reactive"."""
        branch, number = self.branch, self.branch._number_
        if self.kind in ("when", "on"):
            return f"to {getattr(self.target, 'value', self.target)}"
        if self.kind in ("only_if", "option") and branch._function_:
            return name_for(branch._function_)
        if number is None:
            return branch._mode_
        if self.kind in ("option", "repeat") or branch._mode_ == "turns":
            unit = "turn" if branch._mode_ and number == 1 else branch._mode_
            return f"{number:g} {unit}".strip()
        return f"{number / FPS:.3g} s"

    def walk(self) -> Iterator["BranchShape"]:
        """This and all below it, parents first, and transitions before children."""
        yield self
        for member in (*self.transitions, *self.children):
            yield from member.walk()

    def running(self, memory: Memory) -> Iterator["BranchShape"]:
        """The branches that `memory` has under way, outermost first, and that can go on."""
        held = memory.get(self.key)
        if self.kind in WRAPPERS:
            inner = list(self.children[0].running(memory))
            yield from [self, *inner] if inner or held is not None else ()
        elif self.kind in _HELD:
            if held is not None and type(held) in _HELD[self.kind]:
                yield self
                for child in self.children:
                    yield from child.running(memory) if child.label not in held else ()
        elif child_now := next((c for c in self.children if c.label == held), None):
            yield self
            below = list(child_now.running(memory))
            is_idle = self.kind == "machine" and child_now not in below
            yield from [child_now] if is_idle else below

    def kept_keys(self, memory: Memory) -> set[str]:
        """The entries of `memory` that this shape has a place for. The others must exit."""
        kept = set()
        for each in self.running(memory):
            if each.kind != "state" or memory.get(each.key) in [c.label for c in each.children]:
                kept.add(each.key)
            if each.kind == "state" and each.key + SCOPE in each.keys:
                kept.add(each.key + SCOPE)
        return kept


def lay_out(root: Branch) -> BranchShape:
    """The root's own name is in no path below it."""
    return _lay_out(root, "", "", None, ())


def _lay_out(
    branch: Branch, path_above: str, key_above: str, label: str | None, around: tuple[str, ...]
) -> BranchShape:
    kind, name, is_root = branch._kind_, branch._name_, not key_above
    label = label or (f"{name}@{branch._grafted_by_}" if branch._grafted_by_ else name)
    path, key = path_above + name, key_above + label
    if kind in WRAPPERS:
        members = [_lay_out(branch._children_[0], path_above, key_above, label, (*around, kind))]
        key = f"{key}#{around.count(kind) or ''}{kind}"
    else:
        below = ("", "/") if is_root else (f"{path}/", f"{key}/")
        members = [
            _lay_out(member, *below, None, ())
            for member in (*branch._transitions_, *branch._children_)
        ]
        key += "#state" if kind == "state" else ""
    keys = frozenset([key]).union(*(member.keys for member in members))
    count = len(branch._transitions_)
    shape = BranchShape(
        branch, kind, name, label, path, key, tuple(members[count:]), tuple(members[:count]), keys
    )
    has_scope = kind == "state" and (branch._function_ or branch._then_)
    return replace(shape, keys=keys | {key + SCOPE}) if has_scope else shape
