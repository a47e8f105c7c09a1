"""The words of the HUD: what to do next, and what is under the cursor."""

from graftwood.tactics import CellState, Entity, Unit
from mods.battle_abilities import Ability

from .controls import Controls
from .preview import Preview, preview_of
from .theme import BLUE, GOLD, GREY, RED, WHITE, key_of, name_of, stacks_of

Line = tuple[str, str]
HARD_MODE = (
    "On hard, your attacks deal 1 less, and Cenn and Pisci throw faster and heal more.",
    WHITE,
)


def advice(controls: Controls, hovered: int | None = None) -> Line:
    """One line over the buttons. `hovered` is the button under the mouse."""
    battle, hero, ability, game = controls.battle, controls.hero, controls.ability, controls.game
    if battle.team == "enemy" and battle.actor and (key := key_of(game, "battle_block")):
        return f"To block, click or press {key} as the ring closes.", BLUE
    if hero is None or not controls.is_choosing:
        return "", WHITE
    preview = preview_of(controls)
    if hovered is not None and hovered > len(controls.abilities):
        waiting = list(map(name_of, controls.waiting()))
        return (f"Yet to act: {', '.join(waiting)}.", GOLD) if waiting else ("All done.", WHITE)
    if hovered and controls.abilities[hovered - 1] is not ability:
        return _about_ability(controls.abilities[hovered - 1], Preview())
    if ability:
        return _about_ability(ability, preview)
    if preview.steps:
        cost = f"Walk for {preview.cost} of {hero.points} point{'s' * (hero.points > 1)}"
        slide = f", then slide {len(preview.carried)}" if preview.carried else ""
        landing, color = _about_landing(preview)
        return f"{cost}{slide}. {landing}".strip(), color
    return _what_next(controls, hero), WHITE


def question(controls: Controls) -> list[Line]:
    """What is asked before a turn ends with actions left."""
    *others, last = [name_of(hero) for hero in controls.waiting()] or ["Nobody"]
    who = f"{', '.join(others)} and {last} have" if others else f"{last} has"
    end, back = (key_of(controls.game, name) for name in ("battle_end_turn", "battle_move"))
    return [
        (f"{who} yet to act. End the turn?", GOLD),
        (f"Press {end} or End turn again to end it, or {back} to play on.", WHITE),
    ]


def _what_next(controls: Controls, hero: Unit) -> str:
    game = controls.game
    if not controls.waiting():
        return f"All have acted. Walk, or press {key_of(game, 'battle_end_turn')} to end the turn."
    options = ["a blue cell to walk to"] * (hero.points > 0) + ["an ability"] * (not hero.acted)
    key = key_of(game, "battle_next_hero")
    return f"{name_of(hero)}: pick {', or '.join(options)}. {key} picks the next hero."


def _about_ability(ability: Ability, preview: Preview) -> Line:
    why = ability.why_unusable() or (preview.refusal if ability.targets() else "No target here.")
    landing, color = _about_landing(preview)
    return f"{ability.describe()}  {why or landing}".strip(), GOLD if why else color


def _about_landing(preview: Preview) -> Line:
    state = preview.mover.grid.state_at(preview.end) if preview.mover and preview.end else None
    if state is None:
        return "", WHITE
    return f"Ends on: {_title_of(state)}.", GOLD if state.danger > 0 else WHITE


def about_cursor(controls: Controls) -> list[Line]:
    grid, cursor, lines = controls.battle.grid, controls.cursor, []
    if cursor and (entity := grid.entity_at(cursor)):
        lines += _about_entity(entity)
    if cursor and (state := grid.state_at(cursor)):
        lines += _about_state(state)
    return [line for line in lines if line[0]]


def _about_entity(entity: Entity) -> list[Line]:
    color = {"enemy": RED, "player": GOLD}.get(entity.team or "", WHITE)
    traits = ["Blocks sight."] * entity.opaque + ["Cannot be pushed."] * entity.immovable
    lines = [(f"{name_of(entity)}  {entity.hp}/{entity.max_hp}", color)]
    about = entity.description if isinstance(entity.description, str) else ""  # a mod's own name
    if isinstance(power := getattr(entity, "power", None), int):
        traits.insert(0, f"Hits for {power}, and walks {entity.stat('speed')}.")
    lines += [(about, WHITE), (" ".join(traits), GREY)]
    for status in entity.statuses:
        title = f"{status.title or status.name} {stacks_of(status)}".strip()
        source = f", by {name_of(status.source)}" if status.source not in (None, entity) else ""
        lines += [(title + source, "#f9bfd0"), (status.description, GREY)]
    return lines


def _about_state(state: CellState) -> list[Line]:
    turns = "for good" if state.turns is None else f"{state.turns} turn{'s' * (state.turns > 1)}"
    owner = f", by {name_of(state.owner)}" if state.owner else ""
    return [(f"{_title_of(state)}: {turns}{owner}", BLUE), (state.description, GREY)]


def _title_of(state: CellState) -> str:
    return state.title or type(state).__name__
