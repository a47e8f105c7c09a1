import math

import pytest

from graftwood import (
    Button,
    Camera2D,
    CanvasLayer,
    ColorRect,
    Control,
    GraftwoodError,
    GridContainer,
    Panel,
    VBoxContainer,
)


def buttons(names):
    return [Button(name=name, text=name) for name in names.split()]


@pytest.fixture
def menu(ui):
    menu = ui.add(VBoxContainer(anchor="center", autofocus=True), *buttons("Play Load Quit"))
    ui.game.step()
    return menu


def test_a_click_on_the_ui_does_not_reach_the_world_and_one_beside_it_does(ui, menu):
    ui.add(Panel(width=20, height=20))
    ui.add(ColorRect(anchor="full_rect"))
    ui.click(menu.get_node("Load"))
    ui.click((5, 5))
    ui.tap("wheel:up")
    assert (ui.world.told, ui.world.events, ui.world.polled) == (["Load"], [], 0)
    ui.click((30, 5))
    assert ui.world.events == [("mouse:left", True), ("mouse:left", False)]
    assert ui.world.polled == 1


def test_a_release_goes_to_whoever_took_the_press(ui, menu):
    play = menu.get_node("Play")
    for first, then in ((play, (1, 1)), ((1, 1), play)):
        ui.point(first)
        ui.feed("mouse:left")
        ui.point(then)
        ui.feed("mouse:left", 0)
    assert ui.world.told == []
    assert ui.world.events == [("mouse:left", True), ("mouse:left", False)]


def test_the_control_in_front_gets_the_click(ui):
    high = ui.add(CanvasLayer(layer=5), Button(name="High", width=40))
    raised = ui.add(Button(name="Raised", width=40, z_index=1))
    ui.add(Button(name="First", width=40))
    ui.add(Button(name="Last", width=40))
    ui.click((5, 3))
    high.visible = False
    ui.click((5, 3))
    raised.hide()
    ui.click((5, 3))
    assert ui.world.told == ["High", "Raised", "Last"]


def test_a_button_in_the_world_is_picked_through_the_camera(ui):
    ui.add(Camera2D(x=500, y=500, zoom=2), to=ui.world)
    ui.add(Button(name="Sign", x=500, y=500, width=10, height=10, padding=0), to=ui.world)
    ui.click((121, 60))
    ui.click((119, 69))
    assert ui.world.told == ["Sign"]


@pytest.mark.parametrize(
    ("down", "up", "accept"),
    [("down", "up", "enter"), ("pad:dpdown", "pad:dpup", "pad:a"), ("pad:lefty+", "w", "space")],
)
def test_a_menu_is_worked_by_keyboard_or_gamepad(ui, menu, down, up, accept):
    ui.tap(accept, down, accept, up, up, accept)
    assert ui.world.told == ["Play", "Load", "Quit"]
    assert not [event for event in ui.world.events if event[1]]


def test_focus_moves_across_a_grid_skips_the_disabled_and_obeys_neighbors(ui):
    grid = ui.add(GridContainer(columns=3), *buttons("a b c d e f"))
    grid.get_node("b").disabled = True
    grid.get_node("d").focus_neighbors = {"left": "../c"}
    grid.grab_focus()
    path = []
    for key in ("right", "down", "left", "left", "left", "tab", "tab"):
        ui.tap(key)
        path.append(ui.focus)
    assert "".join(path) == "cfedcde"
    ui.feed("shift")
    ui.tap("tab")
    assert ui.focus == "d"


def test_a_held_direction_repeats_and_stops_at_the_end(ui, menu):
    ui.feed("down")
    ui.game.step(15)
    assert ui.focus == "Load"
    ui.game.step(60)
    assert ui.focus == "Quit"


def test_pointing_moves_the_focus_only_while_the_ui_has_it(ui):
    first, second = ui.add(VBoxContainer(), *buttons("First Second")).get_children()
    second.mouse_exited.connect(ui.world.tell, "left")
    ui.point(second)
    ui.tap("down")
    assert second.is_hovered() and ui.focus == "" and ("down", True) in ui.world.events
    ui.click(first)
    assert ui.focus == "First"
    ui.point(second)
    assert ui.focus == "Second" and ui.world.told == ["left", "First"]


def test_a_modal_dialog_keeps_clicks_and_focus_and_gives_the_focus_back(ui, menu):
    ui.tap("down")
    dialog = ui.add(VBoxContainer(modal=True, autofocus=True), *buttons("Yes No"))
    ui.click(menu.get_node("Quit"))
    ui.tap("down", "down", "down", "enter")
    assert ui.world.told == ["No"] and ("mouse:left", True) not in ui.world.events
    dialog.queue_free()
    ui.game.step(2)
    assert ui.focus == "Load"


def test_a_pause_menu_works_while_paused_buttons_do_not(ui, menu):
    pause = ui.add(VBoxContainer(process_mode="always", autofocus=True, visible=False))
    ui.add(Button(name="Resume", text="Resume", shortcut="cancel"), to=pause)
    ui.tap("escape")
    ui.game.paused = True
    pause.show()
    ui.click(menu.get_node("Quit"))
    ui.tap("enter", "escape")
    assert ui.world.told == ["Resume", "Resume"]


def test_a_menu_whose_buttons_are_replaced_takes_the_focus_again(ui, menu):
    for button in menu.get_children():
        button.queue_free()
    ui.add(Button(name="New"), to=menu)
    ui.game.step(2)
    assert ui.focus == "New"


def test_a_toggle_flips_and_a_disabled_button_does_nothing(ui):
    button = ui.add(Button(name="Mute", text="Mute", toggle_mode=True))
    button.toggled.connect(ui.world.tell)
    ui.click(button)
    ui.tap("enter")
    button.disabled = True
    ui.click(button)
    ui.tap("enter")
    assert ui.world.told == [True, "Mute", False, "Mute"] and not ui.world.events


def test_a_control_that_passes_events_sees_them_and_so_does_the_world(ui):
    area = ui.add(ColorRect(anchor="full_rect", mouse_filter="pass"))
    area.gui_input.connect(ui.world.tell)
    ui.tap("mouse:right")
    assert [(e.control, e.pressed) for e in ui.world.told] == ui.world.events != []


def test_a_turned_and_scaled_button_is_picked_where_it_is_drawn(ui):
    row = VBoxContainer(x=100, y=10, rotation=math.pi / 2, scale=2)
    ui.add(row, Button(name="Tall", width=30, height=10))
    ui.click((110, 15))
    ui.click((85, 65))
    row.scale = 0
    ui.click((100, 10))
    assert ui.world.told == ["Tall"]


def test_a_shortcut_that_is_no_action_is_reported(ui):
    with pytest.raises(GraftwoodError, match='Did you mean "cancel"'):
        ui.add(Button(shortcut="cancle"))


class Slider(Control):
    mouse_filter = "stop"
    value: float = 0

    def _gui_input(self, event):
        if self.game.input.is_pressed("click"):
            self.value = self.from_screen(event.position).x


def test_a_control_of_your_own_gets_only_its_own_events_and_its_drags(ui):
    slider = ui.add(Slider(x=10, width=50, height=10))
    ui.click((100, 50))
    assert slider.value == 0
    ui.point((20, 5))
    ui.feed("mouse:left")
    assert slider.value == 10
    ui.point((90, 60))
    assert slider.value == 80


def test_a_button_that_gives_up_the_focus_has_it_no_more(start):
    button = start(strict=True).root.add_child(Button(text="Go"))
    button.grab_focus()
    assert button.has_focus()
    button.release_focus()
    assert not button.has_focus()
