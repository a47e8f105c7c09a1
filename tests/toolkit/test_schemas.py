"""The JSON Schemas accept the files that Graftwood accepts, and know a game's own names."""

import json
import tomllib
from pathlib import Path

from jsonschema import Draft7Validator

from graftwood.modding.sources.manifest import _KEYS
from graftwood.toolkit.schemas import manifest_schema, schema_files
from tests.helpers import code

ROOT = Path(__file__).parents[2]


def faults(schema, text):
    return [error.message for error in Draft7Validator(schema).iter_errors(tomllib.loads(text))]


def test_the_manifests_schema_has_every_key():
    assert set(_KEYS) <= set(manifest_schema()["properties"])


def test_every_shipped_file_passes():
    schemas = {Path(path).stem: json.loads(data) for path, data in schema_files().items()}
    for kind, pattern in (("mod", "mod.toml"), ("patch", "patch.toml"), ("scene", "scenes/*.toml")):
        files = [*ROOT.glob(pattern), *ROOT.glob(f"mods/*/{pattern}")]
        assert files
        assert [(f, fault) for f in files for fault in faults(schemas[kind], f.read_text())] == []


def test_new_files_name_their_schemas(cli, folder):
    cli("new game g --template demo")
    cli("new mod frogs --game g --template behavior")
    for name in ("scenes/main.toml", "mods/frogs/mod.toml", "mods/frogs/patch.toml"):
        file = folder / "g" / name
        text = file.read_text()
        schema = file.parent / text.splitlines()[0].removeprefix("#:schema ")
        assert faults(json.loads(schema.read_text()), text) == []


def test_a_games_schemas_know_its_mods(cli, write_mod, folder):
    manifest = "[settings]\nrage = 0.5\n[options.rage]\nmax = 1"
    write_mod("ogres", code("class Ogre(Node): health: int = 10"), manifest)
    cli("schemas")
    patch = json.loads((folder / ".schemas/patch.json").read_text())
    node = '[[scene.main.node]]\nname = "A"\ntype = "ogres:Ogre"\nhealth'
    for head, good, bad in [
        ('[defaults."ogres:Ogre"]\nhealth', '."$add" = 1', ' = "much"'),
        (node, " = 3", '."$add" = "1"'),
        ("[settings.ogres]\nrage", " = 1", " = 2"),
    ]:
        assert (len(faults(patch, head + good)), len(faults(patch, head + bad))) == (0, 1)
