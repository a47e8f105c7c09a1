import pytest

from tests.nodes.tilemap.fixtures import CODE, SCENE, sheet


@pytest.fixture
def caves(write, write_mod):
    """A mod with a sheet of tiles. Call it to add a map, and a scene that shows it."""
    write_mod("caves", CODE, files={"tiles.png": sheet()})

    def put(text, name="level.tmx", files=None):
        for path, content in ({name: text} | (files or {})).items():
            write(f"mods/caves/{path}", content)
        write("scenes/main.toml", SCENE.format(name))

    return put


@pytest.fixture
def load(caves, start):
    def run(*args, **options):
        caves(*args, **options)
        game = start(strict=True)
        return game.get_node("Map")

    return run
