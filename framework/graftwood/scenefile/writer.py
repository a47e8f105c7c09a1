"""Write a branch of the live tree as a scene file that loads as the same tree.

An instance is written as its scene's name and what differs from that scene. Nodes that another
node made in its `_ready` are left out, since loading makes them again.
"""

from collections.abc import Iterator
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
from graftwood.scenefile.library import SceneLibrary
from graftwood.scenefile.values import ValueWriter
from graftwood.state.catalog import Catalog
from graftwood.state.kinds import RECORD
from graftwood.state.kinds.named import MissingRecord
from graftwood.state.walk import same


def scene_text(root: Node, catalog: Catalog, library: SceneLibrary) -> str:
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
        values = _values(node, base, catalog) | {k: spec.values[k] for k in waiting.get(node, ())}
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
