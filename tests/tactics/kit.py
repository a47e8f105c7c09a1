"""What the battle tests share: names, a table to set battles up on, and loaded dice."""

import inspect
from pathlib import Path
from random import Random
from types import SimpleNamespace

from graftwood.game import runtime_of
from graftwood.tactics import Battle, Grid, Unit, hooks
from graftwood.testing import step_until

ROOT = Path(__file__).parents[2]
PREFIXES = ("cell_", "status_", "medal_")
MODS = [
    *sorted(mod.name for mod in (ROOT / "mods").iterdir() if mod.name.startswith(PREFIXES)),
    *("enemy_cenn", "enemy_pisci", "enemy_pisci_wall", "enemy_beetle", "enemy_spitter"),
    *("enemy_mite", "enemy_wasp", "enemy_grub", "enemy_mimic", "enemy_guard", "enemy_strider"),
    *("battle_heroes", "battle_bot", "battle_blocking"),
]

WALKERS = ("Spitter", "Mite", "Wasp", "Grub", "Mimic", "Guard", "Strider")
QUICK_BOT = {"battle_bot": {"style": "greedy"}}

BURNING, SLIPPERY = "cell_burning:Burning", "cell_slippery:Slippery"
STICKY, OILY, FOGGY = "cell_sticky:Sticky", "cell_oily:Oily", "cell_foggy:Foggy"
STATES = (BURNING, SLIPPERY, STICKY, OILY, FOGGY)
BURN, INVISIBLE = "status_burn:Burn", "status_invisible:Invisible"
FROZEN, POISON = "status_frozen:Frozen", "status_poison:Poison"
ATTACK_UP, TAUNT = "status_attack_up:AttackUp", "status_taunt:Taunt"
WALL = "enemy_pisci_wall:PisciWall"
X, Y = (1, 0), (0, 1)
WAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def probe_source():
    """A mod that hands every hook of the kit to whoever is in its `LISTENERS`."""
    specs = {
        name: list(inspect.signature(function).parameters)
        for name, function in vars(hooks).items()
        if getattr(function, "__module__", "") == hooks.__name__
    } | {"on_incoming": ["target", "seconds"]}
    source = "from graftwood import hookimpl\nLISTENERS = {}\n"
    for name, names in specs.items():
        given = ", ".join(f"{each}={each}" for each in names)
        source += (
            f"@hookimpl\ndef {name}({', '.join(names)}):\n    answer = None\n"
            f"    for listener in LISTENERS.get('{name}', ()):\n"
            f"        answer = listener({given})\n    return answer\n"
        )
    return source


class Dice:
    """Gives the rolls that a test has lined up for `random`, and then honest ones."""

    def __init__(self, rolls):
        self.rolls, self.honest = list(rolls), Random(0)

    def random(self):
        return self.rolls.pop(0) if self.rolls else self.honest.random()

    def __getattr__(self, name):
        return getattr(self.honest, name)


class Table:
    """A game, and short ways to set up and watch the battle in it."""

    def __init__(self, game):
        self.game = game

    def board(self, width=6, height=6, **fields):
        """An empty board with H in its top corner and E in its bottom one."""
        self.game.change_scene(Battle(**fields))
        self.battle = self.game.root
        self.grid = self.battle.add_child(Grid(width=width, height=height))
        self.H = self.unit("H", (0, 0), team="player")
        self.E = self.unit("E", (width - 1, height - 1))
        return self

    def scene(self, name, looks=False, medals=False):
        """A shipped fight, at the player's first turn."""
        game = self.game
        game.change_scene(name)
        for group, kept in (("looks", looks), ("medals", medals)):
            for node in () if kept else game.get_nodes_in_group(group):
                node.queue_free()
        self.battle, self.grid = game.root, game.root.grid
        self.orders()
        self.heroes = self.battle.units("player")
        self.lead = self.heroes[0]
        self.cenn, self.pisci = (self.grid.get_node_or_null(name) for name in ("Cenn", "Pisci"))
        return self

    def find(self, name):
        mod, _, attribute = name.partition(":")
        return getattr(self.game.mods[mod].module, attribute)

    def autoload(self, name):
        return self.game.autoload(self.find(name))

    def unit(self, name, cell, kind=Unit, **fields):
        kind = self.find(kind) if isinstance(kind, str) else kind
        return self.grid.spawn(kind(name=name, **{"criticals": False} | fields), cell)

    def paint(self, kind, *cells, owner=None, turns=None):
        return [self.grid.paint(cell, kind, owner or self.H, turns) for cell in cells][-1]

    def kinds(self):
        return {state.cell: state.title for state in self.grid.states()}

    def on(self, hook, listener):
        """`listener` gets the hook's arguments as the attributes of one object."""
        listeners = self.game.mods["probe"].module.LISTENERS.setdefault(hook, [])
        listeners.append(lambda **arguments: listener(SimpleNamespace(**arguments)))

    def log(self, *hooks):
        """A list that fills with the calls of these hooks, each with its `hook` and `frame`."""
        calls = []
        for hook in hooks:

            def note(call, hook=hook):
                calls.append(SimpleNamespace(hook=hook, frame=self.game.frame, **vars(call)))

            self.on(hook, note)
        return calls

    def load_dice(self, *rolls):
        self.game.rng = Dice(rolls)

    def orders(self):
        """Play until the player is asked, or it is over."""
        step_until(self.game, lambda: self.battle.awaits_orders or self.battle.result)

    def round(self, count=1):
        """End the player's turn, and play until they are asked again."""
        for _ in range(count):
            self.orders()
            assert self.battle.end_turn()
            self.orders()

    def act(self, unit, pre_move=True, move=True):
        """Have an enemy act now. Waits are skipped over in order, so thousands take seconds."""

        async def action():
            if pre_move:
                await self.game.hook.on_pre_move(key=type(unit), battle=self.battle, unit=unit)
            if move:
                await self.game.hook.do_action(key=type(unit), battle=self.battle, unit=unit)

        self.battle.actor, self.battle.move = unit, ""
        routine, routines = unit.start(action()), runtime_of(self.game).tree.routines
        while routine.running:
            waiting = [each for each in routines if each._frames_left_]
            skipped = min(each._frames_left_ for each in waiting) - 1
            for each in waiting:
                each._frames_left_ -= skipped
                each._advance_()
        assert routine.state == "finished"
        self.battle.actor = None
        return self.battle.move
