"""The win and lose screens."""

from graftwood import HBoxContainer, Label, PanelContainer, VBoxContainer

from .controls import controls_of
from .theme import GOLD, GREY, PANEL, RED, WoodButton

SHOWN_AFTER = 45


class Ending(PanelContainer):
    style = PANEL
    padding = 14
    visible = False
    autofocus = True
    frames_since: int = 0

    def _process(self, dt: float) -> None:
        if controls_of(self).battle.result and not self.visible:
            self.frames_since += 1
            if self.frames_since >= SHOWN_AFTER:
                self.fill()
                self.show()

    def fill(self) -> None:
        battle = controls_of(self).battle
        won = battle.result == "won"
        rows = self.add_child(VBoxContainer(name="Rows", separation=6))
        title, color = ("Victory!", GOLD) if won else ("Defeat", RED)
        rows.add_child(Label(name="Title", text=title, font_size=24, color=color, align="center"))
        rounds = f"{battle.round} round{'s' * (battle.round > 1)}"
        rows.add_child(
            Label(text=f"{'Won in' if won else 'Held out for'} {rounds}.", align="center")
        )
        dealt = [f"{who} dealt {sum(by.values())}" for who, by in battle.damage_dealt.items()]
        rows.add_child(Label(text="\n".join(dealt), color=GREY, align="center"))
        buttons = rows.add_child(HBoxContainer(name="Buttons", alignment="center"))
        choices = ["Continue"] if self.game.suspended_scenes else ["Fight again", "Quit"]
        for choice in choices:
            button = buttons.add_child(WoodButton(name=choice, text=choice, width=72, height=22))
            button.pressed.connect(self.choose, choice)

    def choose(self, choice: str) -> None:
        controls_of(self).battle.close()
        if choice == "Fight again":
            self.game.restart_scene()
        elif choice == "Quit":
            self.game.quit()
