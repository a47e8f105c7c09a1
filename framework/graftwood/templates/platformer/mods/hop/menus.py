"""The look of all menus, and the menu that winning and losing share."""

from collections.abc import Callable

from graftwood import Button, CanvasLayer, Label, Node2D, StyleBox, Theme


class Look(Theme):
    """Of every button in the game. mod.toml lists it under `autoload`."""

    button_style: StyleBox = StyleBox("#3f8a45", "#1f1a2e", corner_radius=3, bevel=0.3)
    focus_sound: str = "hop:sounds/select.wav"
    press_sound: str = "hop:sounds/confirm.wav"


class Menu(CanvasLayer):
    """A heading, a line of text and some choices, over a dimmed game. See scenes/menu.toml."""

    heading: str = ""
    text: str = ""

    def _ready(self) -> None:
        self.get_node("Shade/Box/Rows/Heading", Label).text = self.heading
        self.get_node("Shade/Box/Rows/Text", Label).text = self.text
        box = self.get_node("Shade/Box")
        box.create_tween().tween_property(box, "scale", 1, 0.2, start=0.6, trans="back", ease="out")

    def add_choice(self, text: str, action: Callable[[], None]) -> Button:
        choice = Button(name=text, text=text, width=96)
        self.get_node("Shade/Box/Rows").add_child(choice)
        choice.pressed.connect(action)
        return choice


def open_menu(parent: Node2D, heading: str, text: str) -> Menu:
    menu: Menu = parent.game.instantiate("hop:menu", heading=heading, text=text)
    return parent.add_child(menu)
