"""The ways of other systems, as far as any machine can try them."""

import subprocess
import sys

PROGRAM = """
import pyglet
pyglet.options.shadow_window = False
from graftwood.view.systems import repeat_in_pyglet

left = [1, 2, 3]
repeat_in_pyglet(lambda: bool(left.pop() and left))
try:
    repeat_in_pyglet(lambda: 1 / 0)
except ZeroDivisionError:
    print(left, "raised")
"""


def test_frames_that_pyglet_drives_stop_when_told_and_raise_to_the_caller():
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True, timeout=60)
    assert said.split() == ["[]", "raised"]
