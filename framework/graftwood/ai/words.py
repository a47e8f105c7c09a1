"""The functions with which a brain is written. Each checks what it gets, as the mod loads.

Where a function takes several branches, text before them is the name of the whole.
"""

from typing import Any, Literal

from graftwood.ai.branches import (
    FAILURE,
    SUCCESS,
    Branch,
    Function,
    Outcome,
    as_branch,
    checked_function,
    checked_name,
    here,
    name_for,
    named_apart,
    with_members,
    wrap,
)
from graftwood.base.problems import GraftwoodError
from graftwood.scene.clock import to_frames

# Leaves


def do(
    function: Function,
    *args: Any,
    name: str | None = None,
    enter: Function | None = None,
    exit: Function | None = None,
) -> Branch:
    """Call `function(node, *args)` on each tick. A bare function is short for `do(function)`.

    It returns `RUNNING` to go on, False to fail, and True or None to succeed. An `async def` runs
    as a routine. `enter(node)` runs before its first tick, and `exit(node)` however it ends.
    """
    leaf = _leaf("do", checked_function(function, "a leaf", args), args, name)
    return leaf if enter is None and exit is None else wrap("scope", leaf, **_scope(enter, exit))


def check(test: Function, *args: Any, name: str | None = None) -> Branch:
    """Succeed if `test(node, *args)` is true, and otherwise fail. Here None is false."""
    return _leaf("check", checked_function(test, "a test", args), args, name)


def heard(event: str) -> Branch:
    """Succeed if `send` has brought this event since the last tick."""
    return Branch("heard", f"heard {checked_name(event)}", here(), _mode_=event)


# Composites


def sequence(*branches: object, reactive: bool = False) -> Branch:
    """Run each in turn, until one fails. A reactive one starts from the first on every tick."""
    return _composite("sequence", branches, _mode_="reactive" if reactive else "")


def selector(*branches: object, reactive: bool = False) -> Branch:
    """Try each in turn, until one does not fail. In a reactive one, an earlier one interrupts."""
    return _composite("selector", branches, _mode_="reactive" if reactive else "")


def parallel(*branches: object, until: Literal["all", "any"] = "all") -> Branch:
    """Run them together until all have succeeded, or any has. It fails as soon as one does."""
    if until not in ("all", "any"):
        raise GraftwoodError(f'`until` is "all" or "any", not {until!r}.')
    return _composite("parallel", branches, _mode_=until)


def chance(*options: object) -> Branch:
    """Pick among `(weight, branch)` pairs with `game.rng`, and again if the pick fails at once.

    A weight is a number, or a function of the node that gives one.
    """
    return _composite("chance", options)


def best(*options: object, reactive: bool = False) -> Branch:
    """Try `(score, branch)` pairs from the highest score down, leaving out those not above 0.

    A score is a number, or a function of the node. A reactive one scores again on every tick.
    """
    return _composite("best", options, _mode_="reactive" if reactive else "")


# Wrappers


def only_if(test: Function, branch: object) -> Branch:
    """Run `branch` for as long as `test(node)` is true, and fail once it is not."""
    return wrap("only_if", branch, _function_=checked_function(test, "a test"))


def cooldown(
    seconds: float, branch: object, *, unit: Literal["seconds", "turns"] = "seconds"
) -> Branch:
    """Once `branch` has succeeded, fail for so long. A turn is one call of `Brain.act`."""
    _refuse_if(_is_number(branch), "cooldown(seconds, branch)")
    if unit not in ("seconds", "turns"):
        raise GraftwoodError(f'`unit` is "seconds" or "turns", not {unit!r}.')
    length = to_frames(seconds) if unit == "seconds" else _count(seconds, "turns")
    return wrap("cooldown", branch, _number_=length, _mode_=unit)


def timeout(seconds: float, branch: object) -> Branch:
    """Interrupt `branch` and fail, if it is still running after so long."""
    _refuse_if(_is_number(branch), "timeout(seconds, branch)")
    return wrap("timeout", branch, _number_=to_frames(seconds))


def repeat(branch: object, times: int | None = None) -> Branch:
    """Run `branch` again on the tick after it succeeds, so many times or until it fails."""
    _refuse_if(_is_number(branch), "repeat(branch, times)")
    return wrap("repeat", branch, _number_=None if times is None else _count(times, "times"))


def invert(branch: object) -> Branch:
    """Swap success and failure."""
    return wrap("invert", branch)


# States


def machine(*states: object) -> Branch:
    """Be in one state at a time, starting with the first. Its own transitions hold in them all."""
    return _composite("machine", states)


def state(
    name: str,
    *branches: object,
    enter: Function | None = None,
    exit: Function | None = None,
    then: str | Outcome | None = None,
    otherwise: str | Outcome | None = None,
) -> Branch:
    """A state of a `machine`: its transitions, and branches that it runs as a sequence.

    When those succeed it goes to the state `then`, and when one fails to `otherwise`. With none
    given, it runs them again. `enter(node)` and `exit(node)` run once for each stay.
    """
    targets = tuple(None if to is None else _target(to) for to in (then, otherwise))
    members = (checked_name(name), *branches)
    return _composite("state", members, _targets_=targets, **_scope(enter, exit))


def when(test: Function, to: str | Outcome, *, call: Function | None = None) -> Branch:
    """Go to a state once `test(node)` is true. `SUCCESS` or `FAILURE` ends the machine instead.

    `call(node)` runs between the one state's exit and the other's enter.
    """
    _refuse_if(isinstance(test, str), "when(test, to)")
    function = checked_function(test, "a test")
    then = None if call is None else checked_function(call, "a transition's call")
    name = f"when {name_for(test)}"
    return Branch("when", name, here(), _function_=function, _then_=then, _targets_=(_target(to),))


def on(event: str, to: str | Outcome, *, call: Function | None = None) -> Branch:
    """Go to a state when `send` brings this event. `call` gets the node and the event's values."""
    then = None if call is None else checked_function(call, "a transition's call", None)
    name = f"on {checked_name(event)}"
    return Branch("on", name, here(), _mode_=event, _then_=then, _targets_=(_target(to),))


def _leaf(kind: str, function: Function, args: tuple[Any, ...], name: str | None) -> Branch:
    title = name_for(function) if name is None else checked_name(name)
    return Branch(kind, title, here(), _is_named_=bool(name), _function_=function, _args_=args)


def _composite(kind: str, members: tuple[object, ...], **fields: Any) -> Branch:
    is_named = bool(members) and isinstance(members[0], str)
    name = checked_name(members[0]) if is_named else kind
    empty = Branch(kind, name, here(), _is_named_=is_named, **fields)
    return with_members(empty, named_apart(map(as_branch, members[is_named:])))


def _scope(enter: Function | None, exit: Function | None) -> dict[str, Any]:
    return {
        "_function_": None if enter is None else checked_function(enter, "an enter"),
        "_then_": None if exit is None else checked_function(exit, "an exit"),
    }


def _target(to: object) -> str | Outcome:
    if isinstance(to, str | Outcome) and (isinstance(to, str) or to in (SUCCESS, FAILURE)):
        return to
    raise GraftwoodError(
        f"a transition leads to the name of a state, or to SUCCESS or FAILURE, not to {to!r:.60}. "
        "To guard a branch, use only_if(test, branch)."
    )


def _is_number(thing: object) -> bool:
    return type(thing) in (int, float)


def _refuse_if(is_swapped: bool, call: str) -> None:
    if is_swapped:
        raise GraftwoodError(f"these go the other way round: {call}.")


def _count(number: object, what: str) -> int:
    if not isinstance(number, int) or number < 1:
        raise GraftwoodError(f"`{what}` must be a whole number from 1 up, not {number!r}.")
    return number
