"""The colours that all of the shipped game's pictures are drawn from.

Each ramp runs from dark to light. Shadows lean to violet and lights to yellow.
"""

INK = "#1f1a2e"
RAMPS: dict[str, tuple[str, ...]] = {
    "stone": ("#37324d", "#565470", "#7f8196", "#adb2bd", "#dfe3e0", "#fffdf2"),
    "leaf": ("#1d3f3d", "#27613f", "#3f8a45", "#6cb04f", "#a9d36a"),
    "bark": ("#3d2732", "#633a35", "#8f5a3c", "#bb8550", "#e0b878", "#f5e0a8"),
    "water": ("#22306b", "#2b5a9e", "#3f8fc7", "#72c8e0", "#c2f0f2"),
    "ember": ("#6b2138", "#b03540", "#e3603b", "#f79a3e", "#ffd75e"),
    "plum": ("#3b2660", "#66398f", "#a057b5", "#dd82bd", "#f9bfd0"),
}
