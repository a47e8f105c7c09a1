"""What each kind of branch does, and what becomes of mistakes."""

from collections import Counter

import pytest

from graftwood import GraftwoodError, Node, ai
from graftwood.ai import debug
from graftwood.testing import finish
from tests.helpers import line_of, the_problem


def test_a_sequence_goes_on_where_it_was_and_starts_again_when_done(lab):
    lab = lab("sequence(say('a'), wait(frames(3)), say('b'), say('c', False), say('d'))")

    assert [lab.run() for _ in range(5)] == ["a", "", "", "b c", "a"]


@pytest.mark.parametrize(("reactive", "log"), [(False, ""), (True, "-low +high")])
def test_only_a_reactive_selector_is_interrupted(lab, reactive, log):
    lab = lab(f"selector(only_if(flag('go'), busy('high')), busy('low'), reactive={reactive})")

    assert (lab.run(2), lab.run(2, go=True)) == ("+low", log)


@pytest.mark.parametrize(
    "first",
    [
        "selector(check(flag('fine')), busy('new'), reactive=True)",
        "selector(check(flag('fine')), machine(state('s', **scope('new'))), reactive=True)",
    ],
)
def test_what_is_interrupted_exits_before_the_other_enters_at_any_depth(lab, first):
    lab = lab(f"sequence({first}, parallel(busy('old')), reactive=True)")

    logs = lab.run(2, fine=True), lab.run(2, fine=False), lab.run(2, fine=True)

    assert logs == ("+old", "-old +new", "-new +old")


def test_a_rival_that_fails_at_once_restarts_no_branch_that_has_no_exit(lab):
    rival = "do(lambda bot: False, enter=lambda bot: None)"
    lab = lab(f"selector({rival}, sequence(wait(frames(2)), say('done')), reactive=True)")

    assert lab.run(3) == "done"


def test_a_reactive_sequence_ends_when_its_test_does(lab):
    lab = lab("sequence(check(flag('go')), busy('a'), reactive=True)")

    assert (lab.run(2), lab.run(2, go=True), lab.run(2, go=None)) == ("", "+a", "-a")


def test_a_parallel_waits_for_all_or_any_and_interrupts_the_rest(lab):
    both = "parallel(say('a'), wait(frames(2)))"
    lab = lab(f"sequence({both}, parallel(busy('b'), wait(frames(1)), until='any'), say('c'))")

    assert [lab.run() for _ in range(4)] == ["a", "", "+b", "-b c"]


def test_wrappers_cool_down_time_out_repeat_and_invert(lab):
    lab = lab(
        "selector(cooldown(frames(6), repeat(say('a'), 2)), "
        "sequence(invert(timeout(frames(2), busy('b'))), say('c')))"
    )

    assert [lab.run() for _ in range(9)] == ["a", "a", "+b", "", "-b c", "+b", "", "-b c", "a"]


def test_chance_follows_its_weights_and_passes_over_what_fails(lab):
    lab = lab("chance((3, say('a')), (1, say('b')), (9, check(flag('no'))), (0, say('c')))")

    counts = Counter(lab.run(1000).split())

    assert counts.keys() == {"a", "b"} and counts.total() == 1000 and 700 < counts["a"] < 800


def test_the_best_score_wins_and_keeps_its_place_in_a_tie(lab):
    lab = lab("best((flag('a'), busy('a')), (flag('b'), busy('b')), reactive=True)")

    logs = lab.run(a=0, b=0), lab.run(a=1, b=2), lab.run(a=2), lab.run(a=3), lab.run(a=0, b=0)

    assert logs == ("", "+b", "", "-b +a", "-a")


NESTED = """machine(
    when(flag('hurt'), 'flee'),
    state('idle', on('alarm', 'fight', call=lambda bot, who: bot.log.append(who)), **scope('idle')),
    state('fight', machine(
        state('close', busy('run'), when(flag('near'), 'hit'), **scope('close')),
        state('hit', say('pow'), then=SUCCESS),
    ), then='idle', **scope('fight')),
    state('flee', **scope('flee')),
)"""


def test_states_nest_and_exit_from_the_inside_out(lab):
    lab = lab(NESTED, strict=True)
    assert lab.run(2) == "+idle"

    assert ai.send(lab.bot, "alarm", "wolf")
    assert lab.run() == "-idle wolf +fight +close +run"
    assert ai.active_states(lab.bot) == ["fight", "close"]
    assert lab.run(near=True) == "-run -close pow -fight +idle"

    ai.send(lab.bot, "alarm", "bear")
    lab.run(near=False)
    assert lab.run(3, hurt=True) == "-run -close -fight +flee"


def test_an_event_is_heard_on_one_tick(lab):
    lab = lab("sequence(heard('ring'), say('a'))")

    ai.send(lab.bot, "ring")

    assert (lab.run(3), ai.send(lab.game.root, "ring")) == ("a", False)


def test_a_brain_exits_when_its_node_is_freed_but_not_when_it_is_moved_or_suspended(lab):
    lab = lab("busy('a')", strict=True)
    game, bot = lab.game, lab.bot
    game.step()

    game.push_scene(Node())
    game.pop_scene()
    bot.reparent(game.root.add_child(Node()))
    game.step()
    assert bot.log == ["+a"]
    bot.queue_free()
    game.step()
    assert bot.log == ["+a", "-a"]

    game.restart_scene()
    bot = lab.bot
    game.step()
    game.change_scene(Node())
    assert bot.log == ["+a", "-a"]


def test_a_leaf_may_stop_its_own_brain(lab):
    lab = lab("parallel(busy('a'), lambda bot: b.stop(bot), busy('c'))", strict=True)

    assert lab.run() == "+a +c -c -a"


def test_any_node_can_tick_a_brain_of_a_program(start):
    game, seen = start(strict=True), []
    brain = ai.Brain("mine", ai.sequence(ai.wait(1), seen.append))
    node = game.root.add_child(Node())

    outcomes = [brain.tick(node, 0.5) for _ in range(3)]

    assert (outcomes, seen) == ([ai.RUNNING, ai.RUNNING, ai.SUCCESS], [node])
    assert node.get_children() == []


def test_a_programs_brain_never_runs_another_of_its_name(start):
    game, seen = start(strict=True), []
    first = ai.Brain("mine", lambda node: seen.append(1))
    first.tick(game.root.add_child(Node()))

    second = ai.Brain("mine", lambda node: seen.append(2))
    second.tick(game.root.add_child(Node()))

    assert seen == [1, 2]
    with pytest.raises(GraftwoodError, match="has taken the name"):
        first.tick(game.root.add_child(Node()))


def test_a_player_exits_its_brain_when_it_gets_another_or_is_freed(lab):
    lab = lab("busy('a')", "c = Brain('c', busy('c'))", strict=True)
    lab.run()

    lab.game.get_node("Bot/Brain").brain = "m:c"
    assert lab.run() == "-a +c"
    lab.game.get_node("Bot/Brain").queue_free()
    assert lab.run(2) == "-c"


def test_a_turn_lasts_while_a_leaf_runs_and_states_and_cooldowns_outlast_it(lab):
    more = """
        async def slam(bot):
            await wait(0.2)
            bot.log.append("slam")
        turns = Brain("turns", machine(
            state("wake", say("yawn"), then="fight"),
            state("fight", selector(cooldown(2, slam, unit="turns"), say("poke")), **scope("f")),
        ))
    """
    lab = lab("wait(1)", more, strict=True)
    brain = ai.find_brain(lab.game, "m:turns")

    def turn():
        finish(lab.game, brain.act(lab.bot))
        return lab.run()

    assert [turn() for _ in range(4)] == ["yawn +f", "slam", "poke", "poke"]
    cut_off = lab.bot.start(brain.act(lab.bot))
    lab.game.step(3)
    cut_off.cancel()
    assert [turn() for _ in range(2)] == ["slam", "poke"]


@pytest.mark.parametrize(
    ("body", "words"),
    [("def bite(bot): 1 / 0", "ZeroDivision"), ("async def bite(bot): 1 / 0", "ZeroDivision")],
)
def test_a_leaf_that_raises_is_named_by_its_path_and_costs_only_its_branch(lab, body, words):
    lab = lab("selector(sequence('attack', bite), say('b'))", body)

    assert lab.run(3) == "b b b"
    problem = the_problem(lab.game)
    assert words in problem.message and '"attack/bite" of m:b' in problem.message
    assert (problem.mod, problem.line) == ("m", line_of(lab.file, "def bite"))

    lab.edit("1 / 0", "bot.log.append('bite')")
    assert (lab.run(), lab.game.problems) == ("bite", [])


def test_a_leaf_that_answers_nonsense_is_reported_at_its_line(lab):
    lab = lab("selector(do(lambda bot: 'running'), say('b'))")

    assert lab.run() == "b"
    problem = the_problem(lab.game)
    assert (problem.code, problem.line) == ("bad-answer", line_of(lab.file, "'running'"))


@pytest.mark.parametrize("answer", ["wait(1)", "say('a')"])
def test_a_leaf_that_returns_a_branch_is_told_where_that_goes(lab, answer):
    lab = lab(f"lambda bot: {answer}")

    lab.run()

    assert "in the tree itself" in the_problem(lab.game).message and not lab.game.warnings


def test_a_cooldown_in_turns_warns_where_no_turns_are_taken(lab):
    lab = lab("cooldown(1, say('a'), unit='turns')")

    assert lab.run(3) == "a"
    [warning] = lab.game.warnings
    assert "never ends" in warning.message and warning.line == line_of(lab.file, "cooldown(")

    lab.edit(", unit='turns'", "")
    assert (lab.run(), lab.game.warnings) == ("a", [])


def test_a_player_stands_for_its_brain(lab):
    lab = lab("machine(state('a', on('go', 'b')), state('b'))")
    player = lab.bot.get_node("Brain")

    assert ai.send(player, "go")
    lab.run()

    assert ai.active_states(player) == ["b"]


def test_an_enter_that_raises_gets_no_exit_and_an_exit_that_raises_still_leaves(lab):
    fails = "lambda bot: 1 / 0"
    lab = lab(
        f"machine(state('a', enter={fails}, exit=scope('a')['exit'], otherwise='b'),\n"
        f"state('b', say('b'), exit={fails}, then='c'), state('c', **scope('c')))"
    )

    assert (lab.run(3), len(lab.game.problems)) == ("b +c", 2)


def ok(node):
    pass


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda: ai.sequence(ok(None)), "without calling it"),
        (lambda: ai.sequence([ok, ok, ok]), r"needs \*"),
        (lambda: ai.sequence(lambda: 1), "with the node alone"),
        (lambda: ai.sequence(ai.state("a")), "needs a machine"),
        (lambda: ai.sequence(ai.when(ok, "a")), "only_if"),
        (lambda: ai.when(ok, ai.do(ok)), "only_if"),
        (lambda: ai.machine(ai.state("patrol", then="patorl")), 'Did you mean "patrol"'),
        (lambda: ai.machine(ai.state("a"), ai.state("a")), "two siblings"),
        (lambda: ai.machine(), "at least one state"),
        (lambda: ai.chance(ok), "pairs"),
        (lambda: ai.chance((-1, ok)), "from 0 up"),
        (lambda: ai.check(ok) and ai.do(ok), "in place of `and`"),
        (lambda: ai.sequence("a/b", ok), "cannot be a name"),
        (lambda: ai.only_if(ai.check(ok), ok), "not the branch"),
        (lambda: ai.sequence(ai.Brain("b", ok)), "give its `root`"),
        (lambda: ai.timeout(ok, 3), r"round: timeout\(seconds"),
        (lambda: ai.cooldown(ok, 3), r"round: cooldown\(seconds"),
        (lambda: ai.repeat(3, ok), r"round: repeat\(branch"),
        (lambda: ai.when("a", ok), r"round: when\(test"),
        (lambda: ai.chance((ok, 3)), r"round: \(weight"),
        (lambda: ai.sequence(ai.wait), "needs its time"),
        (lambda: ai.Brain(ai.do(ok)), "a name and then"),
        (lambda: ai.machine(ai.state("a", then="outer")), "To leave an inner machine"),
        (lambda: ai.repeat(ok, 0), "from 1 up"),
        (lambda: ai.Brain("b", ai.state("a")), "root"),
        (lambda: ai.Brain("b", ok).tick(Node()), "outside the tree"),
        (lambda: ai.graft("m:b", ok), "one of before"),
    ],
)
def test_a_mistake_in_a_brain_is_refused_with_advice(write, words):
    with pytest.raises(GraftwoodError, match=words):
        write()


def test_a_player_names_the_brain_that_it_lacks(lab, folder):
    lab = lab("busy('a')")
    lab.run()

    lab.edit("Brain('b'", "Brain('bb'")

    assert lab.run() == "-a"
    problem = the_problem(lab.game)
    assert problem.code == "unknown-brain" and 'Did you mean "m:bb"' in problem.message
    lab.edit("Brain('bb'", "Brain('b'")
    assert (lab.run(), lab.game.problems) == ("+a", [])


def test_a_trace_says_why_each_branch_was_not_taken_and_changes_nothing(lab, start):
    choice = (
        "selector('pick', sequence('bite', check(flag('near')), say('x')), "
        "cooldown(1, say('spit')), best((0, say('nap')), "
        "(1, busy('walk'))), say('last'))"
    )
    lab = lab(
        f"machine(state('hunt', {choice}, when(flag('hurt'), 'flee')), state('flee'))", record=True
    )
    unwatched, traces = start(), []

    debug.watch(lab.bot, traces.append)
    for game in (lab.game, unwatched):
        game.step(3)

    def reasons(trace):
        shapes = list(debug.shapes_of(lab.bot)["m:b"].walk())
        return {s.name: trace.why_not(s) for s in reversed(shapes)}

    assert lab.game.state_hash() == unwatched.state_hash()
    assert [(t.frame, t.entered, t.states) for t in traces[:2]] == [
        (1, ["hunt"], ["hunt"]),
        (2, [], ["hunt"]),
    ]
    assert {name: why for name, why in reasons(traces[1]).items() if why} == {
        "when hurt": "hurt is false",
        "flee": "hurt is false",
        "bite": "near is false",
        "near": "near is false",
        "x": '"near" comes before it, and failed',
        "spit": "spit cools down for 0.98 s more",
        "nap": "its score was 0",
        "last": '"best" comes before it, and is running',
    }
    assert "does not look back" in reasons(traces[2])["bite"]
    assert debug.running_branches(lab.bot)["m:b"][-1].path == "hunt/pick/best/walk"

    lab.game.rewind(1)
    assert traces[-1].frame == 2
    debug.watch(lab.bot, None)
    traces.clear()
    lab.game.step()
    assert traces == []


def test_a_reason_is_shown_for_the_branch_that_gave_it_and_no_other(lab, tmp_path):
    more = """
    def armed(bot): return fail(bot, 'no ammo')
    def shrug(bot): fail(bot, 'never mind')
    def sulk(bot): return False
    async def aim(bot): await wait(1)
    """
    lab, traces = lab("selector(check(armed), sequence(shrug, sulk), aim)", more), []
    debug.watch(lab.bot, traces.append)

    lab.run()
    lab.game.save(tmp_path / "a.save")
    lab.game.load(tmp_path / "a.save")
    lab.run()

    first, loaded = traces
    armed, sequence, aim = first.shape.children
    assert first.why_not(armed) == "armed is false: no ammo"
    assert first.why_not(sequence) == "sulk failed"
    assert loaded.why_not(aim) == "aim failed: it was cancelled"
