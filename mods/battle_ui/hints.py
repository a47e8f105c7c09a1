"""The words of the HUD: what to do next, and what is under the cursor."""

from graftwood.tactics import CellState, Entity, Status

from .controls import Controls
from .theme import BLUE, GOLD, GREY, RED, WHITE, name_of

Line = tuple[str, str]
LASTING = 99
"""More stacks than this are not worth a number."""


def advice(controls: Controls, hovered: int | None) -> Line:
    """One line over the buttons. `hovered` is the button under the mouse."""
    battle, hero, ability, cursor = (
        controls.battle,
        controls.hero,
        controls.ability,
        controls.cursor,
    )
    if battle.team == "enemy":
        can_block = battle.actor and "battle_blocking" in battle.game.mods
        return "Block: click or press Space just before the ring closes." if can_block else "", BLUE
    if hero is None or not controls.is_choosing:
        return "", WHITE
    if hovered and hovered <= len(controls.abilities):
        ability, cursor = controls.abilities[hovered - 1], None
    if ability:
        no_target = "" if ability.targets() else "No target from here."
        why = ability.why_unusable() or no_target or (ability.why_not_at(cursor) if cursor else "")
        return f"{ability.describe()}  {why}".strip(), GOLD if why else WHITE
    if route := controls.route():
        slide = len(route.trail) - len(route.steps)
        cost = f"Walk here for {route.cost} of {hero.points} points"
        return f"{cost}{f', and slide {slide}' if slide else ''}.", WHITE
    options = ["a blue cell to walk to"] * (hero.points > 0) + ["an ability"] * (not hero.acted)
    return f"{name_of(hero)}: pick {' or '.join(options)}. Tab is the next hero.", WHITE


def about_cursor(controls: Controls) -> list[Line]:
    grid, cursor, lines = controls.battle.grid, controls.cursor, []
    if cursor and (entity := grid.entity_at(cursor)):
        lines += _about_entity(entity)
    if cursor and (state := grid.state_at(cursor)):
        lines += _about_state(state)
    return [line for line in lines if line[0]]


def stacks_of(status: Status) -> str:
    return str(status.stacks) if 1 < status.stacks <= LASTING else ""


def _about_entity(entity: Entity) -> list[Line]:
    color = RED if entity.team == "enemy" else GOLD
    lines = [(f"{name_of(entity)}  {entity.hp}/{entity.max_hp}", color)]
    for status in entity.statuses:
        title = f"{status.title or status.name} {stacks_of(status)}".strip()
        lines.append((f"{title}: {status.description}".strip(": "), GREY))
    return lines


def _about_state(state: CellState) -> list[Line]:
    turns = "lasts" if state.turns is None else f"{state.turns} turn{'s' * (state.turns > 1)}"
    owner = f", by {name_of(state.owner)}" if state.owner else ""
    title = state.title or type(state).__name__
    return [(f"{title}: {turns}{owner}", BLUE), (state.description, GREY)]
