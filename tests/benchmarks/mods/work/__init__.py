"""Ordinary game code; programs/godot_work has the same. The environment has KIND, N, FRAMES."""

import json
import os
import time

from graftwood import (
    AnimatedSprite,
    Area2D,
    CharacterBody2D,
    Clip,
    Node2D,
    Signal,
    Sprite,
    StaticBody2D,
    TileMap,
    Vector2,
)

DOT = "work:dot.png"
WARM_UP, FRAMES = 22, int(os.environ["FRAMES"])
NOTED = {}
TWEENS = [
    ("modulate:a", 0.2, "quad", "out"),
    ("scale", Vector2(2, 2), "elastic", "out"),
    ("rotation", 6.0, "back", "in"),
    ("modulate", "#ff8040", "bounce", "in_out"),
]
LEGEND = {
    "#": {"color": "#888888", "solid": True},
    "/": {"color": "#888888", "solid": True, "shape": [[0, 16], [16, 8], [16, 16]]},
    "`": {"color": "#888888", "solid": True, "shape": [[0, 16], [0, 8], [16, 16]]},
}


class Move(Sprite):
    texture: str = DOT
    velocity: Vector2 = Vector2(20.0, 10.0)

    def _process(self, dt):
        self.position += self.velocity * dt


class Seek(Sprite):
    texture: str = DOT
    velocity: Vector2 = Vector2()
    target: Node2D | None = None

    def _process(self, dt):
        wanted = self.global_position.direction_to(self.target.global_position) * 60
        self.velocity = self.velocity.lerp(wanted, 0.1)
        self.position += self.velocity * dt


class Rotate(Sprite):
    texture: str = DOT

    def _process(self, dt):
        self.rotation += dt


class Emit(Sprite):
    texture: str = DOT
    hit = Signal()

    def _ready(self):
        self.hit.connect(self.get_parent().on_hit)

    def _process(self, dt):
        self.hit.emit(1)


class Lookup(Sprite):
    texture: str = DOT

    def _process(self, dt):
        self.get_node("../Player")


class Tweened(Sprite):
    texture: str = DOT

    def _ready(self):
        tween = self.create_tween().set_loops(0)
        tween.tween_property(
            self, "position", self.position + Vector2(50, 20), 10.0, trans="sine", ease="in_out"
        )


class Faded(Sprite):
    texture: str = DOT
    variant: int = 0

    def _ready(self):
        path, end, trans, ease = TWEENS[self.variant]
        self.create_tween().set_loops(0).tween_property(
            self, path, end, 10.0, trans=trans, ease=ease
        )


class Exported(AnimatedSprite):
    sheet: str = "work:sheet.json"


class Animated(AnimatedSprite):
    sheet: str = "work:sheet.png"
    hframes: int = 4
    clips = {"run": Clip((0, 1, 2, 3), fps=10)}


class Shot(Node2D):
    life: int = 20

    def _process(self, dt):
        self.life -= 1
        if self.life <= 0:
            self.queue_free()


class Walker(CharacterBody2D):
    size = Vector2(10, 14)
    way: float = 1.0

    def _process(self, dt):
        self.velocity = Vector2(60 * self.way, self.velocity.y + 700 * dt)
        self.move_and_slide()
        if self.is_on_wall():
            self.way = -self.way


class Bullet(Area2D):
    radius = 3
    collision_layer = 2
    collision_mask = 1
    velocity: Vector2 = Vector2()

    def _ready(self):
        self.body_entered.connect(self.on_body)

    def on_body(self, body):
        self.get_parent().hits += 1

    def _process(self, dt):
        self.position += self.velocity * dt


def level(floors, hilly):
    """80 cells wide; a floor in every fourth row, and a wall at each end."""
    air = "#" + "." * 78 + "#"
    ground = "#" + ("/`.." * 20)[:78] + "#" if hilly else air
    return "\n".join([air, air, ground, "#" * 80] * floors)


class Main(Node2D):
    hits: int = 0
    spawns: int = 0

    def on_hit(self, amount):
        self.hits += amount

    def _ready(self):
        self.fill(os.environ["KIND"], int(os.environ["N"]))

    def _process(self, dt):
        for i in range(self.spawns):
            self.add_child(self.game.instantiate("work:shot", x=i * 30.0, y=100.0))
        frame = NOTED["frame"] = NOTED.get("frame", 0) + 1
        if frame == WARM_UP:
            NOTED["began"] = time.process_time()
        if frame == 63:
            NOTED["hits"] = self.hits
        if frame == WARM_UP + FRAMES:
            ms = (time.process_time() - NOTED["began"]) * 1e3 / FRAMES
            print(json.dumps({"ms": ms, "hits": NOTED["hits"]}))
            self.game.quit()

    def fill(self, kind, n):
        player = self.add_child(Node2D(name="Player", x=640.0, y=360.0))
        if kind == "spawn":  # 3 nodes each, for 20 frames
            self.spawns = n // 60
            return
        if kind in ("walk", "slopes"):
            self.add_walkers(n, hilly=kind == "slopes")
            return
        if kind in ("bullets", "boxes"):
            for i in range(50):
                x, y = 64.0 + i % 10 * 128, 72.0 + i // 10 * 144
                self.add_child(StaticBody2D(x=x, y=y, size=Vector2(24, 24)))
        home = self.add_child(Node2D(rotation=0.3, scale=0.8)) if kind == "turned" else self
        for i in range(n):
            node = make(kind, i, player)
            node.position = i * 37 % 1280, i * 53 % 720
            home.add_child(node)

    def add_walkers(self, n, hilly):
        self.add_child(TileMap(rows=level(n // 20, hilly), legend=LEGEND))
        for i in range(n):
            x, y = 40.0 + i % 20 * 60, i // 20 * 64 + (32.0 if hilly else 38.0)
            body = Walker(x=x, y=y, way=1.0 if i % 3 else -1.0, radius=6 if hilly else 0)
            body.add_child(Sprite(texture=DOT))
            self.add_child(body)


def make(kind, i, player):
    if kind in ("bullets", "boxes"):
        shape = {"radius": 0, "size": Vector2(8, 4)} if kind == "boxes" else {}
        bullet = Bullet(velocity=Vector2(120, 0).rotated(i), **shape)
        bullet.add_child(Sprite(texture=DOT))
        return bullet
    if kind in ("seek", "turned"):
        return Seek(target=player)
    if kind == "fade":
        return Faded(variant=i % 4)
    if kind == "aseprite":
        return Exported(animation="walk" if i % 2 else "idle", speed_scale=1 + i % 5 / 10)
    plain = {"move": Move, "rotate": Rotate, "signal": Emit, "get_node": Lookup}
    return (plain | {"tween": Tweened, "anim": Animated})[kind]()
