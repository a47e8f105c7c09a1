"""Advance nodes of one kind in one loop, where several follow each other in the tree.

A class whose `_advance_` only hands the node to the static `_advance_all_(nodes, dt)` beside it
is given whole runs. That takes nodes one at a time, so an exception is the last one's.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from graftwood.scene.node import Node

Loop = Callable[[Iterable[Any], float], None]
Run = tuple[Loop, list[Node]]

_RUN = re.compile(rb"([^\0])\1{3,}")


def process_each(nodes: Iterable[Node], dt: float) -> None:
    for node in nodes:
        if node._inside_:
            node._process(dt)


def advance_each(nodes: Iterable[Node], dt: float) -> None:
    for node in nodes:
        if node._inside_:
            node._advance_(dt)


class Loops(dict[type, bytes]):
    """By class, one byte that numbers the loop for its nodes."""

    def __init__(self) -> None:
        self._loops: list[Loop] = [advance_each]

    def __missing__(self, cls: type) -> bytes:
        owner = next(base for base in cls.__mro__ if "_advance_" in vars(base))
        loop = vars(owner).get("_advance_all_", advance_each)
        if loop not in self._loops:
            self._loops.append(loop)
        self[cls] = bytes([self._loops.index(loop)])
        return self[cls]

    def of(self, node: Node) -> bytes:
        return self[type(node)]

    def runs(self, nodes: list[Node], numbers: bytearray) -> list[Run]:
        """`nodes` in their order, cut wherever another loop takes over."""
        found: list[Run] = []
        done = 0
        for run in _RUN.finditer(numbers):
            start, stop = run.span()
            found += (advance_each, nodes[done:start]), (self._loops[run[1][0]], nodes[start:stop])
            done = stop
        return [*found, (advance_each, nodes[done:])]
