"""A scripted player. It looks at the game as a person would, and only ever presses keys."""

from functools import lru_cache

from graftwood import AStarGrid2D, StaticBody2D, intersect_ray


def hold(game, way=(0, 0), flare=False):
    x, y = way
    for key, is_down in {"left": x < -3, "right": x > 3, "up": y < -3, "down": y > 3}.items():
        game.input.feed(key, is_down)
    game.input.feed("space", flare and not game.input.is_pressed("flare"))
    game.step()


@lru_cache(1)
def grid_of(tiles):
    """Its ways go round the pool and the braziers."""
    grid = AStarGrid2D.from_tilemap(tiles)
    for thing in tiles.get_children(StaticBody2D):
        if thing.radius:
            x, y = grid.get_point_id(thing.global_position - (thing.radius, thing.radius))
            span = 1 + int(thing.radius // 16) * 2
            grid.fill_weight_scale_region((x, y, span, span), 50)
    return grid


def way_to(game, goal):
    grid, here = grid_of(game.get_node("Map")), game.root.keeper.global_position
    path = grid.get_point_path(grid.get_point_id(here), grid.get_point_id(goal))
    return (path[1] if len(path) > 1 else goal) - here


def play_frame(game):
    """Go to the nearest cold brazier, or else the stairs. Flare at whatever is in the way."""
    keeper = game.root.keeper
    here = keeper.global_position

    def is_near(node, reach):
        there = node.global_position
        is_close = here.distance_to(there) < reach
        return is_close and not intersect_ray(game, here, there, collision_mask=1)

    cold = [fire for fire in game.get_nodes_in_group("braziers") if not fire.lit]
    goals = [node.global_position for node in cold or [game.get_node("Map/Stairs")]]
    things = [*cold, *(shade for shade in game.get_nodes_in_group("shades") if shade.health)]
    is_stuck = keeper.is_on_wall() and keeper.velocity.length() < 40
    flare = is_stuck or any(is_near(thing, 60) for thing in things)
    hold(game, way_to(game, min(goals, key=here.distance_to)), flare)
