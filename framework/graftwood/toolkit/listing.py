"""What `mods list` shows: each mod's place, state and reason, found without running any."""

from dataclasses import dataclass

from graftwood.base.problems import Problem
from graftwood.modding.sources.duplicates import superseded, why_unused
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.toolkit.check.code import parse
from graftwood.toolkit.project import Lineup, Project, id_of, root_of


@dataclass(frozen=True)
class Row:
    order: int | None
    id: str
    version: str | None
    state: str
    reason: str
    path: str


def rows(project: Project) -> list[Row]:
    """In load order, and then those that will not load, by id."""
    offers = [_judged(offer) for offer in project.lineup.offers]
    lineup = Lineup.of(offers, project.config.disabled)
    order = {name: number for number, name in enumerate(lineup.resolution.needs, 1)}
    found, older = [], superseded(lineup.editions)
    for offer, original in zip(offers, project.lineup.offers, strict=True):
        name = id_of(offer) or root_of(offer).name
        state, reason = "enabled", "" if project.has(offer) else "installed with pip"
        if name in project.config.disabled:
            state, reason = "disabled", f"`graftwood mods enable {name}` turns it on"
        elif isinstance(offer, Broken):
            state, reason = (
                "broken",
                str(Problem(offer.problem.message, None, offer.problem.file, offer.problem.line)),
            )
        elif offer in older:
            state, reason = "unused", why_unused(offer, older[offer])
        elif name not in order:
            problem = next(problem for problem in lineup.problems if problem.mod == name)
            state, reason = "held back", problem.message.removeprefix(f'"{name}" is held back: ')
        version = original.manifest.version if isinstance(original, Edition) else None
        place = order.get(name) if state == "enabled" else None
        found.append(Row(place, name, version, state, reason, str(root_of(offer))))
    return sorted(found, key=lambda row: (row.order is None, row.order, row.id))


def _judged(offer: Edition | Broken) -> Edition | Broken:
    """A mod whose `__init__.py` does not compile is sure to fail."""
    if isinstance(offer, Edition) and (code := offer.files.get("__init__.py")):
        tree = parse(code, offer.files.locate("__init__.py"), offer.manifest.id)
        if isinstance(tree, Problem):
            return Broken(offer.files.root, tree)
    return offer
