"""Brains: behaviour trees and state machines that nest in each other, with functions as leaves.

A brain's shape is code, shared by all who have it. What each node remembers is a few plain values,
keyed by the names of the branches. So saves and rewinds are exact, and an edit lands mid-thought.
"""

from graftwood.ai.brain import Brain, active_states, fail, send
from graftwood.ai.branches import FAILURE, RUNNING, SUCCESS, Branch, Outcome
from graftwood.ai.grafts import graft, prune
from graftwood.ai.library import brain_names, find_brain
from graftwood.ai.mind import BrainPlayer
from graftwood.ai.words import (
    best,
    chance,
    check,
    cooldown,
    do,
    heard,
    invert,
    machine,
    on,
    only_if,
    parallel,
    repeat,
    selector,
    sequence,
    state,
    timeout,
    when,
)
from graftwood.scene.routines import wait

__all__ = [
    "FAILURE",
    "RUNNING",
    "SUCCESS",
    "Brain",
    "BrainPlayer",
    "Branch",
    "Outcome",
    "active_states",
    "best",
    "brain_names",
    "chance",
    "check",
    "cooldown",
    "do",
    "fail",
    "find_brain",
    "graft",
    "heard",
    "invert",
    "machine",
    "on",
    "only_if",
    "parallel",
    "prune",
    "repeat",
    "selector",
    "send",
    "sequence",
    "state",
    "timeout",
    "wait",
    "when",
]
