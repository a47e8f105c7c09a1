"""Sound, down to the samples that pyglet is handed. Its silent driver stands in for a device."""

import ctypes.util
import io
import wave

import numpy as np
import pytest
import soundfile

from graftwood import AudioStreamPlayer, AudioStreamPlayer2D, Camera2D
from tests.helpers import scene
from tests.view.media import encoded, sweep, wav
from tests.window import lacking, wait_for


@pytest.fixture
def speaker(game, render):  # pyglet's players need its GL module, which `render` has set up
    import pyglet

    pyglet.options.audio = ("silent",)
    from graftwood.view.sound import Speaker

    made = Speaker(game)
    yield made
    made.close()


def samples(voice, most=96_000):
    """What the voice plays from its start. The driver is reading the original."""
    playing = voice.playback
    copy = type(playing)(playing.sound, 0, playing.pitch, playing.loop, playing.side)
    return np.frombuffer(copy.get_audio_data(2 * most).data, np.int16)


def hertz(voice):
    wave = samples(voice)
    return np.abs(np.fft.rfft(wave)).argmax() * voice.playback.audio_format.sample_rate / len(wave)


def test_a_player_finishes_when_its_sound_does_with_no_window(game, world):
    player = world.add_child(AudioStreamPlayer(stream="art:beep.wav", pitch=2))
    player.finished.connect(world.hide)
    player.play()
    game.step(14)
    assert player.playing and world.visible
    game.step(2)
    assert not player.playing and not world.visible


def test_a_cue_plays_at_its_pitch_and_volume_and_is_let_go(game, speaker):
    import pyglet

    game.play_sound("art:beep.wav", volume=0.5, pitch=2)
    speaker.update([])
    [voice] = speaker.cues
    assert voice.player.playing and voice.player.volume == 0.5
    assert hertz(voice) == pytest.approx(880, abs=5)
    assert len(samples(voice)) == pytest.approx(0.25 * 48_000, abs=1)

    def ended():
        pyglet.app.platform_event_loop.dispatch_posted_events()
        speaker.update([])
        return not speaker.cues

    wait_for(ended)


def test_music_loops_without_a_gap_and_follows_its_node(game, world, speaker):
    music = world.add_child(AudioStreamPlayer(stream="art:beep.wav", playing=True, loop=True))
    speaker.update([music])
    [voice] = speaker.streams.values()
    heard = samples(voice)
    np.testing.assert_allclose(heard[:24_000], heard[72_000:], atol=1)
    music.volume, music.pitch = 0.25, 1.5
    for _ in range(70):
        game.step()
        speaker.update([music])
    assert list(speaker.streams.values()) == [voice]
    assert (voice.player.volume, hertz(voice)) == (0.25, pytest.approx(660, abs=5))
    music.play(0.1)
    speaker.update([music])
    assert not voice.player.playing
    speaker.update([])
    assert not speaker.streams


def test_an_edited_sound_is_heard_and_other_edits_do_not_interrupt_it(game, world, speaker, write):
    music = world.add_child(AudioStreamPlayer(stream="art:beep.wav", playing=True, loop=True))

    def voice_after(path, content):
        write(path, content)
        game.refresh()
        speaker.update([music])
        return speaker.streams[music._id_]

    first = voice_after("mods/art/notes.txt", "one")
    assert voice_after("mods/art/notes.txt", "two") is first
    assert hertz(voice_after("mods/art/beep.wav", wav(200))) == pytest.approx(200, abs=5)
    assert hertz(voice_after("mods/art/beep.wav", b"RIFF")) == pytest.approx(200, abs=5)
    assert "beep.wav" in str(game.warnings[0])


@pytest.mark.parametrize(("width", "frame"), [(1, b"\xc0\x40"), (3, b"\0\0\x40\0\0\xc0")])
def test_stereo_files_of_8_and_24_bits_play(game, speaker, write, width, frame):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((2, width, 44100, 0, "NONE", ""))
        sound.writeframes(frame * 800)
    write("mods/art/odd.wav", file.getvalue())
    game.refresh()
    game.play_sound("art:odd.wav")
    speaker.update([])
    assert samples(speaker.cues[0]).tolist() == [16384, -16384] * 800


def test_a_bad_pitch_is_one_problem_and_no_crash(game, world, speaker):
    music = world.add_child(AudioStreamPlayer(stream="art:beep.wav", playing=True, pitch=0))
    speaker.update([music])
    speaker.update([music])
    [problem] = game.problems
    assert "pitch 0" in problem.message


def test_buses_and_fades_scale_what_is_already_playing(game, world, speaker):
    music = world.add_child(AudioStreamPlayer(stream="art:beep.wav", loop=True, bus="Music"))

    def volumes(frames=0):
        game.step(frames)
        speaker.update([music])
        return [voice.player.volume for voice in (*speaker.streams.values(), *speaker.cues)]

    music.fade_in(1)
    game.play_sound("art:beep.wav", volume=0.5)
    assert volumes(15) == pytest.approx([0.25, 0.5])
    game.audio.set_volume("Master", 0.5)
    game.audio.set_volume("Music", 0.2)
    assert volumes(45) == pytest.approx([0.1, 0.25])
    game.audio.set_muted("SFX", True)
    assert volumes() == pytest.approx([0.1, 0])
    music.bus = "Gone"
    assert volumes() == pytest.approx([0.5, 0])


def test_a_sound_with_a_place_is_heard_from_the_camera(game, world, speaker):
    camera = world.add_child(Camera2D(x=500, y=500))
    bee = world.add_child(AudioStreamPlayer2D(stream="art:beep.wav", playing=True, x=550, y=500))
    bee.max_distance = 200

    def heard():
        speaker.update([bee])
        voice = speaker.streams[bee._id_]
        return [voice.player.volume, *samples(voice).reshape(-1, 2).max(axis=0) / 20000]

    assert heard() == pytest.approx([0.75, 0.5, 1], abs=0.01)
    camera.x, bee.attenuation = 650, 2
    assert heard() == pytest.approx([0.25, 1, 0], abs=0.01)
    camera.y = 900
    assert heard()[0] == 0
    bee.max_distance = None
    assert heard()[0] == 0 and "not a number" in str(game.problems)


def test_the_real_output_is_the_oggs_samples_at_the_volume_of_its_bus(
    small_game, write, write_mod, play, tmp_path
):
    """OpenAL Soft writes what it would have sent to a device."""
    if not ctypes.util.find_library("openal"):
        lacking("needs OpenAL Soft")
    song = encoded(sweep(6), "OGG")  # long enough to be streamed
    source = """
        from graftwood import AudioStreamPlayer
        import pyglet

        pyglet.options.audio = ("openal",)

        class Song(AudioStreamPlayer):
            def _ready(self):
                self.game.audio.set_volume("Music", 0.5)
        """
    write_mod("radio", source, files={"song.ogg": song})
    node = 'Song radio:Song\nstream = "radio:song.ogg"\nbus = "Music"\nplaying = true'
    write("scenes/main.toml", scene(node))
    output, config = tmp_path / "heard.wav", tmp_path / "alsoft.conf"
    config.write_text(
        "[general]\nfrequency=44100\nchannels=stereo\nsample-type=float32\nstereo-mode=speakers\n"
        f"stereo-encoding=panpot\noutput-limiter=false\n[wave]\nfile={output}\n"
    )
    running = play(small_game, env={"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(config)})

    def heard():
        data = output.read_bytes() if output.exists() else b""
        data = data.partition(b"data")[2][4:]
        both = np.frombuffer(data[: len(data) // 8 * 8], "<f4").reshape(-1, 2)
        return both[np.abs(both).sum(axis=1).cumsum() > 0]

    running.wait_for(lambda: len(heard()) > 66_000, "a second and a half of sound")
    assert running.interrupt() == 0 and "warning" not in running.output
    got, wanted = heard(), soundfile.read(io.BytesIO(song))[0] / 2
    # A busy machine may start late or run dry, so each piece is looked for on its own.
    errors = []
    for first in range(2000, 62_000, 2000):
        piece = got[first : first + 2000]
        size = len(wanted)
        spectra = np.fft.rfft(wanted, axis=0) * np.fft.rfft(piece, size, axis=0).conj()
        at = np.fft.irfft(spectra.sum(axis=1), size)[:-2000].argmax()
        errors.append(np.abs(piece - wanted[at : at + 2000]).max())
    assert np.median(errors) < 1e-4
