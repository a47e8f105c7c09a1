"""What the selected node is doing: its own account, what it waits for, and its hook calls."""

from imgui_bundle import imgui

from graftwood.scene.clock import FPS
from graftwood.view.inspector import look
from graftwood.view.inspector.probes import Waiting, brief, facts_of, waits_of, wrappers_of
from graftwood.view.inspector.session import Session
from graftwood.view.inspector.world import Fact, guides

NEXT_STEP = "next step"
"""The fact of this label is listed with the steps."""


def facts(session: Session) -> list[Fact]:
    node = session.selected
    return guides(facts_of(node)) if node else []


def draw(session: Session, facts: list[Fact], mono: imgui.ImFont) -> None:
    node = session.selected
    if node is None:
        with look.scrolling("nobody", well=True):
            look.text("Click something in the world to see what it is doing.", look.DIM)
            look.text(
                "To try new code on a moment: drag back to it, edit a mod, and save.", look.DIM
            )
        return
    width = imgui.get_content_region_avail().x
    imgui.push_style_var(imgui.StyleVar_.item_spacing, imgui.ImVec2(6, 2))
    with look.scrolling("facts", width * 0.29, well=True):
        look.text(node._name_, look.ACCENT)
        for fact in sorted(facts, key=lambda fact: fact.value is None):
            if not fact.outlines and fact.label != NEXT_STEP:
                look.text(fact.label, fact.color or look.DIM)
                imgui.same_line()
                look.text(brief(fact.value), wrap=True)
    imgui.same_line()
    with look.scrolling("waits", width * 0.31, well=True):
        look.text("Steps and routines", look.ACCENT)
        waits = waits_of(session.game, node)
        waits += [Waiting(f"next: {f.value}") for f in facts if f.label == NEXT_STEP and f.value]
        for waiting in waits:
            look.text(waiting.what, wrap=True)
            if waiting.place:
                look.text(waiting.place, look.DIM, wrap=True)
                imgui.push_font(mono, 0)
                look.text(waiting.source, look.WARNING, wrap=True)
                imgui.pop_font()
        if not waits:
            look.text("none pending", look.DIM)
    imgui.same_line()
    with look.scrolling("calls", well=True):
        if wrappers := wrappers_of(node):
            look.text("Wrappers, outermost first", look.ACCENT)
        for method, mod, is_off in wrappers:
            look.text(method)
            imgui.same_line()
            look.text(f"{mod} (off)" if is_off else mod, look.BAD if is_off else look.GOOD)
        look.text("Hook calls", look.ACCENT)
        calls = session.hooks.of(node)
        for call in calls:
            ago = session.timeline.tick - call.tick
            look.text(f"{ago / FPS:.1f} s" if ago else "now", look.DIM)
            imgui.same_line(52)
            look.text(call.hook)
            imgui.same_line()
            look.text(call.mod, look.GOOD)
            look.tip(f"{call.mod}, {call.count} times. It answered {call.answer or 'None'}.")
            if call.answer:
                imgui.same_line()
                look.text(f"= {call.answer}", look.DIM)
        if not calls:
            look.text("none since the inspector opened", look.DIM)
    imgui.pop_style_var()
