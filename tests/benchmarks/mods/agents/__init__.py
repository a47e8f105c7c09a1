"""The workload on Graftwood. The benchmark copies `programs/whole_array.py` in beside this."""

from math import sqrt

import numpy as np

from graftwood import Column, Node2D, Sprite, Swarm, TileMap

from . import whole_array


class Sprites(Node2D):
    population: int = 0
    player_x: float = 0.0
    player_y: float = 0.0

    def _ready(self):
        for number in range(1, self.population + 1):
            self.add_child(Agent(field=self, seed=number * 2654435761 % 2**31))

    def _process(self, dt):
        self.player_x, self.player_y = whole_array.player_at(self.game.frame - 1)

    def checksum(self):
        return sum(agent.x + agent.y for agent in self.get_children(Agent)) / self.population


class Agent(Sprite):
    texture = "agents:agent.png"
    field: Sprites | None = None
    seed: int = 0
    goal_x: float = 0.0
    goal_y: float = 0.0
    patience: float = 0.0
    chasing: bool = False
    speed: float = 40.0

    def roll(self):
        self.seed = self.seed * 48271 % 2147483647
        return self.seed / 2147483647

    def _ready(self):
        self.x, self.y = self.roll() * 1280, self.roll() * 720
        self.goal_x, self.goal_y = self.roll() * 1280, self.roll() * 720
        self.patience = self.roll() * 3

    def _process(self, dt):
        x, y, field = self.x, self.y, self.field
        dx, dy = field.player_x - x, field.player_y - y
        near = dx * dx + dy * dy < 10000.0
        if near != self.chasing:
            self.chasing = near
            self.speed = 80.0 if near else 40.0
        self.patience -= dt
        if self.patience <= 0:
            self.patience = 1 + 2 * self.roll()
            self.goal_x, self.goal_y = self.roll() * 1280, self.roll() * 720
        if not near:
            dx, dy = self.goal_x - x, self.goal_y - y
        distance = sqrt(dx * dx + dy * dy)
        if distance > 1:
            share = self.speed * dt / distance
            self.x, self.y = x + dx * share, y + dy * share


class Shooting(Sprites):
    def _process(self, dt):
        super()._process(dt)
        for number in range(5):
            self.add_child(Shot(x=self.player_x, y=self.player_y, speed=100.0 * number))


class Shot(Sprite):
    texture = "agents:agent.png"
    speed: float = 0.0

    def _ready(self):
        self.after(0.5, self.queue_free)

    def _process(self, dt):
        self.x += self.speed * dt


class Agents(Swarm):
    texture = "agents:agent.png"
    population: int = 0

    seeds = Column(0)
    goal_xs = Column(0.0)
    goal_ys = Column(0.0)
    patience = Column(0.0)

    def _ready(self):
        self.spawn(self.population)
        whole_array.scatter(self)

    def _process(self, dt):
        whole_array.step(self, dt, *whole_array.player_at(self.game.frame - 1))

    def checksum(self):
        return float(np.mean(self.xs + self.ys))


class Still(Node2D):
    population: int = 0

    def _ready(self):
        rows = "\n".join("".join(self.game.rng.choices("ab", k=500)) for _ in range(500))
        legend = {"a": {"tile": 0}, "b": {"tile": 1}}
        self.add_child(TileMap(texture="agents:tiles.png", legend=legend, rows=rows))
        for _ in range(self.population):
            x, y = self.game.rng.random() * 1280, self.game.rng.random() * 720
            self.add_child(Sprite(texture="agents:agent.png", x=x, y=y))
