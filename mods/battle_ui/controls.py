"""What the player has picked, and the orders that follow from it."""

from typing import Any

from graftwood import InputEvent, Node2D, Vector2, transient
from graftwood.tactics import Battle, Cell, Entity, Unit
from mods.battle_abilities import Ability
from mods.battle_stage import show

WAYS = {"right": Cell(1, 0), "down": Cell(0, 1), "left": Cell(-1, 0), "up": Cell(0, -1)}
REPEAT_AFTER, REPEAT_EVERY = 18, 6
DEAF_FRAMES = 20
"""At the start of the player's turn, so that a late block is not taken for an order."""
LOOK_AGAIN_EVERY = 30
"""Frames. It catches what `_glance` does not, such as an edit in the inspector."""
BODY_WIDTH = 16
LOWER_BODY = 15
"""The pixels of a fighter, from its feet, that are short of the middle of the cell behind it."""


class Controls(Node2D):
    """A child of the battle. With no `ability` picked, the `cursor` picks where `hero` walks.

    `changed` is true on the frames on which those that show it have anything new to show.
    `is_asking` is true once the player has tried to end the turn while a hero could still act.
    """

    hero: Unit | None = None
    ability: Ability | None = None
    cursor: Cell | None = None
    changed: bool = True
    turn: tuple[int, str] = (0, "")
    turn_age: int = 0
    held_for: int = 0
    is_asking: bool = False
    _seen: tuple[Any, ...] = ()

    @property
    def battle(self) -> Battle:
        battle = self.get_parent()
        assert isinstance(battle, Battle), "Controls is a child of a Battle"
        return battle

    @property
    def is_choosing(self) -> bool:
        battle = self.battle
        is_listening = self.turn == (battle.round, battle.team) and self.turn_age >= DEAF_FRAMES
        return is_listening and battle.awaits_orders and not battle.scripted

    @property
    def abilities(self) -> list[Ability]:
        return self.hero.get_children(Ability) if self.hero else []

    def _restore(self) -> None:
        self._drop_what_has_gone()

    def _drop_what_has_gone(self) -> None:
        if self.hero and self.hero not in self.battle.units("player"):
            self.hero = None
        if self.ability and self.ability not in self.abilities:
            self.ability = None

    def _process(self, dt: float) -> None:
        battle = self.battle
        self._drop_what_has_gone()
        self.turn_age += 1
        if self.turn != (battle.round, battle.team):
            self.turn, self.turn_age, self.cursor = (battle.round, battle.team), 0, None
            self.select(None)
        if battle.awaits_orders and (self.hero is None or not has_options(self.hero)):
            self.next_hero(unacted_first=True)
        self.is_asking &= self.is_choosing and self.ability is None
        if self.is_choosing:
            self._repeat_held_key()
            if self.hero is None or not has_options(self.hero):
                battle.end_turn()
        seen, self._seen = self._seen, self._glance()
        self.changed = seen != self._seen or battle.clock % LOOK_AGAIN_EVERY == 0

    def _glance(self) -> tuple[Any, ...]:
        battle, grid = self.battle, self.battle.grid
        return (
            (self.is_choosing, self.hero, self.ability, self.cursor, self.is_asking),
            (self.turn, battle.result, battle.actor, battle.move),
            [(e.cell, e.hp, [status.stacks for status in e.statuses]) for e in grid.entities()],
            [state.turns for state in grid.states()],
        )

    def _repeat_held_key(self) -> None:
        held = [way for action, way in WAYS.items() if self.game.input.is_pressed(action)]
        self.held_for = self.held_for + 1 if held else 0
        if self.held_for >= REPEAT_AFTER and self.held_for % REPEAT_EVERY == 0:
            self.nudge(held[0])

    # Picking

    def select(self, hero: Unit | None) -> None:
        self.hero, self.ability = hero, None

    def next_hero(self, unacted_first: bool = False) -> None:
        """The next who can still do anything."""
        heroes = self.battle.units("player")
        after = heroes.index(self.hero) + 1 if self.hero in heroes else 0
        ready = [hero for hero in heroes[after:] + heroes[:after] if has_options(hero)]
        self.select(min(ready, key=lambda hero: unacted_first and hero.acted, default=self.hero))

    def pick(self, index: int) -> None:
        """0 is walking, and the abilities count from 1. The cursor goes to a likely target."""
        if not self.is_choosing or self.hero is None or index > len(self.abilities):
            return
        self.is_asking = False
        self.ability = ability = self.abilities[index - 1] if index else None
        if ability and self.cursor not in (cells := ability.targets()) and cells:
            self.cursor = min(cells, key=self.hero.cell.distance_to)

    def cycle(self, by: int) -> None:
        now = self.abilities.index(self.ability) + 1 if self.ability else 0
        self.pick((now + by) % (len(self.abilities) + 1))

    def nudge(self, way: Cell) -> None:
        """Move the cursor by a cell or, where a fighter is to be picked, to the next of them."""
        ability = self.ability
        if ability and ability.aim != "cell" and (cells := ability.targets()):
            now = cells.index(self.cursor) if self.cursor and self.cursor in cells else -1
            self.cursor = cells[(now + sum(way)) % len(cells)]
        elif self.hero and (cell := (self.cursor or self.hero.cell) + way) in self.battle.grid:
            self.cursor = cell

    def point_at(self, screen: Vector2) -> None:
        """The player points at what they see there: a card, a fighter, or the floor."""
        grid = self.battle.grid
        point = grid.from_screen(screen)
        cards = self.game.get_nodes_in_group("battle_cards")
        found = [card.unit for card in cards if card.has_point(screen)]
        if not (self.ability and self.ability.aim == "cell"):  # else a body would hide the floor
            found += self._fighters_at(point)
        cell = found[0].cell if found else grid.local_to_cell(point)
        self.cursor = cell if cell in grid else None

    def _fighters_at(self, point: Vector2) -> list[Entity]:
        """Likeliest first. An enemy's head counts only while a fighter is being aimed at."""
        grid = self.battle.grid
        bodies = sorted((e for e in grid.entities() if covers(e, point)), key=lambda e: -e.y)
        standing = grid.entity_at(floor := grid.local_to_cell(point))
        return [
            *(each for each in bodies if each.y - point.y <= LOWER_BODY),
            *([standing] if standing else []),
            *(e for e in bodies if self.ability or e.team == "player" or floor not in grid),
        ]

    # Ordering

    def waiting(self) -> list[Unit]:
        """The heroes who could still act."""
        return [hero for hero in self.battle.units("player") if not hero.acted and hero.can_act()]

    def end_turn(self) -> None:
        """While a hero could still act, the first call only asks, and the second ends the turn."""
        if self.is_asking or not self.waiting():
            self.battle.end_turn()
        else:
            self.is_asking, self.ability = True, None
            show.sound(self.battle.grid, "alert")

    def confirm(self) -> None:
        hero, cursor = self.hero, self.cursor
        if hero is None or cursor is None:
            return
        other = self.battle.grid.entity_at(cursor)
        if self.ability:
            if done := self.ability.use(cursor):
                self.next_hero(unacted_first=True)
                self.cursor = None
        elif other is None:
            done = self.battle.order_move(hero, cursor)
        elif isinstance(other, Unit) and other.team == "player":
            if done := has_options(other):
                self.select(other)
        else:  # an enemy: aim the first attack that reaches it, for a second click to make
            attacks = (each for each in self.abilities if each.damage and not each.why_unusable())
            self.ability = next((each for each in attacks if not each.why_not_at(cursor)), None)
            done = self.ability is not None
        show.sound(hero, "select" if done else "deny")

    def _input(self, event: InputEvent) -> None:
        if event.is_motion:
            self.point_at(event.position)
        if not event.pressed or not self.is_choosing or self.hero is None:
            return
        pressed = event.is_action_pressed
        if pressed("click"):
            self.point_at(event.position)
            self.confirm()
        elif pressed("accept"):
            self.confirm()
        elif pressed("battle_move") and (self.ability or self.is_asking):  # or Escape pauses
            self.pick(0)
        elif pressed("battle_next_hero"):
            self.next_hero()
            self.cursor = self.hero.cell
        elif pressed("battle_next_ability") or pressed("battle_previous_ability"):
            self.cycle(1 if pressed("battle_next_ability") else -1)
        elif pressed("battle_end_turn"):
            self.end_turn()
        elif (digit := event.control.removeprefix("num_")).isdigit():
            self.pick(int(digit))
        elif ways := [way for action, way in WAYS.items() if pressed(action)]:
            self.nudge(ways[0])
        else:
            return
        event.accept()


class View(Node2D):
    """Anything below a `Controls` that shows it. It is drawn again only when that has changed."""

    _controls: Controls | None = transient(None)

    @property
    def controls(self) -> Controls:
        return self._controls or controls_of(self)

    def _restore(self) -> None:
        self._controls = self.find_parent(Controls)

    def _process(self, dt: float) -> None:
        if self.controls.changed:
            self.queue_redraw()


def has_options(hero: Unit) -> bool:
    return (not hero.acted or hero.points > 0) and hero.can_act()


def covers(entity: Entity, point: Vector2) -> bool:
    """Whether its body, less any horns and hats, is over a point of the grid."""
    across, down = point - entity.position - (show.lean_of(entity), 0)
    return abs(across) <= BODY_WIDTH / 2 and 4 - show.height(entity) * show.UNIT_HEIGHT < down <= 0


def controls_of(node: Node2D) -> Controls:
    controls = node.find_parent(Controls)
    assert controls is not None, f"{node.name} belongs below a Controls node"
    return controls
