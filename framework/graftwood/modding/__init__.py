"""Mods: finding, ordering, importing, watching and swapping them."""
