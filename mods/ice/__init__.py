"""Freezing an enemy solid (OW-18)."""

from graftwood import AnimatedSprite, Canvas, frames, hookimpl
from graftwood.overworld import Actor

SHEET = "art_cast:ice.json"


def freeze(actor: Actor, boosted: bool = False) -> bool:
    """Says whether the ice took hold. It never shortens a freeze."""
    length = max(600 if boosted else 300, actor.conditions.get("frozen", 0))
    if not actor.add_condition("frozen", frames(length)):
        return False
    actor.remove_condition("dizzy")
    actor.show_emote("")
    return True


@hookimpl("do_condition", key="frozen")
def stay_frozen(actor: Actor) -> bool:
    """The count stands still in the air, and on icy ground."""
    actor.leash()
    return not actor.grounded or actor.world.get_ground(actor.place).name == "ice"


@hookimpl("on_condition_ended", key="frozen")
def thaw(actor: Actor) -> None:
    actor.add_condition("thawing", frames(1))
    actor.hop()
    actor.play_cue("thaw")
    actor.add_child(
        AnimatedSprite(sheet=SHEET, animation="shatter", y=-14, free_when_finished=True)
    )


@hookimpl("get_traits", key="frozen")
def is_a_block() -> str:
    return "solid"


@hookimpl("resists_condition", key="dizzy")
@hookimpl("on_contact", priority=1)
def is_frozen(actor: Actor) -> bool | None:
    """A block of ice neither reels nor fights."""
    return "frozen" in actor.conditions or None


@hookimpl
def draw_actor(actor: Actor, canvas: Canvas) -> bool | None:
    if "frozen" not in actor.conditions:
        return None
    actor.draw_clip(canvas, actor.sheet, "hurt", since=actor.age, flip=not actor.facing_right)
    return True


@hookimpl
def draw_over_actor(actor: Actor, canvas: Canvas) -> None:
    if "frozen" in actor.conditions:
        actor.draw_clip(canvas, SHEET, "cracked" if actor.conditions["frozen"] < 60 else "idle")
