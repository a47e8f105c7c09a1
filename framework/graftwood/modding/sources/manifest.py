"""`mod.toml`: who a mod is, and what it needs."""

import keyword
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from graftwood.base.files import TomlFile
from graftwood.base.problems import Problem, suggest
from graftwood.modding.sources.options import Option, read_former_names, read_options
from graftwood.scene.blueprint import Place
from graftwood.scenefile.tables import Table

if TYPE_CHECKING:
    from packaging.requirements import Requirement

MANIFEST_FILE = "mod.toml"
FORMAT = 1
_KEYS = """format id version name description authors license homepage graftwood requires optional
conflicts load_before python buses translatable autoload settings options formerly input
asset_formats""".split()  # noqa: SIM905


class Need(NamedTuple):
    """Another mod, in a range of versions."""

    id: str
    versions: SpecifierSet

    def accepts(self, version: str) -> bool:
        return not self.versions or self.versions.contains(version, prereleases=True)

    def __str__(self) -> str:
        return f"{self.id}{self.versions}"


@dataclass(frozen=True, eq=False)
class Manifest:
    id: str
    version: str
    name: str
    description: str
    authors: tuple[str, ...]
    graftwood: SpecifierSet
    requires: tuple[Need, ...]
    optional: tuple[Need, ...]
    conflicts: tuple[Need, ...]
    python: tuple["Requirement", ...]
    """Packages from pip."""
    buses: tuple[str, ...]
    translatable: tuple[str, ...]
    """Keys of scenes and patches whose text it shows to players."""
    autoload: tuple[str, ...]
    settings: dict[str, Any]
    options: dict[str, Option]
    former_settings: dict[str, str]
    """Today's name by each former one."""
    former_fields: dict[str, dict[str, str]]
    """The same, by class."""
    input: dict[str, tuple[str, ...]]
    formats: dict[str, str]
    """By a file's ending, such as ".dlg", the name of the mod's function that reads it."""
    place: Place
    load_before: tuple[Need, ...] = ()

    def problem(self, message: str, key: str = "", code: str = "bad-value") -> Problem:
        return self.place.problem(message, key, code)


@lru_cache(maxsize=256)  # each battle of `sim` reads them all
def parse_manifest(data: bytes, file: str, mod: str | None = None) -> Manifest:
    """`mod` is the id to blame until the file has given its own."""
    toml = TomlFile(data, file, mod)
    table = Table.of(toml)
    table.check_format(FORMAT)
    name = table.values.get("id")
    if is_mod_id(name):
        toml.mod = name
        table = Table.of(toml)
    table.only(_KEYS)
    if name is None:
        raise table.error('a mod needs an id. Add `id = "my_mod"` above any [table].')
    if not is_mod_id(name):
        guess = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", str(name))).strip("_").lower()
        example = guess if is_mod_id(guess) else "my_mod"
        raise table.error(
            f'the id {name!r} must be a Python identifier, such as "{example}".', "id"
        )
    for key in ("requires", "optional", "conflicts", "autoload"):
        if isinstance(table.get("settings", dict, {}).get(key), list):
            message = f'"{key}" is inside [settings] here. Move it above every [table].'
            raise table.table("settings").error(message, key)
    for key in ("license", "homepage"):
        table.get(key, str, "")
    formerly = table.table("formerly")
    formerly.only(("settings", "fields"))
    settings, fields = table.get("settings", dict, {}), formerly.table("fields")
    for key in formerly.table("settings").values.keys() - settings.keys():
        advice = suggest(key, settings) or " Add it to [settings]."
        message = f'there is no setting "{key}". Write `new_name = "old_name"`.{advice}'
        raise formerly.table("settings").error(message, key, "bad-setting")
    return Manifest(
        name,
        _version(table, toml.text),
        table.get("name", str, name),
        table.get("description", str, ""),
        table.texts("authors"),
        _range(table, "graftwood", table.get("graftwood", str, "")),
        _needs(table, "requires"),
        _needs(table, "optional"),
        _needs(table, "conflicts"),
        tuple(_package(table, text) for text in table.texts("python")),
        table.texts("buses"),
        table.texts("translatable"),
        table.texts("autoload"),
        settings,
        read_options(table),
        read_former_names(formerly.table("settings"), settings),
        {k.removeprefix(f"{name}:"): read_former_names(fields.table(k)) for k in fields.values},
        table.actions(),
        _formats(table.table("asset_formats")),
        table.place,
        load_before=_needs(table, "load_before"),
    )


def is_mod_id(name: object) -> bool:
    """Python reads a name in its NFKC form, so no other form could be imported."""
    plain = isinstance(name, str) and unicodedata.is_normalized("NFKC", name)
    return plain and str(name).isidentifier() and not keyword.iskeyword(str(name))


def _formats(table: Table) -> dict[str, str]:
    formats = {}
    for key, reader in table.values.items():
        ending = "." + key.casefold().lstrip("*.")
        if not re.fullmatch(r"(\.[\w-]+)+", ending) or ending in (".py", ".toml"):
            raise table.error(
                f'"{key}" cannot be the ending of an asset. Write one such as ".dlg".', key
            )
        if not isinstance(reader, str):
            raise table.error(
                'give a function of this mod for each ending: `".dlg" = "read"`.', key
            )
        formats[ending] = reader
    return formats


def _version(table: Table, text: str) -> str:
    value = table.values.get("version")
    if value is None:
        raise table.error('a mod needs a version. Add `version = "1.0.0"` above any [table].')
    if type(value) is float:
        written = re.search(r"""(?m)^\s*["']?version["']?\s*=\s*([^\s#]+)""", text)
        if written and written[1] != str(value):
            message = (
                f'TOML reads {written[1]} as the number {value}. Put it in quotes: "{written[1]}".'
            )
            raise table.error(message, "version")
    try:
        Version(str(value))
    except InvalidVersion:
        raise table.error(
            f'{value!r} is not a version. Write one such as "1.2.0".', "version"
        ) from None
    return str(value).strip()


def _range(table: Table, key: str, text: str) -> SpecifierSet:
    try:
        return SpecifierSet(text)
    except InvalidSpecifier:
        raise table.error(
            f'"{text}" is not a range of versions. Write one such as ">=1.2,<2".', key
        ) from None


def _needs(table: Table, key: str) -> tuple[Need, ...]:
    needs = []
    for text in table.texts(key):
        name, versions = re.split(r"(?=[^\w])|$", text.strip(), maxsplit=1)
        if not is_mod_id(name) or versions.startswith(("-", ".")):
            raise table.error(
                f'"{text}" names no mod. Write an id, such as "caves" or "caves>=1.2".', key
            )
        needs.append(Need(name, _range(table, key, versions.strip(" ()"))))
    return tuple(needs)


def _package(table: Table, text: str) -> "Requirement":
    from packaging.requirements import InvalidRequirement, Requirement  # slow to import

    try:
        return Requirement(text)
    except InvalidRequirement:
        raise table.error(
            f'"{text}" names no package. Write it as for pip: "scipy>=1.11".', "python"
        ) from None
