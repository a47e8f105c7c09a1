"""A player who reads the screen, and works it with a gamepad or a mouse; and a mod to install."""

import io
import zipfile

from PIL import Image, ImageDraw

from graftwood import Control, Label

BREEZE = """
id = "breeze"
version = "1.2.0"
name = "Breeze"
authors = ["The Graftwood project"]
description = "A wind that blows through every level."

[settings]
strength = 3
leaves = true
way = "east"

[options.strength]
min = 0
max = 10
description = "How hard it pushes."

[options.leaves]

[options.way]
choices = ["east", "west"]
"""


def zip_of(path, **mods):
    """Each mod is a manifest, or its files by name."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, files in mods.items():
            for file, data in (files if isinstance(files, dict) else {"mod.toml": files}).items():
                archive.writestr(f"{name}/{file}", data)
    return str(path)


def manifest(name, rest=""):
    return f'id = "{name}"\nversion = "1.0.0"\n{rest}'


def breeze(path):
    icon, data = Image.new("RGBA", (24, 24), "#3f7fb5"), io.BytesIO()
    for y, end in ((6, 15), (11, 20), (16, 12)):
        ImageDraw.Draw(icon).rectangle((3, y, end, y + 1), "white")
    icon.save(data, "png")
    code = "from graftwood import this_mod\nprint('wind', this_mod().settings['strength'])"
    return zip_of(
        path, breeze={"mod.toml": BREEZE, "icon.png": data.getvalue(), "__init__.py": code}
    )


def tap(game, *controls):
    for control in controls:
        for strength in (1, 0):
            game.input.feed(control, strength)
            game.step()


def front(game):
    """The screen that has the player's attention, or else the scene."""
    return (game.get_node("/root/Menus").screens or [game.root])[-1]


def shown(game):
    return [c for c in front(game).find_children(Control) if c.is_visible_in_tree()]


def words(game):
    return "\n".join(c.text for c in shown(game) if isinstance(c, Label) and c.text)


def find(game, ending):
    found = [c for c in shown(game) if c.get_path().endswith(f"/{ending}")]
    assert found, f"no {ending} in {front(game)}:\n{words(game)}"
    return next(c for c in found if c.focus_mode == "all")


def centre(control):
    x, y, width, height = control.get_screen_rect()
    return x + width / 2, y + height / 2


def reach(game, ending):
    """Bring the focus there by the d-pad alone, trying another way where one was tried before."""
    tried = {}
    for _ in range(120):
        target = find(game, ending)
        here = next(c for c in shown(game) if c.has_focus())
        if here is target:
            return target
        (x, y), (to_x, to_y) = centre(here), centre(target)
        ways = ["down" if to_y > y else "up", "right" if to_x > x else "left"]
        ways = ways[::-1] if abs(to_y - y) < 8 else ways
        if type(here).__name__ in ("TabContainer", "LineEdit") or "Slider" in type(here).__name__:
            ways = [way for way in ways if way in ("up", "down")]
        ways += ["up", "down"]
        tried[here] = tried.get(here, -1) + 1
        tap(game, f"pad:dp{ways[tried[here] % len(ways)]}")
    raise AssertionError(f"the d-pad never reached {ending}")


def press(game, *endings):
    for ending in endings:
        reach(game, ending)
        tap(game, "pad:a")
        game.step(10)
