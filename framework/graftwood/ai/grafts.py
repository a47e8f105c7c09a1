"""Let one mod change another's brain.

A graft is only noted on its own mod. Each brain is put together anew from the mods that are
running, in load order, so removing a mod has nothing to undo.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from graftwood.ai.branches import (
    LEAVES,
    TRANSITIONS,
    Branch,
    as_branch,
    core_of,
    here,
    members_of,
    misplaced,
    named_apart,
    renamed,
    with_core,
    with_members,
)
from graftwood.base.faults import callers
from graftwood.base.problems import GraftwoodError, Problem, nearest, suggest
from graftwood.modding.mod import Mod
from graftwood.scene.names import mod_of

if TYPE_CHECKING:
    from graftwood.ai.brain import Brain

Names = tuple[str, ...]


@dataclass(frozen=True)
class Graft:
    brain: str
    how: str
    target: str
    branch: Branch | None
    place: Problem


@dataclass
class Declarations:
    brains: dict[str, "Brain"] = field(default_factory=dict)
    grafts: list[Graft] = field(default_factory=list)


def declared_by(mod: Mod) -> Declarations:
    """They are kept in its module, and so go when it does."""
    found: Declarations | None = vars(mod.module).get("__brains__")
    return found or Declarations()


def declaring(what: str) -> tuple[Mod, Declarations] | None:
    """The mod that is being imported, or None in a program."""
    mods = [mod for frame in callers() if isinstance(mod := frame.f_globals.get("__mod__"), Mod)]
    for mod in mods:
        if not mod._is_loaded_:
            return mod, vars(mod.module).setdefault("__brains__", Declarations())
    if mods:
        raise GraftwoodError(f"{what} ran after its mod had loaded. Write it at the top level.")
    return None


def graft(
    brain: "Brain | str",
    branch: object,
    *,
    before: str | None = None,
    after: str | None = None,
    into: str | None = None,
    replace: str | None = None,
) -> None:
    """Put a branch, state or transition into a brain, for as long as this mod runs.

    Give one place, by its path or by as much of the end of that as is unique. `into` adds it last,
    and `into=""` is the root. A replacement takes the name of what it replaces.
    """
    places = {"before": before, "after": after, "into": into, "replace": replace}
    given = [(how, target) for how, target in places.items() if target is not None]
    if len(given) != 1:
        raise GraftwoodError("graft() takes one of before=, after=, into= and replace=.")
    _declare(brain, *given[0], as_branch(branch))


def prune(brain: "Brain | str", path: str) -> None:
    """Take a branch, state or transition out of a brain, for as long as this mod runs.

    The transitions to a state go with it.
    """
    _declare(brain, "prune", path, None)


def _declare(brain: "Brain | str", how: str, target: object, branch: Branch | None) -> None:
    name = getattr(brain, "name", brain)
    if not isinstance(name, str) or not mod_of(name):
        raise GraftwoodError(f'a graft needs a Brain, or its name as "mod:name", not {brain!r}.')
    if not isinstance(target, str):
        raise GraftwoodError(f'a place in a brain is a path such as "chase/run", not {target!r}.')
    if (found := declaring("a graft")) is None:
        raise GraftwoodError("grafts work only in a mod that a game has loaded.")
    mod, declared = found
    own = None if branch is None else replace(branch, _grafted_by_=mod.id)
    declared.grafts.append(Graft(name, how, target, own, here()))
    mod._audits_.append(audit)


def audit(mods: Mapping[str, Mod]) -> Iterator[Problem]:
    """The grafts that find no place. One on the brain of a mod that is away just waits."""
    brains = {name: b for mod in mods.values() for name, b in declared_by(mod).brains.items()}
    for brain in brains.values():
        yield from grafted(brain, mods)[1]
    for each in _grafts(mods):
        if each.brain in brains:
            continue
        if mod_of(each.brain) in mods:
            message = f'there is no brain "{each.brain}" to graft on.{suggest(each.brain, brains)}'
            yield replace(each.place, message=message, code="unknown-brain")
        elif meant := nearest(each.brain, _namesakes(each.brain, brains), 0.85):
            message = (
                f'this graft waits for the mod "{mod_of(each.brain)}", which is not running. '
                f'Did you mean "{meant}"?'
            )
            yield replace(each.place, message=message, code="unknown-brain", warning=True)


def _namesakes(brain: str, brains: Iterable[str]) -> list[str]:
    return [each for each in brains if each.partition(":")[2] == brain.partition(":")[2]]


def _grafts(mods: Mapping[str, Mod]) -> list[Graft]:
    return [each for mod in mods.values() for each in declared_by(mod).grafts]


def grafted(brain: "Brain", mods: Mapping[str, Mod]) -> tuple[Branch, list[Problem]]:
    """The brain's root with every graft that fits, and what is wrong with the others."""
    root, problems = brain.root, []
    for each in _grafts(mods):
        if each.brain == brain.name:
            try:
                root = _apply(root, _find(root, each.target), each)
            except GraftwoodError as error:
                message = f"this graft on {brain.name} is left out: {error.problem.message}"
                problems.append(replace(each.place, message=message, code=error.problem.code))
    return root, problems


def _paths(branch: Branch, above: Names = ()) -> Iterator[Names]:
    for member in members_of(core_of(branch)):
        yield (path := (*above, member._name_))
        yield from _paths(member, path)


def _find(root: Branch, target: str) -> Names:
    paths, wanted = list(_paths(root)), tuple(target.split("/"))
    found = [wanted] if wanted in paths else [p for p in paths if p[-len(wanted) :] == wanted]
    if len(found) == 1:
        return found[0]
    if not found and target in ("", root._name_):
        return ()
    if found:
        choices = ", ".join(f'"{"/".join(path)}"' for path in found)
        raise GraftwoodError(f'"{target}" could be any of {choices}. Write the whole path.')
    known = {"/".join(path[-len(wanted) :]) for path in paths}
    message = f'it has no branch "{target}".{suggest(target, known)}'
    raise GraftwoodError(message, code="unknown-branch")


def _apply(branch: Branch, path: Names, change: Graft) -> Branch:
    core, new = core_of(branch), change.branch
    members = members_of(core)
    if not path:
        if new is not None and change.how == "replace" and not misplaced(new, ""):
            return new
        if new is None or change.how != "into" or core._kind_ in (*LEAVES, *TRANSITIONS):
            raise GraftwoodError(f'"{core._name_}" has no place for it. Name another branch.')
        return with_core(branch, with_members(core, members + named_apart([new], members)))
    at = [member._name_ for member in members].index(path[0])
    old = members[at]
    if len(path) > 1 or change.how == "into":
        members[at] = _apply(old, path[1:], change)
    elif new is None:
        del members[at]
        if old._kind_ == "state":
            members = _without_ways_to(old._name_, members)
    elif change.how == "replace":
        new = renamed(new, old._name_)
        if old._kind_ == "option" != new._kind_ and not misplaced(new, ""):
            new = replace(old, _children_=(new,), _grafted_by_=new._grafted_by_)
        members[at] = new
    else:
        members.insert(at + (change.how == "after"), *named_apart([new], members))
    return with_core(branch, with_members(core, members))


def _without_ways_to(name: str, members: list[Branch] | tuple[Branch, ...]) -> list[Branch]:
    return [
        replace(
            each,
            _transitions_=tuple(_without_ways_to(name, each._transitions_)),
            _targets_=tuple(None if target == name else target for target in each._targets_),
        )
        for each in members
        if each._kind_ not in TRANSITIONS or each._targets_ != (name,)
    ]
