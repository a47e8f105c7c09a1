"""The main loop: 60 steps to a second of real time, and a picture after each."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from graftwood.game import runtime_of
from graftwood.scene.clock import DT
from graftwood.view import systems

if TYPE_CHECKING:
    from graftwood.game import Game
    from graftwood.view.window import Window

_MOST_STEPS = 4
"""Steps to one picture. A machine that needs more plays slowly, and never spirals."""

_EARLY = DT / 8
"""A display's beat wobbles. A step this much ahead of time is taken, and not waited for."""

_BREATH = 0.0005
_SWITCH_INTERVAL = 0.0005
"""A file event passes through three threads, each of which waits this long for a busy game.
At Python's default of 5 ms, that alone would make an edit miss a frame or two."""


class Loop:
    """Runs a game in a window, or with none.

    `step` is called once a tick. Replace it to pause, slow down or replay; what replaces it
    should call `game.poll()` on ticks when it takes no step, so that edits still arrive.
    """

    def __init__(self, game: "Game", window: "Window | None" = None, *, fast: bool = False) -> None:
        self.game, self.window, self.fast = game, window, fast
        self.step: Callable[[], object] = game.step
        self.after_step: list[Callable[[], object]] = []
        self.ticks = 0
        self.stopped = False

    def run(self, ticks: int | None = None) -> None:
        """Play until the game quits, Ctrl-C is pressed, or `ticks` have passed."""
        game, window = self.game, self.window

        def going() -> bool:
            return not (self.stopped or game.quitting or self.ticks == ticks)

        with self._in_charge():
            due = time.perf_counter()

            def frame() -> bool:
                nonlocal due
                if not self.fast:
                    wait = due - time.perf_counter()
                    time.sleep(wait if wait > _EARLY else _BREATH)
                if window:
                    window.pump()
                for _ in range(_MOST_STEPS):
                    if not going():
                        break
                    self.step()
                    for listener in self.after_step:
                        listener()
                    self.ticks += 1
                    due += DT
                    if self.fast or due > time.perf_counter() - _EARLY:
                        break
                else:
                    due = max(due, time.perf_counter() - DT)
                if window:
                    window.show()
                else:
                    runtime_of(game).cues.clear()
                return going()

            if going():
                systems.repeat(frame, window is not None)

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        """Ctrl-C ends the game between two frames. A second one ends it at once."""

        def interrupt(*_: object) -> None:
            if self.stopped:
                raise KeyboardInterrupt
            self.stopped = True

        main = threading.current_thread() is threading.main_thread()
        signals = (signal.SIGINT, signal.SIGTERM) if main else ()
        handlers = {number: signal.signal(number, interrupt) for number in signals}
        interval = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            yield
        finally:
            sys.setswitchinterval(interval)
            for number, handler in handlers.items():
                signal.signal(number, handler)
