"""Draws the shipped game's tiles, props, battle board and interface into mods/."""
