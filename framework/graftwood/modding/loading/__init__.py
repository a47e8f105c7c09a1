"""Make modules of mods' bytes: choose and order the mods, import them, and check the result."""
