"""Sound buses. Their volumes are the player's, so no save, hash or recording holds them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Real

from graftwood.base.faults import callers, problem_in
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog, suggest

MASTER = "Master"
BUSES = (MASTER, "Music", "SFX")


class AudioBuses:
    """`game.audio`: the volume and mute of each bus. Every bus plays through "Master".

    They change what is heard and nothing else. A reload, a load and a rewind leave them alone.
    """

    def __init__(self, problems: ProblemLog, is_replaying: Callable[[], bool]) -> None:
        self._problems, self._is_replaying = problems, is_replaying
        self._buses: tuple[str, ...] = BUSES
        self._volumes_: dict[str, float] = {}
        self._muted_: dict[str, bool] = {}
        self._warned: set[tuple[str, str]] = set()

    @property
    def buses(self) -> tuple[str, ...]:
        """The names: "Master", "Music", "SFX", and then those that running mods declare."""
        return self._buses

    def get_volume(self, bus: str) -> float:
        """From 0 to 1, which it is until it is set. Muting does not change it."""
        return self._volumes_.get(self._known(bus), 1.0)

    def set_volume(self, bus: str, volume: float) -> None:
        """Scale all that plays through a bus: 0 is silent, and 1 leaves it as it is."""
        if not isinstance(volume, Real) or not 0 <= round(float(volume), 6) <= 1:
            raise GraftwoodError(f"a bus's volume is a number from 0 to 1, not {volume!r:.60}.")
        if self._may_change(bus):
            self._volumes_[bus] = min(max(float(volume), 0.0), 1.0)

    def is_muted(self, bus: str) -> bool:
        """Whether this bus itself is muted, whatever "Master" is."""
        return self._muted_.get(self._known(bus), False)

    def set_muted(self, bus: str, muted: bool) -> None:
        """Silence a bus, or let it be heard again at its volume. Its sounds go on meanwhile."""
        if muted not in (True, False):
            raise GraftwoodError(f"a bus is muted by True or False, not {muted!r:.60}.")
        if self._may_change(bus):
            self._muted_[bus] = bool(muted)

    def _known(self, bus: str) -> str:
        if bus not in self._buses:
            raise GraftwoodError(self._unknown(bus), code="unknown-bus")
        return bus

    def _unknown(self, bus: object) -> str:
        return (
            f"there is no bus {bus!r:.60}.{suggest(str(bus), self._buses)} A mod adds its own "
            "with `buses = [...]` in mod.toml."
        )

    def _may_change(self, bus: str) -> bool:
        """A frame that a rewind plays again must not undo what the player has chosen since."""
        self._known(bus)
        return not self._is_replaying()

    def _declare_(self, buses: Iterable[str]) -> None:
        """What was set for a bus is kept while its mod is away."""
        self._buses = tuple(dict.fromkeys((*BUSES, *buses)))
        while self._warned:  # any change may have fixed them
            self._problems.find(self._warned.pop(), [])

    def _check_(self, bus: object, place: Callable[..., Problem] | None = None) -> None:
        """Warn of a sound whose bus is absent, at `place(message)` or else at the calling mod."""
        if bus not in self._buses and (key := ("bus", repr(bus))) not in self._warned:
            message = f'{self._unknown(bus)} It plays through "{MASTER}".'
            problem = place(message) if place else problem_in(callers(), message, "")
            self._warned.add(key)
            self._problems.find(key, [replace(problem, warning=True, code="unknown-bus")])

    def _gain_(self, bus: str) -> float:
        gain = 1.0
        for each in {MASTER, bus} if bus in self._buses else {MASTER}:
            gain *= 0.0 if self.is_muted(each) else self.get_volume(each)
        return gain
