"""Decide which control an input event is for, and keep hover and focus up to date.

What it decides is kept in the controls' own fields; the router holds nothing but caches.
"""

from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.nodes.canvas_layer import CanvasLayer
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.ui.navigation import DIRECTIONS, neighbor
from graftwood.scene.branches import ancestors
from graftwood.scene.input import InputEvent
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.ui.control import Control
    from graftwood.scene.tree import SceneTree

_FIRST_REPEAT, _NEXT_REPEAT = 24, 7
"""Frames before a held direction moves the focus again."""


def is_click(event: InputEvent) -> bool:
    """The left mouse button, or a script's `input.press("click")`."""
    return event.control in ("mouse:left", "action:click")


class Router:
    """One for each game. Every running control calls it, and the first call does the work."""

    def __init__(self, tree: "SceneTree") -> None:
        self._tree = tree
        self._plan: object = None
        self._listed: list[Control] = []
        self._routed: InputEvent | None = None
        self._settled = -1

    @property
    def _controls(self) -> "list[Control]":
        """The controls that take part in input, in tree order."""
        if self._plan is not self._tree.index:
            from graftwood.nodes.ui.control import Control

            self._plan = self._tree.index
            self._listed = [
                c
                for c in self._tree.index.of_type(Control)
                if (c.mouse_filter, c.focus_mode) != ("ignore", "none")
                or any((c.modal, c.autofocus, c._hovered_, c._focus_rank_, c._focused_, c._held_))
            ]
        return self._listed

    # Who can be reached

    def _modal(self) -> "Control | None":
        shown = [c for c in self._controls if c.modal and c.is_visible_in_tree()]
        return _front_first(shown)[0] if shown else None

    def is_usable(self, control: "Control") -> bool:
        return _is_usable(control, self._modal())

    def under(self, point: Vector2) -> "list[Control]":
        """The controls that a mouse event at `point` reaches, front first."""
        modal = self._modal()
        known: dict[Node2D, Vector2 | None] = {}
        hits = [
            control
            for control in self._controls
            if control.mouse_filter != "ignore"
            and _has_point(control, _local(control, point, known))
            and control.is_visible_in_tree()
            and _is_within(control, modal)
        ]
        reached = []
        for control in _front_first(hits):
            reached.append(control)
            if control.mouse_filter == "stop":
                break
        return reached

    def _focusable(self) -> "list[Control]":
        modal = self._modal()
        return [
            control
            for control in self._controls
            if control.focus_mode == "all" and control._is_enabled_() and _is_usable(control, modal)
        ]

    # Focus

    def focus_owner(self) -> "Control | None":
        """The last to take the focus of those in use. So a dialog gives it back when it closes."""
        ranked = [c for c in self._controls if c._focus_rank_ and c.focus_mode == "all"]
        modal = self._modal() if ranked else None
        usable = [control for control in ranked if _is_usable(control, modal)]
        return max(usable, key=lambda control: control._focus_rank_, default=None)

    def grab(self, control: "Control") -> None:
        if not control._inside_:
            return
        if control.focus_mode != "all":
            inner = [c for c in self._controls if c.focus_mode == "all" and _is_within(c, control)]
            if not inner:
                raise GraftwoodError(
                    f'"{control.name}" cannot have the focus. Set its focus_mode to "all".'
                )
            control = max(inner, key=lambda c: (c.is_visible_in_tree(), c._is_enabled_()))
        modal = self._modal()
        for other in self._controls:
            if other._focus_rank_ and _is_usable(other, modal):
                other._focus_rank_ = 0
        control._focus_rank_ = 1 + max((c._focus_rank_ for c in self._controls), default=0)
        self.settle_focus()

    def settle_focus(self) -> None:
        owner = self.focus_owner()
        for control in self._controls:
            if control._focused_ and control is not owner:
                control._focused_, control._repeat_ = False, None
                control.focus_exited.emit()
        if owner is not None and not owner._focused_ and owner is self.focus_owner():
            owner._focused_ = True
            owner.focus_entered.emit()

    def _move_focus(self, control: "Control") -> None:
        if control is not self.focus_owner():
            self.grab(control)
            control._focus_moved_here_()

    def _step_focus(self, owner: "Control", direction: str, repeat: int) -> bool:
        target = neighbor(owner, direction, self._focusable(), wrap=repeat == _FIRST_REPEAT)
        if target is not None:
            self._move_focus(target)
        if now := self.focus_owner():
            now._repeat_ = (direction, repeat) if target else None
        return target is not None

    def _autofocus(self) -> None:
        wanting = [c for c in self._controls if c.autofocus and c.is_visible_in_tree()]
        if wanting and self.focus_owner() is None:
            focusable = self._focusable()
            for holder in _front_first(wanting):
                if first := next((c for c in focusable if _is_within(c, holder)), None):
                    self.grab(first)
                    return

    # Each frame

    def settle(self) -> None:
        """Catch up with what moved, appeared or was hidden while the player did nothing."""
        if self._settled == self._tree.frame:
            return
        self._settled = self._tree.frame
        for control in self._controls:
            if control._focus_rank_ and not control.is_visible_in_tree():
                control._focus_rank_ = 0
            if control._held_ and not control.can_process():
                control._held_ = ()
        self._autofocus()
        self.settle_focus()
        self._hover(self.under(self._tree.game.input.mouse_position))
        if (owner := self.focus_owner()) and owner._repeat_:
            direction, frames = owner._repeat_
            held = self._tree.game.input.is_pressed(direction)
            owner._repeat_ = (direction, frames - 1) if held else None
            if held and frames == 0:
                self._step_focus(owner, direction, _NEXT_REPEAT)

    def _hover(self, under: "list[Control]") -> None:
        for control in self._controls:
            if control._hovered_ and not (control in under and control.can_process()):
                control._hovered_ = False
                control.mouse_exited.emit()
        for control in under:
            if not control._hovered_ and control.can_process():
                control._hovered_ = True
                control.mouse_entered.emit()

    # Events

    def route(self, event: InputEvent) -> None:
        if self._routed is event:
            return
        self._routed = event
        self._autofocus()
        if not event.pressed and not event.is_motion and self._release(event):
            event.accept()
        elif is_click(event) or event.control.startswith(("mouse:", "wheel:")):
            self._point(event)
        else:
            self._key(event)

    def _hold(self, control: "Control", event: InputEvent) -> None:
        event.accept()
        if control.can_process() and event.control not in control._held_:
            control._held_ += (event.control,)
            control._held_changed_(event)

    def _release(self, event: InputEvent) -> bool:
        """A release goes to whoever took the press, wherever the mouse or the focus is now."""
        holders = [control for control in self._controls if event.control in control._held_]
        for control in holders:
            control._held_ = tuple(name for name in control._held_ if name != event.control)
            if control.can_process():
                control._offer_(event)
            control._held_changed_(event)
        return bool(holders)

    def _point(self, event: InputEvent) -> None:
        under = self.under(event.position)
        self._hover(under)
        takes_focus = is_click(event) if event.pressed else event.is_motion and self.focus_owner()
        if takes_focus and under and under[0] in self._focusable():
            self._move_focus(under[0])
        dragged = [c for c in self._controls if c._held_ and event.is_motion and c not in under]
        for control in (*dragged, *under):
            if control.can_process() and not event.accepted:
                control._offer_(event)
        stopper = under[-1] if under and under[-1].mouse_filter == "stop" else self._modal()
        if stopper is None or event.accepted:
            return
        if event.is_motion:
            event.accept()
        elif event.pressed:  # the release of a drag that began in the world belongs to the world
            self._hold(stopper, event)

    def _key(self, event: InputEvent) -> None:
        if owner := self.focus_owner():
            owner._offer_(event)
        if event.accepted or not event.pressed:
            return
        owner = self.focus_owner()
        if owner and owner._takes_(event, focused=True):
            self._hold(owner, event)
            return
        for control in reversed(self._controls):
            if control._takes_(event, focused=False) and self.is_usable(control):
                self._hold(control, event)
                return
        direction = next((name for name in DIRECTIONS if event.is_action_pressed(name)), None)
        if owner and direction and self._step_focus(owner, direction, _FIRST_REPEAT):
            event.accept()
        elif event.control == "tab" and (order := self._focusable()):
            if self._tree.game.input._held_.get("shift"):
                order.reverse()
            self._move_focus(order[(order.index(owner) + 1) % len(order) if owner in order else 0])
            event.accept()


def _is_within(control: "Control", outer: "Control | None") -> bool:
    return outer is None or control is outer or outer in ancestors(control)


def _is_usable(control: "Control", modal: "Control | None") -> bool:
    return control.can_process() and control.is_visible_in_tree() and _is_within(control, modal)


def _local(node: Node2D, point: Vector2, known: dict[Node2D, Vector2 | None]) -> Vector2 | None:
    """A point of the viewport in the node's coordinates; None if it is scaled to nothing.

    This runs for every control on every frame, so siblings share their parent's answer.
    """
    if node not in known:
        if isinstance(node._parent_, Node2D):
            outer = _local(node._parent_, point, known)
        else:
            outer = node._canvas_transform_().inverse().apply(point)
        known[node] = None
        if outer is not None and node.scale_x and node.scale_y:
            x, y = outer.x - node.x, outer.y - node.y
            if node.rotation:
                x, y = Vector2(x, y).rotated(-node.rotation)
            known[node] = Vector2(x / node.scale_x, y / node.scale_y)
    return known[node]


def _has_point(control: "Control", point: Vector2 | None) -> bool:
    width, height = control.size
    return point is not None and 0 <= point.x < width and 0 <= point.y < height


def _front_first(controls: "list[Control]") -> "list[Control]":
    """Controls that are given in tree order, in the reverse of the order they are drawn in."""

    def depth(control: "Control") -> tuple[int, int]:
        layer, z = control.find_parent(CanvasLayer), 0
        node: object = control
        while isinstance(node, Node2D):
            z, node = z + node.z_index, node._parent_
        return layer.layer if layer else 0, z

    return sorted(controls, key=depth)[::-1]
