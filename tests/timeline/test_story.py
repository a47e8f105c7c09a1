"""The README's story in a real window, and then the test that it has written."""

import os
import shutil
import subprocess
import sys
from contextlib import closing

from tests.timeline.kit import ROOT, rewrite
from tests.window import Screen, lacking


def test_a_stuck_guard_is_explained_mended_compared_and_kept_as_a_test(folder):
    def run(*arguments, cwd, **env):
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(
            command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=300
        )

    if not shutil.which("Xvfb"):
        lacking("needs Xvfb")
    with closing(Screen()) as screen:
        story = run("tests.timeline.story", folder, cwd=ROOT, DISPLAY=screen.name)
    if "NoDisplay" in story.stderr:
        lacking(f"needs GL: {story.stderr}")
    assert story.returncode == 0 and "Traceback" not in story.stderr, story.stderr

    test = folder / "mods/guard/tests/test_guard_loop.py"
    rewrite(test, "# from", "from")
    rewrite(test, "# assert", "assert")
    kept = run("pytest", "mods/guard", cwd=folder)
    assert "1 passed" in kept.stdout, kept.stdout
