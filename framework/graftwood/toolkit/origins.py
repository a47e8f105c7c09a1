"""Where a value came from: its default, then each scene, patch and layer of settings in turn."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from graftwood.base.problems import GraftwoodError, suggest
from graftwood.modding.defaults import assigned_defaults
from graftwood.modding.loading.settings import SettingTrail, setting_trails, tables_by_mod
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.manifest import Manifest
from graftwood.runtime import Runtime
from graftwood.scene.blueprint import DATA, ROOT, NodeSpec
from graftwood.scene.branches import ancestors
from graftwood.scene.node import Node
from graftwood.scene.schema import REQUIRED, declared_fields, field_for_key, is_stored_type
from graftwood.scenefile.defaults import PatchedDefaults
from graftwood.scenefile.keys import Key, current_key
from graftwood.scenefile.layers import Sum, written_form
from graftwood.scenefile.operations import Trail, is_operation
from graftwood.toolkit.project import Project
from graftwood.toolkit.settings import toml_text


class Source(NamedTuple):
    """One layer: the `value` after it, and the `change` that it made, both as TOML."""

    value: str
    change: str
    """Empty where it gave a whole value."""
    layer: str
    file: str | None = None
    line: int | None = None

    def described(self, folder: Path) -> str:
        file = self.file
        if file and Path(file).is_relative_to(folder):
            file = Path(file).relative_to(folder).as_posix()
        where = f" ({file}:{self.line})" if file else ""
        return f"{self.layer}{where}" + (f": {self.change}" if self.change else "")


def _text(trail: Trail, value: Any) -> str:
    try:
        return "(none)" if value is REQUIRED else toml_text(written_form(trail, value))
    except GraftwoodError:
        return repr(value)


def _sources(trail: Trail) -> Iterator[Source]:
    for value, written, place, key in trail.origins:
        if place is None:
            yield Source(_text(trail, value), "", "default")
            continue
        layer = f"patch of {place.mod}"
        if not place.table.startswith(("scene.", "defaults.", "settings.")):
            layer = "scene" if place.table == "node" or not place.table else "game"
        change = f"{key} = {toml_text(written)}" if is_operation(written) else ""
        yield Source(_text(trail, value), change, layer, place.file, place.problem("", key).line)


def of_default(runtime: Runtime, cls: type, key: str) -> list[Source]:
    catalog = runtime.tree.catalog
    field = field_for_key(cls, catalog.former(cls).get(key, key))
    if field is None:
        advice = suggest(key, declared_fields(cls))
        raise GraftwoodError(f'{catalog.name(cls)} has no field "{key}".{advice}')
    defaults = PatchedDefaults(catalog, runtime.scenes.patches.values(), assigned_defaults(catalog))
    return list(_sources(defaults.trail(cls, field)))


def of_type(runtime: Runtime, name: str, key: str) -> list[Source]:
    catalog = runtime.tree.catalog
    cls = catalog.find(name)
    if cls is None or hasattr(cls, "__members__"):
        advice = suggest(name, [*catalog.mods, *catalog.names(is_stored_type)])
        advice += " For a node, add --scene and its scene's name." * (":" not in name)
        raise GraftwoodError(f'there is no mod or type "{name}" with such values.{advice}')
    return of_default(runtime, cls, key)


def _of_spec(runtime: Runtime, cls: type[Node], spec: NodeSpec, key: str) -> list[Source]:
    catalog = runtime.tree.catalog
    target, key = Key(catalog, cls, key), current_key(catalog, cls, key)
    found = list(_sources(Sum(catalog, cls, ROOT, spec, also=key).trails[key]))
    if target.is_property:
        return found
    record = key.startswith(DATA) and catalog.find(key.removeprefix(DATA).rpartition(".")[0])
    return of_default(runtime, record or cls, target.name) + found[1:]


def of_node(runtime: Runtime, node: Node, key: str) -> list[Source]:
    """Of a field of a live node, or of its data, before play changed it."""
    for host in reversed([node, *ancestors(node)]):
        for link in (host._origins_ or {}).values():
            paths = [ROOT] if host is node else (p for p, n in link.nodes.items() if n is node)
            if spec := link.blueprint.nodes.get(next(iter(paths), "")):
                return _of_spec(runtime, type(node), spec, key)
    return _of_spec(runtime, type(node), NodeSpec(""), key)


def of_scene(runtime: Runtime, scene: str, path: str, key: str) -> list[Source]:
    blueprint = runtime.scenes.library.blueprint(scene)
    if not blueprint.nodes:
        raise GraftwoodError(blueprint.problems[0])
    if path not in blueprint.nodes:
        advice = suggest(path, blueprint.nodes) or ' The root is ".".'
        raise GraftwoodError(f'the scene "{scene}" has no node "{path}".{advice}')
    spec = blueprint.nodes[path]
    if (cls := runtime.tree.catalog.find_node_type(spec.type)) is None:
        raise GraftwoodError(f'"{path}" has the unknown type "{spec.type}". Run `graftwood check`.')
    return _of_spec(runtime, cls, spec, key)


def manifest_of(project: Project, mod: str) -> Manifest:
    """Of any mod that is there, enabled or not."""
    offer = project.lineup.chosen.get(mod) or project.lineup.named(mod)[-1]
    if not isinstance(offer, Edition):
        raise GraftwoodError(offer.problem)
    return offer.manifest


def setting_trail(
    project: Project, manifest: Manifest, key: str, game: bool = True
) -> SettingTrail:
    """Found without running any mod. Without `game`, it stops below the game's own settings."""
    name = manifest.former_settings.get(key, key)
    if name not in manifest.settings:
        advice = (
            suggest(key, manifest.settings) or f" `graftwood mods why {manifest.id}` lists all."
        )
        raise GraftwoodError(f'"{manifest.id}" has no setting "{key}".{advice}', code="bad-setting")
    editions = (project.lineup.chosen[mod] for mod in project.lineup.resolution.needs)
    tables = tables_by_mod(editions, project.config.settings if game else {})
    trails = setting_trails(manifest, tables.get(manifest.id, ()), [])
    return trails.get(name) or SettingTrail(manifest, name)


def of_setting(project: Project, manifest: Manifest, key: str) -> list[Source]:
    return list(_sources(setting_trail(project, manifest, key)))
