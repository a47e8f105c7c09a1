"""A shader's uniforms as things to animate, by a path such as "shader_parameters:amount"."""

from typing import Any

from graftwood.nodes.node2d import Node2D
from graftwood.scene.node import Node


def uniform_named(target: Node, path: str) -> str:
    """The uniform that `path` names, or nothing if it names something else."""
    name, _, part = path.partition(":")
    is_ours = name == "shader_parameters" and name not in type(target)._kept_
    return part if is_ours and isinstance(target, Node2D) else ""


def read_uniform(target: Any, name: str) -> Any:
    """With no value it starts from 0: an edit to a shader must not stop the code that tweens it."""
    value = target._get_shader_parameter_(name)
    return 0.0 if value is None else value


def write_uniform(target: Any, name: str, value: Any) -> None:
    target._set_shader_parameter_(name, value)
