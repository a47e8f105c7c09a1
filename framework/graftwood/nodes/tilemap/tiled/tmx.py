"""Tiled's XML, restated in the shape of Tiled's JSON, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element

from graftwood.base.problems import GraftwoodError

Raw = dict[str, Any]

_LAYERS = {"layer": "tilelayer", "objectgroup": "", "imagelayer": "", "group": ""}
_FLAGS = "visible infinite repeatx repeaty wrap".split()  # noqa: SIM905
_NUMBERS = (  # noqa: SIM905
    "id gid firstgid tileid x y width height tilewidth tileheight tilecount columns margin spacing "
    "duration rotation opacity offsetx offsety parallaxx parallaxy parallaxoriginx parallaxoriginy "
    "pixelsize"
).split()


def restate(root: Element) -> Raw:
    """A map, a tileset or a template."""
    if root.tag == "tileset":
        return _tileset(root) | {"type": "tileset"}
    raw = _common(root) | {"type": root.tag}
    tilesets = [_tileset(element) for element in root.findall("tileset")]
    if root.tag != "template":
        return raw | {"tilesets": tilesets, "layers": _layers(root)}
    if tilesets:
        raw["tileset"] = tilesets[0]
    return raw | {"object": _object(element) for element in root.findall("object")}  # noqa: B035


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _common(element: Element) -> Raw:
    raw: Raw = dict(element.attrib)
    for key, text in element.attrib.items():
        if key in _FLAGS:
            raw[key] = text not in ("0", "false")
        elif key in _NUMBERS:
            try:
                raw[key] = _number(text)
            except ValueError:
                raise GraftwoodError(f'<{element.tag}> has {key}="{text}", no number.') from None
    if properties := element.findall("properties/property"):
        raw["properties"] = list(map(_property, properties))
    if (image := element.find("image")) is not None:
        if image.find("data") is not None:
            raise GraftwoodError("embedded images are not supported. Save it as a file of its own.")
        raw["image"] = image.get("source", "")
        raw |= {f"image{key}": n for key, n in _common(image).items() if key in _NUMBERS}
        if color := image.get("trans"):
            raw["transparentcolor"] = color
    return raw


def _property(element: Element) -> Raw:
    kind, text = element.get("type", "string"), element.get("value", element.text or "")
    value: Any = text
    if kind == "class":
        value = list(map(_property, element.findall("properties/property")))
    elif kind == "list":
        value = list(map(_property, element.findall("item")))
    elif kind == "bool":
        value = text == "true"
    elif kind in ("int", "float", "object"):
        value = _number(text or "0")
    return {"name": element.get("name", ""), "type": kind, "value": value}


def _tileset(element: Element) -> Raw:
    raw = _common(element)
    for tag in ("tileoffset", "grid"):
        if (child := element.find(tag)) is not None:
            raw[tag] = _common(child)
    raw["tiles"] = []
    for tile in element.findall("tile"):
        entry = _common(tile) | {"animation": list(map(_common, tile.findall("animation/frame")))}
        if (shapes := tile.find("objectgroup")) is not None:
            entry["objectgroup"] = _layer(shapes)
        raw["tiles"].append(entry)
    return raw


def _layers(parent: Element) -> list[Raw]:
    return [_layer(element) for element in parent if element.tag in _LAYERS]


def _layer(element: Element) -> Raw:
    raw = _common(element) | {"type": _LAYERS[element.tag] or element.tag}
    if element.tag == "group":
        raw["layers"] = _layers(element)
    elif element.tag == "objectgroup":
        raw["objects"] = list(map(_object, element.findall("object")))
    elif (data := element.find("data")) is not None:
        raw |= data.attrib
        raw["chunks"] = [_common(c) | {"data": _data(c, raw)} for c in data.findall("chunk")]
        if not raw["chunks"] and (len(data) or (data.text or "").strip()):
            raw["data"] = _data(data, raw)
    return raw


def _data(element: Element, layer: Raw) -> str | list[int]:
    if "encoding" in layer:
        return element.text or ""
    return [int(tile.get("gid", 0)) for tile in element.findall("tile")]


def _object(element: Element) -> Raw:
    raw = _common(element)
    for child in element:
        if child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            raw[child.tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
        elif child.tag == "text":
            raw["text"] = _common(child) | {"text": child.text or ""}
        elif child.tag != "properties":
            raw[child.tag] = True
    return raw
