"""The mod `thinkers` in py_trees. The arguments are how many agents and how many ticks."""

import json
import sys
import time
from types import SimpleNamespace

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector, Sequence


class Every(Behaviour):
    def __init__(self, agent, period, length):
        super().__init__("every")
        self.agent, self.period, self.length = agent, period, length

    def update(self):
        return Status.SUCCESS if self.agent.time % self.period < self.length else Status.FAILURE


class Deed(Behaviour):
    def __init__(self, agent, points, answer):
        super().__init__("deed")
        self.agent, self.points, self.answer = agent, points, answer

    def update(self):
        self.agent.score += self.points
        return self.answer


class GrowOlder(Behaviour):
    def __init__(self, agent):
        super().__init__("grow older")
        self.agent = agent

    def update(self):
        self.agent.time += 1
        return Status.SUCCESS


def tree(agent):
    def sequence(*children):
        return Sequence("sequence", memory=False, children=children)

    choices = [
        sequence(Every(agent, 97, 5), Deed(agent, 1, Status.RUNNING)),
        sequence(Every(agent, 31, 6), Every(agent, 2, 1), Deed(agent, 2, Status.SUCCESS)),
        sequence(Every(agent, 13, 4), Deed(agent, 3, Status.RUNNING)),
        Deed(agent, 4, Status.FAILURE),
        Deed(agent, 5, Status.RUNNING),
    ]
    return sequence(GrowOlder(agent), Selector("selector", memory=False, children=choices))


count, ticks = map(int, sys.argv[1:])
agents = [SimpleNamespace(time=number, score=0) for number in range(count)]
roots = [tree(agent) for agent in agents]
started = time.process_time()
for _ in range(ticks):
    for root in roots:
        root.tick_once()
spent = (time.process_time() - started) / ticks
print(json.dumps({"tick": spent * 1e3, "checksum": sum(agent.score for agent in agents)}))
