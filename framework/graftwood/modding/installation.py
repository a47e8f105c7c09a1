"""What the reloader hands to the runtime: the result of one change, ready to go live."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from graftwood.base.problems import Problem
from graftwood.config import Config
from graftwood.hooks.registry import Plugin
from graftwood.modding.assets import Assets
from graftwood.modding.loading.planner import LoadPlan
from graftwood.modding.sources.edition import scene_files
from graftwood.modding.sources.files import Files
from graftwood.scene.blueprint import Blueprint, NodeSpec
from graftwood.scenefile.library import SceneFile
from graftwood.scenefile.patches import Patch, is_dormant
from graftwood.state.catalog import Catalog


@dataclass(frozen=True)
class Swap:
    """What one transaction changed. `updated` mods changed only in media, scenes or patch."""

    added: tuple[str, ...]
    reloaded: tuple[str, ...]
    updated: tuple[str, ...]
    removed: tuple[str, ...]
    rolled_back: bool

    def __str__(self) -> str:
        words = ("Loaded", "Rolled back" if self.rolled_back else "Reloaded", "Updated", "Removed")
        groups = zip(words, (self.added, self.reloaded, self.updated, self.removed), strict=True)
        return (
            "; ".join(f"{w} {', '.join(names)}" for w, names in groups if names)
            or "Updated the game"
        )


@dataclass(frozen=True)
class Installation:
    """The state has been moved to `catalog` already. `before` is None as the game starts."""

    plan: LoadPlan
    before: LoadPlan | None
    swap: Swap
    catalog: Catalog
    config: Config
    own_files: Files
    patch_problems: list[Problem]
    migration_problems: list[Problem]

    def plugins(self) -> dict[str, Plugin]:
        return {name: mod._plugin_ for name, mod in self.plan.mods.items()}

    def actions(self) -> list[dict[str, tuple[str, ...]]]:
        return [*(e.manifest.input for e in self.plan.with_extras.values()), self.config.input]

    def scenes(self) -> dict[str, SceneFile]:
        scenes = scene_files(self.own_files, "", "")
        for edition in self.plan.with_extras.values():
            scenes.update(edition.scenes)
        return scenes

    def patches(self) -> dict[str, Patch]:
        return {name: edition.patch for name, edition in self.plan.with_extras.items()}

    def autoloads(self) -> Blueprint:
        nodes = {}
        for mod, edition in self.plan.with_extras.items():
            for name in (entry.rpartition(":")[2] for entry in edition.manifest.autoload):
                places = {"type": edition.manifest.place}
                nodes[f"{mod}:{name}"] = NodeSpec(f"{mod}:{name}", name=name, places=places)
        return Blueprint(nodes)

    def sources(self) -> dict[str | None, Files]:
        return {None: self.own_files, **{n: e.files for n, e in self.plan.editions.items()}}

    def stand_ins(self) -> dict[str, str]:
        return {name: other for p in self.patches().values() for name, other in p.assets.items()}

    def readers(self) -> dict[str, Callable[[bytes], Any]]:
        return {
            ending: self.plan.mods[mod]._functions_[function]
            for mod, edition in self.plan.with_extras.items()
            for ending, function in edition.manifest.formats.items()
        }

    def asset_problems(self, assets: Assets) -> Iterator[Problem]:
        """The files that patches name and `assets` lacks."""
        for patch in self.patches().values():
            for pair in patch.assets.items():
                for name in pair:
                    if not is_dormant(name, self.plan.mods) and assets._own_(name) is None:
                        yield assets._unknown_(name, patch.assets_place.problem("", pair[0]))
