"""Scenes that were left with `keep=True`."""

from dataclasses import dataclass, field

from graftwood.scene.node import Node


@dataclass
class KeptScenes:
    """Data of the tree's top node. So saves, rewinds and reloads treat it as any other state."""

    roots: list[Node] = field(default_factory=list)


def kept_roots(top: Node) -> list[Node]:
    """In the order they were left, without any that was freed or put back in a tree."""
    roots = top.data(KeptScenes).roots if top.has_data(KeptScenes) else []
    return [r for r in roots if not (r._freed_ or r._parent_ or r.is_queued_for_deletion())]


def set_kept_roots(top: Node, roots: list[Node]) -> None:
    if roots:
        top.data(KeptScenes).roots = roots
    else:
        top.remove_data(KeptScenes)
