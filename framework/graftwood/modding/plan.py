"""Work out and import the best set of mods that can run, without touching the running game.

A mod whose edit fails stays at its last good edition. So does an edited mod that breaks one
which depends on it. Everything else goes ahead.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.problems import Problem, suggest
from graftwood.config import Config
from graftwood.hooks.markers import Marked, Spec
from graftwood.hooks.validation import refusal, validate
from graftwood.modding.importer import load, retire
from graftwood.modding.mod import Mod
from graftwood.modding.order import Resolution, resolve
from graftwood.modding.settings import Layer, merge_settings
from graftwood.modding.shelf import Broken, Edition
from graftwood.scene.blueprint import Place
from graftwood.scene.node import Node

KEPT = " The last good version is still running."


@dataclass
class Plan:
    editions: dict[str, Edition] = field(default_factory=dict)
    """In load order."""
    mods: dict[str, Mod] = field(default_factory=dict)
    specs: dict[str, Spec] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def marked(self, name: str) -> Marked:
        return self.mods[name]._marked if name in self.mods else Marked(name)

    @cached_property
    def fitted(self) -> dict[str, Edition]:
        """The editions that bring more than code and media."""
        return {name: edition for name, edition in self.editions.items() if edition.has_fittings}


def choose(
    offers: Iterable[Edition | Broken], good: Mapping[str, Edition], disabled: Iterable[str]
) -> tuple[dict[str, Edition], dict[str, str], list[Problem]]:
    """One edition for each id, why other ids have none, and what is wrong with the offers."""
    found: list[Edition] = []
    absent, problems = dict.fromkeys(disabled, "is disabled"), []
    for offer in offers:
        if isinstance(offer, Edition):
            found.append(offer)
            continue
        inside = (offer.root + "/", offer.root + "\\")
        kept = [
            e
            for e in good.values()
            if e.files.root == offer.root or e.files.root.startswith(inside)
        ]
        found += kept
        problem = offer.problem
        if kept:
            problem = replace(problem, message=problem.message + KEPT, mod=kept[0].manifest.id)
        if absent.get(problem.mod or "") != "is disabled":
            problems.append(problem)
            absent[problem.mod or ""] = "has a problem of its own"
    chosen = {edition.manifest.id: edition for edition in found}
    counts = Counter(edition.manifest.id for edition in found) if len(chosen) < len(found) else {}
    for name in [name for name, count in counts.items() if count > 1]:
        if absent.get(name) == "is disabled":
            continue
        editions = [edition for edition in found if edition.manifest.id == name]
        paths = " and ".join(edition.files.root for edition in editions)
        message = f'the id "{name}" is used by {paths}. Remove one, or give it another id.'
        problems.append(editions[-1].manifest.problem(message, "id"))
        absent[name] = "is installed twice"
        if name in good:
            running = (e for e in editions if e.files.root == good[name].files.root)
            chosen[name] = next(running, good[name])
        else:
            del chosen[name]
    for name, reason in absent.items():
        if reason == "is disabled":
            chosen.pop(name, None)
    return chosen, absent, problems


class Planner:
    def __init__(
        self, specs: Mapping[str, Spec], settings: Mapping[str, Mapping[str, Any]]
    ) -> None:
        self._core_specs, self._settings = specs, settings
        self._failures: dict[object, Problem] = {}
        """By recipe, so that a mod which hangs at import is not tried with each unrelated edit."""
        self._resolved: tuple[object, Resolution] | None = None
        self._imported: dict[object, Mod] = {}

    def plan(
        self,
        wanted: dict[str, Edition],
        absent: dict[str, str],
        good: Mapping[str, Edition],
        config: Config,
    ) -> Plan:
        """`good` is what each mod falls back on."""
        wanted, absent, refused = dict(wanted), dict(absent), []
        known_failures, self._failures = self._failures, {}

        def fall_back(name: str, problem: Problem) -> None:
            if name in good and wanted[name] is not good[name]:
                wanted[name] = good[name]
                problem = replace(problem, message=problem.message + KEPT)
            else:
                del wanted[name]
                absent[name] = "failed to load"
            refused.append(problem)

        while True:
            resolution = self._resolve(wanted, absent)
            edited = [
                n
                for n in resolution.held
                if n in good and wanted[n].manifest is not good[n].manifest
            ]
            if edited:
                fall_back(edited[0], resolution.held[edited[0]])
                continue
            plan = Plan(
                {name: wanted[name] for name in resolution.needs}, {}, dict(self._core_specs)
            )
            failure = self._import_all(plan, resolution, config, known_failures)
            if failure is None:
                plan.problems = [*refused, *resolution.held.values(), *plan.problems]
                return plan
            name, problem = failure
            suspects = [
                other
                for other in dependencies(name, resolution.needs)
                if other not in good or wanted[other].code_digest != good[other].code_digest
            ]
            if suspects and wanted[name] is good.get(name):
                waiting = f' This follows from the change to "{suspects[0]}", which is held back.'
                fall_back(suspects[0], replace(problem, message=problem.message + waiting))
            else:
                fall_back(name, problem)

    def keep_only(self, mods: Iterable[Mod]) -> None:
        """Retire every other mod that was imported."""
        for mod in set(self._imported.values()).difference(mods):
            retire(mod)
            del self._imported[mod._recipe]

    def _resolve(self, wanted: dict[str, Edition], absent: dict[str, str]) -> Resolution:
        manifests = {name: edition.manifest for name, edition in wanted.items()}
        key = (manifests, dict(absent))
        if self._resolved is None or self._resolved[0] != key or self._resolved[1].held:
            self._resolved = key, resolve(manifests, absent)
        return self._resolved[1]

    def _layers(self, plan: Plan, config: Config) -> dict[str, list[Layer]]:
        layers: dict[str, list[Layer]] = {}
        for tables in (*(e.patch.settings for e in plan.fitted.values()), config.settings):
            for name, table in tables.items():
                layers.setdefault(name, []).append((table.values, table.place))
        for name, values in self._settings.items():
            layers.setdefault(name, []).append((values, Place()))
        return layers

    def _import_all(
        self, plan: Plan, resolution: Resolution, config: Config, known: Mapping[object, Problem]
    ) -> tuple[str, Problem] | None:
        layers = self._layers(plan, config)
        for name, edition in plan.editions.items():
            settings, changed = edition.manifest.settings, ""
            if name in layers:
                settings = merge_settings(edition.manifest, layers[name], plan.problems)
                changed = repr(settings) if settings != edition.manifest.settings else ""
            recipe: tuple[object, ...] = (edition.code_digest, changed)
            if needs := resolution.needs[name]:
                recipe += tuple(map(plan.mods.__getitem__, needs))
            mod = self._imported.get(recipe)
            if mod is None:
                mod = Mod(edition, settings, {need: plan.mods[need] for need in needs}, recipe)
                if (
                    problem := self._failures.get(recipe)
                    or known.get(recipe)
                    or self._import(mod, plan)
                ):
                    if "ModuleNotFoundError" not in problem.message:  # pip may yet mend that
                        self._failures[recipe] = problem
                    return name, problem
            for spec in mod._marked.specs:
                if (first := plan.specs.setdefault(spec.name, spec)) is not spec:
                    owner = first.mod or "Graftwood"
                    message = f'{owner} already has a hook "{spec.name}". Rename this one.'
                    return name, refusal(spec.function, name, message).problem
            plan.mods[name] = mod
        return None

    def _import(self, mod: Mod, plan: Plan) -> Problem | None:
        try:
            load(mod)
            reach = {None, *mod._needs}
            for need in (needs := list(mod._needs.values())):
                needs += [other for other in need._needs.values() if other.id not in reach]
                reach.update(need._needs)
            visible = {name: spec for name, spec in plan.specs.items() if spec.mod in reach}
            validate(
                mod._marked, visible | {spec.name: spec for spec in mod._marked.specs}, plan.specs
            )
        except CAUGHT as error:
            retire(mod)
            return replace(explain(error, mod.id), mod=mod.id)
        manifest = mod._edition.manifest
        for name in manifest.autoload:
            if not issubclass(mod._types.get(name.removeprefix(f"{mod.id}:"), object), Node):
                retire(mod)
                nodes = [key for key, cls in mod._types.items() if issubclass(cls, Node)]
                advice = suggest(name, nodes) or " Define it in __init__.py."
                return manifest.problem(
                    f'"{name}" is not a node class of this mod.{advice}', "autoload"
                )
        self._imported[mod._recipe] = mod
        return None


def dependencies(name: str, needs: Mapping[str, Iterable[str]]) -> list[str]:
    """All that a mod depends on, nearest first."""
    found = list(needs.get(name, ()))
    for other in found:
        found += [each for each in needs.get(other, ()) if each not in found]
    return found
