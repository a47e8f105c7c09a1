"""Say which scene entry or class is to blame when the engine's own code fails on a node."""

from numbers import Number

from graftwood.base.ownership import owner_of, place_of
from graftwood.base.problems import Problem
from graftwood.base.toml_lines import KeyPath
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node


def problem_with(
    node: Node, message: str, key: str = "", code: str = "bad-value", within: KeyPath = ()
) -> Problem:
    """A problem at a node's entry in a scene, or the line that sets `key`, or else its class.

    `within` leads on from `key` to a part of its value.
    """
    message = f'node "{node.name}": {message}'
    for host in reversed([node, *ancestors(node)]):
        for link in (host._origins_ or {}).values():
            made = (path for path, each in link.nodes.items() if each is node)
            path = next(made, None) or host.get_path_to(node)  # a map keys its nodes otherwise
            if spec := link.blueprint.nodes.get(path):
                return spec.place(key).problem(message, key, code, within)
    return Problem(message, owner_of(type(node)), *place_of(type(node)), code=code)


def reset_misfits(node: Node) -> list[Problem]:
    """Give a default to each of the engine's numbers in which code has put something else.

    No later edit could fix such a node, since the wrong value is state.
    """
    problems, layout = [], type(node)._layout_
    engine = next(cls for cls in type(node).__mro__ if cls.__module__.startswith("graftwood."))
    for name, value in layout.values(node).items():
        field = layout.fields[name]
        if hasattr(engine, name) and field.type in (int, float) and not isinstance(value, Number):
            setattr(node, name, field.default)
            message = (
                f'code set "{name}" to {value!r:.40}, which is no number, so it is back at '
                f"{field.default}. Fix the line that sets it."
            )
            problems.append(problem_with(node, message))
    return problems
