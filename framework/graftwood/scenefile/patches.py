"""`patch.toml`: how a mod changes scenes, defaults, assets and settings that it does not own."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from graftwood.base.files import TomlFile
from graftwood.scene.blueprint import DATA, Place
from graftwood.scene.names import mod_of
from graftwood.scenefile.document import FORMAT, SCENE_KEYS, Document, read_document, scene_name
from graftwood.scenefile.tables import Table

PATCH_FILE = "patch.toml"


@dataclass(frozen=True, eq=False)
class Patch:
    scenes: dict[str, Document] = field(default_factory=dict)
    defaults: dict[str, Table] = field(default_factory=dict)
    settings: dict[str, Table] = field(default_factory=dict)
    assets: dict[str, str] = field(default_factory=dict)
    """The asset that stands in for each one replaced."""
    assets_place: Place = field(default_factory=Place)

    @cached_property
    def mods(self) -> dict[str, tuple[Place, str]]:
        """The mods that it would silently wait for, each with a place and key that name it."""
        named = [(f"{mod}:", table.place, "") for mod, table in self.settings.items()]
        named += [(name, table.place, "") for name, table in self.defaults.items()]
        named += [(name, self.assets_place, name) for name in self.assets]
        for name, document in self.scenes.items():
            named.append((name, document.first_place, ""))
            for entry in document.entries:
                data = (key for key in entry.values if key.startswith(DATA))
                named += [(key.removeprefix(DATA), entry.place, key) for key in data]
        return {mod: (at, key) for name, at, key in reversed(named) if (mod := mod_of(name))}


@lru_cache(maxsize=64)  # each battle of `sim` reads them all
def parse_patch(data: bytes, file: str, mod: str) -> Patch:
    toml = TomlFile(data, file, mod)
    top = Table.of(toml)
    top.check_format(FORMAT)
    top.only(("format", "scene", "defaults", "assets", "settings"))

    def each(key: str) -> dict[str, Table]:
        return {name: top.table(key).table(name) for name in top.table(key).values}

    scenes = each("scene")
    for table in scenes.values():
        table.only(SCENE_KEYS)
    assets = top.table("assets")
    stand_ins = {name: assets.get(name, str, "") for name in assets.values}
    return Patch(
        {scene_name(name): read_document(table, has_root=False) for name, table in scenes.items()},
        each("defaults"),
        each("settings"),
        {name: other if ":" in other else f"{mod}:{other}" for name, other in stand_ins.items()},
        assets.place,
    )


def is_dormant(name: str, mods: Iterable[str]) -> bool:
    """Whether `name` belongs to a mod that is not running. A patch to it just waits."""
    mod = mod_of(name)
    return mod is not None and mod not in mods
