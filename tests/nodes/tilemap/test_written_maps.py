import pytest

from graftwood import GraftwoodError, TileMap
from tests.nodes.tilemap.fixtures import keys

MAP = '''texture = "caves:tiles.png"
tile_size = [8, 8]
rows = """
{rows}
"""
legend."#" = {{ tile = 0, solid = true }}
legend."~" = {{ tile = [1, 2], name = "water", data = {{ depth = 2 }} }}
legend."@" = {{ node = {{ type = "caves:Faller", name = "Hero" }} }}
legend.b = {{ node = "caves:Bat" }}
legend.gold = 3
{more}
'''


def scene(rows, more=""):
    return 'format = 1\n[[node]]\nname = "Map"\ntype = "TileMap"\n' + MAP.format(
        rows=rows, more=more
    )


@pytest.fixture
def play(caves, write, start):
    def run(*args, **options):
        write("scenes/main.toml", scene(*args))
        return start(**options)

    return run


def test_rows_and_a_legend_give_cells_with_their_data(play):
    level = play(" #\n.~~#", strict=True).root
    assert keys(level) == {(1, 0): "#", (1, 1): "~", (2, 1): "~", (3, 1): "#"}
    assert level.get_used_rect() == (1, 0, 3, 2)
    assert level.get_used_cells("water") == [(1, 1), (2, 1)]
    water = level.get_cell_tile_data((1, 1))
    assert (water.name, water.solid, water.get_custom_data("depth")) == ("water", False, 2)
    assert level.get_cell((-9, 99)) is None and level.get_cell_tile_data((0, 0)) is None


def test_rows_may_be_indented_as_far_as_their_closing_quotes():
    level = TileMap(legend={"#": {}}, rows="\n    .#\n     #\n    ")
    assert level.get_used_cells() == [(1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("orientation", "center"), [("orthogonal", (80, -8)), ("isometric", (64, 16))]
)
def test_points_and_cells_convert_both_ways(orientation, center):
    level = TileMap(orientation=orientation, tile_size=(32, 16))
    assert level.map_to_local((2, -1)) == center
    for cell in ((x, y) for x in range(-3, 4) for y in range(-3, 4)):
        for nudge in ((15, 0), (-15, 0), (0, 7), (0, -7)):
            assert level.local_to_map(level.map_to_local(cell) + nudge) == cell


def test_changed_cells_survive_a_save_a_rewind_and_an_edit_elsewhere(play, write, start, folder):
    game = play("###", strict=True)
    level, untouched = game.root, game.snapshot()
    level.set_cell((0, 0), "gold")
    level.erase_cell((1, 0))
    level.set_cell((-20, 40), 2)
    game.save(folder / "game.save")
    expected = {(0, 0): "gold", (2, 0): "#", (-20, 40): 2}

    game.restore(untouched)
    assert list(keys(game.root).values()) == ["#"] * 3
    game.load(folder / "game.save")
    assert keys(game.root) == expected

    write("scenes/main.toml", scene("#~#\n#"))
    game.refresh()
    assert keys(game.root) == expected | {(1, 0): "~", (0, 1): "#"}


def test_a_placed_tile_that_leaves_the_legend_is_reported_and_comes_back(play, write):
    game = play("#", "legend.door = 1")
    game.root.set_cell((0, 0), "door")
    write("scenes/main.toml", scene("#"))
    game.refresh()
    assert '"door"' in game.problems[0].message and game.root.get_cell((0, 0)) == "#"
    write("scenes/main.toml", scene("#", "legend.door = 1"))
    game.refresh()
    assert game.problems == [] and game.root.get_cell((0, 0)) == "door"


def test_a_legend_makes_nodes_that_follow_edits_and_stay_gone_when_freed(play, write):
    game = play("@bb\n...\n###", strict=True)
    hero = game.get_node("Hero")
    assert hero.position == (4, 4) and game.get_node("Bat_2_0").position == (20, 4)
    game.get_node("Bat_1_0").queue_free()
    game.step(10)
    assert hero.y == 14

    write("scenes/main.toml", scene(".b.@\nb..\n####"))
    game.refresh()
    assert sorted(node.name for node in game.root.get_children()) == ["Bat_0_1", "Hero"]
    assert game.get_node("Hero") is hero and hero.x == 28


def test_a_written_scene_leaves_the_maps_nodes_to_the_map(play, start, folder):
    game = play("@b#", strict=True)
    game.save_scene(folder / "scenes/copy.toml")
    names = [[n.name for n in each.root.find_children()] for each in (game, start(scene="copy"))]
    assert names[0] == names[1] == ["Hero", "Bat_1_0"]
    assert game.root.local_to_map((9, 1)) + (1, 0) == (2, 0)  # noqa: RUF005


def test_a_layer_shares_its_maps_legend(play):
    roof = '[[node]]\nname = "Roof"\ntype = "TileMapLayer"\nrows = ["..", "#"]'
    game = play("@", roof, strict=True)
    game.step(5)
    assert keys(game.root.get_layer("Roof")) == {(0, 1): "#"}
    assert game.get_node("Hero").get_slide_collisions()[0].collider.name == "Roof"


SLIPS = [
    ("#?", "", "'?', in row 1 at column 2, is not in the legend"),
    (
        "#",
        "legend.x = { soild = true }",
        'legend "x": there is no key "soild". Did you mean "solid"',
    ),
    ("#", 'legend.x = { solid = "yes" }', "solid must be true or false"),
    ("#", 'legend.x = { color = "bleu" }', "not a colour"),
    ("#", "legend.x = { shape = [1, 2, 3] }", "no polygon"),
    ("#", "legend.x = { tile = [0, 1], frame_time = 0 }", "frame_time must be above 0"),
    ("#", "legend.x = { node = { x = 1 } }", "either a type or an instance"),
    ("#", "margin = -1", "margin must be 0 or more"),
]


@pytest.mark.parametrize("file", ["scenes/main.toml", "mods/caves/level.toml"])
def test_a_slip_is_named_and_the_last_good_map_plays_on(caves, write, start, file):
    def save(rows, more=""):
        write(file, scene(rows, more) if "scenes" in file else MAP.format(rows=rows, more=more))

    caves("", "level.toml")
    save("~~")
    game = start()
    level = game.root if "scenes" in file else game.get_node("Map")
    for rows, more, words in [*SLIPS, ("~~", "legend.x = 4", "has 4 pictures")]:
        save(rows, more)
        game.refresh()
        [problem] = game.problems
        assert words in problem.message and problem.file == str(game.folder / file)
        assert keys(level) == {(0, 0): "~", (1, 0): "~"}, words


def test_wrong_cells_and_tiles_are_refused_with_a_hint(play):
    level = play("#").root
    with pytest.raises(GraftwoodError, match='Did you mean "water"'):
        level.set_cell((0, 0), "watr")
    with pytest.raises(GraftwoodError, match="no tile 4"):
        level.set_cell((0, 0), 4)
    with pytest.raises(GraftwoodError, match="local_to_map"):
        level.get_cell((0.5, 3))


def test_a_save_holds_only_the_changes_to_a_large_map(load, folder):
    level = load(MAP.format(rows="\n".join(["#~" * 250] * 500), more=""), "level.toml")
    level.set_cell((250, 250), "gold")
    level.game.save(folder / "game.save")
    assert level.get_used_rect() == (0, 0, 500, 500)
    assert (folder / "game.save").stat().st_size < 8000


def test_one_edit_may_add_a_character_to_the_rows_and_to_the_legend(play, write):
    game = play("#", strict=True)
    write("scenes/main.toml", scene("#x", "legend.x = 1"))
    game.refresh()
    game.step()
    assert game.root.get_cell((1, 0)) == "x"


def test_a_slip_made_by_code_is_reported_on_the_next_frame(play):
    game = play("#")
    game.root.rows = "#?"
    game.step()
    assert "not in the legend" in game.problems[0].message
    game.root.rows = "##"
    assert game.problems == []
