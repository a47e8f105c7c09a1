"""A mod of crowds that meddle with themselves at random, by the game's own generator."""

from graftwood import (
    AnimatedSprite,
    Area2D,
    CharacterBody2D,
    Clip,
    Node2D,
    Sprite,
    StaticBody2D,
    TileMap,
    Tween,
    Vector2,
)

STRIDE = 1.0
TRANS = ("linear", "sine", "quad", "expo", "circ", "back", "elastic", "bounce")
EASES = ("in", "out", "in_out", "out_in")
LEGEND = {
    "#": {"solid": True},
    "=": {"one_way": True},
    "/": {"shape": [[0, 16], [16, 0], [16, 16]]},
}
ROWS = [
    "#..............#",
    "#...===........#",
    "#..............#",
    "#./#....##../..#",
    "################",
]


class Crowd(Node2D):
    """Each frame it changes a few of its members, and writes down how they all are."""

    members: list[Node2D] = []
    heard: list[str] = []
    seen: str = ""

    def _process(self, dt):
        self.seen = repr([self.heard, [self.look(n) for n in self.members if not n.is_freed]])
        self.heard = []
        for _ in range(2):
            if not (member := self.pick(*self.members)).is_freed:
                self.meddle(member, self.game.rng.randrange(12))

    def pick(self, *options):
        return self.game.rng.choice(options)

    def span(self, low, high):
        return self.game.rng.uniform(low, high) * STRIDE

    def hear(self, *what):
        self.heard.append(repr([getattr(each, "name", each) for each in what]))


class Tweens(Crowd):
    def _ready(self):
        self.members = [self.add_child(Node2D(name=f"N{n}")) for n in range(12)]
        for member in self.members:
            self.begin(member)

    def begin(self, member):
        tween = member.create_tween().set_loops(self.pick(0, 1, 2))
        tween.finished.connect(self.hear, member.name)
        for _ in range(3):
            self.extend(tween, self.pick(member, *self.members[:2]))

    def extend(self, tween, target):
        path, end = self.pick(
            ("position", Vector2(self.span(-90, 90), 7)),
            ("position", (3, self.span(-90, 90))),
            ("position:y", self.span(0, 50)),
            ("rotation", self.span(-3, 3)),
            ("scale", Vector2(2, self.span(0, 3))),
            ("z_index", 40),
            ("modulate:a", 0.25),
            ("modulate", "#ff8040"),
        )
        how = {"trans": self.pick(*TRANS), "ease": self.pick(*EASES), "delay": self.pick(0, 0, 0.1)}
        relative = path.startswith("position") and self.pick(True, False)
        if self.pick(True, False):
            tween.parallel()
        if target.is_freed or not self.game.rng.randrange(8):
            tween.tween_method(self.hear, 0.0, 1.0, self.span(0.05, 0.2))
        else:
            tween.tween_property(target, path, end, self.span(0.05, 0.4), relative=relative, **how)

    def meddle(self, member, roll):
        tweens = [tween for tween in member.find_children(Tween) if tween.is_valid()]
        if not tweens:
            self.begin(member)
        elif roll < 2:
            tweens[0].speed_scale = self.pick(0, 0.3, 1, 2.5)
        elif roll < 5:
            self.pick(tweens[0].pause, tweens[0].play, tweens[0].play, tweens[0].kill)()
        elif roll == 5:
            self.extend(tweens[0], member)
        elif roll == 6:
            member.x += 5
        elif roll == 7 and member is self.members[0]:
            member.queue_free()

    def look(self, node):
        return node.position, node.rotation, node.scale, node.z_index, node.modulate


class Sprites(Crowd):
    def _ready(self):
        for n in range(48):
            sprite = AnimatedSprite(name=f"N{n}", sheet="strip.json", animation="walk")
            sprite.position, sprite.clips = (n % 8 * 12 + 8, n // 8 * 12 + 8), {"own": self.clip()}
            sprite.events = {"own": {"step": 1}}
            self.members.append(self.add_child(sprite))

    def clip(self):
        direction = self.pick("forward", "reverse", "pingpong")
        return Clip((3, 0, 2), self.pick(7, 20, 90), direction, self.pick(0, 1))

    def meddle(self, sprite, roll):
        if roll < 3:
            sprite.play(self.pick("walk", "own", None), restart=self.pick(True, False))
        elif roll == 3:
            self.pick(sprite.pause, sprite.stop)()
        elif roll == 4:
            sprite.speed_scale = self.pick(0, 0.7, 1, 9)
        elif roll == 5:
            sprite.frame = self.pick(0, 1, 9)
        elif roll == 6:
            sprite.clips["own"] = self.clip()
        elif roll == 7:
            name = self.pick("frame_event", "frame_changed", "animation_looped")
            getattr(sprite, name).connect(self.hear, name)
        elif roll == 8:
            sprite.frame_changed.connect(sprite.play, "own", one_shot=True)
        elif roll == 9:
            sprite.flip_h, sprite.offset = not sprite.flip_h, Vector2(self.pick(0, 2), 0)
        else:
            sprite.rotation += 0.5

    def look(self, sprite):
        return sprite.animation, sprite.frame, sprite.is_playing()


class Walker(CharacterBody2D):
    run: float = 0.0

    def _process(self, dt):
        self.velocity = Vector2(self.run, self.velocity.y + 600 * dt)
        self.move_and_slide()
        if self.is_on_wall():
            self.run = -self.run


class Bullet(Area2D):
    speed: Vector2 = Vector2()

    def _process(self, dt):
        if self.speed and not self.get_parent().is_still:
            x, y = self.position + self.speed * dt
            self.position = x % 256, (y + 160) % 256 - 160


class Holder(Node2D):
    is_still: bool = False


class Bodies(Crowd):
    def _ready(self):
        self.add_child(TileMap(name="Map", rows=ROWS, legend=LEGEND))
        holder = self.add_child(Holder(name="Holder"))
        for n in range(58):
            shape = {"size": Vector2(self.span(3, 12), 10), "radius": self.pick(0, 0, 5)}
            if n < 6:
                node = Walker(x=30.0 + n * 35, y=5.0, run=self.span(-150, 150), **shape)
            elif n < 8:
                node = StaticBody2D(x=n * 25.0, y=20.0, **shape)
            else:
                node = Bullet(x=self.span(0, 256), y=self.span(-160, 90), **shape)
                node.speed = Vector2(self.pick(0, 60, 200, 200, 200), 0).rotated(n)
                node.collision_layer, node.collision_mask = self.pick(2, 4), self.pick(1, 3, 4)
                for signal in ("body_entered", "body_exited", "area_entered", "area_exited"):
                    getattr(node, signal).connect(self.hear, signal, n)
            node.name = f"N{n}"
            parent = self.members[0] if n == 8 else holder if n > 8 else self
            if n == 8:
                node.position, node.speed = (4, 0), Vector2()
            self.members.append(parent.add_child(node))

    def meddle(self, node, roll):
        holder = self.get_node("Holder")
        if roll == 0:
            node.rotation = self.pick(0, 0.4)
        elif roll == 1:
            node.disabled = not node.disabled
        elif roll == 2:
            node.collision_layer = self.pick(1, 2, 4)
        elif roll == 3:
            cell = self.game.rng.randrange(1, 15), self.pick(2, 3)
            self.get_node("Map").set_cell(cell, self.pick("#", None, None))
        elif roll == 4:
            holder.x, holder.rotation = self.pick(0, 3), self.pick(0, 0, 0.1)
        elif roll == 5:
            holder.is_still = not holder.is_still
        elif roll == 6:
            self.pick(*self.members[6:8]).position += (self.span(-4, 4), self.span(-4, 4))
        elif roll == 7 and isinstance(node, Bullet):
            node.queue_free()
        elif roll == 8:
            self.pick(*self.members[:6]).velocity = Vector2(0, -self.span(50, 200))
        elif roll == 9:
            self.get_node("Map").x = self.pick(0, 0, 0.5)

    def look(self, node):
        if isinstance(node, Walker):
            met = [(hit.collider.name, *hit[1:]) for hit in node.get_slide_collisions()]
            return node.position, node.velocity, met
        return None


class Walkers(Bodies):
    """Boxes and balls that walk over seams, ledges, one-way floors, platforms and each other."""

    def _ready(self):
        self.add_child(TileMap(name="Map", rows=ROWS, legend=LEGEND))
        self.add_child(StaticBody2D(name="Slab", x=120.0, y=24.0, size=Vector2(16, 16)))
        for n in range(14):
            x, y = (self.span(64, 128), 11.0) if n % 2 else (self.pick(96.0, 112.0, 220.0), 59.0)
            size = Vector2(self.pick(4, 10, 7.3), 10)
            body = Walker(name=f"N{n}", x=x, y=y, size=size, run=self.pick(60.0, -60.0))
            body.collision_layer, body.radius = self.pick(1, 2, 2, 2), self.pick(0, 0, 5)
            self.members.append(self.add_child(body))

    def meddle(self, body, roll):
        if roll < 4:
            body.run = self.pick(0.0, -0.0, 60.0, -60.0, self.span(-200, 200))
        elif roll == 4:
            body.floor_snap_length, body.floor_max_angle = self.pick(0, 1, 20), self.pick(0.8, 1.5)
        elif roll == 5:
            body.x = round(body.x / 16) * 16 + self.pick(-2, 2, 5, -5) + self.pick(0, 1e-6, -0.005)
        elif roll == 6:
            self.get_node("Map").x = self.pick(0, 0, 0.1)


class Spinner(Sprite):
    spin: float = 0.0

    def _process(self, dt):
        self.rotation += self.spin * dt


class Movers(Tweens):
    """Sprites that spin by themselves, or that tweens move, turn, stretch and tint."""

    def _ready(self):
        for n in range(12):
            sprite = self.pick(Sprite, Spinner)(name=f"N{n}", texture="strip.png", x=n * 8, y=40)
            self.members.append(self.add_child(sprite))
            self.begin(sprite)

    def meddle(self, member, roll):
        if roll > 7 and isinstance(member, Spinner):
            member.spin = self.pick(0.0, self.span(-9, 9))
        elif roll > 9:
            member.rotation = self.span(-3, 3)
        else:
            super().meddle(member, roll)


class Ramblers(Walkers):
    """Walkers of every shape on ground that changes: pits, steps, two maps and a moving slab."""

    def _ready(self):
        top = "".join(self.pick(*"..........#/") for _ in range(14))
        ground = "".join(self.pick(*"######==.") for _ in range(14))
        rows = [*[f"#{'.' * 14}#"] * 2, f"#{top}#", f"#{ground}#", "#" * 16]
        self.add_child(TileMap(name="Map", rows=rows, legend=LEGEND))
        self.add_child(TileMap(name="Other", rows="#..#", legend=LEGEND, x=100.0, y=48.0))
        self.add_child(StaticBody2D(name="Slab", x=120.0, y=16.0, size=Vector2(70, 8)))
        for n in range(12):
            body = Walker(name=f"N{n}", x=self.span(24, 230), y=self.pick(5.0, 25.0))
            body.size, body.radius = Vector2(self.pick(4, 10, 40), 10), self.pick(0, 0, 4, 5)
            body.capsule_height = self.pick(0, 12) if body.radius else 0
            body.collision_layer, body.run = self.pick(1, 2, 2, 2, 2), self.pick(60.0, -120.0)
            self.members.append(self.add_child(body))

    def meddle(self, body, roll):
        slab, other = self.get_node("Slab"), self.get_node("Other")
        if roll < 6:
            super().meddle(body, roll)
        elif roll == 6:
            cell = self.game.rng.randrange(1, 15), self.pick(2, 3, 3, 3)
            self.get_node("Map").set_cell(cell, self.pick("#", "#", None))
        elif roll == 7:
            slab.x, slab.one_way = self.pick(120.0, 120.0, 121.5), self.pick(True, False, False)
        elif roll == 8:
            other.collision_enabled = self.pick(True, True, False)


class Shots(Bodies):
    """The same, each with a picture."""

    def _ready(self):
        super()._ready()
        for member in self.members:
            member.add_child(Sprite(texture="strip.png"))
