"""Work out and import the best set of mods that can run, without touching the running game.

A mod whose edit fails stays at its last good edition. So does an edited mod that breaks one
which depends on it. Everything else goes ahead.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress
from operator import is_not
from typing import Any

from graftwood.base.debugger import was_quit
from graftwood.base.faults import CAUGHT, explain, problem_at
from graftwood.base.problems import Problem, suggest
from graftwood.base.version import VERSION, asks_for
from graftwood.config import Config
from graftwood.hooks.markers import HookSpec, Marked
from graftwood.hooks.validation import bind
from graftwood.modding.altering.advice import monkeypatch_warnings
from graftwood.modding.altering.layers import Layers
from graftwood.modding.altering.monkeypatches import sharing_copies
from graftwood.modding.choices import Choices, rearranged
from graftwood.modding.loading.former import former_problems
from graftwood.modding.loading.importer import load, retire
from graftwood.modding.loading.order import Resolution, dependencies, resolve
from graftwood.modding.loading.oversights import oversights
from graftwood.modding.loading.settings import (
    Layer,
    layer_of,
    merge_settings,
    tables_by_mod,
    unknown_mods,
)
from graftwood.modding.mod import Mod, formats_for, reach_of
from graftwood.modding.sources.duplicates import superseded
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.scene.blueprint import Place
from graftwood.scene.namespaces import kept_advice
from graftwood.scene.node import Node
from graftwood.scenefile.tables import Table

KEPT = " The last good version is still running."


@dataclass
class LoadPlan:
    editions: dict[str, Edition] = field(default_factory=dict)
    """In load order."""
    mods: dict[str, Mod] = field(default_factory=dict)
    specs: dict[str, HookSpec] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def marked(self, name: str) -> Marked:
        return self.mods[name]._marked_ if name in self.mods else Marked(name)

    @cached_property
    def with_extras(self) -> dict[str, Edition]:
        """The editions that bring more than code and media."""
        return {name: edition for name, edition in self.editions.items() if edition.has_extras}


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
    if len(chosen) < len(found):
        older = superseded(found)
        found = [edition for edition in found if edition not in older]
        chosen = {edition.manifest.id: edition for edition in found}
    counts = Counter(edition.manifest.id for edition in found) if len(chosen) < len(found) else {}
    for name in [name for name, count in counts.items() if count > 1]:
        if absent.get(name) == "is disabled":
            continue
        editions = [edition for edition in found if edition.manifest.id == name]
        paths = " and ".join(edition.files.root for edition in editions)
        message = f'the id "{name}" is used by {paths}. Remove one, or give it another id.'
        problems.append(editions[-1].manifest.problem(message, "id", "duplicate-id"))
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
        self,
        specs: Mapping[str, HookSpec],
        settings: Mapping[str, Mapping[str, Any]],
        alterations: Layers,
    ) -> None:
        self._core_specs, self._settings, self._alterations = specs, settings, alterations
        self.choices = Choices()
        self._failures: dict[object, Problem] = {}
        """By recipe, so that a mod which hangs at import is not tried with each unrelated edit."""
        self._resolved: tuple[object, Resolution] | None = None
        self._imported: dict[object, Mod] = {}
        self._last: tuple[Resolution | None, LoadPlan, Iterable[str]] = None, LoadPlan(), ()
        """The last plan that worked, with its order and the mods whose settings were changed."""

    def plan(
        self,
        wanted: dict[str, Edition],
        absent: dict[str, str],
        good: Mapping[str, Edition],
        config: Config,
    ) -> LoadPlan:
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
            plan = LoadPlan(
                {name: wanted[name] for name in resolution.needs}, {}, dict(self._core_specs)
            )
            try:
                failure = self._import_all(plan, resolution, config, known_failures)
            finally:
                self._alterations.restore()
            if failure is None:
                plan.problems = [*refused, *resolution.held.values(), *plan.problems]
                known = {*wanted, *absent}
                plan.problems += unknown_mods(
                    plan.with_extras.values(), known, *self.layers(config)
                )
                plan.problems += resolution.warnings
                return plan
            name, problem = failure
            formats = frozenset(ending for e in wanted.values() for ending in e.manifest.formats)
            suspects = [
                other
                for other in dependencies(name, resolution.needs)
                if other not in good
                or wanted[other].code_digest(formats) != good[other].code_digest(formats)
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
            del self._imported[mod._recipe_]

    def _resolve(self, wanted: dict[str, Edition], absent: dict[str, str]) -> Resolution:
        manifests = {name: edition.manifest for name, edition in wanted.items()}
        key = (manifests, dict(absent), self.choices.order)
        if self._resolved is None or self._resolved[0] != key or self._resolved[1].held:
            found = resolve(manifests, absent)
            if self.choices.order:
                order = rearranged(found.needs, manifests, self.choices.order)
                found = replace(found, needs={name: found.needs[name] for name in order})
            self._resolved = key, found
        return self._resolved[1]

    def layers(self, config: Config) -> list[Layer]:
        """The settings that go over all patches, lowest first."""
        chosen = {
            name: Table(dict(own), Place(None, name)) for name, own in self.choices.settings.items()
        }
        return [config.settings, chosen, layer_of(self._settings)]

    @sharing_copies()
    def _import_all(
        self,
        plan: LoadPlan,
        resolution: Resolution,
        config: Config,
        known: Mapping[object, Problem],
    ) -> tuple[str, Problem] | None:
        layers = tables_by_mod(plan.with_extras.values(), *self.layers(config))
        patchers: dict[Mod, list[Mod]] = {}
        was, last, had_layers = self._last
        stale = {*layers, *had_layers}
        stale.update(differing(plan.editions, last.editions if was is resolution else {}))
        renewed: set[str] = set()
        for name, edition in plan.editions.items():
            if name not in stale and renewed.isdisjoint(resolution.needs[name]):
                # All that its recipe is made of is as it was.
                if problem := _admit(last.mods[name], plan, patchers):
                    return name, problem
                continue
            settings, changed = edition.manifest.settings, ""
            if name in layers:
                settings = merge_settings(edition.manifest, layers[name], plan.problems)
                changed = repr(settings) if settings != edition.manifest.settings else ""
            needs = [plan.mods[need] for need in resolution.needs[name]]
            recipe = (edition.code_digest(formats_for(edition, needs)), changed, *needs)
            if patchers and needs:  # its import sees their monkeypatches, and may keep hold of one
                recipe += tuple(patchers[each][-1] for each in reach_of(needs) if each in patchers)
            mod = self._imported.get(recipe)
            if mod is None:
                make = partial(Mod, edition, settings, {need.id: need for need in needs}, recipe)
                problem = self._failures.get(recipe) or known.get(recipe)
                if problem := problem or self._import(make, plan, patchers):
                    if problem.code != "missing-module":  # pip may yet fix that
                        self._failures[recipe] = problem
                    return name, problem
                mod = self._imported[recipe]
            if (old := last.mods.get(name)) is not mod:
                renewed.add(name)
                if mod._changes_ or (old and old._changes_):
                    stale.update(plan.editions)
            if problem := _admit(mod, plan, patchers):
                return name, problem
        self._last = resolution, plan, list(layers)
        return None

    def _import(
        self,
        make: Callable[[], Mod],
        plan: LoadPlan,
        patchers: Mapping[Mod, list[Mod]],
        stops: bool = True,
    ) -> Problem | None:
        mod = make()
        self._alterations.prepare_import(mod, patchers)
        try:
            load(mod, self._core_specs, stops)
            problems = [*hook_problems(mod, plan.specs), *_manifest_problems(mod)]
            problems += (*monkeypatch_warnings(mod), *oversights(mod, plan.specs))
        except CAUGHT as error:
            if was_quit(error) and stops:
                retire(mod)
                return self._import(make, plan, patchers, stops=False)
            problems = [replace(explain(error, mod.id), mod=mod.id, warning=False)]
        if refusal := next((problem for problem in problems if not problem.warning), None):
            retire(mod)
            return refusal
        mod._warnings_ += problems
        self._imported[mod._recipe_] = mod
        return None


def differing(these: Mapping[str, object], others: Mapping[str, object]) -> list[str]:
    """The keys of `these` at which `others` has another object, or none."""
    return list(compress(these, map(is_not, these.values(), map(others.get, these))))


def _admit(mod: Mod, plan: LoadPlan, patchers: dict[Mod, list[Mod]]) -> Problem | None:
    for spec in mod._marked_.specs:
        if (problem := _declare(spec, mod, plan.specs)) and not problem.warning:
            return problem
        plan.problems += filter(None, [problem])
    plan.problems += mod._warnings_
    plan.mods[mod.id] = mod
    for target in mod._changes_:
        patchers.setdefault(target, []).append(mod)
    return None


def hook_problems(mod: Mod, specs: Mapping[str, HookSpec]) -> list[Problem]:
    """Bind a mod's implementations to its own hooks, the engine's and those of what it needs."""
    return bind(mod._marked_, specs, {other.id for other in mod._reach_}, mod._wanted_)


def _declare(spec: HookSpec, mod: Mod, specs: dict[str, HookSpec]) -> Problem | None:
    """Add a mod's hook to `specs`. It keeps a name that the engine took after it was written."""
    first = specs.setdefault(spec.name, spec)
    if first is spec:
        return None
    if first.since and not asks_for(mod._wanted_, first.since):
        specs[spec.name] = spec
        message, code = kept_advice(f'The hook "{spec.name}"', first.since), "kept-name"
    else:
        owner = first.mod or "Graftwood"
        message, code = f'{owner} already has a hook "{spec.name}". Rename this one.', "bad-hook"
    problem = problem_at(spec.function, mod.id, message, code)
    return replace(problem, warning=spec.lenient or code == "kept-name")


def _manifest_problems(mod: Mod) -> Iterator[Problem]:
    """What a manifest names that the mod's code turns out to lack."""
    manifest = mod._edition_.manifest
    yield from former_problems(mod)
    for name in manifest.autoload:
        if not issubclass(mod._types_.get(name.removeprefix(f"{mod.id}:"), object), Node):
            nodes = [key for key, cls in mod._types_.items() if issubclass(cls, Node)]
            advice = suggest(name, nodes) or " Define it in __init__.py."
            message = f'"{name}" is not a node class of this mod.{advice}'
            yield manifest.problem(message, "autoload", "unknown-type")
    for name in manifest.formats.values():
        if name not in mod._functions_:
            advice = suggest(name, mod._functions_) or " Define it in __init__.py."
            message = f'"{name}" is not a function of this mod.{advice}'
            yield manifest.problem(message, "asset_formats", "unknown-function")
    if manifest.graftwood and not manifest.graftwood.contains(VERSION):
        message = (
            f"this mod asks for Graftwood {manifest.graftwood}, and this is {VERSION}. It runs all "
            "the same, as what a release accepts keeps working. Remove the upper limit."
        )
        yield replace(manifest.problem(message, "graftwood", "old-range"), warning=True)
