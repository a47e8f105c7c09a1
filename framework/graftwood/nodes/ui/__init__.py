"""Menus and HUDs. Layout, picking and focus are part of the simulation, so they need no window."""
