"""A partner, and what is remembered about the pair."""

from dataclasses import dataclass

from graftwood import Node, Vector2
from graftwood.tactics import Battle, Unit


class Story(Node):
    """How far the player has got with the pair. It outlasts the battle, and is saved."""

    rematch: bool = False
    beaten: bool = False


@dataclass
class Fight:
    """On a battle. The scene `rematch` sets `rematch`, and so does the saved flag."""

    rematch: bool = False
    has_partners: bool = False


class Partner(Unit):
    criticals = False
    offset = Vector2(0, -22)
    farewell: str = "This is not over!"

    @property
    def partner(self) -> "Partner | None":
        return next((other for other in self.grid.entities(Partner) if other is not self), None)


def is_first_fight(battle: Battle) -> bool:
    in_rematch = battle.has_data(Fight) and battle.data(Fight).rematch
    return not (in_rematch or battle.game.autoload(Story).rematch)
