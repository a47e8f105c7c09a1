"""A heap of boxes and balls that is kept astir. programs/godot_drum has the same."""

import os

from graftwood import Area2D, Node2D, RigidBody2D, Sprite, StaticBody2D

COUNT = 500


class Drum(Node2D):
    bodies: list[RigidBody2D] = []

    def _ready(self):
        for x, y, size in ((640, 750, (800, 100)), (290, 0, (100, 1400)), (990, 0, (100, 1400))):
            self.add_child(StaticBody2D(x=x, y=y, size=size))
        if os.environ.get("AREA") == "1":
            self.add_child(Area2D(x=640, y=680, size=(40, 40)))
        for index in range(COUNT):
            row, column = divmod(index, 25)
            place = {"x": 365 + 22 * column + row % 2 * 8, "y": 680 - 22 * row}
            body = RigidBody2D(radius=8 * (index % 2), can_sleep=False, **place)
            body.add_child(Sprite(texture="drum:dot.png"))
            self.bodies.append(self.add_child(body))

    def _process(self, dt):
        for kick in range(5):
            self.bodies[(self.game.frame * 5 + kick) * 7 % COUNT].apply_central_impulse((0, -200))

    def checksum(self):
        """The middle of the heap, above the floor."""
        return 700 - sum(body.y for body in self.bodies) / COUNT
