"""The recent past of a game: keyframes and inputs, rewinding, looping, and recording files."""

from graftwood.timeline.timeline import Timeline

__all__ = ["Timeline"]
