"""`patch.toml`: how a mod changes scenes, defaults, assets and settings that it does not own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError, Problem, code_in_file, suggest
from graftwood.scene.blueprint import Place
from graftwood.scene.names import mod_of
from graftwood.scene.schema import declared_fields, field_for_key, is_stored_type
from graftwood.scenefile.document import FORMAT, SCENE_KEYS, Document, read_document, scene_name
from graftwood.scenefile.tables import Table
from graftwood.scenefile.values import ValueReader
from graftwood.state.catalog import Catalog

PATCH_FILE = "patch.toml"


@dataclass(frozen=True, eq=False)
class Patch:
    scenes: dict[str, Document] = field(default_factory=dict)
    defaults: dict[str, Table] = field(default_factory=dict)
    settings: dict[str, Table] = field(default_factory=dict)
    assets: dict[str, str] = field(default_factory=dict)
    """The asset that stands in for each one replaced."""
    assets_place: Place = field(default_factory=Place)

    def claims(self) -> Iterator[tuple[str, Place, str]]:
        """Each thing that this sets, in words, with the place and key that set it."""
        for scene, document in self.scenes.items():
            for entry in document.entries:
                for key in [*entry.values, *(["type"] if entry.type or entry.instance else [])]:
                    yield f'"{key}" of node "{entry.path}" in scene "{scene}"', entry.place, key
        for word, tables in (("default", self.defaults), ("setting", self.settings)):
            for owner, table in tables.items():
                for key in table.values:
                    yield f'the {word} "{key}" of {owner}', table.place, key
        for name in self.assets:
            yield f'the asset "{name}"', self.assets_place, ""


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


def patch_defaults(catalog: Catalog, patches: Iterable[Patch]) -> list[Problem]:
    """Fill in `catalog.defaults`. A later patch wins, and a bad line is left out."""
    problems, reader = [], ValueReader(Catalog(catalog.mods))
    for patch in patches:
        for name, table in patch.defaults.items():
            cls = catalog.find(name)
            if cls is None:
                if not is_dormant(name, catalog.mods):
                    advice = suggest(name, catalog.names(is_stored_type))
                    message = f'there is no type "{name}".{advice}'
                    problems.append(table.place.problem(message, code="unknown-type"))
                continue
            fields = {} if hasattr(cls, "__members__") else declared_fields(cls)
            for key, written in table.values.items():
                try:
                    if not fields or (found := field_for_key(cls, key)) is None:
                        message = f"there is no such field.{suggest(key, fields)}"
                        raise GraftwoodError(message, code="unknown-field")
                    value = reader.read(written, found.type)
                    catalog.defaults.setdefault(catalog.name(cls), {})[found.name] = value
                except GraftwoodError as error:
                    message = f'default "{key}" of {name}: {error}'
                    problems.append(table.place.problem(message, key, code_in_file(error)))
    return problems
