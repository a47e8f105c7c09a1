"""Who fights, by the name of the enemy that the player met."""

from typing import NamedTuple

BRAWLER, SNIPER = "enemy_beetle:Beetle", "enemy_spitter:Spitter"


class Foe(NamedTuple):
    kind: str
    look: str
    health: int


BEETLE, SPITTER = Foe(BRAWLER, "beetle", 9), Foe(SNIPER, "spitter", 6)
MITE, WASP = Foe(BRAWLER, "mite", 4), Foe(SNIPER, "wasp", 5)

DEFAULT = (BEETLE, SPITTER)
LINEUPS: dict[str, tuple[Foe, ...]] = {
    "beetle": (BEETLE, SPITTER, MITE),
    "spitter": (MITE, SPITTER, SPITTER),
    "mite": (MITE, MITE, MITE),
    "wasp": (WASP, WASP),
    "grub": (Foe(BRAWLER, "grub", 8), MITE),
    "mimic": (Foe(BRAWLER, "mimic", 11), SPITTER),
    "guard": (Foe(BRAWLER, "guard", 10), WASP),
    "strider": (Foe(SNIPER, "strider", 8), MITE),
}
