"""The workload as whole-array code. Graftwood's Swarm and the bare NumPy floor both run this."""

import math

import numpy as np


def player_at(frame):
    return 640 + 250 * math.cos(frame / 60), 360 + 250 * math.sin(frame / 60)


def roll(seeds, rows):
    """Each agent has a generator of its own, so that every program makes the same choices."""
    seeds[rows] = rolled = seeds[rows] * 48271 % 2147483647
    return rolled / 2147483647


def scatter(agents):
    agents.seeds = np.arange(1, len(agents.xs) + 1) * 2654435761 % 2**31
    scales = {"xs": 1280, "ys": 720, "goal_xs": 1280, "goal_ys": 720, "patience": 3}
    for column, scale in scales.items():
        setattr(agents, column, roll(agents.seeds, slice(None)) * scale)


def step(agents, dt, player_x, player_y):
    xs, ys, seeds, patience = agents.xs, agents.ys, agents.seeds, agents.patience
    dx, dy = player_x - xs, player_y - ys
    near = dx * dx + dy * dy < 10000.0
    patience -= dt
    bored = np.flatnonzero(patience <= 0)
    patience[bored] = 1 + 2 * roll(seeds, bored)
    agents.goal_xs[bored] = roll(seeds, bored) * 1280
    agents.goal_ys[bored] = roll(seeds, bored) * 720
    dx, dy = np.where(near, dx, agents.goal_xs - xs), np.where(near, dy, agents.goal_ys - ys)
    distance = np.sqrt(dx * dx + dy * dy)
    share = np.where(near, 80.0 * dt, 40.0 * dt) / np.maximum(distance, 1) * (distance > 1)
    xs += dx * share
    ys += dy * share
