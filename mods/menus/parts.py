"""Small things that screens fill themselves with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from graftwood import Button, Canvas, Control, HBoxContainer, Label, Node, Vector2

from .screens import Screen

GOLD, DIM, RED = "#ffd75e", "#a29dc4", "#ff8f7a"


def screen_of(node: Node) -> Screen:
    screen = node.find_parent(Screen)
    assert screen, "this belongs in the body of a screen"
    return screen


def button(name: str, action: Callable[..., Any], *args: Any, **fields: Any) -> Button:
    made = Button(name=name, **fields)
    made.pressed.connect(action, *args)
    return made


def named(text: str, **fields: Any) -> Label:
    """One line that a player or a modder wrote. It is never translated, and never too wide."""
    line = " ".join(text[:200].split())
    return Label(name="Name", text=line, auto_translate=False, clip_text=True, **fields)


def paragraph(text: str, **fields: Any) -> Label:
    return Label(name="Text", text=text[:1000], auto_translate=False, autowrap=True, **fields)


class Picture(Control):
    """A texture that is fitted into the control's size, however large it is."""

    texture: str = ""

    anchor = "center"

    def _draw(self, canvas: Canvas) -> None:
        if not (image := self.texture and self.game.assets.image(self.texture)):
            canvas.draw_rect((0, 0, *self.size), "#17132a80")
            return
        size = Vector2(*image.size) * min(self.size.x / image.width, self.size.y / image.height)
        canvas.draw_texture(self.texture, (self.size - size) / 2, size=size)


def picture(texture: str, width: float, height: float, **fields: Any) -> Picture:
    return Picture(name="Picture", texture=texture, width=width, height=height, **fields)


def row(name: str, *children: Control, **fields: Any) -> HBoxContainer:
    made = HBoxContainer(name=name, **fields)
    for child in children:
        made.add_child(child)
    return made


@contextmanager
def refilled(box: Control) -> Iterator[None]:
    """Empty a box for the caller to fill. The focus goes to the new control of the same name."""
    held = [box.get_path_to(c) for c in box.find_children(Control) if c.has_focus()]
    with box.batch_layout():
        for child in box.get_children():
            box.remove_child(child)
            child.queue_free()
        yield
    usable = [
        control
        for control in (box.find_children(Control) if held else ())
        if control.focus_mode == "all" and not getattr(control, "disabled", False)
    ]
    if usable:
        next((c for c in usable if box.get_path_to(c) in held), usable[0]).grab_focus()
