"""Write a branch of the live tree as a scene file that loads as the same tree.

An instance is written as its scene's name and what differs from that scene. Nodes that another
node made in its `_ready` are left out, since loading makes them again.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from graftwood.base.problems import GraftwoodError
from graftwood.scene.blueprint import DATA, ROOT, NodeSpec, Wire, join, parent_of
from graftwood.scene.branches import ancestors, walk
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.routines import Routine
from graftwood.scene.schema import declared_fields
from graftwood.scene.steps import Step
from graftwood.scenefile.document import FORMAT
from graftwood.scenefile.keys import Key, blank, current_key, nearest_node
from graftwood.scenefile.library import SceneLibrary
from graftwood.scenefile.operations import is_operation
from graftwood.scenefile.scenes import Scenes
from graftwood.scenefile.values import ValueWriter
from graftwood.state.catalog import Catalog
from graftwood.state.kinds import RECORD
from graftwood.state.kinds.named import MissingRecord
from graftwood.state.walk import same


def scene_text(root: Node, scenes: Scenes, file: Path) -> str:
    """Raises if writing the text to `file` would lose something that is there."""
    catalog, library = scenes.tree.catalog, scenes.library
    replaced = _replaced_nodes(library, file)
    nodes = dict(_written_nodes(root, ROOT))
    specs: dict[Node, NodeSpec] = {}
    waiting: dict[Node, list[str]] = {}
    for host in (*walk(root), *ancestors(root)):
        for link in (host._origins_ or {}).values():
            for path, spec in link.blueprint.nodes.items():
                if node := host if path == ROOT else link.nodes.get(path):
                    made_here = path == ROOT and host is not root
                    specs[node] = (
                        NodeSpec(spec.type, spec.values, instance=link.scene) if made_here else spec
                    )
                    waiting[node] = link.unapplied.get(path, [])
    inherited: dict[str, NodeSpec] = {}
    wires: list[Wire] = []
    entries = []
    for path, node in nodes.items():
        spec = specs.get(node) or NodeSpec("")
        entry: dict[str, Any] = {"name": node._name_}
        if parent_of(path) != ROOT:
            entry["parent"] = parent_of(path)
        kind = node.missing_type if type(node) is Placeholder else catalog.name(type(node))
        inner = (
            library.blueprint(spec.instance) if spec.instance and path not in inherited else None
        )
        if inner and ROOT in inner.nodes and inner.nodes[ROOT].type == kind:
            entry["instance"] = spec.instance
            inherited |= {join(path, within): each for within, each in inner.nodes.items()}
            wires += [
                Wire(
                    join(path, w.source),
                    w.signal,
                    w.target and join(path, w.target),
                    w.method,
                    w.args,
                    w.one_shot,
                )
                for w in inner.wires
            ]
        base = inherited.get(path) or NodeSpec("")
        if base.type != kind:
            entry["type"] = kind
        if groups := [group for group in node._groups_ if group not in base.groups]:
            entry["groups"] = groups
        if left := [group for group in base.groups if group not in node._groups_]:
            entry["groups"] = {"$remove": left} | ({"$append": groups} if groups else {})
        values = _values(node, base, catalog) | {k: spec.values[k] for k in waiting.get(node, ())}
        if path in replaced and replaced[path].additive:
            _keep_operations(values, node, replaced[path], catalog, file)
        for key, value in values.items():
            if key.startswith(DATA):
                record, _, name = key.removeprefix(DATA).rpartition(".")
                entry.setdefault("data", {}).setdefault(record, {}).update(
                    {name: value} if name else {}
                )
            else:
                entry[key] = value
        if entry.keys() - {"name", "parent"}:
            entries.append(entry)
    removed = [path for path in inherited if path not in nodes and parent_of(path) in nodes]
    text = tomli_w.dumps({"format": FORMAT} | ({"remove": removed} if removed else {}))
    text += "".join(_table("node", entry) for entry in entries)
    return text + "".join(_table("connection", c) for c in _connections(nodes, wires, catalog))


def _is_file(name: str | None, file: Path) -> bool:
    return name is not None and os.path.realpath(name) == os.path.realpath(file)


def _replaced_nodes(library: SceneLibrary, file: Path) -> dict[str, NodeSpec]:
    """Those of the scene that `file` holds now. Raises if it has an entry that made no node."""
    for name, scene in library.files.items():
        if _is_file(scene.file, file):
            blueprint = library.blueprint(name)
            for problem in blueprint.problems:
                lost = problem.code in ("unknown-node", "unknown-scene")
                if lost and _is_file(problem.file, file):
                    advice = " Saving over the file would lose this: fix it, or save elsewhere."
                    raise GraftwoodError(replace(problem, message=problem.message + advice))
            return blueprint.nodes
    return {}


def _keep_operations(
    values: dict[str, Any], node: Node, spec: NodeSpec, catalog: Catalog, file: Path
) -> None:
    """Put back what `file` says of each sum, or the next load would apply its patches twice."""
    said = [
        (current_key(catalog, type(node), key), written, place)
        for layer, place in spec.layers
        for key, written in layer.items()
    ]
    for key, written, place in said:
        is_patch, is_own = place.table.startswith("scene."), _is_file(place.file, file)
        if not (is_operation(written) and (is_patch or is_own)) or type(node) is Placeholder:
            continue
        with suppress(KeyError):  # a line that was left out
            whole, target = spec.values[key], Key(catalog, type(node), key)
            if same(target.get(node), target.read(whole, nearest_node(node)), catalog.kinds):
                own = {k: w for k, w, at in said if _is_file(at.file, file)}
                for name in _fields_behind(target, node) if target.is_property else [key]:
                    values.pop(name, None)
                    values |= {name: own[name]} if name in own else {}
                values |= {key: own[key]} if key in own else {}
            elif is_patch:
                message = (
                    f'this changes "{key}" of "{node._name_}" on each load, so {file.name} cannot '
                    "hold the value that it has now. Save elsewhere, or disable this mod first."
                )
                raise GraftwoodError(place.problem(message, key))


def _fields_behind(key: Key, node: Node) -> list[str]:
    """Those that a property, such as `position`, sets."""
    spare, layout = blank(type(node)), type(node)._layout_
    before = layout.values(spare)
    key.set(spare, key.get(node))
    return [name for name, value in layout.values(spare).items() if value is not before[name]]


def _table(name: str, values: dict[str, Any]) -> str:
    """One `[[name]]`. Given the whole list, tomli-w would put each short table on one line."""
    text = tomli_w.dumps({name: values})
    return f"\n[[{name}]]\n{text.removeprefix(f'[{name}]' + chr(10))}"


def _written_nodes(node: Node, path: str) -> Iterator[tuple[str, Node]]:
    yield path, node
    for child in node._children_.values():
        if (not child._is_part_ or node._is_part_) and not child._internal_:
            yield from _written_nodes(child, join(path, child._name_))


def _values(node: Node, base: NodeSpec, catalog: Catalog) -> dict[str, Any]:
    """The written values that loading needs, given what the node inherits from `base`."""
    holders: dict[str, Any] = {"": node}
    holders |= {f"{DATA}{name}.": record for name, record in (node._data_ or {}).items()}
    writer, found = ValueWriter(catalog, node), {}
    shadowed = any(
        key not in type(node)._layout_.fields and not key.startswith(DATA) for key in base.values
    )
    for prefix, holder in holders.items():
        if isinstance(holder, Placeholder | MissingRecord) and holder._schema_:
            schema, values, types = holder._schema_, holder._values_, {}
        else:
            schema = catalog.schema(type(holder))
            values = type(node)._layout_.values(node) if holder is node else RECORD.values(holder)
            types = {name: field.type for name, field in declared_fields(type(holder)).items()}
        if prefix and not any(key.startswith(prefix) for key in base.values):
            found[prefix] = True
        for name, value in values.items():
            key = prefix + schema.key(name)
            at_default = name in schema.defaults and same(
                value, schema.defaults[name], catalog.kinds
            )
            if at_default and key not in base.values and not shadowed:
                continue
            if _is_in_play(value, node):
                continue
            try:
                written = writer.write(value, types.get(name, Any))
            except (GraftwoodError, RecursionError) as error:
                reason = error if isinstance(error, GraftwoodError) else "it contains itself."
                raise GraftwoodError(f'node "{node._name_}", "{name}": {reason}') from None
            if key not in base.values or not same(written, base.values[key]):
                found[key] = written
    return found


def _is_in_play(value: object, node: Node) -> bool:
    """A pending step or routine, or a node that `_ready` will make again: no scene holds these."""
    if isinstance(value, Node):
        return value._freed_ or bool(value._is_part_ and not node._is_part_)
    return isinstance(value, Step | Routine)


def _connections(
    nodes: dict[str, Node], inherited: list[Wire], catalog: Catalog
) -> Iterator[dict[str, Any]]:
    paths = {node: path for path, node in nodes.items()}
    for source, node in nodes.items():
        for signal, connections in node._connections_.items():
            for connection in connections:
                callback = connection.callback
                target = "" if callback.node is None else paths.get(callback.node)
                if target is None:
                    continue
                args = ValueWriter(catalog, node).write(list(callback.args))
                if (
                    Wire(source, signal, target, callback.name, args, connection.one_shot)
                    in inherited
                ):
                    continue
                table: dict[str, Any] = {"signal": signal, "from": source}
                table |= (
                    {"to": target, "method": callback.name}
                    if target
                    else {"function": callback.name}
                )
                table |= {"args": args} if args else {}
                yield table | ({"one_shot": True} if connection.one_shot else {})
