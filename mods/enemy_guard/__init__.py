"""It shields itself and those beside it. Oil loosens its grip."""

from graftwood import hookimpl
from graftwood.ai import Brain, cooldown, do, selector, sequence
from graftwood.tactics import Blow
from mods.battle_walkers import Brawler, advance, close_in, strike


class Guard(Brawler):
    title = "Guard"
    description = "Shields itself and its neighbours. In oil it loses its grip, and hits softly."
    sheet = "art_cast:guard.json"
    color = "#72c8e0"
    role = "tank"
    health = 12
    power = 4
    brain = "enemy_guard:guard"
    shield: int = 1

    @property
    def has_grip(self) -> bool:
        return not self.finds("cell_oily:Oily")


lunge = cooldown(2, do(strike, "Lunge", 1, name="lunge"), unit="turns")
brain = Brain("guard", sequence(close_in, selector(lunge, do(strike, "Jab"), advance)))


@hookimpl
def modify_damage_taken(blow: Blow, amount: float) -> float | None:
    target = blow.target
    for guard in target.grid.entities(Guard):
        is_near = guard is target or guard.cell.is_adjacent(target.cell)
        if is_near and guard.team == target.team and guard.has_grip:
            return max(amount - guard.shield, min(amount, 1))
    return None


@hookimpl(key=Guard)
def modify_damage_dealt(blow: Blow, amount: float) -> float | None:
    return amount // 2 if isinstance(blow.source, Guard) and not blow.source.has_grip else None
