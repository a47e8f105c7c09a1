"""Who fights, where, and who hears of the outcome."""

import pytest

from graftwood import GraftwoodError
from graftwood.tactics import Battle
from graftwood.testing import step_until
from tests.shipped.battles.player import Player

SLUGS = """
    from graftwood import hookimpl
    from graftwood.overworld import Actor
    from graftwood.tactics import Unit

    ENDS = []

    class Slug(Actor):
        pass

    class BigSlug(Slug):
        foe: str = ""

    @hookimpl("get_lineup", key=Slug)
    def slugs():
        return [Unit(title="Slug")]

    @hookimpl
    def on_encounter_end(foe, won):
        ENDS.append((foe, won))
"""


def test_an_encounter_follows_the_actors_word_then_its_class_then_its_sheet(copy, write_mod, start):
    write_mod("slugs", SLUGS, 'requires = ["battle_encounters"]')
    game = start(strict=True, scene="gallery")
    world, slugs, mod = game.root, game.mods["slugs"].module, game.mods["encounters"].module
    world.data(mod.Encounters).fights = True
    sheet = "art_cast:wasp.json"
    plain, told = slugs.Actor(sheet=sheet), slugs.Slug(sheet=sheet)
    told.data(mod.Foe).lineup, told.data(mod.Foe).ground = "grub", "ice"

    for actor, first in (
        (plain, "Wasp"),
        (slugs.BigSlug(sheet=sheet), "Slug"),
        (slugs.BigSlug(sheet=sheet, foe="mite"), "Mite"),
        (told, "Grub"),
    ):
        world.add_child(mod.Clash(enemy=world.add_child(actor))).fight()
        battle = step_until(game, lambda: isinstance(game.root, Battle) and game.root)
        assert battle.units("enemy")[0].title == first
        battle.finish("lost" if actor is plain else "won")
        battle.close()
        game.step(2)

    assert slugs.ENDS == [("wasp", False), ("slugs:Slug", True), ("mite", True), ("grub", True)]
    assert {state.title for state in battle.grid.states()} == {"Slippery"}

    game.mods["battle_encounters"].module.start_boss_fight(game, world.show).close()
    assert slugs.ENDS[-1] == ("battle", False)


def test_line_ups_take_patches_and_patched_defaults(copy, write, write_mod, start):
    write_mod("tough", "", 'requires = ["battle_encounters", "enemy_beetle"]')
    patch = """
        [defaults."enemy_beetle:Beetle"]
        health = 30
        [settings.battle_encounters]
        lineups.warband."$append" = ["enemy_grub:Grub"]
    """
    write("mods/tough/patch.toml", patch)
    game = start(scene="battle_encounters:skirmish", strict=True)

    health = {enemy.title: enemy.hp for enemy in game.root.units("enemy")}
    assert (health["Beetle"], health["Mite"], health["Grub"]) == (30, 6, 14)


def test_a_misspelt_foe_is_refused(copy, start):
    settings = {"battle_encounters": {"foe": "beetel"}}
    with pytest.raises(GraftwoodError, match='Did you mean "beetle"'):
        start(scene="battle_encounters:skirmish", strict=True, settings=settings)


def test_each_board_has_terrain_and_the_boards_have_every_state(player):
    game, seen = player.game, set()
    for ground in game.mods["battle_boards"].settings["boards"]:
        start = game.mods["battle_encounters"].module.start_skirmish
        grid = start(game, "beetle", "neutral", player.battle.hide, ground=ground).grid
        assert grid.states() and not any(unit.state for unit in grid.battle.units())
        seen |= {state.title for state in grid.states()}

    assert seen == {"Burning", "Slippery", "Sticky", "Oily", "Foggy"}


def test_a_board_follows_an_edit_a_load_and_the_removal_of_its_mod(modder, folder, tmp_path):
    game, file = modder.game, folder / "mods/battle_boards/scenes/camp.toml"

    def terrain():
        return {state.cell: state.title for state in modder.grid.states()}

    file.write_text(file.read_text().replace("......^.C", "s........"))
    game.refresh()
    game.step()
    edited = terrain()
    assert edited[0, 0] == "Sticky" and "Burning" not in edited.values()

    game.save(tmp_path / "a.save")
    modder.grid.clear((0, 0))
    game.load(tmp_path / "a.save")
    game.step()
    assert terrain() == edited

    (folder / "mods/battle_boards").rename(folder / "away")
    game.refresh()
    assert modder.grid.entities() == modder.battle.units()
    modder.end_turn()
    modder.wait()
    assert modder.battle.round == 2


def test_an_actors_misspelt_word_is_pointed_out(copy, start):
    game = start(scene="battle", strict=True)
    begin = game.mods["battle_encounters"].module.start_skirmish
    battle = begin(game, "grubb", "neutral", game.root.hide, also=["wasp"])

    assert battle.units("enemy")[0].title == "Wasp"
    assert 'Did you mean "grub"' in game.warnings[-1].message


def test_a_brains_blow_lands_once_after_a_save_a_rewind_or_an_edit(copy, start, tmp_path):
    game = start(scene="battle_encounters:skirmish", strict=True, record=True)
    player = Player(game)
    player.wait()
    player.end_turn()
    step_until(game, lambda: game.root.move == "Butt")
    game.step(10)
    game.save(tmp_path / "butt.save")
    frame = game.frame

    def outcome():
        player.wait()
        return game.root.damage_dealt["Beetle"], [(u.cell, u.hp) for u in game.root.units()]

    first = outcome()
    assert first[0] == {"Butt": player.unit("Beetle").power}
    game.rewind(game.frame - frame)
    assert outcome() == first
    game.load(tmp_path / "butt.save")
    with (copy / "mods/enemy_beetle/__init__.py").open("a") as file:
        file.write("EDITED = True\n")
    game.refresh()
    assert outcome() == first and game.mods["enemy_beetle"].module.EDITED
