"""The hooks of the overworld, in the order in which an actor meets them.

An actor's frame is: conditions, contact, its behaviour or the next step of its sequence,
movement, and last whether the player is in range.

A behaviour is keyed by its name in snake case, however a scene spelt or numbered it. An
implementation takes only the arguments that it needs.
"""

from typing import TYPE_CHECKING, Literal

from graftwood import Canvas, hookspec
from graftwood.overworld.guides import is_facts

if TYPE_CHECKING:
    from graftwood.overworld.actor import Actor
    from graftwood.overworld.player import Player

Slot = Literal["default", "in_range"]


# Behaviours


@hookspec(combine="one")
def do_behavior(actor: "Actor", player: "Player", frequency: float) -> None:
    """Act for one frame. The key is the behaviour, and implementing a key is what creates one.

    `key=("wander", 5)` also gives it a number. Of two mods with one key the later wins, and a
    wrapper runs around it. `frequency` is the number in the slot, for the behaviour to interpret.
    If the slot has none, it is the implementation's own default for that argument, or else 0.

    It runs while the actor is active and alive, with no condition, sequence, cutscene or pause.
    If it takes `player` and there is none, the actor stops instead.
    """


@hookspec
def get_traits() -> str | tuple[str, ...] | None:
    """Name what holds of any actor that has this behaviour in a slot, or has this condition.

    The key is the behaviour or the condition. Mods may make up traits, and test for them with
    `name in actor.traits`. The kit acts on these:

    - "always_active": it runs out of view.
    - "ignores_pause": it runs through pauses and cutscenes.
    - "floats": it rides at the water's level, and water is ground to it.
    - "solid": others bump into it, and can stand on it.
    """


@hookspec(keys="do_behavior")
def on_slot_entered(actor: "Actor", slot: Slot, frequency: float) -> None:
    """Set an actor up for a behaviour that was put in a slot. The key is the behaviour.

    Runs when the actor spawns, and on the frame after code or an edit changes the slot. It does
    not run after a load, a rewind or a reload that leaves the slot as it was.
    """


@hookspec(keys="do_behavior")
def on_slot_left(actor: "Actor", slot: Slot) -> None:
    """Undo `on_slot_entered`. The key is the behaviour that another is about to replace."""


@hookspec(keys="do_behavior")
def on_behavior_started(actor: "Actor", behavior: str) -> None:
    """React to a behaviour taking over, just before it runs. The key is the behaviour.

    It takes over from the other slot, from a sequence or a condition that has ended, or at spawn.
    """


# Conditions: named states, such as a stun, that keep an actor from acting for a time


@hookspec(combine="first")
def resists_condition(actor: "Actor", condition: str) -> bool | None:
    """Return True to make `actor.add_condition` do nothing. The key is the condition."""


@hookspec
def on_condition_added(actor: "Actor", condition: str) -> None:
    """React to a condition, once it has stopped the actor. The key is the condition."""


@hookspec(combine="first")
def do_condition(actor: "Actor") -> bool | None:
    """Apply a condition for one frame. The key is the condition.

    Return True to keep this frame from counting toward its end.
    """


@hookspec
def on_condition_ended(actor: "Actor", condition: str) -> None:
    """React to a condition running out or being removed. The key is the condition."""


# The player


@hookspec(combine="first", keys=())
def on_contact(actor: "Actor", player: "Player", ranged: bool) -> bool | None:
    """Decide what comes of an enemy touching the player. Return True to leave out the rest.

    Runs on each frame that they touch, and for `actor.touch(player)`, where `ranged` marks a
    shot. It does not run for an enemy that is dead, up to 20 frames old or under
    `touch_cooldown`, for an invulnerable player, or in a pause or a cutscene.
    """


@hookspec(keys="do_behavior")
def on_player_in_range(actor: "Actor", player: "Player") -> None:
    """React to each test that finds the player in range, which is every third frame.

    The keys are the behaviours in both slots, so this reaches one that is not running. It does
    not run for an actor that is inactive or dead, or has a condition.
    """


# Drawing. These run only with a window, and must change no state.


@hookspec(combine="first", keys=())
def draw_actor(actor: "Actor", canvas: "Canvas") -> bool | None:
    """Draw something in place of the actor's figure, and return True. The origin is its feet.

    Call `actor.queue_redraw()` when what this draws changes. `actor.draw_clip` does so itself.
    """


@hookspec(keys=())
def draw_over_actor(actor: "Actor", canvas: "Canvas") -> None:
    """Draw on top of the actor's figure, and beneath its emote."""


@hookspec(keys="do_behavior", answer=(is_facts, "a dict of values by label"), lenient=True)
def inspect_actor(actor: "Actor") -> dict[str, object] | None:
    """Tell the inspector more about an actor, by label. The keys are the behaviours in its slots.

    Text and numbers are listed, a `Vector3` is pointed at, and a list of them is outlined.
    So is all that a node's `_inspect` may give: a `Vector2`, a node, or a list of outlines.
    """
