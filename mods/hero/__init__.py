"""The ladybird that the player steers."""

from graftwood.overworld import Player


class Hero(Player):
    sheet: str = "art_cast:hero_ladybird.json"
    speed: float = 6.0

    def _process(self, dt: float) -> None:
        way = self.game.input.get_vector()
        if any(way):
            self.walk((way.x, 0, -way.y), self.speed * way.length())
