"""Tiled's custom properties, as values for the fields that share their names."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError
from graftwood.nodes.tilemap.model import ObjectId
from graftwood.scene.blueprint import ROOT
from graftwood.scene.node import Node
from graftwood.scenefile.keys import Key
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import fits


def as_field(catalog: Catalog, cls: type[Node], name: str, value: Any) -> Any:
    """The value as a scene would have it. Raises if the field of that name cannot hold it.

    Tiled has no vectors, so text may hold any TOML value.
    """
    if name == "groups":
        if isinstance(value, str):
            return [group.strip() for group in value.split(",") if group.strip()]
        if not fits(value, list[str]):
            raise GraftwoodError("groups are text, with commas between them.")
        return value
    try:
        key = Key(catalog, cls, name)
    except GraftwoodError:
        return value  # the scene's own check says that there is no such field
    field = cls._layout_.fields.get(name)
    if field and isinstance(value, str) and not fits(value, field.type):
        with suppress(GraftwoodError):
            value = TomlFile(f"value = {value}".encode(errors="replace"), "").data["value"]
    key.check(with_paths(value, lambda number: ROOT))
    return value


def with_paths(value: Any, path_for: Callable[[int], str]) -> Any:
    """With each reference to an object as the path of its node."""
    if isinstance(value, ObjectId):
        return path_for(int(value))
    if isinstance(value, dict):
        return {key: with_paths(item, path_for) for key, item in value.items()}
    return [with_paths(item, path_for) for item in value] if isinstance(value, list) else value


def is_on(value: object) -> bool:
    """Read a property as a switch. Before Tiled 0.16 every property was text."""
    return (
        value.strip().lower() not in ("", "false", "0") if isinstance(value, str) else bool(value)
    )
