"""Shaders that would not compile. That takes glslangValidator, which needs no display."""

import shutil
import subprocess

from graftwood.drawing.glsl import sources
from graftwood.drawing.shaders import load_shader, not_compiled
from graftwood.game import Game, runtime_of


def check_shader(game: Game, name: str) -> None:
    """Report to the game. Without the validator, only what reading the file shows is found."""
    file, validator = load_shader(game.assets, name), shutil.which("glslangValidator")
    if file is None or validator is None:
        return
    command, source = [validator, "--stdin", "-S", "frag", "-l"], sources(code=file.code)[1]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    if result.returncode:
        problem = not_compiled(game.assets, name, file, result.stdout)
        runtime_of(game).problems.find(("shader", name), [problem])
