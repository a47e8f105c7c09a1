"""What was written against a release keeps working. Each api-X.Y.Z.txt is frozen at its release."""

import ast
import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from graftwood import Game, Node
from graftwood.base.version import EARLIER_RELEASES
from graftwood.runtime import builtin_specs
from graftwood.scene.namespaces import added_names
from tests.compatibility.surface import members, public_things, surface

HERE = Path(__file__).parent
COMMITS = {"0.1.0": "2f03ce2"}

each_release = pytest.mark.parametrize("release", EARLIER_RELEASES)


def frozen(release):
    lines = (HERE / f"api-{release}.txt").read_text().splitlines()
    return {name: "(" * bool(rest) + rest for name, _, rest in (x.partition("(") for x in lines)}


def parameters(text):
    """Each as its name, whether it may be left out, and its place if it can be given by place."""
    found, by_place = [], True
    for word in filter(None, text.strip("()").split(", ")):
        by_place = by_place and word[0] != "*"
        if word not in "/*":
            found.append((word.rstrip("="), word[-1] == "=", len(found) if by_place else None))
    return found


def takes_the_same_calls(old, new):
    now = {name: (optional, place) for name, optional, place in parameters(new)}
    for name, optional, place in parameters(old):
        is_optional, new_place = now.pop(name, (None, None))
        if is_optional is None or optional > is_optional or place not in (None, new_place):
            return False
    return all(optional or name[0] == "*" for name, (optional, _) in now.items())


@pytest.mark.parametrize(
    ("new", "is_fine"),
    [("(a, b=, c=)", True), ("(a, b=, *, c=)", True), ("(a=, b=)", True), ("(a, b)", False),
     ("(a, c=, b=)", False), ("(a, *, b=)", False), ("(a, b=, *, c)", False), ("(z, b=)", False)],
)  # fmt: skip
def test_the_comparison_tells_a_break_from_an_addition(new, is_fine):
    assert takes_the_same_calls("(a, b=)", new) == is_fine


@each_release
def test_every_name_argument_and_flag_of_a_release_remains(release):
    today = surface()

    def remains(name, old):
        if name.startswith("hook "):  # an implementation names only the arguments that it uses
            return {p[0] for p in parameters(old)} <= {p[0] for p in parameters(today[name])}
        return not old or takes_the_same_calls(old, today[name])

    old = frozen(release)
    assert [name for name in old if name not in today or not remains(name, old[name])] == []


def test_each_member_and_hook_added_since_the_last_release_states_its_version():
    old, things = frozen(EARLIER_RELEASES[-1]), public_things()
    released = {cls: name for name, cls in things.items() if name in old and isinstance(cls, type)}
    unstated = [
        f"{name}.{member}"
        for cls, name in released.items()
        if issubclass(cls, Node | Game)
        for member in members(cls)
        if member[0] != "_"
        and member not in (*added_names(cls), "config", "quitting")  # those were attributes
        and not any(f"{released.get(base)}.{member}" in old for base in cls.__mro__)
    ]
    unstated += [
        s.name for s in builtin_specs().values() if f"hook {s.name}" not in old and not s.since
    ]

    assert unstated == []


def test_no_released_node_type_has_a_private_member_that_a_mod_could_name_too():
    callbacks = {name.rpartition(".")[2] for name in surface()}
    types = [t for t in public_things().values() if isinstance(t, type) and issubclass(t, Node)]
    taken = {
        f"{cls.__name__}.{name}"
        for cls in types
        for name in dir(cls)
        if name[0] == "_" and name[-1] != "_" and name not in callbacks
    }

    assert taken == set()


@pytest.fixture(scope="module", params=EARLIER_RELEASES)
def released(request, tmp_path_factory):
    """A release's engine, mods and scenes, as git has them."""
    commit, folder = COMMITS[request.param], tmp_path_factory.mktemp("release")
    if not shutil.which("git"):
        pytest.skip("needs git")
    command = ["git", "archive", "--format=zip", commit]
    command += ["framework", "mods", "scenes", "pyproject.toml"]
    archive = subprocess.run(command, cwd=HERE.parents[1], capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs a clone whose history has {commit}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


PLAY = """
import random, sys
from pathlib import Path
from graftwood import Game, Node2D

for folder in map(Path, sys.argv[1:]):
    for file in sorted((folder / "scenes").glob("*.toml")):
        with Game(folder, scene=file.stem, strict=True) as game:
            keys = random.Random(1)
            for _ in range(12):
                game.input.press(action := keys.choice(["left", "right", "right", "up", "accept"]))
                game.step(10)
                game.input.release(action)
            places = [(n.get_path(), n.x, n.y) for n in game.root.find_children(Node2D)]
            print((file.stem, places, game.rng.random(), getattr(game, "warnings", [])))
"""


def test_a_releases_own_mods_and_scenes_play_strictly_and_as_they_did(released):
    def play(**env):
        games = [released, released / "framework/graftwood/templates/platformer"]
        command = [sys.executable, "-c", PLAY, *games]
        output = subprocess.check_output(command, env=os.environ | env, cwd=released, text=True)
        return [ast.literal_eval(line) for line in output.splitlines()]

    then = play(PYTHONPATH=str(released / "framework"))

    assert len(then) > 4
    assert play() == then
