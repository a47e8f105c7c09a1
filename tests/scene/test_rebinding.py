import shutil

import pytest

from graftwood import GraftwoodError
from graftwood.game import runtime_of
from graftwood.timeline.recording import recording_to
from graftwood.timeline.replay import Replay

HERO = """
class Hero(Node2D):
    heard: list = []

    def _process(self, dt):
        self.position += self.game.input.get_vector()

    def _input(self, event):
        self.heard.append([event.physical, *event.pressed_actions, "/", *event.released_actions])
"""


def test_a_rebinding_outlasts_a_load_a_reload_and_its_mods_absence(play, tmp_path):
    game, file = play(HERO, manifest='[input]\njump = ["z"]', strict=True)
    game.save(tmp_path / "save")
    game.input.rebind("jump", ["J", "pad:x"])
    game.load(tmp_path / "save")
    shutil.move(file.parent, tmp_path / "away")
    game.refresh()
    assert "jump" not in game.input.actions
    shutil.move(tmp_path / "away", file.parent)
    game.refresh()
    assert game.input.actions["jump"] == ("j", "pad:x")
    assert (game.input.default_controls("jump"), game.input.actions_of("j")) == (("z",), ["jump"])
    game.input.rebind("jump", None)
    assert game.input.actions["jump"] == ("z",)


@pytest.mark.parametrize(
    ("action", "controls", "advice"),
    [("lefy", ["j"], '"left"'), ("left", "j", "a list"), ("left", ["spce"], '"space"')],
)
def test_a_wrong_rebinding_is_refused_with_the_fix(start, action, controls, advice):
    with pytest.raises(GraftwoodError, match=advice):
        start().input.rebind(action, controls)


def test_a_held_key_is_let_go_when_it_is_rebound_and_typing_is_no_event(play):
    game, _ = play(HERO, "Hero m:Hero")
    game.input.feed("a")
    game.input.type_text("a")
    game.input.rebind("left", ["j"])
    game.input.feed("a", 0)
    game.step()
    assert game.get_node("Hero").heard == [["at:a", "left", "/"], ["at:a", "/", "left"]]


def test_a_moved_key_answers_to_its_letter_and_its_position(play):
    game, _ = play("", manifest='[input]\nzoom = ["z"]\nlean = ["at:q"]\nquit = ["q"]')
    keys = ("z@w", "w@z", "a@q", "q@a", "q")
    assert [game.input.actions_of(key) for key in keys] == [
        ["up", "zoom"],
        [],
        ["lean"],
        ["left", "quit"],
        ["lean", "quit"],
    ]
    assert list(map(game.input.describe, ["at:q", "pad:leftx-"])) == ["Q", "Left stick left"]


GRABBER = """
class Grabber(Node):
    def _input(self, event):
        keys = self.game.input
        if event.pressed:
            for other in keys.actions_of(event):
                keys.unbind(other, event)
            keys.rebind("left", [event])
"""


@pytest.mark.parametrize(("key", "name"), [("a@q", "at:q"), ("z@w", "z"), ("w", "w")])
def test_the_key_that_a_player_presses_moves_to_the_action_on_any_layout(play, key, name):
    game, _ = play(GRABBER, "Grabber m:Grabber", strict=True)
    game.input.feed(key)
    game.step()
    assert (game.input.actions_of(key), game.input.actions["left"]) == (["left"], (name,))
    assert game.input.actions_of("up") == ["up"]


def test_typing_a_rebinding_and_a_language_replay_under_other_choices(play, start, tmp_path):
    files = {
        f"locale/{language}.po": f'msgid "Hi"\nmsgstr "{text}"'
        for language, text in (("fr", "Salut"), ("de", "Guten Tag"))
    }
    nodes = ("Hero m:Hero", 'Hi Label\ntext = "Hi"\nanchor = "center"', "Name LineEdit")
    game, _ = play(HERO, *nodes, files=files, record=True)
    with recording_to(runtime_of(game), tmp_path / "run"):
        game.input.rebind("left", ["j"])
        game.input.feed("j")
        game.step(70)
        before = game.state_hash()
        game.step()
        game.locale.language = "fr"
        game.input.rebind("left", ["k"])
        game.input.move_mouse(5, 5)
        game.input.press("click")
        game.input.type_text('Zoë "@[b]')
        game.step(70)
    assert (game.get_node("Hero").x, game.get_node("Name").text) == (-71, 'Zoë "@[b]')

    other = start(record=True)
    other.input.rebind("right", ["j"])
    other.locale.language = "de"
    replay = Replay(runtime_of(other), tmp_path / "run")
    replay.timeline.seek(replay.frames)
    assert replay.finished and not replay.differs and other.state_hash() == game.state_hash()

    game.rewind(71)
    assert (game.state_hash(), game.locale.language) == (before, "en")
    assert game.input.actions["left"] == ("j",)
