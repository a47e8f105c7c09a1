"""Nodes, fields, signals, steps, routines, input and chance, as a program uses them."""

import pytest

from graftwood import (
    GraftwoodError,
    Node,
    Node2D,
    Signal,
    all_of,
    any_of,
    frames,
    transient,
    wait,
)
from graftwood.game import runtime_of

LOG = []


class Noisy(Node):
    rang = Signal()

    def _enter_tree(self):
        LOG.append(f"enter {self.name}")

    def _ready(self):
        LOG.append(f"ready {self.name}")

    def _process(self, dt):
        LOG.append(f"process {self.name}")

    def _exit_tree(self):
        LOG.append(f"exit {self.name}")

    def note(self, *words):
        LOG.append(words)


@pytest.fixture
def game(start):
    LOG.clear()
    return start(strict=True)


@pytest.fixture
def node(game):
    node = game.root.add_child(Noisy(name="N"))
    LOG.clear()
    return node


def notes():
    return [entry for entry in LOG if isinstance(entry, tuple)]


def test_a_game_without_a_scene_starts_empty(game):
    game.step(3)
    assert (game.frame, game.root.get_children(), game.problems) == (3, [], [])


def test_callbacks_come_in_godots_order(game):
    parent = Noisy(name="P")
    parent.add_child(Noisy(name="A"))
    parent.add_child(Noisy(name="B"))
    game.root.add_child(parent)
    parent.queue_free()
    game.step()
    assert ", ".join(LOG) == (
        "enter P, enter A, enter B, ready A, ready B, ready P, "
        "process P, process A, process B, exit B, exit A, exit P"
    )
    assert parent.is_freed


def test_ready_runs_once_in_a_nodes_life(game, node):
    game.root.remove_child(node)
    game.root.add_child(node)
    game.restore(game.snapshot())
    assert LOG == ["exit N", "enter N"]


def test_paths_lead_both_ways_and_a_slip_names_the_near_node(game, node):
    wing = node.add_child(Node(name="Wing"))
    assert game.get_node("N/Wing") is wing is game.get_node("/root/Scene/N/Wing")
    assert wing.get_node("../..") is game.root
    assert wing.get_path() == "N/Wing"
    with pytest.raises(LookupError, match='Did you mean "Wing"'):
        game.get_node("N/Wnig")


def test_siblings_never_share_a_name(game):
    names = [game.root.add_child(Node(name="A")).name for _ in range(3)]
    assert len(set(names)) == 3


def test_groups_list_nodes_in_tree_order(game):
    a, b = (game.root.add_child(Node(groups=["g"])) for _ in "ab")
    game.root.move_child(b, 0)
    assert game.get_nodes_in_group("g") == [b, a]
    b.remove_from_group("g")
    assert game.get_first_node_in_group("g") is a


def test_pause_stops_processing_and_steps_except_where_allowed(game, node):
    game.root.add_child(Noisy(name="Menu", process_mode="when_paused"))
    node.after(frames(1), node.note)
    LOG.clear()
    game.paused = True
    game.step()
    assert LOG == ["process Menu"]
    game.paused = False
    game.step()
    assert LOG == ["process Menu", (), "process N"]


def test_each_node_gets_its_own_copy_of_a_mutable_default():
    class Bag(Node):
        items: list[int] = [1]

    Bag().items.append(2)
    assert Bag().items == [1]


def test_a_node_may_have_more_fields_than_the_pool(game):
    fields = {f"f{index}": index for index in range(100)}
    wide = type("Wide", (Node,), fields | {"__annotations__": dict.fromkeys(fields, int)})
    node = game.root.add_child(wide(f99=7))
    before = game.snapshot()
    node.f99 = 8
    game.restore(before)
    assert (node.f99, node.f98) == (7, 98)


def test_bad_fields_are_refused_with_advice():
    with pytest.raises(GraftwoodError, match="Use a list or a dict"):

        class WithSet(Node):
            seen: set = set()

    with pytest.raises(GraftwoodError, match='Did you mean "rotation"'):
        Node2D(rotaton=1)


def test_transients_are_reset_and_rebuilt_after_a_restore(game):
    class Cached(Node):
        size: int = 2
        cache: list = transient([])

        def _restore(self):
            self.cache.append(self.size)

    node = game.root.add_child(Cached())
    node.size = 3
    game.restore(game.snapshot())
    assert node.cache == [3]


def test_a_connection_passes_bound_values_and_never_doubles(node):
    node.rang.connect(node.note, "bound")
    node.rang.connect(node.note, "bound")
    node.rang.emit(1)
    node.rang.disconnect(node.note)
    node.rang.connect(node.note, one_shot=True)
    node.rang.emit(2)
    node.rang.emit(3)
    assert LOG == [(1, "bound"), (2,)]


def test_a_lambda_is_refused_with_the_way_to_bind_values(node):
    with pytest.raises(GraftwoodError, match=r"connect\(self.hurt, 3\)"):
        node.rang.connect(lambda: None)


def test_a_step_runs_once_on_its_frame_unless_cancelled(game, node):
    node.after(0.25, node.note, "due")
    node.after(0.1, node.note, "never").cancel()
    game.step(14)
    assert notes() == []
    game.step()
    assert notes() == [("due",)]
    game.step(30)
    assert notes() == [("due",)]


def test_routines_wait_on_the_game_clock_and_on_signals(game, node):
    async def slow(count):
        await wait(frames(count))
        return count

    async def story():
        return [await node.rang, await all_of(slow(3), slow(1)), await any_of(slow(9), slow(2))]

    routine = node.start(story())
    node.rang.emit("go")
    game.step(4)
    assert routine.running
    game.step()
    assert routine.result == ["go", [3, 1], (1, 2)]
    assert runtime_of(game).tree.routines == []


def test_a_routine_ends_with_its_node_and_says_so_once(game, node):
    listener = game.root.add_child(Noisy())

    async def forever():
        try:
            await wait(100)
        finally:
            LOG.append(("finally",))

    node.start(forever()).done.connect(listener.note, "done")
    node.queue_free()
    game.step(2)
    assert notes() == [("finally",), ("done",)]


def test_a_routine_that_runs_for_minutes_is_reported(play):
    game, _ = play(
        """
        class Slow(Node):
            async def _ready(self):
                await wait(1000)
        """,
        "S m:Slow",
    )
    game.step(7200)
    assert "two minutes" in game.problems[0].message


def test_actions_join_keyboard_mouse_and_gamepad(write, write_mod, start):
    write_mod("m", manifest='[input]\nfire = ["x", "mouse:left", "pad:a"]\njump = "space"')
    write("pyproject.toml", '[tool.graftwood.input]\njump = ["z"]')
    game = start(strict=True)
    for control in ("x", "mouse:left", "pad:a"):
        game.input.feed(control)
        game.step()
        assert game.input.is_just_pressed("fire")
        game.input.feed(control, 0)
        assert not game.input.is_pressed("fire")
    game.input.feed("space")
    assert not game.input.is_pressed("jump")
    game.input.feed("pad:leftx+", 0.5)
    assert game.input.get_vector() == (0.5, 0)


def test_a_named_stream_changes_no_roll_of_the_rules(start):
    plain, sparkly, other = start(seed=1), start(seed=1), start(seed=2)
    sparkly.stream("sparks").random()
    assert plain.rng.random() == sparkly.rng.random() != other.rng.random()


def test_two_games_in_one_process_share_nothing(play, start):
    first, _ = play("SEEN = []\n@hookimpl\ndef on_frame(): SEEN.append(1)")
    second = start()
    first.step(3)
    assert (len(first.mods["m"].module.SEEN), second.mods["m"].module.SEEN) == (3, [])


class Listener(Node):
    released: int = 0

    def _input(self, event):
        self.released += event.is_action_released("up")


def test_a_release_is_seen_on_one_frame(start):
    game = start(strict=True)
    listener, seen = game.root.add_child(Listener()), []
    for strength in (1, 0, 0):
        game.input.feed("w", strength)
        game.step()
        seen.append(game.input.is_just_released("up"))
    assert (seen, listener.released) == ([False, True, False], 1)


def test_a_signal_says_whether_it_is_connected():
    node = Node()
    node.ready.connect(node.queue_free)
    assert node.ready.is_connected(node.queue_free)
    node.ready.disconnect(node.queue_free)
    assert not node.ready.is_connected(node.queue_free)
