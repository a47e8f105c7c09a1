import shutil

import pytest
from click.testing import CliRunner
from PIL import ImageFont

from graftwood import GraftwoodError, Label, measure_text
from graftwood.cli import main
from graftwood.toolkit.check import check
from tests.helpers import edit, line_of

INN = """
class Purse(Label):
    def _ready(self):
        self.text = self.game.tr_n("{n} coin", "{n} coins", 2).format(n=2)
        self.add_child(Button(text=self.game.tr("Open", "door"), tooltip_text="Knock"))
"""
POLISH = """
msgid "Rest"
msgstr "Odpocznij"

msgctxt "door"
msgid "Open"
msgstr "Otwórz"

#, fuzzy
msgid "Knock"
msgstr "Zgadywane"

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "moneta"
msgstr[1] "{n} monety"
msgstr[2] "{n} monet"
"""


@pytest.fixture
def inn(play, write_mod):
    home = write_mod("polish", files={"locale/pl.po": POLISH})
    game, _ = play(INN, 'Sign Label\ntext = "Rest"', strict=True)
    game.locale.language = "pl-pl"
    return game, home / "locale/pl.po"


def shown(game):
    return game.get_node("Sign")._caption_(), game.get_node("Sign").size.x


def test_a_mod_translates_another_with_plurals_and_contexts(inn):
    game, _ = inn
    assert (game.locale.language, game.locale.languages) == (
        "pl_PL",
        {"en": "English", "pl": "Polski"},
    )
    coins = [game.tr_n("{n} coin", "{n} coins", n).format(n=n) for n in (1, 22, 5)]
    assert coins == ["moneta", "22 monety", "5 monet"]
    assert [game.tr("Open", "door"), game.tr("Open"), game.tr("Knock")] == [
        "Otwórz",
        "Open",
        "Knock",
    ]
    name = game.root.add_child(Label(text="Rest", auto_translate=False))
    assert name.size == measure_text("Rest").size
    with pytest.raises(GraftwoodError, match="no language"):
        game.locale.language = "Polish language"


def test_a_translation_is_edited_live_outlasts_a_load_and_leaves_with_its_mod(inn, tmp_path):
    game, file = inn
    game.save(tmp_path / "save")
    module = game.mods["polish"].module
    edit(file, "Odpocznij", "Śpij")
    game.refresh()
    game.load(tmp_path / "save")
    assert shown(game) == ("Śpij", measure_text("Śpij").size.x)
    assert game.mods["polish"].module is module
    shutil.rmtree(file.parents[1])
    game.refresh()
    assert shown(game) == ("Rest", measure_text("Rest").size.x)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_the_same(inn, encoding):
    game, file = inn
    file.write_bytes(POLISH.replace("\n", "\r\n").encode(encoding))
    game.refresh()
    assert game.tr("Open", "door") == "Otwórz" and game.warnings == []


@pytest.mark.parametrize("slip", ['"Odpocznij', "“Odpocznij”", '"Od"pocznij"'])
def test_a_slip_is_a_warning_at_its_line_and_the_last_good_text_stays(inn, slip):
    game, file = inn
    edit(file, '"Odpocznij"', slip)
    game.refresh()
    assert [(w.code, w.line) for w in game.warnings] == [("bad-translation", 2)]
    assert game.tr("Rest") == "Odpocznij"


def test_a_wrong_placeholder_or_file_name_is_found_by_check_and_breaks_no_mod(inn, folder):
    game, file = inn
    edit(file, "{n} monety", "{m} monety")
    shutil.copy(file, file.with_name("polish.po"))
    game.refresh()
    assert game.tr_n("{n} coin", "{n} coins", 2) == "{n} coins"
    found = {p.line for p in check(folder).problems if p.code == "bad-translation"}
    assert found == {1, line_of(file, 'msgid "{n} coin"')}


def test_the_command_gathers_text_and_keeps_what_is_translated(inn, folder):
    game, file = inn

    def translate(*arguments):
        return CliRunner().invoke(main, ["translate", *arguments, "--game", str(folder)]).output

    assert "3 texts, 3 to translate" in translate("fr", "m", "--into", "polish")
    french = file.parent / "fr/m.po"
    edit(french, 'msgid "Knock"\nmsgstr ""', 'msgid "Knock"\nmsgstr "Frappez"')
    edit(folder / "mods/m/__init__.py", "Open", "Shut")
    output = translate("fr", "--into", "polish")
    assert "3 texts, 2 to translate" in output and "game-scenes.po: 1 text," in output
    game.refresh()
    game.locale.language = "fr"
    assert game.tr("Knock") == "Frappez" and game.warnings == []
    assert 'msgctxt "door"\nmsgid "Shut"' in french.read_text("utf-8")
    assert 'Did you mean "polish"' in translate("fr", "polsh")


def test_the_command_gathers_the_fields_that_another_mod_translates(folder, write_mod):
    write_mod("speech", manifest='translatable = ["lines"]')
    patch = '[[scene.main.node]]\nname = "Owl"\nlines.night = ["Who?"]\nsheet = "owl.png"'
    write_mod("owl", 'class Owl:\n    lines = ["Hoo."]', files={"patch.toml": patch})
    CliRunner().invoke(main, ["translate", "fr", "owl", "--game", str(folder)])
    gathered = (folder / "mods/owl/locale/fr.po").read_text("utf-8")
    assert '"Who?"' in gathered and '"Hoo."' in gathered and "owl.png" not in gathered


def test_a_missing_glyph_warns_once_until_a_mod_brings_a_font(play, write_mod):
    game, _ = play("", 'Sign Label\ntext = "ﬁ ﬂ é"', strict=True)
    assert [(w.code, "U+FB01" in w.message) for w in game.warnings] == [("missing-glyph", True)]
    font = ImageFont.load_default(10)
    write_mod("font", files={"locale/spare.ttf": font.font_bytes})
    game.refresh()
    assert game.warnings == []
    assert measure_text("ﬁA", game=game).size == (font.getlength("ﬁ") + 6, 11)
    heart = measure_text("♥", font="font:locale/spare.ttf", game=game)
    assert heart.widths == measure_text("♥").widths and game.warnings == []


@pytest.mark.parametrize("language", ["fr", "es", "it", "pt"])
@pytest.mark.parametrize("third", ["", 'msgstr[2] ""'])
def test_two_plural_forms_are_enough(write_mod, start, language, third):
    entry = f'msgid "a"\nmsgid_plural "as"\nmsgstr[0] "one"\nmsgstr[1] "many"\n{third}'
    write_mod("words", files={f"locale/{language}.po": entry})
    game = start()
    game.locale.language = language
    assert [game.tr_n("a", "as", n) for n in (1, 2, 10**6)] == ["one", "many", "many"]
