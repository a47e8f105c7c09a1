"""A sniper. It will not spit at what fog hides."""

from graftwood.ai import Brain, chance, do, selector, sequence
from graftwood.tactics import Unit
from mods.battle_walkers import Sniper, advance, shoot, take_aim


class Spitter(Sniper):
    title = "Spitter"
    description = "Spits venom or sap from afar, at the weakest hero. It cannot aim into fog."
    sheet = "art_cast:spitter.json"
    color = "#a9d36a"
    health = 8
    power = 3
    brain = "enemy_spitter:spitter"

    def targets(self) -> list[Unit]:
        return list(filter(self.can_target, super().targets()))


venom = do(shoot, "Venom seed", "status_poison:Poison", name="venom")
sap = do(shoot, "Sap seed", "", "cell_sticky:Sticky", name="sap")
brain = Brain("spitter", sequence(take_aim, selector(chance((1, venom), (1, sap)), advance)))
