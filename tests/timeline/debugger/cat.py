"""A cat with a brain, for the yard, and a debugger to watch it with."""

from graftwood.view.inspector.session import Session

CAT, PATH = "mods/cat/__init__.py", "/root/Yard/Cat"
CODE = """
from graftwood import Node2D, hookimpl
from graftwood.ai import *

class Cat(Node2D):
    speed: float = 1.0

def is_called(cat):
    return cat.get_node("../Postman").x > 120

def is_hungry(cat):
    return False

def eat(cat):
    pass

def run(cat):
    cat.x += cat.speed * 1
    return RUNNING

brain = Brain("cat", machine(
    state("nap", wait(60), when(is_called, "roam")),
    state("roam", selector(sequence("dine", check(is_hungry), eat), run, reactive=True)),
))

@hookimpl
def console_commands(game):
    def shoo(cat, by=10):
        '''Move a cat away.'''
        cat.x += by
    return {"shoo": shoo}
"""
NODES = """
[[node]]
name = "Cat"
type = "cat:Cat"

[[node]]
name = "Brain"
parent = "Cat"
type = "BrainPlayer"
brain = "cat:cat"
"""
WAKES, END = 91, 150


class Debugger(Session):
    """The inspector without its panels."""

    def run(self, ticks):
        for _ in range(ticks):
            self.act()
            self.watch(0)
            self.transport.tick()

    def lane(self):
        return {tick: thought.state for tick, thought in self.thoughts.ticks.items()}

    def loop(self):
        self.transport.loop(70, END)
        self.run(10)
