"""The pause menu. See scenes/pause.toml."""

from graftwood import InputEvent, Node
from mods.menus import Entry, Menus


class Pauser(Node):
    """Opens the menu, unless the scene took the key, or has a node in the group "no_pause"."""

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("pause") and not self.game.get_nodes_in_group("no_pause"):
            event.accept()
            self.game.autoload(Menus).open("menu_pause:pause")


class Resume(Entry):
    def choose(self) -> None:
        self.game.autoload(Menus).close()

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("cancel") and len(self.game.autoload(Menus).screens) == 1:
            event.accept()
            self.choose()


class Restart(Entry):
    """For a game of levels to add by a patch."""

    def choose(self) -> None:
        self.game.autoload(Menus).close()
        self.game.restart_scene()


class Quit(Entry):
    def choose(self) -> None:
        text = self.game.tr("What you have not saved will be lost.")
        self.game.autoload(Menus).ask(self.game.tr("Quit the game?"), text).add_choice(
            self.game.tr("Quit"), self.quit
        )

    def quit(self) -> None:
        self.game.quit()
