import textwrap

import pytest

HEAD = """
from graftwood.ai import *

class Bot(Node2D):
    log: list = []
    flags: dict = {}

def say(word, answer=None):
    return do(lambda bot: bot.log.append(word) or answer, name=word)

def flag(word):
    def test(bot):
        return bot.flags.get(word)
    test.__name__ = word
    return test

def scope(word):
    return dict(
        enter=lambda bot: bot.log.append("+" + word), exit=lambda bot: bot.log.append("-" + word)
    )

def busy(word):
    return do(lambda bot: RUNNING, name=word, **scope(word))
"""


class Lab:
    """A game whose node "Bot" has the brain "m:b"."""

    def __init__(self, game, file):
        self.game, self.file = game, file

    @property
    def bot(self):
        return self.game.get_node("Bot")

    def run(self, frames=1, **flags):
        """What the bot logs in so many frames."""
        self.bot.flags.update(flags)
        self.game.step(frames)
        log, self.bot.log = self.bot.log, []
        return " ".join(log)

    def edit(self, old, new):
        text = self.file.read_text()
        assert old in text
        self.file.write_text(text.replace(old, new))
        self.game.refresh()


@pytest.fixture
def lab(play):
    def lab(root, more="", **arguments):
        source = f"{HEAD}\n{textwrap.dedent(more)}\nb = Brain('b', {root})\n"
        nodes = "Bot m:Bot", 'Brain BrainPlayer\nparent = "Bot"\nbrain = "m:b"'
        return Lab(*play(source, *nodes, **arguments))

    return lab
