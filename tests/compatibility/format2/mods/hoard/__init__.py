"""The game of the format 2 files, which must go on opening them: leave it as it is."""

import collections
import datetime
import enum
import fractions
import pathlib

import numpy as np

from graftwood import Node2D, frames, wait


class Power(enum.Flag):
    JUMP = enum.auto()
    SWIM = enum.auto()
    DIG = enum.auto()


def treasures():
    return [
        Power.JUMP | Power.DIG,
        collections.deque([1, 2], 3),
        collections.Counter("aab"),
        collections.defaultdict(list, a=[1]),
        datetime.date(2001, 2, 3),
        fractions.Fraction(1, 3),
        pathlib.PurePosixPath("a/b"),
        np.float32(0.5),
        1 + 2j,
        Power,
    ]


class Hoarder(Node2D):
    things: list = []
    grabs: int = 0

    def _ready(self):
        self.things = treasures()

    def _process(self, dt):
        if self.game.input.is_just_pressed("grab"):
            self.start(self.grab())

    async def grab(self):
        await wait(frames(30))
        self.grabs += 1
