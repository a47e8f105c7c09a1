"""A pause that a node holds."""

import pytest

from graftwood import PauseLock


@pytest.mark.parametrize("was_paused", [False, True])
@pytest.mark.parametrize("first", [0, 1])
def test_the_pause_is_as_before_once_the_last_lock_has_left(start, write, was_paused, first):
    write("scenes/main.toml", 'format = 1\n[[node]]\nname = "World"\ntype = "Node"\n')
    game = start()
    game.paused = was_paused
    locks = [game.root.add_child(PauseLock()) for _ in range(2)]
    game.root.remove_child(locks.pop(first))
    assert game.paused
    game.root.remove_child(locks.pop())
    assert game.paused == was_paused
