"""What type checkers know of `game.hook`. A game's typings/ has a version with its mods' hooks."""

from graftwood.hooks.calls import EngineHookCalls
from graftwood.hooks.dispatch import Hook

class HookCalls(EngineHookCalls):
    def __getattr__(self, name: str) -> Hook: ...
