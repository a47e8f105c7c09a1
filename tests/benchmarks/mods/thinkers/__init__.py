"""Agents with a tree of 15 nodes. `programs/py_trees_agents.py` builds the same of py_trees."""

from graftwood import Node
from graftwood.ai import RUNNING, Brain, check, selector, sequence


class Thinker(Node):
    time: int = 0
    score: int = 0


def every(period, length):
    return check(lambda agent: agent.time % period < length)


def deed(points, answer=None):
    def act(agent):
        agent.score += points
        return answer

    return act


def grow_older(agent):
    agent.time += 1


brain = Brain(
    "agent",
    sequence(
        grow_older,
        selector(
            sequence(every(97, 5), deed(1, RUNNING), reactive=True),
            sequence(every(31, 6), every(2, 1), deed(2), reactive=True),
            sequence(every(13, 4), deed(3, RUNNING), reactive=True),
            deed(4, False),
            deed(5, RUNNING),
            reactive=True,
        ),
        reactive=True,
    ),
)
