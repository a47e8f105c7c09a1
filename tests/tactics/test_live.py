"""Mods come, go and change in the middle of a battle, and it is saved on any frame."""

import re
import time

import pytest

from graftwood.game import runtime_of
from graftwood.testing import step_until
from tests.tactics.kit import (
    BURN,
    FOGGY,
    FROZEN,
    INVISIBLE,
    MODS,
    POISON,
    ROOT,
    STATES,
    STICKY,
    WALKERS,
    WALL,
    X,
)

SWAPPABLE = [mod for mod in MODS if mod.startswith(("cell_", "status_", "medal_", "enemy_"))]


def census(t):
    """All that the rules know of."""
    units = [
        (u.name, u.cell, u.hp, {s.name: s.stacks for s in u.statuses}) for u in t.battle.units()
    ]
    return sorted(units), sorted((s.cell, s.title, s.turns) for s in t.grid.states())


def types_in_play(t):
    nodes = [
        *t.grid.states(),
        *t.battle.units(),
        *(s for u in t.battle.units() for s in u.statuses),
    ]
    return {runtime_of(t.game).tree.catalog.name(type(node)).partition(":")[0] for node in nodes}


def use_everything(t):
    for kind, unit in zip(STATES, t.battle.units(), strict=True):
        t.paint(kind, unit.cell, owner=t.lead, turns=9)
    for name, cell, kind in (("Wall", (4, 3), WALL), ("Beetle", (8, 0), "enemy_beetle:Beetle")):
        t.unit(name, cell, kind)
    for row, name in enumerate(WALKERS):
        walker = t.unit(name, t.grid.nearest_free((8, 6 - row)), f"enemy_{name.lower()}:{name}")
        walker.power = 0  # or so many would end the battle
    for kind in (BURN, POISON, "status_attack_up:AttackUp", "status_taunt:Taunt"):
        t.lead.add_status(kind, 5, t.cenn)
    t.heroes[1].add_status(FROZEN, 5), t.heroes[2].add_status("status_dizzy:Dizzy", 5)


@pytest.fixture(scope="module")
def busy(shared_workshop):
    """A rematch in which every mod has something in play."""
    w = shared_workshop.scene("rematch", medals=True)
    use_everything(w)
    return w, w.game.snapshot()


@pytest.mark.parametrize("mod", SWAPPABLE)
def test_a_mod_can_be_removed_and_dropped_in_again_in_mid_battle(busy, mod):
    w, start = busy
    w.game.restore(start)
    before = census(w)
    assert mod in types_in_play(w)

    w.remove(mod)
    try:
        assert mod not in types_in_play(w)
        w.game.step(2)
        away = w.game.snapshot()
        w.round()
        assert (w.battle.round, w.battle.result) == (2, "")
        assert all(f'needs "{mod}"' in problem.message for problem in w.game.problems)
        w.game.restore(away)
    finally:
        w.bring_back(mod)

    assert (census(w), w.game.problems) == (before, [])


def test_mods_that_the_battle_began_without_join_it_in_mid_action(workshop):
    w = workshop()
    late = [mod for mod in SWAPPABLE if mod != "enemy_cenn"]
    w.remove(*late)
    w.scene("rematch").battle.end_turn()
    step_until(w.game, lambda: w.battle.move)

    w.bring_back(*late)
    w.orders()
    use_everything(w)
    assert types_in_play(w) >= set(SWAPPABLE)
    w.round()

    assert ("Pisci" in w.battle.moves_made, w.game.problems) == (True, [])


def test_what_changed_while_a_mod_was_away_is_settled_when_it_returns(workshop):
    w = workshop().scene("rematch")
    w.paint(FOGGY, w.lead.cell, (0, 0), owner=w.lead)
    w.remove("enemy_pisci"), w.remove("cell_foggy")
    assert w.lead.stacks(INVISIBLE) == 0
    w.cenn.teleport((7, 4))
    w.paint(STICKY, (0, 0), owner=w.lead)

    w.bring_back("enemy_pisci"), w.bring_back("cell_foggy")
    w.game.step()

    assert (w.cenn.cell, w.pisci.cell) == ((7, 4), (6, 4))
    assert (w.kinds(), w.lead.stacks(INVISIBLE)) == ({(0, 0): "Sticky", (2, 3): "Foggy"}, 1)


@pytest.mark.parametrize("mod", ["battle_heroes", "battle_stage"])
def test_a_battle_whose_party_goes_with_a_mod_waits_for_it(workshop, mod):
    w = workshop().scene("rematch")
    w.battle.end_turn()
    step_until(w.game, lambda: w.battle.move)
    w.remove(mod)
    step_until(w.game, lambda: not w.game.pending)
    w.game.step(300)
    assert (w.battle.result, w.battle.round, w.battle.units("player")) == ("", 1, [])

    w.bring_back(mod)
    w.orders()

    assert (w.battle.result, w.battle.round, w.game.problems) == ("", 2, [])


@pytest.mark.parametrize("change", ["edit", "remove"])
def test_a_change_during_an_await_waits_and_no_rock_lands_twice(workshop, change):
    w = workshop().scene("rematch")
    w.cenn.add_status(FROZEN, 9)
    w.load_dice(0.99, 0.99)
    w.game.rng.randint = lambda low, high: 3
    w.battle.end_turn()
    step_until(w.game, lambda: w.battle.damage_dealt)

    if change == "edit":
        w.edit("enemy_pisci/__init__.py", "attack(target, 2,", "attack(target, 1,")
    else:
        w.remove("enemy_pisci")
    assert w.game.pending == ("enemy_pisci",)
    w.orders()
    assert (w.battle.damage_dealt, w.game.pending) == ({"Pisci": {"Rocks": 6}}, ())
    w.round()

    assert w.battle.damage_dealt == {"Pisci": {"Rocks": 9 if change == "edit" else 6}}
    assert w.game.problems == []


def assert_at_rest(t):
    t.game.step(70)
    assert (t.battle.actor, t.battle.move, runtime_of(t.game).tree.routines) == (None, "", [])
    for unit in t.battle.units():
        assert (unit.position, unit.scale) == (t.grid.cell_to_local(unit.cell), (1, 1))
    assert all(h.points == 3 and not h.acted and not h.moved for h in t.battle.units("player"))


@pytest.mark.parametrize("rolls", [(0.0, 0.0, 0.0), (0.99, 0.99, 0.99)], ids=["wall", "rocks"])
def test_a_save_on_any_frame_of_a_round_plays_on_to_the_next(fresh_table, tmp_path, rolls):
    """Every frame on which the rules do something is tried, and every 60th of the waits between."""
    t = fresh_table().scene("rematch")
    game, battle, honest = t.game, t.battle, t.game.rng
    t.pisci.hp = 10
    t.cenn.add_status(BURN, 1, t.lead)
    t.load_dice(*rolls)
    calls = t.log("on_turn_start", "on_turn_end", "on_damage", "on_heal", "on_cell_enter")
    orders = [
        lambda: battle.order_move(t.lead, (3, 2)),
        lambda: t.lead.get_node("Trowel").use((6, 3)),
    ]
    orders.append(battle.end_turn)
    saves, last = [], None
    while battle.round == 1:
        if battle.awaits_orders:
            assert orders.pop(0)()
        game.step()
        now = (battle.actor, battle.move, battle.team, len(calls), game.frame // 60)
        if now != last:
            saves.append(tmp_path / f"{game.frame}.save")
            game.save(saves[-1])
        last = now
    game.rng = honest
    assert len(saves) > 20

    for save in saves:
        game.load(save)
        t.battle, t.grid = game.root, game.root.grid
        while t.orders() or t.battle.round == 1:
            t.battle.end_turn()

        assert_at_rest(t)
        assert all(sum(moves.values()) == 1 for moves in t.battle.moves_made.values()), save
        assert t.battle.damage_dealt["Ladybird"] in ({"Burn": 1}, {"Burn": 1, "Trowel": 3}), save


def test_a_save_between_actions_goes_on_in_another_game_just_as_it_would_have(workshop, tmp_path):
    one, other = workshop(strict=True).scene("battle"), workshop(strict=True, seed=5).game
    one.battle.scripted = True
    step_until(one.game, lambda: one.battle.damage_dealt.get("Cenn") and not one.battle.actor)
    one.game.save(tmp_path / "save")
    other.load(tmp_path / "save")

    one.game.step(500), other.step(500)

    assert one.game.state_hash() == other.state_hash()


def test_a_save_at_any_point_of_the_retreat_still_ends_in_a_win(first):
    game, saves = first.game, []
    first.pisci.hp = 1
    first.battle.end_turn()
    first.battle.scripted = True
    while not first.battle.result:
        saves.append(game.snapshot())
        game.step(7)

    for save in saves:
        game.restore(save)
        assert step_until(game, lambda: game.root.result) == "won"
        assert first.autoload("battle_partners:Story").rematch


def test_the_tutorial_adds_a_sixth_cell_state_to_a_running_battle(workshop):
    page = (ROOT / "docs/battle.md").read_text("utf-8")
    files = re.findall(r"```\w+\n# (mods/cell_thorny/\S+)\n(.*?)```", page, re.DOTALL)
    assert len(files) == 3
    assert sum(bool(line) for _, text in files for line in text.splitlines()) < 30
    w = workshop(watch=True).scene("battle", looks=True)
    w.round()

    for path, text in files:
        (w.game.folder / path).parent.mkdir(exist_ok=True)
        (w.game.folder / path).write_text(text)
    deadline = time.monotonic() + 20
    while not w.lead.get_node_or_null("Bramble") or "cell_thorny" not in w.game.mods:
        assert time.monotonic() < deadline
        time.sleep(0.01)
        w.game.step()

    hp = w.lead.hp
    assert w.lead.route_to((3, 3)).cost == 2
    assert w.lead.step(X) and (w.lead.hp, w.lead.points) == (hp - 1, 1)
    assert w.lead.get_node("Bramble").use((6, 2))
    w.orders()
    w.cenn.push((0, -1))
    assert (w.battle.round, w.battle.damage_dealt["Ladybird"]) == (2, {"Thorns": 1})
    w.remove("cell_thorny")
    w.round()
    assert (w.grid.states(), w.game.problems) == ([], [])
