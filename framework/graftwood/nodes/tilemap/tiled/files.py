"""Tiled's files, made ready for pytiled-parser.

The library opens paths itself, and a mod may be a zip or a version that is no longer on disk. It
also expects keys that older versions of Tiled did not write, and takes no template in the other
format. So files are read through the game's assets and brought to one complete form here, and the
library's JSON parsers take over from there.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from graftwood.base.files import decode_text
from graftwood.base.problems import GraftwoodError, Problem
from graftwood.nodes.tilemap.model import ObjectId
from graftwood.nodes.tilemap.tiled.tmx import Raw, restate
from graftwood.scene.names import mod_of

if TYPE_CHECKING:
    from graftwood.modding.assets import Assets

_AGAIN = "Save it again from Tiled."
_OBJECT = {"x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": True, "name": ""}
_LAYER = {"name": "", "opacity": 1, "visible": True, "draworder": "topdown", "image": ""}
_SIGNS = {"map": "layers", "tileset": "tilewidth", "template": "object"}


class TiledFile:
    """One map, tileset or template. Paths inside it are relative to it."""

    def __init__(self, assets: "Assets", name: str, kind: str, data: bytes | None = None) -> None:
        self.assets, self.name = assets, name
        self._spare_ids = count(-1, -1)
        data = assets.read(name) if data is None else data
        with self.blamed():
            self.raw = self._parse(decode_text(data, assets.path(name), mod_of(name)))
            found = self.raw.get("type", kind) if isinstance(self.raw, dict) else "list"
            if found != kind or _SIGNS[kind] not in self.raw:
                what = f"a {found}, " if found != kind and found in _SIGNS else ""
                raise GraftwoodError(f"this is {what}not a Tiled {kind}. Name a {kind}'s file.")

    def error(self, message: str, line: int | None = None) -> GraftwoodError:
        file = self.assets.path(self.name)
        return GraftwoodError(Problem(message, mod_of(self.name), file, line, code="bad-file"))

    @contextmanager
    def blamed(self, part: str = "") -> Iterator[None]:
        """Whatever goes wrong within is reported as wrong with this file, or with `part` of it."""
        prefix = f"{part}: " if part else ""
        try:
            yield
        except GraftwoodError as error:
            if error.problem.file:
                raise
            raise self.error(prefix + error.problem.message) from None
        except KeyError as error:
            raise self.error(f'{prefix}"{error.args[0]}" is missing. {_AGAIN}') from None
        except (ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError,
                TypeError, ValueError) as error:  # fmt: skip
            raise self.error(f"{prefix}this cannot be read ({error}). {_AGAIN}") from None

    def _parse(self, text: str) -> Any:
        try:
            if text.lstrip().startswith("<"):
                return restate(ElementTree.fromstring(text.lstrip()))
            return json.loads(text)
        except ElementTree.ParseError as error:
            what = str(error).partition(": line")[0]
            raise self.error(
                f"this is not valid XML: {what}. {_AGAIN}", error.position[0]
            ) from None
        except json.JSONDecodeError as error:
            raise self.error(
                f"this is not valid JSON: {error.msg}. {_AGAIN}", error.lineno
            ) from None

    def beside(self, path: str) -> str:
        name: str = self.assets.join(self.name, path.replace("\\", "/"))
        return name

    def complete(self, raw: Raw) -> Raw:
        """A copy in which the image is an asset's name, and the properties a plain table."""
        raw = raw | {"properties": self._table(raw.get("properties"), raw.get("propertytypes", {}))}
        if raw.get("image"):
            if raw["image"].startswith("data:"):
                raise GraftwoodError("embedded images are not supported. Save it as a file.")
            color = raw.pop("transparentcolor", "").lstrip("#")[-6:]
            raw["image"] = self.beside(raw["image"]) + (f"#{color}" if color else "")
        return raw

    def complete_layer(self, raw: Raw) -> Raw:
        raw = _LAYER | self.complete(raw)
        if raw.get("offsetx") or raw.get("offsety"):
            raw = {"offsetx": 0, "offsety": 0} | raw
        return raw | {"id": raw.get("id") or next(self._spare_ids)}

    def complete_object(self, raw: Raw, template: Raw | None = None) -> Raw:
        raw, template = self.complete(raw), template or {}
        kinds = (source.get(key) for source in (raw, template) for key in ("class", "type"))
        merged = _OBJECT | template | raw
        merged["properties"] = template.get("properties", {}) | raw["properties"]
        merged["id"] = raw.get("id") or next(self._spare_ids)
        merged["type"] = merged["class"] = next(filter(None, kinds), "")
        merged.pop("template", None)
        if merged.get("capsule"):
            raise GraftwoodError("capsule shapes are not supported. Use an ellipse or a polygon.")
        return merged

    def _table(self, properties: Any, kinds: Raw) -> Raw:
        if isinstance(properties, dict):
            return {name: self._value(kinds.get(name), v) for name, v in properties.items()}
        return {p["name"]: self._value(p.get("type"), p["value"]) for p in properties or ()}

    def _value(self, kind: str | None, value: Any) -> Any:
        """None is a colour, a file or an object that was left unset."""
        if kind in ("color", "file", "object") and not value:
            return None
        if kind == "color":
            digits = value.lstrip("#")
            return "#" + digits[-6:] + digits[:-6].removeprefix("ff")
        if kind == "file":
            return self.beside(value)
        if kind == "class":
            return self._table(value, {})
        if kind == "list":
            return [self._value(item.get("type"), item["value"]) for item in value]
        if kind == "object":
            return ObjectId(value)
        return value
