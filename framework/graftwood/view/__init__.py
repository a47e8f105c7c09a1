"""The window: the only code that imports pyglet. It reads the tree and never changes it."""
