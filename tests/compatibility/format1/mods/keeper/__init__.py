"""Holds one of everything that a save of format 1 can hold."""

import enum
from dataclasses import dataclass

from graftwood import Node, Signal, Sprite


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


@dataclass
class Note:
    text: str = ""
    by: Node | None = None


class Keeper(Sprite):
    mood: Mood = Mood.CALM
    things: dict = {}
    log: list[str] = []
    rang = Signal()

    def _process(self, dt):
        self.x += 1

    def note(self, text):
        self.log.append(text)


def ring(keeper, text):
    keeper.note(text)
    keeper.rang.emit()
