"""Seeded generators. Named streams keep looks apart from outcomes."""

import base64
import struct
from random import Random

RULES = "rules"
_STATE = struct.Struct("<625I")

StreamState = tuple[str, float | None]


class Chance:
    """One game's generators, each seeded from the game's seed and its own name."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._streams: dict[str, Random] = {}
        self._unused: dict[str, object] = {}

    def stream(self, name: str) -> Random:
        if name not in self._streams:
            self._streams[name] = Random()
            self._rewind(name)
        return self._streams[name]

    def _rewind(self, name: str) -> None:
        self._streams[name].seed(f"{self.seed}/{name}")
        self._unused[name] = self._streams[name].getstate()

    def state(self) -> dict[str, StreamState]:
        """The streams that have been drawn from. Merely asking for one is no change of state."""
        states = {name: stream.getstate() for name, stream in sorted(self._streams.items())}
        return {
            name: (base64.b64encode(_STATE.pack(*state[1])).decode(), state[2])
            for name, state in states.items()
            if state != self._unused[name]
        }

    def set_state(self, seed: int, states: dict[str, StreamState]) -> None:
        self.seed = seed
        for name in self._streams:
            self._rewind(name)
        for name, (words, gauss) in states.items():
            self.stream(name).setstate((3, _STATE.unpack(base64.b64decode(words)), gauss))
