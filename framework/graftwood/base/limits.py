"""Bounds on what Graftwood reads, so that a runaway file is refused and not waited for."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
"""Any one file of a mod, and a saved game."""

MOD_BYTES = 1024 * MEGABYTE
"""All the files of one mod together."""

MOD_FILES = 20_000

TOML_BYTES = 16 * MEGABYTE
"""A manifest, a scene, a patch or the game's settings."""

PICTURE_PIXELS = 16384 * 8192
"""One picture, which takes four bytes of memory for each pixel however small its file is."""

NODES = 200_000
"""Nodes in one scene, with its instances expanded, or in one save."""

DEPTH = 64
"""Nodes within nodes, scenes within scenes, values within values, and the parts of a key."""
