import pytest

from graftwood import (
    Button,
    CheckBox,
    Control,
    HSlider,
    Label,
    LineEdit,
    OptionButton,
    RichTextLabel,
    ScrollContainer,
    TabContainer,
    VBoxContainer,
)
from tests.helpers import notices


def chord(ui, *keys):
    """All within one frame, as a quick hand on a slow machine does it."""
    for key in keys:
        ui.game.input.feed(key)
    for key in reversed(keys):
        ui.game.input.feed(key, 0)
    ui.game.step()


def write(ui, text):
    ui.game.input.type_text(text)
    ui.game.step()


def reloaded(ui, tmp_path):
    before = ui.game.state_hash()
    ui.game.save(tmp_path / "save")
    ui.game.load(tmp_path / "save")
    assert ui.game.state_hash() == before


@pytest.fixture
def view(ui):
    rows = VBoxContainer(name="Rows", separation=0, autofocus=True)
    for number in range(30):
        rows.add_child(Button(name=f"R{number}", text="Row", height=20))
    view = ui.add(ScrollContainer(y=20, width=80, height=52), rows)
    ui.game.step()
    return view


def test_a_list_scrolls_by_wheel_and_bar_and_stops_at_its_ends(ui, view, tmp_path):
    assert view.size == (80, 52)
    ui.point((10, 30))
    ui.tap("wheel:up", "wheel:down", "wheel:down")
    assert view.scroll_vertical == 48 and not ui.world.events
    reloaded(ui, tmp_path)
    ui.point((76, 28))
    ui.feed("mouse:left")
    ui.point((20, 99))
    ui.feed("mouse:left", 0)
    assert view.scroll_vertical == 600 - 50 and ui.world.told == []
    with view.batch_layout():
        for row in view.get_node("Rows").get_children()[3:]:
            row.hide()
    assert view.scroll_vertical == 10


def test_a_row_that_is_scrolled_out_of_view_cannot_be_clicked(ui, view):
    view.scroll_vertical = 40
    ui.click((10, 10))
    ui.click((10, 90))
    ui.click((10, 25))
    assert ui.world.told == ["R2"]


def test_the_focus_walks_a_list_to_its_end_and_enters_it_at_a_row_in_view(ui, view):
    back = ui.add(Button(name="Back", y=74, width=80, height=10))
    ui.tap(*["pad:dpdown"] * 4)
    assert (ui.focus, view.scroll_vertical) == ("R4", 50)
    ui.tap("pagedown")
    assert ui.focus == "R6"
    back.grab_focus()
    ui.tap("up")
    assert ui.focus in ("R6", "R7")
    view.get_node("Rows/R29").grab_focus()
    ui.tap("down")
    assert ui.focus == "Back"


def test_a_list_that_is_emptied_in_one_frame_is_laid_out(ui, view):
    rows = view.get_node("Rows").get_children()
    for row in rows[:-1]:
        row.queue_free()
    ui.game.step()
    assert rows[-1].y == 0


def test_a_slider_is_dragged_and_stepped(ui):
    slider = ui.add(HSlider(x=10, width=107, max_value=1, step=0.01, value=0.1))
    slider.value_changed.connect(ui.world.tell)
    ui.point((63.5, 5))
    ui.feed("mouse:left")
    ui.point((190, 60))
    ui.feed("mouse:left", 0)
    ui.point((20, 5))
    ui.tap("right", "pad:dpleft")
    assert ui.world.told == [0.5, 1, 0.95]
    ui.feed("left")
    ui.game.step(200)
    assert slider.value == 0


def test_a_box_is_ticked_by_mouse_or_gamepad(ui):
    box = ui.add(CheckBox(name="Box", text="Music"))
    box.toggled.connect(ui.world.tell)
    ui.click(box)
    ui.tap("pad:a")
    assert ui.world.told == [True, "Box", False, "Box"]


def test_a_drop_down_is_chosen_from_or_shut_and_is_saved_while_open(ui, tmp_path):
    option = ui.add(OptionButton(name="Size", items=tuple("abcdefghijkl"), selected=10))
    option.item_selected.connect(ui.world.tell)
    option.grab_focus()
    ui.tap("pad:a", "pad:dpup")
    reloaded(ui, tmp_path)
    ui.tap("pad:a")
    assert ui.world.told == ["Size", 9] and ui.focus == "Size"
    ui.tap("enter", "up", "escape")
    assert not option.is_open()
    ui.tap("enter")
    ui.click((190, 90))
    assert (option.is_open(), option.get_selected_text(), ui.world.events) == (False, "j", [])
    ui.click(option)
    ui.click(next(row for row in option.find_children(Button) if row.text == "i"))
    assert option.selected == 8 and option.get_children() == []
    ui.tap("enter")
    option.hide()
    ui.game.step()
    assert not option.is_open()


def test_tabs_turn_by_click_keys_and_shoulders_and_keep_their_size(ui):
    first, second = Button(name="One", height=40), Label(name="Two")
    tabs = ui.add(TabContainer(name="Tabs"), first, second)
    tabs.tab_changed.connect(ui.world.tell)
    size = tabs.size
    first.grab_focus()
    ui.tap("pad:rightshoulder")
    assert (first.visible, second.visible, tabs.size, ui.focus) == (False, True, size, "Tabs")
    ui.tap("left", "down")
    assert ui.focus == "One"
    ui.click((50, 8))
    chord(ui, "ctrl", "tab")
    assert ui.world.told == [1, 0, 1, 0]
    first.queue_free()
    ui.game.step()
    assert second.visible


def test_a_tooltip_comes_to_the_mouse_or_the_focus_and_stays_in_the_viewport(ui, tmp_path):
    def tips():
        return [tip.text for tip in ui.layer.find_children(Label)]

    menu = VBoxContainer(anchor="bottom_right")
    buttons = [Button(name=n, text=n, tooltip_text=f"All about {n}") for n in "AB"]
    ui.add(menu, *buttons)
    ui.click(buttons[1])
    ui.point(buttons[1])
    assert tips() == []
    ui.game.step(40)
    reloaded(ui, tmp_path)
    x, y, width, height = menu.find_children(Label)[0].get_screen_rect()
    assert tips() == ["All about B"] and x + width <= 200 and y + height <= 100
    ui.tap("up")
    ui.game.step(40)
    assert tips() == ["All about A"]
    ui.game.paused = True
    ui.game.step()
    assert tips() == []


@pytest.fixture
def line(ui):
    line = ui.add(LineEdit(name="Name", width=80, autofocus=True))
    ui.game.step()
    return line


def test_a_line_is_typed_selected_cut_and_submitted(ui, line, tmp_path):
    line.text_submitted.connect(ui.world.tell)
    ui.add(Button(y=30))
    ui.tap("s", "space")
    write(ui, "old cafe\u0301 door")
    chord(ui, "ctrl", "shift", "left")
    reloaded(ui, tmp_path)
    chord(ui, "ctrl", "x")
    assert (line.text, ui.game.input._copied_) == ("old café ", "door")
    ui.tap("backspace", "home", "delete")
    chord(ui, "shift", "right")
    write(ui, "Ba")
    ui.tap("enter")
    assert ui.world.told == ["Bad café"] and ui.world.events == []
    ui.tap("end")
    ui.feed("backspace")
    ui.game.step(60)
    assert line.text == ""


def test_the_mouse_places_the_caret_drags_a_selection_and_picks_a_word(ui, line):
    line.text = "11 22 33"
    ui.point((17, 8))
    ui.feed("mouse:left")
    ui.point((150, 50))
    ui.feed("mouse:left", 0)
    assert line.get_selected_text() == "22 33"
    ui.game.step(30)
    ui.click((22, 8))
    ui.click((22, 8))
    assert line.get_selected_text() == "22"


def test_a_gamepad_alone_fills_in_a_line(ui, line, tmp_path):
    line.text_submitted.connect(ui.world.tell)
    ui.tap("pad:a", "pad:leftstick", "pad:a", "pad:leftstick", "pad:y", "pad:dpdown", "pad:a")
    reloaded(ui, tmp_path)
    ui.tap("pad:a", "pad:x", "pad:b")
    assert (line.text, ui.focus, line.get_children()) == ("Q a", "Name", [])
    ui.tap("pad:a", "pad:dpup", "pad:dpup", "pad:dpleft", "pad:a")
    assert (ui.world.told, ui.world.events) == (["Q a"], [])


def test_the_key_that_brings_the_focus_to_a_line_is_not_typed_into_it(ui):
    line = LineEdit()
    ui.add(VBoxContainer(autofocus=True), Button(), line)
    ui.game.step()
    for key in "sx":
        ui.game.input.feed(key)
        ui.game.input.type_text(key)
        ui.game.input.feed(key, 0)
    ui.game.step()
    assert line.text == "x"


def test_a_huge_paste_of_many_lines_gives_one_line_of_the_most_allowed(ui, line, tmp_path):
    line.text_change_rejected.connect(ui.world.tell)
    write(ui, "\ufeffab\x00\r\n\ud800cd" * 125_000)
    assert line.text == ("ab cd" * 60)[:256] and len(ui.world.told) == 1
    assert "too long" in notices(ui.game)[-1] and line.size.x == 80
    reloaded(ui, tmp_path)


def test_a_name_full_of_markup_stays_text(ui):
    name = "[color=red][img]x:y.png[/img][/color] [lb] [[b]] {0} %s"
    label = ui.add(RichTextLabel(text="[color=gold]Hi[/color] "))
    label.add_text(name)
    assert label.get_parsed_text() == f"Hi {name}" and ui.game.warnings == []
    label.text = "[colour=red]Hi"
    assert label.get_parsed_text() == label.text
    assert "[colour=red] is no tag" in ui.game.warnings[0].message


def test_rich_text_wraps_as_a_label_does_and_is_revealed_by_letter(ui):
    words = "The bridge is out,\nand the ferry leaves at dusk, unbelievablyunbelievably."
    label = ui.add(RichTextLabel(text=words.replace("ferry", "[u]ferry[/u]"), width=60))
    assert label.size == ui.add(Label(text=words, width=60, autowrap=True)).size
    label.revealed.connect(ui.world.tell, "done")
    label.reveal(30)
    ui.game.step(20)
    assert label.visible_characters == 10
    ui.game.step(2 * len(words))
    assert (label.visible_characters, ui.world.told) == (-1, ["done"])


def test_clipped_text_does_not_widen_its_row(ui):
    row = ui.add(VBoxContainer(width=50), Label(text="W" * 99, clip_text=True))
    assert row.size.x == 50 and 40 < row.get_children()[0].get_text_size().x <= 50


@pytest.mark.parametrize("mishap", ["pause", "free", "remove"])
def test_a_held_buttons_downs_and_ups_pair_and_its_release_is_nobodys(ui, mishap):
    button = ui.add(Button(name="Fire", width=30))
    button.button_down.connect(ui.world.tell, "down")
    button.button_up.connect(ui.world.tell, "up")
    ui.point(button)
    ui.feed("mouse:left")
    if mishap == "pause":
        ui.game.paused = True
    else:
        button.queue_free() if mishap == "free" else ui.layer.remove_child(button)
    ui.game.step()
    assert ui.world.told == ["down", "up"]
    ui.game.paused = False
    ui.feed("mouse:left", 0)
    ui.click((100, 80))
    assert ui.world.told == ["down", "up"]
    assert ui.world.events == [("mouse:left", True), ("mouse:left", False)]


def test_a_control_that_is_moved_to_another_parent_keeps_its_drag(ui):
    card = ui.add(Button(name="Card", width=30))
    ui.point(card)
    ui.feed("mouse:left")
    card.reparent(ui.add(Control()))
    ui.game.step()
    ui.feed("mouse:left", 0)
    assert ui.world.told == ["Card"]
