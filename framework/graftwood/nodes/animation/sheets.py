"""Sprite sheets: where each picture lies in a texture, and in what order clips show them."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.modding.assets import Assets
from graftwood.nodes.sprite import Box, frame_region

Direction = Literal["forward", "reverse", "pingpong", "pingpong_reverse"]

DEFAULT = "default"
"""The name of the one clip of a sheet that names none."""

_GRID_FPS = 10.0
_LONGEST = 100_000
"""The most frames in one clip, with its repeats written out."""


@dataclass(frozen=True)
class Clip:
    """An animation made of cells of a sheet, which are counted from 0 along its rows.

    `repeat` is how many times it plays, and 0 loops. As in Aseprite, each way of a ping-pong
    counts as one time.
    """

    frames: tuple[int, ...] = (0,)
    """The cells to show, in order."""
    fps: float = _GRID_FPS
    """How many of them show in a second."""
    direction: Direction = "forward"
    """Whether it plays forward, backward, or there and back."""
    repeat: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "frames", tuple(self.frames))
        if not self.frames or not all(isinstance(n, int) and n >= 0 for n in self.frames):
            raise GraftwoodError(
                f"a clip's frames must be one or more cell numbers from 0, not {self.frames!r}."
            )
        if not isinstance(self.fps, int | float) or not 0 < self.fps <= 1000:
            raise GraftwoodError(f"a clip's fps must be above 0 and up to 1000, not {self.fps!r}.")
        object.__setattr__(self, "fps", float(self.fps))
        _order(len(self.frames), self.direction, self.repeat)


class Cel(NamedTuple):
    """One picture. `inset` places the trimmed `region` within the frame's full `size`."""

    region: Box
    inset: tuple[float, float]
    size: tuple[float, float]
    events: tuple[str, ...] = ()
    """What its user data in Aseprite names."""
    texture: str = ""
    """Its own file, if it is not cut from its sheet's."""


class Beat(NamedTuple):
    """One frame as it is played. `place` is its position in the clip as that was written."""

    cel: int
    seconds: float
    place: int


class Track(NamedTuple):
    """A clip with its direction and repeats written out."""

    beats: tuple[Beat, ...]
    """Each frame as it is played, with its `cel` and its `seconds`."""
    loops: bool
    """Whether it starts over at its end."""


@dataclass(frozen=True)
class Sheet:
    """A texture cut into pictures, and the clips that show them."""

    image: str
    """The texture's path from the JSON file. Empty for a plain grid, or if it names none."""
    cels: tuple[Cel, ...]
    """Its pictures."""
    tracks: dict[str, Track] = field(default_factory=dict)
    """Its clips, by name."""


def _order(count: int, direction: str, repeat: int) -> list[int]:
    if direction not in get_args(Direction):
        raise GraftwoodError(
            f'"{direction}" is no direction.{suggest(str(direction), get_args(Direction))}'
        )
    if not isinstance(repeat, int) or not 0 <= repeat * count <= _LONGEST:
        raise GraftwoodError(
            f"repeat must be a whole number from 0 to {_LONGEST // count}, not {repeat!r}. "
            "0 loops for ever."
        )
    way = list(range(count))[:: -1 if direction.endswith("reverse") else 1]
    if not direction.startswith("pingpong") or count == 1:
        return way * max(repeat, 1)
    there_and_back = way + way[-2:0:-1]
    if repeat == 0:
        return there_and_back
    return (there_and_back * repeat)[: 1 + repeat * (count - 1)]


def _track(frames: Sequence[tuple[int, float]], direction: str, repeat: int) -> Track:
    beats = (Beat(*frames[place], place) for place in _order(len(frames), direction, repeat))
    return Track(tuple(beats), loops=repeat == 0)


@lru_cache(maxsize=1024)
def track_of(clip: Clip) -> Track:
    return _track([(cel, 1 / clip.fps) for cel in clip.frames], clip.direction, clip.repeat)


@lru_cache(maxsize=256)
def grid_sheet(width: int, height: int, hframes: int, vframes: int) -> Sheet:
    """A texture cut into equal cells, with one clip that loops through them all."""
    count = hframes * vframes
    if not (1 <= hframes <= width and 1 <= vframes <= height and count <= _LONGEST):
        raise GraftwoodError(
            f"a {width} by {height} picture cannot be cut into {hframes} by {vframes} cells. "
            "Check hframes and vframes."
        )
    regions = (frame_region((0, 0, width, height), hframes, vframes, n) for n in range(count))
    cels = tuple(Cel(region, (0, 0), region[2:]) for region in regions)
    return Sheet("", cels, {DEFAULT: track_of(Clip(tuple(range(count))))})


def _every_frame(pairs: list[tuple[str, Any]]) -> dict[Any, Any]:
    """An "Item Filename" with no {frame} gives many frames one name. Number them, to lose none."""
    table = dict(pairs)
    if len(table) < len(pairs) and all(isinstance(v, dict) and "frame" in v for _, v in pairs):
        return dict(enumerate(value for _, value in pairs))
    return table


def read_aseprite(data: bytes) -> Sheet:
    """Read the JSON data of Aseprite's "Export Sprite Sheet", as a hash or as an array."""
    try:
        document = json.loads(data, object_pairs_hook=_every_frame)
    except json.JSONDecodeError as error:
        raise GraftwoodError(
            f"this is not valid JSON: {error.msg}. Export the sheet again.", line=error.lineno
        ) from None
    except (ValueError, RecursionError):
        raise GraftwoodError("this is not JSON text. Export the sheet again.") from None
    frames, meta = _get(document, "frames", list | dict), _get(document, "meta", dict)
    frames = list(frames.values()) if isinstance(frames, dict) else frames
    if not frames:
        raise GraftwoodError("this sheet has no frames. Export it again.")
    events = _cel_events(meta)
    cels, timed = [], []
    for index, frame in enumerate(frames):
        where = f"frame {index}"
        cels.append(_cel(frame, where)._replace(events=tuple(events.get(index, ()))))
        milliseconds = _get(frame, "duration", int | float, where, 100)
        if milliseconds < 1:
            raise GraftwoodError(f"{where} lasts {milliseconds} ms. Give it 1 or more.")
        timed.append((index, milliseconds / 1000))
    tracks: dict[str, Track] = {}
    for tag in _get(meta, "frameTags", list, '"meta"', []):
        name = _get(tag, "name", str, "a tag")
        if name in tracks:
            raise GraftwoodError(f'two tags are named "{name}". Rename one.')
        tracks[name] = _tag(tag, f'tag "{name}"', timed)
    # Some versions of Aseprite write the picture's whole path on the artist's machine.
    image = _get(meta, "image", str, '"meta"', "").replace("\\", "/")
    if image.startswith("/") or ":" in image:
        image = image.rpartition("/")[2]
    return Sheet(image, tuple(cels), tracks or {DEFAULT: _track(timed, "forward", 0)})


def texture_of(sheet: Sheet, name: str, assets: Assets) -> str:
    """The picture of the sheet `name`. An export that names none means the PNG beside it.

    Aseprite may write the path from the folder where it ran, so leading folders are dropped
    until the path leads to a file.
    """
    if sheet.image:
        parts = sheet.image.split("/")
        names = [assets.join(name, "/".join(parts[first:])) for first in range(len(parts))]
        return next(filter(assets.exists, names), names[0]) if names[1:] else names[0]
    return re.sub(r"(?i)\.json$", ".png", name)


def _get(table: Any, key: str, kind: Any, where: str = "the file", default: Any = None) -> Any:
    value = table.get(key, default) if isinstance(table, dict) else None
    if not isinstance(value, kind) or (isinstance(value, float) and not math.isfinite(value)):
        raise GraftwoodError(
            f'{where} has no usable "{key}". Export the sheet from Aseprite again, with '
            '"JSON Data" and "Tags" ticked.'
        )
    return value


def _numbers(frame: Any, key: str, names: str, where: str) -> tuple[Any, ...]:
    table = _get(frame, key, dict, where)
    return tuple(_get(table, name, int | float, f'"{key}" of {where}') for name in names)


def _cel(frame: Any, where: str) -> Cel:
    region = _numbers(frame, "frame", "xywh", where)
    if frame.get("rotated"):
        raise GraftwoodError(f"{where} is rotated. Pack the sheet again without rotation.")
    if "spriteSourceSize" not in frame:
        return Cel(region, (0, 0), region[2:])
    inset = _numbers(frame, "spriteSourceSize", "xy", where)
    return Cel(region, inset, _numbers(frame, "sourceSize", "wh", where))


def _tag(tag: dict[str, Any], where: str, timed: list[tuple[int, float]]) -> Track:
    first, last = _get(tag, "from", int, where), _get(tag, "to", int, where)
    if not 0 <= first <= last < len(timed):
        raise GraftwoodError(
            f"{where} runs from frame {first} to {last}, but the sheet has 0 to {len(timed) - 1}. "
            'Export it again with all frames, and without "Ignore Empty".'
        )
    repeat = tag.get("repeat", 0)
    if isinstance(repeat, str) and repeat.isdecimal():
        repeat = int(repeat)
    try:
        return _track(timed[first : last + 1], tag.get("direction", "forward"), repeat)
    except GraftwoodError as error:
        raise GraftwoodError(f"{where}: {error}") from None


def _cel_events(meta: dict[str, Any]) -> dict[int, list[str]]:
    """The user data of cels, by frame. It is exported when "Layers" is ticked."""
    events: dict[int, list[str]] = {}
    for layer in _get(meta, "layers", list, '"meta"', []):
        for cel in _get(layer, "cels", list, "a layer", []):
            if name := _get(cel, "data", str, "a cel", ""):
                events.setdefault(_get(cel, "frame", int, "a cel"), []).append(name)
    return events
