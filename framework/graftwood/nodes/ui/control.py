"""The base of all user interface: a Node2D with a size.

Layout is redone at once whenever something that it depends on changes, so a position or a size
is never a frame out of date. Sizes are caches; `x` and `y` are fields that layout writes.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypeVar

from graftwood.base.problems import Problem
from graftwood.drawing.marks import drawn
from graftwood.nodes.checks import between, check_fields, each
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Anchor, Sides, along, shares, shrunk, sides
from graftwood.nodes.ui.navigation import check_direction
from graftwood.nodes.ui.router import Router
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import transient, watched
from graftwood.scene.input import InputEvent
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

_LARGEST = 100_000

T = TypeVar("T")
MouseFilter = Literal["stop", "pass", "ignore"]


def laid_out(default: T) -> T:
    """Declare a field that a control's size or look depends on."""
    return watched(default, "_reshaped")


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

    _is_container: ClassVar[bool] = False

    x: float = watched(0.0, "_shifted")
    y: float = watched(0.0, "_shifted")
    rotation: float = watched(0.0, "_transformed")
    scale_x: float = watched(1.0, "_transformed")
    scale_y: float = watched(1.0, "_transformed")
    visible: bool = watched(True, "_transformed")

    width: float = laid_out(0.0)
    height: float = laid_out(0.0)
    anchor: Anchor = laid_out("")
    margin: Sides = laid_out(0.0)
    padding: Sides = laid_out(0.0)
    offset: Vector2 = watched(Vector2(), "_lay_out")
    expand: bool = laid_out(False)
    mouse_filter: MouseFilter = watched("ignore", "_reschedule")
    focus_mode: Literal["none", "all"] = watched("none", "_reschedule")
    autofocus: bool = watched(False, "_reschedule")
    focus_neighbors: dict[str, str] = {}
    modal: bool = watched(False, "_reschedule")

    _hovered: bool = drawn(False)
    _focused: bool = drawn(False)
    _focus_rank: int = 0
    _held: tuple[str, ...] = drawn(())
    _repeat: tuple[str, int] | None = None

    _dirty: bool = transient(True)
    _size: Vector2 | None = transient(None)
    _room: Box | None = transient(None)
    _home: Vector2 | None = transient(None)
    _known_width: float | None = transient(None)
    _known_height: tuple[float, float] | None = transient(None)

    focus_entered = Signal()
    focus_exited = Signal()
    mouse_entered = Signal()
    mouse_exited = Signal()
    gui_input = Signal()
    """Emitted with each event that `_gui_input` gets."""

    @property
    def size(self) -> Vector2:
        """The size that layout gave it. Setting this sets `width` and `height`."""
        return self._size if self._size is not None and self._inside else self.get_minimum_size()

    @size.setter
    def size(self, size: Sequence[float]) -> None:
        self.width, self.height = map(float, size)

    def get_minimum_size(self) -> Vector2:
        width = self._least_width()
        return Vector2(width, self._least_height(width))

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
        self._router().grab(self)

    def release_focus(self) -> None:
        self._focus_rank = 0
        if self._tree:
            self._router().settle_focus()

    def has_focus(self) -> bool:
        return self._focus_rank > 0 and self._router().focus_owner() is self

    def is_hovered(self) -> bool:
        return self._hovered

    def _gui_input(self, event: InputEvent) -> None:
        """Runs for each mouse event over it, and each other event while it has the focus.

        Call `event.accept()` to keep the event from the control's own behaviour and the world.
        """

    # Input, for the router and the engine's own controls

    def _offer(self, event: InputEvent) -> None:
        self.gui_input.emit(event)
        if type(self)._gui_input is not Control._gui_input:
            self.game.call(Callback(self, "_gui_input"), event)

    def _router(self) -> Router:
        return self.game._tree.service(Router)

    def _early_input(self, event: InputEvent) -> None:
        self._router().route(event)

    def _advance(self, dt: float) -> None:
        self._router().settle()

    def _is_enabled(self) -> bool:
        return True

    def _takes(self, event: InputEvent, focused: bool) -> bool:
        """Whether a key or a pad button that went down is meant for this control."""
        return False

    def _held_changed(self, event: InputEvent) -> None:
        """A control that this one took has gone down, or up again."""

    def _focus_moved_here(self) -> None:
        """The player, and not the game, has just moved the focus to it."""

    # Measuring. Widths come first, because the height of wrapped text depends on its width.

    def _content_width(self) -> float:
        return max((child._outer_width() for child in self._contained()), default=0.0)

    def _content_height(self, width: float) -> float:
        return max((child._outer_height(width) for child in self._contained()), default=0.0)

    def _rooms(self, inner: Box) -> "Iterable[tuple[Control, Box]]":
        """The room that a container gives to each of its visible children."""
        return ((child, inner) for child in self._contained())

    def _contained(self) -> "list[Control]":
        return [c for c in self.get_children(Control) if c.visible] if self._is_container else []

    def _least_width(self) -> float:
        if self._known_width is None:
            left, _, right, _ = sides(self.padding)
            self._known_width = float(max(self.width, self._content_width() + left + right))
        return self._known_width

    def _least_height(self, width: float) -> float:
        if self._known_height is None or self._known_height[0] != width:
            left, top, right, bottom = sides(self.padding)
            content = self._content_height(width - left - right)
            self._known_height = width, float(max(self.height, content + top + bottom))
        return self._known_height[1]

    def _outer_width(self) -> float:
        return self._least_width() + sum(sides(self.margin)[::2])

    def _outer_height(self, room: float) -> float:
        left, top, right, bottom = sides(self.margin)
        _, width = along(0, room - left - right, self._least_width(), shares(self.anchor)[0])
        return self._least_height(width) + top + bottom

    # Placing

    def _lay_out(self) -> None:
        """Forget the sizes from here to the outermost control, and place all anew."""
        top = self._invalidate()
        if top._inside:
            in_world = isinstance(top._parent, Node2D)
            width, height = (0, 0) if in_world else top.game.config.viewport
            top._place((0, 0, width, height) if top.anchor else None)

    def _invalidate(self) -> "Control":
        control = self
        while True:
            control._dirty, control._known_width, control._known_height = True, None, None
            if not isinstance(control._parent, Control):
                return control
            control = control._parent

    def _place(self, room: Box | None) -> None:
        """Take a place in `room`, or with None only a size. Then place the children."""
        if room == self._room and not self._dirty:
            return
        self._room = room
        if room is None:
            self._home, size = None, self.get_minimum_size()
        else:
            size = self._fit(shrunk(room, self.margin))
        if size != self._size:
            self.queue_redraw()
        elif not self._dirty:
            return
        self._size, self._dirty = size, False
        inner = shrunk((0, 0, *size), self.padding)
        rooms = dict(self._rooms(inner))
        for child in self.get_children(Control):
            child._place(rooms.get(child, inner if child.anchor else None))

    def _fit(self, room: Box) -> Vector2:
        across, down = shares(self.anchor)
        x, width = along(room[0], room[2], self._least_width(), across)
        y, height = along(room[1], room[3], self._least_height(width), down)
        # It scales and turns about its anchor, so that a centred dialog can grow from nothing.
        pivot = Vector2(
            width * (0.5 if across is None else across), height * (0.5 if down is None else down)
        )
        turned = Vector2(pivot.x * self.scale_x, pivot.y * self.scale_y).rotated(self.rotation)
        home = pivot - turned + (x, y)
        place = home + self.offset
        if self._size is None and not self._is_ready and self.position not in ((0, 0), place):
            self._report_position()
        self._home = None
        self.position, self._home = place, home
        return Vector2(float(width), float(height))

    def _report_position(self) -> None:
        if self.anchor and self._tree:
            message = (
                f'node "{self.name}" has an anchor, which sets its x and y. To move it from '
                f"there, write offset = [{self.x:g}, {self.y:g}] or a margin."
            )
            self._tree.problems.add(Problem(message))

    def _shifted(self) -> None:
        self._moved()
        if self._home is not None:
            self.offset = self.position - self._home

    def _transformed(self) -> None:
        self._restyled()
        self._lay_out()

    def _reshaped(self) -> None:
        self.queue_redraw()
        self._lay_out()

    def _attach(self, child: Node) -> None:
        super()._attach(child)
        if isinstance(child, Control):
            child._invalidate()

    def _reschedule(self) -> None:
        super()._reschedule()
        self._lay_out()

    def _lost_child(self) -> None:
        self._lay_out()

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "exit":
            self._dirty, self._home = True, None
        elif what != "ready" and self._dirty:
            for control in self.find_children(Control) if what == "enter" else ():
                control._known_width = control._known_height = None  # measured without a game
            self._lay_out()
        if what == "restore":
            self._check()

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        super()._validate(values)
        length = between(0, _LARGEST)
        check_fields(
            values,
            width=length,
            height=length,
            margin=sides,
            padding=sides,
            focus_neighbors=each(check_direction),
        )

    def _check(self) -> None:
        """Raise or report now what drawing would, so that a game with no window finds it too."""
