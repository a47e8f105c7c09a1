"""Play a recording in today's game, and say where the two first part."""

from dataclasses import replace
from pathlib import Path

from graftwood.base.problems import GraftwoodError, log
from graftwood.base.version import VERSION
from graftwood.modding.choices import Choices
from graftwood.runtime import Runtime
from graftwood.scene.names import mod_of
from graftwood.state.hashing import Outline, state_hash
from graftwood.timeline.differences import Difference, apply_changes, brief_outline, differences
from graftwood.timeline.events import Check
from graftwood.timeline.history import Mark, Position
from graftwood.timeline.moments import Code
from graftwood.timeline.provenance import mismatches, provenance, unrepeatable
from graftwood.timeline.recording import read_recording
from graftwood.timeline.transport import Transport


class Replay:
    """Puts `game` at the recording's start. What it finds goes to the game's log."""

    def __init__(self, runtime: Runtime, path: Path) -> None:
        self.runtime, self.transport = runtime, Transport(runtime)
        self.timeline = timeline = self.transport.timeline
        recording = read_recording(path, self._adopt)
        history = recording.history
        self.frames = history.end
        self.differs = False
        self.checked = 0
        self._checks = [
            event
            for _, events in sorted(history.events.items())
            for event in events
            if isinstance(event, Check)
        ]
        self._code, self._expected = timeline.code, Outline()
        self._agreed: int | None = None
        self._mismatches = mismatches(recording.provenance, provenance(runtime))
        if recording.version != VERSION:
            log.warning("Graftwood %s made this, and %s plays it.", recording.version, VERSION)
        for mismatch in self._mismatches:
            log.warning("%s", mismatch)
        if self._mismatches:
            history.forget_hangs(Position(0))
        timeline.on_check = self._check
        try:
            timeline.open(history)
        except GraftwoodError as error:
            problem = error.problem
            raise GraftwoodError(replace(problem, file=problem.file or str(path))) from error

    def _adopt(self, choices: Choices) -> Code:
        """Run the mods as its player had them, whatever this one prefers."""
        if choices != self.runtime.reloader.choices:
            for routine in self.runtime.tree.routines[:]:  # or the change would wait for them
                routine.cancel()
            self.runtime.reloader.choose(choices)
            self.runtime.poll()
        return self.timeline.code

    @property
    def finished(self) -> bool:
        return self.checked == len(self._checks)

    def _check(self, check: Check) -> None:
        """Each counts once, in order, and only while the code is what the replay began with."""
        if self.finished or check is not self._checks[self.checked]:
            return
        if self.timeline.code != self._code:
            return
        self.checked += 1
        if self.differs:
            return
        apply_changes(self._expected, check.changes)
        snapshot = self.runtime.snapshot()
        if state_hash(snapshot) != check.hash:
            now = brief_outline(snapshot)
            if found := differences(self._expected, now):
                self._report(found, now)
                return
        self._agreed = self.runtime.tree.frame
        if self.finished:
            log.info("Replayed %d frames: all %d checks agree.", self.frames, self.checked)

    def _report(self, found: list[Difference], now: Outline) -> None:
        self.differs = True
        text = f"The replay differs at frame {self.runtime.tree.frame}: {found[0]}."
        self.timeline.history.add_mark(Mark(self.timeline.tick, "fault", text))
        if len(found) > 1:
            text += f" Other values that differ there: {len(found) - 1}."
        if self._agreed is not None:
            text += f" The check before, at frame {self._agreed}, agreed."
        log.error("%s", text)
        owners = {mod_of(now.get(d.path, {}).get("(type)", "")) for d in found}
        suspects = sorted(unrepeatable(self.runtime), key=lambda problem: problem.mod not in owners)
        for problem in suspects:
            log.error("Likely cause: %s", problem)
        if not (suspects or self._mismatches):
            log.error(
                "The mods are the same. Look for state that is kept in a module's globals or a "
                "transient, for a loop over a set, or for a `_restore` that changes a field."
            )
