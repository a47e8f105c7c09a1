"""EN-14 as it is played: a key or a click, timed by the ring."""

import pytest

from graftwood.game import runtime_of
from graftwood.testing import step_until


@pytest.fixture
def slash(player, provoke):
    """Cenn's slash of 2 on Ladybird, with presses so many frames before it lands."""

    def slash(*early, control="space"):
        ladybird = player.unit("Ladybird")
        ladybird.add_status("status_taunt:Taunt", 2)
        provoke("Slash")
        step_until(player.game, lambda: player.find("Ring"))
        for left in reversed(range(30)):
            assert ladybird.hp == 16
            player.tap(control) if left in early else player.game.step()
        return 16 - ladybird.hp, [popup.text for popup in player.find("Popup")]

    return slash


@pytest.mark.parametrize(
    ("early", "damage", "words"),
    [
        ((), 2, ["-2"]),
        ((0,), 0, ["Super block!", "0"]),
        ((3,), 0, ["Super block!", "0"]),
        ((4,), 1, ["Block", "-1"]),
        ((19,), 1, ["Block", "-1"]),
        ((20,), 2, ["Too early", "-2"]),
        ((28, 2), 2, ["Too early", "-2"]),
    ],
)
def test_en_14_the_moment_of_the_press_decides_the_block(slash, early, damage, words):
    assert slash(*early) == (damage, words)


@pytest.mark.parametrize("control", ["mouse:left", "enter", "pad:a"])
def test_en_14_a_click_blocks_too_even_over_a_card(player, slash, control):
    player.point(player.screen("Cards/Firefly"))
    assert slash(10, control=control)[0] == 1


def test_en_14_a_frozen_hero_raises_no_shield(player, provoke):
    player.unit("Firefly").add_status("status_frozen:Frozen", 3)
    provoke("Slash")
    player.tap("space")

    def shielded():
        return [h.name for h in player.battle.units("player") if h.get_node_or_null("Shield")]

    assert shielded() == ["Ladybird", "Pillbug"]
    player.game.step(21)
    assert shielded() == []


@pytest.mark.parametrize("move", ["Rocks", "Boomerang"])
def test_en_14_pressing_as_each_ring_closes_blocks_a_whole_move(player, provoke, move):
    provoke(move)
    while player.battle.actor:
        is_time = any(ring.left < 2.5 / 60 for ring in player.find("Ring"))
        player.tap("space") if is_time else player.game.step()

    assert [cue.name for cue in runtime_of(player.game).cues].count("sounds:super_block.wav") >= 2
    assert [hero.hp for hero in player.battle.units("player")] == [16, 16, 16]


def test_a_late_block_is_not_taken_for_an_order(player, provoke):
    provoke("Slash")
    step_until(player.game, lambda: player.battle.awaits_orders)
    player.click((3, 3))
    player.wait()
    assert not player.unit("Ladybird").moved
