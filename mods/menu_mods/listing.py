"""The left half of the mods screen: a search, the player's mods, and the game's own, folded."""

from graftwood import Button, Control, HBoxContainer, Label, LineEdit
from graftwood.player import ModInfo, ModManager
from mods.menus import DIM, GOLD, RED, button, named, refilled, row, screen_of, zoom_of

from .details import Details

PAGE = 50
LOOK_EVERY = 10
"""Frames between looks at whether any mod has changed."""


class ModList(HBoxContainer):
    mods: list[ModInfo] = []
    revision: int = 0
    chosen: str | None = None
    shows_own: bool = False
    most: int = PAGE
    """Rows in each of the two groups."""

    def _ready(self) -> None:
        across = self.game.config.viewport[0] // zoom_of(self.game)
        self.get_node("Left", Control).width = min(160, across * 3 // 8)
        self.look()
        screen_of(self).say(self.game.tr("Drop a mod's zip on the window to install it."))
        self.get_node("Left/Scroll/Rows", Control).grab_focus()

    def _process(self, dt: float) -> None:
        if self.game.frame % LOOK_EVERY == 0:
            self.look()

    def look(self) -> None:
        manager = ModManager(self.game)
        if (revision := manager.revision) != self.revision:
            known = {mod.id for mod in self.mods}
            self.revision, self.mods = revision, manager.all()
            new = [mod for mod in self.mods if mod.id not in known and mod.added_by_player]
            if new or self.chosen not in [mod.id for mod in self.mods]:
                failing = [mod for mod in self.mods if mod.problems and not known]
                self.chosen = next((mod.id for mod in failing + new), None)
            self.fill()

    def search(self, text: str) -> None:
        self.most = PAGE
        self.fill()

    def fill(self) -> None:
        words = self.get_node("Left/Search", LineEdit).text.casefold().split()
        found = [mod for mod in self.mods if matches(mod, words)]
        theirs, own = ([m for m in found if m.added_by_player == kind] for kind in (True, False))
        is_open, tr = self.shows_own or bool(words), self.game.tr
        with refilled(rows := self.get_node("Left/Scroll/Rows", Control)):
            heading = tr("Your mods ({count})").format(count=len(theirs))
            rows.add_child(Label(text=heading, color=DIM, auto_translate=False))
            self.add_rows(rows, theirs)
            text = "+-"[is_open] + " " + tr("The game's own ({count})").format(count=len(own))
            rows.add_child(button("Own", self.fold, text=text, align="left", clip_text=True))
            self.add_rows(rows, own if is_open else [mod for mod in own if mod.problems])
        chosen = next((mod for mod in self.mods if mod.id == self.chosen), None)
        self.get_node("Right/Details", Details).show_mod(chosen)

    def add_rows(self, rows: Control, mods: list[ModInfo]) -> None:
        for mod in mods[: self.most]:
            color = "#ffffff" if mod.is_enabled else "#ffffff90"
            state = Label(text="on" if mod.is_enabled else "off", color=color)
            if mod.problems:
                state = Label(text="problem", color=RED, outline="#17132a")
            name = named(mod.name, expand=True, color=GOLD if mod.id == self.chosen else color)
            card: Button = button(f"mod {mod.id}", self.choose, mod.id, text="", padding=(4, 2))
            card.add_child(row("Row", name, state))
            rows.add_child(card)
        if len(mods) > self.most:
            text = self.game.tr("{count} more").format(count=len(mods) - self.most)
            rows.add_child(button("More", self.show_more, mods[self.most].id, text=text))

    def fold(self) -> None:
        self.shows_own = not self.shows_own
        self.fill()

    def show_more(self, first: str) -> None:
        self.most += PAGE
        self.fill()
        self.get_node(f"Left/Scroll/Rows/mod {first}").grab_focus()

    def choose(self, mod: str) -> None:
        self.chosen = mod
        self.fill()
        self.get_node("Right/Details").grab_focus()


def matches(mod: ModInfo, words: list[str]) -> bool:
    text = " ".join([mod.id, mod.name, mod.description, *mod.authors]).casefold()
    return all(word in text for word in words)
