"""Maps that were made for other engines, or whose pictures have changed since."""

import pytest

from tests.view.media import png

MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="t.png" width="16" height="8"/>
<tile id="0"><properties><property name="solid" value="false"/></properties></tile></tileset>
<layer id="1" name="Ground" width="2" height="1"><properties>{}</properties>
<data encoding="csv">1,{}</data></layer>
<objectgroup id="2" name="Things">{}</objectgroup></map>"""
TWO = {"t.png": png(["red", "lime"], zoom=8)}


@pytest.mark.parametrize(
    ("name", "kind", "value", "warnings"),
    [
        ("parallax", "float", 0.4, 0),
        ("visible", "string", "at night", 0),
        ("z_index", "string", "top", 1),
        ("groups", "int", 3, 1),
    ],
)
def test_a_layers_property_of_another_type_stays_a_property(load, name, kind, value, warnings):
    level = load(
        MAP.format(f'<property name="{name}" type="{kind}" value="{value}"/>', 2, ""), files=TWO
    )
    layer = level.get_layer("Ground")
    assert (layer.get_property(name), layer.parallax, layer.z_index) == (value, (1, 1), 0)
    assert len(level.game.warnings) == warnings
    assert not layer.get_cell_tile_data((0, 0)).solid


def test_so_does_an_objects_and_the_warning_goes_with_its_cause(load, caves):
    thing = """<object id="1" name="Door" type="Node2D" x="4" y="4"><properties>
    <property name="rotation" value="left"/><property name="z_index" value="3"/>
    </properties></object>"""
    level = load(MAP.format("", 2, thing), files=TWO)
    assert level.get_node("Things/Door").z_index == 3
    assert level.get_objects()[0].properties["rotation"] == "left"
    assert '"rotation" stays a plain property' in level.game.warnings[0].message
    caves(MAP.format("", 2, thing.replace("left", "1.5")))
    level.game.refresh()
    level.game.step()
    assert (level.get_node("Things/Door").rotation, level.game.warnings) == (1.5, [])


@pytest.mark.parametrize("rows", [[["red", "red"], ["lime", "red"]], [["red", "red", "lime"]]])
def test_tiles_are_counted_in_a_picture_that_has_grown(load, rows):
    level = load(MAP.format("", 3, ""), files={"t.png": png(*rows, zoom=8)})
    tiles = level._live_().data.tiles
    x, y, *_ = tiles[tiles.find("t:2")].frames[0].region
    assert level.get_cell((1, 0)) == "t:2" and rows[int(y // 8)][int(x // 8)] == "lime"
