"""The benchmark measures the right work, and copes with what a machine lacks. Nothing is timed."""

import pytest

from graftwood import Game
from tests.benchmarks import frames, report
from tests.benchmarks.harness import Bench, Rival, Skipped, Target


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def checksum(bench, kind, count):
    with Game(frames.game_folder(bench, kind, count), strict=True) as game:
        game.step(60)
        return game.root.checksum()


def test_the_swarm_ends_on_the_checksum_of_the_peers(bench):
    assert checksum(bench, "Agents", 10_000) == pytest.approx(
        frames.CHECKSUMS[10_000, 60], abs=1e-3
    )


@pytest.mark.parametrize("kind", ["Sprites", "Shooting"])
def test_nodes_do_the_same_work_as_the_swarm(bench, kind):
    assert checksum(bench, kind, 300) == pytest.approx(checksum(bench, "Agents", 300), abs=1e-9)


def test_a_missing_peer_and_a_failing_case_cost_only_their_own_lines(bench):
    def ours(bench):
        return {"mean": 2.0}

    def absent(bench):
        raise Skipped("Absent is not installed")

    def broken(bench):
        return frames.checked({"checksum": 1.0}, frames.conditions(10_000, raster=False))

    def race(ours, absent, broken):
        yield Target("Far", ours["mean"], absent["mean"], "Absent", 1)
        yield Target("Slow", ours["mean"], 1.0, "Quick", 1)
        yield Rival("Quick", "a race", 1.0, ours["mean"])
        yield Rival("Plodder", "a race", 3.0, ours["mean"])

    text = report.markdown(bench.measure([(race, (ours, absent, broken))], 2), bench, 2, [])

    assert "| Far | 2.00 ms | Absent: skipped | skipped | 1 | skipped |" in text
    assert "| Slow | 2.00 ms | Quick: 1.00 ms | 2.00 | 1 | **no** |" in text
    assert "| Quick | a race | 1.00 ms | 2.00 ms |" in text
    assert "Plodder" not in text
    assert "Skipped: Absent is not installed." in text
    assert "Failed: a case of race." in text
