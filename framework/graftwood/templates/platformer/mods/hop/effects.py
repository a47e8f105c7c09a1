"""Looks that several things share."""

from graftwood import Node2D, Particles2D, Vector2


def burst(at: Node2D, color: str, amount: int = 10, speed: float = 70, drop: float = 0) -> None:
    """Scatter specks from a node, or from `drop` pixels below it. They outlive the node."""
    x, y = at.global_position
    specks = Particles2D(
        x=x,
        y=y + drop,
        color=color,
        amount=amount,
        lifetime=0.35,
        spread=100,
        initial_velocity_min=speed / 2,
        initial_velocity_max=speed,
        gravity=Vector2(0, 120),
        scale_amount_min=2,
        scale_amount_max=3,
        scale_end=0.3,
        one_shot=True,
        explosiveness=1,
        free_when_finished=True,
    )
    at.game.root.add_child(specks)
