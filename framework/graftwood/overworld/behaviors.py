"""The behaviours that the running mods provide, by every way that a scene may write them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from graftwood import Game, Problem
from graftwood.ai import Brain, brain_names, find_brain
from graftwood.kit import is_ready, problem_with, set_problems, signature_of, suggest

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor
    from graftwood.overworld.world import Overworld

SLOT_FIELDS = ("default_behavior", "in_range_behavior")


def _folded(written: object) -> str:
    """The same for "ChasePlayer" and "chase_player", and for 2 and "2"."""
    return str(written).replace("_", "").casefold()


class Behaviors:
    """One game's index of `do_behavior`. A reload drops it."""

    def __init__(self, game: Game) -> None:
        self._game, self._hook = game, game.hook.do_behavior
        self._names: dict[str, str] = {}
        self._traits: dict[str, tuple[str, ...]] = {}
        self._reported: set[str] = set()
        self._needs_player: dict[str, bool] = {}
        self._brains: dict[str, Brain | None] = {}
        self._frequencies: dict[str, float] = {}
        for impl in sorted(self._hook.implementations, key=lambda impl: impl.priority):
            if impl.wrapper:
                continue
            names = [key for key in impl.keys if isinstance(key, str)]
            parameters = signature_of(impl.function).parameters
            usual = parameters["frequency"].default if "frequency" in parameters else None
            for key in impl.keys:
                name = key if isinstance(key, str) else names[0] if names else None
                name = name or self._names.get(str(key), str(key))
                self._names[_folded(key)] = name
                self._needs_player[name] = "player" in parameters
                if isinstance(usual, int | float):
                    self._frequencies[name] = usual
        self._keys: dict[str, object] = {name: name for name in self._needs_player}
        for key in self._hook.keys:
            if not isinstance(key, str):
                name = self._names[_folded(key)]
                self._keys[name] = (name, key)

    def name_of(self, written: str | int | None) -> str:
        """The name that hooks are keyed by. One that no mod provides stays as it was written."""
        if written is None:
            return ""
        if isinstance(written, str) and written in self._needs_player:
            return written
        return self._names.get(_folded(written), str(written))

    def knows(self, name: str) -> bool:
        return name in self._needs_player or self._brain(name) is not None

    def _brain(self, name: str) -> Brain | None:
        """A brain's name, "mod:name", is a behaviour, unless a hook has that key."""
        if name not in self._brains:
            self._brains[name] = (
                None if name in self._needs_player else find_brain(self._game, name)
            )
        return self._brains[name]

    def stop_brains(self, actor: "Actor", names: Sequence[str], but: str) -> None:
        for name in names:
            if name != but and (brain := self._brain(name)):
                brain.stop(actor)

    def change_brains(self, actor: "Actor", before: Sequence[str], now: Sequence[str]) -> None:
        """Stop those that have left the slots, and let those in them hear events."""
        self.stop_brains(actor, [name for name in before if name not in now], but="")
        for brain in filter(None, map(self._brain, now)):
            brain.start(actor)

    def traits_of(self, name: str) -> tuple[str, ...]:
        if name not in self._traits:
            answers = self._game.hook.get_traits(key=name) if name else ()
            listed = ((each,) if isinstance(each, str) else each for each in answers)
            self._traits[name] = tuple(trait for each in listed for trait in each)
        return self._traits[name]

    def frequency_of(self, name: str, given: float | None) -> float:
        """Where none is given, the default that the behaviour's function has for it, or else 0."""
        return self._frequencies.get(name, 0.0) if given is None else given

    def run(self, actor: "Actor", name: str, frequency: float | None) -> None:
        needs_player, player = self._needs_player.get(name), actor.world.player
        if needs_player is None and (brain := self._brain(name)):
            brain.tick(actor)
        elif needs_player is None:
            actor.stop()
            if not self._reported:
                self.audit(actor.world, (name, actor))
        elif needs_player and player is None:
            actor.stop()
        else:
            frequency = self.frequency_of(name, frequency)
            self._hook(key=self._keys[name], actor=actor, player=player, frequency=frequency)  # type: ignore[arg-type]

    def check(self, actor: "Actor", name: str) -> None:
        """Report a behaviour that was put in a slot while the game ran, if it is unknown."""
        known = self.knows(name) or name in self._reported
        if name and not known and is_ready(actor.world):
            self.audit(actor.world)

    def audit(self, world: "Overworld | None", also: "tuple[str, Actor] | None" = None) -> None:
        """Keep one problem open for all the behaviours that are wanted and missing."""
        missing: dict[str, tuple[Actor, str]] = {also[0]: (also[1], "")} if also else {}
        for actor in world.actors if world else ():
            for field in SLOT_FIELDS:
                name = self.name_of(getattr(actor, field))
                if name and not self.knows(name):
                    missing.setdefault(name, (actor, field))
        self._reported = set(missing)
        set_problems(self._game, Behaviors, [self._problem(missing)] if missing else [])

    def _problem(self, missing: "dict[str, tuple[Actor, str]]") -> Problem:
        first, (actor, field) = next(iter(missing.items()))
        names = " or ".join(f'"{name}"' for name in missing)
        known = [*self._needs_player, *brain_names(self._game)]
        message = (
            f'no mod provides the behaviour {names}, so "{actor.name}" and any like it stand '
            f"still.{suggest(first, known)} If a mod had it, enable that mod."
        )
        return replace(problem_with(actor, "", field, "unknown-behavior"), message=message)
