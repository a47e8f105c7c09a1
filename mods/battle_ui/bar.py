"""The buttons: walking, the hero's abilities, the end of the turn, and hard mode."""

from graftwood import Button, HBoxContainer
from mods.battle_rules import Difficulty

from .controls import controls_of
from .theme import GOLD, GREY, WHITE, WoodButton


class ActionBar(HBoxContainer):
    def _process(self, dt: float) -> None:
        controls = controls_of(self)
        battle, hero, abilities = controls.battle, controls.hero, controls.abilities
        self.visible = battle.team == "player" and not (battle.result or battle.scripted)
        if hero is None or not self.visible:
            return self.hide()
        heroes = battle.units("player")
        rows = [
            (
                f"Move {hero.points}",
                "art_battle:icons/move.png",
                hero.points > 0,
                not controls.ability,
            )
        ]
        rows += [
            (f"{key} {each.label}", each.icon, not each.why_unusable(), each is controls.ability)
            for key, each in enumerate(abilities, 1)
        ]
        all_acted = all(each.acted or not each.can_act() for each in heroes)
        rows.append(("E End turn", "art_battle:icons/end_turn.png", True, all_acted))
        for button, (text, icon, usable, picked) in zip(self.buttons(len(rows)), rows, strict=True):
            button.text, button.icon = text, icon
            button.color = GOLD if picked else WHITE if usable else GREY
            button.modulate = (
                (1.25, 1.2, 1.0) if picked and usable else WHITE if usable else "#909090"
            )

    def buttons(self, count: int) -> list[Button]:
        for index in range(len(self.get_children(Button)), count):
            button = self.add_child(WoodButton(name=f"Slot{index}", focus_mode="none", height=24))
            button.pressed.connect(self.press, index)
        for index, button in enumerate(buttons := self.get_children(Button)):
            button.visible = index < count
        return buttons[:count]

    def hovered(self) -> int | None:
        """The index of the button under the mouse."""
        buttons = self.get_children(Button)
        return next((i for i, each in enumerate(buttons) if each.is_hovered()), None)

    def press(self, index: int) -> None:
        controls = controls_of(self)
        if index > len(controls.abilities):
            controls.battle.end_turn()
        else:
            controls.pick(index)


class HardSwitch(WoodButton):
    """Shown until the first turn ends, and again once the battle has."""

    focus_mode = "none"

    def _ready(self) -> None:
        self.pressed.connect(self.switch)

    def switch(self) -> None:
        difficulty = self.game.autoload(Difficulty)
        difficulty.hard = not difficulty.hard

    def _process(self, dt: float) -> None:
        battle, hard = controls_of(self).battle, self.game.autoload(Difficulty).hard
        self.visible = bool(battle.result) or (battle.round == 1 and battle.team == "player")
        self.text = f"H Hard mode: {'on' if hard else 'off'}"
        self.color = GOLD if hard else WHITE
