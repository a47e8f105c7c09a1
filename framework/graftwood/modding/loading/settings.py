"""A mod's settings: its manifest's, under patches', under the game's, under a program's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from graftwood.base.problems import Problem, nearest, suggest
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.manifest import Manifest
from graftwood.scene.blueprint import Place
from graftwood.scenefile.operations import Trail
from graftwood.scenefile.tables import Table
from graftwood.scenefile.values import ValueReader
from graftwood.state.catalog import Catalog

Layer = Mapping[str, Table]
"""What one source gives, by mod id: a patch, the game's settings or a program."""

_READER = ValueReader(Catalog({}))


def layer_of(values: Mapping[str, Mapping[str, Any]], file: str | None = None) -> Layer:
    """A layer of values by mod id and setting. Its problems name `file`."""
    return {name: Table(dict(own), Place(file)) for name, own in values.items()}


def tables_by_mod(editions: Iterable[Edition], *above: Layer) -> dict[str, list[Table]]:
    """For each mod, the tables that give it values: patches in load order, then each of `above`."""
    tables: dict[str, list[Table]] = {}
    for layer in (*(edition.patch.settings for edition in editions), *above):
        for name, table in layer.items():
            tables.setdefault(name, []).append(table)
    return tables


class SettingTrail(Trail):
    """A value must be of the same kind as the manifest's, and suit its option."""

    def __init__(self, manifest: Manifest, name: str) -> None:
        self._default, self._option = manifest.settings[name], manifest.options.get(name)
        kind = int | float if type(self._default) is int else type(self._default)
        super().__init__(_READER, kind, self._default, f'setting "{name}" of {manifest.id}')

    def read(self, written: Any) -> Any:
        kind = type(self._default)
        if type(written) is kind or (kind is int and type(written) is float):
            return written
        if kind is list and isinstance(written, str | tuple):
            return [written] if isinstance(written, str) else list(written)
        return _READER.read(written, kind)

    def checked(self, value: Any) -> Any:
        if self._option is None:
            return value
        self._option.check(value)
        return int(value) if type(self._default) is int else value

    def problem(self, message: str, place: Place, key: str, code: str = "") -> Problem:
        return super().problem(message, place, key, "bad-setting")


def setting_trails(
    manifest: Manifest, tables: Iterable[Table], problems: list[Problem]
) -> dict[str, SettingTrail]:
    """Of the settings that `tables` give. A value that is wrong is left out."""
    trails: dict[str, SettingTrail] = {}
    for table in tables:
        for key, written in table.values.items():
            name = manifest.former_settings.get(key, key)
            if name in manifest.settings:
                trails[name] = trails.get(name) or SettingTrail(manifest, name)
                trails[name].add(written, table.place, key)
            else:
                advice = suggest(key, manifest.settings) or " Remove it."
                message = f'setting "{key}" of {manifest.id}: there is no such setting.{advice}'
                problems.append(table.place.problem(message, key, "bad-setting"))
    problems += [problem for trail in trails.values() for problem in trail.problems]
    return trails


def merge_settings(
    manifest: Manifest, tables: Iterable[Table], problems: list[Problem]
) -> dict[str, Any]:
    trails = setting_trails(manifest, tables, problems)
    return manifest.settings | {name: trail.value for name, trail in trails.items()}


def unknown_mods(editions: Iterable[Edition], known: set[str], *above: Layer) -> Iterator[Problem]:
    """Warn of each patch or layer that names a mod which is neither `known` nor declared."""

    def warning(name: str, place: Place, key: str, fix: str) -> Problem:
        close = nearest(name, known)
        advice = f'Did you mean "{close}"?' if close else fix
        message = f'there is no mod "{name}", so this does nothing. {advice}'
        return replace(place.problem(message, key, "unknown-mod"), warning=True, subject=name)

    for edition in editions:
        for name, (place, key) in edition.patch.mods.items():
            manifest = edition.manifest
            if name not in known and all(
                need.id != name for need in (*manifest.requires, *manifest.optional)
            ):
                fix = f'If it may be absent, add "{name}" to `optional` in mod.toml.'
                yield warning(name, place, key, fix)
    for layer in above:
        for name in (name for name in layer if name not in known):
            yield warning(name, layer[name].place, "", "Install it, or remove its settings.")
