"""The selected node's fields, each with a widget to suit. What has none is edited as TOML."""

import copy
import dataclasses
import enum
import tomllib
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

import numpy as np
from imgui_bundle import imgui

from graftwood.base.problems import GraftwoodError
from graftwood.game import runtime_of
from graftwood.scene.blueprint import DATA
from graftwood.scene.callbacks import Callback
from graftwood.scene.fields import Field, annotation_text
from graftwood.scene.namespaces import is_reserved
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.routines import Routine
from graftwood.scene.schema import declared_fields
from graftwood.scene.steps import Step
from graftwood.scenefile.keys import nearest_node
from graftwood.scenefile.values import ValueReader, ValueWriter
from graftwood.state.fitting import options
from graftwood.state.kinds import Kinds
from graftwood.state.kinds.custom import MissingValue
from graftwood.state.kinds.named import MissingEnum, MissingRecord
from graftwood.state.walk import contents
from graftwood.toolkit.origins import of_node
from graftwood.toolkit.settings import toml_text
from graftwood.view.inspector import look
from graftwood.view.inspector.probes import brief, full_path
from graftwood.view.inspector.session import Session
from graftwood.view.inspector.tree import kind_of

_SAME: Any = object()
"""What a widget returns while nobody changes it."""

LABEL_WIDTH = 128
_MOST_ITEMS, _DEEPEST = 120, 4
_LARGEST_INT = 2**31 - 1


class FieldsPanel:
    def __init__(self, session: Session) -> None:
        self._session, self._game = session, session.game
        self._node = runtime_of(self._game).tree.top
        self._typed: tuple[int, str] = (0, "")
        self._explained: tuple[object, str] = (None, "")

    def draw(self) -> None:
        session, node = self._session, self._session.selected
        with look.scrolling("fields", 0, -imgui.get_frame_height_with_spacing()):
            if node is None:
                absent = f"{session.path.rpartition('/')[2]} is not there" if session.path else ""
                advice = "Click a node above, or something in the world, to see and set its fields"
                look.text(f"{absent or advice}.", look.DIM, wrap=True)
            else:
                self._node = node
                self._sections(node)
        count = len(session.unsaved)
        edits = [f"{path.rpartition('/')[2]}.{key}" for path, key in session.unsaved]
        label = f"Write {count} edit{'s' * (count != 1)} to the scene" if count else "Write edits"
        words = ", ".join(edits) or "Edits of nodes that a scene file made can be written to it."
        if look.button(f"{look.SAVE} {label}###write", words, able=count > 0, width=-1):
            session.later(session.write_back)

    def _sections(self, node: Node) -> None:
        look.text(node._name_, look.ACCENT)
        imgui.same_line()
        look.text(", in ".join(filter(None, [kind_of(node), ", ".join(node._groups_)])), look.DIM)
        if type(node) is Placeholder:
            for name, value in node._values_.items():
                look.text(f"{name}: {brief(value)}", look.DIM)
            return
        imgui.push_id(str(self._session.path))
        for name, record in (node._data_ or {}).items():
            if dataclasses.is_dataclass(record) and not name.startswith("_"):
                self._section(
                    name, record, f"{DATA}{name}.", [*declared_fields(type(record)).values()]
                )
        fields = type(node)._layout_.fields.values()
        sections: dict[str, list[Field]] = {}
        title = type(node).__name__
        for cls in type(node).__mro__:  # a private base goes under the class that users know
            title = title if cls.__name__.startswith("_") else cls.__name__
            sections.setdefault(title, []).extend(f for f in fields if f.owner is cls)
        for title, own in sections.items():
            self._section(title, node, "", own)
        imgui.pop_id()

    def _section(self, title: str, holder: object, prefix: str, fields: list[Field]) -> None:
        """The engine's inner fields are left out. All of a mod's are shown."""
        fields = [field for field in fields if not is_reserved(field.name)]
        imgui.push_style_color(imgui.Col_.header, look.color(look.RAISED))
        shown = fields and imgui.collapsing_header(title, imgui.TreeNodeFlags_.default_open)
        imgui.pop_style_color()
        imgui.push_id(title)
        for field in fields if shown else ():
            self.field(self._node, holder, prefix + field.name, field)
        imgui.pop_id()

    def field(self, node: Node, holder: object, key: str, field: Field) -> None:
        """One row, for a field of `node` or of a record in its data."""
        self._node = node
        unsaved = (full_path(node), key) in self._session.unsaved
        value = self._row(field, getattr(holder, field.name, None), unsaved, 0, key)
        if value is not _SAME:
            self._session.later(self._set, node, key, value, field.type)

    def _set(self, node: Node, key: str, value: Any, annotation: Any) -> None:
        written = ValueWriter(runtime_of(self._game).tree.catalog, node).write(value, annotation)
        self._session.edit(node, key, written)

    def _row(self, field: Field, value: Any, unsaved: bool, depth: int, key: str = "") -> Any:
        imgui.push_id(field.name)
        if _is_table(value) and depth < _DEEPEST:
            result = self._record(field, value, depth, key)
        else:
            imgui.align_text_to_frame_padding()
            corner = imgui.get_cursor_screen_pos()
            edge = imgui.ImVec2(imgui.get_window_pos().x + LABEL_WIDTH - 4, corner.y + 40)
            imgui.push_clip_rect(corner, edge, True)
            look.text(field.name, look.WARNING if unsaved else look.INK)
            self._explain(field, key)
            imgui.pop_clip_rect()
            imgui.same_line(LABEL_WIDTH)
            imgui.set_next_item_width(-1)
            result = self._widget(value, field.type)
        imgui.pop_id()
        return result

    def _explain(self, field: Field, key: str) -> None:
        """The tip of a field's name: its type, and where its value came from."""
        if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip):
            runtime = runtime_of(self._game)
            asked = (self._node, key, field.name, runtime.tree.epoch)
            if self._explained[0] != asked:
                lines = [f"{field.name}: {annotation_text(field.annotation)}"]
                with suppress(GraftwoodError):
                    for source in of_node(runtime, self._node, key) if key else ():
                        words = source.described(self._game.folder)
                        lines.append(f"{source.value:.60}  <-  {words:.200}")
                self._explained = asked, "\n".join(lines)
            look.tip(self._explained[1])

    def _record(self, own: Field, record: Any, depth: int, key: str) -> Any:
        result = _SAME
        shown = imgui.tree_node(own.name)
        self._explain(own, key)
        imgui.same_line(LABEL_WIDTH)
        look.text(type(record).__name__, look.DIM)
        if shown:
            for field in declared_fields(type(record)).values():
                value = self._row(field, getattr(record, field.name, None), False, depth + 1)
                if value is not _SAME:
                    result = copy.copy(record)
                    object.__setattr__(result, field.name, value)
            imgui.tree_pop()
        return result

    def _widget(self, value: Any, annotation: Any) -> Any:
        kinds = options(annotation)
        if choices := _choices(value, kinds):
            return _combo(value, choices)
        if type(value) is bool:
            changed, value = imgui.checkbox("##", value)
            return value if changed else _SAME
        if _is_number(value):
            return _number(float(value) if float in kinds and int not in kinds else value)
        if isinstance(value, tuple) and 2 <= len(value) <= 4 and all(map(_is_number, value)):
            return _numbers(value)
        if type(value) is str and "\n" not in value and len(value) < 500:
            typed = self._line(value)
            return _SAME if typed is None else typed
        if isinstance(value, Node):
            if imgui.text_link(look.printable(brief(value))) and value._inside_:
                self._session.select(value)
            return _SAME
        return self._as_toml(value, annotation)

    def _line(self, text: str, hint: str = "") -> str | None:
        """What was typed, once it is entered or left. Meanwhile the game may change the value."""
        number = imgui.get_id("##")
        changed, typed = imgui.input_text_with_hint("##", hint, look.printable(text))
        if changed:
            self._typed = number, typed
        done = imgui.is_item_deactivated_after_edit() and self._typed[0] == number
        return self._typed[1] if done and self._typed[1] != text else None

    def _as_toml(self, value: Any, annotation: Any) -> Any:
        catalog = runtime_of(self._game).tree.catalog
        try:
            if not _is_small(value, catalog.kinds):
                raise GraftwoodError("")
            text = (
                ""
                if value is None
                else toml_text(ValueWriter(catalog, self._node).write(value, annotation))
            )
        except GraftwoodError:
            look.text(_summary(value, catalog.kinds), look.DIM)
            look.tip(brief(value)[:400])
            return _SAME
        typed = self._line(text, hint="none")
        look.tip(f"{text or 'None'}\nWrite it as in a scene file. Nothing stands for None.")
        if typed is None:
            return _SAME
        if not typed.strip() and type(None) in options(annotation):
            return None
        try:
            written = tomllib.loads(f"value = {typed}")["value"]
            return ValueReader(catalog, nearest_node(self._node)).read(written, annotation)
        except (ValueError, RecursionError):
            reason = 'Write it as in a scene file, such as 1.5, "text" or [1, 2].'
        except GraftwoodError as error:
            reason = str(error).capitalize()
        self._session.later(_refuse, f"{typed!r:.60} was not set. {reason}")
        return _SAME


def _refuse(message: str) -> None:
    raise GraftwoodError(message)


def _is_number(value: object) -> bool:
    return type(value) is float or (type(value) is int and abs(value) <= _LARGEST_INT)


def _is_pending(value: object) -> bool:
    """Steps, routines, callbacks and missing values are the game's own, and no scene holds them."""
    return isinstance(value, Step | Routine | Callback | MissingRecord | MissingEnum | MissingValue)


def _is_table(value: object) -> bool:
    return dataclasses.is_dataclass(value) and not _is_pending(value)


def _is_small(value: Any, kinds: Kinds) -> bool:
    """Whether it suits one line of TOML."""
    count = 0
    for each in contents([value], kinds, lambda kind: True):
        kind = kinds.of(each)
        if kind is None or isinstance(each, bytes | np.ndarray) or _is_pending(each):
            return False
        parts = kind.parts(each)
        count += len(parts)
        if count > _MOST_ITEMS or any(isinstance(p, str) and len(p) >= 500 for p in parts):
            return False
    return True


def _summary(value: Any, kinds: Kinds) -> str:
    if isinstance(value, str):
        return f"{len(value):,} characters"
    return kind.summary(value) if (kind := kinds.of(value)) else type(value).__name__


def _choices(value: object, kinds: tuple[Any, ...]) -> list[Any]:
    nothing = [None] * (type(None) in kinds)
    if isinstance(value, enum.Enum) and not isinstance(value, enum.Flag):
        return [*type(value), *nothing]
    if all(get_origin(kind) is Literal or kind is type(None) for kind in kinds):
        return [choice for kind in kinds for choice in get_args(kind)] + nothing
    return []


def _combo(value: Any, choices: list[Any]) -> Any:
    def name(choice: object) -> str:
        return choice.name if isinstance(choice, enum.Enum) else look.printable(brief(choice))

    result = _SAME
    if imgui.begin_combo("##", name(value)):
        for index, choice in enumerate(choices):
            if imgui.selectable(f"{name(choice)}##{index}", choice is value or choice == value)[0]:
                result = choice
        imgui.end_combo()
    return result


def _number(value: float) -> Any:
    """Drag it, or click and type. What is typed takes effect when it is entered."""
    number = imgui.get_id("##")
    held = imgui.get_state_storage()
    if type(value) is int:
        changed, new = imgui.drag_int("##", value, 0.2)
    else:
        speed = min(max(abs(value) / 200, 0.01), 1.0)
        changed, dragged = imgui.drag_float("##", value, speed, format="%.6g")
        new = float(f"{dragged:.6g}")  # type: ignore[assignment]
    if changed and imgui.internal.temp_input_is_active(number):
        held.set_float(number, new) if type(value) is float else held.set_int(number, new)
        held.set_bool(number + 1, True)
        return _SAME
    if held.get_bool(number + 1) and not imgui.is_item_active():
        held.set_bool(number + 1, False)
        return (
            held.get_int(number) if type(value) is int else float(f"{held.get_float(number):.6g}")
        )
    return new if changed else _SAME


def _numbers(values: tuple[Any, ...]) -> Any:
    result, count = _SAME, len(values)
    width = (imgui.get_content_region_avail().x - 3 * (count - 1) - 1) / count
    for index, value in enumerate(values):
        if index:
            imgui.same_line(0, 3)
        imgui.push_id(index)
        imgui.set_next_item_width(width)
        if (new := _number(value)) is not _SAME:
            result = tuple.__new__(type(values), (*values[:index], new, *values[index + 1 :]))
        imgui.pop_id()
    return result
