"""Go on from inside an action, though no snapshot can hold a routine.

Such a save also holds the way to its frame: the keyframe before, and the events since. A load plays
them again. The way is a list of *legs*, since each load in the same action brings other held keys.
"""

from contextlib import suppress
from typing import Any

from graftwood.base.problems import GraftwoodError
from graftwood.runtime import Runtime
from graftwood.scene.clock import FPS
from graftwood.state.hashing import state_hash
from graftwood.state.snapshot import Snapshot
from graftwood.timeline.events import Check, Event, Feed, Load, Write
from graftwood.timeline.in_place import apply_write, set_in_place
from graftwood.timeline.moments import Moment, code_of, input_of, set_input
from graftwood.timeline.provenance import mismatches, provenance
from graftwood.timeline.recorder import Recorder
from graftwood.timeline.recording import (
    plain_event,
    plain_moment,
    read_event,
    read_input,
    read_moment,
)

LONGEST = 60 * FPS
"""A load plays no more frames than this."""

_LONGEST_UNDER_OTHER_MODS = 15 * FPS
"""Other code may play them otherwise, so it gets no more than one action's worth."""

Leg = dict[str, Any]


def way_here(recorder: Recorder) -> tuple[Moment, list[Leg]] | None:
    """A moment with no routine in it, and the legs from there to now, if that is near enough."""
    base, now = recorder.base, recorder.position
    if base is None or now.tick - base.position.tick > LONGEST:
        return None
    moment, begun, legs = base.moment, base.position.tick, list[Leg]()
    leg: Leg = {"input": moment.input, "events": []}
    for tick in range(begun, now.tick + 1):
        for done, event in enumerate(recorder.history.events.get(tick, ())):
            if not base.position <= (tick, done) < now:
                continue
            if not isinstance(event, Load):
                leg["events"] += [[tick - begun, *plain] for plain in plain_event(event)]
            elif event.input is None:
                return None
            else:
                moment, legs = Moment(event.packed, event.input, {}, recorder.code), []
                if action := event.packed.unpack().get("action"):
                    moment, legs = read_moment(action["keyframe"], recorder.code), action["legs"]
                begun, leg = tick, {"input": event.input, "events": []}
    legs.append(leg | {"frames": now.tick - begun})
    return (moment, legs) if sum(leg["frames"] for leg in legs) <= LONGEST else None


def with_action(runtime: Runtime, snapshot: Snapshot) -> Snapshot:
    """The snapshot of now, with the way to it if a routine is in flight."""
    recorder = runtime.timeline
    way = way_here(recorder) if snapshot["routines"] and isinstance(recorder, Recorder) else None
    if way is None:
        return snapshot
    action = {**provenance(runtime), "keyframe": plain_moment(way[0]), "legs": way[1]}
    return snapshot | {"action": action}


def replay_action(runtime: Runtime, snapshot: Snapshot) -> bool:
    """False if the action has to be skipped. The state is then to be replaced."""
    action, now = snapshot["action"], provenance(runtime)
    try:
        is_same = not mismatches(action, now)
        longest = LONGEST if is_same else _LONGEST_UNDER_OTHER_MODS
        if action["mods"].keys() != now["mods"].keys():
            return False
        if sum(leg["frames"] for leg in action["legs"]) > longest:
            return False
        play_legs(runtime, read_moment(action["keyframe"], code_of(runtime)), action["legs"])
    except (GraftwoodError, LookupError, TypeError, ValueError, AttributeError):
        return False
    if state_hash(runtime.snapshot()) == state_hash(snapshot):
        return True
    if is_same:  # a program, or unseeded chance, changed values on the way
        return set_in_place(runtime, snapshot)
    runtime.problems.notice(
        "This was saved during an action, and the mods have changed since, so that action was "
        "played again under the new ones"
    )
    return True


def play_legs(runtime: Runtime, moment: Moment, legs: list[Leg]) -> None:
    """Silently, and leaving the player's held keys and other mods' requests as they are."""
    code, held, requests = code_of(runtime), input_of(runtime.input), runtime.requests
    runtime.requests = []
    try:
        with runtime.faults.running, runtime.playing_again():
            runtime.faults.forgive()
            moment.put_back(runtime, code)
            for leg in legs:
                set_input(runtime.input, read_input(leg["input"]))
                played = 0
                for tick, *event in [*leg["events"], [leg["frames"]]]:
                    for _ in range(played, min(tick, leg["frames"])):
                        runtime.simulate()
                    played = tick
                    if event:
                        _apply(runtime, read_event(event[0], event[1:], code))
    finally:
        runtime.requests = requests
        runtime.cues.clear()
        set_input(runtime.input, held)


def _apply(runtime: Runtime, event: Event) -> None:
    if isinstance(event, Write):
        if not apply_write(runtime, event.moment, event.moment.code):
            event.moment.put_back(runtime, event.moment.code)
    elif not isinstance(event, Check | Load):
        with suppress(GraftwoodError):  # other code may have no such node or scene
            event.apply(runtime)
    if not isinstance(event, Feed):
        runtime.serve()
