"""Tile maps, written as rows of characters or drawn in Tiled."""
