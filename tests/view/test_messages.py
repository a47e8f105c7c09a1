"""What the window says about problems, reloads and swaps that wait."""

from graftwood.view import messages
from graftwood.view.messages import PENDING, PROBLEM, Messages
from tests.window import find_color

SLOW = """
    from graftwood import Node, wait

    class Slow(Node):
        async def _ready(self):
            await wait({})
    """


def test_a_problem_names_its_mod_file_and_line_until_it_is_mended(game, write_mod):
    shown = Messages(game)
    write_mod("wind", "\nx = 1\nraise ValueError('<b>{gust}</b>')".lstrip())
    game.refresh()
    [card], _ = shown.cards()
    assert card.heading == "[wind]  mods/wind/__init__.py  line 2"
    assert "<b>{gust}</b>" in card.text
    write_mod("wind", "x = 1")
    game.refresh()
    assert shown.cards()[0] == []


def test_a_reload_is_announced_for_a_moment(game, write_mod, monkeypatch):
    shown = Messages(game)
    write_mod("wind", "x = 1")
    game.refresh()
    assert "wind" in shown.cards()[1][-1].heading
    later = messages.time.monotonic() + messages.NOTICE_SECONDS + 1
    monkeypatch.setattr(messages.time, "monotonic", lambda: later)
    assert shown.cards() == ([], [])


def test_a_swap_that_waits_is_shown_until_it_goes_in(game, world, write_mod, render):
    write_mod("slow", SLOW.format(0.1))
    game.refresh()
    world.add_child(game.mods["slow"].module.Slow())
    write_mod("slow", SLOW.format(0.2))
    game.refresh()
    assert find_color(render(game, (400, 240), messages=True), PENDING)
    game.step(10)
    assert not find_color(render(game, (400, 240), messages=True), PENDING)


def test_many_long_problems_leave_the_game_in_sight(game, write_mod, render):
    for index in range(12):
        write_mod(f"m{index}", "raise ValueError('long words ' * 100)")
    game.refresh()
    _, top, right, bottom = find_color(render(game, (1280, 720), messages=True), PROBLEM)
    assert top < 10 and right < 1280 and bottom < 720 * 0.65
