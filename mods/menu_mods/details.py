"""The right half of the mods screen: one mod, and all that a player can do with it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from graftwood import CheckBox, Control, Label, VBoxContainer
from graftwood.player import ModInfo, ModManager
from mods.menus import DIM, GOLD, RED, Menus, button, named, paragraph, picture, refilled, row

from .options import OptionRow
from .refusals import attempt

THIS_SCREEN = "menu_mods"
PAUSE_MENU, TITLE = "menu_pause", "menu_title"
MOST_NAMED = 20


def linked(first: str, links: Iterable[tuple[str, str]]) -> list[str]:
    """All that `first` leads to, directly or not."""
    after: dict[str, list[str]] = {}
    for source, target in links:
        after.setdefault(source, []).append(target)
    found = [first]
    for name in found:
        found += [other for other in after.get(name, ()) if other not in found]
    return found[1:]


class Details(VBoxContainer):
    mod: ModInfo | None = None

    padding = 2

    def show_mod(self, mod: ModInfo | None) -> None:
        """An option that the player is at stays as it is, since its row keeps `mod` up to date."""
        if mod != self.mod or not self.get_children():
            self.mod = mod
            with refilled(self):
                if mod:
                    self.fill(mod)
                else:
                    self.add_child(Label(text="Choose a mod from the list.", color=DIM))

    def fill(self, mod: ModInfo) -> None:
        words = VBoxContainer(expand=True, separation=1, alignment="center")
        words.add_child(named(mod.name, color=GOLD))
        by = self.game.tr("by {authors}").format(authors=", ".join(mod.authors))
        words.add_child(named(f"{mod.version}  {by if mod.authors else ''}", color=DIM))
        icon = picture(mod.icon, 24, 24, visible=bool(mod.icon))
        self.add_child(row("Head", icon, words))
        if mod.description:
            self.add_child(paragraph(mod.description))
        for problem in mod.problems:
            self.add_child(paragraph(problem, color=RED))
        buttons = self.add_child(row("Buttons", separation=3))
        if mod.version or not mod.problems or mod.id.isidentifier():
            switch = buttons.add_child(
                CheckBox(name="On", text="On", button_pressed=mod.is_enabled)
            )
            switch.toggled.connect(self.switch, mod.id)
        buttons.add_child(Control(expand=True))
        if mod.is_running:
            for later in (False, True):
                text = "Later" if later else "Earlier"
                move = buttons.add_child(button(text, self.move, mod.id, later, text=text))
                move.tooltip_text = "A mod that loads later wins where two change the same thing."
        if mod.added_by_player:
            buttons.add_child(button("Remove", self.ask_to_remove, mod, text="Remove"))
        self.focus_mode = "none" if buttons.get_children()[1:] else "all"
        for option in mod.options:
            line = OptionRow(name=f"option {option.name}".replace("/", " "))
            self.add_child(line).fill(option, mod.settings[option.name])
            line.changed.connect(self.set_option, mod.id, option.name)
        if mod.options:
            self.add_child(button("Reset", self.reset, mod.id, text="Reset options"))

    def switch(self, is_on: bool, name: str) -> None:
        """What it needs is switched on with it, and what needs it is switched off."""
        self.get_node("Buttons/On", CheckBox).button_pressed = not is_on  # until it has happened
        mods, tr = {mod.id: mod for mod in ModManager(self.game).all()}, self.game.tr
        needs = [(mod.id, need) for mod in mods.values() for need in mod.requires]
        others = linked(name, needs if is_on else [(need, mod) for mod, need in needs])
        others = [other for other in others if other in mods and mods[other].is_enabled != is_on]
        menus, switches = self.game.autoload(Menus), dict.fromkeys((name, *others), is_on)
        if THIS_SCREEN in switches and not is_on:
            menus.ask(
                self.game.tr("This stays on"),
                tr("The mods screen needs it, and you could not come back."),
            )
        elif not is_on and (ways := self.ways_here()) and ways <= switches.keys():
            menus.ask(
                self.game.tr("This stays on"),
                tr("It is your last way to the mods screen, and you could not come back."),
            )
        elif others:
            heading = tr("It needs these, which are off:") if is_on else tr("These mods need it:")
            names = ", ".join(mods[other].name for other in others[:MOST_NAMED])
            if more := len(others[MOST_NAMED:]):
                names += tr(", and {count} more").format(count=more)
            question = self.game.tr("Switch them all on?" if is_on else "Switch them all off?")
            dialog = menus.ask(question, f"{heading} {names}")
            dialog.add_choice(
                self.game.tr("Switch on" if is_on else "Switch off"), self.switch_all, switches
            )
        else:
            self.switch_all(switches)

    def ways_here(self) -> set[str]:
        """The running mods whose menus lead to this screen."""
        has_title = self.game.config.title_scene.startswith(f"{TITLE}:")
        return {*self.game.mods} & ({PAUSE_MENU, TITLE} if has_title else {PAUSE_MENU})

    def switch_all(self, switches: dict[str, bool]) -> None:
        with attempt(self.game) as mods:
            mods.set_enabled(switches)

    def move(self, name: str, later: bool) -> None:
        with attempt(self.game) as mods:
            mods.move(name, later)

    def set_option(self, value: Any, name: str, option: str) -> None:
        before = self.mod
        self.mod = None  # so that a value which is refused is not left on show
        with attempt(self.game) as mods:
            mods.set_option(name, option, value)
            if before:
                self.mod = replace(before, settings=before.settings | {option: value})
        if self.mod is None:
            self.show_mod(before)

    def reset(self, name: str) -> None:
        with attempt(self.game) as mods:
            mods.reset_options(name)

    def ask_to_remove(self, mod: ModInfo) -> None:
        text = self.game.tr("{name} will be deleted. Your saves keep what belongs to it.")
        dialog = self.game.autoload(Menus).ask(
            self.game.tr("Remove this mod?"), text.format(name=mod.name)
        )
        dialog.add_choice(self.game.tr("Remove"), self.remove, mod.id)

    def remove(self, name: str) -> None:
        with attempt(self.game) as mods:
            mods.uninstall(name)
