"""Profiles: named sets of switches, order and options, one of which is in use."""

from graftwood import Label, OptionButton, VBoxContainer
from graftwood.player import ModManager
from mods.menus import DIM, Entry, Menus, button, refilled, row

from .refusals import attempt


class ProfileButton(Entry):
    width = 0

    def _ready(self) -> None:
        if foot := self.get_parent():
            foot.move_child(self, -2)


class Profiles(VBoxContainer):
    def _ready(self) -> None:
        self.fill()

    def fill(self) -> None:
        names = ModManager(self.game).profiles
        with refilled(self):
            text = "A profile remembers which mods are on, their order and their options."
            self.add_child(Label(text=text, autowrap=True, color=DIM))
            menu = OptionButton(name="Choice", items=tuple(names), selected=0, expand=True)
            menu.auto_translate, menu.clip_text = False, True
            menu.item_selected.connect(self.pick, names)
            self.add_child(row("InUse", Label(text="In use", valign="center"), menu))
            self.add_child(button("New", self.ask_for_name, text="New, as a copy of this"))
            self.add_child(button("Pack", self.pack, text="Pack it for a friend"))
            self.add_child(
                button(
                    "Delete", self.ask_to_delete, names[0], text="Delete", disabled=not names[1:]
                )
            )

    def pick(self, index: int, names: list[str]) -> None:
        self.game.call_deferred(self.use, names[index])  # once its list has shut

    def ask_for_name(self) -> None:
        self.game.autoload(Menus).ask_name(self.game.tr("Name the profile"), "", self.copy)

    def copy(self, name: str) -> None:
        name, tr = " ".join(name.split()), self.game.tr
        if name in ModManager(self.game).profiles:
            text = self.game.tr('There is a profile called "{name}". Choose another name.')
            self.game.autoload(Menus).ask(tr("Nothing was changed"), text.format(name=name))
        else:
            self.use(name)

    def use(self, name: str) -> None:
        with attempt(self.game) as mods:
            mods.use_profile(name)
        self.fill()

    def pack(self) -> None:
        with attempt(self.game) as mods:
            text = self.game.tr("A friend drops this file on their game's window:")
            self.game.autoload(Menus).ask(self.game.tr("Packed"), f"{text}\n{mods.pack_profile()}")

    def ask_to_delete(self, name: str) -> None:
        dialog = self.game.autoload(Menus).ask(self.game.tr("Delete this profile?"), name)
        dialog.add_choice(self.game.tr("Delete"), self.delete)

    def delete(self) -> None:
        with attempt(self.game) as mods:
            mods.delete_profile()
        self.fill()
