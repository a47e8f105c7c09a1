"""The way through the story, a chapter at a time. Points are x and z."""

from graftwood.testing import step_until
from tests.shipped.story.traveller import DIG, SHIELD, Interrupted

TO_THE_FORK = ((38, 12), (38, 15), (47, 15))


def ask_the_elder(she):
    she.follow((12.5, 12))
    she.talk("We will bring it home.")


def walk_to_the_camp(she):
    she.follow((21, 12))
    she.follow(*TO_THE_FORK, (56, 15), (56, 18.8), (62.5, 18.8), holding=[SHIELD])


def sneak_into_the_keep(she):
    """Wait for each guard's back, and dig where there is soil."""
    sentry, sergeant = she.game.get_node("Sentry"), she.game.get_node("Sergeant")
    she.follow((56, 18.8), (56, 15), (47, 15), (47, 29.5), holding=[SHIELD])
    for _ in range(5):
        try:
            she.wait_for(lambda: sentry.place.x < 45 and sentry.heading.x < 0)
            she.walk((47, 32.5), (50.5, 32.5), (50.5, 34.4))
            she.walk((62.5, 34.5), holding=[DIG])
            she.wait_for(lambda: sergeant.place.x < 59 and sergeant.heading.x < 0, [DIG])
            she.walk((62.5, 35.4), (67, 35.4), (67, 38), (62.3, 39))
            return she.hold()
        except Interrupted:
            she.carry_on()
    raise AssertionError("the guards always see her")


def enter_the_cistern(she):
    she.follow((64.5, 42))
    she.enter("CisternDoor")


def take_the_graft(she):
    she.follow((4.5, 4.2), (29.5, 4.2), (29.5, 11), holding=[SHIELD])
    she.talk("Pull it out.")


def outrun_the_water(she):
    she.follow((29.5, 4.5), (22.5, 4.5), (22.5, 18.5), (4.5, 18.5), jumping=True)
    she.enter("VillageDoor")


def begin_the_feast(she):
    she.follow((20, 7.4), (18.5, 7.4), (18.5, 11.5), (12.5, 12))
    she.talk("Let the feast begin.")
    step_until(she.game, lambda: she.speech, 2)
    she.carry_on()
