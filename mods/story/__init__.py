"""The end of the story. All that leads to it is data, in patch.toml."""

from graftwood import CanvasLayer, Control, InputEvent, Node, Node2D, hookimpl
from graftwood.overworld import Actor
from mods.dialogue import Topic
from mods.doors import travel

ROLL_SPEED = 24
"""In pixels a second."""


class Feast(Node):
    """Where Elder Tussock's last topic leads."""

    def begin(self) -> None:
        travel(self.game, "story:ending")


class Ending(CanvasLayer):
    """The speeches under the oak, and then the credits. See scenes/ending.toml."""

    toast: Topic | None = None
    graft: Node2D | None = None
    is_rolling: bool = False

    @property
    def roll(self) -> Control:
        return self.get_node("Credits/Roll", Control)

    def _ready(self) -> None:
        self.get_node("Credits/End/Title", Control).visible = bool(self.game.config.title_scene)
        self.after(1, self.speak)

    def speak(self) -> None:
        if isinstance(self.toast, Topic):
            self.toast.begin()

    def bind_graft(self) -> None:
        if self.graft:
            self.graft.show()
            self.game.play_sound("sounds:win.wav")

    def roll_credits(self) -> None:
        self.get_node("Credits", Control).visible = self.is_rolling = True
        self.roll.y = self.game.config.viewport[1]

    def _process(self, dt: float) -> None:
        if self.is_rolling:
            self.roll.y -= ROLL_SPEED * dt
            if self.roll.y < -self.roll.size.y:
                self.end()

    def _input(self, event: InputEvent) -> None:
        if self.is_rolling and event.is_action_pressed("cancel"):
            event.accept()
            self.end()

    def end(self) -> None:
        self.roll.visible = self.is_rolling = False
        self.get_node("Credits/End", Control).show()

    def play_on(self) -> None:
        self.game.change_scene("main")

    def to_title(self) -> None:
        self.game.start_over(self.game.config.title_scene)


@hookimpl
def on_talked(actor: Actor) -> None:
    """However many speeches other mods add to the feast, the credits follow the last."""
    for ending in actor.world.get_children(Ending):
        ending.roll_credits()
