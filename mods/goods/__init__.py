"""What fights are for. patch.toml has the rewards and the shop."""

from graftwood import hookimpl, this_mod
from graftwood.tactics import Entity
from mods.inventory import Item
from mods.quests import apply, get_flag

HONEY_HEALS: int = this_mod().settings["honey_heals"]


class Berry(Item):
    text = "Berry"
    hint = "Won in fights, and dropped in a defeat. Bombus takes them for honey."
    icon = "art_cast:berry.png"


class Honey(Item):
    text = "Honey"
    hint = "A hero who starts a turn below half health drinks it, and is healed."
    icon = "art_cast:honey.png"


@hookimpl("on_turn_start")
def drink_honey(entity: Entity) -> None:
    is_in_need = entity.team == "player" and entity.hp < entity.max_hp / 2
    if is_in_need and get_flag(entity.game, "goods:Honey"):
        apply(entity.game, ["goods:Honey -= 1"])
        entity.heal(HONEY_HEALS)
