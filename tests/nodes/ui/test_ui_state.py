"""The UI is state: it is saved, reloaded and deterministic."""

import random

import pytest

MENU = """
from graftwood import Button, Label, StyleBox, VBoxContainer

class Choice(Button):
    style: StyleBox = StyleBox("#102030")

class Menu(VBoxContainer):
    def _ready(self):
        self.add_child(Label(name="Log", autowrap=True))
        for name in "abc":
            self.add_child(Choice(name=name, text=name)).pressed.connect(self.choose, name)

    def choose(self, name):
        self.get_node("Log").text += f" {name * 4}"
        button = self.get_node(name)
        button.create_tween().tween_property(button, "x", 3, 0.1, relative=True)
"""
SCENE = """
format = 1
[[node]]
name = "Menu"
type = "menu:Menu"
anchor = "top_left"
width = 60
autofocus = true
"""


@pytest.fixture
def files(write, write_mod):
    write_mod("menu", MENU)
    write("scenes/main.toml", SCENE)


def test_a_menu_restored_on_every_frame_behaves_as_one_that_never_was(files, start):
    game, restored, chance = start(strict=True), start(strict=True), random.Random(1)
    for _ in range(120):
        control = chance.choice(["down", "up", "enter", "mouse:left", "mouse:left", "tab"])
        strength, point = chance.choice([0, 1]), (chance.randrange(70), chance.randrange(90))
        for each in (game, restored):
            if point[0] % 4 == 0:
                each.input.move_mouse(*point)
            each.input.feed(control, strength)
            each.step()
        restored.restore(restored.snapshot())
        assert restored.state_hash() == game.state_hash()
    assert len(game.get_node("Log").text.split()) >= 3


def test_edits_restyle_and_move_a_live_menu_which_keeps_its_focus(files, start, write, write_mod):
    game = start(strict=True)
    game.get_node("b").grab_focus()
    write_mod("menu", MENU.replace('"#102030")', '"#405060")\n    height: float = 30'))
    write("scenes/main.toml", SCENE.replace("top_left", "bottom_right"))
    game.refresh()
    button, (width, height) = game.get_node("b"), game.config.viewport
    assert button.has_focus() and button.style.color == "#405060"
    assert button.get_screen_rect() == (width - 60, height - 64, 60, 30)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ('type = "Panel"\nmargin = [1, 2, 3]', "left, top, right and bottom"),
        ('type = "Panel"\nwidth = inf', '"width": it must be from 0'),
        ('type = "Panel"\nstyle = { color = "#zz" }', "is not a colour"),
        ('type = "Label"\nfont_size = 0', "a font size must be"),
        ('type = "Button"\nfocus_neighbors = { dwn = ".." }', 'Did you mean "down"'),
        ('type = "Timer"\nwait_time = -1', "0 or more seconds"),
        ('type = "Particles2D"\ncolor_ramp = ["redd"]', "is not a colour"),
        ('type = "Circle2D"\noutline = "nope"', "is not a colour"),
    ],
)
@pytest.mark.parametrize("is_new", [False, True])
def test_a_slip_is_reported_in_its_scene_and_the_menu_plays_on(
    files, start, write, slip, message, is_new
):
    kind, value = slip.splitlines()
    scene = f'{SCENE}[[node]]\nname = "Extra"\n{kind}\n'
    write("scenes/main.toml", SCENE if is_new else scene)
    game = start()
    game.get_node("a").grab_focus()
    write("scenes/main.toml", scene + value)
    game.refresh()
    game.step()
    [problem] = game.problems
    assert message in problem.message and problem.file.endswith("main.toml") and problem.line
    assert game.get_node("a").has_focus()


def test_a_suspended_menu_comes_back_with_its_focus_and_layout(files, start):
    game = start(strict=True)
    menu = game.root
    menu.get_node("b").grab_focus()
    game.push_scene("main")
    game.step()
    menu.get_node("a").hide()
    assert game.get_node("a").has_focus() and not menu.get_node("b").has_focus()
    game.pop_scene()
    game.step()
    assert menu.get_node("b").has_focus() and menu.get_node("b").y == 15
