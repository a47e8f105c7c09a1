"""The buttons: walking, the hero's abilities, the end of the turn, and hard mode."""

from typing import NamedTuple

from graftwood import Canvas, HBoxContainer, drawn, measure_text
from mods.battle_rules import Difficulty

from .controls import Controls, controls_of
from .theme import GOLD, WHITE, KeyButton, key_of

BOOT = "art_battle:icons/move.png"
BUTTON_FRAME = 45
"""The width of a button less that of its text."""


class Face(NamedTuple):
    key: str
    text: str
    icon: str
    usable: bool
    picked: bool


class Slot(KeyButton):
    picked: bool = drawn(False)

    def _draw(self, canvas: Canvas) -> None:
        super()._draw(canvas)
        if self.picked:
            canvas.draw_rect((0, 0, *self.size), GOLD, filled=False)


class ActionBar(HBoxContainer):
    def _process(self, dt: float) -> None:
        controls = controls_of(self)
        battle = controls.battle
        self.visible = bool(controls.hero) and not (battle.result or battle.scripted)
        if not (self.visible and controls.changed):
            return
        faces = faces_of(controls)
        wanted = sum(measure_text(face.text).size.x + BUTTON_FRAME for face in faces)
        is_crowded = wanted > self.game.config.viewport[0]
        for slot, face in zip(self.slots(len(faces)), faces, strict=True):
            slot.key, _, slot.icon, _, slot.picked = face
            slot.text = face.text if not is_crowded else "" if face.icon else face.text[:3]
            slot.color = GOLD if face.picked else WHITE
            slot.modulate = WHITE if face.usable else "#9090a0"

    def slots(self, count: int) -> list[Slot]:
        for index in range(len(self.get_children(Slot)), count):
            self.add_child(Slot(name=f"Slot{index}")).pressed.connect(self.press, index)
        for index, slot in enumerate(slots := self.get_children(Slot)):
            slot.visible = index < count
        return slots[:count]

    def hovered(self) -> int | None:
        """The index of the button under the mouse."""
        return next(
            (i for i, slot in enumerate(self.get_children(Slot)) if slot.is_hovered()), None
        )

    def press(self, index: int) -> None:
        controls = controls_of(self)
        if index <= len(controls.abilities):
            controls.pick(index)
        elif controls.is_choosing:
            controls.end_turn()


def faces_of(controls: Controls) -> list[Face]:
    game, battle, picked = controls.game, controls.battle, controls.ability
    points = controls.hero.points if controls.hero else 0
    walk, end = key_of(game, "battle_move"), key_of(game, "battle_end_turn")
    faces = [Face(walk, f"Move {points}", BOOT, points > 0, points > 0 and not picked)]
    for number, each in enumerate(controls.abilities, 1):
        key, usable = str(number) if number < 10 else "", not each.why_unusable()
        wait = each.ready_on_round - battle.round if each.cooldown else 0
        text = f"{each.label} ({wait})" if wait > 0 else each.label
        faces.append(Face(key, text, each.icon, usable, each is picked))
    is_due = controls.is_asking or not controls.waiting()
    return [*faces, Face(end, "End turn", "art_battle:icons/end_turn.png", True, is_due)]


class HardSwitch(KeyButton):
    """Shown in the player's first turn, and again once the battle is over."""

    shortcut = "battle_hard"

    def _ready(self) -> None:
        self.pressed.connect(self.switch)

    def switch(self) -> None:
        difficulty = self.game.autoload(Difficulty)
        difficulty.hard = not difficulty.hard

    def _process(self, dt: float) -> None:
        battle = controls_of(self).battle
        self.visible = bool(battle.result) or (battle.round == 1 and battle.team == "player")
        if self.visible:
            hard = self.game.autoload(Difficulty).hard
            self.key = key_of(self.game, self.shortcut)
            self.text = f"Hard mode: {'on' if hard else 'off'}"
            self.color = GOLD if hard else WHITE
