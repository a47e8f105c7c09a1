"""A card for each unit, down the sides of the screen. Pointing at one is pointing at its unit."""

from graftwood import AnimatedSprite, Canvas, Color, Vector2
from graftwood.tactics import Unit
from mods.battle_stage import show

from .controls import View, has_options
from .preview import blow_of
from .theme import (
    DIM,
    EDGE,
    GOLD,
    WHITE,
    draw_box,
    draw_health,
    draw_statuses,
    dress_as,
    fitted,
    lightened,
    name_of,
)

GAP, MOST = 2, 6


class Card(View):
    """A fallen hero's card stays, so it keeps what it shows of the hero."""

    size: Vector2 = Vector2(120, 28)
    unit: Unit | None = None
    is_enemy: bool = False
    title: str = ""
    portrait: str = ""
    color: Color = WHITE

    def has_point(self, screen: Vector2) -> bool:
        x, y = screen - self.position
        is_dealt = self.visible and isinstance(self.unit, Unit)
        return is_dealt and 0 <= x < self.size.x and 0 <= y < self.size.y

    def follow(self, unit: Unit) -> None:
        self.title, self.portrait, self.color = name_of(unit), show.portrait(unit), unit.color
        picture = self.get_node("Picture", AnimatedSprite)
        dress_as(picture, None if self.portrait else unit)
        picture.offset = Vector2()
        side = max(picture.get_rect()[2:])
        picture.scale = 24 / side if side > 32 else 1

    def _draw(self, canvas: Canvas) -> None:
        controls = self.controls
        unit = self.unit if isinstance(self.unit, Unit) else None  # its mod may have just gone
        battle, (width, height) = controls.battle, self.size
        is_ordered = battle.team == "player" and not (self.is_enemy or battle.result)
        is_spent = unit is None or (is_ordered and not has_options(unit))
        is_up = unit is not None and unit is (battle.actor or controls.hero) and not battle.result
        is_pointed_at = unit and controls.is_choosing and controls.cursor == unit.cell
        draw_box(canvas, (0, 0, width, height), GOLD if is_up else WHITE if is_pointed_at else EDGE)
        canvas.draw_rect((1, 1, 3, height - 2), lightened(self.color))
        if self.portrait:
            canvas.draw_texture(self.portrait, (5, 2), color=DIM if is_spent else WHITE)
        elif unit and not unit.sheet:
            canvas.draw_polygon([(11, 25), (15, 11), (19, 11), (23, 25)], self.color)
            canvas.draw_circle((17, 9), 5, self.color)
        left, right = 32, width - 4
        hp = f"{unit.hp}/{unit.max_hp}" if unit else "KO"
        room = right - left - canvas.draw_text(hp, (right, 1), WHITE, align="right").x - 2
        color = DIM if is_spent else lightened(self.color)
        canvas.draw_text(fitted(self.title, room), (left, 1), color)
        if unit is None:
            return
        draw_health(canvas, unit, (left, 12), right - left, blow_of(controls).change_of(unit))
        draw_statuses(canvas, unit, left, 17, medals=True, right=right - (22 if is_ordered else 0))
        left_to_do = (("sword", not unit.acted), ("move", unit.points > 0)) if is_ordered else ()
        for place, (icon, has) in enumerate(left_to_do):
            color = WHITE if has and not is_spent else "#ffffff30"
            at = (right - 9 - 11 * place, 17)
            canvas.draw_texture(f"art_battle:icons/{icon}.png", at, size=(10, 10), color=color)


class Cards(View):
    def _process(self, dt: float) -> None:
        units, cards = self.controls.battle.units(), self.get_children(Card)
        if not self.controls.changed and all(c.unit in units or not c.unit for c in cards):
            return
        for card in cards:
            if card.unit and card.unit not in units:
                has_fallen = isinstance(card.unit, Unit) and not (card.unit.hp or card.is_enemy)
                card.unit = None
                if not has_fallen:
                    self.remove_child(card)
                    card.queue_free()
        for unit in units:
            card = next((card for card in cards if card.unit is unit), None) or self.deal(unit)
            card.is_enemy = unit.team == "enemy"
            card.follow(unit)
        self.lay_out()

    def deal(self, unit: Unit) -> Card:
        card = Card(name=unit.name, groups=("battle_cards",), unit=unit)
        card.add_child(AnimatedSprite(name="Picture", x=17, y=13, playing=False))
        return self.add_child(card)

    def lay_out(self) -> None:
        cards, width = self.get_children(Card), self.game.config.viewport[0]
        for is_enemy in (False, True):
            for row, card in enumerate(card for card in cards if card.is_enemy == is_enemy):
                x = width - 4 - card.size.x if is_enemy else 4
                card.position, card.visible = (x, 4 + row * (card.size.y + GAP)), row < MOST
