"""One battle of the runs in docs/sim.md. If it turns out otherwise, take those figures again."""

from graftwood.tactics import simulate
from tests.shipped.battles.conftest import ROOT

SEED = 1019
PAINTS = {"Bonfire", "Frost", "Sap", "Oil", "Mist"}


def play(**bot):
    settings = {"battle_bot": bot}
    (battle,) = simulate(
        ROOT, "battle_encounters:skirmish", 1, seed=SEED, settings=settings
    ).battles
    used = {move for moves in battle.moves.values() for move, count in moves.items() if count}
    return battle.result, used & PAINTS


def test_all_five_states_win_a_skirmish_that_fire_alone_loses():
    assert play() == ("won", PAINTS)
    assert play(only="cell_burning:Burning") == ("lost", {"Bonfire"})
