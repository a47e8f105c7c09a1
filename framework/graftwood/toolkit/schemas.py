"""JSON Schemas with which an editor completes and checks `mod.toml`, patches and scenes.

Those of patches and scenes list the types and fields that a game has, so they are written into
the game. A file names its schema in a `#:schema` comment on its first line.
"""

import enum
import importlib
import inspect
import json
import math
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from graftwood.base.files import write_atomically
from graftwood.modding.sources.manifest import MANIFEST_FILE, Manifest
from graftwood.scene.fields import Field, annotation_text
from graftwood.scene.input import CONTROLS
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.schema import declared_fields, is_record_type
from graftwood.scenefile.patches import PATCH_FILE
from graftwood.state.catalog import Catalog
from graftwood.state.fitting import options

FOLDER = ".schemas"
Json = dict[str, Any]

_TYPES: dict[Any, Json] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
}
_CHANGE = {"$ref": "#/definitions/change"}


def _text(words: str, examples: Any = ()) -> Json:
    """Examples are offered, and any other text passes: a schema may be older than the mods."""
    known = {"anyOf": [{"enum": sorted(examples)}, {"type": "string"}]} if examples else {}
    return {"description": words, "type": "string", **known}


def _texts(words: str, item: Json = _TYPES[str]) -> Json:
    return {"description": words, "anyOf": [item, {"type": "array", "items": item}]}


def _table(words: str, keys: Json | None = None, others: Json | bool = False, *need: str) -> Json:
    table = {"description": words, "type": "object", "properties": keys or {}}
    return table | {"additionalProperties": others} | ({"required": list(need)} if need else {})


_FORMAT = {"description": "The format of this file.", "enum": [1]}


def manifest_schema() -> Json:
    option = {
        "label": _text("Its name for players."),
        "description": _text("What it does."),
        "min": {"description": "The lowest value.", "type": "number"},
        "max": {"description": "The highest value.", "type": "number"},
        "step": {"description": "How far a slider moves at a time.", "type": "number"},
        "choices": {"description": "All that the value may be.", "type": "array"},
    }
    names = _table("Former names, by today's.", others=_texts("What it was called."))
    formerly = {"settings": names, "fields": _table("By class.", others=names)}
    keys = {
        "format": _FORMAT,
        "id": _text("A Python identifier, which no other mod has."),
        "version": {"description": 'Such as "1.2.0".', "type": ["string", "number"]},
        "name": _text("Its name for players."),
        "description": _text("What it does."),
        "authors": _texts("Who made it."),
        "license": _text("The terms on which it is shared."),
        "homepage": _text("Where to find it."),
        "graftwood": _text('The versions of Graftwood that it is written for: ">=0.2".'),
        "requires": _texts('Mods that must run, with any range of versions: "caves>=1.2,<2".'),
        "optional": _texts("Mods that it uses or patches if they are there."),
        "conflicts": _texts("Mods beside which it must not run."),
        "load_before": _texts("Mods that load after this one, if they are there."),
        "python": _texts("Packages that it needs from pip."),
        "buses": _texts("Audio buses that it adds."),
        "translatable": _texts("Fields and data whose text it shows to players."),
        "autoload": _texts("Node classes of which the game keeps one each, across scenes."),
        "settings": _table("Values with their defaults.", others=True),
        "options": _table("Settings for players.", others=_table("One setting.", option)),
        "formerly": _table("What settings and fields were called.", formerly),
        "input": _table("Actions.", others=_texts("Its controls.", _text("A control.", CONTROLS))),
        "asset_formats": _table(
            "By a file's ending, the function that reads it.", others=_TYPES[str]
        ),
    }
    return _table("A Graftwood mod's manifest.", keys, False, "id", "version")


def _change() -> Json:
    number = {"type": ["number", "array"]}
    operations = {
        "$add": {"description": "Add to a number or a vector.", **number},
        "$multiply": {"description": "Multiply a number or a vector.", **number},
        "$append": {"description": "Put items at the end of a list."},
        "$remove": {"description": "Take items out of a list, or keys out of a table."},
        "$merge": {"description": "Set some keys of a table.", "type": "object"},
        "$cells": {"description": 'Change cells of a map: [[x, y, "#"]].', "type": "array"},
    }
    return _table("A change to the value before, or a tagged value.", operations, True)


def _kind(annotation: Any) -> Json:
    cls = get_origin(annotation) or annotation
    if cls is Literal:
        return {"enum": [a for a in get_args(annotation) if isinstance(a, str | int | float)]}
    if isinstance(cls, type) and issubclass(cls, enum.Enum) and not issubclass(cls, enum.Flag):
        return {"enum": list(cls.__members__)}
    return _TYPES.get(cls, {}) if isinstance(cls, type) else {}


def _field(field: Field) -> Json:
    kinds = [_kind(each) for each in options(field.type) if each is not type(None)]
    schema: Json = {"description": annotation_text(field.annotation), "anyOf": [*kinds, _CHANGE]}
    return schema | ({"default": field.default} if _is_json(field.default) else {})


def _is_json(value: Any) -> bool:
    return type(value) in (bool, int, str) or (type(value) is float and math.isfinite(value))


def _fields(cls: type, properties: bool) -> Json:
    keys = {name: _field(f) for name, f in declared_fields(cls).items() if name[0] != "_"}
    for name, member in inspect.getmembers(cls) if properties else ():
        if isinstance(member, property) and member.fset and name[0] != "_" and name != "name":
            keys.setdefault(name, {"description": inspect.getdoc(member) or name})
    return keys


def _stored_types(catalog: Catalog) -> dict[str, type]:
    """Those that files may name: the mods', and the engine's public ones."""
    modules = map(
        importlib.import_module, ("graftwood", "graftwood.overworld", "graftwood.tactics")
    )
    public = {name for module in modules for name in module.__all__}
    names = catalog.names(lambda cls: issubclass(cls, Node) or is_record_type(cls))
    found = {name: catalog.find(name) for name in sorted(names) if mod_of(name) or name in public}
    return {name: cls for name, cls in found.items() if cls}


def _scene_keys(types: dict[str, type], scenes: list[str]) -> Json:
    nodes = {name: cls for name, cls in types.items() if issubclass(cls, Node)}
    data = {
        name: _table(name, _fields(cls, False), True)
        for name, cls in types.items()
        if mod_of(name) and name not in nodes
    }
    keys = {
        "name": _text('Unique among its siblings. In a patch, "." is the root.'),
        "parent": _text("A path from the root."),
        "type": _text('A built-in type, or "mod:Class". Leave it out to change a node.', nodes),
        "instance": _text("A scene to make here.", scenes),
        "groups": {"description": "Groups to join.", "anyOf": [_texts("Their names."), _CHANGE]},
        "data": _table("Mods' state on this node, by dataclass.", data, True),
    }
    by_type = [
        {
            "if": {"properties": {"type": {"const": name}}, "required": ["type"]},
            "then": {"properties": _fields(cls, True)},
        }
        for name, cls in nodes.items()
    ]
    wire = {
        "from": _text("The path of the emitter; by default the root."),
        "signal": _text("Its signal."),
        "to": _text("The path of the node to call; by default the root."),
        "method": _text("Its method."),
        "function": _text('In place of a method, a top-level function: "mod:name".'),
        "args": {"description": "Values to pass after the emitted ones.", "type": "array"},
        "one_shot": {"description": "Disconnect after the first call.", "type": "boolean"},
    }
    node = _table("A node.", keys, True, "name") | {"allOf": by_type}
    return {
        "node": {"type": "array", "items": node},
        "connection": {"type": "array", "items": _table("A connection.", wire, False, "signal")},
        "remove": _texts("Paths of nodes to take out."),
    }


def _settings(manifest: Manifest) -> Json:
    keys = {}
    for name, default in manifest.settings.items():
        kind = _TYPES.get(float if type(default) is int else type(default), {})
        words = f"By default {default!r:.60}."
        if option := manifest.options.get(name):
            words = f"{option.description or option.label} {words}"
            limits = {"minimum": option.min, "maximum": option.max}
            kind = kind | {key: limit for key, limit in limits.items() if _is_json(limit)}
            kind = {"enum": list(option.choices)} if kind and option.choices else kind
        keys[name] = {"description": words, "anyOf": [kind, _CHANGE]}
    return _table(f"The settings of {manifest.id}.", keys, True)


def schema_files(
    catalog: Catalog | None = None,
    scenes: list[str] | None = None,
    manifests: Mapping[str, Manifest] | None = None,
) -> dict[str, bytes]:
    """By path in a game. With no arguments they know the engine's types alone."""
    types = _stored_types(catalog or Catalog({}))
    keys, one_scene = _scene_keys(types, scenes or []), {"$ref": "#/definitions/scene"}
    defaults = {name: _table(name, _fields(cls, False), True) for name, cls in types.items()}
    settings = {name: _settings(each) for name, each in (manifests or {}).items() if each.settings}
    patch = {
        "format": _FORMAT,
        "scene": _table("Changes to scenes.", dict.fromkeys(scenes or [], one_scene), one_scene),
        "defaults": _table("New defaults, by type.", defaults, {"type": "object"}),
        "settings": _table("Other mods' settings, by id.", settings, {"type": "object"}),
        "assets": _table("This mod's files, by those that they stand in for.", {}, _TYPES[str]),
    }
    scene = {"format": _FORMAT, "formerly": _texts("What this scene was called."), **keys}
    shared = {"change": _change()}
    schemas = {
        "mod": manifest_schema(),
        "scene": _table("A Graftwood scene.", scene) | {"definitions": shared},
        "patch": _table("A Graftwood patch.", patch)
        | {"definitions": shared | {"scene": _table("Changes to one scene.", keys)}},
    }
    draft = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return {
        f"{FOLDER}/{name}.json": json.dumps(draft | schema, default=str).encode() + b"\n"
        for name, schema in schemas.items()
    }


def add_missing_schemas(game: Path) -> None:
    """Those that are there may know the mods' types, and stay."""
    if not (game / FOLDER).exists():
        for path, data in schema_files().items():
            write_atomically(game / path, data)


def with_pointers(files: Mapping[str, bytes], within: str = "") -> dict[str, bytes]:
    """New files, with a `#:schema` line atop each that has a schema. They go `within` the game."""
    pointed = dict(files)
    for path, data in files.items():
        full = posixpath.join(within, path)
        own = full.split("/", 2)[-1] if full.startswith("mods/") else full
        kind = {MANIFEST_FILE: "mod", PATCH_FILE: "patch"}.get(own)
        if kind or (own.startswith("scenes/") and own.endswith(".toml") and b"[[node]]" in data):
            line = f"#:schema {'../' * full.count('/')}{FOLDER}/{kind or 'scene'}.json\n"
            pointed[path] = line.encode() + data
    return pointed
