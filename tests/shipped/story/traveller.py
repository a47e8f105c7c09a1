"""A player of the overworld. She reads the screen, and does everything with the keys."""

from graftwood import Button
from graftwood.testing import step_until
from tests.shipped.battles.player import Player

KEYS = ("left", "right", "up", "down", "b", "c")
DIG, SHIELD = "b", "c"


class Interrupted(Exception):
    """A battle, a speech or a door has taken over."""


class Traveller:
    def __init__(self, game):
        self.game, self.held = game, set()
        self.heard, self.fights = [], []

    @property
    def world(self):
        return self.game.root

    @property
    def hero(self):
        return self.world.player

    @property
    def goals(self):
        self.game.step(10)
        return [row.text for row in self.game.get_node("Hud/Goals/Panel/Rows").get_children()]

    @property
    def bag(self):
        return {item.text: item.count for item in self.game.get_node("/root/Bag").contents}

    @property
    def speech(self):
        director = getattr(self.world, "director", None)
        return director if hasattr(director, "answers") and self.world.in_cutscene else None

    def hold(self, *keys):
        for key in KEYS:
            if (key in keys) != (key in self.held):
                self.game.input.feed(key, key in keys)
        self.held = set(keys)

    def tap(self, *keys):
        Player(self.game).tap(*keys)

    def choose(self, text):
        """Go down the menu that has the focus, to the button with this text."""
        self.game.step(2)
        for _ in range(20):
            buttons = self.game.get_node("/root").find_children(Button)
            if [button.text for button in buttons if button.has_focus()] == [text]:
                return self.tap("enter"), self.game.step(2)
            self.tap("down")
        raise AssertionError(f'no "{text}" among {[button.text for button in buttons]}')

    def step(self):
        self.game.step()
        if self.game.suspended_scenes or self.world.in_cutscene:
            self.hold()
            raise Interrupted

    def walk(self, *points, holding=(), jumping=False):
        self.step()
        for x, z in points:
            for _ in range(900):
                dx, dz = x - self.hero.place.x, z - self.hero.place.z
                ways = {"right": dx > 0.1, "left": dx < -0.1, "up": dz > 0.1, "down": dz < -0.1}
                self.hold(*filter(ways.get, ways), *holding)
                if not any(ways.values()):
                    break
                if jumping and (self.hero.wall_ahead() or self.is_at_brink()):
                    self.game.input.feed("space", 1)
                    self.game.input.feed("space", 0)
                self.step()
            else:
                raise AssertionError(f"stuck at {self.hero.place} on the way to {x, z}")

    def is_at_brink(self):
        return self.world.get_ground(self.hero.place + self.hero.ahead * 0.3).kind != "land"

    def wait_for(self, condition, holding=()):
        self.hold(*holding)
        for _ in range(3000):
            if condition():
                return
            self.step()
        raise AssertionError("it never came about")

    def follow(self, *points, **how):
        """Walk a route, through whatever fights and speeches there are on it."""
        for point in points:
            for _ in range(8):
                try:
                    self.walk(point, **how)
                    break
                except Interrupted:
                    self.carry_on()
        self.hold()

    def enter(self, door):
        """Walk straight into a door."""
        x, _, z = self.game.get_node(door).place
        try:
            self.walk((x, z))
        except Interrupted:
            return self.carry_on()
        raise AssertionError(f"nothing happened at {door}")

    def talk(self, *answers):
        self.hold()
        self.tap("e")
        assert self.speech, "nobody is in earshot"
        self.carry_on(*answers)

    def carry_on(self, *answers):
        """Read, answer and fight until she is free to walk."""
        answers, calm = list(answers), 0
        for _ in range(3000):
            if self.game.suspended_scenes:
                self.fight()
            elif (speech := self.speech) and speech.answers:
                self.choose(answers.pop(0))
            elif speech:
                if speech.line.text not in self.heard[-1:]:
                    self.heard.append(speech.line.text)
                self.tap("e")
            else:
                self.game.step()
            is_busy = self.game.suspended_scenes or self.world.in_cutscene
            if (calm := 0 if is_busy else calm + 1) > 12:
                assert not answers
                return
        raise AssertionError("she is never free")

    def fight(self):
        player = Player(self.game)
        player.wait()
        foes = [unit.title or unit.name for unit in player.battle.units("enemy")]
        player.fight()
        self.fights.append((foes, player.see_ending()))
        self.choose("Continue")

    def has_heard(self, words):
        return any(words in line for line in self.heard)


class Hasty(Traveller):
    """She skips what other tests show: her fights end at once, and she can be put anywhere."""

    result = "won"

    def fight(self):
        battle = self.game.root
        step_until(self.game, lambda: battle.awaits_orders or battle.result)
        self.fights.append([(unit.title, unit.max_hp) for unit in battle.units("enemy")])
        battle.finish(self.result)
        battle.close()
        self.game.step(2)

    def go(self, x, z):
        self.hero.warp((x, 0, z))
        self.game.get_node("Camera").reset_smoothing()
        self.game.step(2)

    def meet(self, enemy):
        self.game.step(20)
        self.hero.invulnerable = 0
        self.go(*self.game.get_node(enemy).place[::2])
        self.carry_on()

    def set(self, *effects):
        self.game.mods["quests"].module.apply(self.game, effects)

    def flag(self, name):
        return self.game.mods["quests"].module.get_flag(self.game, name)
