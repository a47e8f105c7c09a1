"""Trying orders out and taking them back, and the scripted player that does so."""

import pytest

from graftwood import GraftwoodError
from graftwood.game import runtime_of
from graftwood.testing import step_until
from tests.tactics.kit import BURN, BURNING, FOGGY, OILY, SLIPPERY, STICKY


def play_out(t):
    t.round(2)
    return t.game.state_hash()


def test_a_trial_leaves_no_trace_even_when_it_ends_the_battle(fresh_table):
    def set_up():
        t = fresh_table().scene("battle", looks=True, medals=True)
        t.unit("Beetle", (4, 4), "enemy_beetle:Beetle")
        t.paint(OILY, t.cenn.cell, (5, 3), owner=t.lead, turns=2)
        t.lead.add_status(BURN, 1)
        return t

    untried, t = play_out(set_up()), set_up()
    before, battle, cues = t.game.state_hash(), t.battle, list(runtime_of(t.game).cues)
    with battle.trial():
        t.cenn.add_status(BURN, 2, t.lead)
        t.heroes[2].die()
        for _ in range(2):
            assert battle.end_turn() and battle.skip_ahead()
        assert battle.round == 3 and "Beetle" in battle.damage_dealt
        battle.finish("won")
        assert t.autoload("battle_partners:Story").rematch

    assert (t.game.state_hash(), list(runtime_of(t.game).cues)) == (before, cues)
    assert play_out(t) == untried


def test_trials_share_their_dice_but_do_not_foresee_the_real_ones(t):
    t.orders()
    rolls = []
    for _ in range(2):
        with t.battle.trial():
            rolls.append(t.game.rng.random())

    assert rolls[0] == rolls[1] != t.game.rng.random()


def test_a_trial_that_raises_is_undone_too(t):
    t.orders()
    with pytest.raises(KeyError), t.battle.trial():
        t.H.hurt(3)
        raise KeyError

    assert t.H.hp == 10


def test_looking_ahead_at_the_wrong_time_says_when_it_may_be_done(t):
    t.orders()
    with pytest.raises(GraftwoodError, match="only inside `with battle.trial"):  # noqa: RUF043
        t.battle.skip_ahead()
    t.battle.end_turn()
    with pytest.raises(GraftwoodError, match="awaits_orders"), t.battle.trial():
        pass


def first_move(t, foe, paints, cell=(4, 0)):
    """What the bot picks for a hero who has a weak attack and can paint each of `paints`."""
    ability = t.find("battle_abilities:Ability")
    t.E.leave()
    t.unit("Foe", cell, foe, health=30, evasion=0)
    t.H.add_child(ability(name="Poke", damage=1, reach=9))
    for kind in paints:
        t.H.add_child(ability(name=kind.partition(":")[2], aim="cell", paint=kind, radius=1))
    t.battle.scripted = True
    return next(iter(step_until(t.game, lambda: t.battle.moves_made.get("H"))))


@pytest.mark.parametrize(
    ("foe", "state"),
    [
        ("enemy_grub:Grub", BURNING),
        ("enemy_beetle:Beetle", SLIPPERY),
        ("enemy_mite:Mite", STICKY),
        ("enemy_wasp:Wasp", OILY),
        ("enemy_spitter:Spitter", FOGGY),
    ],
)
def test_the_bot_finds_the_state_that_beats_an_enemy(t, monkeypatch, foe, state):
    monkeypatch.setattr(t.game.mods["battle_bot"].module, "STYLE", "good")

    assert first_move(t, foe, dict.fromkeys([SLIPPERY, STICKY, OILY, state])) == state.split(":")[1]


@pytest.mark.parametrize(("harm", "choice"), [(4, "Acid"), (0, "Poke")])
def test_the_bot_values_a_mods_state_by_what_it_does(workshop, harm, choice):
    t = workshop(strict=True, settings=None)
    code = f"""
        class Acid(CellState): pass
        @hookimpl(key=Acid)
        def on_turn_start(entity): entity.hurt({harm})
    """
    t.write("acid", code)

    assert first_move(t.board(), "enemy_grub:Grub", ["acid:Acid"]) == choice


def test_a_bot_limited_to_one_state_paints_no_other(workshop):
    t = workshop(strict=True, settings={"battle_bot": {"only": BURNING}}).board()

    assert first_move(t, "enemy_mite:Mite", [STICKY]) == "Poke"
