"""The rules of a level: the score, falling, winning and losing. See scenes/level.toml."""

from graftwood import Camera2D, Label, Node2D, TextureRect, TileMap, Vector2

from .effects import burst
from .hero import Hero
from .journey import Journey
from .menus import open_menu


class Level(Node2D):
    title: str = ""
    next_level: str = ""  # the last level has none

    last_footing: Vector2 = Vector2()

    @property
    def map(self) -> TileMap:
        return self.get_node("Map", TileMap)

    @property
    def hero(self) -> Hero:
        return self.get_node("Map/Hero", Hero)

    @property
    def camera(self) -> Camera2D:
        return self.get_node("Camera", Camera2D)

    @property
    def all_coins(self) -> int:
        return self.hero.coins + len(self.game.get_nodes_in_group("coins"))

    def _ready(self) -> None:
        self.camera.follow = self.hero
        self.last_footing = self.hero.position
        self.hero.was_hurt.connect(self.on_hurt)
        self.hero.arrived.connect(self.on_arrived)
        banner, curtain = self.get_node("Hud/Banner", Label), self.get_node("Hud/Curtain")
        banner.text = self.title
        tween = self.create_tween().tween_property(curtain, "modulate:a", 0, 0.3, start=1)
        tween.tween_property(banner, "modulate:a", 0, 0.6, delay=1.4)

    def _restore(self) -> None:
        """Runs after each edit too, so the camera keeps up as you make the map longer."""
        left, top, width, height = self.map.get_used_rect()
        across, down = self.map.get_tile_size()
        self.camera.limit_left, self.camera.limit_right = left * across, (left + width) * across
        self.camera.limit_bottom = (top + height) * down

    def _process(self, dt: float) -> None:
        hero = self.hero
        left, top, width, height = self.camera.get_visible_rect()
        hero.x = max(left + 6, min(hero.x, left + width - 6))
        x, y = self.map.local_to_map(hero.position)
        if hero.is_on_floor() and self.map.get_cell((x, y + 1)) == "=" and not hero.safe_for:
            self.last_footing = self.map.map_to_local((x, y))
        if hero.y > (self.camera.limit_bottom or top + height) + 24 and hero.hearts:
            self.fall_out()

        self.get_node("Hud/Purse/Count", Label).text = f"{hero.coins}/{self.all_coins}"
        for number, heart in enumerate(self.get_node("Hud/Hearts").get_children(TextureRect)):
            heart.modulate = "#ffffff" if number < hero.hearts else "#00000050"

    def fall_out(self) -> None:
        hero = self.hero
        hero.safe_for = 0
        hero.hurt(hero.x)
        if hero.hearts:
            hero.position, hero.velocity = self.last_footing, Vector2()
            self.camera.reset_smoothing()

    def on_hurt(self) -> None:
        self.camera.shake(4)
        if not self.hero.hearts:
            self.hero.in_control = False
            self.after(0.8, self.lose)

    def lose(self) -> None:
        self.game.play_sound("hop:sounds/lose.wav")
        menu = open_menu(self, "Cracked!", "Even mighty oaks fall down.")
        menu.add_choice("Try again", self.restart)
        menu.add_choice("Title", self.to_title)

    def on_arrived(self) -> None:
        self.game.play_sound("hop:sounds/goal.wav")
        for color in ("#ffd75e", "#dd82bd", "#fffdf2"):
            burst(self.hero, color, amount=14, speed=170)
        self.after(1.0, self.win)

    def win(self) -> None:
        journey = self.game.autoload(Journey)
        journey.found += self.hero.coins
        journey.hidden += self.all_coins
        if self.next_level:
            menu = open_menu(self, "Well hopped!", f"{self.hero.coins} of {self.all_coins} coins")
            menu.add_choice("Onward", self.go_on)
        else:
            found = f"You found {journey.found} of {journey.hidden} coins on your way home."
            open_menu(self, "You win!", found).add_choice("Title", self.to_title)

    def restart(self) -> None:
        self.game.restart_scene()

    def go_on(self) -> None:
        self.game.change_scene(self.next_level)

    def to_title(self) -> None:
        self.game.start_over(self.game.config.title_scene)
