"""What a player has chosen about mods, over the author's settings: one profile."""

import graphlib
import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graftwood.modding.sources.manifest import Manifest
from graftwood.scenefile.tables import Table


@dataclass(frozen=True)
class Choices:
    switches: Mapping[str, bool] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    """Mods that it lacks load after those that it has, unless one of those needs them."""
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @staticmethod
    def read(table: Table) -> "Choices":
        switches, settings = table.table("switches"), table.table("settings")
        return Choices(
            {name: switches.get(name, bool, True) for name in switches.values},
            table.texts("order"),
            {name: settings.table(name).values for name in settings.values},
        )

    @property
    def plain(self) -> dict[str, Any]:
        """What `read` reads."""
        settings = {name: dict(values) for name, values in self.settings.items() if values}
        parts = {"order": list(self.order), "switches": dict(self.switches), "settings": settings}
        return {key: part for key, part in parts.items() if part}

    def disabled(self, by_author: Iterable[str]) -> list[str]:
        switches = dict.fromkeys(by_author, False) | dict(self.switches)
        return [name for name, is_on in switches.items() if not is_on]


def rearranged(
    needs: Mapping[str, Sequence[str]], manifests: Mapping[str, Manifest], order: Sequence[str]
) -> list[str]:
    """The mods of `needs`, which is in load order, as near to `order` as their manifests allow."""
    places = {name: place for place, name in enumerate(needs)}
    sorter = graphlib.TopologicalSorter(needs)
    for name in needs:
        for wish in manifests[name].load_before:
            if places.get(wish.id, -1) > places[name]:
                sorter.add(wish.id, name)
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys((*order, *needs)))}
    sorter.prepare()
    found: list[str] = []
    ready: list[tuple[int, str]] = []
    while sorter.is_active():
        for name in sorter.get_ready():
            heapq.heappush(ready, (ranks[name], name))
        found.append(heapq.heappop(ready)[1])
        sorter.done(found[-1])
    return found
