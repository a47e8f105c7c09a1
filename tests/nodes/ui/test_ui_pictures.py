"""What the real renderer draws for controls."""

import io

import pytest
from PIL import Image

from graftwood import (
    Button,
    Camera2D,
    Label,
    Panel,
    PanelContainer,
    ProgressBar,
    StyleBox,
    TextureRect,
    VBoxContainer,
)
from tests.window import find_color

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"


@pytest.fixture
def picture(ui, render):
    return lambda: render(ui.game)


@pytest.fixture
def frame(ui, write):
    """A 6 by 6 texture: green, with a red rim 2 wide."""
    image, data = Image.new("RGB", (6, 6), RED), io.BytesIO()
    image.paste(GREEN, (2, 2, 4, 4))
    image.save(data, "PNG")
    write("scenes/frame.png", data.getvalue())
    ui.game.refresh()
    return "frame.png"


def test_a_flat_panel_has_a_border_and_round_corners_and_ignores_the_camera(ui, picture):
    ui.add(Camera2D(x=300, zoom=3), to=ui.world)
    style = StyleBox(GREEN, RED, border_width=2, corner_radius=4)
    ui.add(Panel(anchor="center", width=40, height=20, style=style))
    image = picture()
    assert find_color(image, RED) == (80, 40, 120, 60)
    assert find_color(image, GREEN) == (82, 42, 118, 58)
    assert image.getpixel((80, 40)) == image.getpixel((119, 59)) == image.getpixel((0, 0))


def test_a_translucent_panel_is_even(ui, picture):
    ui.add(Panel(width=41, height=23, style=StyleBox("#ffffff80", "#ffffff80", corner_radius=6)))
    assert len(picture().getcolors()) == 2


def test_a_nine_slice_keeps_its_rim_as_the_panel_grows_around_wrapped_text(ui, picture, frame):
    label = Label(text="HHH", autowrap=True, color=BLUE)
    ui.add(PanelContainer(width=60, style=StyleBox(texture=frame, patch_margin=2)), label)
    assert find_color(picture(), GREEN) == (2, 2, 58, 25)
    label.text = "HHH HHH HHH HHH HHH"
    image = picture()
    assert (find_color(image, RED), find_color(image, GREEN)) == ((0, 0, 60, 49), (2, 2, 58, 47))
    left, top, right, bottom = find_color(image, BLUE)
    assert left == 8 and right <= 52 and bottom - top > 22


def test_typed_out_text_keeps_its_final_place(ui, picture):
    label = ui.add(Label(text="HHHH", color=BLUE, anchor="full_rect", align="center"))
    left, top, right, bottom = find_color(picture(), BLUE)
    assert abs(left + right - 200) <= 2
    label.visible_characters = 2
    assert find_color(picture(), BLUE) == (left, top, (left + right) // 2, bottom)


def test_a_bar_looks_empty_or_full_only_when_it_is(ui, picture):
    bar = ui.add(ProgressBar(width=52, fill_style=StyleBox(GREEN, corner_radius=0)))
    lengths = []
    for bar.value in (0, 0.1, 50, 99.9, 100, 500):
        found = find_color(picture(), GREEN)
        lengths.append(found[2] - found[0] if found else 0)
    assert lengths == [0, 1, 25, 49, 50, 50]


def test_a_button_shows_the_pointer_a_press_and_the_focus(ui, picture):
    looks = {"style": RED, "hover_style": GREEN, "pressed_style": BLUE}
    styles = {name: StyleBox(color) for name, color in looks.items()}
    first, second = (Button(width=40, height=20, focus_color="#ffff00", **styles) for _ in "12")
    ui.add(VBoxContainer(x=10, y=10), first, second)
    assert find_color(picture(), RED) == (10, 10, 50, 54)
    ui.point(second)
    assert find_color(picture(), GREEN) == (10, 34, 50, 54)
    ui.feed("mouse:left")
    assert find_color(picture(), BLUE) == (10, 34, 50, 54)
    ui.feed("mouse:left", 0)
    ui.tap("up")
    assert find_color(picture(), BLUE) is None
    assert find_color(picture(), "#ffff00") == (9, 9, 51, 31)


@pytest.mark.parametrize(
    ("mode", "rim", "middle"),
    [
        ("keep_centered", (12, 3, 18, 9), (14, 5, 16, 7)),
        ("keep_aspect_centered", (9, 0, 21, 12), (13, 4, 17, 8)),
        ("scale", (0, 0, 30, 12), (10, 4, 20, 8)),
        ("tile", (0, 0, 30, 12), (2, 2, 28, 10)),
    ],
)
def test_a_picture_meets_its_rectangle_as_asked(ui, picture, frame, mode, rim, middle):
    ui.add(TextureRect(texture=frame, width=30, height=12, stretch_mode=mode))
    image = picture()
    assert (find_color(image, RED), find_color(image, GREEN)) == (rim, middle)
