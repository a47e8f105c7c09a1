"""Conversations as nodes, so that a patch can add to any of them. docs/quests.md is the guide."""

from dataclasses import dataclass, field

from graftwood import Callback, GraftwoodError, Node, Signal, hookimpl
from graftwood.overworld import Actor
from mods.quests import apply, holds
from mods.talk import Talk, has_talked, say


@dataclass
class Retold:
    """Those of an actor's `Talk` lines that its topics replace. It says any others before them."""

    lines: list[str] = field(default_factory=list)


class Topic(Node):
    """What an actor says `when` some flags hold. Of an actor's topics, the last open one is said.

    Topics below a topic come after it: those with `text` as the player's choices, or else the last
    open one by itself. `effects` apply once the `lines` are read.
    """

    lines: list[str] = []
    when: list[str] = []
    effects: list[str] = []
    text: str = ""
    speaker: str = ""
    """Whose name heads the box, if not the actor's."""
    once: bool = False
    auto: bool = False
    """It starts by itself, once, when the player is within the actor's `radius`."""
    heard: bool = False

    finished = Signal()

    @property
    def actor(self) -> Actor:
        actor = self.find_parent(Actor)
        if actor is None:
            raise GraftwoodError(f'nobody says "{self.name}". Give it an actor as its `parent`.')
        return actor

    def _ready(self) -> None:
        _ = self.actor

    def _process(self, dt: float) -> None:
        if self.auto and not self.heard and self.game.frame % 10 == 0:
            actor = self.actor
            player = actor.world.player
            is_near = player and player.grounded and actor.distance_to(player) < actor.radius
            if is_near and not actor.world.in_cutscene and self.is_open():
                self.begin()

    def is_open(self) -> bool:
        return not (self.heard and (self.once or self.auto)) and holds(self.game, self.when)

    def begin(self) -> None:
        choices = [(t.text, Callback.of(t.begin)) for t in open_topics(self) if t.text]
        if (self.lines or choices) and self.is_inside_tree():
            then = Callback.of(self.finish, not choices)
            say(self.actor, self.lines, then, choices=choices, title=self.speaker)
        else:
            self.finish(True)

    def open_talk(self) -> None:
        actor = self.actor
        if actor.has_data(Retold) and actor.has_data(Talk):
            retold = actor.data(Retold).lines
            if lines := [line for line in actor.data(Talk).lines if line not in retold]:
                say(actor, lines, Callback.of(self.begin))
                return
        self.begin()

    def finish(self, goes_on: bool) -> None:
        if not self.is_inside_tree():  # its mod went while the box was open
            return
        self.heard = True
        apply(self.game, self.effects)
        self.finished.emit()
        if goes_on and (following := [t for t in open_topics(self) if not t.text]):
            following[-1].begin()
        elif goes_on:
            has_talked(self.actor)

    def get_flag_uses(self) -> tuple[list[str], list[str]]:
        return self.when, self.effects


def open_topics(parent: Node) -> list[Topic]:
    return [topic for topic in parent.get_children(Topic) if topic.is_open()]


@hookimpl
def get_speech(actor: Actor) -> Callback | None:
    topics = open_topics(actor)
    return Callback.of(topics[-1].open_talk) if topics else None
