"""The rules: light every brazier, and take the stairs. See scenes/main.toml."""

from graftwood import (
    AnimationPlayer,
    Area2D,
    Camera2D,
    ColorRect,
    InputEvent,
    Label,
    NavigationRegion2D,
    Node,
    Node2D,
    Polygon2D,
    TextureRect,
    TileMap,
    Vector2,
)

from .keeper import Keeper
from .things import Brazier, Gate


class Vault(Node2D):
    outcome: str = ""  # "won" or "lost", once it is over
    can_restart: bool = False

    @property
    def keeper(self) -> Keeper:
        return self.get_node("Map/Keeper", Keeper)

    @property
    def camera(self) -> Camera2D:
        return self.get_node("Camera", Camera2D)

    def _ready(self) -> None:
        self.camera.follow = self.keeper
        self.keeper.was_hurt.connect(self.on_hurt)
        self.get_node("Map/Gate", Gate).opened.connect(self.on_gate_opened)
        self.get_node("Map/Stairs", Area2D).body_entered.connect(self.on_stairs)
        self.say("Light every brazier\nSpace: flare")

    def _restore(self) -> None:
        """Runs after each edit too, so the floor and the camera keep up as the map grows."""
        tiles = self.get_node("Map", TileMap)
        x, y, across, down = tiles.get_used_rect()
        left, top = Vector2(x, y) * tiles.get_tile_size()
        right, bottom = Vector2(x + across, y + down) * tiles.get_tile_size()
        box = (left, top), (right, top), (right, bottom), (left, bottom)
        corners = tuple(Vector2(*corner) for corner in box)
        self.get_node("Floor", Polygon2D).polygon = list(corners)
        self.get_node("Ways", NavigationRegion2D).polygon = corners
        camera = self.camera
        camera.limit_left, camera.limit_right = left, right
        camera.limit_top, camera.limit_bottom = top, bottom

    def _process(self, dt: float) -> None:
        fires = [brazier.lit for brazier in self.get_node("Map").get_children(Brazier)]
        if all(fires):
            self.get_node("Map/Gate", Gate).open()
        self.get_node("Hud/Fires/Count", Label).text = f"{sum(fires)}/{len(fires)}"
        for number, heart in enumerate(self.get_node("Hud/Hearts").get_children(TextureRect)):
            heart.modulate = "#ffffff" if number < self.keeper.hearts else "#40405090"

    def _input(self, event: InputEvent) -> None:
        if self.can_restart and event.is_action_pressed("accept"):
            event.accept()
            self.game.restart_scene()

    def say(self, text: str, animation: str = "notice") -> None:
        self.get_node("Hud/Banner", Label).text = text
        self.get_node("Hud/Show", AnimationPlayer).play(animation, restart=True)

    def on_gate_opened(self) -> None:
        self.camera.shake(3)
        if not self.outcome:
            self.say("The north gate is open")

    def on_hurt(self) -> None:
        self.camera.shake(5)
        if not self.keeper.hearts:
            self.end("lost", "The lamp went out")

    def on_stairs(self, body: Node) -> None:
        if body is self.keeper and not self.outcome:
            self.end("won", "Daylight at last!")

    def end(self, outcome: str, text: str) -> None:
        self.outcome, self.keeper.in_control = outcome, False
        self.game.play_sound(f"lamp:sounds/{outcome}.wav")
        self.get_node("Hud/Veil", ColorRect).color = "#cfe6ff" if outcome == "won" else "#07070f"
        self.say(text, "ending")

    def offer_restart(self) -> None:
        """The HUD's animation "ending" calls this, so that a late flare skips nothing."""
        self.can_restart = True
