"""The live tree. Only the rows in view are drawn, so ten thousand nodes cost no more than ten."""

from imgui_bundle import imgui

from graftwood.game import runtime_of
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.view.inspector import look
from graftwood.view.inspector.session import Session

_INDENT = 14


def kind_of(node: Node) -> str:
    return f"missing {node.missing_type}" if type(node) is Placeholder else type(node).__name__


class TreePanel:
    def __init__(self, session: Session) -> None:
        self._session, self._tree = session, runtime_of(session.game).tree
        self._filter = ""
        self._open: dict[int, bool] = {}
        self._shown: str | None = None
        self._rows: list[tuple[Node, int]] = []
        self._made_for: object = None

    def draw(self, height: float) -> None:
        session, selected = self._session, self._session.selected
        imgui.set_next_item_width(-1)
        changed, self._filter = imgui.input_text_with_hint(
            "##filter", "Filter by name, type or group", self._filter
        )
        reveal = selected is not None and session.path != self._shown
        if selected and reveal:
            self._open.update({node._id_: True for node in ancestors(selected)})
        if changed or reveal or self._made_for is not self._tree.index:
            self._made_for, self._rows = self._tree.index, self._list()
        self._shown = session.path
        with look.scrolling("tree", 0, height, well=True):
            pitch = imgui.get_text_line_height_with_spacing()
            if reveal:
                index = next((n for n, row in enumerate(self._rows) if row[0] is selected), 0)
                imgui.set_scroll_y(max(index * pitch - height / 2 + pitch, 0))
            clipper = imgui.ListClipper()
            clipper.begin(len(self._rows), pitch)
            while clipper.step():
                for node, depth in self._rows[clipper.display_start : clipper.display_end]:
                    self._row(node, depth, node is selected)

    def _is_open(self, node: Node) -> bool:
        return self._open.get(node._id_, node is self._tree.scene)

    def _list(self) -> list[tuple[Node, int]]:
        if wanted := self._filter.strip().casefold():
            return [
                (node, 0)
                for node in self._tree.index.nodes[1:]
                if wanted in " ".join([node._name_, kind_of(node), *node._groups_]).casefold()
            ]
        rows, stack = [], [(node, 0) for node in reversed(self._tree.top._children_.values())]
        while stack:
            rows.append(row := stack.pop())
            if row[0]._children_ and self._is_open(row[0]):
                stack += [(child, row[1] + 1) for child in reversed(row[0]._children_.values())]
        return rows

    def _row(self, node: Node, depth: int, selected: bool) -> None:
        left = imgui.get_cursor_pos_x() + depth * _INDENT
        arrow_end = imgui.get_cursor_screen_pos().x + (depth + 1) * _INDENT + 2
        folds = bool(node._children_) and not self._filter.strip()
        if imgui.selectable(f"##{node._id_}", selected)[0]:
            if folds and (selected or imgui.get_mouse_pos().x < arrow_end):
                self._open[node._id_], self._made_for = not self._is_open(node), None
            else:
                self._session.select(node)
                self._shown = self._session.path
        if folds:
            imgui.same_line(left + 0.01)
            look.text(look.OPEN if self._is_open(node) else look.SHUT, look.DIM)
        imgui.same_line(left + _INDENT)
        look.text(node._name_)
        imgui.same_line()
        look.text(kind_of(node), look.BAD if type(node) is Placeholder else look.DIM)
