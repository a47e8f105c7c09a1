"""Copy a branch of nodes, for `Node.duplicate`."""

from dataclasses import replace
from typing import Any, TypeVar

from graftwood.base.problems import GraftwoodError
from graftwood.scene.blueprint import Link
from graftwood.scene.branches import walk
from graftwood.scene.fields import SCALARS
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.routines import Routine
from graftwood.scene.schema import Schema
from graftwood.scene.steps import Step
from graftwood.state.kinds import BUILT_IN, Kinds
from graftwood.state.walk import Copy, contents

N = TypeVar("N", bound=Node)


class _Twins(Copy):
    """Copies values, with each node of the branch replaced by its twin."""

    def __init__(self, kinds: Kinds, twins: dict[Node, Node]) -> None:
        super().__init__(kinds, lambda value: isinstance(value, Step | Routine))
        self._twins = twins

    def visit(self, value: Any, depth: int) -> Any:
        if isinstance(value, Node):
            return self._twins.get(value, value)
        return super().visit(value, depth)


def duplicate(root: N) -> N:
    if root._freed_:
        raise GraftwoodError(f"{root!r} is gone, and cannot be duplicated. Do that before it is.")
    kinds = root._tree_.catalog.kinds if root._tree_ else BUILT_IN
    branch, twins = set(walk(root)), _blank_twins(root)
    copy = _Twins(kinds, twins)

    def carries_over(value: Any, is_inner: bool = False) -> bool:
        """Not if it holds what the twin will make for itself, or the engine's ties to others."""
        for part in () if type(value) in SCALARS else contents(value, kinds, lambda kind: True):
            if isinstance(part, Step | Routine) and part.node in branch:
                return False
            if isinstance(part, Node) and part not in twins and (is_inner or part in branch):
                return False
        return True

    def carried(values: dict[str, Any]) -> dict[str, Any]:
        return {k: copy(v) for k, v in values.items() if carries_over(v, is_reserved(k))}

    for node, twin in twins.items():
        layout = type(node)._layout_
        for name, value in carried(layout.values(node)).items():
            setattr(twin, layout.fields[name].slot, value)
        if isinstance(node, Placeholder) and isinstance(twin, Placeholder) and node._schema_:
            twin._values_ = carried(node._values_)
            twin._schema_ = _narrowed(node._schema_, twin._values_)
        twin._given_ = node._given_ if node._tree_ is None else tuple(layout.fields)
        twin._data_ = carried(node._data_ or {}) or None
        twin._aside_ = copy(node._aside_)
        for name, connections in node._connections_.items():
            if kept := [copy(each) for each in connections if carries_over(each)]:
                twin._connections_[name] = kept
        links = (node._origins_ or {}).items()
        twin._origins_ = {
            key: _link(link, twins, copy) for key, link in links if link.scene
        } or None
    made: Any = twins[root]
    return made  # type: ignore[no-any-return]


def _blank_twins(root: Node) -> dict[Node, Node]:
    """One for each node but those which the branch made itself, and so will make again."""
    nodes = list(walk(root))
    makers = {node._id_ for node in nodes if node._id_}
    links = [link for node in nodes for link in (node._origins_ or {}).values()]
    grafted = {node for link in links if not link.scene for node in link.nodes.values()}
    twins: dict[Node, Node] = {}
    for node in nodes:
        parent = twins.get(node._parent_) if node._parent_ else None
        is_own = node._is_part_ in makers or node in grafted or node._internal_
        if node is root or (parent and not is_own):
            twin = twins[node] = type(node).__new__(type(node))
            twin._blank_()
            twin._name_, twin._groups_, twin._parent_ = node._name_, node._groups_, parent
            if parent:
                parent._children_[twin._name_] = twin
    return twins


def _narrowed(schema: Schema, kept: dict[str, Any]) -> Schema:
    """The fields that are left out get their defaults when the type returns."""
    return replace(
        schema,
        types={name: text for name, text in schema.types.items() if name in kept},
        defaults={name: value for name, value in schema.defaults.items() if name in kept},
    )


def _link(link: Link, twins: dict[Node, Node], copy: Copy) -> Link:
    """Edits to a scene file reach the copies of its instances too."""
    return replace(
        link,
        nodes={path: twins[node] for path, node in link.nodes.items() if node in twins},
        parked={},
        unapplied=copy(link.unapplied),
        dropped=copy(link.dropped),
    )
