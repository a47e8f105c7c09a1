"""The selected node's brains: each branch with its status at the playhead, and why it lost."""

from functools import partial

from imgui_bundle import ImVec2, imgui

from graftwood.ai import debug
from graftwood.ai.branches import FAILURE, RUNNING, SUCCESS
from graftwood.ai.mind import Mind, minds_of
from graftwood.ai.shape import BranchShape
from graftwood.game import runtime_of
from graftwood.scene.clock import FPS
from graftwood.scene.node import Node
from graftwood.view.inspector import look
from graftwood.view.inspector.probes import full_path, short_path, source_line
from graftwood.view.inspector.session import Session
from graftwood.view.inspector.thoughts import BranchRow, rows_of, traces_before

_INDENT, _GUTTER = 13, 20
_STATUS = {
    RUNNING: (look.PLAY, look.WARNING, "running"),
    SUCCESS: (look.TICK, look.GOOD, "succeeded"),
    FAILURE: (look.CROSS, look.BAD, "failed"),
    None: ("", look.DIM, "not ticked"),
}


def _ink_of_reason(row: BranchRow) -> str:
    return look.BAD if row.outcome is FAILURE else look.GHOST


class BrainPanel:
    def __init__(self, session: Session) -> None:
        self._session, self._thoughts = session, session.thoughts
        self._folded: set[tuple[str, str]] = set()
        self._reasons: list[BranchRow] = []
        self.switches: dict[str, tuple[float, float]] = {}
        """Where the breakpoint of each state was last drawn."""

    def draw(self) -> None:
        node = self._session.selected
        shapes = debug.shapes_of(node) if node else {}
        if node is None or not shapes:
            look.text("Select a node that has a brain:", look.DIM)
            with look.scrolling("thinkers", well=True):
                self._thinkers()
            return
        imgui.set_next_item_width(-1)
        if imgui.begin_combo("##thinker", look.printable(node._name_)):
            self._thinkers()
            imgui.end_combo()
        running = debug.running_branches(node)
        line, self._reasons = imgui.get_text_line_height_with_spacing(), []
        with look.scrolling("branches", 0, -9 * line, well=True):
            imgui.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(5, 3))
            for brain, shape in shapes.items():
                self._brain(brain, shape, running[brain])
            imgui.pop_style_var()
        with look.scrolling("why", 0, -line, well=True):
            look.text("Why", look.ACCENT)
            for row in self._reasons:
                look.text(row.reason, _ink_of_reason(row), wrap=True)
            if not self._reasons:
                look.text("Nothing failed, and nothing was passed over.", look.DIM, wrap=True)
        for icon, ink, words in [*[*_STATUS.values()][:3], (look.DOT, look.BAD, "pause")]:
            look.text(icon, ink)
            imgui.same_line()
            look.text(words, look.DIM)
            imgui.same_line(0, 12)

    def _thinkers(self) -> None:
        minds = runtime_of(self._session.game).tree.index.of_type(Mind)
        nodes: list[Node] = [*dict.fromkeys(mind._parent_ for mind in minds if mind._parent_)]
        if not nodes:
            words = "None has one just now. `graftwood new mod ID --template brain` makes a guard."
            look.text(words, look.DIM, wrap=True)
        clipper = imgui.ListClipper()
        clipper.begin(len(nodes))
        while clipper.step():
            for node in nodes[clipper.display_start : clipper.display_end]:
                left = imgui.get_cursor_pos_x()
                if imgui.selectable(f"##{node._id_}", full_path(node) == self._session.path)[0]:
                    self._session.select(node)
                imgui.same_line(left + 0.01)
                look.text(node._name_)
                imgui.same_line()
                look.text(", ".join(mind.brain for mind in minds_of(node)), look.DIM)

    def _brain(self, brain: str, shape: BranchShape, running: list[BranchShape]) -> None:
        trace, ago = self._thoughts.latest(brain) or (None, 0)
        look.text(brain, look.ACCENT)
        imgui.same_line()
        if trace is None:
            look.text("no tick seen yet", look.DIM)
        else:
            look.text(f"frame {trace.frame}" + f", {ago / FPS:.2f} s ago" * bool(ago), look.DIM)
        imgui.push_id(look.printable(brain))
        deepest = None
        past = partial(
            traces_before, self._thoughts.ticks, self._session.timeline.tick - ago, brain
        )
        for row in rows_of(shape, trace, running, past):
            self._reasons += [row] * bool(row.reason)
            if deepest is None or row.depth <= deepest:
                deepest = row.depth if (brain, row.branch.key) in self._folded else None
                imgui.push_id(look.printable(row.branch.key))
                self._row(brain, row)
                imgui.pop_id()
        imgui.pop_id()
        imgui.spacing()

    def _row(self, brain: str, row: BranchRow) -> None:
        branch, (icon, ink, status) = row.branch, _STATUS[row.outcome]
        corner, margin = imgui.get_cursor_screen_pos(), imgui.get_cursor_pos_x()
        left, fold = margin + _GUTTER + row.depth * _INDENT, (brain, branch.key)
        is_state = branch.kind == "state"
        clicked = imgui.selectable("##", is_state and row.outcome is RUNNING)[0]
        in_gutter = is_state and imgui.get_mouse_pos().x < corner.x + _GUTTER
        if clicked and in_gutter:
            self._thoughts.breakpoints ^= {(brain, branch.path)}
        elif clicked and branch.children:
            self._folded ^= {fold}
        if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip):
            look.tip("Pause when this state is entered" if in_gutter else self._tip(row, status))
        paint, middle = imgui.get_window_draw_list(), corner.y + imgui.get_text_line_height() / 2
        if is_state:
            center = self.switches[branch.path] = corner.x + 6, middle
            if (brain, branch.path) in self._thoughts.breakpoints:
                paint.add_circle_filled(ImVec2(*center), 5.5, look.packed(look.BAD))
            else:
                paint.add_circle(ImVec2(*center), 5, look.packed(look.DIM, 0.7))
        for level in range(row.depth):
            x = round(corner.x + _GUTTER + level * _INDENT + 4)
            ends = ImVec2(x, corner.y - 2), ImVec2(x + 1, 2 * middle - corner.y + 1)
            paint.add_rect_filled(*ends, look.packed(look.HOVER))
        imgui.same_line(left)
        look.text(icon or "\u00b7", ink)
        imgui.same_line(left + 16)
        look.text(row.title, look.INK if row.outcome is not None else look.DIM)
        for words, color in ((row.detail, look.DIM), ("..." * (fold in self._folded), look.ACCENT)):
            if words:
                imgui.same_line()
                look.text(words, color)
        if row.reason:  # on the same line, so that no row moves from under the mouse
            imgui.same_line(0, 10)
            look.text(row.why.removeprefix(f"{row.title} "), _ink_of_reason(row))

    def _tip(self, row: BranchRow, status: str) -> str:
        game, place = self._session.game, row.branch.place
        lines = [f"{row.branch.path}: {status}", row.why and f"Why: {row.why}"]
        if place.file:
            lines.append(f"{short_path(game, place.file)}:{place.line}")
            lines.append(source_line(game, place.file, place.line))
        return "\n".join(filter(None, lines))
