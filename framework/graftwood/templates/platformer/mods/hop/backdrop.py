"""The layers behind a level."""

from graftwood import Camera2D, TextureRect


class Scenery(TextureRect):
    """A picture as wide as the screen that repeats, and scrolls slower than the level."""

    width: float = 800
    stretch_mode = "tile"

    parallax: float = 0.2
    wind: float = 0

    def _process(self, dt: float) -> None:
        camera = self.game.get_first_node_in_group("camera")
        scrolled = camera.get_screen_center_position().x if isinstance(camera, Camera2D) else 0
        blown = self.wind * self.game.frame * dt
        self.x = -((scrolled * self.parallax + blown) % (self.width / 2))
