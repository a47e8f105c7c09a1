"""Recording files: a keyframe, the inputs since, and checks along the way, as JSON with no code."""

import hashlib
import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import tomli
import tomli_w

from graftwood.base import limits
from graftwood.base.files import check_size, decode_text, write_atomically
from graftwood.base.problems import GraftwoodError, log
from graftwood.base.version import VERSION
from graftwood.modding.choices import Choices
from graftwood.runtime import Runtime
from graftwood.scene.blueprint import Place
from graftwood.scene.vector import Vector2
from graftwood.scenefile.tables import Table
from graftwood.state.hashing import state_hash
from graftwood.state.saves import to_json
from graftwood.state.snapshot import Snapshot
from graftwood.timeline.differences import brief_outline, changes_between
from graftwood.timeline.events import Call, Check, Event, Feed, FieldEdit, Load, Write
from graftwood.timeline.history import History, Keyframe, Position
from graftwood.timeline.moments import Code, InputState, Moment, Packed
from graftwood.timeline.provenance import Provenance, provenance
from graftwood.timeline.timeline import Timeline

FORMAT = 2
MOST_CHECKS = 120
"""Each takes as long to write as a state hash, and the player is waiting to leave."""

MOST_FRAMES = 60 * 60 * 60 * 24 * 7

T = TypeVar("T")


@dataclass(frozen=True)
class Recording:
    file: str
    version: str
    """Of the Graftwood that made it."""
    provenance: Provenance
    history: History


# Writing


@contextmanager
def recording_to(runtime: Runtime, path: Path) -> Iterator[None]:
    """For `run --record`. A path that cannot be written is refused at once, not after play."""
    timeline = runtime.timeline
    if not isinstance(timeline, Timeline):
        raise GraftwoodError(
            "--record writes the past that a game keeps, and this one keeps none. Set "
            "rewind_megabytes above 0 in its pyproject.toml."
        )
    trial = path.with_name(f".{path.name}.trial")  # an earlier recording stays until the end
    write_atomically(trial, b"")
    trial.unlink()
    try:
        yield
    finally:
        runtime.problems.strict = False
        timeline.seek(timeline.history.end)
        frames, earlier = write_recording(path, runtime, timeline)
        log.info("Recorded %d frames in %s.", frames, path)
        if earlier:
            log.info("The %d before them ran under other code, or no longer fitted.", earlier)


def write_recording(
    path: Path, runtime: Runtime, timeline: Timeline, since: Position | None = None
) -> tuple[int, int]:
    """Write all that today's code has played without a break, up to now.

    With `since`, it begins no earlier than the keyframe that leads there.
    Returns how many frames that is, and how many came before it.
    """
    timeline.catch_up()
    history, now = timeline.history, timeline.position
    keyframes = _unbroken(timeline)
    while since is not None and keyframes[1:] and keyframes[1].position <= since:
        del keyframes[0]
    first = keyframes[0].position
    stride = math.ceil(len(keyframes) / MOST_CHECKS)
    checked = {k.position: k.moment.packed for k in keyframes[::stride]}
    if keyframes[0].moment.code != timeline.code:  # other code took it, and today's reads it anew
        del checked[first]
    checked[now] = Packed(runtime.snapshot())
    entries: list[list[Any]] = []
    last: dict[str, dict[str, Any]] = {}
    for tick in sorted({*history.events, *(position.tick for position in checked)}):
        events = history.events.get(tick, [])
        for done in range(len(events) + 1):
            if packed := checked.get(Position(tick, done)):
                snapshot = packed.unpack()
                before, last = last, brief_outline(snapshot)
                check = [state_hash(snapshot), changes_between(before, last)]
                entries.append([tick - first.tick, "check", *check])
            if first <= (tick, done) < now and done < len(events):
                entries += [[tick - first.tick, *plain] for plain in plain_event(events[done])]
    chosen = runtime.reloader.applied_choices.plain
    body = {
        "version": VERSION,
        **provenance(runtime),
        **({"choices": tomli_w.dumps(chosen)} if chosen else {}),
        "frames": now.tick - first.tick,
        "keyframe": plain_moment(keyframes[0].moment),
        "events": entries,
    }
    data = to_json({"graftwood": "recording", "format": FORMAT, "sha256": _sum(body), **body})
    check_size(len(data), limits.FILE_BYTES, str(path))
    write_atomically(path, data)
    return now.tick - first.tick, first.tick


def _unbroken(timeline: Timeline) -> list[Keyframe]:
    """The keyframes from which today's code leads to now."""
    base = timeline.base
    found: list[Keyframe] = []
    for keyframe in reversed(timeline.history.keyframes if base else ()):
        if keyframe is base or (found and keyframe.until is None):
            if found and keyframe.code != timeline.code:
                break
            found.append(keyframe)
        elif found:
            break
    return found[::-1] or [Keyframe(timeline.position, timeline.moment(), timeline.code)]


def _sum(body: dict[str, Any]) -> str:
    return hashlib.sha256(to_json(body)).hexdigest()


def plain_event(event: Event) -> list[list[Any]]:
    match event:
        case Feed(control, strength, position):
            return [["input", control, strength, position]]
        case FieldEdit(path, key, written):
            return [["edit", path, key, written]]
        case Call(method, args):
            return [["call", method, *args]]
        case Load(packed):
            return [["load", packed.unpack()]]
        case Write(moment, cut_short):
            return [["hang" if cut_short else "write", plain_moment(moment)]]
    return []


def plain_moment(moment: Moment) -> dict[str, Any]:
    off = [[name, node, sorted(mods)] for (name, node), mods in moment.off.items()]
    return {"state": moment.packed.unpack(), "input": moment.input, "off": off}


# Reading


def read_recording(path: Path, code_under: Callable[[Choices], Code]) -> Recording:
    """`code_under` gives the code of the game that is to play it, under the player's choices."""
    file = str(path)
    damaged = GraftwoodError(
        "this recording is damaged. Copy it again, or make another with `graftwood run --record`.",
        file=file,
    )
    foreign = GraftwoodError(
        "this is not a Graftwood recording. `graftwood run --record FILE` makes one.", file=file
    )
    try:
        check_size(path.stat().st_size, limits.FILE_BYTES, file)
        data = path.read_bytes()
    except OSError as error:
        raise GraftwoodError(
            f"could not be read: {error.strerror}. Check the path.", file=file
        ) from None
    try:
        body = json.loads(decode_text(data, file))
    except (ValueError, RecursionError, GraftwoodError):
        raise damaged if b'"recording"' in data[:64] else foreign from None
    if not isinstance(body, dict) or body.pop("graftwood", None) != "recording":
        raise foreign
    number, expected = body.pop("format", None), body.pop("sha256", None)
    if type(number) is int and number > FORMAT:
        raise GraftwoodError(
            f"this recording has format {number}, which is newer than the {FORMAT} that this "
            "Graftwood reads. Upgrade Graftwood to replay it.",
            file=file,
        )
    try:
        if type(number) is not int or number < 1 or expected != _sum(body):
            raise damaged
        mods = {
            name: {key: _need(mod[key], str) for key in ("version", "files")}
            for name, mod in body["mods"].items()
        }
        made_with: Provenance = {"mods": mods, "game": _need(body["game"], str)}
        choices = Choices.read(Table(tomli.loads(body.get("choices", "")), Place(file)))
        history = _history(body, code_under(choices))
        return Recording(file, _need(body["version"], str), made_with, history)
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError, RecursionError):
        raise damaged from None


def _need(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _point(value: Any) -> Vector2:
    return Vector2(*map(float, value))


def _history(body: dict[str, Any], code: Code) -> History:
    history = History()
    history.end = _need(body["frames"], int)
    history.add_keyframe(Keyframe(Position(0), read_moment(body["keyframe"], code), code))
    for tick, kind, *rest in body["events"]:
        if not 0 <= _need(tick, int) <= history.end <= MOST_FRAMES:
            raise ValueError(tick)
        position = Position(tick, len(history.events.get(tick, ())))
        history.add_event(position, read_event(kind, rest, code))
    if not isinstance(history.events[history.end][-1], Check):
        raise ValueError("it ends with no check")
    return history


def read_event(kind: str, rest: list[Any], code: Code) -> Event:
    entry: list[Any] = [kind, *rest]
    match entry:
        case ["input", str(control), float(strength), position]:
            return Feed(control, strength, None if position is None else _point(position))
        case ["edit", str(path), str(key), written]:
            return FieldEdit(path, key, written)
        case ["call", str(method), *args]:
            return Call(method, tuple(_need(name, str) for name in args))
        case ["load", state]:
            return Load(_packed(state))
        case ["write" | "hang", moment]:
            return Write(read_moment(moment, code), kind == "hang")
        case ["check", str(digest), dict(changes)]:
            return Check(digest, {p: c if c is None else dict(c) for p, c in changes.items()})
    raise ValueError(kind)


def _packed(state: Snapshot) -> Packed:
    return Packed(_need(state, dict))


def read_moment(plain: dict[str, Any], code: Code) -> Moment:
    off = {(str(name), int(node)): frozenset(map(str, mods)) for name, node, mods in plain["off"]}
    return Moment(_packed(plain["state"]), read_input(plain["input"]), off, code)


def read_input(given: dict[str, Any]) -> InputState:
    return {
        "held": {control: float(strength) for control, strength in given["held"].items()},
        "queue": [
            [str(control), float(strength), _point(at), [*map(str, down)], [*map(str, up)]]
            for control, strength, at, down, up in given["queue"]
        ],
        "mouse": _point(given["mouse"]),
        "player": _need(given.get("player", {}), dict),
    }
