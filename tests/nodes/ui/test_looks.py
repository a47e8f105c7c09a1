import shutil

from graftwood import (
    ColorRect,
    Label,
    RichTextLabel,
    ScrollContainer,
    Sprite,
    StyleBox,
    TextureRect,
    Theme,
    VBoxContainer,
)
from tests.helpers import code, edit, scene
from tests.view.media import png
from tests.window import find_color

DUSK = """
class Dusk(Theme):
    font_size = 16
    button_style = StyleBox("#aa0000")
    fill_style = StyleBox("#00aa00")
    field_style = StyleBox("#0000aa")
"""


def test_a_mods_theme_restyles_the_whole_game_live_and_leaves_with_it(
    write, write_mod, start, render
):
    write(
        "scenes/main.toml",
        scene(
            'Go Button\nx = 9\ntext = "Go"',
            'Own Button\ny = 40\ntext = "Go"\nstyle = { color = "#123456" }',
            "Volume HSlider\ny = 80\nvalue = 50",
            "Name LineEdit\ny = 120",
        ),
    )
    game = start(strict=True, record=True)
    plain, size = render(game), game.get_node("Go").size
    home = write_mod("dusk", code(DUSK), 'autoload = ["Dusk"]')
    game.refresh()
    game.step(5)
    assert game.get_node("Go").size.y == size.y + 11
    assert all(find_color(render(game), c) for c in ("#aa0000", "#00aa00", "#0000aa", "#123456"))
    edit(home / "__init__.py", "aa0000", "bb0000")
    game.refresh()
    game.step(5)
    game.rewind(2)
    assert find_color(render(game), "#bb0000")
    shutil.rmtree(home)
    game.refresh()
    game.step()
    assert render(game) == plain


def test_the_nearest_theme_counts_and_a_change_shows_at_once(ui):
    inner, outer = Label(text="A"), Label(text="A")
    ui.add(outer)
    box = ui.add(VBoxContainer(), inner)
    ui.add(Theme(font_size=16))
    near = ui.add(Theme(panel_style=StyleBox()), to=box)
    assert (inner.size.y, outer.size.y) == (11, 22)
    near.font_size = 24
    assert box.size.y == 33
    near.queue_free()
    ui.game.step()
    assert box.size.y == 22


def test_all_that_is_in_a_scroll_container_is_cut_at_its_edge(ui, write_mod, render):
    write_mod("art", files={"flag.png": png(["red"], ["blue"], zoom=20)})
    ui.game.refresh()
    flag = TextureRect(texture="art:flag.png", stretch_mode="scale")
    rows = [flag, *(ColorRect(color=c, height=40) for c in ("lime", "gray", "yellow"))]
    view = ui.add(ScrollContainer(x=10, y=20, width=50, height=30))
    ui.add(VBoxContainer(separation=0), *rows, to=view)
    dot = rows[3].add_child(Sprite(texture="art:flag.png", x=20, y=0))

    def rows_of(color):
        found = find_color(render(ui.game), color)
        return found and found[1::2]

    assert (rows_of("red"), rows_of("blue"), rows_of("lime")) == ((21, 41), (41, 50), None)
    view.scroll_vertical = 30
    assert (rows_of("red"), rows_of("blue"), rows_of("lime")) == (None, (20, 31), (31, 50))
    view.scroll_vertical = 999
    assert (rows_of("lime"), rows_of("blue")) == (None, (20, 29))
    dot.reparent(ui.layer)
    assert rows_of("blue") == (9, 29)


def test_rich_text_draws_its_colours_and_pictures_as_they_are_revealed(ui, write_mod, render):
    write_mod("art", files={"gem.png": png(["blue"], zoom=16)})
    ui.game.refresh()
    label = ui.add(RichTextLabel(text="[color=red]A[/color][img]art:gem.png[/img]"))
    assert label.size == (23, 16) and find_color(render(ui.game), "blue") == (6, 0, 22, 16)
    label.visible_characters = 1
    assert find_color(render(ui.game), "red") and not find_color(render(ui.game), "blue")
