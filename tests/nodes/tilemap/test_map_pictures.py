import numpy as np
import pytest

from graftwood import Camera2D, Sprite, TileMap
from tests.nodes.tilemap.fixtures import (
    BLACK,
    BLUE,
    GREEN,
    MAGENTA,
    RED,
    WHITE,
    YELLOW,
    layer,
    objects,
    png,
    sheet,
    thing,
    tileset,
    tmx,
)
from tests.window import find_color, render  # noqa: F401

H, V, D = 0x80000000, 0x40000000, 0x20000000
TALL = png((8, 16), (WHITE, (0, 0, 8, 16)))


@pytest.fixture
def look(render, write):  # noqa: F811
    write("pyproject.toml", '[tool.graftwood]\nviewport = [64, 48]\nbackground = "#000000"\n')
    return lambda node: render(node.game)


def colors(image, *points):
    return [image.getpixel(point) for point in points]


def test_all_eight_flips_and_turns_look_as_in_tiled(look, load):
    flips = [0, H, V, H | V, D, D | H, D | V, D | H | V]
    spaced = tileset(image='source="spaced.png"', margin=1, spacing=2, tilecount=None)
    level = load(
        tmx(layer([4 | f for f in flips]), tilesets=spaced), files={"spaced.png": sheet(1, 2)}
    )
    picture = np.asarray(look(level))
    tile = np.array([[RED, GREEN], [BLUE, YELLOW]]).repeat(4, 0).repeat(4, 1)
    for index, flip in enumerate(flips):
        expected = tile.swapaxes(0, 1) if flip & D else tile
        expected = expected[:: -1 if flip & V else 1, :: -1 if flip & H else 1]
        assert (picture[:8, 8 * index : 8 * index + 8] == expected).all(), index
    assert not picture[8:].any()


def test_layers_stack_with_their_groups_offsets_opacity_and_visibility(look, load):
    top = layer([3], id=3, name="Top", offsetx=2, offsety=0)
    level = load(
        tmx(
            layer([1, 1]),
            f'<group id="2" name="G" offsetx="10" offsety="4" opacity="0.5">{top}</group>',
            layer([2, 2], id=4, name="Hidden", visible=0),
            layer([0], [0], [4], id=5, name="Tinted", tintcolor="#ff0000"),
        )
    )
    red, mixed, half, yellow, green = colors(
        look(level), (11, 5), (12, 4), (19, 11), (6, 22), (6, 18)
    )
    assert (red, yellow, green) == (RED, RED, BLACK)
    assert mixed == pytest.approx((127, 0, 128), abs=1) and half == pytest.approx(
        (0, 0, 128), abs=1
    )


def test_an_animated_tile_follows_the_game_clock_through_pause_and_restore(look, load):
    frames = '<frame tileid="0" duration="100"/><frame tileid="1" duration="50"/>'
    animated = tileset(f'<tile id="0"><animation>{frames}</animation></tile>')
    level = load(tmx(layer([1, 3]), objects(thing(id=1, gid=1, x=0, y=16)), tilesets=animated))
    game, seen = level.game, []
    for frame in range(10):
        cell, still, stamp = colors(look(level), (4, 4), (12, 4), (4, 12))
        assert (still, stamp) == (BLUE, cell)
        seen.append(cell)
        if frame == 7:
            snapshot = game.snapshot()
        game.step()
    assert seen == [RED] * 6 + [GREEN] * 3 + [RED]
    game.restore(snapshot)
    game.paused = True
    game.step(3)
    assert colors(look(level), (4, 4)) == [GREEN]


def test_isometric_tiles_overlap_from_back_to_front(look, load):
    level = load(
        tmx(layer([1, 2], [3, 4]), orientation="isometric", tilewidth=8, tileheight=4, height=2)
    )
    level.y = 10
    picture = look(level)
    assert colors(picture, (5, 6), (14, 8), (1, 15), (9, 16)) == [RED, GREEN, BLUE, YELLOW]
    assert colors(picture, (7, 9), (8, 9), (3, 7)) == [BLUE, GREEN, BLACK]


def test_a_collections_tall_tile_stands_on_its_cell_and_y_sorts_with_a_sprite(look, load):
    tiles = '<tileoffset x="1" y="2"/>'
    tiles += '<tile id="5"><image source="tall.png" width="8" height="16"/></tile>'
    level = load(
        tmx(layer([0], [0], [6]), tilesets=tileset(tiles, image="")), files={"tall.png": TALL}
    )
    assert find_color(look(level), WHITE) == (1, 10, 9, 26)

    ground = level.get_layer("Ground")
    ground.y_sort = True
    walker = ground.add_child(Sprite(texture="caves:tiles.png", region=(0, 0, 8, 8), x=5, y=19))
    assert colors(look(level), (5, 19)) == [WHITE]
    walker.y = 21
    assert colors(look(level), (5, 19)) == [RED]


def test_an_image_layer_repeats_scrolls_by_its_parallax_and_drops_its_transparent_colour(
    look, load
):
    sky = png((40, 4), (MAGENTA, (0, 0, 40, 4)), (WHITE, (0, 0, 2, 4)))
    image = '<image source="sky.png" trans="ff00ff"/>'
    level = load(
        tmx(
            f'<imagelayer name="Sky" repeatx="1" parallaxx="0.5" offsety="3">{image}</imagelayer>',
            parallaxoriginx=32,
        ),
        files={"sky.png": sky},
    )
    camera = level.game.root.add_child(Camera2D(x=32, y=24))

    def stripes():
        picture = look(level)
        assert find_color(picture, MAGENTA) is None and find_color(picture, WHITE)[1::2] == (3, 7)
        return [x for x in range(64) if picture.getpixel((x, 4)) == WHITE]

    assert stripes() == [0, 1, 40, 41]
    camera.x += 820
    level.game.step()
    assert stripes() == [30, 31]


def test_tile_and_text_objects_are_drawn_where_tiled_shows_them(look, load):
    level = load(
        tmx(
            objects(
                thing(id=1, gid=1, x=0, y=20, width=16, height=4),
                thing(id=2, gid=4, x=30, y=0, width=8, height=8, rotation=90),
                thing(id=3, gid=1, x=40, y=40, visible=0),
                thing('<text color="#ffffff" pixelsize="8">Hi</text>', id=4, x=40, y=30),
            )
        )
    )
    picture = look(level)
    assert find_color(picture.crop((0, 10, 64, 48)), RED) == (0, 6, 16, 10)
    assert colors(picture, (31, 1), (37, 1), (37, 7), (31, 7)) == [BLUE, RED, GREEN, YELLOW]
    left, top, right, bottom = find_color(picture, WHITE)
    assert 40 <= left < right < 56 and 30 <= top < bottom < 42


def test_the_picture_follows_set_cell_and_a_save_in_tiled(look, load, caves):
    level = load(tmx(layer([1, 1, 1])))
    row = (4, 4), (12, 4), (20, 4)
    assert colors(look(level), *row) == [RED, RED, RED]
    before = level.game.snapshot()
    level.set_cell((0, 0), 1)
    level.erase_cell((1, 0))
    assert colors(look(level), *row) == [GREEN, BLACK, RED]
    caves(tmx(layer([1, 1, 3])))
    level.game.refresh()
    assert colors(look(level), *row) == [GREEN, BLACK, BLUE]
    level.game.restore(before)
    assert colors(look(level), *row) == [RED, RED, BLUE]


def test_a_written_map_shows_pictures_and_plain_colours_in_their_shapes(look, load):
    legend = {
        "t": {"tile": 3, "flip_h": True},
        "=": {"color": "#ffffff", "shape": [0, 0, 8, 2], "flip_v": True},
        "/": {"color": "#ff00ff", "shape": [[0, 8], [8, 0], [8, 8]]},
        "x": {"solid": True},
    }
    level = load(tmx()).add_child(
        TileMap(texture="caves:tiles.png", tile_size=(8, 8), legend=legend, rows="t=/x")
    )
    picture = look(level)
    assert colors(picture, (1, 1), (17, 1), (22, 6), (28, 4)) == [GREEN, BLACK, MAGENTA, BLACK]
    assert find_color(picture, WHITE) == (8, 6, 16, 8)


def test_a_large_map_is_drawn_whole_wherever_the_camera_goes(look, load):
    ids = np.arange(150 * 150).reshape(150, 150) % 7 % 3
    level = load(tmx(layer(*(ids + 1).tolist())))
    camera = level.game.root.add_child(Camera2D())
    level.set_cell((70, 64), 0)
    ids[64, 70] = 0
    for x, y in ((0, 0), (66, 61), (142, 144)):
        camera.position = 8 * x + 32, 8 * y + 24
        level.game.step()
        expected = np.array([RED, GREEN, BLUE])[ids[y : y + 6, x : x + 8]]
        assert (np.asarray(look(level)) == expected.repeat(8, 0).repeat(8, 1)).all()
