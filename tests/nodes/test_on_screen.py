from tests.helpers import edit

SPY = """
class Spy(VisibleOnScreenNotifier2D):
    log: list[str] = []

    def _ready(self):
        self.screen_entered.connect(self.note, "in")
        self.screen_exited.connect(self.note, "out")

    def note(self, word):
        self.log.append(f"{word} {self.game.frame}")
"""


def test_it_follows_the_camera_and_says_each_change_once(play, folder):
    game, source = play(
        SPY,
        "Spy m:Spy",
        "Hud CanvasLayer",
        'Badge m:Spy\nparent = "Hud"',
        "Camera Camera2D",
    )
    spy, camera = game.get_node("Spy"), game.get_node("Camera")
    edge = game.config.viewport[0] / 2 + 10
    camera.x = edge - 1
    game.step()
    seen = game.snapshot()
    camera.x = edge + 1
    game.step()
    assert spy.log == ["in 1", "out 2"] and not spy.is_on_screen()

    game.restore(seen)
    edit(source, "def note", "# A remark.\n    def note")
    game.refresh()
    game.step()
    assert spy.log == ["in 1"] and spy.is_on_screen()

    spy.hide()
    game.step()
    assert spy.log == ["in 1", "out 3"] and game.get_node("Hud/Badge").log == ["in 1"]

    edit(folder / "scenes/main.toml", '"m:Spy"', '"m:Spy"\nrect = [0, 0, -1, 5]')
    game.refresh()
    assert "x, y, width and height" in game.problems[0].message
