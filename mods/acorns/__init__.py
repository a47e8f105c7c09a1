"""Something to look for."""

import math

from graftwood import Canvas, Game, Node2D, drawn, hookimpl
from graftwood.overworld import Body, Overworld

PICTURE = "art_cast:acorn.png"


class Acorn(Body):
    """A `buried` one shows as a glint, and only a player who is digging can take it."""

    sheet: str = PICTURE
    buried: bool = drawn(False)
    taken: bool = False
    bob: int = drawn(0)

    def _process(self, dt: float) -> None:
        if self.taken:
            return
        self.bob = round(2 * math.sin(self.age / 12))
        player = self.world.player
        if player and self.distance_to(player) < 0.9 and player.concealed == self.buried:
            self.taken, self.visible = True, False
            self.play_cue("pickup")
            player.show_emote("heart", 1)
            for tally in self.world.find_children(Tally):
                tally.queue_redraw()

    def _draw_figure(self, canvas: Canvas) -> None:
        if not self.buried:
            self.draw_clip(canvas, self.sheet, lift=4 + self.bob)
            return
        arm = 3 + self.bob
        canvas.draw_rect((-arm, -2, 2 * arm + 1, 1), "#ffd75e")
        canvas.draw_rect((0, -2 - arm, 1, 2 * arm + 1), "#fffdf2")


class Tally(Node2D):
    """A row of the world's acorns, dark until found. Put it on a `CanvasLayer`."""

    def _draw(self, canvas: Canvas) -> None:
        world = self.find_parent(Overworld)
        found = sorted((a.taken for a in world.find_children(Acorn)), reverse=True) if world else []
        width = 16 * len(found) + 4
        canvas.draw_rect((-width, 0, width, 20), "#1f1a2e")
        for index, taken in enumerate(found):
            color = "#ffffff" if taken else "#a0b0ffb0"
            canvas.draw_texture(PICTURE, (2 - width + 16 * index, 2), color=color)
        if found and all(found):
            text = self.game.tr("All found!")
            canvas.draw_text(text, (-width - 4, 5), "#ffd75e", outline="#1f1a2e", align="right")


@hookimpl("read_flag", key="acorns:found", optional=True)
def count_found(game: Game) -> int:
    scenes = (game.root, *game.suspended_scenes, *game.kept_scenes)
    return sum(acorn.taken for scene in scenes for acorn in scene.get_children(Acorn))
