"""All that is written over the battle. It is drawn on the screen, so it stays sharp at any zoom."""

import math

from graftwood import Canvas, Node2D, Vector2, measure_text
from graftwood.tactics import Battle, Entity, Unit
from mods.battle_rules import is_hard
from mods.battle_stage import show

from . import hints
from .bar import ActionBar
from .controls import Controls, controls_of, has_options
from .theme import DIM, GOLD, GREY, INK, RED, WHITE, draw_box, draw_health, name_of

CARD = Vector2(112, 28)
TIP_WIDTH = 170


class Hud(Node2D):
    def _process(self, dt: float) -> None:
        self.queue_redraw()

    def _draw(self, canvas: Canvas) -> None:
        controls = controls_of(self)
        battle, (width, height) = controls.battle, self.game.config.viewport
        draw_durations(canvas, battle)
        for entity in sorted(battle.grid.entities(), key=lambda entity: entity.y):
            draw_tag(canvas, controls, entity)
        for row, hero in enumerate(battle.units("player")):
            draw_card(canvas, controls, hero, Vector2(4, 4 + row * (CARD.y + 2)))
        for row, enemy in enumerate(battle.units("enemy")[:5]):
            draw_card(canvas, controls, enemy, Vector2(width - 4 - CARD.x, 4 + row * (CARD.y + 2)))
        if battle.result or not battle.round:
            return
        draw_banner(canvas, battle, width / 2)
        bar = self.get_node("../Bar", ActionBar)
        text, color = hints.advice(controls, bar.hovered())
        if text:
            across = measure_text(text).size.x + 12
            draw_box(canvas, ((width - across) // 2, height - 43, across, 14))
            canvas.draw_text(text, (width // 2, height - 41), color, align="center")
        if controls.is_choosing:
            draw_tip(canvas, hints.about_cursor(controls), height - 47)


def draw_banner(canvas: Canvas, battle: Battle, middle: float) -> None:
    is_enemy = battle.team == "enemy"
    text = f"Round {battle.round}: {'enemy' if is_enemy else 'your'} turn"
    text += " (hard)" if is_hard(battle.game) else ""
    draw_box(canvas, (middle - 75, 4, 150, 15), RED if is_enemy else GOLD)
    canvas.draw_text(text, (middle, 6), WHITE, align="center")
    if battle.actor and battle.move:
        move = f"{name_of(battle.actor)}: {battle.move}"
        canvas.draw_text(move, (middle, 22), GOLD, font_size=16, outline=INK, align="center")


def draw_card(canvas: Canvas, controls: Controls, unit: Unit, corner: Vector2) -> None:
    battle, (x, y) = controls.battle, corner
    is_players_turn = battle.team == unit.team == "player" and not battle.result
    is_up = unit is battle.actor or (is_players_turn and unit is controls.hero and not battle.actor)
    is_spent = is_players_turn and not has_options(unit)
    draw_box(canvas, (x, y, *CARD), GOLD if is_up else "#565470")
    canvas.draw_rect((x + 1, y + 1, 2, CARD.y - 2), unit.color)
    left = x + 7
    if portrait := show.portrait(unit):
        canvas.draw_texture(portrait, (x + 4, y + 2), color=DIM if is_spent else WHITE)
        left = x + 31
    right = x + CARD.x - 4
    canvas.draw_text(name_of(unit), (left, y + 1), DIM if is_spent else unit.color)
    canvas.draw_text(f"{unit.hp}/{unit.max_hp}", (right, y + 1), WHITE, align="right")
    draw_health(canvas, unit, left, y + 12, right - left, foreseen_loss(controls, unit))
    draw_statuses(canvas, unit, left, y + 17, medals=True)
    if is_players_turn:
        for place, (icon, has) in enumerate((("sword", not unit.acted), ("move", unit.points > 0))):
            color = WHITE if has and unit.can_act() else "#ffffff30"
            at = (right - 9 - 11 * place, y + 17)
            canvas.draw_texture(f"art_battle:icons/{icon}.png", at, size=(10, 10), color=color)


def draw_statuses(canvas: Canvas, entity: Entity, x: float, y: float, medals: bool) -> None:
    for status in entity.statuses:
        if status.is_in_group("medals") and not medals:
            continue
        if status.icon:
            canvas.draw_texture(status.icon, (x, y), size=(9, 9))
        else:
            canvas.draw_text(status.name[0], (x + 2, y - 1), GREY, outline=INK)
        x += 10 + canvas.draw_text(hints.stacks_of(status), (x + 9, y - 1), WHITE, outline=INK).x


def draw_tag(canvas: Canvas, controls: Controls, entity: Entity) -> None:
    """Health under its feet; statuses, and what an order would do, over its head."""
    grid = controls.battle.grid
    x, y = map(round, grid.to_screen(entity.position))
    top = round(grid.to_screen(show.offset(entity, 0, show.height(entity))).y)
    loss = foreseen_loss(controls, entity)
    draw_health(canvas, entity, x - 12, y + 4, 24, loss)
    draw_statuses(canvas, entity, x + 15, y + 1, medals=False)
    if loss:
        canvas.draw_text(f"-{loss}", (x, top - 20), GOLD, font_size=16, outline=INK, align="center")
    elif controls.is_choosing and entity is controls.hero:
        bob = round(2 * math.sin(controls.battle.clock / 8))
        canvas.draw_texture(
            "art_battle:cursor.png", (x - 6, top - 17 + bob), region=(0, 0, 13, 14), color=GOLD
        )


def foreseen_loss(controls: Controls, entity: Entity) -> int:
    ability, hero = controls.ability, controls.hero
    if not (hero and ability and ability.damage and controls.cursor == entity.cell):
        return 0
    if not controls.is_choosing or ability.why_unusable() or ability.why_not_at(entity.cell):
        return 0
    return hero.preview_attack(entity, ability.damage, physical=not ability.missile)


def draw_durations(canvas: Canvas, battle: Battle) -> None:
    """The turns left, in the colour of the owner's card."""
    grid = battle.grid
    for state in grid.states():
        if state.turns is not None:
            x, y = map(round, grid.to_screen(grid.cell_to_local(state.cell) - (13, 0)))
            color = state.owner.color if state.owner else WHITE
            canvas.draw_text(str(state.turns), (x, y - 5), color, outline=INK, align="center")


def draw_tip(canvas: Canvas, lines: list[hints.Line], bottom: float) -> None:
    if not lines:
        return
    sizes = [measure_text(text, width=TIP_WIDTH).size for text, _ in lines]
    y = bottom - sum(size.y for size in sizes) - 3
    draw_box(canvas, (4, y - 3, max(size.x for size in sizes) + 10, bottom - y + 3))
    for (text, color), size in zip(lines, sizes, strict=True):
        canvas.draw_text(text, (9, y), color, width=TIP_WIDTH)
        y += size.y
