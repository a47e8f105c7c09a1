"""The built-in node types. They describe what to draw and never import pyglet."""
