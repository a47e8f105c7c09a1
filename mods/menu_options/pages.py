"""The pages for sound, the window and the language."""

from graftwood import CheckBox, Control, HSlider, Label, OptionButton, VBoxContainer
from graftwood.player import Preferences
from mods.menus import row

LARGEST_WINDOW = 2560


def labelled(*controls: Control, text: str) -> Control:
    return row(
        text.replace("/", " "), Label(name="Label", text=text, width=96, valign="center"), *controls
    )


class Volumes(VBoxContainer):
    padding = 2

    def _ready(self) -> None:
        now = Preferences(self.game)
        for bus in self.game.audio.buses:
            percent = round(100 * now.get_volume(bus))
            slider = HSlider(name="Volume", value=percent, step=5, expand=True)
            number = Label(name="Number", text=f"{percent}%", width=30, valign="center")
            mute = CheckBox(name="Mute", text="Mute", button_pressed=now.is_muted(bus))
            slider.value_changed.connect(self.set_volume, bus, number)
            mute.toggled.connect(self.set_muted, bus)
            text = "All sound" if bus == "Master" else "Effects" if bus == "SFX" else bus
            self.add_child(labelled(slider, number, mute, text="Music" if bus == "Music" else text))

    def set_volume(self, percent: float, bus: str, number: Label) -> None:
        number.text = f"{round(percent)}%"
        if bus in self.game.audio.buses:
            self.game.audio.set_volume(bus, percent / 100)

    def set_muted(self, is_on: bool, bus: str) -> None:
        if bus in self.game.audio.buses:
            self.game.audio.set_muted(bus, is_on)


class General(VBoxContainer):
    padding = 2

    def _ready(self) -> None:
        game, now = self.game, Preferences(self.game)
        full = CheckBox(name="Value", button_pressed=now.full_screen)
        full.toggled.connect(self.set_full_screen)
        self.add_child(labelled(full, text="Full screen"))

        width, height = game.config.viewport
        scales = range(1, min(max(LARGEST_WINDOW // width, 1), 8) + 1)
        sizes = [game.tr("Usual"), *(f"{width * scale} x {height * scale}" for scale in scales)]
        size = OptionButton(
            name="Value", items=tuple(sizes), selected=min(now.window_scale, len(scales))
        )
        size.item_selected.connect(self.set_window_scale)
        self.add_child(labelled(size, text="Window size"))

        codes, names = list(game.locale.languages), list(game.locale.languages.values())
        chosen = codes.index(game.locale.language) if game.locale.language in codes else 0
        language = OptionButton(
            name="Value", items=tuple(names), selected=chosen, auto_translate=False
        )
        language.item_selected.connect(self.set_language, codes)
        self.add_child(labelled(language, text="Language"))
        size.width = language.width = 110

        modder = CheckBox(name="Value", button_pressed=now.modder_mode)
        modder.text = "F1 inspects, and problems show in full"
        modder.toggled.connect(self.set_modder_mode)
        self.add_child(labelled(modder, text="Modder's mode"))

    def set_full_screen(self, is_on: bool) -> None:
        Preferences(self.game).full_screen = is_on

    def set_window_scale(self, scale: int) -> None:
        Preferences(self.game).window_scale = scale

    def set_language(self, index: int, codes: list[str]) -> None:
        self.game.locale.language = codes[index]

    def set_modder_mode(self, is_on: bool) -> None:
        Preferences(self.game).modder_mode = is_on
