"""All the scenes of a game, by name. Each is read when it is first needed.

A file that no longer parses, or that has more wrong with its structure than before, is replaced
by its last good version, and its problem is reported.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from graftwood.base import limits
from graftwood.base.problems import GraftwoodError, Problem, nearest, suggest
from graftwood.scene.blueprint import (
    ROOT,
    Blueprint,
    NodeSpec,
    Place,
    Wire,
    is_within,
    join,
)
from graftwood.scene.names import mod_of
from graftwood.scenefile.document import Document, Entry, parse_scene, scene_name
from graftwood.scenefile.layers import summed
from graftwood.scenefile.patches import Patch, is_dormant
from graftwood.state.catalog import Catalog

_NEW = NodeSpec("")


class SceneFile(NamedTuple):
    data: bytes
    file: str


class _Refusal(GraftwoodError):
    """A cycle or a limit. It ends the reading of every scene in the chain."""


@dataclass
class _Draft:
    nodes: dict[str, NodeSpec] = field(default_factory=dict)
    wires: list[Wire] = field(default_factory=list)
    unresolved: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    mistakes: int = 0
    """How many of the problems lie in the document being applied, and not in its instances."""

    def copy(self) -> "_Draft":
        return _Draft(dict(self.nodes), self.wires[:], self.unresolved[:], self.problems[:])

    def refuse(self, place: Place, message: str, key: str, code: str = "bad-value") -> None:
        self.problems.append(place.problem(message, key, code))
        self.mistakes += 1

    def lacks(self, path: str, place: Place, message: str, key: str) -> bool:
        if path not in self.nodes and not any(is_within(path, gap) for gap in self.unresolved):
            self.refuse(
                place,
                message + (suggest(path, self.nodes) or " Check the path."),
                key,
                "unknown-node",
            )
        return path not in self.nodes


class SceneLibrary:
    def __init__(self) -> None:
        self.files: Mapping[str, SceneFile] = {}
        self._patches: dict[str, Patch] = {}
        self._parsed: dict[str, tuple[SceneFile, Document | Problem]] = {}
        self._built: dict[str, Blueprint] = {}
        self._good: dict[tuple[str, str], Document] = {}
        self._last: dict[str, Blueprint] = {}
        self._edited: set[str] = set()
        self._catalog = Catalog({})
        self._summed: dict[Blueprint, Blueprint] = {}
        self._former: dict[str, str] | None = None

    def use(self, catalog: Catalog) -> None:
        """Take the classes whose defaults operations start from."""
        self._catalog, self._summed = catalog, {}

    def update(self, files: Mapping[str, SceneFile], patches: dict[str, Patch]) -> None:
        patches = {mod: patch for mod, patch in patches.items() if patch.scenes}
        if files == self.files and list(patches.items()) == list(self._patches.items()):
            return
        for name, file in self.files.items():
            if files.get(name, file) != file:
                self._edited.add(name)
                if isinstance(document := self.parse(name), Document):
                    self._good.setdefault((name, ""), document)
        self.files, self._patches, self._built = files, patches, {}
        self._former = None
        self._edited &= files.keys()

    def problems(self, mods: Iterable[str]) -> list[Problem]:
        """What is wrong with edited files and with patches, whether or not they are in use."""
        found = [self.parse(name) for name in sorted(self._edited)]
        for patch in self._patches.values():
            for name, document in patch.scenes.items():
                if self.find(name) is None and not is_dormant(name, mods):
                    place = document.first_place
                    found.append(place.problem(self.unknown(name), code="unknown-scene"))
        return [problem for problem in found if isinstance(problem, Problem)]

    def find(self, name: str) -> str | None:
        """The name of the scene meant, whatever the case of its file, or what it was called."""
        name = scene_name(name)
        if name in self.files:
            return name
        folded = name.casefold()
        found = next((known for known in self.files if known.casefold() == folded), None)
        return found or self.former_names().get(folded)

    def former_names(self) -> dict[str, str]:
        """Today's name by each that a scene has under `formerly`, in lower case."""
        if self._former is None:
            self._former = {}
            for name, file in self.files.items():
                if b"formerly" in file.data.replace(b"\0", b""):
                    parsed = self.parse(name)
                    good = parsed if isinstance(parsed, Document) else self._good.get((name, ""))
                    for old in map(scene_name, good.formerly if good else ()):
                        own = old if ":" in old or ":" not in name else f"{mod_of(name)}:{old}"
                        self._former[own.casefold()] = name
        return self._former

    def unknown(self, name: str) -> str:
        mod, _, path = scene_name(name).rpartition(":")
        if is_dormant(name, self._catalog.mods) and not nearest(name, sorted(self.files)):
            return f'there is no scene "{name}": the mod "{mod}" is not running. Enable it.'
        where = (
            f"mods/{mod}/scenes/{path}.toml, or enable that mod" if mod else f"scenes/{path}.toml"
        )
        return f'there is no scene "{name}".{suggest(name, self.files) or f" Make {where}."}'

    def blueprint(self, name: str) -> Blueprint:
        """It has no root if the scene cannot be read, and then says why in its `problems`."""
        try:
            made = self._build(name, ())
        except _Refusal as refusal:
            last = self._last.get(self.find(name) or name, Blueprint(unresolved=(ROOT,)))
            self._built[self.find(name) or name] = made = replace(last, problems=(refusal.problem,))
        if made not in self._summed and made.nodes:
            self._summed[made] = summed(self._catalog, made)
        return self._summed.get(made, made)

    def compose(self, entries: list[Entry], unresolved: list[str]) -> Blueprint:
        """A blueprint with no root, of entries that come from no scene file."""
        document = Document(entries, [], (), Place())
        draft = self._apply(_Draft({ROOT: NodeSpec("Node")}), document, ())
        del draft.nodes[ROOT]
        draft.unresolved += unresolved
        made = Blueprint(draft.nodes, draft.wires, tuple(draft.unresolved), tuple(draft.problems))
        return summed(self._catalog, made)

    def parse(self, name: str) -> Document | Problem:
        file = self.files[name]
        if name not in self._parsed or self._parsed[name][0] != file:
            try:
                self._parsed[name] = file, parse_scene(*file, mod_of(name))
            except GraftwoodError as error:
                self._parsed[name] = file, error.problem
        return self._parsed[name][1]

    def _build(self, wanted: str, chain: tuple[str, ...]) -> Blueprint:
        name = self.find(wanted)
        if name is None:
            return Blueprint(
                unresolved=(ROOT,), problems=(Problem(self.unknown(wanted), code="unknown-scene"),)
            )
        if name not in self._built:
            draft = self._layer(_Draft(), (name, ""), self.parse(name), (*chain, name))
            if ROOT not in draft.nodes:
                draft.unresolved = [ROOT]
            for mod, patch in self._patches.items():
                for target, document in patch.scenes.items():
                    if self.find(target) == name:
                        draft = self._layer(draft, (name, mod), document, (*chain, name))
            problems = tuple(dict.fromkeys(draft.problems))
            made = Blueprint(draft.nodes, draft.wires, tuple(draft.unresolved), problems)
            self._built[name] = self._last[name] = made
        return self._built[name]

    def _layer(
        self,
        base: _Draft,
        key: tuple[str, str],
        document: Document | Problem,
        chain: tuple[str, ...],
    ) -> _Draft:
        good = self._good.get(key)
        if isinstance(document, Problem):
            draft = self._apply(base, good, chain) if good else base
            draft.problems.append(document)
            return draft
        draft = self._apply(base, document, chain)
        if draft.mistakes and good and good is not document:
            try:
                fallback = self._apply(base, good, chain)
            except _Refusal:
                fallback = draft
            if fallback.mistakes < draft.mistakes:
                return replace(fallback, problems=draft.problems)
        self._good[key] = document
        return draft

    def _apply(self, base: _Draft, document: Document, chain: tuple[str, ...]) -> _Draft:
        draft, made = base.copy(), set()
        for entry in document.entries:
            if entry.path in made and (entry.type or entry.instance):
                draft.refuse(
                    entry.place, f'two nodes are named "{entry.path}". Rename one.', "name"
                )
            else:
                self._add(draft, entry, chain)
                made.add(entry.path)
        for path in document.removed:
            if path == ROOT:
                draft.refuse(
                    document.place, "the root cannot be removed. Take it off the list.", "remove"
                )
            elif not draft.lacks(
                path, document.place, f'there is no node "{path}" to remove.', "remove"
            ):
                draft.nodes = {p: spec for p, spec in draft.nodes.items() if not is_within(p, path)}
                draft.wires = [
                    w for w in draft.wires if {w.source, w.target or ROOT} <= draft.nodes.keys()
                ]
        for wire in document.wires:
            ends = {"from": wire.source, "to": wire.target or ROOT}
            if not any(
                draft.lacks(path, wire.place, f'there is no node "{path}" to connect.', key)
                for key, path in ends.items()
            ):
                draft.wires.append(wire)
        return draft

    def _add(self, draft: _Draft, entry: Entry, chain: tuple[str, ...]) -> None:
        path, place = entry.path, entry.place
        above, _, name = path.rpartition("/")
        if path != ROOT and (parent := above or ROOT) not in draft.nodes:
            message = f'the parent of "{entry.name}", "{parent}", is not above it in the file.'
            draft.lacks(parent, place, message, "parent")
            return
        if entry.instance and not self._add_instance(draft, entry, chain):
            return
        if path == ROOT and entry.name != ROOT and not entry.type and not entry.instance:
            entry = entry._replace(type="Node")
        old, values, groups = draft.nodes.get(path, _NEW), entry.values, entry.groups
        if old is _NEW and not entry.type:
            needs = "needs a `type` or an `instance`: there is none of that name to change."
            if ROOT in draft.nodes and draft.nodes[ROOT].name == path:
                needs += ' The root goes by ".".'
            draft.lacks(path, place, f'node "{path}" {needs}', "")
            return
        if old is not _NEW:  # the order counts, as `position` and `x` change each other
            values = {key: item for key, item in old.values.items() if key not in values} | values
            groups = tuple(
                dict.fromkeys((*(g for g in old.groups if g not in entry.leaves), *groups))
            )
        for group in entry.leaves:
            if group not in old.groups + old.left:
                advice = suggest(group, old.groups) or " Check its spelling."
                message = f'no file puts "{entry.name}" in the group "{group}".{advice}'
                draft.problems.append(replace(place.problem(message, "groups"), warning=True))
        draft.nodes[path] = NodeSpec(
            entry.type or old.type,
            values,
            groups,
            old.name if entry.name in (ROOT, name) else entry.name,
            old.instance,
            {"type": place if entry.type else old.place(), "name": place},
            (*old.layers, (entry.values, place)),
            old.additive or entry.additive,
            old.left + entry.leaves,
        )
        _check_size(draft, path, place, chain)

    def _add_instance(self, draft: _Draft, entry: Entry, chain: tuple[str, ...]) -> bool:
        name, path = self.find(entry.instance), entry.path
        if name in chain or len(chain) >= limits.DEPTH:
            what = (
                "contains itself"
                if name in chain
                else f"nests more than {limits.DEPTH} scenes deep"
            )
            message = f"this scene {what}: {' -> '.join((*chain, entry.instance))}. Remove a link."
            raise _Refusal(entry.place.problem(message, "instance"))
        inner = self._build(name, chain) if name else Blueprint(unresolved=(ROOT,))
        if name is None:
            draft.refuse(
                entry.place,
                f'node "{entry.name}": {self.unknown(entry.instance)}',
                "instance",
                "unknown-scene",
            )
        draft.problems += inner.problems
        draft.unresolved += [join(path, gap) for gap in inner.unresolved]
        for within, spec in inner.nodes.items():
            if within == ROOT:
                spec = spec._replace(name="", instance=name or "")
            draft.nodes[join(path, within)] = spec
            _check_size(draft, join(path, within), entry.place, (*chain, entry.instance))
        draft.wires += [
            replace(
                wire, source=join(path, wire.source), target=wire.target and join(path, wire.target)
            )
            for wire in inner.wires
        ]
        return bool(inner.nodes)


def _check_size(draft: _Draft, path: str, place: Place, chain: tuple[str, ...]) -> None:
    if len(draft.nodes) > limits.NODES:
        what = f"has more than {limits.NODES:,} nodes"
    elif path.count("/") + 2 > limits.DEPTH:
        what = f"nests nodes more than {limits.DEPTH} deep"
    else:
        return
    raise _Refusal(
        place.problem(
            f"this scene {what}, which is the limit: {' -> '.join(chain)}. Split or flatten it.",
            code="limit",
        )
    )
