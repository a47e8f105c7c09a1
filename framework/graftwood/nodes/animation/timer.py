"""A countdown as a node."""

import inspect
from collections.abc import Coroutine, Mapping
from typing import Any, Literal, overload

from graftwood.nodes.checks import check_fields
from graftwood.scene.clock import frames, to_frames
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.signals import Signal


class Timer(Node):
    """Emits `timeout` every `wait_time` seconds once started, or only once with `one_shot`.

    `autostart` starts it when it is ready, and `paused` holds it. For one call that needs no
    node of its own, `node.after` is simpler.
    """

    wait_time: float = 1.0
    one_shot: bool = False
    autostart: bool = False
    paused: bool = False

    _frames_left: int = 0
    _started_on: int = -1

    timeout = Signal()

    @property
    def time_left(self) -> float:
        return frames(self._frames_left)

    @overload
    def start(self, action: float | None = None, /) -> None: ...
    @overload
    def start(self, action: Coroutine[Any, Any, Any]) -> Routine: ...
    def start(self, action: Any = None) -> Routine | None:
        """Count down from the top. A number of seconds becomes the new `wait_time`.

        Given a coroutine, it starts that as any node does.
        """
        if inspect.iscoroutine(action):
            return super().start(action)
        seconds = self.wait_time if action is None else action
        self._frames_left, self.wait_time = to_frames(seconds), float(seconds)
        self._started_on = self._tree.frame if self._tree else -1
        return None

    def stop(self) -> None:
        self._frames_left = 0

    def is_stopped(self) -> bool:
        return self._frames_left == 0

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        super()._validate(values)
        check_fields(values, wait_time=to_frames)

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready" and self.autostart:
            self.start()

    def _advance(self, dt: float) -> None:
        if self.paused or not self._frames_left or self._started_on == self.game._tree.frame:
            return
        self._frames_left -= 1
        if not self._frames_left:
            if not self.one_shot:
                self._frames_left = to_frames(self.wait_time)
            self.timeout.emit()
