"""Play rigid bodies for a long time, and print the memory after a tenth of it and at the end."""

import json
import resource
import sys
import tempfile

from graftwood import DampedSpringJoint2D, Game, PinJoint2D, RigidBody2D, TileMap


def play(game, seconds):
    """Each second the oldest body makes way for a new one, and the new one gets a joint."""
    for _ in range(seconds):
        bodies = game.root.get_children(RigidBody2D)
        if len(bodies) > 5:
            bodies[0].queue_free()
            bodies[1].get_children()[0].node_b = None  # or each would keep the one before alive
        body = RigidBody2D(x=game.rng.uniform(40, 120), y=-40, radius=game.rng.choice([0, 6]))
        joint = game.rng.choice([PinJoint2D, DampedSpringJoint2D])
        game.root.add_child(body).add_child(joint(node_a=body, node_b=(bodies or [None])[-1]))
        game.step(60)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


with tempfile.TemporaryDirectory() as folder, Game(folder, strict=True) as game:
    rows = ["#        #"] * 4 + ["#" * 10]
    game.root.add_child(TileMap(rows=rows, legend={"#": {"solid": True}}))
    tenth = int(sys.argv[1]) // 10
    print(json.dumps({"early": play(game, tenth), "late": play(game, 9 * tenth)}))
