"""A zip that is dropped on the window, on any screen or none."""

import re

from graftwood import Node
from graftwood.player import ModManager
from mods.menus import Menus

from .listing import ModList
from .refusals import attempt

MOST_LINES = 40


def name_of(file: str) -> str:
    return re.split(r"[/\\]", file)[-1]


class Installer(Node):
    process_mode = "always"

    def _process(self, dt: float) -> None:
        """One at a time, if several were dropped together."""
        is_asking = any(screen.is_dialog for screen in self.game.autoload(Menus).screens)
        if not is_asking and (file := ModManager(self.game).take_dropped()):
            self.offer(file)

    def offer(self, file: str) -> None:
        game = self.game
        with attempt(game, name_of(file)) as mods:
            lines = mods.preview(file)
            if len(lines) > MOST_LINES:
                lines[MOST_LINES:] = [game.tr("And {n} more.").format(n=len(lines) - MOST_LINES)]
            warning = game.tr(
                "A mod is code. It can do anything on this computer that you can, so install it "
                "only if you trust who made it."
            )
            text = "\n".join([warning, "", f"{name_of(file)}:", *lines])
            dialog = game.autoload(Menus).ask(self.game.tr("Install this?"), text)
            dialog.add_choice(self.game.tr("Install"), self.install, file)
            dialog.get_node("Frame/Rows/Foot/Back").grab_focus()  # a held Jump must not say yes

    def install(self, file: str) -> None:
        menus = self.game.autoload(Menus)
        with attempt(self.game, name_of(file)) as mods:
            mods.install(file)
            if not menus.find_children(ModList):
                menus.open("menu_mods:mods")
