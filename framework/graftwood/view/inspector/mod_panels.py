"""The inspector's tabs that mods add, through the `draw_panel` hook."""

from collections.abc import Callable
from functools import partial
from typing import Any

from imgui_bundle import imgui

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.game import runtime_of
from graftwood.scene.node import Node
from graftwood.view.inspector import look
from graftwood.view.inspector.fields import LABEL_WIDTH, FieldsPanel
from graftwood.view.inspector.probes import brief
from graftwood.view.inspector.session import Session

UNTITLED = "More"
"""The tab of the implementations that have no key, while no other tab shows them."""


class ModPanels:
    """Each call of a mod's only notes a row. So one that raises cannot leave imgui half way."""

    def __init__(self, session: Session, fields: FieldsPanel) -> None:
        self._session, self._fields, self._runtime = session, fields, runtime_of(session.game)
        self._rows: list[Callable[[], None]] = []

    def draw_tabs(self) -> None:
        hook = self._runtime.hooks._draw_panel_
        for title in hook.keys or [UNTITLED] * bool(hook.implementations):
            label = look.printable(str(title)).replace("##", "# #")
            if imgui.begin_tab_item_simple(f"{label}###mod panel {label}"):
                self._rows = []
                with self._runtime.faults.running:
                    hook(key=title, panel=self, selected=self._session.selected)
                with look.scrolling("mod panel"):
                    for number, row in enumerate(self._rows):
                        imgui.push_id(number)
                        row()
                        imgui.pop_id()
                imgui.end_tab_item()

    # What mods call: `InspectorPanel`

    def text(self, words: object) -> None:
        self._rows.append(partial(look.text, str(words), wrap=True))

    def value(self, label: str, value: object) -> None:
        self._rows.append(partial(_value, str(label), brief(value)))

    def field(self, node: Node, name: str) -> None:
        if not (isinstance(node, Node) and node._inside_):
            raise GraftwoodError(f"panel.field() takes a node in the tree, not {node!r:.60}.")
        fields = type(node)._layout_.fields
        if name not in fields:
            message = f'{type(node).__name__} has no field "{name}".{suggest(str(name), fields)}'
            raise GraftwoodError(message, code="unknown-field")
        self._rows.append(partial(self._fields.field, node, node, name, fields[name]))

    def button(self, label: str, action: Callable[..., object], *args: Any) -> None:
        if not callable(action):
            raise GraftwoodError("panel.button() takes a function after its label. Do not call it.")
        self._rows.append(partial(self._button, str(label), action, args))

    def _button(self, label: str, action: Callable[..., object], args: tuple[Any, ...]) -> None:
        if look.button(look.printable(label).replace("##", "# #"), ""):
            self._session.later(self._act, action, args)

    def _act(self, action: Callable[..., object], args: tuple[Any, ...]) -> None:
        self._runtime.request(partial(self._runtime.faults.call, action, *args))
        self._session.game.checkpoint()


def _value(label: str, text: str) -> None:
    look.text(label, look.DIM)
    imgui.same_line(max(LABEL_WIDTH, imgui.calc_text_size(look.printable(label)).x + 12))
    look.text(text, wrap=True)
