"""Reading the file that a `TileMap` names as its `source`."""

from pathlib import PurePosixPath

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.modding.assets import Assets, open_image
from graftwood.nodes.tilemap.legend import MAP_KEYS, MapError, compile_map
from graftwood.nodes.tilemap.model import MapData
from graftwood.scene.names import mod_of

_FORMAT = 1


def load_map(assets: Assets, name: str) -> MapData | None:
    """The last version of the file that could be read. What is wrong with a later is reported."""
    found: MapData | None = assets.load(name, _parse, assets, name)
    return found


def image_size(assets: Assets, name: str) -> tuple[int, int]:
    """Read while a map is parsed, so that the map is parsed again when the image changes."""
    data = assets.read(name)
    try:
        return open_image(data, whole=False).size
    except GraftwoodError as error:
        raise GraftwoodError(f'"{name}": {error}', code=error.problem.code) from None


def _parse(data: bytes, assets: Assets, name: str) -> MapData:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".toml":
        return _parse_toml(TomlFile(data, assets.path(name), mod_of(name)), assets, name)
    if suffix not in (".tmx", ".tmj", ".json", ".xml"):
        raise GraftwoodError(
            f'a "{suffix}" file is not supported as a map. Name a .tmx, .tmj, .json or .toml file.'
        )
    from graftwood.nodes.tilemap.tiled.maps import parse_map

    return parse_map(data, assets, name)


def _parse_toml(file: TomlFile, assets: Assets, name: str) -> MapData:
    values = dict(file.data)
    if (version := values.pop("format", _FORMAT)) != _FORMAT:
        raise file.error(
            f"this map has format {version!r}, and this Graftwood reads {_FORMAT}. Upgrade it.",
            "newer-format",
            file.key_line("format"),
        )
    for key in values:
        if key not in MAP_KEYS:
            message = f'a map has no key "{key}".{suggest(key, MAP_KEYS)}'
            raise file.error(message, "unknown-key", file.key_line(key))
    if isinstance(texture := values.get("texture"), str) and texture and not mod_of(texture):
        values["texture"] = assets.join(name, texture)
    try:
        return compile_map(values, lambda texture: image_size(assets, texture))
    except MapError as error:
        line = file.key_line(error.key)
        raise file.error(
            str(error), "bad-value", line if error.row is None else line + 1 + error.row
        ) from None
