"""A body that runs behaviours: two slots, a timer, a force move, a sequence and conditions."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from graftwood.base.problems import GraftwoodError
from graftwood.overworld.behaviors import Behaviors
from graftwood.overworld.body import Body, Target, point_of
from graftwood.overworld.guides import guides_of
from graftwood.overworld.hooks import Slot
from graftwood.overworld.moves import OVERSHOOT, ForceMove, steer
from graftwood.overworld.player import Player
from graftwood.overworld.vector import Vector3, checked
from graftwood.overworld.world import Overworld, is_live
from graftwood.scene.callbacks import Callback
from graftwood.scene.clock import DT, frames, to_frames
from graftwood.scene.fields import transient
from graftwood.scene.node import Node

if TYPE_CHECKING:
    from graftwood.drawing.canvas import Canvas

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

    kind: Literal["enemy", "npc", "semi_npc", "object"] = "enemy"
    default_behavior: str | int = ""
    default_frequency: float | None = None
    in_range_behavior: str | int = ""
    in_range_frequency: float | None = None
    radius: float = 4.0
    radius_limit: float = 8.0
    body_radius: float = 0.5
    always_active: bool = False

    alive: bool = True
    active: bool = True
    in_range: bool = False
    attacking: bool = False
    action_timer: float = 0.0
    touch_cooldown: int = 0
    force_move: ForceMove | None = None
    conditions: dict[str, int] = {}

    _next: Callback | None = None
    _wait: int = 0
    """Frames until `_next`; 0 while it waits for the force move."""
    _slotted: tuple[str, str] = ("", "")
    _running: str = ""
    _leashed: bool = False
    _written: tuple[str | int, str | int] | None = transient(None)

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
        if self.in_range and self._slotted[1]:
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
        return self._slotted[SLOTS.index(slot)]

    def run_behavior(self, behavior: str | int, frequency: float | None = None) -> None:
        """Run another behaviour for this frame, as a variant does its base."""
        behaviors = self.game._tree.service(Behaviors)
        given = self._frequency(self.slot) if frequency is None else frequency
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
            self._next, self._wait = Callback.of(then), 0
        spot = point + way * OVERSHOOT
        limit = None if timeout is None else to_frames(timeout)
        self.force_move = ForceMove(point, spot, float(multiplier), limit, then is not None)
        self.heading = way if any(way) else self.heading
        self.animation, self._walked = "walk", False

    def walk(
        self, direction: Sequence[float], speed: float | None = None, animation: str = "walk"
    ) -> None:
        self.force_move = None
        super().walk(direction, speed, animation)

    def stop(self) -> None:
        """Cancel the force move, and stand."""
        self.force_move = None
        super().stop()

    def leash(self) -> None:
        """Let this frame's movement end no further than `radius_limit` from `home`."""
        self._leashed = True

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
        return self._next is not None

    def wait(self, seconds: float, then: Callable[..., Any] | Callback, *args: Any) -> None:
        """Run no behaviour until the step `then(actor, *args)` has run, so much later.

        The sequence goes on for as long as each step sets up another.
        """
        self._next, self._wait = Callback.of(then, *args), to_frames(seconds)

    def end_sequence(self) -> None:
        """Drop any step to come. The actor stops, and is no longer attacking."""
        self._next, self._wait, self._running = None, 0, ""
        self.attacking, self.sprite_angle, self.animation = False, None, "idle"
        self.stop()

    # Conditions and contact

    def add_condition(self, name: str, seconds: float) -> bool:
        """Keep an enemy from acting for a time. Says whether the condition took hold."""
        hook, length = self.game.hook, to_frames(seconds)
        if self.kind != "enemy" or not self.alive:
            return False
        if hook.resists_condition(key=name, actor=self, condition=name):
            return False
        self.conditions[name] = length
        self.end_sequence()
        self._find_traits()
        hook.on_condition_added(key=name, actor=self, condition=name)
        return True

    def remove_condition(self, name: str) -> None:
        if self.conditions.pop(name, None) is not None:
            self.animation = "idle"
            self._find_traits()
            self.game.hook.on_condition_ended(key=name, actor=self, condition=name)

    def touch(self, player: Player, ranged: bool = False) -> None:
        """Make contact from wherever it is, as a blow or a shot does."""
        ready = self.kind == "enemy" and self.alive and self.age > 20 and self.touch_cooldown <= 0
        halted = self.game.paused or self.world.in_cutscene
        if ready and not halted and player.invulnerable <= 0 and player.interior == self.interior:
            self.game.hook.on_contact(actor=self, player=player, ranged=ranged)

    # A life

    def _notify(self, what: Literal["enter", "restore", "ready", "exit"]) -> None:
        super()._notify(what)
        if what == "ready":
            self.path = [checked(point, "a waypoint") for point in self.path]
            if self.kind == "npc" and self.radius < 1.75:
                self.radius += 0.35
            self._follow_slots()
        elif what == "restore" and (any(self._slotted) or self.conditions):
            self._find_traits()

    def _advance(self, dt: float) -> None:
        world = self.world
        player = world.player
        self.age += 1
        if self._written != (self.default_behavior, self.in_range_behavior):
            self._follow_slots()
        if self.conditions:
            self._run_conditions()
        depth = self._depth(world, player)
        self.active = depth < 25 or (self.age < 50 and depth < math.inf)
        reach = self.body_radius + CONTACT_REACH
        if self.active and player and math.dist(self.place, player.place) <= reach:
            self.touch(player)
        halted = world.director is not None and world.in_cutscene
        if self.active:
            walked = self._walked
            if walked:
                self._vx = self._vz = 0.0
                self._walked = False
            if (
                self.alive
                and not self.conditions
                and (not halted or "ignores_pause" in self.traits)
            ):
                if self._next:
                    self._go_on()
                elif self.kind == "enemy" or (self.kind != "object" and depth < 20):
                    self._behave()
            self._travel(walked)
        elif self.force_move or self._vx or self._vz:
            self.stop()
        if self.age % 3 == 0 and not halted:
            self._sense(player)
        if self.touch_cooldown > 0:
            self.touch_cooldown -= 1

    def _depth(self, world: Overworld, player: Player | None) -> float:
        """How far it is from the camera: 0 if that does not matter, and infinite out of view."""
        if self.always_active or "always_active" in self.traits:
            return 0.0
        if player and player.interior != self.interior:
            return math.inf
        if world._view is None:
            return 0.0
        (x, y, z), (left, top, right, bottom, eye) = self.place, world._view
        return z - eye if left <= x <= right and top <= -y - z <= bottom else math.inf

    def _behave(self) -> None:
        slot = self.slot if self.in_range else "default"
        name = self._slotted[slot == "in_range"]
        if name != self._running:
            if self._running and self.animation != "walk":
                self.animation = "idle"
            self._running = name
            self.game.hook.on_behavior_started(key=name, actor=self, behavior=name)
        if name and not self._next:
            self.game._tree.service(Behaviors).run(self, name, self._frequency(slot))

    def _go_on(self) -> None:
        """Wait for the next step or take it. With its mod or its subject gone, it is dropped."""
        step, tree = self._next, self.game._tree
        assert step is not None
        if tree._is_away(step) or any(isinstance(a, Node) and not is_live(a) for a in step.args):
            self.end_sequence()
        elif self._wait > 1:
            self._wait -= 1
        elif self._wait or self.force_move is None:
            self._next, self._wait = None, 0
            tree.call(step, *(() if step.node else (self,)), about=self)
            if self._next is None:
                self.end_sequence()

    def _travel(self, walked: bool) -> None:
        if self.force_move:
            steer(self, self.force_move)
        elif walked and not self._walked and self.animation == "walk":
            self.animation = "idle"
        dx, dz = self._vx * DT, self._vz * DT
        if self._leashed:
            self._leashed = False
            x, y, z = self.place
            end = self.leashed((x + dx, y, z + dz))
            dx, dz = end.x - x, end.z - z
        self._move(dx, dz)

    def _sense(self, player: Player | None) -> None:
        near = (
            player is not None
            and player.interior == self.interior
            and math.dist(self.place, player.place) < self.radius
        )
        if near and not self.conditions:
            self.in_range = True
            if self.active and self.alive and self.kind != "object":
                self.game.hook.on_player_in_range(key=self._slotted, actor=self, player=player)
        elif self.in_range and not near:
            self.in_range = False
            if self.kind == "enemy" and self.alive and not self.conditions and not self._next:
                self.stop()
                self.animation = "idle"
                self.show_emote("question", frames(70))

    def _run_conditions(self) -> None:
        for name in [name for name, left in self.conditions.items() if left <= 0]:
            self.remove_condition(name)
        for name in list(self.conditions):
            if not self.game.hook.do_condition(key=name, actor=self) and name in self.conditions:
                self.conditions[name] -= 1

    def _frequency(self, slot: Slot) -> float | None:
        return self.in_range_frequency if slot == "in_range" else self.default_frequency

    def _follow_slots(self) -> None:
        """Tell the behaviours that have left or entered a slot since this last looked."""
        hook, behaviors = self.game.hook, self.game._tree.service(Behaviors)
        self._written = (self.default_behavior, self.in_range_behavior)
        default, in_range = map(behaviors.name_of, self._written)
        before, self._slotted = self._slotted, (default, in_range)
        for slot, old, new in zip(SLOTS, before, self._slotted, strict=True):
            behaviors.check(self, new)
            if old != new and self.kind != "object":
                if old:
                    hook.on_slot_left(key=old, actor=self, slot=slot)
                if new:
                    frequency = behaviors.frequency_of(new, self._frequency(slot))
                    hook.on_slot_entered(key=new, actor=self, slot=slot, frequency=frequency)
        if before != self._slotted:
            ignored = "ignores_pause" in self.traits
            self._find_traits()
            if ignored and "ignores_pause" not in self.traits:
                self.process_mode = "inherit"

    def _find_traits(self) -> None:
        world = self.world
        names = (*self._slotted, *self.conditions)
        self.traits = tuple(trait for name in names for trait in world.get_traits(name))
        if "ignores_pause" in self.traits:
            self.process_mode = "always"
        if "solid" in self.traits:
            world._solids[self] = None
        else:
            world._solids.pop(self, None)
        self.queue_redraw()

    def _stays_up(self, x: float, z: float) -> bool:
        """Nor does it sink for want of the mod that made it float."""
        knows = self.game._tree.service(Behaviors).knows
        return super()._stays_up(x, z) or not all(map(knows, filter(None, self._slotted)))

    def _fall_off(self) -> None:
        if self._next:
            self.end_sequence()
        super()._fall_off()

    def _inspect(self) -> dict[str, object]:
        return guides_of(self)

    def _draw_figure(self, canvas: "Canvas") -> None:
        if not self.game.hook.draw_actor(actor=self, canvas=canvas):
            super()._draw_figure(canvas)
        self.game.hook.draw_over_actor(actor=self, canvas=canvas)
