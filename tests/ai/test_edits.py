"""Edits, grafts, saves and rewinds that land in mid-thought."""

import random
import shutil
from collections import Counter

import pytest

from graftwood import ai
from tests.helpers import the_problem

NEEDS = 'requires = ["m"]'


@pytest.fixture
def add(write_mod):
    def add(lab, name, source):
        head = "from graftwood.ai import *\nfrom mods.m import b, busy, flag, say, scope\n"
        home = write_mod(name, head + source, NEEDS)
        lab.game.refresh()
        return home

    return add


def test_a_running_branch_goes_on_with_its_timer_under_the_new_code(lab):
    lab = lab("machine(state('s', say('a'), wait(frames(10)), say('b'), **scope('s')))")
    assert lab.run(5) == "+s a"

    lab.edit(
        "say('a'), wait(frames(10)), say('b')", "say('z'), timeout(9, wait(frames(8))), say('c')"
    )

    assert (lab.run(3), lab.run(), lab.game.problems) == ("", "c", [])


def test_a_branch_that_has_gone_exits_once_and_the_brain_chooses_again(lab):
    lab = lab("machine(state('s', say('first'), sequence('q', busy('a')), **scope('s')))")
    lab.run(2)

    lab.edit("sequence('q', busy('a'))", "busy('b')")

    assert (lab.run(3), lab.game.problems) == ("-a first +b", [])


def test_a_save_from_before_an_edit_finds_the_exit_by_its_name(lab, start, tmp_path):
    more = "def tidy(bot): bot.log.append('tidy')"
    lab = lab("machine(state('old', exit=tidy))", more)
    lab.run()
    lab.game.save(tmp_path / "s.save")
    lab.edit("state('old', exit=tidy)", "state('new')")

    lab.game = start()
    lab.game.load(tmp_path / "s.save")
    assert (lab.run(2), ai.active_states(lab.bot)) == ("tidy", ["new"])

    lab.edit("def tidy", "def other")
    lab.game = start()
    lab.game.load(tmp_path / "s.save")
    assert (lab.run(2), [w.code for w in lab.game.warnings]) == ("", ["unknown-function"])


def test_an_async_leaf_rewinds_exactly_and_ends_before_an_edit_lands(lab):
    more = "async def slam(bot): await wait(0.2)"
    root = "sequence(do(slam, **scope('s')), say('a'), wait(frames(3)), say('b'), wait(9))"
    lab = lab(root, more, strict=True, record=True)
    game = lab.game
    game.step(5)
    inside = game.state_hash()
    game.step(20)

    game.rewind(20)
    assert game.state_hash() == inside

    lab.edit("say('b')", "say('c')")
    game.step(9)
    game.refresh()
    assert lab.run(9) == "+s -s a c"


def test_an_edit_that_raises_keeps_the_rest_of_itself(lab):
    lab = lab("selector(first, say('b'))", "def first(bot): return False")
    lab.run()

    lab.edit("return False", "return bot.nothing")
    lab.edit("say('b')", "say('c')")

    assert lab.run(2) == "c c" and '"first"' in the_problem(lab.game).message


def test_a_brain_sleeps_while_its_nodes_own_mod_is_away(lab, folder, tmp_path):
    lab = lab("busy('a')")
    lab.run()

    shutil.move(folder / "mods/m", tmp_path / "m")
    lab.game.refresh()
    lab.game.step(2)
    shutil.move(tmp_path / "m", folder / "mods/m")
    lab.game.refresh()

    assert (lab.run(2), lab.game.problems) == ("", [])


def test_grafts_apply_in_load_order_and_go_with_their_mods(lab, add):
    lab = lab("sequence(say('a'), sequence('q', say('b'), say('c')))")

    one = add(lab, "one", "graft(b, say('x'), before='c')\ngraft('m:b', say('y'), into='')")
    assert lab.run() == "a b x c y"
    two = add(lab, "two", "graft(b, say('z'), replace='q/x')\nprune(b, 'a')")
    assert lab.run() == "b z c y"

    shutil.rmtree(one)
    lab.game.refresh()
    problem = the_problem(lab.game)
    assert (problem.mod, problem.line, problem.code) == ("two", 3, "unknown-branch")
    assert lab.run() == "b c"
    shutil.rmtree(two)
    lab.game.refresh()
    assert (lab.run(), lab.game.problems) == ("a b c", [])


def test_a_replaced_state_exits_with_its_own_exit(lab, add):
    lab = lab("machine(state('a', **scope('a')), state('b'))", strict=True)
    lab.run()

    home = add(lab, "one", "graft(b, state('mine', **scope('mine')), replace='a')")
    assert (lab.run(), ai.active_states(lab.bot)) == ("-a +mine", ["a"])

    shutil.rmtree(home)
    lab.game.refresh()
    assert lab.run() == "-mine +a"


def test_a_graft_adds_a_state_and_a_way_to_it_and_a_pruned_state_takes_its_ways(lab, add):
    lab = lab("machine(state('a', when(flag('go'), 'b')), state('b'))", strict=True)

    add(lab, "one", "graft(b, state('c'), after='b')\ngraft(b, on('ring', 'c'), into='a')")
    add(lab, "two", "prune(b, 'b')")
    lab.run(go=True)
    assert ai.active_states(lab.bot) == ["a"]

    ai.send(lab.bot, "ring")
    lab.run()
    assert ai.active_states(lab.bot) == ["c"]


def test_a_graft_that_does_not_fit_is_reported_and_left_out(lab, add):
    lab = lab("machine(state('a', say('x'), then='b'), state('b', say('x')))")

    add(
        lab,
        "one",
        "prune(b, 'x')\ngraft(b, say('y'), after='a')\ngraft(b, on('e', 'z'), into='a')\n"
        "graft(b, say('y'), into='a/x')\nprune('m:c', 'a')\nprune('absent:c', 'a')",
    )

    advice = ["whole path", "holds states", "no state of its machine", "no place", "no brain"]
    assert [p.line for p in lab.game.problems] == [3, 4, 5, 6, 7]
    assert all(words in p.message for words, p in zip(advice, lab.game.problems, strict=True))
    assert lab.run(2) == "x x"


def random_branch(chance, path, depth):
    """Source for a branch. Names repeat from one call to the next, so that edits keep some."""
    name = repr(path[-1])
    if depth == 0 or chance.random() < 0.15:
        text = chance.choice([f"do(toss, name={name}, **scope({path!r}))"] * 3 + ["wait(0.05)"])
    else:
        kind = chance.choice(["sequence", "selector", "parallel", "chance", "best", "machine"])
        names = chance.sample("abc", chance.randint(1, 3))
        paths = [path + each * (2 if kind == "machine" else 1) for each in names]
        members = [random_branch(chance, each, depth - 1) for each in paths]
        if kind == "machine":
            ends = [*map(repr, names), "SUCCESS", "FAILURE"]
            members = [
                f"state({each!r}, {member}, when(rare, {chance.choice(ends)}), "
                f"then={chance.choice([*ends, None])}, **scope({path + each + '!'!r}))"
                for each, member in zip(names, members, strict=True)
            ]
        elif kind in ("chance", "best"):
            members = [f"(roll, {member})" for member in members]
        if kind in ("sequence", "selector", "best"):
            members.append(f"reactive={chance.random() < 0.5}")
        text = f"{kind}({name}, {', '.join(members)})"
    wrappers = ["timeout(0.1, {})", "cooldown(0.05, {})", "repeat({}, 2)", "invert({})"]
    return chance.choice([*wrappers, "only_if(usual, {})", *["{}"] * 5]).format(text)


DICE = """
    def roll(bot): return bot.game.rng.random()
    def rare(bot): return roll(bot) < 0.1
    def usual(bot): return roll(bot) < 0.95
    def toss(bot): return bot.game.rng.choice([RUNNING] * 8 + [True, False])
"""


@pytest.mark.parametrize("seed", range(6))
def test_every_enter_has_one_exit_under_any_edits_grafts_loads_and_rewinds(
    lab, add, folder, tmp_path, seed
):
    chance = random.Random(seed)
    root = random_branch(chance, "r", 3)
    lab = lab(root, DICE, seed=seed, record=True)
    game, save = lab.game, tmp_path / "s.save"
    game.save(save)

    def still_open(log):
        depths = Counter()
        for entry in log:
            depths[entry[1:]] += 1 if entry[0] == "+" else -1
            assert depths[entry[1:]] in (0, 1), (entry, log)
        return +depths

    for _ in range(30):
        deed = chance.choice(["edit", "edit", "graft", "ungraft", "save", "load", "rewind"])
        if deed == "edit":
            lab.edit(root, root := random_branch(chance, "r", 3))
        elif deed == "graft":
            how, target = chance.choice(["before", "replace", "into"]), chance.choice("abc")
            branch = random_branch(chance, "g", 1)
            line = chance.choice([f"graft(b, {branch}, {how}={target!r})", f"prune(b, {target!r})"])
            add(lab, "g", f"from mods.m import *\n{line}")
        elif deed == "ungraft":
            shutil.rmtree(folder / "mods/g", ignore_errors=True)
            game.refresh()
        elif deed == "save":
            game.save(save)
        elif deed == "load":
            game.load(save)
        game.step(chance.randint(4, 12))
        if deed == "rewind":
            game.rewind(chance.randint(1, min(game.frame, 20)))
        still_open(lab.bot.log)
        assert all("this graft" in problem.message for problem in game.problems), game.problems

    bot = lab.bot
    bot.queue_free()
    game.step()
    assert len(bot.log) > 10 and not still_open(bot.log)


@pytest.mark.parametrize("seed", range(2))
def test_saves_and_rewinds_are_exact_at_any_tick(lab, start, tmp_path, seed):
    lab = lab(random_branch(random.Random(seed + 20), "r", 3), DICE, strict=True, record=True)
    game, other, hashes = lab.game, start(strict=True), []

    for _ in range(25):
        game.save(tmp_path / "s.save")
        other.load(tmp_path / "s.save")
        game.step()
        other.step()
        hashes.append(game.state_hash())
        assert other.state_hash() == hashes[-1]

    for expected in hashes[-3::-2]:
        game.rewind(2)
        assert game.state_hash() == expected


def test_a_graft_on_a_misspelt_mod_says_what_it_waits_for(lab, add):
    lab = lab("sequence(say('a'))")

    add(lab, "one", "prune('mm:b', 'a')\nprune('absent:b', 'a')")

    [warning] = lab.game.warnings
    assert '"mm", which is not running. Did you mean "m:b"?' in warning.message
