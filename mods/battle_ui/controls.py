"""What the player has picked, and the orders that follow from it."""

from graftwood import InputEvent, Node2D
from graftwood.tactics import Battle, Cell, Route, Unit
from mods.battle_abilities import Ability
from mods.battle_stage import show

WAYS = {"right": Cell(1, 0), "down": Cell(0, 1), "left": Cell(-1, 0), "up": Cell(0, -1)}
REPEAT_AFTER, REPEAT_EVERY = 18, 6


class Controls(Node2D):
    """A child of the battle. With no `ability` picked, the `cursor` picks where `hero` walks."""

    hero: Unit | None = None
    ability: Ability | None = None
    cursor: Cell | None = None
    round: int = 0
    held_for: int = 0

    @property
    def battle(self) -> Battle:
        battle = self.get_parent()
        assert isinstance(battle, Battle), "Controls is a child of a Battle"
        return battle

    @property
    def is_choosing(self) -> bool:
        return self.battle.awaits_orders and not self.battle.scripted

    @property
    def abilities(self) -> list[Ability]:
        return self.hero.get_children(Ability) if self.hero else []

    def route(self) -> Route | None:
        hero, cursor = self.hero, self.cursor
        if hero is None or cursor is None or self.ability or hero.grid.entity_at(cursor):
            return None
        return hero.route_to(cursor) if hero.can_act() else None

    def _restore(self) -> None:
        self._drop_what_has_gone()

    def _drop_what_has_gone(self) -> None:
        if self.hero not in self.battle.units("player"):
            self.hero = None
        if self.ability not in self.abilities:
            self.ability = None

    def _process(self, dt: float) -> None:
        self._drop_what_has_gone()
        if not self.is_choosing:
            return
        if self.round != self.battle.round:
            self.round, self.hero = self.battle.round, None
        if self.hero is None or not has_options(self.hero):
            self.next_hero()
        if not any(map(has_options, self.battle.units("player"))):
            self.battle.end_turn()
        held = [way for action, way in WAYS.items() if self.game.input.is_pressed(action)]
        self.held_for = self.held_for + 1 if held else 0
        if self.held_for >= REPEAT_AFTER and self.held_for % REPEAT_EVERY == 0:
            self.nudge(held[0])

    # Picking

    def select(self, hero: Unit | None) -> None:
        self.hero, self.ability = hero, None

    def next_hero(self) -> None:
        """The next who can still do anything."""
        heroes = self.battle.units("player")
        after = heroes.index(self.hero) + 1 if self.hero in heroes else 0
        ready = [hero for hero in heroes[after:] + heroes[:after] if has_options(hero)]
        self.select(ready[0] if ready else self.hero)

    def pick(self, index: int) -> None:
        """0 is walking, and the abilities count from 1. The cursor goes to a likely target."""
        if not self.is_choosing or index > len(self.abilities):
            return
        self.ability = ability = self.abilities[index - 1] if index else None
        if ability and ability.aim != "cell" and self.cursor not in (cells := ability.targets()):
            self.cursor = cells[0] if cells else self.cursor

    def cycle(self, by: int) -> None:
        now = self.abilities.index(self.ability) + 1 if self.ability else 0
        self.pick((now + by) % (len(self.abilities) + 1))

    def nudge(self, way: Cell) -> None:
        cell = (self.cursor or (self.hero.cell if self.hero else Cell())) + way
        if cell in self.battle.grid:
            self.cursor = cell

    def point_at(self, screen: tuple[float, float]) -> None:
        """Where a fighter is to be picked, its body counts; where a cell is, only the floor."""
        grid, ability = self.battle.grid, self.ability
        point = grid.from_screen(screen)
        cell = grid.local_to_cell(point)
        self.cursor = cell if cell in grid else None
        wants_floor = ability.aim == "cell" if ability else self.route() is not None
        if self.cursor is None or not (wants_floor or grid.entity_at(cell)):
            for entity in sorted(grid.entities(), key=lambda entity: entity.y):
                across, down = point - entity.position
                if abs(across) <= 9 and -show.height(entity) * show.UNIT_HEIGHT <= down <= 0:
                    self.cursor = entity.cell

    # Ordering

    def confirm(self) -> None:
        hero, cursor, battle = self.hero, self.cursor, self.battle
        if hero is None or cursor is None:
            return
        other = battle.grid.entity_at(cursor)
        if self.ability:
            if done := self.ability.use(cursor):
                self.ability = None
                self.next_hero()
        elif done := isinstance(other, Unit) and other.team == "player":
            self.select(other if isinstance(other, Unit) else hero)
        else:
            done = other is None and battle.order_move(hero, cursor)
        show.sound(hero, "select" if done else "deny")

    def _input(self, event: InputEvent) -> None:
        if event.is_motion:
            self.point_at(event.position)
        if not self.is_choosing or not event.pressed or self.hero is None:
            return
        pressed = event.is_action_pressed
        if pressed("click"):
            self.point_at(event.position)
            self.confirm()
        elif pressed("accept"):
            self.confirm()
        elif pressed("battle_back"):
            self.pick(0)
        elif pressed("battle_next_hero"):
            self.next_hero()
            self.cursor = self.hero.cell
        elif pressed("battle_next_ability") or pressed("battle_previous_ability"):
            self.cycle(1 if pressed("battle_next_ability") else -1)
        elif pressed("battle_end_turn"):
            self.battle.end_turn()
        elif event.control.isdigit():
            self.pick(int(event.control))
        elif ways := [way for action, way in WAYS.items() if pressed(action)]:
            self.nudge(ways[0])
        else:
            return
        event.accept()


def has_options(hero: Unit) -> bool:
    return hero.can_act() and (not hero.acted or hero.points > 0)


def controls_of(node: Node2D) -> Controls:
    controls = node.find_parent(Controls)
    assert controls is not None, f"{node.name} belongs below a Controls node"
    return controls
