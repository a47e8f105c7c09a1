"""The workload on another Python library: `peer.py arcade | pygame-ce | pyglet | numpy`.

Each function sets up, and returns one that plays a frame and one that gives the checksum.
"""

import json
import math
import os
import sys
import time
from types import SimpleNamespace

COUNT, WARM_UP, FRAMES = (int(os.environ[name]) for name in ("AGENTS", "WARM_UP", "FRAMES"))
SIZE, COLOR, DT = (1280, 720), (240, 120, 40, 255), 1 / 60
sqrt = math.sqrt


class Agent:
    def __init__(self, number):
        self.seed = number * 2654435761 % 2**31
        self.x, self.y = self.roll() * 1280, self.roll() * 720
        self.goal_x, self.goal_y = self.roll() * 1280, self.roll() * 720
        self.patience = self.roll() * 3
        self.chasing, self.speed = False, 40.0

    def roll(self):
        self.seed = self.seed * 48271 % 2147483647
        return self.seed / 2147483647

    def update(self, dt, player_x, player_y):
        x, y = self.x, self.y
        dx, dy = player_x - x, player_y - y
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


def with_objects(make_handle, show):
    """`show` gets each agent with the library's own object for it."""
    agents = [Agent(number) for number in range(1, COUNT + 1)]
    pairs = [(agent, make_handle()) for agent in agents]

    def frame(player_x, player_y):
        for agent in agents:
            agent.update(DT, player_x, player_y)
        show(pairs)

    return frame, lambda: sum(agent.x + agent.y for agent in agents) / COUNT


def on_arcade():
    import arcade
    from PIL import Image

    window = arcade.Window(*SIZE, vsync=False, antialiasing=False)
    texture, sprites = arcade.Texture(Image.new("RGBA", (16, 16), COLOR)), arcade.SpriteList()

    def make_sprite():
        sprites.append(sprite := arcade.BasicSprite(texture))
        return sprite

    def show(pairs):
        for agent, sprite in pairs:
            sprite.position = agent.x, agent.y
        window.clear()
        sprites.draw(pixelated=True)
        window.flip()

    return with_objects(make_sprite, show)


def on_pygame():
    import pygame

    pygame.display.init()
    screen = pygame.display.set_mode(SIZE)
    image = pygame.Surface((16, 16), pygame.SRCALPHA).convert_alpha()
    image.fill(COLOR)
    blits = []

    def make_rect():
        blits.append((image, rect := image.get_frect()))
        return rect

    def show(pairs):
        for agent, rect in pairs:
            rect.center = agent.x, agent.y
        screen.fill("black")
        screen.fblits(blits)
        pygame.display.flip()

    return with_objects(make_rect, show)


def open_pyglet():
    import pyglet

    pyglet.options.debug_gl = False
    window = pyglet.window.Window(*SIZE, vsync=False)
    image = pyglet.image.ImageData(16, 16, "RGBA", bytes(COLOR) * 256)
    return pyglet, window, image.get_texture()


def on_pyglet():
    pyglet, window, texture = open_pyglet()
    batch = pyglet.graphics.Batch()

    def show(pairs):
        for agent, sprite in pairs:
            sprite.position = agent.x, agent.y, 0
        window.clear()
        batch.draw()
        window.flip()

    return with_objects(lambda: pyglet.sprite.Sprite(texture, batch=batch, subpixel=True), show)


VERTEX = """#version 330 core
layout(location = 0) in float x;
layout(location = 1) in float y;
out vec2 corner;
void main() {
    corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    gl_Position = vec4((vec2(x, y) + 16. * corner - 8.) * 2. / vec2(1280., 720.) - 1., 0., 1.);
}"""
FRAGMENT = """#version 330 core
uniform sampler2D image;
in vec2 corner;
out vec4 pixel;
void main() { pixel = texture(image, corner); }"""


def on_numpy():
    """The floor: no tree, no recording, no events, and one instanced draw."""
    import numpy as np
    import whole_array

    # Freeing one large block stops glibc from handing each temporary array back to the system,
    # which would cost the floor a third of its time in page faults.
    np.empty(1 << 21)
    pyglet, window, texture = open_pyglet()
    gl, shaders = pyglet.gl, pyglet.graphics.shader
    program = shaders.ShaderProgram(
        shaders.Shader(VERTEX, "vertex"), shaders.Shader(FRAGMENT, "fragment")
    )
    agents, places = SimpleNamespace(xs=np.zeros(COUNT)), np.zeros((2, COUNT), np.float32)
    whole_array.scatter(agents)
    array = pyglet.graphics.vertexarray.VertexArray()
    buffer = pyglet.graphics.vertexbuffer.BufferObject(places.nbytes)
    for thing in (array, buffer, texture, program):
        thing.bind()
    for axis in (0, 1):
        gl.glEnableVertexAttribArray(axis)
        gl.glVertexAttribPointer(axis, 1, gl.GL_FLOAT, False, 0, axis * places[0].nbytes)
        gl.glVertexAttribDivisor(axis, 1)

    def frame(player_x, player_y, keep=(array, buffer, texture, program)):
        whole_array.step(agents, DT, player_x, player_y)
        places[0], places[1] = agents.xs, agents.ys
        window.clear()
        gl.glBufferData(gl.GL_ARRAY_BUFFER, places.nbytes, places.ctypes.data, gl.GL_STREAM_DRAW)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, COUNT)
        window.flip()

    return frame, lambda: float(np.mean(agents.xs + agents.ys))


def main(name):
    programs = {"arcade": on_arcade, "pygame-ce": on_pygame, "pyglet": on_pyglet, "numpy": on_numpy}
    frame, checksum = programs[name]()
    cpu, wall = [], []
    for number in range(WARM_UP + FRAMES):
        before = time.process_time(), time.perf_counter()
        frame(640 + 250 * math.cos(number / 60), 360 + 250 * math.sin(number / 60))
        cpu.append(time.process_time() - before[0])
        wall.append(time.perf_counter() - before[1])
    print(json.dumps({"cpu": cpu[WARM_UP:], "wall": wall[WARM_UP:], "checksum": checksum()}))


if __name__ == "__main__":
    main(sys.argv[1])
