"""Plays keyed animations. Where it is in them is state; what they say is read on each frame."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.game import runtime_of
from graftwood.nodes.animation.channels import Channel, split_path
from graftwood.nodes.animation.easing import ROUNDING, blend
from graftwood.nodes.animation.keyed import (
    Animation,
    AnimationCall,
    AnimationTrack,
    check_seconds,
    length_of,
)
from graftwood.nodes.animation.properties import read_property
from graftwood.nodes.animation.targets import (
    absence,
    callback_for,
    channel_for,
    fault_in,
    target_of,
)
from graftwood.nodes.checks import between, check_fields
from graftwood.scene.fields import fresh, stored, transient, watched
from graftwood.scene.node import Node
from graftwood.scene.signals import Signal

_SPEED = between(-100, 100)


@dataclass
class Playhead:
    """A place in one animation. During a cross-fade a player has several."""

    name: str = ""
    time: float = 0.0
    speed: float = 1.0
    returning: bool = False
    """It is on the way back of a ping-pong."""
    arrived: bool = True
    """It was put at `time`, so the calls of that very time are still due."""
    fade: float = 0.0
    age: float = 0.0
    """It shows alone once this has reached `fade`."""
    reached: dict[str, tuple[int, Any]] = field(default_factory=dict)
    """The key that each discrete track has set last, and its value."""


class AnimationPlayer(Node):
    """Plays `animations`, which change fields of other nodes and call their methods.

    - `animations`: each `Animation` by its name.
    - `autoplay`: the one that plays from the start.
    - `root_node`: where their paths start; by default the parent.
    - `speed_scale`: 2 is twice as fast, and below 0 is backward.
    - `playback_default_blend_time`: the seconds in which one animation fades into the next.
    """

    _pacing_ = "scaled"

    animations: dict[str, Animation] = {}
    autoplay: str = watched("", "_autoplay_")
    root_node: str = ".."
    speed_scale: float = 1.0
    playback_default_blend_time: float = 0.0

    _heads_: list[Playhead] = stored([], "_heads")
    _queue_: list[str] = stored([], "_queue")
    _state_: Literal["playing", "paused", "ended"] = stored("ended", "_state")
    _started_on_: int = stored(-1, "_started_on")
    _faded_from_: dict[str, Any] = stored({}, "_faded_from")

    _channels_: dict[tuple[str, str], Channel] = transient({})

    animation_started = Signal()
    """Emitted with the name of an animation that starts."""
    animation_finished = Signal()
    """Emitted with the name of one that has played to its end."""
    animation_looped = Signal()
    """Emitted with the name of one that starts over or turns back."""
    animation_changed = Signal()
    """Emitted with the old name and the new, when the queue moves on."""

    @property
    def current_animation(self) -> str:
        """The name of the animation that is playing or paused, or else ""."""
        return "" if self._state_ == "ended" else self._heads_[-1].name

    @property
    def current_animation_position(self) -> float:
        """Seconds into the animation that was played last."""
        return self._heads_[-1].time if self._heads_ else 0.0

    @property
    def current_animation_length(self) -> float:
        """The seconds that the animation that was played last lasts."""
        return length_of(self._find_(self._heads_[-1].name)) if self._heads_ else 0.0

    def play(
        self,
        name: str = "",
        custom_blend: float = -1,
        custom_speed: float = 1.0,
        from_end: bool = False,
        *,
        restart: bool = False,
    ) -> None:
        """Play an animation, or go on with the last. Starting one clears the queue.

        Safe to call each frame: it starts over only if it has ended, or with `restart`.
        `custom_blend` is the seconds of the cross-fade, if not the default.
        """
        name = name or self._last_("play").name
        self._find_(name)
        check_fields({"custom_speed": custom_speed}, custom_speed=_SPEED)
        if name == self.current_animation and not restart:
            self._state_, self._heads_[-1].speed = "playing", float(custom_speed)
        else:
            self._begin_(name, custom_blend, custom_speed, from_end, [])
            self.animation_started.emit(name)

    def play_backwards(self, name: str = "", custom_blend: float = -1) -> None:
        """Play an animation from its end, or turn back the one that is playing."""
        self.play(name, custom_blend, -1.0, True)

    def queue(self, name: str) -> None:
        """Play it after this one and those that wait. A loop gives way at the end of its pass."""
        self._find_(name)
        if self._state_ == "ended" and not self._queue_:
            self.play(name)
        else:
            self._queue_.append(name)

    def get_queue(self) -> list[str]:
        """The names of the animations that wait."""
        return list(self._queue_)

    def clear_queue(self) -> None:
        """Forget the animations that wait."""
        self._queue_ = []

    def pause(self) -> None:
        """Hold it where it is, until `play`."""
        if self._state_ == "playing":
            self._state_ = "paused"

    def stop(self, keep_state: bool = False) -> None:
        """End it, clear the queue, and show its start; with `keep_state`, leave all as it is."""
        self._state_, self._queue_ = "ended", []
        if self._heads_:
            self._heads_, self._faded_from_ = [Playhead(self._heads_[-1].name)], {}
            if not keep_state:
                self._pose_()

    def seek(self, seconds: float) -> None:
        """Jump to a time and show it at once. The calls that it jumps over are not made."""
        check_seconds(seconds, "the time to seek")
        head = self._last_("seek")
        time = min(float(seconds), self.current_animation_length)
        self._heads_[-1] = replace(head, time=time, arrived=True, reached={})
        if self._state_ == "ended":
            self._state_ = "paused"
        self._pose_()

    def is_playing(self) -> bool:
        """False while it is paused, and once it has ended."""
        return self._state_ == "playing"

    def has_animation(self, name: str) -> bool:
        """Whether `animations` has that name."""
        return name in self.animations

    # Starting

    @classmethod
    def _validate_(cls, values: Mapping[str, Any]) -> None:
        super()._validate_(values)
        check_fields(values, speed_scale=_SPEED, playback_default_blend_time=between(0, 3600))

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        if what == "ready" and not self._heads_:
            self._autoplay_()

    def _autoplay_(self) -> None:
        """A name that is wrong is reported on each frame, and plays as soon as it is right."""
        if self.autoplay and self._inside_:
            self._begin_(self.autoplay, -1 if self._heads_ else 0, 1.0, False, [])
            self._pose_()
            self.animation_started.emit(self.autoplay)

    def _begin_(
        self, name: str, fade: float, speed: float, from_end: bool, queue: list[str]
    ) -> None:
        fade = self.playback_default_blend_time if fade == -1 else fade
        check_seconds(fade, "a blend time")
        at_end = from_end or speed * self.speed_scale < 0
        time = length_of(self._find_(name)) if at_end and name in self.animations else 0.0
        if not fade or self._state_ == "ended":
            self._heads_, self._faded_from_ = [], {}
        self._heads_.append(Playhead(name, time, float(speed), fade=float(fade)))
        self._state_, self._queue_ = "playing", queue
        self._started_on_ = self._tree_.frame if self._tree_ else -1

    def _last_(self, verb: str) -> Playhead:
        if not self._heads_:
            raise GraftwoodError(f'"{self._name_}" has nothing to {verb} yet. Call play("name").')
        return self._heads_[-1]

    def _find_(self, name: str) -> Animation:
        animation = self.animations.get(name)
        if animation is None:
            advice = suggest(str(name), self.animations) or " Add it to its animations."
            raise GraftwoodError(f'there is no animation "{name}".{advice}')
        if not isinstance(animation, Animation):
            raise GraftwoodError(f'"{name}" must be an Animation(...), not {animation!r:.60}.')
        return animation

    # Playing

    def _advance_(self, dt: float) -> None:
        if self._state_ != "playing" or self._tree_ is None:
            return
        if not -100 <= self.speed_scale <= 100:
            check_fields({"speed_scale": self.speed_scale}, speed_scale=_SPEED)
        left: float | None = 0.0 if self._started_on_ == self._tree_.frame else dt
        if left and self._heads_[-1].fade:
            self._fade_(left)
        while left is not None:
            left = self._play_on_(self._heads_[-1], left)

    def _fade_(self, dt: float) -> None:
        """The animations that are fading out go on moving, but call nothing."""
        for head in self._heads_[:-1]:
            animation, left = self.animations.get(head.name), dt
            while animation and (over := self._move_(head, animation, left)) is not None:
                if animation.loop_mode == "none":
                    break
                _turn(head, animation)
                left = over
        for head in list(self._heads_):
            head.age += dt * abs(self.speed_scale)
            if head.fade and head.age + ROUNDING >= head.fade:
                head.fade = 0.0
                del self._heads_[: [each is head for each in self._heads_].index(True)]
        if not self._heads_[-1].fade:
            self._faded_from_ = {}

    def _move_(self, head: Playhead, animation: Animation, dt: float) -> float | None:
        """Go on for `dt`. If that reaches an end, stop there and give the time left over."""
        length = length_of(animation)
        rate = self.speed_scale * (-head.speed if head.returning else head.speed)
        head.time = min(head.time, length)
        room = length - head.time if rate > 0 else head.time
        if not rate or abs(rate) * dt + ROUNDING < room:
            head.time += rate * dt
            return None
        head.time = length if rate > 0 else 0.0
        return max(0.0, dt - room / abs(rate))

    def _play_on_(self, head: Playhead, dt: float) -> float | None:
        """Play as far as the next end. Gives the time left over, if there is more to play."""

        def goes_on(state: str) -> bool:  # what is called may play, seek or stop
            return self._state_ == state and self._heads_[-1] is head

        try:
            animation = self._find_(head.name)
        except GraftwoodError as error:  # an edit took it away, and another may bring it back
            self._report_(absence(self, error))
            return None
        start, arrived, head.arrived = head.time, head.arrived, False
        left = self._move_(head, animation, dt)
        self._pose_()
        for call in _passed(animation.calls, start, head.time, arrived) if animation.calls else ():
            if self._heads_[-1] is head:
                self._call_(head.name, call)
        if left is None or not goes_on("playing"):
            return None
        if head.fade and animation.loop_mode == "none":
            return None  # it is shorter than its fade, and would be left half shown
        if animation.loop_mode != "none" and not self._queue_:
            _turn(head, animation)
            self.animation_looped.emit(head.name)
            return left if goes_on("playing") else None
        self._state_ = "ended"
        self.animation_finished.emit(head.name)
        if not (goes_on("ended") and self._queue_):
            return None
        name = self._queue_[0]
        self._begin_(name, -1, 1.0, False, self._queue_[1:])
        ended, head = head, self._heads_[-1]
        self.animation_changed.emit(ended.name, name)
        self.animation_started.emit(name)
        return left if left and goes_on("playing") and length_of(animation) else None

    def _pose_(self) -> None:
        """Write each track's value. The last animation lies over those that are fading out."""
        mixed: dict[str, tuple[Channel, Any]] = {}
        for head in list(self._heads_):
            if not isinstance(animation := self.animations.get(head.name), Animation):
                continue
            loop = length_of(animation) if animation.loop_mode == "linear" else 0.0
            for path, track in animation.tracks.items():
                if (channel := self._channel_(head.name, path, track)) is None:
                    continue
                if channel.glides:
                    value = channel.sample(head.time, loop)
                    if head.fade:
                        under = mixed[path][1] if path in mixed else self._before_(path, channel)
                        with suppress(GraftwoodError):  # such as from None
                            value = blend(under, value, head.age / head.fade)
                    mixed[path] = channel, value
                elif head is self._heads_[-1] and (index := channel.last_key(head.time)) >= 0:
                    mixed.pop(path, None)
                    if head.reached.get(path) != (key := (index, track.keys[index][1])):
                        head.reached[path] = key
                        mixed[path] = channel, channel.values[index]
        for channel, value in mixed.values():
            channel.write(value if type(value) is float else fresh(value))

    def _before_(self, path: str, channel: Channel) -> Any:
        """What a field fades from if no earlier animation has a track for it."""
        if path not in self._faded_from_:
            self._faded_from_[path] = fresh(read_property(channel.node, channel.path))
        return self._faded_from_[path]

    def _channel_(self, name: str, path: str, track: AnimationTrack) -> Channel | None:
        """A track that is wrong is reported and left out, and the others play."""
        kept = self._channels_.get((name, path))
        try:
            node = target_of(self, split_path(path)[0])
            if not (kept and kept.track is track and kept.node is node and kept.cls is type(node)):
                kept = channel_for(self, path, track, runtime_of(self.game).tree.catalog)
                if kept:
                    self._channels_[name, path] = kept
            return kept
        except GraftwoodError as error:
            self._report_(fault_in(self, name, path, error))
            return None

    def _call_(self, name: str, call: AnimationCall) -> None:
        try:
            callback = callback_for(self, call)
        except GraftwoodError as error:
            self._report_(fault_in(self, name, call, error))
            return
        if callback:
            runtime_of(self.game).tree.call(callback)

    def _report_(self, problem: Problem) -> None:
        runtime_of(self.game).problems.add(problem)


def _turn(head: Playhead, animation: Animation) -> None:
    """Start the next pass of a loop."""
    if animation.loop_mode == "pingpong":
        head.returning = not head.returning
    else:
        head.time, head.arrived, head.reached = length_of(animation) - head.time, True, {}


def _passed(
    calls: tuple[AnimationCall, ...], start: float, end: float, from_start: bool
) -> list[AnimationCall]:
    """The calls on the way from `start` to `end`, in the order in which they are met."""
    way = -1 if end < start else 1
    least, most = (-ROUNDING if from_start else ROUNDING), abs(end - start) + ROUNDING
    due = [call for call in calls if least < (call.time - start) * way <= most]
    return sorted(due, key=lambda call: call.time * way)
