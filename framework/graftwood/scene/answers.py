"""What a frame learns from outside the game, such as a list of saves, kept for its replay.

A menu is made of nodes, so what it shows is state. A frame that is played again gets the answers
that it had, and so plays the same on a machine with other saves, mods and volumes.
"""

import json
from collections import deque
from collections.abc import Callable
from typing import Any

from graftwood.base.problems import GraftwoodError

ANSWER = "answer:"
"""A recording holds each as an input that starts with this."""


class Answers:
    def __init__(self, is_replaying: Callable[[], bool]) -> None:
        self._is_replaying = is_replaying
        self.listeners: list[Callable[[str], None]] = []
        self.supplied: dict[str, deque[list[Any]]] = {}
        """For the frame that is about to be played again."""

    def supply(self, text: str) -> None:
        question, *outcome = json.loads(text.removeprefix(ANSWER))
        self.supplied.setdefault(question, deque()).append(outcome)

    def ask(self, question: str, function: Callable[[], Any], changes: bool = False) -> Any:
        """What `function` returns, as plain data, or the refusal that it raises.

        One that `changes` something outside never runs in a replay, and its None is not kept.
        """
        if waiting := self.supplied.get(question):
            value, refusal = waiting.popleft()
        elif changes and self._is_replaying():
            return None
        else:
            try:
                value, refusal = function(), ""
            except GraftwoodError as error:
                value, refusal = None, error.problem.message
            if changes and value is None and not refusal:
                return None
            text = json.dumps([question, value, refusal], default=str)
            value = json.loads(text)[1]
            for listener in self.listeners:
                listener(ANSWER + text)
        if refusal:
            raise GraftwoodError(refusal)
        return value
