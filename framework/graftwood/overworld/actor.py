"""A body that runs behaviours: two slots, a timer, a force move, a sequence and conditions."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

from graftwood import Callback, Canvas, GraftwoodError, Node, Vector2, frames, transient
from graftwood.ai import Outcome
from graftwood.kit import DT, cached, guarded_callback, is_away, is_live, stored, to_frames
from graftwood.overworld import names
from graftwood.overworld.behaviors import Behaviors
from graftwood.overworld.body import Body, Target, point_of
from graftwood.overworld.guides import guides_of
from graftwood.overworld.hooks import Slot
from graftwood.overworld.moves import OVERSHOOT, ForceMove, steer
from graftwood.overworld.navigation import Errand, navigate, way_of
from graftwood.overworld.player import Player
from graftwood.overworld.vector import Vector3, checked
from graftwood.overworld.world import Overworld

SLOTS: tuple[Slot, Slot] = ("default", "in_range")
CONTACT_REACH = 1.1
AIM_BEYOND = 1.5


class Actor(Body):
    """An enemy, a villager or a thing. Fields count in frames, and arguments in seconds.

    - `kind`: only an enemy makes contact or takes conditions, and an object runs no behaviour.
    - `default_behavior`, `in_range_behavior`: each slot holds a behaviour's name or number, and
      has a frequency; None leaves that to the behaviour. While the in-range slot is empty, the
      default one goes on.
    - `radius`: how near the player is in range. `body_radius`: how wide it is, for contact.
    - `radius_limit`: the length of its leash, which is tied at `home`.
    - `always_active`: it runs even when out of view.
    - `conditions`: the frames left of each. With any, it runs no behaviour.
    - `speed_multiplier`, `wander_radius`, `teleport_radius`, `yaw`, `path`, `attack_style`:
      settings that behaviours share.
    """

    _added_ = {"navigate_to": "0.2"}

    kind: Literal["enemy", "npc", "semi_npc", "object"] = "enemy"
    default_behavior: str | int = ""
    default_frequency: float | None = None
    """The number that the default behaviour gets."""
    in_range_behavior: str | int = ""
    in_range_frequency: float | None = None
    """The number that the in-range behaviour gets."""
    radius: float = 4.0
    radius_limit: float = 8.0
    body_radius: float = 0.5
    always_active: bool = False

    alive: bool = True
    """While it is off, it runs no behaviour and makes no contact."""
    active: bool = True
    """Whether it is near enough to the picture to run. The kit sets this."""
    in_range: bool = False
    """Whether the player was within `radius` at the last test."""
    attacking: bool = False
    """For behaviours to set during an attack. The end of a sequence clears it."""
    action_timer: float = 0.0
    """Frames, for behaviours to count down with `tick_timer`."""
    touch_cooldown: int = 0
    """The frames for which it makes no contact."""
    force_move: ForceMove | None = None
    """The standing order from `move_to`, if there is one."""
    conditions: dict[str, int] = {}

    _next_: Callback | None = stored(None, "_next")
    _wait_: int = stored(0, "_wait")
    """Frames until `_next_`; 0 while it waits for the force move."""
    _slotted_: tuple[str, str] = stored(("", ""), "_slotted")
    _running_: str = stored("", "_running")
    _leashed_: bool = stored(False, "_leashed")
    _errand_: Errand | None = stored(None, "_errand")
    _written_: tuple[str | int, str | int] | None = transient(None)

    speed_multiplier: float = 1.0
    wander_radius: float = 6.0
    teleport_radius: float = 8.0
    path: list[Vector3] = []
    attack_style: str = ""
    yaw: float = 0.0

    # Behaviours

    @property
    def slot(self) -> Slot:
        """The slot in use."""
        if self.in_range and self._slotted_[1]:
            player = self.world.player
            if player and not player.concealed and player.invulnerable <= 0:
                return "in_range"
        return "default"

    @property
    def behavior(self) -> str:
        """The name of the behaviour in the slot in use."""
        return self.get_behavior(self.slot)

    def get_behavior(self, slot: Slot) -> str:
        """The name of the behaviour in a slot, however it was written there."""
        if slot not in SLOTS:
            raise GraftwoodError(f'a slot is "default" or "in_range", not {slot!r}.')
        return self._slotted_[SLOTS.index(slot)]

    def run_behavior(self, behavior: str | int, frequency: float | None = None) -> None:
        """Run another behaviour for this frame, as a variant does its base."""
        behaviors = cached(self.game, Behaviors)
        given = self._frequency_(self.slot) if frequency is None else frequency
        behaviors.run(self, behaviors.name_of(behavior), given)

    def tick_timer(self) -> bool:
        """Take a frame off `action_timer`. True, and no change, if it is already out."""
        if self.action_timer <= 0:
            return True
        self.action_timer -= 1
        return False

    # Moving

    def move_to(
        self,
        target: Target,
        multiplier: float = 1.0,
        *,
        then: Callable[..., Any] | Callback | None = None,
        timeout: float | None = frames(500),
    ) -> None:
        """Order a force move. With `then` it is part of a sequence, and a wall ends it too.

        If it has not arrived after `timeout` seconds, it is put there.
        """
        point, way = checked(point_of(target), "a target"), self.direction_to(target)
        if then is not None:
            self._next_, self._wait_ = Callback.of(then), 0
        spot = point + way * OVERSHOOT
        limit = None if timeout is None else to_frames(timeout)
        self.force_move = ForceMove(point, spot, float(multiplier), limit, then is not None)
        self.heading = way if any(way) else self.heading
        self.animation, self._walked_ = "walk", False

    def navigate_to(
        self, target: Target, multiplier: float = 1.0, *, within: float = 0.5, hops: bool = False
    ) -> Outcome:
        """Walk the shortest way to a target for this one frame, round walls, water and pits.

        Gives `RUNNING` on the way, `SUCCESS` once it is `within` that flat distance, and `FAILURE`,
        which is false, if there is no way. With `hops` it jumps up ledges.
        """
        return navigate(self, checked(point_of(target), "a target"), multiplier, within, hops)

    def walk(
        self, direction: Sequence[float], speed: float | None = None, animation: str = "walk"
    ) -> None:
        self.force_move = self._errand_ = None
        super().walk(direction, speed, animation)

    def stop(self) -> None:
        """Cancel the force move, and stand."""
        self.force_move = self._errand_ = None
        super().stop()

    def leash(self) -> None:
        """Let this frame's movement end no further than `radius_limit` from `home`."""
        self._leashed_ = True

    def leashed(self, point: Sequence[float]) -> Vector3:
        """A point, pulled back flat to within `radius_limit` of `home`."""
        x, z = point[0] - self.home[0], point[2] - self.home[2]
        length = math.hypot(x, z)
        if length <= self.radius_limit or not length:
            return Vector3(*point)
        share = max(self.radius_limit, 0) / length
        return Vector3(self.home[0] + x * share, point[1], self.home[2] + z * share)

    def aim_at(self, target: Target) -> Vector3:
        """The point 1.5 units beyond a target, at which charges and shots are aimed."""
        return self.direction_to(target) * AIM_BEYOND + point_of(target)

    # Sequences

    @property
    def in_sequence(self) -> bool:
        """Whether it is waiting for a step that `wait` or `move_to` set up."""
        return self._next_ is not None

    def wait(self, seconds: float, then: Callable[..., Any] | Callback, *args: Any) -> None:
        """Run no behaviour until the step `then(actor, *args)` has run, so much later.

        The sequence goes on for as long as each step sets up another.
        """
        self._next_, self._wait_ = Callback.of(then, *args), to_frames(seconds)

    def end_sequence(self) -> None:
        """Drop any step to come. The actor stops, and is no longer attacking."""
        self._next_, self._wait_, self._running_ = None, 0, ""
        self.attacking, self.sprite_angle, self.animation = False, None, "idle"
        self.stop()

    # Conditions and contact

    def add_condition(self, name: str, seconds: float) -> bool:
        """Keep an enemy from acting for a time. Says whether the condition took hold."""
        hook, length = self.game.hook, to_frames(seconds)
        names.check(self.game, "condition", name, names.conditions(self.game))
        if self.kind != "enemy" or not self.alive:
            return False
        if hook.resists_condition(key=name, actor=self, condition=name):
            return False
        self.conditions[name] = length
        self.end_sequence()
        self._find_traits_()
        hook.on_condition_added(key=name, actor=self, condition=name)
        return True

    def remove_condition(self, name: str) -> None:
        """End a condition now, if it has it."""
        if self.conditions.pop(name, None) is not None:
            self.animation = "idle"
            self._find_traits_()
            self.game.hook.on_condition_ended(key=name, actor=self, condition=name)
        else:
            names.check(self.game, "condition", name, names.conditions(self.game))

    def touch(self, player: Player, ranged: bool = False) -> None:
        """Make contact from wherever it is, as a blow or a shot does."""
        ready = self.kind == "enemy" and self.alive and self.age > 20 and self.touch_cooldown <= 0
        halted = self.game.paused or self.world.in_cutscene
        if ready and not halted and player.invulnerable <= 0 and player.interior == self.interior:
            self.game.hook.on_contact(actor=self, player=player, ranged=ranged)

    # A life

    def _notify_(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        super()._notify_(what)
        if what == "ready":
            self.path = [checked(point, "a waypoint") for point in self.path]
            if self.kind == "npc" and self.radius < 1.75:
                self.radius += 0.35
            self._follow_slots_()
        elif what == "restore" and (any(self._slotted_) or self.conditions):
            self._find_traits_()

    def _advance_(self, dt: float) -> None:
        world = self.world
        player = world.player
        self.age += 1
        if self._written_ != (self.default_behavior, self.in_range_behavior):
            self._follow_slots_()
        if self.conditions:
            self._run_conditions_()
        depth = self._depth_(world, player)
        self.active = depth < 25 or (self.age < 50 and depth < math.inf)
        reach = self.body_radius + CONTACT_REACH
        if self.active and player and math.dist(self.place, player.place) <= reach:
            self.touch(player)
        halted = world.director is not None and world.in_cutscene
        if self.active:
            walked = self._walked_
            if walked and not (self._errand_ and self._errand_[2]):
                self._errand_ = None
                self._vx_ = self._vz_ = 0.0
                self._walked_ = False
            if (
                self.alive
                and not self.conditions
                and (not halted or "ignores_pause" in self.traits)
            ):
                if self._next_:
                    self._go_on_()
                elif self.kind == "enemy" or (self.kind != "object" and depth < 20):
                    self._behave_()
            self._travel_(walked)
        elif self.force_move or self._vx_ or self._vz_:
            self.stop()
        if self.age % 3 == 0 and not halted:
            self._sense_(player)
        if self.touch_cooldown > 0:
            self.touch_cooldown -= 1

    def _depth_(self, world: Overworld, player: Player | None) -> float:
        """How far it is from the camera: 0 if that does not matter, and infinite out of view."""
        if self.always_active or "always_active" in self.traits:
            return 0.0
        if player and player.interior != self.interior:
            return math.inf
        if world._view_ is None:
            return 0.0
        (x, y, z), (left, top, right, bottom, eye) = self.place, world._view_
        return z - eye if left <= x <= right and top <= -y - z <= bottom else math.inf

    def _behave_(self) -> None:
        slot = self.slot if self.in_range else "default"
        name = self._slotted_[slot == "in_range"]
        if name != self._running_:
            if self._running_ and self.animation != "walk":
                self.animation = "idle"
            self._running_ = name
            cached(self.game, Behaviors).stop_brains(self, self._slotted_, but=name)
            self.game.hook.on_behavior_started(key=name, actor=self, behavior=name)
        if name and not self._next_:
            cached(self.game, Behaviors).run(self, name, self._frequency_(slot))

    def _go_on_(self) -> None:
        """Wait for the next step or take it. With its mod or its subject gone, it is dropped."""
        step = self._next_
        assert step is not None
        if is_away(self.game, step) or any(
            isinstance(a, Node) and not is_live(a) for a in step.args
        ):
            self.end_sequence()
        elif self._wait_ > 1:
            self._wait_ -= 1
        elif self._wait_ or self.force_move is None:
            self._next_, self._wait_ = None, 0
            guarded_callback(self, step, *(() if step.node else (self,)))
            if self._next_ is None:
                self.end_sequence()

    def _travel_(self, walked: bool) -> None:
        if self.force_move:
            steer(self, self.force_move)
        elif walked and not self._walked_ and self.animation == "walk":
            self.animation = "idle"
        dx, dz = self._vx_ * DT, self._vz_ * DT
        if self._leashed_:
            self._leashed_ = False
            x, y, z = self.place
            end = self.leashed((x + dx, y, z + dz))
            dx, dz = end.x - x, end.z - z
        if self._errand_:
            self._errand_ = *self._errand_[:2], False
        self._move_(dx, dz)

    def _sense_(self, player: Player | None) -> None:
        near = (
            player is not None
            and player.interior == self.interior
            and math.dist(self.place, player.place) < self.radius
        )
        if near and not self.conditions:
            self.in_range = True
            if player and self.active and self.alive and self.kind != "object":
                self.game.hook.on_player_in_range(key=self._slotted_, actor=self, player=player)
        elif self.in_range and not near:
            self.in_range = False
            if self.kind == "enemy" and self.alive and not self.conditions and not self._next_:
                self.stop()
                self.animation = "idle"
                self.show_emote("question", frames(70))

    def _run_conditions_(self) -> None:
        for name in [name for name, left in self.conditions.items() if left <= 0]:
            self.remove_condition(name)
        for name in list(self.conditions):
            if not self.game.hook.do_condition(key=name, actor=self) and name in self.conditions:
                self.conditions[name] -= 1

    def _frequency_(self, slot: Slot) -> float | None:
        return self.in_range_frequency if slot == "in_range" else self.default_frequency

    def _follow_slots_(self) -> None:
        """Tell the behaviours that have left or entered a slot since this last looked."""
        hook, behaviors = self.game.hook, cached(self.game, Behaviors)
        self._written_ = (self.default_behavior, self.in_range_behavior)
        default, in_range = map(behaviors.name_of, self._written_)
        before, self._slotted_ = self._slotted_, (default, in_range)
        behaviors.change_brains(self, before, self._slotted_)
        for slot, old, new in zip(SLOTS, before, self._slotted_, strict=True):
            behaviors.check(self, new)
            if old != new and self.kind != "object":
                if old:
                    hook.on_slot_left(key=old, actor=self, slot=slot)
                if new:
                    frequency = behaviors.frequency_of(new, self._frequency_(slot))
                    hook.on_slot_entered(key=new, actor=self, slot=slot, frequency=frequency)
        if before != self._slotted_:
            ignored = "ignores_pause" in self.traits
            self._find_traits_()
            if ignored and "ignores_pause" not in self.traits:
                self.process_mode = "inherit"

    def _find_traits_(self) -> None:
        world = self.world
        names = (*self._slotted_, *self.conditions)
        self.traits = tuple(trait for name in names for trait in world.get_traits(name))
        if "ignores_pause" in self.traits:
            self.process_mode = "always"
        if "solid" in self.traits:
            world._solids_[self] = None
        else:
            world._solids_.pop(self, None)
        self.queue_redraw()

    def _stays_up_(self, x: float, z: float) -> bool:
        """Nor does it sink for want of the mod that made it float."""
        knows = cached(self.game, Behaviors).knows
        return super()._stays_up_(x, z) or not all(map(knows, filter(None, self._slotted_)))

    def _fall_off_(self) -> None:
        if self._next_:
            self.end_sequence()
        super()._fall_off_()

    def _way_(self) -> list[Vector2]:
        world = self.world
        return [world.to_global(world.project(point)) for point in way_of(self)]

    def _inspect(self) -> dict[str, object]:
        return guides_of(self)

    def _draw_figure(self, canvas: "Canvas") -> None:
        if not self.game.hook.draw_actor(actor=self, canvas=canvas):
            super()._draw_figure(canvas)
        self.game.hook.draw_over_actor(actor=self, canvas=canvas)
