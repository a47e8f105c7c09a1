"""Numbers, sounds and flinches for what the rules do, whoever caused it."""

from graftwood import AudioStreamPlayer, Node2D, hookimpl
from graftwood.tactics import Battle, Blow, CellState, Entity, Status

from . import show

_STEP_SOUNDS = {"walk": "step", "push": "push", "slide": "slide"}


@hookimpl
def on_damage(battle: Battle, entity: Entity, blow: Blow) -> None:
    if not show.is_watched(entity):
        return
    if blow.is_attack:
        if blow.critical:
            show.popup(entity, "Critical!", "#ffd75e")
        show.popup(entity, f"-{blow.amount}", "#ff8a70" if entity.team == "player" else "#ffd75e")
        show.effect(entity, "hit", show.offset(entity, 0, 0.8))
        show.shake(entity, 3 if blow.critical else 1, 0.15)
    else:
        show.popup(entity, f"{blow.cause} -{blow.amount}", "#f79a3e")
    is_fire = blow.cause.startswith("Burn")
    show.sound(entity, "burn" if is_fire else "hit", delay=battle.proc_delay)
    show.strike_pose(entity, "hurt", 0.3 + battle.proc_delay)


@hookimpl
def on_hit(entity: Entity, blow: Blow) -> None:
    if not blow.amount:
        show.popup(entity, "0", "#adb2bd")


@hookimpl
def on_miss(entity: Entity) -> None:
    show.popup(entity, "Miss", "#adb2bd")
    show.sound(entity, "miss")


@hookimpl
def on_heal(entity: Entity, amount: int) -> None:
    if show.is_watched(entity):
        show.popup(entity, f"+{amount}", "#a9d36a")
        show.effect(entity, "heal", entity.position)
        show.sound(entity, "heal")


@hookimpl
def on_status_gained(entity: Entity, status: Status) -> None:
    show.popup(entity, status.title or status.name, "#f9bfd0")


@hookimpl
def on_death(entity: Entity) -> None:
    if show.is_watched(entity):
        show.effect(entity, "puff", show.offset(entity, 0, 0.6))
        show.sound(entity, "death")


@hookimpl
def on_cell_enter(entity: Entity, cause: str) -> None:
    if cause in _STEP_SOUNDS:
        show.sound(entity, _STEP_SOUNDS[cause])


@hookimpl
def on_cell_state_changed(battle: Battle, new: CellState | None) -> None:
    if new and show.stage_of(battle.grid):
        new.create_tween().tween_property(new, "scale", 1, 0.2, start=0.3, trans="back", ease="out")


@hookimpl
def on_action_end(battle: Battle) -> None:
    if stage := show.stage_of(battle.grid):
        stage.focus = None
        for prop in stage.get_node("Props").get_children():
            is_put_away = isinstance(prop, Node2D) and not prop.visible
            if not is_put_away:
                prop.queue_free()


@hookimpl
def on_battle_end(battle: Battle) -> None:
    if stage := show.stage_of(battle.grid):
        stage.get_node("Music", AudioStreamPlayer).stop()
        show.sound(battle.grid, "win" if battle.result == "won" else "lose")
        for hero in battle.units("player"):
            hero.pose("win" if battle.result == "won" else "hurt")
