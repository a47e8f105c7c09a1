"""Images and sounds for tests to write into mods."""

import io
import wave

import numpy as np
import soundfile
from PIL import Image


def png(*rows, zoom=1):
    """An image from rows of colours."""
    image = Image.new("RGBA", (len(rows[0]) * zoom, len(rows) * zoom))
    for y, row in enumerate(rows):
        for x, color in enumerate(row):
            image.paste(color, (x * zoom, y * zoom, (x + 1) * zoom, (y + 1) * zoom))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def sweep(seconds, rate=44100):
    """A rising tone on the left and a falling one on the right, so no two moments are alike."""
    t = np.arange(int(seconds * rate)) / rate
    return np.stack([np.sin(t * (1500 + 200 * t)), np.sin(t * (6000 - 300 * t))], axis=1) / 2


def encoded(samples, kind, subtype=None, rate=44100):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format=kind)
    return file.getvalue()


def wav(hertz=440, seconds=0.5, rate=8000):
    file = io.BytesIO()
    samples = np.sin(np.arange(int(seconds * rate)) * hertz / rate * 2 * np.pi) * 20000
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(samples.astype("<i2").tobytes())
    return file.getvalue()
