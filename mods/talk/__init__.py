"""Dialogue. Give any actor `Talk` data in its scene, and the player can talk to it."""

from dataclasses import dataclass, field

from graftwood import (
    Callback,
    CanvasLayer,
    InputEvent,
    Label,
    Node,
    PanelContainer,
    StyleBox,
    VBoxContainer,
    hookspec,
)
from graftwood.overworld import Actor, Overworld

EARSHOT = 2.6
BOX = StyleBox(color="#1f1a2ef2", border_color="#e0b878", border_width=2, corner_radius=4)


@dataclass
class Talk:
    """`name` heads the box; by default it is the node's."""

    lines: list[str] = field(default_factory=list)
    name: str = ""


@hookspec
def on_talked(actor: Actor) -> None:
    """React to the player hearing an actor's `Talk` to its end. The key is the actor's class."""


def say(speaker: Actor, lines: list[str], then: Callback | None = None) -> None:
    """Hold the world still while the player reads, and call `then` afterwards."""
    if lines and not speaker.world.in_cutscene:
        speaker.world.add_child(Dialogue(speaker=speaker, lines=list(lines), then=then))


class Dialogue(CanvasLayer):
    """The box that types out one speech. It directs the world's cutscene until it is freed."""

    layer: int = 5
    speaker: Actor | None = None
    lines: list[str] = []
    then: Callback | None = None
    pose: str = "idle"

    def _ready(self) -> None:
        speaker = self.speaker
        assert speaker is not None
        speaker.world.director, self.pose = self, speaker.animation
        if speaker.kind != "object" and (player := speaker.world.player):
            speaker.stop()
            speaker.face(player)
            player.face(speaker)
            self.pose, speaker.animation = speaker.animation, "talk"
        box = PanelContainer(
            name="Box", anchor="center_bottom", width=420, height=62, margin=22, style=BOX
        )
        rows = self.add_child(box).add_child(VBoxContainer(name="Rows"))
        name = speaker.data(Talk).name if speaker.has_data(Talk) else ""
        rows.add_child(Label(text=name or speaker.name, color="#ffd75e"))
        rows.add_child(Label(name="Line", autowrap=True, color="#fffdf2"))
        key = next(iter(self.game.input.actions.get("talk", ())), "").title()
        box.add_child(Label(text=f"{key} >", color="#ffd75e", anchor="bottom_right"))
        self.next_line()

    @property
    def line(self) -> Label:
        return self.get_node("Box/Rows/Line", Label)

    def _process(self, dt: float) -> None:
        if 0 <= self.line.visible_characters < len(self.line.text):
            self.line.visible_characters += 1
            if self.line.visible_characters % 5 == 1 and isinstance(self.speaker, Actor):
                self.speaker.play_cue("voice")

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("talk") or event.is_action_pressed("accept"):
            event.accept()
            if self.line.visible_characters < len(self.line.text):
                self.line.visible_characters = len(self.line.text)
            elif not self.is_queued_for_deletion():
                self.next_line()

    def next_line(self) -> None:
        if self.lines:
            self.line.text, self.line.visible_characters = self.lines.pop(0), 0
            return
        self.queue_free()
        if isinstance(self.speaker, Actor):
            self.speaker.animation = self.pose
            self.speaker.world.director = None
        if self.then:
            self.game.call(self.then)


class Ear(Node):
    """Marks whoever the player could talk to, and starts the talk. A world needs one."""

    def _process(self, dt: float) -> None:
        if self.game.frame % 6 == 0 and (actor := self.nearest()):
            actor.show_emote("talk", 0.12)

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("talk") and (actor := self.nearest()):
            event.accept()
            say(actor, actor.data(Talk).lines, Callback.of(has_talked, actor))

    def nearest(self) -> Actor | None:
        world = self.find_parent(Overworld)
        player = world.player if world and not world.in_cutscene else None
        if world is None or player is None or player.concealed:
            return None
        near = [
            actor
            for actor in world.actors
            if actor.distance_to(player) < EARSHOT and actor.alive and actor.has_data(Talk)
        ]
        return min(
            near, key=lambda a: (a.behavior == "follow_player", a.distance_to(player)), default=None
        )


def has_talked(actor: Actor) -> None:
    actor.game.hook.on_talked(key=type(actor), actor=actor)
