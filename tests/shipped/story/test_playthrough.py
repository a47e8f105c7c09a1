"""The whole game, by the keys and the mouse alone."""

from graftwood import Game
from graftwood.testing import step_until
from tests.shipped.story import route
from tests.shipped.story.conftest import ROOT
from tests.shipped.story.traveller import Hasty, Traveller


def test_from_the_title_to_the_credits():
    with Game(ROOT, strict=True, at_title=True) as game:
        she = Traveller(game)
        she.choose("New game")
        assert she.goals == ["Talk to Elder Tussock"]
        route.ask_the_elder(she)
        assert "east end of the road" in she.goals[0]

        route.walk_to_the_camp(she)
        she.talk()
        assert she.fights[-1] == (["Cenn", "Pisci"], "Victory!")
        assert she.has_heard("under the wall of the ants' keep")
        assert "to the keep" in she.goals[0]

        route.sneak_into_the_keep(she)
        assert "corner the bandits" in she.goals[0]
        she.talk("Come to the feast.")
        assert "Unlock the cistern" in she.goals[0]

        route.enter_the_cistern(she)
        assert she.goals == ["Find the golden graft in the vault"]
        route.take_the_graft(she)
        assert "water is rising" in she.goals[0]
        route.outrun_the_water(she)
        assert "to Elder Tussock" in she.goals[0]
        assert she.bag["Berry"] >= 10 and she.bag["Golden graft"] == 1

        route.begin_the_feast(she)
        assert she.has_heard("Another good year")
        credits = game.get_node("Ending/Credits")
        assert credits.get_node("Roll/Guests").is_visible_in_tree()
        assert not credits.get_node("Roll/Digging").visible
        step_until(game, lambda: credits.get_node("End").visible)
        she.choose("Title screen")
        assert game.root.is_in_group("title") and she.bag == {}
        assert game.warnings == []


def test_a_save_of_release_0_1_0_plays_to_the_end_and_on():
    with Game(ROOT, strict=True) as game:
        game.load(ROOT / "tests/compatibility/format1/shipped.save")
        she = Hasty(game)
        she.carry_on()
        assert she.goals == ["Talk to Elder Tussock"]
        she.go(62.5, 18.8)
        she.talk()
        she.go(62.3, 39)
        she.talk("You fill in that tunnel.")
        route.enter_the_cistern(she)
        she.go(29.5, 10.5)
        she.talk("Pull it out.")
        she.go(4.5, 19)
        she.enter("VillageDoor")
        route.begin_the_feast(she)
        assert game.get_node("Ending/Credits/Roll/Digging").is_visible_in_tree()

        she.tap("escape")
        she.choose("Keep playing")
        she.talk()
        assert she.has_heard("The graft has taken")
        assert game.warnings == []


def test_the_gallery_is_on_the_title_screen_and_leads_back():
    with Game(ROOT, strict=True, at_title=True) as game:
        she = Traveller(game)
        she.choose("Gallery")
        assert game.get_node("B35").behavior == "wander_on_water" and she.goals == []
        she.tap("escape")
        she.choose("Title screen")
        she.choose("Leave")
        assert game.root.is_in_group("title")
