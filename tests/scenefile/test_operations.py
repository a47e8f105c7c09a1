"""Patches that add up: in defaults, scenes and settings."""

import shutil

import pytest

from graftwood import Game, GraftwoodError, Sprite
from tests.helpers import code, edit, line_of, scene, the_problem

OGRES = """
class Mood(enum.Enum):
    CALM = 1
    WILD = 2

@dataclass
class Stats:
    luck: int = 1
    wits: float = 2.0

class Loot(NamedTuple):
    coins: int = 3

class Ogre(Node2D):
    health: int = 10
    speed: float = 4
    title: str = "Ogre"
    moves: list[str] = ["hit"]
    moods: tuple[Mood, ...] = (Mood.CALM,)
    drops: dict[int, list[str]] = {1: ["bone"]}
    stats: Stats = Stats()
    reach: Vector2 = Vector2(1, 2)
    friends: list[Node] = []
    scars: list[str] | None = None

class Chief(Ogre):
    def __init__(self, **fields):
        super().__init__(**fields)
        self.health += 5

def banner():
    return Sprite()
"""
SETTINGS = '[settings]\nrage = 0.5\npack = 3\nhints = ["a"]\nkeys = {jump = "z"}'
DEFAULTS, NODE = '[defaults."ogres:Ogre"]\n', '[[scene.main.node]]\nname = "A"\n'


@pytest.fixture
def game(write, write_mod, start):
    write_mod("ogres", code(OGRES), SETTINGS)
    write("scenes/main.toml", scene("A ogres:Ogre", "B ogres:Ogre\nhealth = 7\nposition = [1, 2]"))
    return start(record=True)


@pytest.fixture
def patch(game, write_mod):
    def patch(text, id="tweak"):
        home = write_mod(id, files={"patch.toml": text})
        game.refresh()
        return home / "patch.toml"

    return patch


@pytest.mark.parametrize("head", [DEFAULTS, NODE])
def test_each_operation_adds_up_and_leaves_with_its_mod(game, patch, start, head):
    before = game.state_hash()
    text = """
    health = {"$add" = 1, "$multiply" = 1.5}
    speed."$multiply" = 0.5
    title."$append" = "!"
    moves."$append" = "roar"
    moods = {"$append" = ["WILD"], "$remove" = ["CALM"]}
    drops."$merge" = {2 = ["club"], 1 = {"$append" = ["hide"]}}
    stats.luck."$add" = 2
    reach."$multiply" = [0.5, 2]
    scars."$append" = ["eye"]
    """
    files = [patch(head + text, id) for id in ("one", "two")]
    for each in (game, start()):
        ogre = each.get_node("A")
        assert (ogre.health, ogre.speed, ogre.title) == (27, 1, "Ogre!!")
        assert (ogre.moves, ogre.scars) == (["hit", "roar", "roar"], ["eye", "eye"])
        assert [mood.name for mood in ogre.moods] == ["WILD", "WILD"]
        assert ogre.drops == {1: ["bone", "hide", "hide"], 2: ["club"]}
        assert (ogre.stats.luck, ogre.stats.wits, ogre.reach) == (5, 2, (0.25, 8))
        assert (each.problems, each.warnings) == ([], [])
    for file in files:
        shutil.rmtree(file.parent)
    game.refresh()
    assert game.state_hash() == before


def test_a_scene_adds_to_the_patched_default_and_follows_it(game, patch, folder):
    patch(NODE + 'health."$add" = 1\nfriends."$append" = ["B"]', "a")
    patch(DEFAULTS + 'health."$multiply" = 2\n[defaults."ogres:Chief"]\nhealth."$add" = 3', "z")
    assert (game.get_node("A").health, game.get_node("A").friends) == (21, [game.get_node("B")])
    edit(folder / "mods/ogres/__init__.py", "int = 10", "int = 20")
    game.refresh()
    assert (game.get_node("A").health, game.get_node("B").health) == (41, 7)
    assert game.mods["ogres"].module.Chief().health == 20 * 2 + 3 + 5


def test_x_adds_to_the_position_that_the_scene_gave(game, patch):
    file = patch('[[scene.main.node]]\nname = "B"\nx."$add" = 5', "a")
    patch('[[scene.main.node]]\nname = "B"\nposition."$multiply" = 2', "b")
    assert game.get_node("B").position == (12, 4)
    shutil.rmtree(file.parent.with_name("b"))
    game.refresh()
    assert game.get_node("B").position == (6, 2)
    patch("", "a")
    assert game.get_node("B").position == (1, 2)


def test_a_zero_vector_takes_an_operation(game, patch):
    patch(NODE + 'position."$add" = [3, 4]')
    assert (game.get_node("A").position, game.problems) == ((3, 4), [])


def test_a_position_returns_when_the_x_over_it_leaves(game, patch):
    node = game.get_node("B")
    patch('[[scene.main.node]]\nname = "B"\nx = 0')
    node.y = 30
    patch("")
    assert node.position == (1, 30)


def test_a_patch_of_position_and_x_returns_whole(game, patch):
    for text in (both := NODE + 'position = [5, 5]\nx."$add" = 2', "", both):
        patch(text)
    assert game.get_node("A").position == (7, 5)


def test_an_operation_without_its_quotes_is_told_so(game, patch):
    patch(NODE + "health.$add = 1")
    assert 'Put it in quotes: "$add"' in the_problem(game).message


def test_a_sum_is_not_applied_again_by_a_reload_a_load_or_a_rewind(game, patch, folder, tmp_path):
    patch(NODE + 'moves."$append" = ["roar"]\nhealth."$add" = 1')
    game.step(3)
    game.get_node("A").health = 2
    game.checkpoint()
    game.step(3)
    game.save(tmp_path / "s")
    game.rewind(2)
    shutil.move(folder / "mods/ogres", tmp_path / "away")
    game.refresh()
    shutil.move(tmp_path / "away", folder / "mods/ogres")
    game.refresh()
    assert (game.get_node("A").moves, game.get_node("A").health) == (["hit", "roar"], 2)
    game.load(tmp_path / "s")
    assert (game.get_node("A").moves, game.get_node("A").health) == (["hit", "roar"], 2)


def test_settings_add_up_through_patches_the_game_and_a_program(game, patch, write, start):
    patch('[settings.ogres]\nhints."$append" = ["b"]\npack."$multiply" = 1.5', "a")
    patch('[settings.ogres]\nhints."$append" = ["c"]\nkeys."$merge".run = "x"', "b")
    write("pyproject.toml", '[tool.graftwood.settings.ogres]\nhints."$remove" = ["a"]')
    other = start(settings={"ogres": {"rage": {"$add": 1}}}, strict=True)
    keys = {"jump": "z", "run": "x"}
    assert other.mods["ogres"].settings == {
        "rage": 1.5,
        "pack": 5,
        "hints": ["b", "c"],
        "keys": keys,
    }


@pytest.mark.parametrize("head", [DEFAULTS, NODE])
def test_a_wrong_operation_names_its_line_and_is_left_out(game, patch, head):
    for line, advice in {
        'health."$append" = [1]': 'Use "$add"',
        'health."$add" = 0.5': "declared as int",
        'health."$add" = "1"': "takes a number",
        'health."$mulitply" = 2': 'Did you mean "$multiply"',
        'moves."$add" = ["x"]': 'Use "$append"',
        'moves."$append" = [1]': "must be text",
        'stats."$merge" = {luk = 1}': 'Did you mean "luck"',
        'drops.7."$append" = ["x"]': 'no "7" to change',
        'reach."$add" = [1, 2, 3]': "a list of 2",
        'speed."$multiply" = nan': "takes a number",
    }.items():
        file = patch(f"{head}{line}\n")
        problem = the_problem(game)
        assert (problem.file, problem.line) == (str(file), line_of(file, line))
        assert advice in problem.message
        assert (game.get_node("A").health, game.get_node("A").moves) == (10, ["hit"])


def test_removing_what_was_never_there_is_a_warning(game, patch):
    patch(DEFAULTS + 'moves."$remove" = ["hti"]')
    assert (game.problems, [w.line for w in game.warnings]) == ([], [2])


def test_a_patched_default_holds_from_construction_in_its_own_game_only(
    game, patch, folder, tmp_path
):
    shutil.copytree(folder, tmp_path / "plain")
    text = 'health = 50\n[defaults."ogres:Stats"]\nluck = 9\n[defaults."ogres:Loot"]\ncoins = 8'
    file = patch(f"{DEFAULTS}{text}\n[defaults.Sprite]\nz_index = 4")

    def made(game):
        m = game.mods["ogres"].module
        return m.Chief().health, m.Stats().luck, m.Stats(2).luck, m.Loot().coins, m.banner().z_index

    with Game(tmp_path / "plain") as plain:
        assert (made(game), made(plain), Sprite().z_index) == (
            (55, 9, 2, 8, 4),
            (15, 1, 2, 3, 0),
            0,
        )
    ogre = game.mods["ogres"].module.Ogre()
    ogre.health = 10
    assert game.root.add_child(ogre).health == 10
    shutil.rmtree(file.parent)
    game.refresh()
    assert made(game) == (15, 1, 2, 3, 0)


def test_a_mod_imported_later_sees_what_it_would_at_a_fresh_start(game, patch, write_mod, start):
    patch('[defaults."ogres:Stats"]\nluck = 9')
    write_mod("late", "from mods.ogres import Stats\nLUCK = Stats().luck", 'requires = ["ogres"]')
    game.refresh()
    assert game.mods["late"].module.LUCK == start().mods["late"].module.LUCK


def test_two_mods_change_cells_of_one_map_and_one_terrain(game, patch, write):
    legend = 'legend = {"#" = {color = "#ffffff"}}'
    tiles = f'Map TileMap\n{legend}\nrows = """\n  ###\n  ...\n  """'
    write("scenes/main.toml", scene(tiles, 'Land Terrain\nrows = """\n...\n...\n"""'))
    on_map, on_land = (f'\n[[scene.main.node]]\nname = "{name}"\n' for name in ("Map", "Land"))
    file = patch(
        f'{on_map}rows."$cells" = [[1, 1, "##"]]{on_land}rows."$cells" = [[2, 0, "~"]]', "a"
    )
    more = 'legend."$merge".o = {color = "#ff0000"}\nrows."$cells" = [[0, 0, "o"]]'
    patch(f'{on_map}{more}{on_land}heights."$cells" = [[0, 1, "2"]]', "b")
    tiles, land = game.get_node("Map"), game.get_node("Land")
    assert [tiles.get_cell(cell) for cell in [(0, 0), (0, 1), (2, 1)]] == ["o", None, "#"]
    assert (land.get_cell(2, 0).name, land.get_level(0, 1), game.problems) == ("water", 2, [])
    edit(file, "[1, 1,", "[2, 1,")
    game.refresh()
    assert "outside the map" in the_problem(game).message
    shutil.rmtree(file.parent)
    game.refresh()
    assert (tiles.get_cell((0, 0)), tiles.get_cell((2, 1))) == ("o", None)
    assert (land.get_cell(2, 0).name, land.get_level(0, 1)) == ("grass", 2)


def test_saving_a_scene_over_itself_does_not_apply_a_patch_twice(game, patch, folder, start):
    patch(NODE + 'moves."$append" = "roar"\n[[scene.main.node]]\nname = "B"\nposition."$add" = 5')
    main = folder / "scenes/main.toml"
    game.save_scene(main)
    game.save_scene(folder / "scenes/copy.toml")
    for again in (start(), start(scene="copy")):
        assert (again.get_node("A").moves, again.get_node("B").position) == (
            ["hit", "roar"],
            (6, 7),
        )
    game.get_node("A").moves.append("bite")
    with pytest.raises(GraftwoodError, match="on each load"):
        game.save_scene(main)


def test_a_records_patch_reaches_the_defaults_that_hold_one(game, patch, start):
    file = patch(f'[defaults."ogres:Stats"]\nluck."$add" = 4\n{NODE}stats.luck."$add" = 2')
    for each in (game, start()):
        made = each.mods["ogres"].module.Chief()
        nodes = (each.get_node("A"), each.get_node("B"), made)
        assert ([node.stats.luck for node in nodes], each.problems) == ([7, 5, 5], [])
    shutil.rmtree(file.parent)
    game.refresh()
    assert [game.get_node(name).stats.luck for name in "AB"] == [1, 1]


LUCKY = """
import itertools
TICKETS = itertools.count()

class Ogre(Node2D):
    ticket: int = field(default_factory=lambda: next(TICKETS))
"""


def test_an_operation_on_a_varying_default_works_on_each_new_value(play, write_mod):
    file = {"patch.toml": '[defaults."m:Ogre"]\nticket."$add" = 1000'}
    game, source = play(LUCKY, "A m:Ogre", "B m:Ogre", files=file)
    nodes = [game.get_node("A"), game.get_node("B"), game.mods["m"].module.Ogre()]
    tickets = [node.ticket for node in nodes]
    assert len(set(tickets)) == 3 and all(1000 <= each < 1100 for each in tickets)
    edit(source, "count()", "count(500)")
    game.refresh()
    game.restore(game.snapshot())
    assert ([node.ticket for node in nodes[:2]], game.problems) == (tickets[:2], [])


def test_a_scene_cannot_add_to_a_varying_default(play):
    game, _ = play(LUCKY, 'A m:Ogre\nticket."$add" = 1000')
    assert "under [defaults]" in the_problem(game).message
    assert game.get_node("A").ticket < 1000


def test_an_old_name_stated_after_the_rename_brings_back_what_a_scene_gave(game, patch, folder):
    patch(f'{NODE}speed."$add" = 5')
    edit(folder / "mods/ogres/__init__.py", "speed:", "pace:")
    game.refresh()
    edit(
        folder / "mods/ogres/mod.toml",
        "[settings]",
        '[formerly.fields]\nOgre.pace = "speed"\n[settings]',
    )
    game.refresh()
    assert (game.get_node("A").pace, game.problems) == (9, [])


def test_a_patch_takes_a_node_out_of_a_group_and_into_another(game, patch, write, start):
    write("scenes/main.toml", scene('A ogres:Ogre\ngroups = ["foes", "big"]'))
    file = patch(f'{NODE}groups = {{ "$remove" = "foes", "$append" = ["pets"] }}')
    other = patch(f'{NODE}groups."$remove" = ["foes"]', "other")
    game.restore(game.snapshot())
    for each in (game, start()):
        assert (each.get_node("A").groups, each.get_nodes_in_group("foes")) == (("big", "pets"), [])
        assert each.problems + each.warnings == []
    shutil.rmtree(file.parent)
    edit(other, "foes", "fose")
    game.refresh()
    assert game.get_node("A").groups == ("big", "foes")
    assert 'Did you mean "foes"?' in game.warnings[0].message


def test_a_written_scene_keeps_an_instance_out_of_a_group(game, write, folder, start):
    write("scenes/den.toml", scene('A ogres:Ogre\ngroups = ["foes"]'))
    game.refresh()
    game.root.add_child(game.instantiate("den", name="Den")).get_node("A").remove_from_group("foes")
    game.save_scene(folder / "scenes/copy.toml")
    assert start(scene="copy", strict=True).get_node("Den/A").groups == ()


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (f"{DEFAULTS}health.add = 1", 'write "$add"'),
        (f"{DEFAULTS}position = [1, 2]", "on a node of a scene"),
        ('[[scene.main.node]]\nname = "World"\nx = 1', 'The root goes by "."'),
    ],
)
def test_a_patch_that_is_nearly_right_is_told_what_to_write(game, patch, text, advice):
    patch(text)
    assert advice in the_problem(game).message


def test_a_records_patch_leaves_other_defaults_as_they_are(play):
    source = """
    UNSET = object()

    @dataclass
    class Stats:
        luck: int = 1
        mark: Any = UNSET
        tool: Any = enum
    """
    game, _ = play(source, files={"patch.toml": '[defaults."m:Stats"]\nluck = 2'})
    module = game.mods["m"].module
    assert (module.Stats().luck, module.Stats().mark, game.problems) == (2, module.UNSET, [])
