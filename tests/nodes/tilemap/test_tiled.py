import base64
import gzip
import json
import math
import shutil
import struct
import zipfile
import zlib

import pytest
import zstandard

from graftwood import Area2D, Sprite, StaticBody2D, intersect_point, intersect_ray
from tests.nodes.tilemap.fixtures import (
    RED,
    SCENE,
    keys,
    layer,
    objects,
    png,
    properties,
    sheet,
    thing,
    tileset,
    tmj,
    tmx,
)
from tests.window import wait_for

IDS = [1, 0, 0x80000003, 4]
CELLS = {(0, 0): "t:0", (0, 1): "t:2", (1, 1): "t:3"}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
GROUND = layer([1, 1], [1, 1])


def packed(compression, ids=IDS):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(ids)}I", *ids))).decode()


def base64_layer(compression, text):
    return layer(data=f'<data encoding="base64" compression="{compression}">\n {text}\n</data>')


def json_layer(**values):
    return {"type": "tilelayer", "name": "Ground", "id": 1, "width": 2, "height": 2} | values


XML_TILES = "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in IDS)
ENCODED = {
    "csv.tmx": tmx(layer(IDS[:2], IDS[2:])),
    "xml.tmx": tmx(layer(data=f"<data>{XML_TILES}</data>")),
    "list.json": tmj(json_layer(data=IDS)),
    "named-csv.tmj": tmj(json_layer(data=IDS, encoding="csv")),
    **{f"b64{c}.tmx": tmx(base64_layer(c, packed(c))) for c in PACKERS},
    **{
        f"b64{c}.tmj": tmj(json_layer(data=packed(c), encoding="base64", compression=c))
        for c in PACKERS
    },
}


def test_every_encoding_gives_the_same_cells(load):
    level = load(tmx(GROUND), files=ENCODED)
    for name in ENCODED:
        level.source = f"caves:{name}"
        assert keys(level) == CELLS, name


def test_an_infinite_map_reaches_in_every_direction(load):
    places = [(-2, -2), (15, 15), (100_000, 0)]
    text = packed("zlib")
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="2">{text}</chunk>' for x, y in places
    )
    blocks = [{"x": x, "y": y, "width": 2, "height": 2, "data": IDS} for x, y in places]
    level = load(
        tmx(base64_layer("zlib", chunks), infinite=1),
        files={"level.tmj": tmj(json_layer(chunks=blocks), infinite=True)},
    )
    expected = {(x + u, y + v): key for x, y in places for (u, v), key in CELLS.items()}
    assert keys(level) == expected
    level.source = "caves:level.tmj"
    assert keys(level) == expected and level.get_used_rect() == (-2, -2, 100_004, 19)


def test_external_and_older_tilesets_load_in_either_format(load):
    old_xml = tileset(image='source="../tiles.png"', name="xml", tilecount=None, columns=None)
    old_json = {
        "name": "json",
        "tilewidth": 8,
        "tileheight": 8,
        "image": "..\\tiles.png",
        "tiles": {"1": {"type": "lava"}},
        "tileproperties": {"1": {"damage": 3}},
    }
    level = load(
        tmx(
            layer([4, 6]),
            tilesets='<tileset firstgid="1" source="sets/a.tsx"/>'
            '<tileset firstgid="5" source="sets/b.json"/>',
        ),
        files={"sets/a.tsx": old_xml, "sets/b.json": json.dumps(old_json)},
    )
    assert keys(level) == {(0, 0): "xml:3", (1, 0): "json:1"}
    assert level.get_cell_tile_data((1, 0)).get_custom_data("damage") == 3
    level.set_cell((5, 5), "lava")
    level.set_cell((6, 5), 2)
    assert level.get_used_cells("lava") == [(1, 0), (5, 5)] and level.get_cell((6, 5)) == "xml:2"


def test_a_map_loads_from_a_zipped_mod(folder, write, start):
    (folder / "mods").mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / "mods/caves.zip", "w") as bundle:
        bundle.writestr("mod.toml", 'id = "caves"\nversion = "1.0"')
        reference = '<tileset firstgid="1" source="../t.tsx"/>'
        bundle.writestr("maps/a.tmx", tmx(layer(IDS[:2], IDS[2:]), tilesets=reference))
        bundle.writestr("t.tsx", tileset())
        bundle.writestr("tiles.png", sheet())
    write("scenes/main.toml", SCENE.format("maps/a.tmx"))
    assert keys(start(strict=True).get_node("Map")) == CELLS


def test_layers_become_nodes_with_their_groups_offsets_and_properties(load):
    walls = layer(
        [2], id=3, name="Walls", offsetx=1, body=properties(solid=("bool", "true"), a="b")
    )
    level = load(
        tmx(
            properties(music=("file", "songs/deep.ogg"), fog=("color", "#80112233")),
            GROUND,
            f'<group id="2" name="Up/top" offsetx="100" offsety="20" visible="0">{walls}</group>',
            layer([3], id=4, name="Ground"),
        )
    )
    assert [child.name for child in level.get_children()] == ["Ground", "Up_top", "Ground4"]
    walls = level.get_layer("Walls")
    assert walls.global_position == (101, 20) and not walls.is_visible_in_tree()
    assert intersect_point(level.game, (105, 25)) == [walls] and walls.get_property("a") == "b"
    assert intersect_point(level.game, (5, 5)) == []
    assert level.get_property("music") == "caves:songs/deep.ogg"
    assert level.get_property("fog") == "#11223380"


def test_a_tiles_collision_shapes_flip_with_it(load):
    slope = objects(thing('<polygon points="0,0 8,0 8,-8"/>', id=1, x=0, y=8))
    tiles = f'<tile id="0">{slope}</tile><tile id="1">{properties(solid=("bool", "true"))}</tile>'
    level = load(tmx(layer([1, 0x80000001, 0x40000001, 2, 3]), tilesets=tileset(tiles)))
    hits = [intersect_ray(level.game, (8 * x + 2, -9), (8 * x + 2, 20)) for x in range(5)]
    assert [hit and round(hit.position.y, 6) for hit in hits] == [6, 2, 0, 0, None]


def test_objects_become_nodes_and_their_properties_set_fields(load):
    fields = properties(
        speed=("int", 5),
        home="[3, 4]",
        sound=("file", "squeak.wav"),
        friend=("object", 2),
        modulate=("color", "#ffff0000"),
        groups="enemies, fliers",
    )
    level = load(
        tmx(
            objects(
                thing("<point/>" + fields, id=1, name="Vlad", type="caves:Bat", x=5, y=6),
                thing(
                    id=2, name="Exit", class_="Area2D", x=10, y=10, width=20, height=4, rotation=90
                ),
                thing("<ellipse/>", id=3, type="Area2D", x=0, y=0, width=10, height=10),
                thing(id=4, type="nest", x=40, y=0, visible=0),
                thing(id=5, type="Sprite", gid=0x80000002, x=0, y=16, width=16, height=16),
                thing(id=6, gid=1, x=0, y=8, width=8, height=8),
                thing('<polyline points="0,0 4,4"/>', id=7, name="Patrol", type="route", x=1, y=1),
                offsetx=100,
                offsety=0,
            ),
            tilesets=tileset(
                f'<tile id="0" type="Bat">{properties(speed=("float", 7.5), note="x")}</tile>'
            ),
        ),
        files={
            "scenes/nest.toml": 'format = 1\n[[node]]\nname = "N"\ntype = "caves:Bat"\nspeed = 3'
        },
    )
    vlad, exit_, ring, nest, sprite, stamped = level.get_node("Things").get_children()
    assert (vlad.global_position, vlad.speed, vlad.home) == ((105, 6), 5, (3, 4))
    assert (vlad.sound, vlad.friend, vlad.found) == ("caves:squeak.wav", exit_, "Exit")
    assert (vlad.modulate, vlad.groups) == ("#ff0000", ("enemies", "fliers"))
    assert isinstance(exit_, Area2D) and exit_.size == (20, 4)
    assert (*exit_.position, exit_.rotation) == pytest.approx((8, 20, math.pi / 2))
    assert (ring.name, ring.radius, ring.position) == ("Area2D3", 5, (5, 5))
    assert (nest.speed, nest.x, nest.visible) == (3, 40, False)
    assert isinstance(sprite, Sprite) and (sprite.position, sprite.scale) == ((8, 8), (2, 2))
    assert (sprite.texture, sprite.region, sprite.flip_h) == ("caves:tiles.png", (8, 0, 8, 8), True)
    assert (stamped.speed, stamped.position) == (7.5, (4, 4))
    route = level.get_objects()[-1]
    assert (route.name, route.type, route.points) == ("Patrol", "route", ((101, 1), (105, 5)))


def test_shapes_on_a_solid_layer_and_solid_tile_objects_are_bodies(load):
    level = load(
        tmx(
            objects(
                properties(solid=("bool", "true")),
                thing(id=1, x=0, y=20, width=8, height=8),
                thing('<polyline points="0,0 8,8 16,0"/>', id=2, x=10, y=20),
            ),
            objects(thing(id=3, gid=1, x=30, y=36, width=16, height=16), id=10, name="Trees"),
            tilesets=tileset(
                f'<tile id="0">{objects(thing(id=1, x=2, y=6, width=4, height=2))}</tile>'
            ),
        )
    )
    hits = [intersect_ray(level.game, (x, 0), (x, 50)) for x in (4, 14, 24, 38, 32)]
    assert [hit and round(hit.position.y, 6) for hit in hits] == [20, 24, 22, 32, None]
    assert all(isinstance(hit.collider, StaticBody2D) for hit in hits[:4])


def test_templates_are_followed_from_the_other_format_with_their_own_tileset(load):
    template = (
        '<template><tileset firstgid="1" source="big.tsx"/>'
        + thing(properties(speed=("int", 2), sound="a"), type="Bat", gid=8, width=16, height=16)
        + "</template>"
    )
    big = tileset('<tile id="7"><image source="big.png"/></tile>', image="", name="big", columns=0)
    own = [{"name": "sound", "type": "string", "value": "b"}]
    placed = {"id": 1, "template": "kit/bat.tx", "x": 0, "y": 16, "properties": own}
    level = load(
        tmj({"type": "objectgroup", "name": "Things", "objects": [placed]}),
        "level.tmj",
        {
            "kit/bat.tx": template,
            "kit/big.tsx": big,
            "kit/big.png": png((16, 16), (RED, (0, 0, 9, 9))),
        },
    )
    bat = level.get_node("Things/Bat1")
    assert (bat.speed, bat.sound, bat.position) == (2, "b", (8, 8))


def test_an_isometric_object_stands_on_the_cell_where_tiled_shows_it(load):
    level = load(
        tmx(
            GROUND,
            objects(thing(id=1, name="Zone", type="Area2D", x=8, y=0, width=8, height=8)),
            orientation="isometric",
            tilewidth=16,
        )
    )
    zone = level.get_node("Things/Zone")
    assert zone.position == level.map_to_local((1, 0)) == (24, 8)
    assert set(zone.polygon) == {(0, -4), (8, 0), (0, 4), (-8, 0)}


def bats(*things, ground=GROUND, **options):
    bodies = (thing(properties(speed=("int", s)), type="Bat", y=0, **rest) for s, rest in things)
    return tmx(ground, objects(*bodies), **options)


def test_saving_in_tiled_changes_only_what_the_edit_changed(caves, start):
    a, b, c = ({"id": n, "name": name, "x": 0} for n, name in enumerate("ABC", 1))
    caves(bats((1, a), (1, b), (1, c), (1, {"id": 4, "name": "D", "x": 0})))
    game = start(strict=True)
    level, things = game.get_node("Map"), game.get_node("Map/Things")
    first, second, third, _ = things.get_children()
    first.x = second.x = 50
    third.queue_free()
    level.set_cell((0, 0), "t:3")
    level.erase_cell((1, 0))
    game.step()

    # A new first tileset renumbers every tile.
    tilesets = tileset(name="new") + tileset(firstgid=5)
    new = {"id": 5, "name": "E", "x": 0}
    edited = (9, a | {"name": "Z"}), (1, b | {"x": 7}), (9, c), (1, new)
    caves(bats(*edited, ground=layer([5, 6], [5, 1]), tilesets=tilesets))
    game.refresh()

    assert [bat.name for bat in things.get_children()] == ["Z", "B", "E"]
    assert (first.name, first.x, first.speed, second.x) == ("Z", 50, 9, 7)
    assert keys(level) == {(0, 0): "t:3", (1, 0): "t:1", (0, 1): "t:0", (1, 1): "new:0"}


def test_saving_a_tileset_updates_the_maps_that_use_it(caves, start, write):
    reference = '<tileset firstgid="1" source="t.tsx"/>'
    caves(tmx(GROUND, tilesets=reference), files={"t.tsx": tileset()})
    game = start(strict=True)
    assert intersect_point(game, (4, 4)) == []
    write("mods/caves/t.tsx", tileset(f'<tile id="0">{properties(solid=("bool", "true"))}</tile>'))
    game.refresh()
    assert intersect_point(game, (4, 4)) == [game.get_node("Map/Ground")]


def test_a_saved_game_comes_back_with_its_cells_and_without_what_was_freed(caves, start, folder):
    caves(bats((1, {"id": 1, "x": 0}), (1, {"id": 2, "x": 9})))
    game = start(strict=True)
    game.get_node("Map").set_cell((-40, 3), "t:1", flip_h=True)
    game.get_node("Map/Things/Bat1").queue_free()
    game.step(3)
    game.save(folder / "game.save")
    other = start(strict=True)
    other.load(folder / "game.save")
    assert other.state_hash() == game.state_hash()
    assert other.get_node("Map").get_cell((-40, 3)) == "t:1"
    assert [bat.name for bat in other.get_node("Map/Things").get_children()] == ["Bat2"]


def bat_with(body="", **values):
    return tmx(GROUND, objects(thing(body, **{"id": 1, "type": "Bat", "x": 0, "y": 0} | values)))


BROKEN = [
    (tmx(GROUND)[:-30], "not valid XML"),
    ("", "not valid JSON"),
    ("[1]", "not a Tiled map"),
    (tileset(), "this is a tileset, not a Tiled map"),
    (tmx(GROUND, orientation="oblique"), "oblique maps are not supported"),
    (tmx(GROUND, tilewidth=0), "tile size must be above 0"),
    (tmx(GROUND, tilewidth="wide"), 'tilewidth="wide"'),
    (
        tmx(layer([1], mode="multiply")),
        'layer "Ground": the blend mode "multiply" is not supported',
    ),
    (tmx(layer([1, 77])), 'layer "Ground": it uses tile 77'),
    (tmx(base64_layer("lzma", "AAAA")), 'compression "lzma" is not supported'),
    (tmx(base64_layer("zlib", "AAAA")), "cells are damaged"),
    (tmx(base64_layer("zstd", "AAAA")), "cells are damaged"),
    (tmx(base64_layer("zlib", packed("zlib", [0] * 9999))), "more cells than its 2 by 2"),
    (tmx(layer(data='<data encoding="csv">1</data>', width=9999, height=9999)), "16,777,216 cells"),
    (tmx(GROUND, tilesets=tileset("<image><data/></image>", image="")), "embedded images"),
    (tmx(GROUND, tilesets='<tileset firstgid="1" source="gone.tsx"/>'), "gone.tsx"),
    (bat_with("<capsule/>"), "capsule shapes are not supported"),
    (bat_with(type="caves:Batt"), 'Did you mean "caves:Bat"'),
    (bat_with(properties(sped=("int", 1))), 'Did you mean "speed"'),
    (bat_with(properties(friend=("object", 8))), "object 8"),
    (tmx(GROUND, objects(thing(id=1, type="Bat", x=0, y=0), parallaxx=2)), "parallax"),
]


def test_a_broken_or_unsupported_save_is_named_and_the_last_good_map_plays_on(caves, start):
    caves(bat_with())
    game = start()
    level, bat = game.get_node("Map"), game.get_node("Map/Things/Bat1")
    good = keys(level)
    for text, words in BROKEN:
        caves(text)
        game.refresh()
        game.step()
        [problem] = game.problems
        assert words in problem.message and problem.file.endswith(("level.tmx", "gone.tsx"))
        assert keys(level) == good and bat.is_inside_tree(), words
    caves(bat_with())
    game.refresh()
    assert game.problems == [] and bat.is_inside_tree()


def test_a_map_that_is_broken_from_the_start_appears_once_it_is_mended(caves, start):
    caves("<map")
    game = start()
    assert len(game.problems) == 1 and game.get_node("Map").get_used_cells() == []
    caves(bat_with())
    game.refresh()
    assert game.problems == [] and game.get_node("Map/Things/Bat1").is_inside_tree()


def test_the_watcher_brings_a_save_into_the_running_game(caves, start):
    caves(tmx(GROUND))
    game = start(watch=True)
    caves(bat_with(name="Late"))
    wait_for(lambda: game.step() or game.root.get_node_or_null("Map/Things/Late"), "the new bat")


def test_a_rewind_to_before_a_save_in_tiled_keeps_that_save(caves, start):
    caves(bat_with(x=1))
    game = start(strict=True)
    game.get_node("Map/Things/Bat1").speed = 4
    snapshot = game.snapshot()
    caves(bat_with(x=2))
    game.refresh()
    for _ in range(2):
        game.restore(snapshot)
        bat = game.get_node("Map/Things/Bat1")
        assert (bat.x, bat.speed) == (2, 4)


def test_a_class_property_sets_a_record_and_an_unset_one_leaves_the_default(load):
    members = properties(x=("float", 1.5), y=("float", 2))
    body = (
        f'<properties><property name="home" type="class" propertytype="V">{members}</property>'
        '<property name="modulate" type="color" value=""/>'
        '<property name="friend" type="object" value="0"/></properties>'
    )
    bat = load(bat_with(body)).get_node("Things/Bat1")
    assert (bat.home, bat.modulate, bat.friend) == ((1.5, 2), "#ffffff", None)


def test_patches_change_cells_of_a_tiled_map_and_take_them_back(caves, start, write_mod, tmp_path):
    caves(tmx(GROUND))
    game = start(record=True)
    level, before = game.get_node("Map"), keys(game.get_node("Map"))

    def patch(mod, cells):
        text = f'[[scene.main.node]]\nname = "Map"\ncells."$append" = {cells}'
        home = write_mod(mod, files={"patch.toml": text})
        game.refresh()
        game.step()
        return home

    first = patch("a", '[[0, 0, ""], [-20, 3, "t:2", "Ground"]]')
    second = patch("b", '[[1, 0, "t:3"]]')
    patched = {(0, 1): "t:0", (1, 1): "t:0", (-20, 3): "t:2", (1, 0): "t:3"}
    assert (keys(level), keys(start().get_node("Map")), game.problems) == (patched, patched, [])
    level.set_cell((1, 1), "t:1")
    game.save(tmp_path / "a.save")
    game.load(tmp_path / "a.save")
    game.step(3)
    game.rewind(2)
    assert keys(game.get_node("Map")) == patched | {(1, 1): "t:1"}

    patch("b", '[[1, 0, "t:3", "Gruond"]]')
    [problem] = game.problems
    assert 'Did you mean "Ground"?' in problem.message and (problem.mod, problem.line) == ("b", 3)
    patch("b", "[[1, 0]]")
    assert any('[x, y, "tile"]' in problem.message for problem in game.problems)
    for home in (first, second):
        shutil.rmtree(home)
    game.refresh()
    assert (keys(game.get_node("Map")), game.problems) == (before | {(1, 1): "t:1"}, [])
