"""The inspector, on F1. Until that is pressed, nothing else of this package or of imgui is read."""

from typing import TYPE_CHECKING

from graftwood.base.problems import log
from graftwood.view.messages import PROBLEM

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
        window.controls.shortcuts["f1"] = window.for_modders(self.open)

    def open(self) -> None:
        try:
            from graftwood.view.inspector.inspector import Inspector

            self.inspector = self.inspector or Inspector(self._window, self._loop, self._transport)
            self.inspector.open()
        except Exception as error:  # a missing library or a driver's refusal must not end play
            needs = "It needs the packages imgui-bundle and PyOpenGL."
            refuse(self._window, f"The inspector cannot start: {error}. {needs}")


def refuse(window: "Window", message: str) -> None:
    log.error("%s", message)
    window.renderer.messages.say(message, PROBLEM)
