"""The bag as the player sees it: a strip on the HUD, and a page of the pause menu."""

from graftwood import (
    GridContainer,
    HBoxContainer,
    Label,
    PanelContainer,
    StyleBox,
    TextureRect,
    VBoxContainer,
)

from .bag import Bag, Item

INK, GOLD, RED = "#1f1a2e", "#ffd75e", "#ff8f7a"
NEWS_SECONDS = 3.0


class Pockets(VBoxContainer):
    """What is in the bag, and under that what has just come or gone."""

    anchor = "top_right"
    margin = (0, 30, 6, 0)
    sound: str = ""
    shown: list[tuple[str, int]] = []

    def _ready(self) -> None:
        strip = PanelContainer(name="Strip", style=StyleBox(INK), padding=2, anchor="top_right")
        strip.visible, strip.mouse_filter = False, "ignore"
        self.add_child(strip).add_child(HBoxContainer(name="Items", separation=2))

    def _enter_tree(self) -> None:
        for line in self.get_children(Label):  # old news, from before this scene was left
            line.queue_free()

    def _process(self, dt: float) -> None:
        bag = self.game.autoload(Bag)
        while bag.news:
            item, change = bag.news.pop(0)
            if isinstance(item, Item):
                self.announce(item, change)
        if (held := [(item.icon, item.count) for item in bag.contents]) != self.shown:
            self.shown, self.get_node("Strip", PanelContainer).visible = held, bool(held)
            row = self.get_node("Strip/Items")
            for child in row.get_children():
                child.queue_free()
            for icon, count in held:
                row.add_child(TextureRect(texture=icon))
                row.add_child(Label(text=str(count), valign="center", visible=count > 1))

    def announce(self, item: Item, change: int) -> None:
        text, color = f"{change:+} {self.game.tr(item.text)}", GOLD if change > 0 else RED
        line = Label(text=text, auto_translate=False, color=color, outline=INK, align="right")
        self.add_child(line).after(NEWS_SECONDS, line.queue_free)
        if change > 0 and self.sound:
            self.game.play_sound(self.sound)


class Contents(GridContainer):
    columns = 4
    separation = 6

    def _ready(self) -> None:
        for item in self.game.autoload(Bag).contents:
            self.add_child(TextureRect(texture=item.icon))
            self.add_child(Label(text=item.text, color=GOLD, valign="center"))
            self.add_child(Label(text=str(item.count), align="right", valign="center"))
            self.add_child(Label(text=item.hint, autowrap=True, width=240, valign="center"))
        if not self.get_children():
            self.add_child(Label(text="There is nothing in it yet."))
