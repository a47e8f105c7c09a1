"""What players and buses do to the state of a game, with no window."""

import shutil

import pytest

from graftwood import GraftwoodError
from tests.helpers import edit
from tests.view.media import encoded, sweep, wav

SONG = """
class Song(AudioStreamPlayer2D):
    stream: str = "m:a.wav"
    ended: list[int] = []

    def _ready(self):
        self.finished.connect(self.note)

    def note(self):
        self.ended.append(self.game.frame)
"""
NEW = 'graftwood = ">=0.2"\nbuses = ["Voice"]'
KINDS = [
    *(("WAV", kind) for kind in ("PCM_U8", "PCM_16", "PCM_24", "FLOAT", "DOUBLE", "ULAW")),
    *(("WAVEX", "PCM_24"), ("WAVEX", "FLOAT"), ("OGG", "VORBIS"), ("OGG", "OPUS")),
    *(("MP3", None), ("FLAC", None)),
]


def test_every_format_finishes_on_the_same_frame(play):
    files = {f"{n}.snd": encoded(sweep(0.51, 48000), *kind, 48000) for n, kind in enumerate(KINDS)}
    nodes = [f'S{n} m:Song\nstream = "m:{name}"\nplaying = true' for n, name in enumerate(files)]
    game, _ = play(SONG, *nodes, files=files, strict=True)
    game.step(40)
    assert [node.ended for node in game.root.get_children()] == [[31]] * len(KINDS)
    assert game.warnings == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"<html>", "WAV, Ogg"), (b"", "empty"), (wav(seconds=0), "no samples"),
     (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull")],
    ids=["junk", "empty", "no samples", "pointer"],
)  # fmt: skip
def test_a_file_that_is_no_sound_is_a_warning_with_the_cause(play, data, cause):
    game, _ = play(SONG, "S m:Song\nplaying = true", files={"a.wav": data}, strict=True)
    game.step(2)
    [warning] = game.warnings
    assert cause in warning.message and warning.file.endswith("a.wav")


def test_a_fade_goes_on_through_a_reload_a_save_a_rewind_and_its_mods_absence(play, tmp_path):
    node = "S m:Song\nplaying = true\nloop = true\nvolume = 0.8"
    game, file = play(SONG, node, manifest=NEW, files={"a.wav": wav()}, record=True)
    game.get_node("S").fade_out(1)
    game.checkpoint()
    game.step(30)
    game.save(tmp_path / "a.save")
    game.step(10)
    game.rewind(20)
    game.step(10)
    rewound = game.state_hash()
    game.load(tmp_path / "a.save")
    assert game.state_hash() == rewound
    edit(file, "def note", "X = 1\n    def note")
    game.refresh()
    shutil.move(file.parent, tmp_path / "away")
    game.refresh()
    shutil.move(tmp_path / "away", file.parent)
    game.refresh()
    song = game.get_node("S")
    for _ in range(30):
        song.fade_out(1)  # asking again does not put the end off
        game.step()
    assert (song.ended, song.playing, song.volume) == ([60], False, 0.8)


def test_volumes_are_no_part_of_the_game_and_outlast_all_that_happens_to_it(play, tmp_path):
    source = """
    class Menu(Node):
        def _process(self, dt):
            if self.game.frame == 5:
                self.game.audio.set_volume("Voice", 0.9)
    """
    game, file = play(source, "M m:Menu", manifest=NEW, record=True)
    game.step(10)
    before = game.state_hash()
    game.save(tmp_path / "a.save")
    assert game.audio.get_volume("Voice") == 0.9
    game.audio.set_volume("Voice", 0.3)
    game.audio.set_muted("Master", True)
    assert game.state_hash() == before
    game.rewind(2)
    game.load(tmp_path / "a.save")
    shutil.move(file.parent, tmp_path / "away")
    game.refresh()
    assert game.audio.buses == ("Master", "Music", "SFX")
    shutil.move(tmp_path / "away", file.parent)
    game.refresh()
    assert (game.audio.get_volume("Voice"), game.audio.is_muted("Master")) == (0.3, True)


def test_a_misspelt_bus_is_a_warning_at_its_line_until_it_is_fixed(play, folder):
    game, _ = play("", 'S AudioStreamPlayer\nbus = "music"', strict=True)
    game.step()
    [warning] = game.warnings
    assert (warning.code, warning.line) == ("unknown-bus", 10) and '"Music"?' in warning.message
    edit(folder / "scenes/main.toml", "music", "Music")
    game.step(2)
    game.refresh()
    game.step()
    assert game.warnings == []


@pytest.mark.parametrize("call", [("Musik", 1), ("Music", 50), ("Music", "1"), ("Music", -6.0)])
def test_a_wrong_bus_or_volume_is_refused(start, call):
    with pytest.raises(GraftwoodError, match=r"Did you mean|from 0 to 1"):
        start().audio.set_volume(*call)


def test_a_mod_for_the_first_release_keeps_its_own_bus_and_fade_out(play):
    source = """
    class Radio(AudioStreamPlayer):
        bus: int = 7

        def fade_out(self):
            return "mine"
    """
    game, _ = play(source, "R m:Radio", strict=True)
    game.step()
    assert (game.get_node("R").bus, game.get_node("R").fade_out()) == (7, "mine")
    assert {warning.code for warning in game.warnings} == {"kept-name"}
