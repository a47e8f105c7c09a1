"""Recorded events: inputs, inspector edits, changes of scene or language, and loads.

With a keyframe, these give every later frame.
"""

from dataclasses import dataclass
from typing import Any

from graftwood.modding.translation import SET_LANGUAGE
from graftwood.runtime import Runtime
from graftwood.scene.answers import ANSWER
from graftwood.scene.vector import Vector2
from graftwood.scenefile.keys import Key, nearest_node
from graftwood.timeline.moments import Moment, Packed

START = "start"
CALLS = {START: 1, "change_scene": 1, "push_scene": 1, "pop_scene": 0, "restart_scene": 0}
"""What a `Call` may name, and how many names each takes."""
CALLS[SET_LANGUAGE] = CALLS["leave_for"] = CALLS["start_over"] = 1


@dataclass(frozen=True, slots=True)
class Feed:
    """A control, typed text or a rebinding, as `Input.feed` takes them; or an answer."""

    control: str
    strength: float
    position: Vector2 | None

    def apply(self, runtime: Runtime) -> None:
        if self.control.startswith(ANSWER):
            runtime.answers.supply(self.control)
        else:
            runtime.input.feed(self.control, self.strength, self.position)


@dataclass(frozen=True, slots=True)
class FieldEdit:
    """One value set in the inspector. `key` and `written` are as a scene file has them.

    The node goes by its path, because other code may number the nodes otherwise.
    """

    path: str
    key: str
    written: Any

    def apply(self, runtime: Runtime) -> None:
        node = runtime.tree.top.get_node(self.path)
        key = Key(runtime.tree.catalog, type(node), self.key)
        with runtime.faults.running:
            key.set(node, key.read(self.written, nearest_node(node)))


@dataclass(frozen=True, slots=True)
class Call:
    """A change of scene or language. It is kept by name, as a scene may start a routine at once."""

    method: str
    args: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if CALLS.get(self.method) != len(self.args):
            raise ValueError(f"{self.method!r:.40} is no change of scene")

    def apply(self, runtime: Runtime) -> None:
        with runtime.faults.running:
            if self.method == START:
                runtime.show_file(*self.args)
            elif self.method == SET_LANGUAGE:
                runtime.locale.language = self.args[0]
            else:
                getattr(runtime, self.method)(*self.args)


@dataclass(frozen=True, slots=True)
class Load:
    """A saved game as it was read, since its file may have been written over by now."""

    packed: Packed
    input: dict[str, Any] | None = None
    """What was held at the time. A recording file leaves it out."""

    def apply(self, runtime: Runtime) -> None:
        runtime.faults.off = {}  # so that the load closes no problem a second time
        runtime.load(self.packed.unpack())


@dataclass(frozen=True, slots=True)
class Write:
    """The state after a change that cannot be played again: a program's, or a hang's."""

    moment: Moment
    cut_short: bool = False


@dataclass(frozen=True, slots=True)
class Check:
    """What a recording file says the state was here: its hash, and how its outline had changed."""

    hash: str
    changes: dict[str, dict[str, Any] | None]


Event = Feed | FieldEdit | Call | Load | Write | Check
