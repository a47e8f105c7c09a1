"""A player's hands. All that it does goes through the keys and the mouse."""

from graftwood.testing import step_until


class Player:
    def __init__(self, game):
        self.game = game

    @property
    def battle(self):
        return self.game.root

    @property
    def grid(self):
        return self.battle.grid

    @property
    def controls(self):
        return self.game.get_node("Controls")

    def unit(self, name):
        return self.grid.get_node(name)

    def screen(self, path):
        return self.controls.get_node(f"Screen/{path}")

    def wait(self):
        """Until it may give an order, or the battle is over."""
        self.game.step()
        step_until(self.game, lambda: self.controls.is_choosing or self.battle.result)
        self.game.step()

    def clear_the_board(self):
        """No player could, but tests lay their own terrain."""
        for node in self.game.get_node("Board").laid:
            node.queue_free()
        self.game.step()

    def tap(self, *controls):
        for control in controls:
            self.game.input.feed(control, 1)
            self.game.input.feed(control, 0)
            self.game.step()

    def end_turn(self):
        """Say yes if it asks."""
        self.tap("t")
        if self.controls.is_asking:
            self.tap("t")

    def point(self, what):
        """At a fighter's body, at a button or a card, or at the floor of a cell."""
        if isinstance(what, tuple):
            beside = self.grid.entity_at((what[0] + 1, what[1]))
            side = -4 if beside and beside.offset.x < 0 else 10  # clear of one who leans over it
            where = self.grid.to_screen(self.grid.cell_to_local(what) + (side, 0))  # noqa: RUF005
        elif hasattr(what, "cell"):
            where = what.to_screen((what.offset.x, -14))
        else:
            where = what.to_screen(what.size / 2)
        self.game.input.move_mouse(*where)
        self.game.step()

    def click(self, what):
        self.point(what)
        self.tap("mouse:left")

    def button(self, text):
        shown = (b for b in self.controls.find_children() if getattr(b, "text", "") == text)
        return next(b for b in shown if hasattr(b, "pressed") and b.is_visible_in_tree())

    def find(self, kind):
        """The nodes of the scene whose class has this name."""
        return [node for node in self.battle.find_children() if type(node).__name__ == kind]

    def fight(self):
        """Play to the end: attack whoever is weakest, block on the ring, and read what is said."""
        battle = self.battle
        while not battle.result:
            assert battle.round < 20
            if self.controls.is_choosing:
                self.give_an_order()
            elif battle.team == "player":
                self.game.step(3)
            elif battle.actor is None and self.find("Speech"):
                self.tap("space")
            else:
                props = self.grid.get_node("Stage/Props").get_children()
                is_time = any(getattr(ring, "left", 1) < 3 / 60 for ring in props)
                self.tap("space") if is_time else self.game.step()

    def give_an_order(self):
        hero = self.controls.hero
        if hero.acted:
            return self.end_turn()
        enemies = sorted(self.battle.units("enemy"), key=lambda enemy: enemy.hp)
        for enemy in enemies:
            self.click(self.screen(f"Cards/{enemy.name}"))
            if self.controls.ability:
                return self.tap("mouse:left")
        if hero.moved or not hero.routes():
            return self.end_turn()
        ends = (route.end for route in hero.routes())
        self.click(min(ends, key=enemies[0].cell.distance_to))

    def see_ending(self):
        """The title of the win or lose screen."""
        step_until(self.game, lambda: self.screen("Ending").visible)
        self.game.step()
        return self.screen("Ending/Panel/Rows/Title").text
