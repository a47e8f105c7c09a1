"""A named place."""

from graftwood.nodes.node2d import Node2D


class Marker2D(Node2D):
    """A place that a scene names for code, such as a spawn point or a muzzle. It draws nothing."""
