"""A countdown as a node."""

import inspect
from collections.abc import Coroutine, Mapping
from typing import Any, Literal, overload

from graftwood.game import runtime_of
from graftwood.nodes.checks import check_fields
from graftwood.scene.clock import frames, to_frames
from graftwood.scene.fields import stored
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

    _frames_left_: int = stored(0, "_frames_left")
    _started_on_: int = stored(-1, "_started_on")

    timeout = Signal()

    @property
    def time_left(self) -> float:
        """The seconds until `timeout`; 0 while it is stopped."""
        return frames(self._frames_left_)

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
        self._frames_left_, self.wait_time = to_frames(seconds), float(seconds)
        self._started_on_ = self._tree_.frame if self._tree_ else -1
        return None

    def stop(self) -> None:
        """Stop counting, without a `timeout`."""
        self._frames_left_ = 0

    def is_stopped(self) -> bool:
        """Whether it is not counting down."""
        return self._frames_left_ == 0

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, wait_time=to_frames)

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready" and self.autostart:
            self.start()

    def _advance_(self, dt: float) -> None:
        if (
            self.paused
            or not self._frames_left_
            or self._started_on_ == runtime_of(self.game).tree.frame
        ):
            return
        self._frames_left_ -= 1
        if not self._frames_left_:
            if not self.one_shot:
                self._frames_left_ = to_frames(self.wait_time)
            self.timeout.emit()
