"""Keep a loop as a test: a recording of it, and a pytest file that plays it under today's code."""

import itertools
import json
import re
from pathlib import Path

from graftwood.ai import active_states
from graftwood.ai.mind import minds_of
from graftwood.base.files import write_atomically
from graftwood.base.problems import GraftwoodError
from graftwood.game import Game
from graftwood.nodes.node2d import Node2D
from graftwood.scene.names import mod_of, type_name
from graftwood.scene.node import Node
from graftwood.timeline.recording import write_recording
from graftwood.timeline.transport import Transport
from graftwood.view.inspector.probes import full_path

_TEST = '''\
"""A loop of {frames} frames, kept from the inspector. It plays under today's code.

To watch it: graftwood replay {name}.recording
"""

from pathlib import Path

from graftwood.testing import play_recording

LOOP = Path(__file__).with_name("{name}.recording")


def test_{name}(game):
    play_recording(game, LOOP)

    assert game.problems == []
    # Now say what must hold at its end.{hints}
'''


def tests_folder(game: Game, selected: Node | None, edited: str | None) -> Path:
    """In the mod of the node's brain, or else the mod last edited, or else that of its type.

    A mod that is no folder of this game cannot take it. The game itself always can.
    """
    brains = [mod_of(mind.brain) for mind in minds_of(selected)] if selected else []
    for name in (*brains, edited, selected and mod_of(type_name(type(selected)))):
        if isinstance(name, str) and name in game.mods:
            home = Path(game.mods[name].path)
            if home.is_relative_to(game.folder) and home.is_dir():
                return home / "tests"
    return game.folder / "tests"


def keep_as_test(transport: Transport, folder: Path, node_path: str | None) -> Path:
    """Returns the test's file. No file that is there is written over."""
    span, timeline, runtime = transport.repeated, transport.timeline, transport.runtime
    if span is None:
        raise GraftwoodError("only a loop can be kept as a test. Mark one, or press Loop.")
    words = re.findall(r"[a-z0-9]+", (node_path or "").rpartition("/")[2].lower())
    stem = "_".join([*words, "loop"])[-40:]
    for name in itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2))):
        test, recording = folder / f"test_{name}.py", folder / f"{name}.recording"
        if not (test.exists() or recording.exists()):
            break
    shown = timeline.position
    try:
        timeline.go(span.start)
        timeline.play_on(span.end)
        frames, _ = write_recording(recording, runtime, timeline, since=span.start)
        hints = _hints(runtime.tree.top.get_node_or_null(node_path) if node_path else None)
    finally:
        timeline.go(shown)
    write_atomically(test, _TEST.format(name=name, frames=frames, hints=hints).encode())
    return test


def _hints(node: Node | None) -> str:
    """Assertions that hold today, as comments: only the modder knows which of them matter."""
    if node is None:
        return ""
    scene = node._tree_.scene if node._tree_ else None
    path = full_path(node).removeprefix(f"{full_path(scene)}/" if scene else "")
    found, lines = f"game.get_node({_quoted(path)})", []
    if states := active_states(node):
        lines.append("from graftwood.ai import active_states")
        lines.append(f"assert active_states({found}) == {_quoted(states)}")
    if isinstance(node, Node2D):
        x, y = node.global_position
        lines.append(f"assert {found}.global_position.distance_to(({x:.1f}, {y:.1f})) < 1")
    return " When it was kept:" * bool(lines) + "".join(f"\n    # {line}" for line in lines)


def _quoted(text: str | list[str]) -> str:
    return json.dumps(text) if "".join(text).isascii() else ascii(text)
