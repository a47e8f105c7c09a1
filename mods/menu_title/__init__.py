"""The title screen. A game shows it by `title_scene = "menu_title:title"` in its settings."""

from graftwood import Control, Label, Node2D
from mods.menus import Entry, Menus, fit


class Title(Node2D):
    """See scenes/title.toml. The name on it is the game's title, unless a patch gives another."""

    def _ready(self) -> None:
        fit(self.get_node("Layer/Page", Control))
        name = self.get_node("Layer/Page/Rows/Name", Label)
        name.text = name.text or self.game.config.title

    def new_game(self) -> None:
        self.game.start_over()

    def quit(self) -> None:
        self.game.quit()


class ToTitle(Entry):
    """In the pause menu."""

    def _ready(self) -> None:
        self.visible = bool(self.game.config.title_scene)

    def choose(self) -> None:
        text = self.game.tr("What you have not saved will be lost.")
        self.game.autoload(Menus).ask(self.game.tr("Leave this game?"), text).add_choice(
            self.game.tr("Leave"), self.leave
        )

    def leave(self) -> None:
        self.game.start_over(self.game.config.title_scene)
