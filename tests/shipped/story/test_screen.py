"""What the wood shows and says to a player."""

from graftwood import Game
from graftwood.testing import step_until
from tests.shipped.story.traveller import Hasty
from tests.window import find_color, render

__all__ = ["render"]

OLD_MOD = """
[[scene.main.node]]
name = "Elder"
data."talk:Talk".lines = ["Mind my beard."]
"""
OLD_CODE = """
from graftwood import hookimpl
from mods.talk import Talk

@hookimpl(key="main")
def on_scene_ready(scene):
    scene.get_node("Shopkeeper").data(Talk).lines.append("No credit.")

@hookimpl
def on_talked(actor):
    print("heard", actor.name)
"""


def test_lines_that_a_mod_for_0_1_gives_a_villager_are_heard_and_the_story_goes_on(copy, capsys):
    home = copy / "mods/beard"
    home.mkdir()
    (home / "mod.toml").write_text('id = "beard"\nversion = "1.0.0"\nrequires = ["talk"]')
    (home / "patch.toml").write_text(OLD_MOD)
    (home / "__init__.py").write_text(OLD_CODE)
    with Game(copy, strict=True) as game:
        she = Hasty(game)
        she.go(11, 11.6)
        she.talk("We will bring it home.")
        assert she.heard[0] == "Mind my beard." and she.flag("story:asked")
        she.heard.clear()
        she.go(20.8, 14)
        she.talk("Just looking.")
        assert she.heard[0] == "No credit." and she.has_heard("three berries")
    assert capsys.readouterr().out.split() == ["heard", "Elder", "heard", "Shopkeeper"]


def test_no_line_that_the_story_retells_is_said_as_well(she):
    talk, dialogue = (she.game.mods[name].module for name in ("talk", "dialogue"))
    for actor in she.world.actors:
        lasting = [t for t in actor.get_children(dialogue.Topic) if not (t.auto or t.once)]
        if lasting and actor.has_data(talk.Talk):
            assert actor.data(dialogue.Retold).lines == actor.data(talk.Talk).lines


def test_the_strip_of_controls_follows_a_rebinding_and_names_the_pause(she, render):
    game, strip = she.game, she.game.get_node("Hud/Controls")
    assert {("Arrows", "Move"), ("Escape", "Pause")} <= {*strip.hints()}
    seen = [render(game).crop((0, 347, 640, 358))]
    try:
        for action, key in (("strike", "backspace"), ("left", "j")):
            game.input.rebind(action, [key])
            game.step(10)
            seen.append(render(game).crop((0, 347, 640, 358)))
        assert {("Up J Down Right", "Move"), ("Backspace", "Strike")} <= {*strip.hints()}
    finally:
        for action in ("strike", "left"):
            game.input.rebind(action, None)
    assert len({tuple(find_color(picture, "#f5e0a8")) for picture in seen}) == 3


def test_only_the_answer_that_would_be_given_is_lit(she):
    she.go(11, 11.6)
    step_until(she.game, lambda: she.tap("e") or she.speech.answers, 2)
    chosen = she.game.mods["talk"].module.CHOSEN
    she.game.step(2)
    assert [answer.style == chosen for answer in she.speech.answers] == [True, False]
    she.tap("down")
    assert [answer.style == chosen for answer in she.speech.answers] == [False, True]
