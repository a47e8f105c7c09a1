"""Let something happen, look at the outcome, and take it back, all within one frame.

A snapshot and a restore would do the same, but cost far more and wait for the frame to end. This
hands each node copies of its values for a while, and then gives it the originals back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import compress, repeat, takewhile
from operator import attrgetter, not_
from typing import Any

from graftwood.game import Game, runtime_of
from graftwood.scene.branches import walk
from graftwood.scene.fields import SCALARS, is_immutable
from graftwood.scene.node import Node
from graftwood.scene.routines import Routine
from graftwood.scene.tree import SceneTree

_OWN = ("_name_", "_groups_", "_connections_", "_waiting_", "_data_")
_own_of = attrgetter(*_OWN)


class _Kept:
    """What one node held as the trial began."""

    def __init__(self, node: Node, copies: dict[int, Any]) -> None:
        self.node, self.children = node, list(node._children_.values())
        layout = type(node)._layout_
        slots = (*layout.stored_slots, *_OWN)
        values = (*layout.row(node)[: len(layout.stored_slots)], *_own_of(node))
        are_scalars = map(SCALARS.__contains__, map(type, values))
        for slot, value in compress(zip(slots, values, strict=True), map(not_, are_scalars)):
            if type(value) in (list, dict) and not value:
                setattr(node, slot, copies.setdefault(id(value), type(value)()))
            elif not is_immutable(value):
                setattr(node, slot, deepcopy(value, copies))
        transients = [field.slot for field in layout.transients]
        self.slots = (*slots, *transients)
        self.values = (*values, *map(getattr, repeat(node), transients))

    def regain_children(self, tree: SceneTree) -> None:
        node, children = self.node, self.children
        if list(node._children_.values()) == children:
            return
        for child in children:
            if child._parent_ is not node:
                Node.reparent(child, node)
        node._children_ = {child._name_: child for child in children}
        tree.changed(node)

    def regain_values(self) -> None:
        list(map(setattr, repeat(self.node), self.slots, self.values))


@contextmanager
def dry_run(game: Game) -> Iterator[None]:
    """A `with` block after which the nodes in the tree, their timers and the dice are as before.

    Its sounds, and its requests to save or to change scene, are dropped. `game.rng` gives other
    rolls than it will afterwards, and the same ones in each block that starts from this moment.
    """
    runtime = runtime_of(game)
    tree, chance = runtime.tree, runtime.chance
    with runtime.faults.running:
        runtime.faults.running.renew()
        copies: dict[int, Any] = {}
        kept = [_Kept(node, copies) for node in walk(tree.top)]
        dice = chance.state()
        queues: list[Any] = [tree.steps, tree.deferred, runtime.requests, runtime.cues]
        queued, doomed = list(map(list, queues)), dict(tree.doomed)
        first_id, paused, routines = tree.next_id, tree.paused, list(tree.routines)
        game.rng.seed(game.rng.random())
        runtime.trials += 1
        try:
            yield
        finally:
            for routine in [each for each in tree.routines if each not in routines]:
                routine.cancel()
            for number in range(first_id, tree.next_id):
                if (node := tree.known.pop(number, None)) and not node._freed_:
                    tree.free(node)
            for each in kept:
                each.regain_children(tree)
            for each in kept:
                each.regain_values()
            for queue, items in zip(queues, queued, strict=True):
                queue.clear()
                queue.extend(items)
            tree.doomed, tree.next_id, tree.paused = doomed, first_id, paused
            chance.set_state(chance.seed, dice)
            runtime.trials -= 1


def hurry_routines(first: Routine) -> None:
    """End the current `wait` of a running routine, and of each one that began after it."""
    routines = runtime_of(first.node.game).tree.routines if first.running else []
    later = list(takewhile(lambda each: each is not first, reversed(routines)))
    for routine in (*later, first):
        if routine._frames_left_:
            routine._resume_(None)
