"""The screens for saving and loading, and the title's Continue."""

from graftwood import Control, Game, GraftwoodError, Label, Node, VBoxContainer
from graftwood.player import ModManager, SaveInfo, SaveSlots
from mods.menus import DIM, RED, Entry, Menus, button, named, picture, refilled, row, screen_of

MOST_NAMED = 12


def listed(game: Game, heading: str, names: list[str]) -> list[str]:
    more = game.tr(", and {count} more").format(count=len(names) - MOST_NAMED)
    text = ", ".join(names[:MOST_NAMED]) + more * (len(names) > MOST_NAMED)
    return [f"{heading} {text}"] if names else []


class Loader(Node):
    """Loads a save, after a question if it was made with other mods."""

    def load(self, save: SaveInfo) -> None:
        game, mods = self.game, {mod.id: mod for mod in ModManager(self.game).all()}
        then = {name: version for name, version in save.mods.items() if not self.is_menu(name)}
        off = [name for name in then if name in mods and not mods[name].is_enabled]
        extra = [name for name in game.mods if name not in then and not self.is_menu(name)]
        absent = [f"{n} {then[n]}" for n in then if n not in game.mods and n not in off]
        newer = [n for n in then if n in game.mods and game.mods[n].version != then[n]]
        changed = [f"{mods[n].name} {then[n]} > {game.mods[n].version}" for n in newer]
        lines = listed(game, game.tr("Switched off now:"), [mods[name].name for name in off])
        lines += listed(game, game.tr("Added since:"), [mods[name].name for name in extra])
        lines += listed(game, game.tr("Missing:"), absent)
        lines += listed(game, game.tr("Other versions:"), changed)
        if not lines:
            self.match(save.file, {})
            return
        lines.append(game.tr("What belongs to an absent mod is kept until it returns."))
        dialog = game.autoload(Menus).ask(self.game.tr("Saved with other mods"), "\n".join(lines))
        if any(not mods[name].added_by_player for name in newer):  # the game itself was updated
            extra = [name for name in extra if mods[name].added_by_player]
        if switches := dict.fromkeys(off, True) | dict.fromkeys(extra, False):
            dialog.add_choice(self.game.tr("Match and load"), self.match, save.file, switches)
        dialog.add_choice(self.game.tr("Load anyway"), self.match, save.file, {})

    def is_menu(self, mod: str) -> bool:
        """An old save must not switch the menus off."""
        return mod == "menus" or mod.startswith("menu_")

    def match(self, file: str, switches: dict[str, bool]) -> None:
        mods = ModManager(self.game)
        if switches:
            there = {mod.id for mod in mods.all()}
            mods.set_enabled({name: is_on for name, is_on in switches.items() if name in there})
        SaveSlots(self.game).load(file)


class Continue(Entry):
    """Loads the newest save. It is hidden while there is none."""

    def _ready(self) -> None:
        self.visible = bool(self.sound_saves())

    def sound_saves(self) -> list[SaveInfo]:
        return [save for save in SaveSlots(self.game).all() if not save.problem]

    def choose(self) -> None:
        for save in self.sound_saves()[:1]:
            self.game.autoload(Loader).load(save)


class Slots(VBoxContainer):
    is_saving: bool = False

    padding = 2
    separation = 3

    def _ready(self) -> None:
        self.fill()

    def fill(self) -> None:
        saves = SaveSlots(self.game).all()
        with refilled(self):
            if self.is_saving:
                name = self.game.tr("Save {number}").format(number=len(saves) + 1)
                self.add_child(button("New", self.name_it, name, "", text="New save"))
            elif not saves:
                self.add_child(Label(text="There is no saved game yet.", align="center", color=DIM))
            for number, save in enumerate(saves):
                delete = button("Delete", self.ask_to_delete, save, text="Delete", anchor="center")
                self.add_child(row(f"Slot{number}", self.card(save), delete))

    def card(self, save: SaveInfo) -> Control:
        card = button("Choose", self.choose, save, text="", expand=True, padding=3)
        card.disabled = bool(save.problem)
        words = VBoxContainer(expand=True, alignment="center", separation=2)
        words.add_child(named(save.name))
        words.add_child(named(save.time, modulate="#ffffffb0"))
        if save.problem:
            words.add_child(Label(text=save.problem, color=RED, clip_text=True))
        photograph = picture(save.picture, 64, 36, texture_filter="linear")
        card.add_child(row("Row", photograph, words, separation=6))
        return card

    def choose(self, save: SaveInfo) -> None:
        if self.is_saving:
            self.name_it(save.name, save.file)
        else:
            self.game.autoload(Loader).load(save)

    def name_it(self, name: str, file: str) -> None:
        heading = self.game.tr("Replace this save" if file else "Name this save")
        self.game.autoload(Menus).ask_name(heading, name, self.write, file)

    def write(self, name: str, file: str) -> None:
        """The menus close first, so that neither the save nor its picture has them."""
        self.game.autoload(Menus).close()
        SaveSlots(self.game).save(name, file)

    def ask_to_delete(self, save: SaveInfo) -> None:
        dialog = self.game.autoload(Menus).ask(
            self.game.tr("Delete this save?"), f"{save.name}\n{save.time}"
        )
        dialog.add_choice(self.game.tr("Delete"), self.delete, save.file)

    def delete(self, file: str) -> None:
        try:
            SaveSlots(self.game).delete(file)
        except GraftwoodError as error:
            screen_of(self).say(str(error))
        self.fill()
