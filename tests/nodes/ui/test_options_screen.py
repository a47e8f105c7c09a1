"""A mod's screen of every widget, in use through a reload, a rewind and the mod's removal."""

import shutil

import pytest

from tests.helpers import edit

SCREEN = """
class Options(CanvasLayer):
    told: list = []

    def _ready(self):
        tabs = self.add_child(TabContainer(name="Tabs", width=160, autofocus=True))
        rows = tabs.add_child(ScrollContainer(name="Page", height=40)).add_child(
            VBoxContainer(name="Rows")
        )
        tabs.add_child(RichTextLabel(name="About", text="[b]Inn[/b]"))
        rows.add_child(HSlider(name="Volume")).value_changed.connect(self.tell)
        rows.add_child(CheckBox(name="Mute", text="Mute")).toggled.connect(self.tell)
        rows.add_child(LineEdit(name="Name")).text_changed.connect(self.tell)
        size = rows.add_child(OptionButton(name="Size", items=("S", "M", "L")))
        size.item_selected.connect(self.tell)
        self.get_node("Tabs/Page/Rows/Volume").grab_focus()

    def tell(self, what):
        self.told.append(what)
"""


@pytest.mark.parametrize("mishap", ["reload", "rewind", "load", "removal"])
def test_the_player_carries_on_in_an_open_list(play, tmp_path, mishap):
    game, file = play(SCREEN, "Options m:Options", record=True)

    def tap(*controls):
        for control in controls:
            for strength in (1, 0):
                game.input.feed(control, strength)
                game.step()

    tap("right", "down", "enter", "down")
    game.input.type_text("Zoë")
    tap("down", "enter", "down")
    scrolled = game.get_node("Options/Tabs/Page").scroll_vertical
    if mishap == "reload":
        edit(file, "    def tell", "    extra: int = 0\n\n    def tell")
    elif mishap == "rewind":
        tap("down", "enter", "up", "backspace")
        game.rewind(8)
    elif mishap == "load":
        game.save(tmp_path / "save")
        tap("down", "enter", "up", "backspace")
        game.load(tmp_path / "save")
    else:
        shutil.move(file.parent, tmp_path / "away")
        game.refresh()
        game.step(3)
        shutil.move(tmp_path / "away", file.parent)
        game.refresh()
        size = game.get_node("Options/Tabs/Page/Rows/Size")
        assert not size.is_open()  # as for any screen that was hidden meanwhile
        size.grab_focus()
        tap("enter", "down")
    game.refresh()
    assert game.get_node("Options/Tabs/Page").scroll_vertical == scrolled > 0
    tap("enter", "up", "backspace")
    assert game.get_node("Options").told == [5, True, "Zoë", 1, "Zo"]
    assert list(game.problems) == []
