"""Synthesises the shipped game's sound effects and music into mods/sounds/."""
