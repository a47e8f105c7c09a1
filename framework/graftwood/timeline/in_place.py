"""Set a snapshot's values on the live nodes, without ending their routines.

A restore ends all routines. So where a program or a hang changed the state in the middle of an
action, the frames before are played again, and only the values that then differ are set.
"""

import json
from typing import Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.runtime import Runtime
from graftwood.scene.fields import Field
from graftwood.scene.schema import field_for_key
from graftwood.state.encoding import Decoder
from graftwood.state.hashing import GAME, outline
from graftwood.state.kinds import BUILT_IN
from graftwood.state.migration import Migration
from graftwood.state.snapshot import Snapshot
from graftwood.timeline.moments import Code, Moment


def apply_write(runtime: Runtime, moment: Moment, today: Code) -> bool:
    """Bring about a recorded write. False if that cannot be done without ending a routine."""
    if not moment.packed.has_routines:
        moment.put_back(runtime, today)
    elif set_in_place(runtime, moment.packed.unpack()):
        moment.put_back_extras(runtime, today)
    else:
        return False
    return True


def set_in_place(runtime: Runtime, snapshot: Snapshot) -> bool:
    """False if more than values differ, such as which nodes there are. Some may be set by then."""
    try:
        with runtime.faults.running:
            _set_values(runtime, snapshot)
    except CAUGHT as error:
        explain(error)  # which lets Ctrl-C through
        return False
    live, wanted = outline(runtime.snapshot()), outline(snapshot)
    for path, values in live.items():  # an earlier release did not have all of today's fields
        for key in values.keys() - wanted.get(path, values).keys():
            if key.isidentifier() and path != GAME:
                del values[key]
    return json.dumps(live, sort_keys=True) == json.dumps(wanted, sort_keys=True)


def _set_values(runtime: Runtime, snapshot: Snapshot) -> None:
    tree, live = runtime.tree, outline(runtime.snapshot())
    rows = {row["id"]: row for row in snapshot["nodes"]}
    decoder, migration = Decoder(snapshot, dict(tree.known)), Migration(tree.catalog, tree.catalog)
    for path, wanted in outline(snapshot).items():
        if not path.startswith("/root") or wanted == live.get(path):
            continue
        node = tree.top.get_node(path)
        row = rows[node._id_]
        written = snapshot["types"][row["type"]]["defaults"] | row["fields"]
        for key, value in written.items():
            if _differs(wanted[key], live[path][key]):
                name = (field_for_key(type(node), key) or Field(None, key)).name
                setattr(node, name, _in_place(getattr(node, name), migration(decoder(value))))
        had, data = live[path].get("(data)", {}), dict(node._data_ or {})
        for name, value in row.get("data", {}).items():
            if _differs(wanted["(data)"][name], had.get(name)):
                data[name] = _in_place(data.get(name), migration(decoder(value)))
        node._data_ = {name: data[name] for name in row.get("data", ())} or None
        node._groups_ = tuple(row.get("groups", ()))
    runtime.chance.set_state(snapshot["seed"], snapshot["streams"])
    runtime.set_paused(snapshot["paused"])


def _differs(wanted: Any, live: Any) -> bool:
    text = json.dumps(wanted, sort_keys=True)
    if text == json.dumps(live, sort_keys=True):
        return False
    if '{"Step":' in text or '{"Routine":' in text:
        raise ValueError("a copy would not be the one that is pending")
    return True


def _in_place(old: Any, new: Any) -> Any:
    """A routine may hold the old list or record, and must see the change."""
    kind = BUILT_IN.of(old)
    frozen = getattr(getattr(old, "__dataclass_params__", None), "frozen", False)
    if kind and kind.mutable and type(old) is type(new) and not frozen:
        return kind.build(old, kind.parts(new))
    return new
