"""Advice for what people write out of habit from Godot or plain Python.

The nearest name would mislead for these: `is_action_pressed` is not `is_just_pressed`.
"""

_INSTEAD = {
    "_init": "Give fields their defaults in the class, and set up in _ready()",
    "_physics_process": "Use _process(dt), whose step is fixed",
    "_unhandled_input _unhandled_key_input": "Use _input(event); the UI always goes first",
    "get_tree": "Use self.game",
    "is_action_pressed": "Use is_pressed(action)",
    "is_action_just_pressed": "Use is_just_pressed(action)",
    "is_action_just_released": "Use is_just_released(action)",
    "get_action_strength": "Use get_strength(action)",
    "set_process set_physics_process": 'Set process_mode = "disabled"',
    "call_deferred": "Use self.game.call_deferred(method, ...)",
    "call_group": "Loop over self.game.get_nodes_in_group(group)",
    "emit_signal": "Use self.the_signal.emit(...)",
    "connect": "Use node.the_signal.connect(method)",
    "free": "Use queue_free()",
    "has_node": "Use get_node_or_null(path)",
    "get_child get_child_count get_index": "Use the list from get_children()",
    "set_trans set_ease set_delay": "Pass trans=, ease= or delay= to tween_property()",
    "force_raycast_update": "Leave it out: a ray is cast whenever it is asked",
    "horizontal_alignment": 'Use "align"',
    "custom_minimum_size": 'Use "width" and "height"',
    "y_sort_enabled": 'Use "y_sort"',
    "volume_db": 'Use "volume", from 0 to 1',
    "pitch_scale": 'Use "pitch"',
    "CollisionShape2D CollisionPolygon2D": 'Give the body itself a "size", "radius" or "polygon"',
    "Position2D": 'Use "Marker2D"',
    "VisibilityNotifier2D": 'Use "VisibleOnScreenNotifier2D"',
    "physics_material_override": 'Give the body itself a "friction" and a "bounce"',
    "max_contacts_reported": "Leave it out: every contact is reported",
    "_integrate_forces": "Set the body's fields and apply forces in _process(dt)",
    "Light2D": 'Use "PointLight2D" or "DirectionalLight2D"',
    "normal_map normal_texture": 'Give the node a "shader" that sets NORMAL_MAP',
    "shadow_color": "Leave it out: a shadow has the colour of the other light there",
    "default_color": 'Use "color"',
    "KinematicBody2D": 'Use "CharacterBody2D"',
    "MarginContainer CenterContainer": 'Give any control a "padding" or an "anchor"',
}
_BY_NAME = {name: advice for names, advice in _INSTEAD.items() for name in names.split()}

_BY_MESSAGE = {
    "can't set attribute": "A vector cannot be changed in place. Assign a new one, as in "
    "`node.position += (1, 0)`",
    "'member_descriptor'": "A field belongs to each node. Read it from one, or annotate a value "
    "of the whole class as ClassVar",
    "'BoundSignal' object is not callable": "Send a signal with .emit(...)",
    "metaclass conflict": "A node class cannot have another metaclass. Leave out ABC",
    "no running event loop": "A routine runs on the game clock. Use `await wait(seconds)`",
    "'types.UnionType' object is not callable": 'A Color is "#ff0000" or (1, 0, 0)',
    "'typing.Union' object is not callable": 'A Color is "#ff0000" or (1, 0, 0)',  # from 3.14
}


def instead_of(name: str) -> str:
    """Like `suggest`, a sentence that starts with a space, or nothing."""
    return f" {_BY_NAME[name]}." if name in _BY_NAME else ""


def about_error(message: str) -> str:
    return next((f" {hint}." for text, hint in _BY_MESSAGE.items() if text in message), "")
