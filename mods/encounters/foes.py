"""Who an actor is in battle, and what ground it is met on."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from graftwood.kit import mod_of, type_name
from graftwood.overworld import Actor

NEAR = range(-2, 3)
TELLING = ("flagstone", "ice", "water", "soil", "moss")
"""The grounds that give a place its character, when there is enough of one."""
ENOUGH = 4


@dataclass
class Foe:
    """Data for an actor. `lineup` names who fights for it, and `ground` picks the board."""

    lineup: str = ""
    ground: str = ""


def names_of(actor: Actor) -> list[str]:
    """What its line-up may go by: its own word, then its classes, then its sheet."""
    own = [actor.has_data(Foe) and actor.data(Foe).lineup, getattr(actor, "foe", "")]
    classes = filter(mod_of, map(type_name, type(actor).__mro__))
    sheet = PurePosixPath(actor.sheet.rpartition(":")[2]).stem
    return [name for name in (*own, *classes, sheet) if name and isinstance(name, str)] or ["other"]


def ground_near(actor: Actor) -> str:
    if actor.has_data(Foe) and actor.data(Foe).ground:
        return actor.data(Foe).ground
    if (terrain := actor.world.terrain) is None:
        return "grass"
    x, _, z = actor.place
    cells = (terrain.get_cell(x + dx, z + dz) for dx in NEAR for dz in NEAR)
    counts = Counter("water" if cell.kind == "water" else cell.name for cell in cells)
    telling = max(TELLING, key=counts.__getitem__)
    return telling if counts[telling] >= ENOUGH else terrain.get_cell(x, z).name
