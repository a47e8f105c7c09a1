"""What the commands say of files that would fail later, or on another machine."""

import os

import pytest

from tests.helpers import scene
from tests.view.media import encoded, png, sweep, wav


def test_check_opens_what_a_scene_names_with_the_games_own_readers(cli, write, write_mod):
    flac = encoded(sweep(2), "FLAC")
    faults = {
        ("AudioStreamPlayer", "stream", "junk.ogg"): (b"junk", "not a whole sound"),
        ("AudioStreamPlayer", "stream", "song.m4a"): (b"\0\0\0 ftypM4A ", "WAV, Ogg, MP3 or FLAC"),
        ("AudioStreamPlayer", "stream", "art.png"): (png(["red"]), "not a whole sound"),
        ("AudioStreamPlayer", "stream", "cut.flac"): (flac[: len(flac) // 2], "breaks off"),
        ("AudioStreamPlayer", "stream", "absent.opus"): (None, "there is no file"),
        ("Button", "press_sound", "empty.wav"): (b"", "is empty"),
        ("Sprite", "texture", "hero.psd"): (b"8BPS", "Save it as a PNG"),
        ("Sprite", "texture", "beep.wav"): (wav(), "Save it as a PNG"),
        ("Label", "font", "junk.ttf"): (b"junk", "not a font"),
    }
    files = {name: data for (*_, name), (data, _) in faults.items() if data is not None}
    nodes = [f'N{n} {kind}\n{key} = "m:{name}"' for n, (kind, key, name) in enumerate(faults)]
    nodes.append('Fine AudioStreamPlayer\nstream = "m:fine.flac"')
    write_mod("m", files=files | {"fine.flac": flac, "scenes/room.toml": scene(*nodes)})
    lines = cli("check").splitlines()
    for (*_, name), (_, cause) in faults.items():
        assert [line for line in lines if name in line and cause in line], name
    assert f"0 errors, {len(faults)} warnings" in lines[-1]


@pytest.mark.skipif(os.name == "nt", reason="such files cannot be made")
def test_check_pack_and_new_say_which_names_windows_forbids(cli, write_mod):
    names = ["aux.py", "a:b", "dot.", "why?.txt", "COM1.tar.gz"]
    files = dict.fromkeys([*names, "nul/a.txt", "nul/b.txt", "auxiliary.py", "com.txt"], "")
    write_mod("m", files=files)
    for output in (cli("check"), cli("pack m")):
        found = [line.split('"')[1] for line in output.splitlines() if "Windows" in line]
        assert sorted(found) == sorted([*names, "nul"])
    assert "Windows" in cli("new mod con") and '"con"' in cli("check")
    assert "Windows" in cli("new game ../what? --template empty")


@pytest.mark.parametrize(
    ("line", "file", "named"),
    [
        ("from .helper import X", "Helper.py", '"Helper.py"'),
        ("from . import helper", "helper.PY", '"helper.PY"'),
        ("import mods.m.lib.part", "Lib/part.py", '"Lib"'),
        ("import helper", "Helper.py", "from .Helper import"),
    ],
)
def test_an_import_in_another_case_names_the_real_file(write_mod, start, line, file, named):
    write_mod("m", line, files={file: "X = 1"})
    [problem] = start().problems
    assert named in problem.message and problem.line == 1


def test_a_mod_that_changes_the_working_folder_moves_none_of_our_files(cli, folder, write_mod):
    (elsewhere := folder.parent / "elsewhere").mkdir()
    write_mod("m", f"import os\nos.chdir({str(elsewhere)!r})")
    cli("pack m")
    cli("run . --headless --fast --frames 2 --record a.recording")
    cli("replay a.recording --game . --headless")
    assert (folder / "m-1.0.0.zip").exists() and (folder / "a.recording").exists()
    assert list(elsewhere.iterdir()) == []
