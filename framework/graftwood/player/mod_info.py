"""Each mod that a game could run, described for a player."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from graftwood.base.problems import GraftwoodError, Problem
from graftwood.modding.assets import inline_name, open_image
from graftwood.modding.sources.edition import Broken, Edition
from graftwood.modding.sources.options import Option
from graftwood.runtime import Runtime
from graftwood.toolkit.project import id_of, root_of

ICON_FILE = "icon.png"
_ICON_SIZE = (64, 64)
_MOST_PROBLEMS, _MOST_LETTERS = 5, 1000


@dataclass(frozen=True)
class ModInfo:
    """One mod, running or not.

    - `id`, `name`, `version`, `authors`, `description`: from its manifest. A zip that cannot be
      read goes by its file's name. Problems of no mod come under the game's title, with no id.
    - `icon`: its `icon.png`, for a `texture`; or empty.
    - `added_by_player`: it did not come with the game.
    - `is_enabled`, `is_running`: its switch; and whether it has in fact loaded.
    - `requires`: the ids that it cannot run without.
    - `options`, `settings`: each `Option` that it offers; and their values now, by name.
    - `problems`: what is wrong with it, in sentences for a player.
    """

    id: str
    name: str
    version: str = ""
    authors: list[str] = field(default_factory=list)
    description: str = ""
    icon: str = ""
    added_by_player: bool = False
    is_enabled: bool = True
    is_running: bool = False
    requires: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def mod_info_of(plain: dict[str, Any]) -> ModInfo:
    options = [Option(**o | {"choices": tuple(o["choices"])}) for o in plain["options"]]
    return replace(ModInfo(**plain), options=options)


def offers_by_id(runtime: Runtime) -> dict[str, Edition | Broken]:
    """The running ones in load order, and then the rest."""
    reloader = runtime.reloader
    others = {id_of(offer) or root_of(offer).name: offer for offer in reloader.disk.finder.offers}
    running = reloader.running.editions
    return {**running, **{name: others[name] for name in sorted(others) if name not in running}}


def described_mods(runtime: Runtime) -> Iterator[ModInfo]:
    reloader, offers = runtime.reloader, offers_by_id(runtime)
    disabled = set(reloader.choices.disabled(reloader.disk.config.disabled))
    nameless = {o.problem: name for name, o in offers.items() if isinstance(o, Broken)}
    problems: dict[str, list[str]] = {}
    for problem in runtime.problems.errors:
        owner = nameless.get(problem, problem.mod or "")
        problems.setdefault(owner if owner in offers else "", []).append(in_plain_words(problem))
    for name in reloader.pending:
        problems.setdefault(name, []).append("The change waits for an action in the game to end.")
    if "" in problems:
        yield ModInfo("", runtime.config.title, problems=problems[""][:_MOST_PROBLEMS])
    for name, offer in offers.items():
        mod = reloader.running.mods.get(name)
        info = ModInfo(
            name,
            name,
            added_by_player=reloader.disk.finder.is_players(root_of(offer)),
            is_enabled=name not in disabled,
            is_running=mod is not None,
            problems=problems.get(name, [])[:_MOST_PROBLEMS],
        )
        if isinstance(offer, Edition):
            manifest, chosen = offer.manifest, reloader.choices.settings.get(name, {})
            values = {**(mod.settings if mod else manifest.settings)}
            values |= {k: v for k, v in chosen.items() if _suits(manifest.options.get(k), v)}
            icon = offer.files.find(ICON_FILE)
            info = replace(
                info,
                name=manifest.name[:100].strip() or name,
                version=manifest.version[:100],
                authors=[author[:100] for author in manifest.authors[:10]],
                description=manifest.description[:_MOST_LETTERS],
                icon=_icon(offer.files[icon]) if icon else "",
                requires=[need.id for need in manifest.requires],
                options=list(manifest.options.values()),
                settings={key: values.get(key, o.default) for key, o in manifest.options.items()},
            )
        yield info


def _suits(option: Option | None, value: object) -> bool:
    try:
        return option is not None and not option.check(value)  # type: ignore[func-returns-value]
    except GraftwoodError:
        return False


@lru_cache(1024)
def _icon(data: bytes) -> str:
    try:
        image = open_image(data)
    except GraftwoodError:
        return ""
    image.thumbnail(_ICON_SIZE)
    return inline_name(image, "png")


def in_plain_words(problem: Problem) -> str:
    message = problem.message[:_MOST_LETTERS]
    if problem.code == "held-back":
        reason = message.partition(" is held back: ")[2].partition(". ")[0]
        return f"It cannot run, because {reason.replace('is disabled', 'is switched off')}."
    if problem.code == "bad-setting" and not problem.file:
        return f"Your choice no longer suits it. Reset its options. ({message})"
    file = Path(problem.file).name if problem.file else ""
    if problem.line or problem.traceback:
        place = f"{file}, line {problem.line}: " if file and problem.line else ""
        return f"It has a mistake that its author needs to fix. Tell them: {place}{message}"
    return f"{file}: {message}" if file else message
