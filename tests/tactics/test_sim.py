"""`graftwood sim` and `simulate`, on a duel of a few frames and on the shipped fights."""

import json
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from random import Random

import pytest
from click.testing import CliRunner
from PIL import Image

from graftwood import GraftwoodError
from graftwood.cli import main
from graftwood.tactics import estimates, simulate
from graftwood.toolkit.staging import stage
from tests.tactics.kit import MODS, ROOT

DUEL = """
from graftwood import hookimpl, this_mod

SETTINGS = this_mod().settings
turns_ever = []  # a global, which would show if one battle saw another's

async def jab(hero, foe):
    turns_ever.append(1)
    hero.attack(foe, SETTINGS["power"] and hero.game.rng.randint(0, 3) + len(turns_ever))

@hookimpl
def play_turn(battle):
    print("chatter")
    hero, foe = battle.units()
    battle.order_action(hero, SETTINGS["move"], jab(hero, foe))

@hookimpl
def do_action(battle, unit):
    bites = unit.game.rng.random() < 0.75
    battle.announce("Bite" if bites else "Yawn")
    unit.attack(battle.units()[0], 5 * bites * SETTINGS["angry"])
"""
SCENE = """
node = [
  {name = "Battle", type = "Battle", pace = 0},
  {name = "Grid", type = "Grid"},
  {name = "Hero", parent = "Grid", type = "Unit", team = "player", criticals = false},
  {name = "Foe", parent = "Grid", type = "Unit", cell = [1, 0], criticals = false},
]
"""


@pytest.fixture
def duel(folder, write, write_mod):
    write_mod("duel", DUEL, '[settings]\npower = 1\nangry = true\nmove = "Jab"\n')
    write("scenes/duel.toml", SCENE)
    return folder


@pytest.fixture
def sim(duel):
    def sim(*options, status=0):
        arguments = ["sim", "--game", duel, "--scene", "duel", "--runs", 6, *options]
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return sim


def test_the_report_is_the_same_for_any_jobs_and_differs_by_seed(sim):
    alone = sim("--json")

    assert sim("--json", "--jobs", 2) == alone
    battles, later = (json.loads(text)["battles"] for text in (alone, sim("--json", "--seed", 2)))
    assert later[:4] == battles[2:] and later != battles


def test_any_executor_will_do_and_is_left_open(duel):
    class Backwards(Executor):
        """Plays nothing until it has all six, and then the last first."""

        def __init__(self):
            self.jobs = []

        def submit(self, function, *args):
            self.jobs.append((Future(), function, args))
            for future, call, given in self.jobs[::-1] if len(self.jobs) == 6 else ():
                future.set_result(call(*given))
            return self.jobs[-1][0]

    alone, seen = simulate(duel, "duel", 6), []

    assert simulate(duel, "duel", 6, executor=Backwards(), progress=seen.append) == alone
    assert tuple(seen) == alone.battles
    with ThreadPoolExecutor(3) as threads:
        assert simulate(duel, "duel", 6, executor=threads) == alone
        assert threads.submit(int).result() == 0


def test_the_figures_are_those_of_the_battles(sim):
    report = json.loads(sim("--json", "--runs", 30))
    battles, bite = report["battles"], report["moves"]["Foe"]["Bite"]
    wins = [battle for battle in battles if battle["result"] == "won"]

    assert 0 < len(wins) < 30 and report["win_rate"]["value"] == len(wins) / 30
    assert all(battle["damage"]["Hero"] == {"Jab": 10} for battle in wins)
    assert report["rounds"]["value"] == pytest.approx(sum(b["rounds"] for b in battles) / 30)
    assert 0.5 < bite["low"] < 0.75 < bite["high"] < 1
    bites = sum(battle["moves"]["Foe"].get("Bite", 0) for battle in battles)
    assert report["damage"]["Foe"]["Bite"]["value"] == pytest.approx(5 * bites / 30)


def test_set_takes_numbers_switches_and_bare_words(sim):
    text = sim("--set", "duel.angry=false", "--set", "duel.move=Big $poke$")

    assert text.startswith("duel: 6 battles from seed 0, 6 won, 0 lost\n")
    assert "Win rate 100.0% 61.0% to 100.0%" in " ".join(text.split())
    assert "Hero: Big $poke$ 10.0 10.0 to 10.0" in " ".join(text.split())
    assert "0 won, 6 lost" in sim("--set", "duel.power=0")


def test_it_counts_health_deaths_tallies_and_moves_that_were_never_made(sim, write_mod):
    code = """
        from graftwood import hookimpl
        @hookimpl
        def list_moves(unit):
            return ["Sulk", "Jab"] if unit.team == "player" else None
        @hookimpl
        def on_hit(battle, entity):
            battle.tally(entity, "Bruises")
    """
    write_mod("counter", code, 'graftwood = ">=0.2"')
    report = json.loads(sim("--json", "--runs", 12))
    battles = report["battles"]

    assert {battle["result"] for battle in battles} == {"won", "lost"}
    for battle in battles:
        hero, bitten = battle["tallies"]["Hero"], battle["damage"].get("Foe", {}).get("Bite", 0)
        assert battle["health"] == hero["Health left"] == 10 - bitten
        assert battle["deaths"] == hero["Deaths"] == (battle["result"] == "lost")
        assert hero["Bruises"] == sum(battle["moves"]["Foe"].values())
    assert report["deaths"]["value"] == pytest.approx(1 - report["win_rate"]["value"])
    assert "Hero: Sulk 0.0%" in " ".join(sim().split())


def test_against_plays_the_same_seeds_and_gives_the_difference(sim):
    report = json.loads(sim("--json", "--runs", 12, "--against", "duel.angry=false"))
    tame, wins = report["against"], report["difference"]["win_rate"]

    assert tame == json.loads(sim("--json", "--runs", 12, "--set", "duel.angry=false"))
    assert wins["value"] == pytest.approx(report["win_rate"]["value"] - 1)
    assert wins["low"] < wins["value"] < wins["high"] and report["difference"]["health"]["high"] < 0

    same = " ".join(sim("--against", "duel.move=Poke").split()).partition("Against duel.move=Poke")
    assert "+0.0% -34.6% to +34.6%" in same[2] and "+0.00 +0.00 to +0.00" in same[2]


def test_reports_of_different_seeds_are_not_compared(duel):
    with pytest.raises(GraftwoodError, match="different seeds"):
        simulate(duel, "duel", 1).minus(simulate(duel, "duel", 1, seed=1))


def test_the_interval_of_a_paired_difference_holds_the_truth():
    chance, covered = Random(0), 0
    for _ in range(400):
        changes = chance.choices((1, -1, 0), (0.25, 0.05, 0.7), k=30)
        _, low, high = estimates.paired_proportions(changes.count(1), changes.count(-1), 30)
        covered += low < 0.2 < high

    assert 0.92 < covered / 400 < 0.99


def test_a_stalemate_counts_as_unfinished_and_one_battle_has_no_spread(sim):
    options = ("--runs", 1, "--set", "duel.power=0", "--set", "duel.angry=false")

    assert "0 won, 0 lost, 1 unfinished after 100 rounds" in sim(*options)
    assert json.loads(sim(*options, "--json"))["rounds"] == {
        "value": 100,
        "low": None,
        "high": None,
    }


def test_plot_draws_wins_and_losses_and_a_failed_write_keeps_the_report(sim, tmp_path):
    sim("--plot", tmp_path / "new/chart.png", "--set", "duel.move=$\\oops$")

    with Image.open(tmp_path / "new/chart.png") as chart:
        colors = {color for _, color in chart.convert("RGB").getcolors(1 << 20)}
    assert {(0x3F, 0x8A, 0x45), (0xC4, 0x45, 0x2F)} <= colors
    assert "cannot write" in sim("--plot", tmp_path / "new/chart.png/x.png", status=1)


def test_plot_without_matplotlib_says_what_to_install(sim, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)

    assert "pip install matplotlib" in sim("--plot", "chart.png", status=1)


def test_a_terminal_gets_a_progress_bar(duel):
    arguments = ["sim", "--game", str(duel), "--scene", "duel", "--runs", "3", "--json"]
    result = CliRunner(env={"FORCE_COLOR": "1", "TERM": "xterm"}).invoke(main, arguments)

    assert "3/3" in result.stderr
    assert json.loads(result.stdout)["runs"] == 3


@pytest.mark.parametrize(
    ("options", "status", "advice"),
    [
        ("--runs 0", 2, "--runs"),
        ("--jobs 0", 2, "--jobs"),
        ("--set power=1", 2, "MOD.SETTING=VALUE"),
        ("--set duel.power", 2, "MOD.SETTING=VALUE"),
        ("--against duel.pwer=1", 1, 'Did you mean "power"?'),
        ("--set dual.power=1", 1, 'Did you mean "duel"?'),
        ("--set duel.pwer=1", 1, 'Did you mean "power"?'),
        ("--set duel.power=lots", 1, 'setting "power" of duel'),
        ("--scene dual", 1, 'Did you mean "duel"?'),
        ("--scene field", 1, "has no Battle"),
        ("--scene lonely", 1, "never began"),
    ],
)
def test_bad_input_is_refused_with_advice(sim, write, options, status, advice):
    write("scenes/field.toml", '[[node]]\nname = "Field"\ntype = "Node2D"\n')
    write("scenes/lonely.toml", SCENE.replace('"player"', '"enemy"'))

    assert advice in sim(*options.split(), status=status)


def test_a_fault_names_its_line_and_the_seed_to_see_it_again(duel, write_mod):
    code = "from graftwood import hookimpl\n@hookimpl\ndef on_death(game):\n    {}[game.frame]\n"
    write_mod("bad", code)

    with ThreadPoolExecutor(2) as threads, pytest.raises(GraftwoodError) as raised:
        simulate(duel, "duel", 50, seed=7, executor=threads)

    assert (raised.value.problem.mod, raised.value.problem.line) == ("bad", 4)
    assert "KeyError" in str(raised.value) and "seed 7" in str(raised.value)


def test_a_battle_held_for_the_player_is_reported(sim, write_mod):
    code = (
        "from graftwood import *\n@hookimpl\ndef on_battle_start(battle): battle.hold(Node('Talk'))"
    )
    write_mod("talk", code)

    assert 'held by "Talk"' in sim(status=1)


def test_it_frees_the_looks_and_never_touches_the_players_saves(duel, write, write_mod, start):
    write("scenes/duel.toml", SCENE[:-2] + '{name = "Hud", type = "Node", groups = ["looks"]}]')
    code = """
        from graftwood import hookimpl
        @hookimpl
        def on_death(game):
            assert not game.root.get_node_or_null("Hud")
            game.quick_save()
    """
    write_mod("saver", code)

    assert simulate(duel, "duel", 1).battles[0].result != "unfinished"
    assert not start().user_folder.exists()


def test_a_setting_that_one_battle_changes_in_place_is_new_in_the_next(duel, write_mod):
    code = """
        from graftwood import hookimpl, this_mod
        @hookimpl
        def on_battle_start():
            for name in ("own", "patched"):
                assert this_mod().settings[name] == [1]
                this_mod().settings[name].append(2)
    """
    write_mod("hoarder", code, "[settings]\nown = [1]\npatched = [0]\n")
    patch = {"patch.toml": "[settings.hoarder]\npatched = [1]\n"}
    write_mod("patcher", manifest='requires = ["hoarder"]', files=patch)

    assert simulate(duel, "duel", 2).runs == 2


def test_intervals_agree_with_the_textbook():
    assert estimates.proportion(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert estimates.mean([11, 12, 13, 14, 15]) == pytest.approx((13, 11.0368, 14.9632), abs=1e-4)
    quantiles = [estimates.student_t(degrees) for degrees in (1, 2, 9, 1000)]
    assert quantiles == pytest.approx([12.706, 4.303, 2.262, 1.962], abs=1e-3)


def test_a_shares_interval_holds_the_truth_even_when_a_battles_moves_go_together():
    chance, covered = Random(0), 0
    for _ in range(400):
        wholes = [chance.randint(4, 12) for _ in range(30)]
        moods = [chance.choice((0.05, 0.55)) for _ in wholes]
        parts = [
            sum(chance.random() < p for _ in range(n)) for p, n in zip(moods, wholes, strict=True)
        ]
        _, low, high = estimates.share(parts, wholes)
        covered += low < 0.3 < high

    assert 0.92 < covered / 400 < 0.99


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    stage(ROOT, [*MODS, "battle_encounters"], folder)
    return folder


@pytest.mark.parametrize(("style", "result"), [("greedy", "won"), ("idle", "lost")])
@pytest.mark.parametrize(
    ("scene", "hard"),
    [
        ("battle", False),
        ("rematch", False),
        ("rematch", True),
        ("battle_encounters:skirmish", False),
    ],
)
def test_greedy_play_wins_and_idle_play_loses(shipped, scene, hard, style, result):
    settings = {"battle_bot": {"style": style}, "battle_rules": {"hard": hard}}
    settings["battle_encounters"] = {"foe": "grub"}

    assert simulate(shipped, scene, 1, settings=settings).battles[0].result == result
