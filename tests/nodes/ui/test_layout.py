import pytest

from graftwood import (
    Control,
    GraftwoodError,
    GridContainer,
    HBoxContainer,
    Label,
    Node2D,
    PanelContainer,
    VBoxContainer,
)


def box(width=20, height=10, **fields):
    return Control(width=width, height=height, **fields)


def rects(parent):
    return [child.get_rect() for child in parent.get_children() if child.visible]


@pytest.mark.parametrize(
    ("anchor", "rect"),
    [
        ("top_left", (4, 4, 20, 10)),
        ("center", (90, 45, 20, 10)),
        ("bottom_right", (176, 86, 20, 10)),
        ("bottom_wide", (4, 86, 192, 10)),
        ("right_wide", (176, 4, 20, 92)),
        ("full_rect", (4, 4, 192, 92)),
    ],
)
def test_an_anchor_places_a_control_in_the_viewport(ui, anchor, rect):
    assert ui.add(box(anchor=anchor, margin=4)).get_rect() == rect


def test_an_anchor_is_within_the_parent_control_or_about_a_node_of_the_world(ui):
    inner = box(anchor="bottom_right")
    ui.add(box(100, 50, x=10, y=20, padding=5), inner)
    assert inner.get_screen_rect() == (85, 55, 20, 10)

    bubble = box(anchor="center_bottom")
    ui.add(Node2D(x=50, y=50), bubble, to=ui.world)
    assert bubble.get_screen_rect() == (40, 40, 20, 10)


def test_a_column_follows_each_change_at_once_even_while_paused(ui):
    first, second, third = box(20), box(40), box(10, anchor="top_right")
    column = ui.add(VBoxContainer(separation=2, anchor="bottom_left"), first, second, third)
    ui.game.paused = True
    assert rects(column) == [(0, 0, 40, 10), (0, 12, 40, 10), (30, 24, 10, 10)]
    second.hide()
    assert rects(column) == [(0, 0, 20, 10), (10, 12, 10, 10)] and column.y == 78
    column.move_child(third, 0)
    assert (third.y, first.y) == (0, 12)
    column.remove_child(third)
    assert column.get_rect() == (0, 90, 20, 10)
    column.add_child(third)
    third.height = 30
    assert column.size == (20, 42)


def test_a_control_moved_to_another_box_is_laid_out_there(ui):
    item = box()
    left, right = ui.add(VBoxContainer(), item), ui.add(HBoxContainer(), box(30, 40))
    left.remove_child(item)
    right.add_child(item)
    assert (left.size, item.get_rect()) == ((0, 0), (34, 0, 20, 40))


def test_children_that_expand_share_the_spare_room_equally(ui):
    children = box(20), box(10, expand=True), box(30, expand=True), box(90, expand=True)
    row = ui.add(HBoxContainer(anchor="top_wide", separation=0), *children)
    assert [width for _, _, width, _ in rects(row)] == [20, 45, 45, 90]


def test_alignment_gathers_children_that_do_not_expand(ui):
    row = ui.add(HBoxContainer(anchor="top_wide", alignment="end"), box(), box())
    assert [x for x, *_ in rects(row)] == [156, 180]


def test_a_grid_lines_up_rows_and_columns(ui):
    grid = ui.add(GridContainer(columns=2, separation=1), box(10), box(20, 30), box(15))
    assert rects(grid) == [(0, 0, 15, 30), (16, 0, 20, 30), (0, 31, 15, 10)]


def test_a_panel_grows_around_text_that_wraps_to_the_room_left_for_it(ui):
    label = Label(text="Hello", autowrap=True, expand=True)
    row = HBoxContainer()
    row.add_child(box(24, 4))
    row.add_child(label)
    panel = ui.add(PanelContainer(anchor="bottom_wide"), row)
    assert panel.get_rect() == (0, 73, 200, 27)

    label.text = "The bridge is out, and the ferry leaves at dusk with or without you aboard it."
    width, height = label.get_text_size()
    assert width <= label.size.x == 156 and height == 33
    assert panel.get_rect() == (0, 51, 200, 49)


def test_moving_a_placed_control_changes_its_offset_and_disturbs_no_other(ui):
    first, second = box(), box()
    column = ui.add(VBoxContainer(), first, second)
    first.create_tween().tween_property(first, "y", 6, 0.1)
    ui.game.step(6)
    column.width = 50
    assert (first.offset, first.y, second.y) == ((0, 6), 6, 14)


def test_a_centred_control_scales_about_its_centre(ui):
    dialog = ui.add(box(80, 40, anchor="center"))
    dialog.scale = 0.5
    assert dialog.get_screen_rect() == (80, 40, 40, 20)


def test_an_anchor_with_a_position_says_to_use_an_offset(ui):
    with pytest.raises(GraftwoodError, match=r"offset = \[-8, 0\]"):
        ui.add(box(anchor="top_right", x=-8))


def test_a_wrong_anchor_or_margin_says_what_is_right(ui):
    control = ui.add(box())
    with pytest.raises(GraftwoodError, match='Did you mean "center"'):
        control.anchor = "centre"
    control.anchor = "center"
    with pytest.raises(GraftwoodError, match="left, top, right and bottom"):
        control.margin = (1, 2, 3)
