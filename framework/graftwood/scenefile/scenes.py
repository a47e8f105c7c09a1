"""The scenes of one running game: making them, and keeping what was made in step with the files."""

from collections.abc import Container, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from graftwood.base.problems import GraftwoodError, Problem, suggest
from graftwood.scene.blueprint import ROOT, Blueprint, Link, NodeSpec, Place, join, parent_of
from graftwood.scene.names import mod_of
from graftwood.scene.node import Node
from graftwood.scene.placeholder import Placeholder
from graftwood.scene.tree import SceneTree
from graftwood.scenefile.building import Builder
from graftwood.scenefile.document import read_entry, scene_name
from graftwood.scenefile.library import SceneFile, SceneLibrary
from graftwood.scenefile.merge import Merge
from graftwood.scenefile.patches import Patch, is_dormant
from graftwood.scenefile.tables import Table

_SCENE = "scene"
_AUTOLOAD = "autoload"


def scene_of(node: Node | None) -> str | None:
    """The name of the scene that `node` is the root of."""
    link = (node._origins_ or {}).get(_SCENE) if node else None
    return link.scene if link else None


class Scenes:
    def __init__(self, tree: SceneTree) -> None:
        self.tree = tree
        self.library = SceneLibrary()
        self.autoloads = Blueprint()
        self.patches: dict[str, Patch] = {}
        self.optional = ""
        """A scene that may be absent with no problem: the default main scene."""
        self._problems: dict[object, list[Problem]] = {}
        self._checked: WeakKeyDictionary[Blueprint, Builder] = WeakKeyDictionary()
        self._checked_with = tree.catalog

    def update(
        self, files: Mapping[str, SceneFile], patches: dict[str, Patch], autoloads: Blueprint
    ) -> None:
        """Take what the files now say. `follow_files` brings the nodes in line."""
        self.patches = patches
        self.library.update(files, patches)
        self.library.use(self.tree.catalog)
        if list(autoloads.nodes) != list(self.autoloads.nodes):
            self.autoloads = autoloads

    def instantiate(self, name: str, fields: dict[str, Any] | None = None) -> Node:
        blueprint = self.library.blueprint(name)
        if ROOT not in blueprint.nodes:
            raise GraftwoodError(blueprint.problems[0])
        builder, link = self._builder(blueprint), Link(self.library.find(name) or name, blueprint)
        root, problems = builder.build(self.tree, link, blueprint)
        root._origins_ = {_SCENE: link}
        for key, value in (fields or {}).items():
            if key not in type(root)._layout_.fields and not isinstance(
                getattr(type(root), key, None), property
            ):
                raise GraftwoodError(
                    f'the root of "{name}" has no field "{key}".'
                    f"{suggest(key, type(root)._layout_.fields)}"
                )
            setattr(root, key, value)
            root._given_ += (key,)
        self._report(link.scene, builder.problems + problems)
        return root

    def first_scene(self, name: str) -> Node:
        """The scene, or an empty root that becomes it once its file is there and sound."""
        if ROOT in self.library.blueprint(name).nodes:
            return self.instantiate(name)
        root = Node("Scene")
        root._origins_ = {_SCENE: Link(scene_name(name), Blueprint({ROOT: NodeSpec("Node")}))}
        self._follow(root, root._origins_[_SCENE])
        return root

    def root_type(self, name: str) -> type[Node] | None:
        spec = self.library.blueprint(name).nodes.get(ROOT) if self.library.find(name) else None
        return self.tree.catalog.find_node_type(spec.type) if spec else None

    def graft_tables(
        self,
        host: Node,
        key: str,
        tables: Mapping[str, dict[str, Any]],
        file: str | None,
        mod: str | None,
        waiting: Container[str] = (),
    ) -> None:
        """Graft `[[node]]` tables, each under a key that outlasts a change of its name.

        Raises if one is wrong, and then changes nothing. For a key that is `waiting`, no node is
        made, and one that is there is left alone.
        """
        if not tables and key not in (host._origins_ or {}):
            return
        entries, gaps, paths = [], [], {ROOT: ROOT}
        for stable, table in tables.items():
            entry = read_entry(Table(table, Place(file, mod)), is_root=False)
            paths[entry.path] = join(paths[parent_of(entry.path)], stable.replace("/", "_"))
            if stable in waiting:
                gaps.append(paths[entry.path])
            else:
                entries.append(entry._replace(path=paths[entry.path]))
        blueprint = self.library.compose(entries, gaps)
        for problem in self._check(blueprint):
            raise GraftwoodError(problem)
        self.graft(host, key, blueprint)

    def graft(self, host: Node, key: str, blueprint: Blueprint) -> None:
        """Give `host` the nodes of a blueprint that has no root. A later one is merged in."""
        host._origins_ = host._origins_ or {}
        link = host._origins_.setdefault(key, Link(""))
        problems = self._check(blueprint)
        if link.blueprint is not blueprint or link.unapplied:
            problems = problems + Merge(self.tree, host, link).run(blueprint).problems
            for node in link.nodes.values() if host is not self.tree.top else ():
                node._is_part_ = True
        self._report((host._id_, key), problems)

    def load_autoloads(self) -> None:
        top, scene = self.tree.top, self.tree.scene
        self.graft(top, _AUTOLOAD, self.autoloads)
        if scene and scene._parent_ is top and next(reversed(top._children_.values())) is not scene:
            top.move_child(scene, -1)

    def follow_files(self) -> None:
        """After a reload, a load or a rewind: tell the nodes, then merge what the files now say."""
        tree = self.tree
        earlier, self._problems = self._problems, {}
        tree.restored()
        self.load_autoloads()
        touched = False
        for host in [node for node in tree.known.values() if node._origins_ and not node._freed_]:
            if link := (host._origins_ or {}).get(_SCENE):
                touched |= self._follow(host, link)
        if touched:
            tree.restored()
        tree.wake()
        self._report("files", self.library.problems(tree.catalog.mods))
        self._report("placeholders", self._lost_types())
        for topic in earlier.keys() - self._problems.keys():
            tree.problems.find((_SCENE, topic), [])

    def _follow(self, host: Node, link: Link) -> bool:
        blueprint = self.library.blueprint(link.scene)
        problems = self._check(blueprint)
        if name := self.library.find(link.scene):
            link.scene = name
        else:
            left_with_mod = (
                is_dormant(link.scene, self.tree.catalog.mods) and host is not self.tree.scene
            )
            problems = [] if left_with_mod or link.scene == self.optional else problems
        touched = False
        if link.blueprint is not blueprint or link.unapplied:
            merge = Merge(self.tree, host, link).run(blueprint)
            problems, touched = problems + merge.problems, merge.touched
        self._report(link.scene, problems)
        return touched

    def _check(self, blueprint: Blueprint) -> list[Problem]:
        return self._builder(blueprint).problems

    def _builder(self, blueprint: Blueprint) -> Builder:
        if self._checked_with is not self.tree.catalog:
            self._checked_with = self.tree.catalog
            self._checked.clear()
        if blueprint not in self._checked:
            self._checked[blueprint] = Builder(self.tree.catalog, blueprint)
        return self._checked[blueprint]

    def _lost_types(self) -> list[Problem]:
        """Types that a running mod no longer has, unless a scene's problem already says so."""
        told = {problem.subject for found in self._problems.values() for problem in found}
        lost = {node.missing_type for node in self.tree.index.nodes if type(node) is Placeholder}
        return [
            Problem(
                f'the type "{name}" has gone, so its nodes are asleep with their data kept. Bring '
                f"it back, or name its successor: `{name.partition(':')[2]} = NewName`.",
                mod_of(name),
                code="unknown-type",
                subject=name,
            )
            for name in sorted(lost)
            if mod_of(name) in self.tree.catalog.mods and name not in told
        ]

    def _report(self, topic: object, problems: list[Problem]) -> None:
        if problems:
            self._problems[topic] = list(dict.fromkeys(self._problems.get(topic, []) + problems))
            self.tree.problems.find((_SCENE, topic), self._problems[topic])
