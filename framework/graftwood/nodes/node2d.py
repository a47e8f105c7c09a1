"""The base of everything that has a place in the picture."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from graftwood.drawing.colors import WHITE, Color
from graftwood.drawing.marks import Marks
from graftwood.drawing.shaders import default_parameter
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.scene.branches import ancestors
from graftwood.scene.fields import watched
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_new = tuple.__new__


class Node2D(Node):
    """A node with a position, a rotation and a scale, all relative to its parent.

    y points down, and `rotation` is in radians, clockwise. Children are drawn after their
    parent, in tree order, and inherit its transform, `visible`, `z_index` and `modulate`. As in
    Godot, a child of a plain `Node` inherits none of these.

    - `z_index`: higher is drawn later, whatever the tree order.
    - `y_sort`: draw this node and its children from the top of the world to the bottom. The
      children of a child that also has `y_sort` join the same sort.
    - `y_sort_origin`: sort as if standing this much lower. For a figure in mid-jump it is the
      height above the ground.
    - `modulate`: a colour that multiplies all that this node and its children draw.
    """

    _is_2d_: ClassVar[bool] = True
    _raw_: ClassVar[tuple[str, ...]] = ("x", "y", "rotation", "scale_x", "scale_y")
    _raw_ += ("visible", "z_index", "y_sort", "y_sort_origin", "modulate")
    if TYPE_CHECKING:
        _raw_x_ = _raw_y_ = _raw_rotation_ = _raw_scale_x_ = _raw_scale_y_ = 0.0
        _raw_visible_ = _raw_z_index_ = _raw_y_sort_ = _raw_y_sort_origin_ = 0.0
        _raw_modulate_: Any = None

    x: float = watched(0.0, "_moved_", polled=True)
    """Pixels to the right of the parent's origin."""
    y: float = watched(0.0, "_moved_", polled=True)
    """Pixels below the parent's origin."""
    rotation: float = watched(0.0, "_turned_", polled="if named")
    scale_x: float = watched(1.0, "_restyled_")
    """How much wider it is drawn. Below 0 mirrors it."""
    scale_y: float = watched(1.0, "_restyled_")
    """How much taller it is drawn."""
    visible: bool = watched(True, "_restyled_")
    z_index: int = watched(0, "_restyled_")
    y_sort: bool = watched(False, "_restyled_")
    y_sort_origin: float = watched(0.0, "_restyled_")
    modulate: Color = watched(WHITE, "_restyled_")
    blend_mode: Literal["mix", "add", "multiply", "inherit"] = watched("mix", "_refinished_")
    """How what it draws is put on what is behind it."""
    texture_filter: Literal["inherit", "nearest", "linear"] = watched("inherit", "_refinished_")
    """Sharp pixels or smooth ones. By default it is its parent's, and at the top the game's."""
    shader: str = watched("", "_reshaded_")
    """A file such as "mod:glow.glsl" that colours each pixel it draws, or "inherit"."""
    shader_parameters: dict[str, Any] | None = watched(None, "_refinished_")
    """Values for the uniforms of its shader, by name."""
    if TYPE_CHECKING:
        _shader_: str = ""
        _shader_parameters_: dict[str, Any] | None = None

    _added_ = dict.fromkeys(("blend_mode", "texture_filter", "shader", "shader_parameters"), "0.2")
    _added_ |= dict.fromkeys(("get_shader_parameter", "set_shader_parameter"), "0.2")

    def _draw(self, canvas: "Canvas") -> None:
        """Draw on `canvas`, over whatever the base class shows. It must change no state.

        Runs before the node is first shown, and again after `queue_redraw()`, a change to a
        `drawn` field, a reload, a load or a rewind. It never runs in a game with no window.
        """

    def _paint_(self, canvas: "Canvas") -> None:
        """`_draw` for the engine's own node types, so that a subclass need not call super()."""

    def queue_redraw(self) -> None:
        """Have `_draw` run again before the next picture."""
        if self._tree_ and (marks := self._tree_.services.get(Marks)):
            marks.redraw[self] = None

    @property
    def position(self) -> Vector2:
        """`x` and `y` as one vector."""
        return _new(Vector2, (self._raw_x_, self._raw_y_))

    @position.setter
    def position(self, point: Sequence[float]) -> None:
        x, y = point
        if type(x) is not float or type(y) is not float:
            x, y = float(x), float(y)
        self.x = x
        self.y = y

    @property
    def scale(self) -> Vector2:
        """`scale_x` and `scale_y` as one vector. Assigning a number sets both."""
        return _new(Vector2, (self.scale_x, self.scale_y))

    @scale.setter
    def scale(self, factor: float | Sequence[float]) -> None:
        x, y = (factor, factor) if isinstance(factor, (int, float)) else factor
        self.scale_x, self.scale_y = float(x), float(y)

    @property
    def global_position(self) -> Vector2:
        """Its position in the world, or on its `CanvasLayer`."""
        return _to_global(self._parent_, self._raw_x_, self._raw_y_)

    @global_position.setter
    def global_position(self, point: Sequence[float]) -> None:
        parent = self._parent_
        self.position = parent.to_local(point) if isinstance(parent, Node2D) else point

    @property
    def global_rotation(self) -> float:
        """Its rotation with that of its parents, in radians."""
        return Vector2(*self._global_transform_()[:2]).angle()

    @global_rotation.setter
    def global_rotation(self, angle: float) -> None:
        self.look_at(self.global_position + Vector2(1, 0).rotated(angle))

    @property
    def rotation_degrees(self) -> float:
        """`rotation` in degrees."""
        return math.degrees(self.rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, degrees: float) -> None:
        self.rotation = math.radians(degrees)

    def reparent(self, parent: Node) -> None:
        """Move under another node, and stay at the same place in the world."""
        position, rotation = self.global_position, self.global_rotation
        super().reparent(parent)
        self.global_position = position
        self.global_rotation = rotation

    def to_global(self, point: Sequence[float]) -> Vector2:
        """From this node's own coordinates to the world's, or to its `CanvasLayer`'s."""
        x, y = point
        return _to_global(self, x, y)

    def to_local(self, point: Sequence[float]) -> Vector2:
        """From global coordinates to this node's own."""
        return self._global_transform_().inverse().apply(point)

    def to_screen(self, point: Sequence[float] = (0, 0)) -> Vector2:
        """From this node's own coordinates to the viewport's, through the camera."""
        return self._canvas_transform_().apply(self.to_global(point))

    def from_screen(self, point: Sequence[float]) -> Vector2:
        """From the viewport's coordinates, such as an event's `position`, to this node's own."""
        return self.to_local(self._canvas_transform_().inverse().apply(point))

    def get_global_mouse_position(self) -> Vector2:
        """Where the mouse points, in global coordinates."""
        return self._canvas_transform_().inverse().apply(self.game.input.mouse_position)

    def get_local_mouse_position(self) -> Vector2:
        """Where the mouse points, in this node's own coordinates."""
        return self.from_screen(self.game.input.mouse_position)

    def look_at(self, point: Sequence[float]) -> None:
        """Turn so that the node's x axis points at a global position."""
        parent = self._parent_
        target = parent.to_local(point) if isinstance(parent, Node2D) else point
        self.rotation = (target - self.position).angle()

    def show(self) -> None:
        """Set `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clear `visible`, which hides its children too."""
        self.visible = False

    def is_visible_in_tree(self) -> bool:
        """Whether it is in the tree, and neither it nor anything it inherits from is hidden."""
        node: Node | None = self
        while isinstance(node, Node2D):
            if not node.visible:
                return False
            node = node._parent_
        layer = self.find_parent(CanvasLayer)
        if self._tree_ is None or not self._inside_ or (layer and not layer.visible):
            return False
        scene = self._tree_.scene
        return not any(type(n) is Placeholder and n is not scene for n in ancestors(self))

    def get_shader_parameter(self, name: str) -> Any:
        """One of `shader_parameters`, or else the default in its shader's file, or None."""
        value = (self._shader_parameters_ or {}).get(name)
        if value is None and self._tree_:
            return default_parameter(self.game.assets, self._shader_, name)
        return value

    def set_shader_parameter(self, name: str, value: Any) -> None:
        """Give a uniform of its shader a value. None gives it back its default."""
        values = {**(self._shader_parameters_ or {}), name: value}
        self._shader_parameters_ = {k: v for k, v in values.items() if v is not None} or None

    def _refinished_(self) -> None:
        if self._tree_ and (marks := self._tree_.services.get(Marks)):
            marks.refinished[self] = None

    def _reshaded_(self) -> None:
        self._refinished_()
        self.queue_redraw()

    def _global_transform_(self) -> Transform:
        own = Transform.of(self.x, self.y, self.rotation, self.scale_x, self.scale_y)
        parent = self._parent_
        return own.then(parent._global_transform_()) if isinstance(parent, Node2D) else own

    def _canvas_transform_(self) -> Transform:
        """From global coordinates to the viewport's."""
        from graftwood.nodes.camera import world_transform

        on_screen = self._tree_ is None or self.find_parent(CanvasLayer)
        return Transform() if on_screen else world_transform(runtime_of(self.game).tree)

    def _put_(self, x: float, y: float) -> None:
        """Set `x` and `y`, and tell of it once. Only for a class in which both call `_moved_`."""
        has_moved = x != self._raw_x_ or y != self._raw_y_
        self._raw_x_, self._raw_y_ = x, y
        if has_moved:
            self._moved_()

    def _moved_(self) -> None:
        if self._tree_ and (marks := self._tree_.services.get(Marks)):
            marks.moved[self] = None

    def _turned_(self) -> None:
        if self._tree_ and (marks := self._tree_.services.get(Marks)):
            marks.turned[self] = None

    def _restyled_(self) -> None:
        if self._tree_ and (marks := self._tree_.services.get(Marks)):
            marks.restyled[self] = None


def _to_global(node: Any, x: float, y: float) -> Vector2:
    """From the coordinates of `node`, which may be of any type or None."""
    while node is not None and node._is_2d_:
        if angle := node._raw_rotation_:
            x, y = x * node._raw_scale_x_, y * node._raw_scale_y_
            cos, sin = math.cos(angle), math.sin(angle)
            x, y = x * cos - y * sin + node._raw_x_, x * sin + y * cos + node._raw_y_
        else:
            x, y = x * node._raw_scale_x_ + node._raw_x_, y * node._raw_scale_y_ + node._raw_y_
        node = node._parent_
    return _new(Vector2, (x, y))
