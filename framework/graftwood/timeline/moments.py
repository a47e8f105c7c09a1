"""A game between two frames, packed to be kept: its snapshot, and what no snapshot holds."""

import json
import marshal
from dataclasses import dataclass
from typing import Any

import zstandard

from graftwood.base.limits import MEGABYTE
from graftwood.runtime import Runtime
from graftwood.scene.clock import FPS
from graftwood.scene.input import Input, InputEvent
from graftwood.scene.vector import Vector2
from graftwood.state.saves import to_json
from graftwood.state.snapshot import Snapshot, capture, with_rows

Code = dict[str, int]
"""Tells one version of a game's files from another, by mod. It holds within one process."""

Off = dict[tuple[str, int], frozenset[str]]
InputState = dict[str, Any]

_COMPRESSED_BELOW = 2 * MEGABYTE
"""What is larger is mostly columns of floats, which take long to compress and gain little."""

_NO_REFERENCES = 2
"""The version of `marshal` that keeps no table of what it has seen, which is far quicker."""

_NODES_A_FRAME, _BYTES_A_FRAME = 10, 8_000
"""How much of a keyframe each frame of play pays for."""

_LONGEST_SPACING = 30 * FPS


def code_of(runtime: Runtime) -> Code:
    """By content, so that an edit which is undone or rolled back is the earlier code again."""
    reloader = runtime.reloader
    code = {name: e.content_hash for name, e in reloader.running.editions.items()}
    chosen = repr((reloader.applied_choices.order, reloader.applied_choices.settings))
    own = (runtime.config.source, chosen, *runtime.scenes.library.files.values())
    return code | {"": hash(own)}


class Packed:
    """A snapshot as bytes, which can be counted and give the garbage collector nothing to walk.

    The bytes go no further than this user's own recovery file. Saves and recordings hold JSON.
    With `later`, nobody else has the snapshot, and it is packed by steps, or when it is needed.
    """

    def __init__(self, snapshot: Snapshot, later: bool = False) -> None:
        self.blueprints = snapshot["blueprints"]  # all snapshots of a scene share these
        self.has_routines = bool(snapshot["routines"])
        self._loose: Snapshot | None = snapshot | {"blueprints": None}
        self.is_packed = False
        if not later:
            self._pack()

    @property
    def data(self) -> bytes:
        self._pack()
        return self._data

    @property
    def size(self) -> int:
        return len(self.data)

    def is_spaced(self, frames: int) -> bool:
        """Whether another is worth taking so much later. It follows from size, not from a
        clock, so that keyframes fall on the same frames in every run."""
        if frames < FPS:
            return False
        self._pack()
        return frames >= min(self._cost, _LONGEST_SPACING)

    def pack_a_step(self) -> None:
        """As much as one frame should pay for."""
        if (rest := self._loose) is not None:
            try:
                data = marshal.dumps(rest, _NO_REFERENCES)
            except ValueError:  # a subclass of str, such as an enum member for a node's name
                data = marshal.dumps(json.loads(to_json(with_rows(dict(rest)))))
            tables = rest.get("tables", ())
            nodes = len(rest.get("nodes", ())) + sum(len(table["order"]) for table in tables)
            self._cost = max(nodes // _NODES_A_FRAME, len(data) // _BYTES_A_FRAME)
            self._data, self._loose = data, None
        elif not self.is_packed:
            if len(self._data) < _COMPRESSED_BELOW:  # zstandard leaves room for the worst case
                self._data = bytes(memoryview(zstandard.compress(self._data, 1)))
            self.is_packed = True

    def _pack(self) -> None:
        while not self.is_packed:
            self.pack_a_step()

    def unpack(self) -> Snapshot:
        return unpack(self.data, self.blueprints)


def unpack(data: bytes, blueprints: list[Any]) -> Snapshot:
    is_compressed = data.startswith(zstandard.FRAME_HEADER)
    snapshot = marshal.loads(zstandard.decompress(data) if is_compressed else data)
    return with_rows(snapshot) | {"blueprints": blueprints}


@dataclass(frozen=True)
class Moment:
    packed: Packed
    input: InputState
    off: Off
    """The callbacks that faults had switched off."""
    code: Code

    def put_back(self, runtime: Runtime, today: Code) -> None:
        """If the state cannot be moved to today's types, this raises and changes nothing."""

        def before_waking() -> None:
            runtime.requests.clear()  # from `finally` blocks of the routines that were ended
            self.put_back_extras(runtime, today)

        runtime.restore(self.packed.unpack(), before_waking)

    def put_back_extras(self, runtime: Runtime, today: Code) -> None:
        runtime.faults.off = {
            key: mods
            for key, mods in self.off.items()
            if all(self.code.get(mod) == today.get(mod) for mod in mods)
        }
        runtime.tree.changed()
        set_input(runtime.input, self.input)


def moment_of(runtime: Runtime, held: InputState, code: Code) -> Moment:
    packed = Packed(capture(runtime.tree, runtime.chance, indexed=True), later=True)
    return Moment(packed, held, dict(runtime.faults.off), code)


def input_of(source: Input) -> InputState:
    state = source._state_()
    queue = [
        [e.control, e.strength, [*e.position], [*e.pressed_actions], [*e.released_actions]]
        for e in state["queue"]
    ]
    return state | {"queue": queue, "mouse": [*state["mouse"]]}


def set_input(target: Input, state: InputState) -> None:
    queue = [
        InputEvent(control, strength, Vector2(*position), tuple(pressed), tuple(released))
        for control, strength, position, pressed, released in state["queue"]
    ]
    mouse = Vector2(*state["mouse"])
    target._set_state_(state | {"held": dict(state["held"]), "queue": queue, "mouse": mouse})
