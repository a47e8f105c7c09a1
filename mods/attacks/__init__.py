"""Attack styles. A new one is an implementation of `do_attack`, keyed by its name."""

from . import melee, shots
from .styles import attack, do_attack, finish_attack

__all__ = ["attack", "do_attack", "finish_attack", "melee", "shots"]
