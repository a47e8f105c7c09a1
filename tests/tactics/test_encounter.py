"""EN-1 to EN-13, EN-16 to EN-18 and EN-27 to EN-32: the fight with Cenn and Pisci."""

import pytest

from graftwood.tactics import Entity
from tests.tactics.kit import ATTACK_UP, BURNING, FOGGY, INVISIBLE, SLIPPERY, TAUNT, WALL, X

STORY = "battle_partners:Story"
BOOMERANG = SUMMON = HEAL = 0.0
SLASH = ROCKS = NO_HEAL = 0.99


def walls(t):
    return t.grid.entities(t.find(WALL))


def summon(t):
    t.load_dice(SUMMON)
    assert t.act(t.pisci) == "Summon"
    return walls(t)[0]


def drawn(t):
    return {t.find("battle_rules:draw_target")(t.cenn) for _ in range(60)}


def test_en1_en2_en18_en27_the_cast_stands_where_the_sheet_says(first):
    units = [*first.battle.units(), summon(first)]

    assert (first.grid.width, first.grid.height) == (9, 7)
    assert [(unit.name, unit.hp, unit.cell) for unit in units] == [
        *(("Ladybird", 16, (2, 3)), ("Firefly", 16, (1, 2)), ("Pillbug", 16, (1, 4))),
        *(("Cenn", 24, (6, 3)), ("Pisci", 20, (7, 4)), ("PisciWall", 4, (4, 3))),
    ]
    assert [(h.stat("speed"), h.lead) for h in first.heroes] == [(3, True), (3, False), (3, False)]
    assert not any(unit.criticals or unit.stat("evasion") for unit in units[3:])


@pytest.mark.parametrize(
    ("scene", "flag", "left"), [("battle", False, 1), ("battle", True, 0), ("rematch", False, 0)]
)
def test_en2_only_in_the_first_fight_does_damage_leave_one_hp(fresh_table, scene, flag, left):
    t = fresh_table()
    t.autoload(STORY).rematch = flag
    t.scene(scene)

    t.lead.attack(t.cenn, 99), t.pisci.hurt(99)

    assert (t.cenn.hp, t.pisci.hp) == (left, left)


def test_en2_a_death_in_the_first_fight_starts_the_retreat(first):
    first.battle.scripted = True
    first.pisci.die()
    first.orders()

    assert (first.battle.result, first.battle.moves_made) == ("won", {})


@pytest.mark.parametrize(("hard", "dealt"), [(False, [0, 1, 2, 3]), (True, [0, 1, 1, 2])])
def test_en3_in_hard_mode_an_attack_on_an_enemy_deals_one_less(fight, hard, dealt):
    fight.autoload("battle_rules:Difficulty").hard = hard
    fight.lead.criticals = False

    assert [fight.lead.attack(fight.cenn, base).amount for base in range(4)] == dealt
    assert (fight.cenn.hurt(3).amount, fight.cenn.attack(fight.lead, 3).amount) == (3, 3)


def test_en4_en10_en16_one_cooldown_bars_the_next_turn_and_runs_while_the_wall_stands(fight):
    assert fight.pisci.cooldown == 0
    wall = summon(fight)
    assert (fight.pisci.cooldown, fight.battle.damage_dealt) == (2, {})
    fight.act(fight.pisci)
    assert fight.pisci.cooldown == 1
    wall.die()

    summon(fight).die()

    fight.load_dice(SUMMON)
    assert fight.act(fight.pisci) == "Rocks"


@pytest.mark.parametrize(("hp", "result"), [(10, ""), (9, "won")])
def test_en5_they_retreat_strictly_below_half_once_the_heroes_turn_is_over(first, hp, result):
    first.pisci.hp = hp
    first.game.step(30)
    assert first.battle.awaits_orders
    first.battle.end_turn()
    first.on("on_pre_move", lambda call: setattr(first.battle, "scripted", False))
    first.battle.scripted = True
    first.orders()

    assert first.battle.result == result
    assert first.autoload(STORY).rematch is bool(result)


def test_en5_en17_the_retreat_removes_the_wall_with_no_kill_no_roll_and_no_move(first):
    summon(first)
    first.pisci.hp = 1
    calls = first.log("on_death", "on_kill", "on_pre_move", "on_heal", "on_hit")
    first.load_dice(HEAL)
    first.battle.end_turn()
    first.battle.scripted = True
    first.orders()

    assert (first.battle.result, first.battle.units("enemy")) == ("won", [])
    assert (calls, first.game.rng.rolls, first.game.problems) == ([], [HEAL], [])


def test_en5_a_loss_leaves_the_flag_unset(first):
    for hero in first.heroes:
        hero.die()
    first.game.step()

    assert (first.battle.result, first.autoload(STORY).rematch) == ("lost", False)


def test_en6_one_left_with_only_a_wall_is_enraged_once_and_still_moves(fight):
    summon(fight)
    fight.act(fight.cenn, move=False)
    assert not fight.cenn.statuses
    fight.pisci.die()
    hits = fight.log("on_hit")

    fight.load_dice(BOOMERANG, SLASH)
    fight.act(fight.cenn), fight.act(fight.cenn)

    assert fight.cenn.stacks(ATTACK_UP) == 999
    assert [hit.blow.amount for hit in hits] == [3, 2, 3]


def test_en7_a_heal_restores_four_to_the_partner_as_often_as_it_is_rolled(fight):
    fight.pisci.hp, fight.cenn.hp = 3, 1
    fight.load_dice(HEAL, SLASH, NO_HEAL, SLASH, HEAL, SLASH)

    turns = [(fight.act(fight.cenn), fight.pisci.hp) for _ in range(3)]

    assert (turns, fight.cenn.hp) == ([("Slash", 7), ("Slash", 7), ("Slash", 11)], 1)


def test_en8_a_barred_summon_becomes_rocks_with_no_reroll(fight):
    summon(fight)
    fight.pisci.cooldown = 0
    fight.load_dice(SUMMON, SUMMON)

    assert (fight.act(fight.pisci), fight.game.rng.rolls) == ("Rocks", [SUMMON])


def test_en9_a_rock_for_the_fallen_does_nothing_and_the_throwing_stops(fight):
    for hero in fight.heroes[1:]:
        hero.die()
    fight.lead.hp = 1
    fight.load_dice(ROCKS)
    fight.game.rng.randint = lambda low, high: 4
    calls = fight.log("on_incoming", "on_hit")

    fight.act(fight.pisci)

    assert [call.hook for call in calls] == ["on_incoming", "on_incoming", "on_hit"]
    assert (calls[2].blow.base, calls[2].blow.physical) == (2, False)


def test_en11_a_wall_never_acts_and_dies_by_itself_once_alone(fight):
    wall = summon(fight)
    actions = fight.log("on_action_end")
    fight.round()
    assert [call.unit for call in actions] == [fight.cenn, fight.pisci]

    fight.cenn.die(), fight.pisci.die()
    fight.game.step()

    assert (wall.alive, fight.battle.result) == (False, "won")


@pytest.mark.parametrize(
    ("roll", "blows"), [(BOOMERANG, [(2, False), (1, False)]), (SLASH, [(2, True)])]
)
def test_en12_cenn_hits_one_target_twice_with_the_boomerang_or_once_by_hand(fight, roll, blows):
    hits = fight.log("on_hit")
    fight.load_dice(roll)

    fight.act(fight.cenn)

    assert [(hit.blow.amount, hit.blow.physical) for hit in hits] == blows
    assert len({hit.entity for hit in hits}) == 1


def test_en13_whoever_forces_attention_is_picked_while_available(fight):
    lead, second, third = fight.heroes
    third.add_status(TAUNT)
    assert drawn(fight) == {third}

    third.swallowed = True
    assert drawn(fight) == {lead, second}


def test_en13_with_no_hero_available_the_battle_is_lost(fight):
    for hero in fight.heroes:
        hero.swallowed = True
    fight.round()

    assert (fight.battle.result, fight.battle.moves_made) == ("lost", {})


def test_en28_their_moves_ignore_sight_and_their_walks_touch_no_cell(fight):
    fight.paint(FOGGY, *((5, y) for y in range(7)), owner=fight.lead)
    calls = fight.log("on_cell_enter", "on_cell_exit", "on_hit")
    fight.load_dice(SLASH, SUMMON)

    fight.round()

    assert [(c.hook, c.entity.name) for c in calls[1:]] == [("on_cell_enter", "PisciWall")]
    assert calls[0].hook == "on_hit"
    assert fight.cenn.position == fight.grid.cell_to_local((6, 3))


def test_en28_pushes_and_cell_states_affect_the_partners(fight):
    fight.paint(SLIPPERY, (7, 3), owner=fight.lead)
    fight.paint(BURNING, (8, 3), owner=fight.lead)

    fight.cenn.push(X)
    fight.round()

    assert (fight.cenn.cell, fight.cenn.hp) == ((8, 3), 22)


@pytest.mark.parametrize(
    ("taken", "cell"), [([(4, 3)], (3, 3)), ([(4, 3), (3, 3)], (4, 2)), ([], (4, 3))]
)
def test_en29_the_wall_rises_on_the_nearest_free_cell_which_keeps_its_state(fight, taken, cell):
    for each in taken:
        fight.grid.spawn(Entity(), each)
    ice = fight.paint(SLIPPERY, cell, owner=fight.lead)

    wall = summon(fight)
    wall.push((0, -1))

    assert (wall.cell, wall.state, wall.team) == (cell, ice, "enemy")
    assert not fight.grid.sees(wall.cell - X, wall.cell + X)


def test_en29_on_a_full_board_pisci_throws_rocks(fight):
    for cell in filter(fight.grid.is_free, fight.grid.cells()):
        fight.grid.spawn(Entity(), cell)
    fight.load_dice(SUMMON)

    assert fight.act(fight.pisci) == "Rocks"


def test_en11_en30_front_only_picks_the_wall_or_else_the_first_visible_enemy(fight):
    trowel = fight.lead.get_node("Trowel")
    fight.pisci.teleport((6, 5))
    assert trowel.targets() == [fight.cenn.cell]
    fight.cenn.add_status(INVISIBLE)
    assert trowel.targets() == [fight.pisci.cell]

    summon(fight).teleport((8, 6))
    fight.paint(FOGGY, (8, 6), owner=fight.lead)

    assert trowel.targets() == [(8, 6)]


def test_en30_other_abilities_pick_within_their_range_and_sight(fight):
    key = fight.lead.get_node("Maple key")
    assert key.targets() == [fight.cenn.cell, fight.pisci.cell]
    fight.pisci.teleport((8, 6))
    summon(fight)

    assert key.targets() == [(4, 3)]
    assert [key.why_not_at(e.cell) for e in (fight.cenn, fight.pisci)] == [
        *("No line of sight.", "Out of reach.")
    ]


def test_en31_hidden_heroes_drop_out_of_the_draw_unless_all_are_hidden(fight):
    for hero in fight.heroes[:2]:
        hero.add_status(INVISIBLE)
    assert drawn(fight) == {fight.heroes[2]}

    fight.heroes[2].add_status(INVISIBLE)
    assert drawn(fight) == set(fight.heroes)


def test_en32_a_battle_goes_the_same_with_and_without_its_looks(fresh_table):
    def play(looks):
        t = fresh_table().scene("battle", looks=looks, medals=True)
        hits = t.log("on_damage", "on_heal", "on_battle_end")
        t.battle.scripted = True
        t.orders()
        return [(hit.hook, hit.frame) for hit in hits], t.battle.damage_dealt

    assert play(True) == play(False)
