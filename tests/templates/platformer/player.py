"""A scripted player. It looks at the game as a person would, and only ever presses keys."""

from graftwood import intersect_ray

DANGERS = ("Thorns", "Snail", "Bee")


def tap(game, *keys):
    for key in keys:
        game.input.feed(key)
        game.step()
        game.input.feed(key, 0)
        game.step()


def heading(game):
    """What the menu on show says, or None."""
    menu = game.root.get_node_or_null("Menu") or game.root.get_node_or_null("/root/Menus/Pause")
    return menu and (menu.heading or menu.get_node("Frame/Rows/Heading").text)


def play_frame(game):
    """Run right; jump at walls, pits, thorns and enemies; wait for a lift; steer onto ledges."""
    hero = game.root.hero
    x, y = hero.position

    def ground(ahead):
        return intersect_ray(game, (x + ahead, 0), (x + ahead, 240), collision_mask=1)

    near = [
        node
        for node in game.root.map.get_children()
        if type(node).__name__ in DANGERS and 0 < node.x - x < 34 and -24 < node.y - y < 48
    ]
    if hero.is_on_floor():
        at_edge = not ground(6)
        can_reach = any(ground(ahead) for ahead in range(16, 68, 8))
        run = can_reach or bool(ground(10))
        jump = (at_edge and can_reach) or hero.is_on_wall() or bool(near)
        jump = jump and not game.input.is_pressed("jump")
    else:
        falling = hero.velocity.y > 0
        run = not (falling and ground(0) and (near or not ground(24)))
        jump = not falling
    game.input.feed("right", run)
    game.input.feed("space", jump)
    game.step()


def play_level(game):
    for _ in range(3000):
        if heading(game):
            game.input.feed("right", 0)
            game.input.feed("space", 0)
            return heading(game)
        play_frame(game)
    raise AssertionError(f"stuck at {game.root.hero.position}")
