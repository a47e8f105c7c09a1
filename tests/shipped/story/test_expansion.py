"""The tutorial: its files and commands as the page gives them, and then its quest, played."""

import shutil

from click.testing import CliRunner

from graftwood.cli import main
from graftwood.testing import step_until
from tests.shipped.story.pages import commands_of, write_page
from tests.shipped.story.traveller import Traveller


def test_the_expansion_is_packed_dropped_into_a_running_game_and_played(
    copy, start, monkeypatch, tmp_path
):
    game = start(strict=True)
    beetle = game.mods["enemy_beetle"].module.Beetle().health
    game.save(tmp_path / "before.save")

    monkeypatch.chdir(copy)
    write_page("expansion.md", copy)
    commands = commands_of("expansion.md")
    quickly = ["--runs", "1", "--set", "battle_bot.style=greedy"]
    for words in (commands["sim"] + quickly, commands["pack"]):  # `pack` runs `check`
        result = CliRunner().invoke(main, words)
        assert result.exit_code == 0 and "warning" not in result.output, result.output
    shutil.rmtree(copy / "mods/cellar")
    shutil.move("cellar.zip", "mods")
    game.refresh()
    game.load(tmp_path / "before.save")
    assert game.mods["enemy_beetle"].module.Beetle().health == round(beetle * 1.5)
    assert game.mods["goods"].settings["honey_heals"] == 5

    she = Traveller(game)
    she.follow((16, 9), (6.5, 9), (6.5, 4.5))
    she.enter("CellarStairs")
    assert she.has_heard("Ask him first")
    she.follow((6.5, 4.5))
    she.talk("I will have a look.")
    she.enter("CellarStairs")
    assert she.goals == ["Put out the glow-worm"]
    she.follow((8, 9))
    step_until(game, lambda: game.suspended_scenes, 10)  # it comes round the crates for her
    battle = game.root
    she.carry_on()
    assert she.fights == [(["Glow-worm", "Glow-worm"], "Victory!")]
    assert battle.moves_made["Glow-worm"]["Bite"]
    she.follow((4.5, 10))
    she.enter("Up")
    she.follow((6.5, 3.6))
    she.talk()
    assert she.bag == {"Berry": 2, "Honey": 2}

    game.save(tmp_path / "after.save")
    (copy / "mods/cellar.zip").unlink()
    game.refresh()
    game.load(tmp_path / "after.save")
    assert she.goals == ["Talk to Elder Tussock"]
