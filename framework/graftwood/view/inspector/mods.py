"""The mods, with their switches and their time, and the open problems with their source lines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from imgui_bundle import imgui

from graftwood.base.ownership import name_of
from graftwood.base.problems import Problem
from graftwood.game import runtime_of
from graftwood.modding.altering.listing import alterations
from graftwood.modding.sources.edition import Edition
from graftwood.toolkit.project import id_of
from graftwood.toolkit.settings import set_disabled
from graftwood.view.inspector import look
from graftwood.view.inspector.probes import short_path, source_line
from graftwood.view.inspector.session import Session


class _State(NamedTuple):
    word: str
    ink: str
    details: str = ""


class ModsPanel:
    def __init__(self, session: Session) -> None:
        self._session, self._game = session, session.game
        self._sources: dict[Problem, str] = {}

    def switch(self, name: str, on: bool) -> None:
        """As `graftwood mods enable` and `disable` do."""
        game = self._game
        config = runtime_of(game).reloader.disk.config
        others = [other for other in config.disabled if other != name]
        set_disabled(game.folder, config, others if on else [*others, name])
        game.refresh()

    def draw(self) -> None:
        game, clock = self._game, self._session.clock
        disk, problems = runtime_of(game).reloader.disk, game.problems
        offers = {name: offer for offer in disk.finder.offers if (name := id_of(offer))}
        offers |= runtime_of(game).reloader.offered
        timing = (
            f"A step takes {clock.frame_ms:.2f} ms; {clock.ms(None):.2f} of it is the engine's."
        )
        look.text(timing if clock.frame_ms else "Play, to see each mod's time in a step.", look.DIM)
        self._draw_alterations()
        flags = imgui.TableFlags_.scroll_y | imgui.TableFlags_.row_bg | imgui.TableFlags_.sortable
        if not imgui.begin_table("mods", 3, flags):
            return
        imgui.table_setup_scroll_freeze(0, 1)
        imgui.table_setup_column("Mod", imgui.TableColumnFlags_.width_stretch)
        fixed = imgui.TableColumnFlags_.width_fixed
        imgui.table_setup_column("State", fixed, 66)
        imgui.table_setup_column("ms", fixed | imgui.TableColumnFlags_.prefer_sort_descending, 40)
        imgui.table_headers_row()
        states = {
            name: self._state(name, [problem for problem in problems if problem.mod == name])
            for name in sorted({*game.mods, *offers})
        }
        order = imgui.table_get_sort_specs().get_specs(0)
        keys: list[Callable[[str], Any]] = [str, lambda name: states[name].word, clock.ms]
        descending = order.get_sort_direction() == imgui.SortDirection.descending
        names = sorted(states, key=keys[order.column_index], reverse=descending)
        clipper = imgui.ListClipper()
        clipper.begin(len(names))
        while clipper.step():
            for name in names[clipper.display_start : clipper.display_end]:
                imgui.table_next_column()
                changed, on = imgui.checkbox(name, name not in disk.config.disabled)
                if changed:
                    self._session.later(self.switch, name, on)
                if isinstance(offer := offers.get(name), Edition):
                    about = offer.manifest
                    look.tip(f"{about.name} {about.version}\n{about.description}".strip())
                imgui.table_next_column()
                state = states[name]
                look.text(state.word, state.ink)
                look.tip(state.details)
                imgui.table_next_column()
                if (ms := clock.ms(name)) >= 0.005:
                    look.text(f"{ms:.2f}")
        imgui.end_table()

    def _draw_alterations(self) -> None:
        game = self._game
        found = alterations(game.mods)
        if not (
            found and imgui.collapsing_header(f"Changes to other mods ({len(found)})###changes")
        ):
            return
        off = {name for name, _ in runtime_of(game).faults.off}
        for each in found:
            if each.wrap is None:
                look.text(str(each), look.WARNING, wrap=True)
                continue
            is_off, place = name_of(each.wrap.function) in off, each.wrap.problem("")
            look.text(f"{each}{' (off)' * is_off}", look.BAD if is_off else look.GOOD, wrap=True)
            look.tip(f"{short_path(game, place.file or '')}:{place.line}")

    def _state(self, name: str, problems: list[Problem]) -> _State:
        game, details = self._game, "\n".join(problem.message for problem in problems)
        if name in game.pending:
            return _State("pending", look.WARNING, "Its change waits for a routine to end.")
        if name not in game.mods:
            disabled = name in runtime_of(game).reloader.disk.config.disabled
            return (
                _State("disabled", look.DIM) if disabled else _State("held back", look.BAD, details)
            )
        offered = runtime_of(game).reloader.offered.get(name)
        if offered is not None and offered is not game.mods[name]._edition_:
            return _State("last good", look.WARNING, details)
        return _State("problem", look.BAD, details) if problems else _State("running", look.GOOD)

    def draw_problems(self, mono: imgui.ImFont) -> None:
        game, known, log = self._game, self._sources, runtime_of(self._game).problems
        self._sources = {
            problem: known[problem]
            if problem in known
            else source_line(game, problem.file, problem.line)
            for problem in (*log.errors, *log.warnings)
        }
        with look.scrolling("problems"):
            if not self._sources:
                look.text("Nothing is wrong.", look.DIM)
            for index, (problem, source) in enumerate(self._sources.items()):
                place = [problem.file and short_path(game, problem.file), problem.line]
                heading = ":".join(str(part) for part in place if part)
                look.text(
                    heading or problem.mod or "The game",
                    look.WARNING if problem.warning else look.BAD,
                    wrap=True,
                )
                if source:
                    imgui.push_font(mono, 0)
                    look.text(source, look.WARNING, wrap=True)
                    imgui.pop_font()
                look.text(problem.message, wrap=True)
                if imgui.small_button(f"Copy##{index}"):
                    imgui.set_clipboard_text(look.printable(f"{problem}\n{problem.traceback}"))
                look.tip(problem.traceback[-1500:])
                imgui.separator()
