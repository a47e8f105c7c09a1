"""A node that plays named clips from a sprite sheet."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.drawing.marks import drawn
from graftwood.nodes.animation.sheets import (
    Cel,
    Clip,
    Sheet,
    Track,
    grid_sheet,
    read_aseprite,
    texture_of,
    track_of,
)
from graftwood.nodes.checks import between, check_fields
from graftwood.nodes.node2d import Node2D
from graftwood.nodes.sprite import Box
from graftwood.scene.fields import watched
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_ROUNDING = 1e-9
_FASTEST = 1000


class AnimatedSprite(Node2D):
    """Plays the clip `animation` of `sheet`: an Aseprite export "mod:file.json", or a picture.

    - `hframes`, `vframes`: cut a picture into a grid of cells.
    - `clips`: clips by name. They are added to those of an Aseprite export.
    - `events`: for a clip, the frames at which `frame_event` is emitted: {"attack": {"hit": 2}}.
    - `animation`: the clip shown; empty for the first. Another value starts from frame 0.
    - `frame`: how many frames into the clip it is.
    - `playing`, `speed_scale`: whether time passes for it, and how fast.
    - `free_when_finished`: free the node when a clip that does not loop ends.
    - `centered`, `offset`, `flip_h`, `flip_v`: as for `Sprite`.
    """

    sheet: str = drawn("")
    hframes: int = drawn(1)
    vframes: int = drawn(1)
    clips: dict[str, Clip] = drawn({})
    events: dict[str, dict[str, int | list[int]]] = {}
    animation: str = watched("", "_switched")
    frame: int = drawn(0)
    playing: bool = True
    speed_scale: float = 1.0
    free_when_finished: bool = False
    centered: bool = drawn(True)
    offset: Vector2 = drawn(Vector2())
    flip_h: bool = drawn(False)
    flip_v: bool = drawn(False)

    _shown_for: float = 0.0
    _started_on: int = -1
    _announced: bool = False
    _finished: str | None = None

    animation_changed = Signal()
    animation_finished = Signal()
    animation_looped = Signal()
    frame_changed = Signal()
    frame_event = Signal()
    """Emitted with the event's name."""

    def play(self, name: str | None = None, *, restart: bool = False) -> None:
        """Play a clip, or go on with this one. Safe to call each frame: it restarts a clip
        only if that has finished, or with `restart`."""
        if name is not None and name != self.animation:
            if self._tree and (sheet := self._sheet()):
                self._track(sheet, name)
            self.playing = True
            self.animation = name
            return
        self.playing = True
        if restart or self._finished == self.animation:
            self._rewind()

    def pause(self) -> None:
        self.playing = False

    def stop(self) -> None:
        """Pause, and go back to the clip's first frame."""
        self.playing = False
        self._rewind()

    def is_playing(self) -> bool:
        return self.playing and self._finished != self.animation

    def get_animation_names(self) -> list[str]:
        sheet = self._sheet()
        return list(dict.fromkeys([*self.clips, *(sheet.tracks if sheet else ())]))

    def has_animation(self, name: str) -> bool:
        return name in self.get_animation_names()

    def get_animation_length(self, name: str | None = None) -> float:
        """The seconds that a clip, or one loop of it, lasts at normal speed."""
        if (sheet := self._sheet()) is None:
            return 0.0
        track = self._track(sheet, self.animation if name is None else name)
        return math.fsum(beat.seconds for beat in track.beats)

    def get_rect(self) -> Box:
        """x, y, width and height of the untrimmed frame, in the node's own coordinates."""
        cel = self._cel()
        (x, y), (width, height) = self.offset, cel.size if cel else (0, 0)
        if self.centered:
            x, y = x - width / 2, y - height / 2
        return x, y, width, height

    # Finding the clip

    def _sheet(self) -> Sheet | None:
        if not self.sheet:
            return None
        if self.sheet.lower().endswith(".json"):
            sheet: Sheet | None = self.game.assets.load(self.sheet, read_aseprite)
            return sheet
        image = self.game.assets.image(self.sheet)
        return None if image is None else grid_sheet(*image.size, self.hframes, self.vframes)

    def _clip_name(self, sheet: Sheet, name: str) -> str:
        return name or next(iter(self.clips or sheet.tracks))

    def _track(self, sheet: Sheet, name: str) -> Track:
        name = self._clip_name(sheet, name)
        clip = self.clips.get(name)
        if clip is None:
            if name in sheet.tracks:
                return sheet.tracks[name]
            known = suggest(str(name), self.get_animation_names())
            raise GraftwoodError(f'"{self.sheet}" has no clip "{name}".{known}')
        if not isinstance(clip, Clip):
            raise GraftwoodError(f'the clip "{name}" must be a Clip(frames=...), not {clip!r}.')
        if max(clip.frames) >= len(sheet.cels):
            raise GraftwoodError(
                f'the clip "{name}" uses cell {max(clip.frames)}, but "{self.sheet}" has only 0 '
                f"to {len(sheet.cels) - 1}. Check its frames, and hframes and vframes."
            )
        return track_of(clip)

    def _current(self) -> tuple[Sheet, Track] | None:
        """An edit to the sheet can take the clip away, so this reports and does not raise."""
        try:
            sheet = self._sheet()
            return (sheet, self._track(sheet, self.animation)) if sheet else None
        except GraftwoodError as error:
            self._report(str(error))
            return None

    def _report(self, message: str) -> None:
        self.game._tree.problems.add(Problem(f'node "{self.name}": {message}'), key=message)

    def _check_events(self, sheet: Sheet) -> None:
        for clip, events in self.events.items():
            last = max(beat.place for beat in self._track(sheet, clip).beats)
            for name, places in events.items():
                if not all(0 <= place <= last for place in _listed(places)):
                    raise GraftwoodError(
                        f'the event "{name}" is at frame {places}, but "{clip}" has frames 0 to '
                        f"{last}. Choose one of those."
                    )

    def _cel(self) -> Cel | None:
        """The picture to show: with a clip that cannot be played, the sheet's first."""
        sheet = None
        try:
            if (sheet := self._sheet()) is None:
                return None
            beats = self._track(sheet, self.animation).beats
        except GraftwoodError:
            return sheet.cels[0] if sheet else None
        return sheet.cels[beats[max(0, min(int(self.frame), len(beats) - 1))].cel]

    # Playing

    def _switched(self) -> None:
        self._rewind()
        self.queue_redraw()
        self.animation_changed.emit()

    def _rewind(self) -> None:
        self.frame, self._shown_for, self._announced, self._finished = 0, 0.0, False, None
        self._started_on = self._tree.frame if self._tree else -1

    @classmethod
    def _validate(cls, values: Mapping[str, Any]) -> None:
        super()._validate(values)
        cells = between(1, 4096)
        check_fields(values, hframes=cells, vframes=cells, speed_scale=between(0, _FASTEST))

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready":
            self._started_on = self.game._tree.frame
        elif what == "restore" and (current := self._current()):
            try:
                self._check_events(current[0])
            except GraftwoodError as error:
                self._report(str(error))

    def _advance(self, dt: float) -> None:
        if not self.is_playing() or (current := self._current()) is None:
            return
        if not 0 <= self.speed_scale <= _FASTEST:
            raise GraftwoodError(
                f"speed_scale must be from 0 to {_FASTEST}, not {self.speed_scale}. To play "
                'backward, use a clip with direction = "reverse".'
            )
        sheet, track = current
        last, playing = len(track.beats) - 1, (self.sheet, self.animation)
        if self._started_on != self.game._tree.frame:
            self._shown_for += dt * self.speed_scale
        # A listener may start another clip, so each turn looks at the fields afresh.
        while self.is_playing() and (self.sheet, self.animation) == playing:
            index = max(0, min(int(self.frame), last))
            beat = track.beats[index]
            if not self._announced:
                self._announced = True
                self._announce(sheet, beat.cel, beat.place)
            elif self._shown_for + _ROUNDING < beat.seconds:
                break
            elif index < last or track.loops:
                self._shown_for -= beat.seconds
                self.frame, self._announced = (index + 1) % (last + 1), False
                if index == last:
                    self.animation_looped.emit()
                self.frame_changed.emit()
            else:
                self._finished, self._shown_for = self.animation, 0.0
                self.animation_finished.emit()
                if self.free_when_finished and not self.is_playing():
                    self.queue_free()

    def _announce(self, sheet: Sheet, cel: int, place: int) -> None:
        own = self.events.get(self._clip_name(sheet, self.animation), {})
        for name in (*sheet.cels[cel].events, *(n for n in own if place in _listed(own[n]))):
            self.frame_event.emit(name)

    def _paint(self, canvas: "Canvas") -> None:
        if (cel := self._cel()) is None or (sheet := self._sheet()) is None:
            return
        x, y, width, height = self.get_rect()
        (left, top), (_, _, across, down) = cel.inset, cel.region
        x += width - left - across if self.flip_h else left
        y += height - top - down if self.flip_v else top
        texture = texture_of(sheet, self.sheet, self.game.assets)
        canvas.draw_texture(
            texture, (x, y), region=cel.region, flip_h=self.flip_h, flip_v=self.flip_v
        )


def _listed(places: int | list[int]) -> list[int]:
    return [places] if isinstance(places, int) else places
