"""The base of all user interface: a Node2D with a size.

Layout is redone at once whenever something that it depends on changes, so a position or a size
is never a frame out of date. Sizes are caches; `x` and `y` are fields that layout writes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from graftwood.base.problems import Problem
from graftwood.drawing.colors import Color
from graftwood.drawing.marks import drawn
from graftwood.game import runtime_of
from graftwood.nodes.checks import between, check_fields, each
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Box
from graftwood.nodes.ui.anchors import Anchor, Sides, along, shares, shrunk, sides
from graftwood.nodes.ui.navigation import check_direction
from graftwood.nodes.ui.router import Router
from graftwood.nodes.ui.style import StyleBox, draw_style
from graftwood.nodes.ui.theme import theme_of
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import stored, transient, watched
from graftwood.scene.input import InputEvent
from graftwood.scene.node import Node
from graftwood.scene.signals import Connection, Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_LARGEST = 100_000
_TOOLTIP_FRAMES = 30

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
    - `tooltip_text`: shown when the mouse rests on it, or keys bring the focus to it.
    - `auto_translate`: show its texts in the player's language. Turn it off for a player's words.
    """

    _added_ = {"tooltip_text": "0.2", "auto_translate": "0.2", "batch_layout": "0.2"}
    _is_container_: ClassVar[bool] = False
    _clips_: ClassVar[bool] = False
    _takes_text_: ClassVar[bool] = False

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
    tooltip_text: str = watched("", "_retip_")
    auto_translate: bool = laid_out(True)
    if TYPE_CHECKING:
        _tooltip_text_: str = ""
        _auto_translate_: bool = True

    _hovered_: bool = stored(drawn(False), "_hovered")
    _focused_: bool = stored(drawn(False), "_focused")
    _focus_rank_: int = stored(0, "_focus_rank")
    _held_: tuple[str, ...] = stored(drawn(()), "_held")
    _repeat_: tuple[str, int] | None = stored(None, "_repeat")
    _dwell_: int = stored(0, "_dwell")
    """Frames for which its tooltip has been wanted."""

    _dirty_: bool = transient(True)
    _batches_: int = transient(0)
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

    @contextmanager
    def batch_layout(self) -> Iterator[None]:
        """In this `with` block, changes inside it are laid out once, at the end, and not each."""
        self._batches_ += 1
        try:
            yield
        finally:
            self._batches_ = max(0, self._batches_ - 1)
            self._lay_out_()

    def _gui_input(self, event: InputEvent) -> None:
        """Runs for each mouse event over it, and each other event while it has the focus.

        Call `event.accept()` to keep the event from the control's own behaviour and the world.
        """

    # Input, for the router and the engine's own controls

    def _offer_(self, event: InputEvent) -> None:
        self.gui_input.emit(event)
        if type(self)._gui_input is not Control._gui_input:
            self.game.call(Callback(self, "_gui_input"), event)
        if self._inside_ and not (event.accepted and (event.pressed or event.is_motion)):
            self._handle_(event)

    def _router_(self) -> Router:
        return runtime_of(self.game).tree.service(Router)

    def _early_input_(self, event: InputEvent) -> None:
        self._router_().route(event)

    _pacing_ = "real"

    def _advance_(self, dt: float) -> None:
        if self._tree_:
            self._tree_.service(Router).settle()
        if self._dwell_ and self._dwell_ <= _TOOLTIP_FRAMES:
            self._dwell_ += 1
            if self._dwell_ > _TOOLTIP_FRAMES:
                from graftwood.nodes.ui.popup import show_tooltip

                show_tooltip(self)

    def _is_enabled_(self) -> bool:
        return True

    def _takes_(self, event: InputEvent, focused: bool) -> bool:
        """Whether a key or a pad button that went down is meant for this control."""
        return False

    def _held_changed_(self, event: InputEvent) -> None:
        """A control that this one took has gone down, or up again."""

    def _focus_moved_here_(self) -> None:
        """The player, and not the game, has just moved the focus to it."""
        if sound := theme_of(self).focus_sound:
            self.game.play_sound(sound)

    def _focus_gained_(self) -> None:
        """Runs just before `focus_entered`."""

    def _handle_(self, event: InputEvent) -> None:
        """`_gui_input` for the engine's own controls. It also gets typed text."""

    def _steer_(self, direction: str) -> bool:
        """Use a direction, pressed or repeated, and say so. Otherwise it moves the focus."""
        return False

    def _bubbled_(self, event: InputEvent) -> bool:
        """Use a press that a control inside this one has left, and say so."""
        return False

    def _reveal_(self, control: "Control") -> None:
        """A control inside this one has got the focus."""

    def _let_go_(self) -> None:
        """What it held will have no release: it was paused or removed."""

    def _is_busy_(self) -> bool:
        return bool(self._held_ or self._dwell_)

    def _left_(self, connections: dict[str, list[Connection]]) -> None:
        """The end of a frame in which it left the tree. One that was only moved carries on."""
        if not self._inside_:
            now, self._connections_ = self._connections_, connections  # freeing drops them
            self._idle_()
            self._connections_ = now

    def _idle_(self) -> None:
        """End all that the player is doing with it."""
        held, self._held_ = self._held_, ()
        for control in held:
            self.game.input._disown_(control)
        self._close_popups_()
        if held:
            self._let_go_()

    def _close_popups_(self) -> None:
        self._end_tooltip_()

    def _end_tooltip_(self) -> None:
        if self._dwell_:
            from graftwood.nodes.ui.popup import TOOLTIP, close

            self._dwell_ = 0
            close(self, TOOLTIP)

    def _retip_(self) -> None:
        shown = self._dwell_
        self._end_tooltip_()
        self._dwell_ = min(shown, _TOOLTIP_FRAMES) if self._tooltip_text_ else 0
        self._reschedule_()

    # Looks

    def _tr_(self, text: object) -> str:
        if self._auto_translate_ and self._tree_:
            return runtime_of(self._tree_.game).locale._translate_(str(text))
        return str(text)

    def _face_box_(self) -> Box:
        """The part of it that has the focus."""
        return (0, 0, *self.size)

    def _paint_focus_(
        self, canvas: "Canvas", color: Color | None, box: Box | None = None, radius: int = 2
    ) -> None:
        if self._focused_ and color:
            ring = StyleBox("#00000000", color, 1, radius + 1)
            draw_style(canvas, ring, shrunk(box or self._face_box_(), -1))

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
        if top and top._inside_:
            in_world = isinstance(top._parent_, Node2D)
            width, height = (0, 0) if in_world else top.game.config.viewport
            top._place_((0, 0, width, height) if top.anchor else None)

    def _invalidate_(self) -> "Control | None":
        """Returns the outermost control, or None while `batch_layout` holds layout back."""
        control, waits = self, False
        while True:
            waits = waits or control._batches_ > 0
            control._dirty_, control._known_width_, control._known_height_ = True, None, None
            if not isinstance(control._parent_, Control):
                return None if waits else control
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
        doomed = self._tree_.doomed if self._tree_ else None
        freeing = doomed and next(iter(doomed))._parent_ is None
        if doomed and freeing and next(reversed(doomed))._parent_ is self:
            self._invalidate_()  # a list is being emptied, and its last row will lay it out
        else:
            self._lay_out_()

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "exit":
            if self._is_busy_():
                runtime_of(self.game).requests.append(partial(self._left_, self._connections_))
            self._dirty_, self._home_ = True, None
        elif what != "ready" and self._dirty_:
            for control in self.find_children(Control) if what == "enter" else ():
                control._known_width_ = control._known_height_ = None  # measured without a game
            self._lay_out_()
        if what == "restore":
            self._check_()
            if self._is_busy_():
                self._router_()  # which then watches it, even while it is paused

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
