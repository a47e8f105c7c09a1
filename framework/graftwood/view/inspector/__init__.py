"""The inspector, on F1. Until that is pressed, nothing else of this package or of imgui is read."""

from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError

if TYPE_CHECKING:
    from graftwood.timeline.transport import Transport
    from graftwood.view.inspector.inspector import Inspector
    from graftwood.view.loop import Loop
    from graftwood.view.window import Window


class Launcher:
    """Puts the inspector on F1. A replay passes the `transport` that is already playing."""

    def __init__(self, window: "Window", loop: "Loop", transport: "Transport | None" = None):
        self.inspector: Inspector | None = None
        self._window, self._loop, self._transport = window, loop, transport
        window.controls.shortcuts["f1"] = lambda: window.attempt(self.open)

    def open(self) -> None:
        if self.inspector is None:
            try:
                from graftwood.view.inspector.inspector import Inspector

                self.inspector = Inspector(self._window, self._loop, self._transport)
            except Exception as error:  # a missing library or a driver's refusal must not end play
                raise GraftwoodError(
                    f"the inspector cannot start: {error}. It needs the packages imgui-bundle "
                    "and PyOpenGL."
                ) from error
        self.inspector.open()
