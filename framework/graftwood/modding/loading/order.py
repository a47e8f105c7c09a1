"""Decide which mods can run, and in what order: dependencies first, then by id.

`load_before` moves a mod forward, with what it needs, to the place of the mod that it names.
"""

import graphlib
import heapq
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace

from graftwood.base.problems import Problem, nearest
from graftwood.base.typos import typo_of
from graftwood.base.version import EARLIER_RELEASES, VERSION
from graftwood.modding.sources.manifest import Manifest
from graftwood.modding.sources.user import exported_game


@dataclass(frozen=True)
class Resolution:
    needs: dict[str, tuple[str, ...]]
    """The mods that can run, in load order, each with the running mods that it depends on."""
    held: dict[str, Problem]
    warnings: list[Problem]


def resolve(manifests: Mapping[str, Manifest], absent: Mapping[str, str]) -> Resolution:
    """`absent` says why some mods are not among `manifests`, as in "is disabled"."""
    running, held = dict(sorted(manifests.items())), {}
    reasons = dict(absent)

    def hold(name: str, reason: str, advice: str, key: str) -> None:
        message = f'"{name}" is held back: it {reason}. {advice}'
        held[name] = running.pop(name).problem(message, key, "held-back")
        reasons[name] = reason

    for name, manifest in list(running.items()):
        if (manifest.graftwood or manifest.python) and (objection := _outside_need(manifest)):
            hold(name, *objection)
    while True:
        count = len(running)
        for name, manifest in list(running.items()):
            if objection := _unmet_need(manifest, running, reasons):
                hold(name, *objection)
        if len(running) < count:
            continue
        for name, manifest in list(running.items()):
            for other in manifest.conflicts:
                if (
                    other.id != name
                    and other.id in running
                    and other.accepts(running[other.id].version)
                ):
                    hold(
                        name,
                        f'conflicts with "{other}"',
                        "Disable or remove one of the two.",
                        "conflicts",
                    )
                    break
        if len(running) < count:
            continue
        needs = {
            name: tuple(dict.fromkeys(n.id for n in (*m.requires, *m.optional) if n.id in running))
            for name, m in running.items()
        }
        try:
            after, ranks, warnings = _wishes(running, needs, reasons)
            order = _in_order(after, ranks)
            return Resolution({name: needs[name] for name in order}, held, warnings)
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            for name in dict.fromkeys(cycle):
                hold(
                    name,
                    f"is in a cycle: {' -> '.join(cycle)}",
                    "Remove one of these needs.",
                    "requires",
                )


def dependencies(name: str, needs: Mapping[str, Iterable[str]]) -> list[str]:
    """All that a mod depends on, nearest first."""
    found = list(needs.get(name, ()))
    for other in found:
        found += [each for each in needs.get(other, ()) if each not in found]
    return found


def _wishes(
    running: Mapping[str, Manifest], needs: Mapping[str, tuple[str, ...]], absent: Container[str]
) -> tuple[dict[str, tuple[str, ...]], dict[str, str], list[Problem]]:
    """What each mod loads after, the id that it sorts by, and any `load_before` that is not met."""
    after, ranks, warnings = dict(needs), dict[str, str](), []
    for name, wish in [(name, wish) for name, m in running.items() for wish in m.load_before]:
        other, message, code = wish.id, "", "load-order"
        if other not in running:
            if other not in absent and (near := typo_of(other, running.keys() - {name})):
                message, code = f'there is no mod "{other}". Did you mean "{near}"?', "unknown-key"
        elif other == name or other in dependencies(name, after):
            message = (
                f'"{name}" cannot load before "{other}", which it has to follow, by a `requires`, '
                "an `optional` or another `load_before`. Remove one of them."
            )
        elif wish.accepts(running[other].version):
            after[other] += (name,)
            ranks[other] = other
        if message:
            problem = running[name].problem(message, "load_before", code)
            warnings.append(replace(problem, warning=True))
    for other in list(ranks):
        for name in set(dependencies(other, after)).difference(dependencies(other, needs)):
            ranks[name] = min(ranks.get(name, name), other)
    return after, ranks, warnings


def _in_order(after: Mapping[str, tuple[str, ...]], ranks: Mapping[str, str]) -> list[str]:
    sorter = graphlib.TopologicalSorter(after)
    sorter.prepare()
    order: list[str] = []
    ready: list[tuple[str, str]] = []
    while sorter.is_active():
        for name in sorter.get_ready():
            heapq.heappush(ready, (ranks.get(name, name), name))
        order.append(heapq.heappop(ready)[1])
        sorter.done(order[-1])
    return order


def _unmet_need(
    manifest: Manifest, running: Mapping[str, Manifest], reasons: Mapping[str, str]
) -> tuple[str, str, str] | None:
    for key, needs in (("requires", manifest.requires), ("optional", manifest.optional)):
        for need in needs:
            found = running.get(need.id)
            if found and not need.accepts(found.version):
                reason = f'needs "{need}", but version {found.version} is installed'
                return reason, f'Install a version of "{need.id}" in that range.', key
            if found is None and key == "requires":
                if need.id in reasons:
                    reason = f'needs "{need.id}", which {reasons[need.id]}'
                    return reason, "It starts by itself once that is fixed.", key
                near = nearest(need.id, running.keys() - {manifest.id}, likeness=0.8)
                close = f' Or did you mean "{near}"?' if near else ""
                return (
                    f'needs "{need}", which is not installed',
                    f"Put that mod in mods/.{close}",
                    key,
                )
    return None


def _outside_need(manifest: Manifest) -> tuple[str, str, str] | None:
    if not any(map(manifest.graftwood.contains, (VERSION, *EARLIER_RELEASES))):
        reason = f"needs Graftwood {manifest.graftwood}, and this is {VERSION}"
        return (
            reason,
            "Install a Graftwood in that range, or another version of the mod.",
            "graftwood",
        )
    missing = []
    for package in manifest.python:
        from importlib import metadata  # slow to import, and few mods need it

        if package.marker is None or package.marker.evaluate():
            try:
                if package.specifier.contains(metadata.version(package.name), prereleases=True):
                    continue
            except metadata.PackageNotFoundError:
                pass
            missing.append(f'"{str(package).partition(";")[0]}"')
    if missing:
        line = f"Run: python -m pip install {' '.join(missing)}"
        if exported_game():
            line = "This game does not carry that. Ask its author to, or the mod's to do without"
        return f"needs {' and '.join(missing)} from pip", line, "python"
    return None
