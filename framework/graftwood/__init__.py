"""Graftwood: a Godot-style 2D scene framework whose mods hot-reload into the running game."""
