"""One of a mod's `[options]`, as the control that suits it."""

import json
from typing import Any

from graftwood import (
    CheckBox,
    HSlider,
    Label,
    LineEdit,
    Option,
    OptionButton,
    Signal,
    VBoxContainer,
)
from mods.menus import DIM, row


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class OptionRow(VBoxContainer):
    changed = Signal()

    option: Option | None = None
    value: Any = None

    separation = 1

    def fill(self, option: Option, value: Any) -> None:
        self.option, self.value = option, value
        label = Label(text=option.label[:100], width=72, clip_text=True, valign="center")
        line = self.add_child(row("Line", label))
        if isinstance(value, bool):
            box = line.add_child(CheckBox(name="Value", button_pressed=value))
            box.toggled.connect(self.give)
        elif option.choices and isinstance(value, list):
            for choice in option.choices:
                box = CheckBox(text=as_text(choice), button_pressed=choice in value, clip_text=True)
                self.add_child(box).toggled.connect(self.tick, choice)
        elif option.choices:
            choices = list(option.choices)
            menu = OptionButton(name="Value", items=tuple(map(as_text, choices)), expand=True)
            menu.selected, menu.clip_text = choices.index(value) if value in choices else 0, True
            line.add_child(menu).item_selected.connect(self.pick, choices)
        elif option.min is not None and option.max is not None and option.max - option.min < 1e9:
            step = 1 if type(option.default) is int else (option.max - option.min) / 100
            slider = HSlider(name="Value", min_value=option.min, max_value=option.max, expand=True)
            slider.step, slider.value = option.step or step, value
            slider.value_changed.connect(self.slide)
            slider.drag_ended.connect(self.let_go)
            line.add_child(slider)
            line.add_child(Label(name="Number", text=f"{value:g}", width=28, valign="center"))
        else:
            field = line.add_child(LineEdit(name="Value", text=as_text(value), expand=True))
            field.max_length = max(field.max_length, len(as_text(value)))
            field.text_submitted.connect(self.typed)
            field.focus_exited.connect(self.left_field)
        if option.description:
            self.add_child(Label(text=option.description[:1000], color=DIM, autowrap=True))

    def give(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            self.changed.emit(value)

    def tick(self, is_on: bool, choice: Any) -> None:
        self.give([item for item in self.value if item != choice] + [choice] * is_on)

    def pick(self, index: int, choices: list[Any]) -> None:
        self.give(choices[index])

    def slide(self, value: float) -> None:
        """Each change reloads the mod, so a drag counts only once it ends."""
        self.get_node("Line/Number", Label).text = f"{round(value, 9):g}"
        if not self.game.input.is_pressed("click"):
            self.let_go()

    def let_go(self) -> None:
        value = self.get_node("Line/Value", HSlider).value
        is_whole = self.option and type(self.option.default) is int
        self.give(round(value) if is_whole else round(value, 9))

    def left_field(self) -> None:
        if self.is_inside_tree():
            self.typed(self.get_node("Line/Value", LineEdit).text)

    def typed(self, text: str) -> None:
        """What is not of the right kind is handed on as text, to be refused with the reason."""
        is_text = self.option and isinstance(self.option.default, str)
        try:
            self.give(text if is_text else json.loads(text))
        except ValueError:
            self.give(text)
