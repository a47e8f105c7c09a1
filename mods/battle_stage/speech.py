"""A line of dialogue."""

from graftwood import (
    CanvasLayer,
    HBoxContainer,
    InputEvent,
    Label,
    PanelContainer,
    StyleBox,
    TextureRect,
    VBoxContainer,
)
from graftwood.tactics import Entity

from . import show

PANEL = StyleBox(texture="art_battle:ui/panel.png", patch_margin=8)
DEAF_FRAMES = 15
"""So that a press meant as a block does not skip it."""


class Speech(CanvasLayer):
    """Stays until the player dismisses it, and then frees itself."""

    layer = 5
    speaker: Entity | None = None
    text: str = ""
    age: int = 0

    def _ready(self) -> None:
        speaker = self.speaker
        if speaker is None or speaker.battle.scripted:
            return self.queue_free()
        box = PanelContainer(style=PANEL, anchor="center_bottom", margin=8, mouse_filter="ignore")
        row = self.add_child(box).add_child(HBoxContainer(separation=8))
        row.add_child(TextureRect(texture=show.portrait(speaker), width=48, height=48))
        lines = row.add_child(VBoxContainer(separation=3, width=320))
        lines.add_child(Label(text=speaker.title or speaker.name, color="#ffd75e"))
        lines.add_child(Label(name="Line", text=self.text, autowrap=True, expand=True))
        lines.add_child(Label(text="Click, or press Space", color="#7f8196", align="right"))
        show.sound(speaker, "talk")
        show.emote(speaker, "talk", 1)

    def _process(self, dt: float) -> None:
        self.age += 1

    def _input(self, event: InputEvent) -> None:
        if event.is_action_pressed("accept") or event.is_action_pressed("click"):
            event.accept()
            if self.age > DEAF_FRAMES:
                self.queue_free()
