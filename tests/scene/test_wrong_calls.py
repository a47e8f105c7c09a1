"""Whatever a mod passes, the game goes on, the mod's line is named, and a save still loads."""

import inspect
import subprocess

import pytest

from graftwood import Game, Node
from graftwood.game import runtime_of
from graftwood.toolkit.check import check
from tests.helpers import edit, line_of, the_problem
from tests.window import COMMAND

CALLER = """
class Team(enum.Enum):
    RED = 1

def tower(levels):
    top = Node()
    if levels:
        top.add_child(tower(levels - 1))
    return top

class Caller(Node2D):
    v: object = None
    def _process(self, dt):
        if STATEMENTS:
            game, child = self.game, self.get_node("Child")
            exec(STATEMENTS.pop(), globals(), locals())  # the call

STATEMENTS = []
"""
WRONG = """
None;7;-1.5;float("nan");"no/such";"";[1];{};Team.RED;Node;(lambda: 0);self;game.root;tower(70);b"x"
""".strip().split(";")
RIGHT = {"child": "child", "index": "0", "seconds": "1", "then": "self.get_path", "path": '"."'}
RIGHT |= {"name": '"a"', "scene": '"main"', "target": "self.get_path"}


def calls(owner, cls):
    for name, method in inspect.getmembers(cls, inspect.isfunction):
        taken = list(inspect.signature(method).parameters.values())[1:]
        named = [p.name for p in taken if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        for at in range(len(named)) if name[0] != "_" else ():
            before = [RIGHT.get(other, "1") for other in named[:at]]
            after = [
                RIGHT.get(p.name, "1") for p in taken[at + 1 : len(named)] if p.default is p.empty
            ]
            yield f"{owner}.{name}({', '.join([*before, 'WRONG', *after])})"


STATEMENTS = [*calls("self", Node), *calls("game", Game)]
STATEMENTS += [
    f"self.{name} = WRONG" for name in ("name", "process_mode", "x", "z_index", "visible")
]
STATEMENTS += [f"self.add_child(Node({name}=WRONG))" for name in ("name", "groups", "process_mode")]
STATEMENTS += ["game.paused = WRONG", "game.input.press(WRONG)", "self.ready.connect(WRONG)"]


@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_wrong_argument_costs_nothing(play, folder, monkeypatch, statement):
    monkeypatch.chdir(folder)
    game, file = play(CALLER, "Caller m:Caller", 'Child Node\nparent = "Caller"', record=True)
    start = game.snapshot()
    places = [("<string>", 1), (str(file), line_of(file, "top.add_child"))]
    for wrong in WRONG:
        game.restore(start)
        runtime_of(game).problems.clear_incidents({"m"})
        game.mods["m"].module.STATEMENTS[:] = [statement.replace("WRONG", wrong)]

        game.step(2)
        game.checkpoint()

        for problem in (*game.problems, *game.warnings):
            is_in_a_field = statement.startswith(("self.x", "self.z_index", "self.visible"))
            if not (is_in_a_field or problem.code == "unsaved-value"):
                assert problem.mod == "m", (wrong, problem)
                assert (problem.file, problem.line) in places, (wrong, problem)
        game.save(folder / "a.save")
        game.load(folder / "a.save")


def once(play, statement, **arguments):
    source = CALLER.replace("exec(STATEMENTS.pop(), globals(), locals())", statement)
    source = source.replace("if STATEMENTS", "if self.game.frame == 2")
    source += "\nasync def dance(): ...\nCaller.jig = dance\n"
    game, file = play(source, "Caller m:Caller", 'Child Node\nparent = "Caller"', **arguments)
    game.step(3)
    return game, file


@pytest.mark.parametrize(
    "statement",
    [
        "self.add_to_group(None)",
        "game.stream([])",
        "self.process_mode = 3",
        "self.reparent(None)",
        "self.add_child(tower(63))",
        "game.change_scene(self)",
        "game.root.reparent(game.root.get_parent().add_child(Node()))",
        "game.save(None)",
    ],
)
def test_what_would_spoil_a_save_is_refused_at_the_call(play, statement):
    game, file = once(play, statement, record=True)

    assert the_problem(game).line == line_of(file, "# the call")
    assert game.get_node("Caller").is_inside_tree()
    game.restore(game.snapshot())


def test_a_number_or_an_enum_as_a_group_works_and_is_saved(play):
    game, _ = once(play, "self.add_to_group(Team.RED); self.add_to_group(2)", strict=True)
    game.restore(game.snapshot())

    caller = game.get_node("Caller")
    assert game.get_nodes_in_group(game.mods["m"].module.Team.RED) == [caller]
    assert (caller.is_in_group(2), caller.groups) == (True, ("Team.RED", "2"))


@pytest.mark.parametrize("name", ["v", "x"])
def test_a_deleted_field_is_reported_and_back_at_its_default(play, name):
    game, file = once(play, f"del self.{name}", record=True)
    game.step(60)
    edit(file, "STATEMENTS = []", "")
    game.refresh()

    assert not getattr(game.get_node("Caller"), name)
    game.restore(game.snapshot())


@pytest.mark.parametrize(
    ("statement", "code", "advice"),
    [
        ("wait(1)", "never-awaited", "node.after"),
        ("dance()", "never-awaited", "await dance(...)"),
        ("all_of(self.ready)", "never-awaited", "node.start"),
        ("game.pasued = True", "unknown-attribute", 'Did you mean "paused"'),
        ("self.game.score = 1", "unknown-attribute", "autoload"),
    ],
)
def test_a_statement_that_does_nothing_gets_a_warning_in_play_and_from_check(
    play, folder, statement, code, advice
):
    game, file = once(play, statement, strict=True)
    edit(file, "frame == 2", "frame == 2000")

    for [warning] in (game.warnings, check(folder).problems):
        assert (warning.code, warning.line) == (code, line_of(file, "# the call"))
        assert warning.warning and advice in warning.message


HANGS = [
    "try: return spin()\n    except: continue",
    "try:\n        while True:\n            try: spin()\n            except BaseException: pass\n"
    "    except: pass",
    "with contextlib.suppress(BaseException): spin()",
    "try: spin()\n    finally: continue",
    "safely()",
]


def test_a_hang_that_catches_everything_is_ended(write, write_mod, folder):
    source = "import contextlib, sys\nfrom graftwood import hookimpl\n"
    source += "def spin():\n  while True: pass\ndef safely():\n  try: spin()\n  except: return\n"
    for body in HANGS:
        source += f"@hookimpl('on_frame')\ndef hang{len(source)}():\n  while True:\n    {body}\n"
    source += "@hookimpl\ndef on_frame(): print('tracer', sys.gettrace())"
    write_mod("m", source)
    write("pyproject.toml", "[tool.graftwood]\nhang_seconds = 0.1\n")

    command = [*COMMAND, "run", "--headless", "--fast", "--frames", "2"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)

    assert (done.returncode, done.stdout.count("tracer None")) == (0, 2)
    assert done.stderr.count("ran too long") == len(HANGS)
