"""The speech box. Give any actor `Talk` data in its scene, and the player can talk to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from graftwood import (
    Button,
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
from graftwood.kit import mod_of
from graftwood.overworld import Actor, Body, Overworld

EARSHOT = 2.6
BOX = StyleBox(color="#1f1a2ef2", border_color="#e0b878", border_width=2, corner_radius=4)
ANSWER = StyleBox(color="#37324df2", border_color="#1f1a2e")
CHOSEN = StyleBox(color="#f5e0a8", border_color="#1f1a2e")


@dataclass
class Talk:
    """`name` heads the box; by default it is the node's."""

    lines: list[str] = field(default_factory=list)
    name: str = ""


@hookspec
def on_talked(actor: Actor) -> None:
    """React to the player hearing an actor out. The key is the actor's class."""


@hookspec(combine="first")
def get_speech(actor: Actor) -> Callback | None:
    """Give what to call, in place of its `Talk`, if the player talks to an actor now."""


def say(
    speaker: Body,
    lines: list[str],
    then: Callback | None = None,
    *,
    choices: Sequence[tuple[str, Callback]] = (),
    title: str = "",
) -> None:
    """Hold the world still while the player reads, and call `then` afterwards.

    `choices` are answers to the last line, each with what to call if it is chosen. `title` heads
    the box in place of the speaker's name. All the text is translated.
    """
    if (lines or choices) and not speaker.world.in_cutscene:
        box = Dialogue(speaker=speaker, lines=[*lines] or [""], then=then, title=title)
        box.choices = list(choices)
        speaker.world.add_child(box)


class Answer(Button):
    """The one that has the focus is lit, since a gold ring alone is lost against a sandy road."""

    style = ANSWER
    width = 150

    def _ready(self) -> None:
        self.focus_entered.connect(self.light, True)
        self.focus_exited.connect(self.light, False)

    def light(self, is_lit: bool) -> None:
        self.style, self.color = (CHOSEN, "#1f1a2e") if is_lit else (ANSWER, "#fffdf2")


class Dialogue(CanvasLayer):
    """The box that types out one speech. It directs the world's cutscene until it is freed."""

    layer: int = 5
    speaker: Body | None = None
    lines: list[str] = []
    then: Callback | None = None
    pose: str = "idle"
    title: str = ""
    choices: list[tuple[str, Callback]] = []

    def _ready(self) -> None:
        speaker = self.speaker
        assert speaker is not None
        speaker.world.director, self.pose = self, speaker.animation
        player = speaker.world.player
        if isinstance(speaker, Actor) and speaker.kind != "object" and player and not self.title:
            speaker.stop()
            speaker.face(player)
            player.face(speaker)
            self.pose, speaker.animation = speaker.animation, "talk"
        box = PanelContainer(
            name="Box", anchor="center_bottom", width=420, height=62, margin=22, style=BOX
        )
        rows = self.add_child(box).add_child(VBoxContainer(name="Rows"))
        name = self.title or (speaker.data(Talk).name if speaker.has_data(Talk) else "")
        rows.add_child(Label(text=name or speaker.name, color="#ffd75e"))
        rows.add_child(Label(name="Line", autowrap=True, auto_translate=False, color="#fffdf2"))
        keys = self.game.input
        key = next(map(keys.describe, keys.actions.get("talk", ())), "")
        box.add_child(Label(name="Key", text=f"{key} >", color="#ffd75e", anchor="bottom_right"))
        self.next_line()

    @property
    def line(self) -> Label:
        return self.get_node("Box/Rows/Line", Label)

    @property
    def answers(self) -> list[Button]:
        """The buttons of the choices, once they show."""
        return self.find_children(Button)

    def _process(self, dt: float) -> None:
        if 0 <= self.line.visible_characters < len(self.line.text):
            self.line.visible_characters += 1
            if self.line.visible_characters % 5 == 1 and isinstance(self.speaker, Body):
                voice = self.speaker.world.sounds.get("voice")
                if voice and mod_of(voice) in (None, *self.game.mods):
                    self.game.play_sound(voice, bus="Voice")
        elif self.choices and not self.lines and not self.answers:
            self.offer_choices()

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("talk") or event.is_action_pressed("accept"):
            event.accept()
            if self.line.visible_characters < len(self.line.text):
                self.line.visible_characters = len(self.line.text)
            elif self.lines or not self.choices:
                self.next_line()
            elif held := [answer for answer in self.answers if answer.has_focus()]:
                held[0].pressed.emit()

    def offer_choices(self) -> None:
        menu = VBoxContainer(name="Choices", separation=2, autofocus=True, anchor="center_bottom")
        menu.margin = (0, 0, 0, self.get_node("Box", PanelContainer).size.y + 26)
        for text, then in self.choices:
            answer = menu.add_child(Answer(text=text))
            answer.pressed.connect(self.finish, then)
        self.add_child(menu)

    def next_line(self) -> None:
        if self.lines:
            self.line.text, self.line.visible_characters = self.game.tr(self.lines.pop(0)), 0
        else:
            self.finish()

    def finish(self, chosen: Callback | None = None) -> None:
        if self.is_queued_for_deletion():
            return
        self.queue_free()
        if isinstance(self.speaker, Body):
            self.speaker.animation = self.pose
            self.speaker.world.director = None
        for then in filter(None, (self.then, chosen)):
            self.game.call(then)


class Ear(Node):
    """Marks whoever the player could talk to, and starts the talk. A world needs one."""

    def _process(self, dt: float) -> None:
        if self.game.frame % 6 == 0 and (actor := self.nearest()):
            actor.show_emote("talk", 0.12)

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("talk") and (actor := self.nearest()):
            event.accept()
            if speech := self.game.hook.get_speech(actor=actor):
                self.game.call(speech)
            else:
                say(actor, actor.data(Talk).lines, Callback.of(has_talked, actor))

    def nearest(self) -> Actor | None:
        world = self.find_parent(Overworld)
        player = world.player if world and not world.in_cutscene else None
        if world is None or player is None or player.concealed:
            return None
        near = [
            actor
            for actor in world.actors
            if actor.distance_to(player) < EARSHOT and actor.alive and has_speech(actor)
        ]
        return min(
            near, key=lambda a: (a.behavior == "follow_player", a.distance_to(player)), default=None
        )


def has_speech(actor: Actor) -> bool:
    has_lines = actor.has_data(Talk) and bool(actor.data(Talk).lines)
    return has_lines or actor.game.hook.get_speech(actor=actor) is not None


def has_talked(actor: Actor) -> None:
    actor.game.hook.on_talked(key=type(actor), actor=actor)
