"""EN-26. It waits for the player, so it is no routine: it holds the battle, and keeps its place
in fields.
"""

from graftwood import Node, frames
from graftwood.tactics import Battle, Entity
from mods.battle_stage import Speech, show

from .partner import Partner

OFF_STAGE, RUN_FRAMES = 15, 50


class Retreat(Node):
    frames_left: int = 30
    speakers: list[Partner] = []
    has_run: bool = False

    @property
    def battle(self) -> Battle:
        battle = self.get_parent()
        assert isinstance(battle, Battle)
        return battle

    def _ready(self) -> None:
        self.speakers = self.battle.grid.entities(Partner)
        for partner in self.speakers:
            partner.remove_status("status_frozen:Frozen")

    def _process(self, dt: float) -> None:
        self.frames_left -= 1
        if self.frames_left > 0 or self.get_children(Speech):
            return
        if self.speakers:
            if isinstance(speaker := self.speakers.pop(0), Partner):
                self.add_child(Speech(speaker=speaker, text=speaker.farewell))
        elif not self.has_run:
            self.run_off()
        else:
            for enemy in self.battle.units("enemy"):
                enemy.leave()
            self.battle.finish("won")
            self.queue_free()

    def run_off(self) -> None:
        self.has_run, self.frames_left = True, RUN_FRAMES + 1
        grid = self.battle.grid
        exit_x = (grid.width - 1) / 2 + OFF_STAGE
        partners: list[Entity] = [*grid.entities(Partner)]
        show.sound(grid, "flee")
        for partner in partners:
            speed = (exit_x - partner.cell.x) / frames(RUN_FRAMES)
            partner.glide(grid.cell_to_local((exit_x, partner.cell.y)), speed)
