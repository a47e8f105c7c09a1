"""The game of the format 1 recording, which must go on playing it: leave it as it is."""

from dataclasses import dataclass

from graftwood import Rectangle2D, frames, wait

PACE = 0.25
HURT = 1


@dataclass
class Collar:
    tag: str = "none"


class Postman(Rectangle2D):
    speed: float = 1.0
    health: int = 50
    aim: tuple[float, float] = (0.0, 0.0)

    def _process(self, dt):
        self.x += self.game.input.get_axis("left", "right") * self.speed
        self.aim = tuple(self.game.input.mouse_position)


class Dog(Rectangle2D):
    biting: bool = False
    barks: int = 0
    mood: float = 0.0
    bitten: list[int] = []

    def _ready(self):
        self.after(0.75, self.bark)

    def _process(self, dt):
        postman = self.get_node("../Postman")
        self.x += PACE if postman.x > self.x else -PACE
        self.mood = self.game.rng.random()
        if self.game.input.is_just_pressed("accept") and not self.biting:
            self.start(self.bite(postman))

    def bark(self):
        self.barks += 1
        self.after(0.75, self.bark)

    async def bite(self, target):
        self.biting, bitten = True, self.bitten
        await wait(frames(20))
        target.health -= HURT
        bitten.append(self.game.frame)
        await wait(frames(20))
        self.biting = False
