"""Pisci, the other bandit: the moves (EN-4, EN-8 to EN-10), and their looks (EN-21 to EN-23)."""

from graftwood import all_of, frames, hookimpl, wait
from graftwood.tactics import Battle, Cell, Unit
from mods.battle_partners import Partner
from mods.battle_rules import draw_target, is_hard, warn
from mods.battle_stage import show

try:
    from mods.enemy_pisci_wall import PisciWall

    HAS_WALL = True
except ImportError:
    HAS_WALL = False


class Pisci(Partner):
    sheet = "enemy_pisci:pisci.json"
    color = "#e0b878"
    role = "support"
    health = 20
    description = "Throws rocks at any range, or raises a wall. Heals Cenn."
    farewell = "Dig now, brag later. We will be back, with bigger rocks!"

    cooldown: int = 0


@hookimpl("on_pre_move", key=Pisci, priority=40)
def cool_down(unit: Pisci) -> None:
    unit.cooldown = max(unit.cooldown - 1, 0)


@hookimpl(key=Pisci)
async def do_action(battle: Battle, unit: Pisci) -> None:
    grid = battle.grid
    wants_wall = unit.game.rng.random() < 1 / 2
    may_summon = HAS_WALL and unit.cooldown == 0 and not grid.entities(PisciWall)
    middle = (grid.width // 2, grid.height // 2)
    if wants_wall and may_summon and (cell := grid.nearest_free(middle)):
        await summon(unit, cell)
    else:
        await throw_rocks(unit)


async def throw_rocks(pisci: Pisci) -> None:
    rng, hard = pisci.game.rng, is_hard(pisci.game)
    pisci.battle.announce("Rocks")
    show.frame(pisci, draw_target(pisci, pisci.game.stream("camera")))
    rocks = []
    for _ in range(rng.randint(2, 3 if hard else 4)):
        if (target := draw_target(pisci)) is None:
            break
        pisci.pose("toss")
        show.sound(pisci, "toss13")
        await wait(0.166)
        flight = frames(rng.uniform(38, 44) if hard else 47.5)
        rocks.append(pisci.start(rock(pisci, target, flight)))
        await wait(rng.uniform(0.45, 0.65))
        pisci.pose("idle")
        await wait(frames(1))
    await all_of(*rocks)
    await wait(0.5)


async def rock(pisci: Pisci, target: Unit, flight: float) -> None:
    start, end = show.offset(pisci, -0.5, 1.5), show.offset(target, 0, 1)
    show.throw(pisci, "enemy_pisci:pebble.png", start, end, flight, height=3.5, spin=25, scale=0.85)
    warn(target, flight)
    await wait(flight)
    pisci.attack(target, 2, physical=False)


async def summon(pisci: Pisci, cell: Cell) -> None:
    grid = pisci.grid
    pisci.battle.announce("Summon")
    pisci.cooldown = 2
    spot = grid.cell_to_local((cell.x - 0.15, cell.y + 0.7))
    show.look_at(pisci, spot)
    await wait(pisci.glide(spot, speed=2 * show.WALKING_SPEED))
    pisci.pose("dig")
    show.sound(pisci, "dig2", pitch=0.7)
    smoke = show.effect(pisci, "smoke", spot + (0, 3), scale=0.5)  # noqa: RUF005
    await wait(0.5)
    show.shake(pisci, 2, 0.5)
    await wait(0.5)
    show.shake(pisci, 6, 0.1)
    if free := grid.nearest_free(cell):
        wall = grid.spawn(PisciWall(), free)
        show.sprout(wall, shift=-0.25, seconds=frames(30), spin=20)
    await wait(0.5)
    show.put_away(smoke, free_after=2)
    await wait(0.5)
