"""A flag is a whole number with a name such as "story:asked". Scenes test and set it as text.

A condition or an effect with a mistake in it is false, or does nothing, so that a slip in one goal
stops no other. The audit reports it, for as long as it is there.
"""

import operator
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from graftwood import Game, GraftwoodError, Node, Problem, hookimpl, hookspec
from graftwood.kit import set_problems, suggest
from graftwood.overworld import Overworld

TESTS = {
    ">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
CHANGES = {"=": lambda old, new: new, "+=": operator.add, "-=": operator.sub}
AUDIT_FRAMES = 60
_CLAUSE = re.compile(r"\s*(?:(not)\s+)?(\w+:\w+)\s*(?:([<>=!+-]+?)\s*(-?[0-9]{1,9})\s*)?")


class Clause(NamedTuple):
    name: str
    sign: str
    number: int


class Flags(Node):
    """The flags that have been set. Those of a mod that is away are kept for it."""

    values: dict[str, int] = {}

    def _process(self, dt: float) -> None:
        if self.game.frame % AUDIT_FRAMES == 1 and isinstance(self.game.root, Overworld):
            set_problems(self.game, "flags", audit(self.game, self.get_node("..")))


@hookspec(combine="first")
def read_flag(game: Game, name: str) -> int | None:
    """Give the value of a flag that a mod works out, or keeps itself. The key is the name."""


@hookspec(combine="first")
def write_flag(game: Game, name: str, value: int) -> bool | None:
    """Store a flag that a mod keeps itself, and answer True. The key is the name."""


@hookspec
def on_flag_changed(game: Game, name: str, value: int) -> None:
    """React to a flag having been set to a new value. The key is the name."""


def get_flag(game: Game, name: str) -> int:
    """It is 0 until it is set, and while its mod is away. A name that nobody declares raises."""
    if mistake := _unknown(game, name):
        raise GraftwoodError(mistake)
    return _read(game, name)


def set_flag(game: Game, name: str, value: int = 1) -> None:
    """It does nothing while the flag's mod is away."""
    if value == get_flag(game, name) or name.partition(":")[0] not in game.mods:
        return
    if not game.hook.write_flag(key=name, name=name, value=value):
        if not _is_declared(game, name):
            raise GraftwoodError(f'the flag "{name}" is worked out by its mod, and cannot be set.')
        game.autoload(Flags).values[name] = value
    game.hook.on_flag_changed(key=name, name=name, value=_read(game, name))


def holds(game: Game, conditions: Iterable[str]) -> bool:
    """Whether all are true. Each is "mod:flag", "not mod:flag" or like "mod:flag >= 3"."""
    clauses = map(parse_condition, conditions)
    return all(c and TESTS[c.sign](_read(game, c.name), c.number) for c in clauses)


def apply(game: Game, effects: Iterable[str]) -> None:
    """Each is "mod:flag", "not mod:flag" or like "mod:flag += 1", with "=", "+=" or "-="."""
    for clause in filter(None, map(parse_effect, effects)):
        if not _unknown(game, clause.name):
            value = CHANGES[clause.sign](_read(game, clause.name), clause.number)
            set_flag(game, clause.name, value)


@lru_cache(4096)
def parse_condition(text: str) -> Clause | None:
    return _parse(text, TESTS, ("!=", 0), ("==", 0))


def parse_effect(text: str) -> Clause | None:
    return _parse(text, CHANGES, ("=", 1), ("=", 0))


def _parse(
    text: str, signs: Iterable[str], bare: tuple[str, int], negated: tuple[str, int]
) -> Clause | None:
    if not (found := _CLAUSE.fullmatch(text)):
        return None
    is_not, name, sign, number = found.groups()
    if not sign:
        return Clause(name, *(negated if is_not else bare))
    return Clause(name, sign, int(number)) if sign in signs and not is_not else None


def _read(game: Game, name: str) -> int:
    if name.partition(":")[0] not in game.mods:
        return 0
    if _is_declared(game, name):
        return game.autoload(Flags).values.get(name, 0)
    return int(game.hook.read_flag(key=name, name=name) or 0)


def _is_declared(game: Game, name: str) -> bool:
    mod, _, flag = name.partition(":")
    return flag in game.mods[mod].settings.get("flags", ())


def _unknown(game: Game, name: str) -> str:
    """What is wrong with a name, if anything is."""
    mod, colon, flag = name.partition(":")
    if not colon:
        return f'write the flag "{name}" with its mod, as "my_mod:{name}".'
    if mod not in game.mods or _is_declared(game, name):
        return ""
    if game.hook.read_flag(key=name, name=name) is not None:
        return ""
    known = [f"{mod}:{each}" for each in game.mods[mod].settings.get("flags", ())]
    known += [key for key in map(str, game.hook.read_flag.keys) if key.startswith(f"{mod}:")]
    advice = f'Add "{flag}" to `flags` under [settings] in the mod.toml of "{mod}".'
    return f'there is no flag or item "{name}".{suggest(name, known)} {advice}'


def _uses(top: Node) -> Iterator[tuple[Node, str, Clause | None, str]]:
    """A node that has `get_flag_uses()` gives its conditions and its effects."""
    for node in top.find_children():
        if hasattr(type(node), "get_flag_uses"):
            conditions, effects = node.get_flag_uses()
            yield from ((node, text, parse_condition(text), ">= 3") for text in conditions)
            yield from ((node, text, parse_effect(text), "+= 1") for text in effects)


def audit(game: Game, top: Node) -> Iterator[Problem]:
    for node, text, clause, example in _uses(top):
        mistake = (
            _unknown(game, clause.name)
            if clause
            else f'cannot read "{text}". Write "mod:flag", "not mod:flag" or "mod:flag {example}".'
        )
        if mistake:
            yield Problem(f'node "{top.get_path_to(node)}": {mistake}', code="bad-flag")


@hookimpl
def check_scene(game: Game, scene: Node) -> list[Problem]:
    """In play a flag of an absent mod is no mistake, but its author should hear of it."""
    absent = [
        Problem(
            f'node "{scene.get_path_to(node)}": "{text}" names a mod that is not running. Check '
            "its spelling.",
            code="bad-flag",
            warning=True,
        )
        for node, text, clause, _ in _uses(scene)
        if clause and clause.name.partition(":")[0] not in game.mods
    ]
    return [*audit(game, scene), *absent]
