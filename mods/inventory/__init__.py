"""Items, which scenes count, give and take as flags. docs/quests.md is the guide."""

from graftwood import Game, hookimpl
from mods.quests import apply

from .bag import LOSSES, REWARDS, Bag, Item
from .widgets import Contents, Pockets

__all__ = ["Bag", "Contents", "Item", "Pockets"]


@hookimpl(optional=True)
def on_encounter_end(game: Game, foe: str, won: bool) -> None:
    table = REWARDS if won else LOSSES
    apply(game, table.get(foe, table.get("other", [])))
