"""A brain as its author wrote it: immutable branches, and the rules of what may go where."""

import enum
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Final

from graftwood.base.annotations import signature_of
from graftwood.base.faults import callers, problem_in
from graftwood.base.problems import GraftwoodError, Problem, nearest, suggest
from graftwood.scene.routines import _Frames, wait


class Outcome(enum.Enum):
    """How a tick of a branch ended. Only `FAILURE` is false."""

    SUCCESS = "success"
    FAILURE = "failure"
    RUNNING = "running"

    def __bool__(self) -> bool:
        return self is not FAILURE


SUCCESS: Final = Outcome.SUCCESS
FAILURE: Final = Outcome.FAILURE
RUNNING: Final = Outcome.RUNNING

Function = Callable[..., Any]

LEAVES = ("do", "check", "wait", "heard")
TRANSITIONS = ("when", "on")
WRAPPERS = ("cooldown", "timeout", "repeat", "invert", "only_if", "option", "scope")
"""Each has one child and goes by its name, so that wrapping a branch changes no path."""
CHOOSERS = ("chance", "best")


@dataclass(frozen=True, eq=False, repr=False)
class Branch:
    """A piece of a brain, as `sequence`, `state` and the rest make it. Brains may share one."""

    _kind_: str
    _name_: str
    _place_: Problem
    _children_: tuple["Branch", ...] = ()
    _transitions_: tuple["Branch", ...] = ()
    _is_named_: bool = False
    """Its author chose the name, so it is not numbered to keep it apart from a sibling's."""
    _function_: Function | None = None
    _args_: tuple[Any, ...] = ()
    _then_: Function | None = None
    """A scope's exit, or what a transition calls."""
    _number_: float | None = None
    _mode_: str = ""
    _targets_: tuple[str | Outcome | None, ...] = ()
    """Where a transition leads; or where a state does on success, and on failure."""
    _grafted_by_: str = ""

    def __repr__(self) -> str:
        return f"<{self._kind_} {self._name_!r}>"

    def __bool__(self) -> bool:
        raise GraftwoodError(
            f"{self!r} is a piece of a brain, and is neither true nor false. Join branches with "
            "sequence(), selector() and invert(), in place of `and`, `or` and `not`."
        )


def here() -> Problem:
    """The line of the mod that is writing a branch."""
    return problem_in(callers(), "", "bad-call")


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not name.strip() or set(name) & set("/#@:"):
        raise GraftwoodError(f"{name!r} cannot be a name in a brain. Use text without / # @ or :.")
    return name


def name_for(function: Function) -> str:
    name: str = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    return name.strip("<>")


def checked_function(function: Any, what: str, args: tuple[Any, ...] | None = ()) -> Function:
    """Refuse what cannot be called with a node and `args`. With None, any may follow the node."""
    if isinstance(function, Branch):
        raise GraftwoodError(
            f"{what} must be a function of the node, not the branch {function!r}. To put a branch "
            "before another, use sequence()."
        )
    if not callable(function):
        raise GraftwoodError(f"{what} must be a function, not {function!r}. Do not call it.")
    if what != "a leaf" and inspect.iscoroutinefunction(function):
        raise GraftwoodError(
            f"{what} must answer at once, so {name_for(function)} cannot be async."
        )
    try:
        signature = signature_of(function)
        signature.bind_partial(None) if args is None else signature.bind(None, *args)
    except ValueError:
        pass  # written in C, with no signature
    except TypeError as error:
        raise GraftwoodError(
            f"{name_for(function)}() is {what}, so it is called with the node"
            f"{f' and {len(args)} more' if args else ' alone'}, but: {error}. A leaf takes other "
            "values as do(function, value)."
        ) from None
    found: Function = function
    return found


def as_branch(thing: object) -> Branch:
    """A function is a leaf, `wait(...)` is one too, and a pair is a weight with its branch."""
    if isinstance(thing, Branch):
        return thing
    if isinstance(thing, _Frames):
        thing.is_awaited = True  # a brain does the waiting, so nobody forgot an `await`
        return Branch("wait", "wait", here(), _number_=thing.count)
    if isinstance(thing, tuple) and len(thing) == 2:
        worth, child = thing
        if type(child) in (int, float):
            raise GraftwoodError("these go the other way round: (weight or score, branch).")
        if isinstance(worth, int | float) and 0 <= worth < float("inf"):
            return wrap("option", child, _number_=worth)
        function = checked_function(worth, "a weight or score that is no number from 0 up")
        return wrap("option", child, _function_=function)
    if thing is wait:
        raise GraftwoodError("wait needs its time, as in wait(1).")
    if callable(thing):
        return Branch("do", name_for(thing), here(), _function_=checked_function(thing, "a leaf"))
    if isinstance(getattr(thing, "root", None), Branch):
        raise GraftwoodError(f"{thing!r} is a whole brain. To nest it, give its `root`.")
    raise GraftwoodError(
        f"{thing!r:.60} cannot be a branch. Give a function without calling it, wait(seconds), or "
        "what sequence() and the like return. A name comes first, and a list needs * before it."
    )


def wrap(kind: str, child: object, **fields: Any) -> Branch:
    inner = as_branch(child)
    if inner._kind_ in ("state", "option", *TRANSITIONS):
        raise GraftwoodError(f"{inner!r} cannot be wrapped. Wrap what is inside it.")
    return Branch(kind, inner._name_, here(), (inner,), _is_named_=inner._is_named_, **fields)


def core_of(branch: Branch) -> Branch:
    """What is inside any wrappers."""
    while branch._kind_ in WRAPPERS:
        [branch] = branch._children_
    return branch


def with_core(branch: Branch, core: Branch) -> Branch:
    if branch._kind_ not in WRAPPERS:
        return core
    return replace(branch, _name_=core._name_, _children_=(with_core(branch._children_[0], core),))


def renamed(branch: Branch, name: str) -> Branch:
    return with_core(branch, replace(core_of(branch), _name_=name))


def named_apart(members: Iterable[Branch], taken: Iterable[Branch] = ()) -> list[Branch]:
    """Number the later of those that got the same name from their kind or function."""
    members, names = list(members), {branch._name_ for branch in taken}
    for branch in members:
        if branch._is_named_:
            if branch._name_ in names:
                raise GraftwoodError(f'two siblings are named "{branch._name_}". Rename one.')
            names.add(branch._name_)
    for index, branch in enumerate(members):
        if not branch._is_named_:
            name, count = branch._name_, 1
            while name in names:
                name = f"{branch._name_} {(count := count + 1)}"
            names.add(name)
            members[index] = renamed(branch, name)
    return members


def members_of(branch: Branch) -> list[Branch]:
    return [*branch._transitions_, *branch._children_]


def with_members(parent: Branch, members: Iterable[Branch]) -> Branch:
    """`parent` with these children and transitions. Raises for any that cannot be in it."""
    members, kind = list(members), parent._kind_
    for member in members:
        if advice := misplaced(member, kind):
            raise GraftwoodError(f'"{member._name_}" cannot be in "{parent._name_}": {advice}')
    children = tuple(each for each in members if each._kind_ not in TRANSITIONS)
    transitions = tuple(each for each in members if each._kind_ in TRANSITIONS)
    parent = replace(parent, _children_=children, _transitions_=transitions)
    if kind == "machine":
        _check_targets(parent)
    return parent


def misplaced(member: Branch, parent_kind: str) -> str:
    """Why it cannot be in a branch of that kind, or nothing."""
    kind = member._kind_
    if kind in TRANSITIONS:
        fits = parent_kind in ("machine", "state")
        return "" if fits else "a transition belongs in a state or a machine. See only_if()."
    if (kind == "state") != (parent_kind == "machine"):
        return "a machine() holds states and transitions, and each state() needs a machine."
    if (kind == "option") != (parent_kind in CHOOSERS):
        return "chance() and best() take pairs such as (3, attack), and nothing else does."
    return ""


def _check_targets(machine: Branch) -> None:
    names = [state._name_ for state in machine._children_]
    if not names:
        raise GraftwoodError(f'"{machine._name_}" needs at least one state.')
    for holder in (machine, *machine._children_):
        for each in (holder, *holder._transitions_):
            for target in each._targets_:
                if isinstance(target, str) and target not in names:
                    message = (
                        f'"{each._name_}" leads to "{target}", which is no state of its machine.'
                        f"{suggest(target, names)}"
                    )
                    if not nearest(target, names):
                        message += " To leave an inner machine, lead to SUCCESS or FAILURE."
                    raise GraftwoodError(
                        replace(each._place_, message=message, code="unknown-branch")
                    )
