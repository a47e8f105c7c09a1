"""A mod's settings: its manifest's, under patches', under the game's, under a program's."""

from collections.abc import Iterable, Mapping
from typing import Any

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.modding.sources.manifest import Manifest
from graftwood.scene.blueprint import Place
from graftwood.scenefile.values import ValueReader
from graftwood.state.catalog import Catalog

Layer = tuple[Mapping[str, Any], Place]


def merge_settings(
    manifest: Manifest, layers: Iterable[Layer], problems: list[Problem]
) -> dict[str, Any]:
    """A value must be of the same kind as the manifest's. One that is not is left out."""
    settings = dict(manifest.settings)
    for values, place in layers:
        for key, value in values.items():
            try:
                if key not in settings:
                    raise GraftwoodError(
                        f"there is no such setting.{suggest(key, settings) or ' Remove it.'}"
                    )
                settings[key] = _like(manifest.settings[key], value)
            except GraftwoodError as error:
                problems.append(
                    place.problem(f'setting "{key}" of {manifest.id}: {error}', key, "bad-setting")
                )
    return settings


def _like(default: Any, value: Any) -> Any:
    if type(default) is int and type(value) is float:
        return value
    if isinstance(default, list) and isinstance(value, str | tuple):
        return [value] if isinstance(value, str) else list(value)
    return (
        value
        if type(value) is type(default)
        else ValueReader(Catalog({})).read(value, type(default))
    )
