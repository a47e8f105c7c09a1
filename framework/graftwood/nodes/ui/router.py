"""Decide which control an input event is for, and keep hover and focus up to date.

What it decides is kept in the controls' own fields; the router holds nothing but caches.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graftwood.base.problems import GraftwoodError
from graftwood.drawing.transform import Transform
from graftwood.game import runtime_of
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.ui.navigation import DIRECTIONS, neighbor
from graftwood.nodes.ui.picking import front_first, hits, is_shown, screen_box
from graftwood.scene.branches import ancestors
from graftwood.scene.input import InputEvent
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.nodes.ui.control import Control
    from graftwood.nodes.ui.scroll import ScrollContainer
    from graftwood.scene.tree import SceneTree

FIRST_REPEAT, _NEXT_REPEAT = 24, 7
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
        runtime_of(tree.game).input._before_events_ = self._idle_the_unreachable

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
                or c._tooltip_text_
            ]
        return self._listed

    # Who can be reached

    def _modal(self) -> "Control | None":
        shown = [c for c in self._controls if c.modal and c.is_visible_in_tree()]
        return front_first(shown)[0] if shown else None

    def is_usable(self, control: "Control") -> bool:
        return _is_usable(control, self._modal())

    def under(self, point: Vector2) -> "list[Control]":
        """The controls that a mouse event at `point` reaches, front first."""
        modal = self._modal()
        sensing = (c for c in self._controls if c.mouse_filter != "ignore" or c._tooltip_text_)
        found = [c for c in hits(sensing, point) if c.is_visible_in_tree() and _is_within(c, modal)]
        reached = []
        for control in front_first(found):
            reached.append(control)
            if control.mouse_filter == "stop":
                break
        return reached

    def _focusable(self) -> "list[Control]":
        modal, active, known = self._modal(), self._tree.index.active, dict[Node2D, bool]()
        return [
            control
            for control in self._controls
            if control.focus_mode == "all"
            and control in active
            and is_shown(control, known)
            and control._is_enabled_()
            and _is_within(control, modal)
        ]

    # Focus

    def focus_owner(self) -> "Control | None":
        """The last to take the focus of those in use. So a dialog gives it back when it closes."""
        ranked = [c for c in self._controls if c._focus_rank_ and c.focus_mode == "all"]
        modal = self._modal() if ranked else None
        usable = [control for control in ranked if _is_usable(control, modal)]
        return max(usable, key=lambda control: control._focus_rank_, default=None)

    def grab(self, control: "Control", reveal: bool = True) -> None:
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
        for outer in list(_outward(control))[1:] if reveal else ():
            outer._reveal_(control)
        self.settle_focus()

    def settle_focus(self) -> None:
        owner = self.focus_owner()
        for control in self._controls:
            if control._focused_ and control is not owner:
                control._focused_, control._repeat_ = False, None
                control._end_tooltip_()
                control.focus_exited.emit()
        if owner is not None and not owner._focused_ and owner is self.focus_owner():
            owner._focused_ = True
            owner._focus_gained_()
            owner.focus_entered.emit()

    def _move_focus(self, control: "Control", by_keys: bool = True) -> None:
        """Pointing scrolls nothing, or a list would run away under the mouse."""
        if control is not self.focus_owner():
            self.grab(control, reveal=by_keys)
            control._focus_moved_here_()
            if by_keys:
                self._want_tooltip(list(_outward(control)))

    def _steer(self, owner: "Control", direction: str, repeat: int) -> bool:
        used = owner._steer_(direction)
        if not used:
            target = neighbor(owner, direction, self._focusable(), wrap=repeat == FIRST_REPEAT)
            if used := target is not None:
                self._move_focus(target)
        if now := self.focus_owner():
            now._repeat_ = (direction, repeat) if used else None
        return used

    def turn_page(self, view: "ScrollContainer", pixels: float) -> None:
        """Scroll, and take the focus along to the control that far from where it is."""
        owner = self.focus_owner()
        if owner is None or owner is view:
            view._scroll_by_(1, pixels)
            return
        known: dict[Node2D, Transform] = {}
        x, y, *_ = screen_box(owner, known)
        places = {c: screen_box(c, known) for c in self._focusable() if view in ancestors(c)}
        view._scroll_by_(1, pixels)
        gaps = {c: (abs(box[1] - y - pixels), abs(box[0] - x)) for c, box in places.items()}
        self._move_focus(min(gaps, key=gaps.__getitem__, default=owner))

    def _want_tooltip(self, candidates: "list[Control]") -> None:
        """The first that has one starts to count towards it, and any other's goes."""
        wanted = next((c for c in candidates if c._tooltip_text_ and c.can_process()), None)
        for control in self._controls:
            if control._dwell_ and control is not wanted:
                control._end_tooltip_()
        if wanted and not wanted._dwell_:
            wanted._dwell_ = 1

    def _autofocus(self) -> None:
        wanting = [c for c in self._controls if c.autofocus and c.is_visible_in_tree()]
        if wanting and self.focus_owner() is None:
            focusable = self._focusable()
            for holder in front_first(wanting):
                if first := next((c for c in focusable if _is_within(c, holder)), None):
                    self.grab(first)
                    return

    # Each frame

    def _idle_the_unreachable(self) -> None:
        """Runs before each frame's events, even if every control is paused."""
        is_down = self._tree.game.input._is_down_
        for control in self._controls:
            if not control._is_busy_():
                continue
            if not (control.can_process() and all(map(is_down, control._held_))):
                control._idle_()
            elif not control.is_visible_in_tree():
                control._close_popups_()

    def settle(self) -> None:
        """Catch up with what moved, appeared or was hidden while the player did nothing."""
        if self._settled == self._tree.frame:
            return
        self._settled = self._tree.frame
        for control in self._controls:
            if control._focus_rank_ and not control.is_visible_in_tree():
                control._focus_rank_ = 0
        self._autofocus()
        self.settle_focus()
        self._hover(self.under(self._tree.game.input.mouse_position))
        if (owner := self.focus_owner()) and owner._repeat_:
            direction, frames = owner._repeat_
            held = self._tree.game.input.is_pressed(direction)
            owner._repeat_ = (direction, frames - 1) if held else None
            if held and frames == 0:
                self._steer(owner, direction, _NEXT_REPEAT)

    def _hover(self, under: "list[Control]") -> None:
        for control in self._controls:
            if control._hovered_ and not (control in under and control.can_process()):
                control._hovered_ = False
                if not control._focused_:
                    control._end_tooltip_()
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
        if event.pressed:
            self._want_tooltip([])
        if event._is_text_:
            if (owner := self.focus_owner()) and owner._takes_text_:
                owner._handle_(event)
        elif not event.pressed and not event.is_motion and self._release(event):
            event.accept()
        elif is_click(event) or event.control.startswith(("mouse:", "wheel:")):
            self._point(event)
        else:
            self._key(event)

    def swallow(self, press: InputEvent) -> None:
        """The world hears neither this nor its release."""
        press.accept()
        self._tree.game.input._disown_(press.control, press)

    def _hold(self, control: "Control", event: InputEvent) -> None:
        event.accept()
        if not control._inside_:
            self.swallow(event)
        elif control.can_process() and event.control not in control._held_:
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
        if takes_focus and (target := self._pointed_at(under, event)):
            self._move_focus(target, by_keys=False)
        if event.is_motion:
            self._want_tooltip([*under, *(_outward(under[0]) if under else ())])
        dragged = [c for c in self._controls if c._held_ and event.is_motion and c not in under]
        for control in (*dragged, *under):
            if control.can_process() and not event.accepted:
                control._offer_(event)
        if under and event.pressed and event.control.startswith("wheel:"):
            self._bubble(under[0], event)
        stopper = under[-1] if under and under[-1].mouse_filter == "stop" else self._modal()
        if stopper is None or event.accepted:
            return
        if event.is_motion:
            event.accept()
        elif event.pressed:  # the release of a drag that began in the world belongs to the world
            self._hold(stopper, event)

    def _pointed_at(self, under: "list[Control]", event: InputEvent) -> "Control | None":
        """Mere motion takes the focus neither from a text field or a drag, nor to a text field."""
        target = next((c for c in under if c.mouse_filter != "ignore"), None)
        if not (target and target.focus_mode == "all" and target._is_enabled_()):
            return None
        _, top, _, height = target._face_box_()
        if target.from_screen(event.position).y >= top + height or not target.can_process():
            return None
        if event.is_motion and (owner := self.focus_owner()):
            dragged = "mouse:left" in owner._held_ and not owner._is_container_
            return None if dragged or owner._takes_text_ or target._takes_text_ else target
        return target

    def _bubble(self, start: "Control", event: InputEvent) -> None:
        for control in list(_outward(start)):
            if not event.accepted and control.can_process() and control._bubbled_(event):
                self._hold(control, event)

    def _key(self, event: InputEvent) -> None:
        if owner := self.focus_owner():
            owner._offer_(event)
        if event.accepted or not event.pressed:
            return
        owner = self.focus_owner()
        if owner and owner._takes_(event, focused=True):
            self._hold(owner, event)
            return
        if owner:
            self._bubble(owner, event)
            if event.accepted:
                return
        for control in reversed(self._controls):
            if control._takes_(event, focused=False) and self.is_usable(control):
                self._hold(control, event)
                return
        direction = next((name for name in DIRECTIONS if event.is_action_pressed(name)), None)
        if owner and direction and self._steer(owner, direction, FIRST_REPEAT):
            self.swallow(event)
        elif event.control == "tab" and (order := self._focusable()):
            if event.shift_pressed:
                order.reverse()
            self._move_focus(order[(order.index(owner) + 1) % len(order) if owner in order else 0])
            self.swallow(event)


def _is_within(control: "Control", outer: "Control | None") -> bool:
    return outer is None or control is outer or outer in ancestors(control)


def _is_usable(control: "Control", modal: "Control | None") -> bool:
    return control.can_process() and control.is_visible_in_tree() and _is_within(control, modal)


def _outward(control: "Control") -> "Iterator[Control]":
    """It, and the controls around it on its own layer, as far as a modal one."""
    from graftwood.nodes.ui.control import Control

    node: object = control
    while isinstance(node, Node2D):
        if isinstance(node, Control):
            yield node
            if node.modal:
                return
        node = node._parent_
