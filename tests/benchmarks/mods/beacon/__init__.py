"""Draws a number that the benchmark edits, and says when each new one is first drawn."""

import time

from graftwood import Node2D, drawn


def number():
    return 0


class Beacon(Node2D):
    wanted: int = drawn(-1)

    def _process(self, dt):
        self.wanted = number()

    def _draw(self, canvas):
        canvas.draw_text(str(self.wanted))
        print("shown", self.wanted, time.monotonic())
