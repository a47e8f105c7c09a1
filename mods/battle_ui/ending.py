"""The win and lose screens."""

from graftwood import (
    ColorRect,
    GridContainer,
    HBoxContainer,
    Label,
    PanelContainer,
    TextureRect,
    VBoxContainer,
)
from graftwood.tactics import Battle

from .cards import Card
from .controls import controls_of
from .theme import GOLD, GREY, PANEL, RED, WHITE, WoodButton, lightened

try:
    from mods.battle_partners import Partner

    HAS_PARTNERS = True
except ImportError:
    HAS_PARTNERS = False

SHOWN_AFTER = 60


class Ending(ColorRect):
    anchor = "full_rect"
    color = "#1f1a2e90"
    visible = False
    frames_since: int = 0
    have_fled: bool = False

    def _process(self, dt: float) -> None:
        battle = controls_of(self).battle
        if not battle.result or self.visible:
            return
        if HAS_PARTNERS and battle.result == "won" and not self.frames_since:
            self.have_fled = any(partner.hp for partner in battle.grid.get_children(Partner))
        self.frames_since += 1
        if self.frames_since >= SHOWN_AFTER:
            self.fill(battle)
            self.show()
            self.create_tween().tween_property(self, "modulate", WHITE, 0.2, start="#fffdf200")

    def fill(self, battle: Battle) -> None:
        panel = PanelContainer(name="Panel", style=PANEL, padding=14, anchor="center")
        rows = self.add_child(panel).add_child(VBoxContainer(name="Rows", separation=8, width=170))
        won = battle.result == "won"
        title, color = ("Victory!", GOLD) if won else ("Defeat", RED)
        rows.add_child(Label(name="Title", text=title, font_size=24, color=color, align="center"))
        verdict = "They ran off after" if self.have_fled else "Won in" if won else "Held out for"
        verdict += f" {battle.round} round{'s' * (battle.round > 1)}."
        rows.add_child(Label(name="Verdict", text=verdict, align="center"))
        table = rows.add_child(GridContainer(name="Heroes", columns=3, separation=3))
        for card in controls_of(self).find_children(Card):
            if not card.is_enemy:
                dealt = sum(battle.damage_dealt.get(card.title, {}).values())
                face = TextureRect(texture=card.portrait, modulate=WHITE if card.unit else GREY)
                name = Label(text=card.title, color=lightened(card.color), expand=True)
                table.add_child(face)
                for label in (name, Label(text=f"{dealt} damage", color=GREY, align="right")):
                    table.add_child(label).valign = "center"
        buttons = HBoxContainer(name="Buttons", alignment="center", autofocus=True)
        rows.add_child(buttons)
        again = "Rematch" if self.have_fled else "Fight again"
        for choice in ["Continue"] if self.game.suspended_scenes else [again, "Quit"]:
            button = buttons.add_child(WoodButton(name=choice, text=choice, width=72, height=22))
            button.pressed.connect(self.choose, choice)

    def choose(self, choice: str) -> None:
        controls_of(self).battle.close()
        if choice == "Quit":
            self.game.quit()
        elif choice != "Continue":
            self.game.restart_scene()
