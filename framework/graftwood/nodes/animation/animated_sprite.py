"""A node that plays named clips from a sprite sheet."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.drawing.marks import Marks, drawn, marks_of
from graftwood.game import runtime_of
from graftwood.nodes.animation.frame_files import sheet_of_files
from graftwood.nodes.animation.poses import Pose, Poses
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
from graftwood.scene.fields import stored, transient, watched
from graftwood.scene.signals import Signal
from graftwood.scene.vector import Vector2

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

_ROUNDING = 1e-9
_FASTEST = 1000.0
_OF_FRAMES = frozenset({"frame_changed", "frame_event", "animation_looped"})


class _Reel(NamedTuple):
    """A sprite's sheet and clip, and the values of its fields that they were found by."""

    fields: tuple[Any, ...]
    name: str
    sheet: Sheet
    track: Track


class AnimatedSprite(Node2D):
    """Plays the clip `animation` of `sheet`: an Aseprite export "mod:file.json", or a picture.

    A `sheet` such as "mod:hero_*.png" is one file for each frame.

    - `hframes`, `vframes`: cut a picture into a grid of cells.
    - `clips`: clips by name. They are added to those of an Aseprite export.
    - `events`: for a clip, the frames at which `frame_event` is emitted: {"attack": {"hit": 2}}.
    - `animation`: the clip shown; empty for the first. Another value starts from frame 0.
    - `frame`: how many frames into the clip it is.
    - `playing`, `speed_scale`: whether time passes for it, and how fast.
    - `free_when_finished`: free the node when a clip that does not loop ends.
    - `centered`, `offset`, `flip_h`, `flip_v`: as for `Sprite`.
    """

    _raw_ = (*Node2D._raw_, "clips", "speed_scale", "frame")
    if TYPE_CHECKING:
        _raw_clips_: Any = None
        _raw_speed_scale_ = _raw_frame_ = 1.0

    sheet: str = drawn("")
    hframes: int = drawn(1)
    vframes: int = drawn(1)
    clips: dict[str, Clip] = drawn({})
    events: dict[str, dict[str, int | list[int]]] = {}
    animation: str = watched("", "_switched_")
    frame: int = drawn(0)
    playing: bool = watched(True, "_wake_")
    speed_scale: float = watched(1.0, "_wake_")
    free_when_finished: bool = False
    centered: bool = drawn(True)
    offset: Vector2 = drawn(Vector2())
    flip_h: bool = drawn(False)
    flip_v: bool = drawn(False)

    _shown_for_: float = stored(0.0, "_shown_for")
    _started_on_: int = stored(-1, "_started_on")
    _announced_: bool = stored(False, "_announced")
    _finished_: str | None = stored(None, "_finished")

    _reel_: _Reel | None = transient(None)
    _clip_: object = transient(None)
    """What `clips` had for it then, since a change in place tells nobody."""
    _pose_: Pose | None = transient(None)
    """What it shows while it plays. A change to any field that bears on that drops it."""

    animation_changed = Signal()
    """Emitted when another clip is chosen."""
    animation_finished = Signal()
    """Emitted when a clip that does not loop reaches its end."""
    animation_looped = Signal()
    """Emitted each time a looping clip starts over."""
    frame_changed = Signal()
    """Emitted when another frame of the clip shows."""
    frame_event = Signal()
    """Emitted with the event's name."""

    def play(self, name: str | None = None, *, restart: bool = False) -> None:
        """Play a clip, or go on with this one. Safe to call each frame: it restarts a clip
        only if that has finished, or with `restart`."""
        if name is not None and name != self.animation:
            if self._tree_ and (sheet := self._sheet_()):
                self._track_(sheet, name)
            self.playing = True
            self.animation = name
            return
        self.playing = True
        if restart or self._finished_ == self.animation:
            self._rewind_()

    def pause(self) -> None:
        """Stop on the frame that shows. `play` goes on from there."""
        self.playing = False

    def stop(self) -> None:
        """Pause, and go back to the clip's first frame."""
        self.playing = False
        self._rewind_()

    def is_playing(self) -> bool:
        """False while it is paused, and once a clip that does not loop has ended."""
        return self.playing and self._finished_ != self.animation

    def get_animation_names(self) -> list[str]:
        """The names of its own `clips`, and then those of its sheet."""
        sheet = self._sheet_()
        return list(dict.fromkeys([*self.clips, *(sheet.tracks if sheet else ())]))

    def has_animation(self, name: str) -> bool:
        """Whether it or its sheet has a clip of that name."""
        return name in self.clips or bool((sheet := self._sheet_()) and name in sheet.tracks)

    def get_animation_length(self, name: str | None = None) -> float:
        """The seconds that a clip, or one loop of it, lasts at normal speed."""
        if (sheet := self._sheet_()) is None:
            return 0.0
        track = self._track_(sheet, self.animation if name is None else name)
        return math.fsum(beat.seconds for beat in track.beats)

    def get_rect(self) -> Box:
        """x, y, width and height of the untrimmed frame, in the node's own coordinates."""
        cel = self._cel_()
        (x, y), (width, height) = self.offset, cel.size if cel else (0, 0)
        if self.centered:
            x, y = x - width / 2, y - height / 2
        return x, y, width, height

    def queue_redraw(self) -> None:
        """Have `_draw` run again before the next picture."""
        self._pose_ = None
        if self._tree_ and (marks := self._tree_.services.get(Marks)):
            marks.redraw[self] = None

    # Finding the clip

    def _sheet_(self) -> Sheet | None:
        if not self.sheet:
            return None
        if "*" in self.sheet:
            return sheet_of_files(self.game.assets, self.sheet)
        if self.sheet.lower().endswith(".json"):
            sheet: Sheet | None = self.game.assets.load(self.sheet, read_aseprite)
            return sheet
        image = self.game.assets.image(self.sheet)
        return None if image is None else grid_sheet(*image.size, self.hframes, self.vframes)

    def _clip_name_(self, sheet: Sheet, name: str) -> str:
        return name or next(iter(self.clips or sheet.tracks))

    def _track_(self, sheet: Sheet, name: str) -> Track:
        name = self._clip_name_(sheet, name)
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

    def _find_reel_(self) -> _Reel | None:
        """An edit to a file starts a new epoch, which empties this cache."""
        reel, fields = self._reel_, (self.sheet, self.hframes, self.vframes, self.animation)
        if reel is None or reel.fields != fields or self._entry_(reel.name) is not self._clip_:
            self._pose_ = None
            if (sheet := self._sheet_()) is None:
                return None
            name = self._clip_name_(sheet, self.animation)
            reel = self._reel_ = _Reel(fields, name, sheet, self._track_(sheet, name))
            if (entry := self._entry_(name)) is not self._clip_:
                self._clip_, marks_of(self).redraw[self] = entry, None
        return reel

    def _entry_(self, name: str) -> object:
        """The clip of that name; or else `clips`, if there are any that could come first."""
        return self.clips.get(name, self.clips) if self.clips else None

    def _current_(self) -> _Reel | None:
        """An edit to the sheet can take the clip away, so this reports and does not raise."""
        try:
            return self._find_reel_()
        except GraftwoodError as error:
            self._report_(str(error))
            return None

    def _report_(self, message: str) -> None:
        runtime_of(self.game).problems.add(
            Problem(f'node "{self.name}": {message}', code="bad-value"), key=message
        )

    def _check_events_(self, sheet: Sheet) -> None:
        for clip, events in self.events.items():
            last = max(beat.place for beat in self._track_(sheet, clip).beats)
            for name, places in events.items():
                if not all(0 <= place <= last for place in _listed(places)):
                    raise GraftwoodError(
                        f'the event "{name}" is at frame {places}, but "{clip}" has frames 0 to '
                        f"{last}. Choose one of those."
                    )

    def _cel_(self) -> Cel | None:
        """The picture to show: with a clip that cannot be played, the sheet's first."""
        try:
            if (reel := self._find_reel_()) is None:
                return None
        except GraftwoodError:
            try:
                return sheet.cels[0] if (sheet := self._sheet_()) else None
            except GraftwoodError:
                return None
        beats = reel.track.beats
        return reel.sheet.cels[beats[max(0, min(int(self.frame), len(beats) - 1))].cel]

    # Playing

    def _wake_(self) -> None:
        self._pose_ = None

    def _switched_(self) -> None:
        self._rewind_()
        self.queue_redraw()
        self.animation_changed.emit()

    def _rewind_(self) -> None:
        self.frame, self._shown_for_, self._announced_, self._finished_ = 0, 0.0, False, None
        self._started_on_, self._pose_ = self._tree_.frame if self._tree_ else -1, None

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        cells = between(1, 4096)
        check_fields(values, hframes=cells, vframes=cells, speed_scale=between(0, int(_FASTEST)))

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready":
            self._started_on_ = runtime_of(self.game).tree.frame
        elif what == "exit":
            self._pose_ = None
        elif what == "restore" and (current := self._current_()):
            try:
                self._check_events_(current.sheet)
            except GraftwoodError as error:
                self._report_(str(error))

    _pacing_ = "scaled"

    def _advance_(self, dt: float) -> None:
        self._advance_all_((self,), dt)

    @staticmethod
    def _advance_all_(sprites: "Iterable[AnimatedSprite]", dt: float) -> None:
        redraw = None
        for sprite in sprites:
            pose, clips = sprite._pose_, sprite._raw_clips_
            if not pose or sprite._clip_ is not (clips.get(pose.name, clips) if clips else None):
                sprite._play_(dt)
                continue
            shown = sprite._shown_for_ + dt * sprite._raw_speed_scale_
            if shown < pose.soon or shown + _ROUNDING < pose.seconds:
                sprite._shown_for_ = shown
                continue
            shown -= pose.seconds
            pose, heard = pose.following or sprite._poses_().after(pose), sprite._connections_
            is_heard = sprite._waiting_ or (heard and not _OF_FRAMES.isdisjoint(heard))
            if is_heard or shown >= pose.soon:
                sprite._play_(dt)
                continue
            # With nobody listening, going on to the next frame takes only this.
            sprite._pose_, sprite._shown_for_ = pose, shown
            if pose.frame != sprite._raw_frame_:
                sprite._raw_frame_ = pose.frame
                if redraw is None:
                    redraw = marks_of(sprite).redraw
                redraw[sprite] = None

    def _play_(self, dt: float) -> None:
        if self._inside_ and self.sheet and self.is_playing() and (reel := self._current_()):
            self._play_on_(reel, dt)

    def _poses_(self) -> Poses:
        return runtime_of(self.game).tree.service(Poses)

    def _hold_(self, reel: _Reel, frame: int) -> None:
        """Until this frame has had its time, or a field changes, there is only time to count."""
        if self._inside_ and type(self).queue_redraw is AnimatedSprite.queue_redraw:
            look = reel.fields, self.offset, self.centered, self.flip_h, self.flip_v
            with suppress(TypeError):
                self._pose_ = self._poses_().find(look, reel.name, reel.track, frame)

    def _play_on_(self, reel: _Reel, dt: float) -> None:
        if not 0.0 <= self.speed_scale <= _FASTEST:
            raise GraftwoodError(
                f"speed_scale must be from 0 to {_FASTEST:g}, not {self.speed_scale}. To play "
                'backward, use a clip with direction = "reverse".'
            )
        (source, _, _, clip), _, sheet, (beats, loops) = reel
        last, self._pose_, is_heard = len(beats) - 1, None, False
        if self._tree_ and self._started_on_ != self._tree_.frame:
            self._shown_for_ += dt * self.speed_scale
        index = max(0, min(int(self.frame), last))
        while True:
            cel, seconds, place = beats[index]
            if self._connections_ or self._waiting_:
                is_heard = True
            if not self._announced_:
                self._announced_ = True
                if is_heard:
                    self._announce_(sheet, cel, place)
            elif self._shown_for_ + _ROUNDING < seconds:
                if not is_heard or (self._current_() is reel and 0 <= self.speed_scale <= _FASTEST):
                    self._hold_(reel, index)
                return
            elif index < last or loops:
                self._shown_for_ -= seconds
                self.frame = index = (index + 1) % (last + 1)
                self._announced_ = False
                if is_heard:
                    if not index:
                        self.animation_looped.emit()
                    self.frame_changed.emit()
            else:
                self._finished_, self._shown_for_ = self.animation, 0.0
                self.animation_finished.emit()
                if self.free_when_finished and not self.is_playing():
                    self.queue_free()
                is_heard = True
            if is_heard:  # a listener may have started another clip, so look at the fields afresh
                if not self.is_playing() or self.sheet != source or self.animation != clip:
                    return
                index = max(0, min(int(self.frame), last))

    def _announce_(self, sheet: Sheet, cel: int, place: int) -> None:
        own = self.events.get(self._clip_name_(sheet, self.animation), {})
        for name in (*sheet.cels[cel].events, *(n for n in own if place in _listed(own[n]))):
            self.frame_event.emit(name)

    def _paint_(self, canvas: "Canvas") -> None:
        if (cel := self._cel_()) is None or (sheet := self._sheet_()) is None:
            return
        x, y, width, height = self.get_rect()
        (left, top), (_, _, across, down) = cel.inset, cel.region
        x += width - left - across if self.flip_h else left
        y += height - top - down if self.flip_v else top
        texture = cel.texture or texture_of(sheet, self.sheet, self.game.assets)
        canvas.draw_texture(
            texture, (x, y), region=cel.region, flip_h=self.flip_h, flip_v=self.flip_v
        )


def _listed(places: int | list[int]) -> list[int]:
    return [places] if isinstance(places, int) else places
