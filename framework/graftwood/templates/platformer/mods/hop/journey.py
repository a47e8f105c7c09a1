"""What lasts from one scene to the next. mod.toml lists it under `autoload`."""

from graftwood import AudioStreamPlayer


class Journey(AudioStreamPlayer):
    """Plays the music, and counts the coins of the levels that are done."""

    stream: str = "hop:sounds/music.wav"
    bus: str = "Music"
    playing: bool = True
    loop: bool = True

    found: int = 0
    hidden: int = 0
