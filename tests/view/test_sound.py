"""Sound, down to the samples that pyglet is handed. Its silent driver stands in for a device."""

import io
import wave

import numpy as np
import pytest

from graftwood import AudioStreamPlayer
from tests.view.media import wav
from tests.window import wait_for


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
    data = type(playing)(playing.sound, 0, playing.pitch, playing.loop).get_audio_data(2 * most)
    return np.frombuffer(data.data, np.int16)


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
    assert "beep.wav" in str(game.problems[0])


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
