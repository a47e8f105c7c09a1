"""Bring a game to a snapshot's values while its routines go on.

A restore ends all routines. So where a program or a hang changed the state in the middle of an
action, the frames before are played again, and only the values that then differ are set.
"""

import dataclasses
import json
from typing import TYPE_CHECKING, Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.state.encoding import Decoder
from graftwood.state.hashing import outline, state_hash
from graftwood.state.migration import Migration
from graftwood.state.snapshot import Snapshot
from graftwood.state.values import is_frozen, record_values

if TYPE_CHECKING:
    from graftwood.game import Game


def mend(game: "Game", snapshot: Snapshot) -> bool:
    """False if more than values differ, such as which nodes there are. Some may be set by then."""
    try:
        with game._tree.faults.running:
            _set_values(game, snapshot)
    except CAUGHT as error:
        explain(error)  # which lets Ctrl-C through
        return False
    return game.state_hash() == state_hash(snapshot)


def _set_values(game: "Game", snapshot: Snapshot) -> None:
    tree, live = game._tree, outline(game.snapshot())
    rows = {row["id"]: row for row in snapshot["nodes"]}
    decoder, migration = Decoder(snapshot, dict(tree.known)), Migration(tree.catalog, tree.catalog)
    for path, wanted in outline(snapshot).items():
        if not path.startswith("/root") or wanted == live.get(path):
            continue
        node = tree.top.get_node(path)
        row = rows[node._id]
        written = snapshot["types"][row["type"]]["defaults"] | row["fields"]
        for name, value in written.items():
            if _differs(wanted[name], live[path][name]):
                made = migration.move(decoder.value(value))
                setattr(node, name, _in_place(getattr(node, name), made))
        had, data = live[path].get("(data)", {}), dict(node._data or {})
        for name, value in row.get("data", {}).items():
            if _differs(wanted["(data)"][name], had.get(name)):
                data[name] = _in_place(data.get(name), migration.move(decoder.value(value)))
        node._data = {name: data[name] for name in row.get("data", ())} or None
        node._groups = tuple(row.get("groups", ()))
    game._chance.set_state(snapshot["seed"], snapshot["streams"])
    game.paused = snapshot["paused"]


def _differs(wanted: Any, live: Any) -> bool:
    text = json.dumps(wanted, sort_keys=True)
    if text == json.dumps(live, sort_keys=True):
        return False
    if '{"Step":' in text or '{"Routine":' in text:
        raise ValueError("a copy would not be the one that is pending")
    return True


def _in_place(old: Any, new: Any) -> Any:
    """A routine may hold the old list or record, and must see the change."""
    if type(old) is not type(new):
        return new
    if isinstance(old, list):
        old[:] = new
    elif isinstance(old, dict):
        old.clear()
        old.update(new)
    elif dataclasses.is_dataclass(old) and not is_frozen(type(old)):
        for name, value in record_values(new).items():
            setattr(old, name, value)
    else:
        return new
    return old
