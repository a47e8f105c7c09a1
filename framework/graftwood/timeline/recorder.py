"""Keep the past as a game is played: what comes in from outside, and a keyframe now and then."""

from collections.abc import Callable

from graftwood.base.limits import MEGABYTE
from graftwood.modding.installation import Swap
from graftwood.runtime import Runtime
from graftwood.scene.guard import Fault
from graftwood.scene.vector import Vector2
from graftwood.state.snapshot import Snapshot
from graftwood.timeline.events import START, Call, Event, Feed, FieldEdit, Load, Write
from graftwood.timeline.history import History, Keyframe, Mark, Position
from graftwood.timeline.moments import InputState, Moment, Packed, code_of, input_of, moment_of


class Recorder:
    """`scene` is the one that the game has just started at, if it has."""

    def __init__(self, runtime: Runtime, scene: str | None = None) -> None:
        self.runtime, self.history = runtime, History()
        self.tick = 0
        self.idle = Position(0)
        """The last position at which no routine ran: now, or just before the present action."""
        self.code = code_of(runtime)
        self._done = 0
        self.known = 0
        """The last tick that has been played. Beyond it there may be inputs still to play."""
        self.base: Keyframe | None = None
        """The keyframe that the present state follows from. None after a reload."""
        self._due = True
        self._before_input: tuple[int, InputState] | None = None
        self._unexplained = self._cut_short = False
        self._familiar = self.in_frame = False
        self.on_keyframe: list[Callable[[Keyframe], None]] = []
        self.on_frame: list[Callable[[], None]] = []
        """Told after each frame, also one that is played again."""
        self.on_forget: list[Callable[[], None]] = []
        """Told when what followed the present tick no longer holds."""
        runtime.input._listeners_.append(self._fed)
        runtime.answers.listeners.append(self._answered)
        runtime.faults.on_fault.append(self._faulted)
        runtime.on_swap.append(self._swapped)
        if scene and runtime.tree.routines:
            self._begin_empty(scene)
        self.catch_up()

    @property
    def replaying(self) -> bool:
        return self.runtime.replaying

    @property
    def position(self) -> Position:
        """Now, but before any input for the next frame."""
        return Position(self.tick, self._before_input[0] if self._before_input else self._done)

    def keep(self) -> None:
        """Take a keyframe here, unless a routine is running."""
        self.catch_up()
        base = self.base
        if not self.runtime.tree.routines and not (base and base.position == self.position):
            self._keep(self.moment())

    def checkpoint(self) -> None:
        if not self.replaying:
            self._unexplained = True
            if not self.runtime.faults.running.busy:
                self.cut()
                self.catch_up()

    def edit(self, path: str, key: str, written: object, holds_until: int = -1) -> None:
        """Set a value, as an input among the others. Raises if it does not suit its field.

        It takes the place of later edits of that value, up to the tick `holds_until`.
        """
        self.catch_up()
        event = FieldEdit(path, key, written)
        event.apply(self.runtime)
        self._branch()
        last = Position(self.tick, self._done - 1)
        before = self.history.events[last.tick][last.done] if self._done else None
        kept = self.history.before(self.position)
        again = isinstance(before, FieldEdit) and (before.path, before.key) == (path, key)
        if again and not (kept and kept.position > last):  # one drag is one edit
            self.history.remove_event(last)
            self._done -= 1
        self._log(event)
        text = f"Set {path.rpartition('/')[2]}.{key}"
        gone = self.history.forget_edits(self.position, holds_until, path, key)
        self.history.marks = [m for m in self.history.marks if m.text != text or m.tick not in gone]
        self.history.add_mark(Mark(self.tick, "edit", text, is_input=True))

    def cut(self) -> None:
        """Make this the end: drop the inputs that came later."""
        history = self.history
        if self.tick < history.end or self._done < len(history.events.get(self.tick, ())):
            history.forget_inputs(Position(self.tick, self._done))
        self._branch()

    # What the game tells

    def _fed(self, feed: tuple[str, float, Vector2 | None]) -> None:
        if not (self.replaying or self.runtime.faults.running.busy):  # or a mod is playing
            self.cut()
            control, strength, at = feed
            self._log(Feed(control, strength, None if at is None else Vector2(*map(float, at))))

    def _answered(self, text: str) -> None:
        """It goes among the inputs of the frame that is being played, where a replay needs it."""
        if self.in_frame and not self.replaying:
            before = Position(self.tick - 1, len(self.history.events.get(self.tick - 1, ())))
            self.history.add_event(before, Feed(text, 0.0, None))

    def called(self, method: object, *args: object) -> None:
        self.cut()
        names = tuple(name for name in args if isinstance(name, str))
        if len(names) < len(args) or self._cut_short:  # a scene made by a program has no name
            self._unexplained = True
        else:
            self._log(Call(str(method), names))
        self._due = True
        text = " ".join([str(method).replace("_", " ").capitalize(), *names])
        self.history.add_mark(Mark(self.tick, "scene", text, is_input=True))
        self.catch_up()

    def loaded(self, snapshot: Snapshot) -> None:
        """The snapshot is in, and the nodes have yet to hear of it."""
        if not self.replaying:
            self.cut()
            self._log(Load(Packed(snapshot), input_of(self.runtime.input)))
            self._due = True
            self._unexplained |= bool(self.runtime.requests)
            self.history.add_mark(Mark(self.tick, "scene", "Loaded a saved game", is_input=True))

    def _faulted(self, fault: Fault) -> None:
        if not self._familiar:
            self._cut_short |= fault.cut_short
            text = f"[{fault.problem.mod}] " if fault.problem.mod else ""
            self.history.add_mark(Mark(self.tick, "fault", text + fault.problem.message))

    def _swapped(self, swap: Swap) -> None:
        self._branch()
        here = Position(self.tick, self._done)
        if self.base:
            self.base.until = here
        self.history.forget_hangs(here)
        self.base, self._due, self.code = None, True, code_of(self.runtime)
        self.history.add_mark(Mark(self.tick, "fault" if swap.rolled_back else "reload", str(swap)))

    # Keeping

    def _begin_empty(self, scene: str) -> None:
        """No keyframe can hold the routines that the game started with, so keep it unstarted."""
        runtime = self.runtime
        self._keep(Moment(Packed(runtime.blank()), input_of(runtime.input), {}, self.code))
        self._log(Call(START, (scene,)))
        self._unexplained = True

    def _branch(self) -> None:
        """Something new is about to happen here, so what followed before may no longer."""
        base, keyframes = self.base, self.history.keyframes
        if self.known > self.tick or (keyframes and keyframes[-1] is not base):
            last = base.position if base else Position(self.tick, self._done)
            self.history.forget_outcomes(last, self.tick)
            self.known = self.tick
            for listener in self.on_forget:
                listener()
        if base:
            if base.code is not self.code and base.code != self.code:
                self.history.forget_hangs(Position(self.tick, self._done))
            base.code, base.until = self.code, None

    def _log(self, event: Event) -> None:
        self.history.add_event(Position(self.tick, self._done), event)
        self._pass(event)

    def _pass(self, event: Event) -> None:
        """Count an event as done. An input must not have been fed yet."""
        if not isinstance(event, Feed):
            self._before_input = None
        elif self._before_input is None:
            self._before_input = self._done, input_of(self.runtime.input)
        self._done += 1

    def _play_frame(self, simulate: bool = True) -> None:
        self.tick, self._done, self._before_input = self.tick + 1, 0, None
        self.known = max(self.known, self.tick)
        self.history.end = max(self.history.end, self.tick)
        self.in_frame, scene = True, self.runtime.tree.scene
        try:
            if simulate:
                self.runtime.simulate()
        except BaseException:  # a strict game's problem, or Ctrl-C
            self._cut_short = True
            raise
        finally:
            self.in_frame = False
        if (shown := self.runtime.tree.scene) and shown is not scene:
            self.history.add_mark(Mark(self.tick, "scene", f"Went to {shown._name_}"))
        self.history.pack_a_step()
        for listener in self.on_frame:
            listener()

    def catch_up(self) -> None:
        """Keep what is due. It runs between frames, before and after anything happens."""
        try:
            self._catch_up()
        except Exception as error:
            if self.runtime.problems.strict:
                raise
            self.runtime.faults.escaped(error, "recording the game for rewinds")
            self._unexplained = self._cut_short = False
            self.base = None

    def _catch_up(self) -> None:
        moment, idle = None, not self.runtime.tree.routines
        if self._unexplained or self._cut_short:
            self._branch()
            self._before_input = None
            moment = self.moment()
            self._log(Write(moment, self._cut_short and not self._unexplained))
            self._unexplained = self._cut_short = False
            self._due = True
        if idle:
            self.idle, base = self.position, self.base
            if base is None or self._due or self._is_spaced(base):
                self._keep(moment or self.moment())
        budget = self.runtime.config.rewind_megabytes * MEGABYTE
        if self.history.size > budget and self.tick == self.history.end and not self.replaying:
            self.history.trim(budget, self.tick)
            if not self.history.keyframes:
                self.base = None

    def _is_spaced(self, base: Keyframe) -> bool:
        passed = self.tick - base.position.tick
        return base.moment.packed.is_spaced(passed) and self.tick >= self.known

    def moment(self) -> Moment:
        runtime = self.runtime
        held = self._before_input[1] if self._before_input else input_of(runtime.input)
        return moment_of(runtime, held, self.code)

    def _keep(self, moment: Moment) -> None:
        keyframe = Keyframe(self.position, moment, self.code)
        if self.base:  # it may split a stretch that has been played before
            keyframe.code, keyframe.until = self.base.code, self.base.until
            self.base.until = None
        self.base, self._due = keyframe, False
        self.history.add_keyframe(keyframe)
        self.history.start = self.history.keyframes[0].position.tick
        for listener in self.on_keyframe:
            listener(keyframe)
