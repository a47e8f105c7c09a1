"""Shades, and the brain that they share. Press F1 in the game to watch one think."""

from graftwood import (
    AnimationPlayer,
    CharacterBody2D,
    NavigationAgent2D,
    Node2D,
    Vector2,
    intersect_ray,
)
from graftwood.ai import (
    RUNNING,
    Brain,
    Outcome,
    machine,
    on,
    only_if,
    send,
    state,
    timeout,
    wait,
    when,
)
from mods.lamp import WALLS, Brazier, Keeper

CRATES = 0b0010


class Shade(CharacterBody2D):
    sight: float = 140
    roam_speed: float = 35
    hunt_speed: float = 85
    lunge_speed: float = 240
    health: int = 2

    home: Vector2 = Vector2()

    @property
    def keeper(self) -> Keeper:
        return self.get_node("../Keeper", Keeper)

    @property
    def way(self) -> NavigationAgent2D:
        return self.get_node("Way", NavigationAgent2D)

    @property
    def looks(self) -> AnimationPlayer:
        return self.get_node("Looks", AnimationPlayer)

    def _ready(self) -> None:
        self.home = self.global_position

    def _process(self, dt: float) -> None:
        self.move_and_slide()
        self.velocity *= 0.02**dt  # it glides to a stop, unless its brain keeps it going

    def face(self, point: Vector2) -> None:
        self.get_node("Sprite", Node2D).look_at(point)

    def flared(self, push: Vector2) -> None:
        if self.health:
            self.health -= 1
            self.velocity = push * 260
            self.game.play_sound("lamp:sounds/hiss.wav")
            send(self, "scorched" if self.health else "burnt")


def sees_keeper(shade: Shade) -> bool:
    """Walls and crates hide the keeper, and so does the glare of a fire."""
    here, there = shade.global_position, shade.keeper.global_position
    return (
        shade.keeper.in_control
        and here.distance_to(there) < shade.sight
        and not is_by_a_fire(shade.keeper)
        and not intersect_ray(shade.game, here, there, collision_mask=WALLS | CRATES)
    )


def is_by_a_fire(node: Node2D) -> bool:
    return any(
        fire.lit and fire.global_position.distance_to(node.global_position) < fire.haven
        for fire in node.game.get_nodes_in_group("braziers")
        if isinstance(fire, Brazier)
    )


def is_close(shade: Shade) -> bool:
    near = shade.global_position.distance_to(shade.keeper.global_position) < 52
    return near and sees_keeper(shade)


def pick_a_spot(shade: Shade) -> None:
    rng = shade.game.rng
    shade.way.target_position = shade.home + Vector2(rng.uniform(-70, 70), rng.uniform(-70, 70))


def travel(shade: Shade, speed: float) -> Outcome | bool:
    shade.velocity = shade.way.get_velocity(speed)
    if shade.velocity:
        shade.face(shade.global_position + shade.velocity)
    return shade.way.is_navigation_finished() or RUNNING


def drift(shade: Shade) -> Outcome | bool:
    return travel(shade, shade.roam_speed)


def chase(shade: Shade) -> Outcome:
    shade.way.target_position = shade.keeper.global_position
    travel(shade, shade.hunt_speed)
    return RUNNING


def search(shade: Shade) -> Outcome | bool:
    """Go to where the keeper was last seen."""
    return travel(shade, shade.hunt_speed * 0.7)


def crouch(shade: Shade) -> None:
    shade.face(shade.keeper.global_position)
    shade.looks.play("crouch")


def leap(shade: Shade) -> None:
    facing = shade.get_node("Sprite", Node2D).global_rotation
    shade.velocity = Vector2(shade.lunge_speed, 0).rotated(facing)
    shade.looks.play("lunge")


def bite(shade: Shade) -> Outcome | bool:
    if shade.global_position.distance_to(shade.keeper.global_position) < 18:
        shade.keeper.hurt(shade.global_position)
    return shade.velocity.length() < 50 or RUNNING


def relax(shade: Shade) -> None:
    shade.looks.play("drift")


def flinch(shade: Shade) -> None:
    shade.looks.play("scorched")


def burn_away(shade: Shade) -> None:
    shade.looks.play("burn_away")


brain = Brain(
    "shade",
    machine(
        state("roam", pick_a_spot, timeout(4, drift), wait(1), when(sees_keeper, "hunt")),
        state("hunt", only_if(sees_keeper, chase), when(is_close, "lunge"), otherwise="search"),
        state(
            "search",
            timeout(3, search),
            wait(1),
            when(sees_keeper, "hunt"),
            then="roam",
            otherwise="roam",
        ),
        state("lunge", crouch, wait(0.5), leap, bite, relax, wait(0.6), then="hunt"),
        state("reel", flinch, wait(0.7), relax, then="hunt"),
        state("die", burn_away, wait(1)),
        on("scorched", "reel"),
        on("burnt", "die"),
    ),
)
