"""Pictures and sounds, as other programs write them."""

import io
import struct
import zlib

import numpy as np
import pytest
import soundfile
from PIL import Image

from graftwood.modding.sounds import SoundReader, read_sound
from graftwood.nodes.animation.sheets import read_aseprite, texture_of
from tests.view.media import encoded, sweep


@pytest.mark.parametrize("kind", ["OGG", "MP3", "FLAC"])
def test_music_read_in_pieces_from_anywhere_is_the_music(kind):
    data = encoded(sweep(6, 22050), kind, rate=22050)
    whole = soundfile.read(io.BytesIO(data))[0] * 32768
    sound = read_sound(data)
    reader = SoundReader(sound)
    for moments in np.array_split(np.arange(70_000, 70_000 + len(whole)) % len(whole), 23):
        np.testing.assert_allclose(reader.take(moments), whole[moments], atol=1)
    assert sound.kept is None


@pytest.mark.parametrize("kind", ["MP3", "FLAC"])
def test_music_that_breaks_off_is_silent_from_there(kind):
    data = encoded(sweep(6, 22050), kind, rate=22050)
    reader = SoundReader(read_sound(data[: len(data) // 2]))
    assert not reader.take(np.arange(120_000, 130_000)).any()
    assert reader.take(np.arange(1000, 2000)).any()


def test_floats_are_scaled_and_clipped_and_a_centre_channel_is_heard():
    loud = read_sound(encoded(np.array([0.5, -3.0, 3.0]), "WAV", "FLOAT"))
    assert loud.kept.ravel().tolist() == [16384, -32768, 32767]
    surround = read_sound(encoded(np.array([[0.25, 0, 0.5, 0, 0, 0]]), "WAVEX"))
    assert surround.kept.tolist() == [[16384, 8192]]


def raw_png(width, height, depth, kind, row, clear=b""):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + zlib.crc32(name + body).to_bytes(4)

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0))
    body = (clear and chunk(b"tRNS", clear)) + chunk(b"IDAT", zlib.compress(b"\0" + row))
    return b"\x89PNG\r\n\x1a\n" + head + body + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("kind", "row", "clear", "pixel"),
    [
        (0, "4040", "", (64, 64, 64, 255)),
        (0, "4040", "4040", (64, 64, 64, 0)),
        (0, "4040", "4041", (64, 64, 64, 255)),
        (4, "4040 8080", "", (64, 64, 64, 128)),
        (2, "1011 2021 3031", "", (16, 32, 48, 255)),
        (2, "1011 2021 3031", "1011 2021 3031", (16, 32, 48, 0)),
        (6, "1010 2020 3030 8080", "", (16, 32, 48, 128)),
    ],
)
def test_a_16_bit_png_keeps_its_shades(write, start, kind, row, clear, pixel):
    write("scenes/a.png", raw_png(1, 1, 16, kind, bytes.fromhex(row), bytes.fromhex(clear)))
    assert start(strict=True).assets.image("a.png").getpixel((0, 0)) == pixel


@pytest.mark.parametrize("side", [12_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(write, start, side):
    write("scenes/a.png", raw_png(side, side, 8, 0, b""))
    game = start()
    assert game.assets.image("a.png") is None
    [problem] = game.problems
    assert problem.code == "limit" and "134,217,728" in problem.message


@pytest.mark.parametrize("image", ["art/imp.png", "..\\\\export\\\\imp.png", "imp.png"])
def test_a_sheet_has_all_its_frames_of_one_name_and_the_picture_beside_it(play, image):
    cels = (f'"imp": {{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}}}' for x in (0, 8, 16))
    sheet = f'{{"frames": {{{",".join(cels)}}}, "meta": {{"image": "{image}"}}}}'
    Image.new("RGB", (24, 8)).save(picture := io.BytesIO(), "PNG")
    files = {"art/imp.json": sheet, "art/imp.png": picture.getvalue()}
    game, _ = play("", files=files, strict=True)
    found = game.assets.load("m:art/imp.json", read_aseprite)
    assert [cel.region[0] for cel in found.cels] == [0, 8, 16]
    assert texture_of(found, "m:art/imp.json", game.assets) == "m:art/imp.png"
