"""The base of all user interface: a Node2D with a size.

Layout is redone at once whenever something that it depends on changes, so a position or a size
is never a frame out of date. Sizes are caches; `x` and `y` are fields that layout writes.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from graftwood.base.problems import Problem
from graftwood.drawing.marks import drawn
from graftwood.game import runtime_of
from graftwood.nodes.checks import between, check_fields, each
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Anchor, Sides, along, shares, shrunk, sides
from graftwood.nodes.ui.navigation import check_direction
from graftwood.nodes.ui.router import Router
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import stored, transient, watched
from graftwood.scene.input import InputEvent
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

_LARGEST = 100_000

T = TypeVar("T")
MouseFilter = Literal["stop", "pass", "ignore"]


def laid_out(default: T) -> T:
    """Declare a field that a control's size or look depends on."""
    return watched(default, "_reshaped_")


class Control(Node2D):
    """A rectangle with its top left at the node's position. Alone, it draws nothing.

    - `width`, `height`: the least size. It grows to fit its content; `size` is the result.
    - `anchor`: where it goes in its parent control, or else in the viewport. With none, it
      fills the room that a container gives it, and elsewhere stays at `x` and `y`.
    - `margin`: kept free around it. `padding`: kept free inside it.
    - `offset`: moves it from where layout puts it. Changing `x` or `y` there changes this.
    - `expand`: in a row or a column, take a share of the spare room.
    - `mouse_filter`: "stop" takes mouse events, "pass" sees them and hands them on.
    - `focus_mode`: "all" lets it have the focus.
    - `autofocus`: whenever nothing has the focus, it or its first focusable child takes it.
    - `focus_neighbors`: paths by direction, where the nearest control is not the one wanted.
    - `modal`: while it is visible, all clicks and the focus stay within it.
    """

    _is_container_: ClassVar[bool] = False

    x: float = watched(0.0, "_shifted_")
    y: float = watched(0.0, "_shifted_")
    rotation: float = watched(0.0, "_transformed_")
    scale_x: float = watched(1.0, "_transformed_")
    scale_y: float = watched(1.0, "_transformed_")
    visible: bool = watched(True, "_transformed_")

    width: float = laid_out(0.0)
    height: float = laid_out(0.0)
    anchor: Anchor = laid_out("")
    margin: Sides = laid_out(0.0)
    padding: Sides = laid_out(0.0)
    offset: Vector2 = watched(Vector2(), "_lay_out_")
    expand: bool = laid_out(False)
    mouse_filter: MouseFilter = watched("ignore", "_reschedule_")
    focus_mode: Literal["none", "all"] = watched("none", "_reschedule_")
    autofocus: bool = watched(False, "_reschedule_")
    focus_neighbors: dict[str, str] = {}
    modal: bool = watched(False, "_reschedule_")

    _hovered_: bool = stored(drawn(False), "_hovered")
    _focused_: bool = stored(drawn(False), "_focused")
    _focus_rank_: int = stored(0, "_focus_rank")
    _held_: tuple[str, ...] = stored(drawn(()), "_held")
    _repeat_: tuple[str, int] | None = stored(None, "_repeat")

    _dirty_: bool = transient(True)
    _size_: Vector2 | None = transient(None)
    _room_: Box | None = transient(None)
    _home_: Vector2 | None = transient(None)
    _known_width_: float | None = transient(None)
    _known_height_: tuple[float, float] | None = transient(None)

    focus_entered = Signal()
    """Emitted when it gets the focus."""
    focus_exited = Signal()
    """Emitted when it loses the focus."""
    mouse_entered = Signal()
    """Emitted when the mouse comes over it."""
    mouse_exited = Signal()
    """Emitted when the mouse leaves it."""
    gui_input = Signal()
    """Emitted with each event that `_gui_input` gets."""

    @property
    def size(self) -> Vector2:
        """The size that layout gave it. Setting this sets `width` and `height`."""
        return self._size_ if self._size_ is not None and self._inside_ else self.get_minimum_size()

    @size.setter
    def size(self, size: Sequence[float]) -> None:
        self.width, self.height = map(float, size)

    def get_minimum_size(self) -> Vector2:
        """The least width and height that it can be laid out in."""
        width = self._least_width_()
        return Vector2(width, self._least_height_(width))

    def get_rect(self) -> Box:
        """x, y, width and height, in its parent's coordinates and before its own scale."""
        return (self.x, self.y, *self.size)

    def get_screen_rect(self) -> Box:
        """The smallest upright rectangle of the viewport that holds it."""
        width, height = self.size
        corners = [self.to_screen((x, y)) for x in (0, width) for y in (0, height)]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def grab_focus(self) -> None:
        """Take the focus. One that cannot have it gives it to its first child that can."""
        self._router_().grab(self)

    def release_focus(self) -> None:
        """Give up the focus, if it has it."""
        self._focus_rank_ = 0
        if self._tree_:
            self._router_().settle_focus()

    def has_focus(self) -> bool:
        """Whether keys and the gamepad go to it."""
        return self._focus_rank_ > 0 and self._router_().focus_owner() is self

    def is_hovered(self) -> bool:
        """Whether the mouse is over it."""
        return self._hovered_

    def _gui_input(self, event: InputEvent) -> None:
        """Runs for each mouse event over it, and each other event while it has the focus.

        Call `event.accept()` to keep the event from the control's own behaviour and the world.
        """

    # Input, for the router and the engine's own controls

    def _offer_(self, event: InputEvent) -> None:
        self.gui_input.emit(event)
        if type(self)._gui_input is not Control._gui_input:
            self.game.call(Callback(self, "_gui_input"), event)

    def _router_(self) -> Router:
        return runtime_of(self.game).tree.service(Router)

    def _early_input_(self, event: InputEvent) -> None:
        self._router_().route(event)

    def _advance_(self, dt: float) -> None:
        self._router_().settle()

    def _is_enabled_(self) -> bool:
        return True

    def _takes_(self, event: InputEvent, focused: bool) -> bool:
        """Whether a key or a pad button that went down is meant for this control."""
        return False

    def _held_changed_(self, event: InputEvent) -> None:
        """A control that this one took has gone down, or up again."""

    def _focus_moved_here_(self) -> None:
        """The player, and not the game, has just moved the focus to it."""

    # Measuring. Widths come first, because the height of wrapped text depends on its width.

    def _content_width_(self) -> float:
        return max((child._outer_width_() for child in self._contained_()), default=0.0)

    def _content_height_(self, width: float) -> float:
        return max((child._outer_height_(width) for child in self._contained_()), default=0.0)

    def _rooms_(self, inner: Box) -> "Iterable[tuple[Control, Box]]":
        """The room that a container gives to each of its visible children."""
        return ((child, inner) for child in self._contained_())

    def _contained_(self) -> "list[Control]":
        return [c for c in self.get_children(Control) if c.visible] if self._is_container_ else []

    def _least_width_(self) -> float:
        if self._known_width_ is None:
            left, _, right, _ = sides(self.padding)
            self._known_width_ = float(max(self.width, self._content_width_() + left + right))
        return self._known_width_

    def _least_height_(self, width: float) -> float:
        if self._known_height_ is None or self._known_height_[0] != width:
            left, top, right, bottom = sides(self.padding)
            content = self._content_height_(width - left - right)
            self._known_height_ = width, float(max(self.height, content + top + bottom))
        return self._known_height_[1]

    def _outer_width_(self) -> float:
        return self._least_width_() + sum(sides(self.margin)[::2])

    def _outer_height_(self, room: float) -> float:
        left, top, right, bottom = sides(self.margin)
        _, width = along(0, room - left - right, self._least_width_(), shares(self.anchor)[0])
        return self._least_height_(width) + top + bottom

    # Placing

    def _lay_out_(self) -> None:
        """Forget the sizes from here to the outermost control, and place all anew."""
        top = self._invalidate_()
        if top._inside_:
            in_world = isinstance(top._parent_, Node2D)
            width, height = (0, 0) if in_world else top.game.config.viewport
            top._place_((0, 0, width, height) if top.anchor else None)

    def _invalidate_(self) -> "Control":
        control = self
        while True:
            control._dirty_, control._known_width_, control._known_height_ = True, None, None
            if not isinstance(control._parent_, Control):
                return control
            control = control._parent_

    def _place_(self, room: Box | None) -> None:
        """Take a place in `room`, or with None only a size. Then place the children."""
        if room == self._room_ and not self._dirty_:
            return
        self._room_ = room
        if room is None:
            self._home_, size = None, self.get_minimum_size()
        else:
            size = self._fit_(shrunk(room, self.margin))
        if size != self._size_:
            self.queue_redraw()
        elif not self._dirty_:
            return
        self._size_, self._dirty_ = size, False
        inner = shrunk((0, 0, *size), self.padding)
        rooms = dict(self._rooms_(inner))
        for child in self.get_children(Control):
            child._place_(rooms.get(child, inner if child.anchor else None))

    def _fit_(self, room: Box) -> Vector2:
        across, down = shares(self.anchor)
        x, width = along(room[0], room[2], self._least_width_(), across)
        y, height = along(room[1], room[3], self._least_height_(width), down)
        # It scales and turns about its anchor, so that a centred dialog can grow from nothing.
        pivot = Vector2(
            width * (0.5 if across is None else across), height * (0.5 if down is None else down)
        )
        turned = Vector2(pivot.x * self.scale_x, pivot.y * self.scale_y).rotated(self.rotation)
        home = pivot - turned + (x, y)
        place = home + self.offset
        if self._size_ is None and not self._is_ready_ and self.position not in ((0, 0), place):
            self._report_position_()
        self._home_ = None
        self.position, self._home_ = place, home
        return Vector2(float(width), float(height))

    def _report_position_(self) -> None:
        if self.anchor and self._tree_:
            message = (
                f'node "{self.name}" has an anchor, which sets its x and y. To move it from '
                f"there, write offset = [{self.x:g}, {self.y:g}] or a margin."
            )
            self._tree_.problems.add(Problem(message, code="bad-value"))

    def _shifted_(self) -> None:
        self._moved_()
        if self._home_ is not None:
            self.offset = self.position - self._home_

    def _transformed_(self) -> None:
        self._restyled_()
        self._lay_out_()

    def _reshaped_(self) -> None:
        self.queue_redraw()
        self._lay_out_()

    def _attach_(self, child: Node) -> None:
        super()._attach_(child)
        if isinstance(child, Control):
            child._invalidate_()

    def _reschedule_(self) -> None:
        super()._reschedule_()
        self._lay_out_()

    def _lost_child_(self) -> None:
        self._lay_out_()

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "exit":
            self._dirty_, self._home_ = True, None
        elif what != "ready" and self._dirty_:
            for control in self.find_children(Control) if what == "enter" else ():
                control._known_width_ = control._known_height_ = None  # measured without a game
            self._lay_out_()
        if what == "restore":
            self._check_()

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        length = between(0, _LARGEST)
        check_fields(
            values,
            width=length,
            height=length,
            margin=sides,
            padding=sides,
            focus_neighbors=each(check_direction),
        )

    def _check_(self) -> None:
        """Raise or report now what drawing would, so that a game with no window finds it too."""
