"""What a mods screen does: switch, order, set, install, and keep profiles."""

import json
import os
import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

import tomli_w

from graftwood.base.files import write_atomically
from graftwood.base.problems import GraftwoodError, suggest
from graftwood.modding.choices import Choices, rearranged
from graftwood.modding.sources.edition import Edition
from graftwood.player.mod_info import (
    ModInfo,
    described_mods,
    in_plain_words,
    mod_info_of,
    offers_by_id,
)
from graftwood.player.outside import Outside, tidy_name
from graftwood.toolkit.project import Project, root_of


class ModManager(Outside):
    """`ModManager(game)`. A change goes into the current profile, and into the running game at the
    end of the frame. What cannot be done raises a `GraftwoodError`, and changes nothing."""

    def all(self) -> list[ModInfo]:
        """Those that run, in load order, and then the others."""
        return [mod_info_of(plain) for plain in self._ask("mods", self._described)]

    @property
    def revision(self) -> int:
        """A number that differs whenever `all()` or the profiles may. It is quick to ask for."""
        return int(self._ask("revision", self._revision))

    def set_enabled(self, switches: Mapping[str, bool]) -> None:
        """Turn mods on or off, by id. One that requires a mod that is off is held back."""
        self._do("switch", partial(self._switch, {n: bool(on) for n, on in switches.items()}))

    def move(self, mod: str, later: bool) -> None:
        """Load it after the next mod, or before the last. A player's moves among the player's."""
        self._do("move", partial(self._move, mod, later))

    def set_option(self, mod: str, name: str, value: Any) -> None:
        """Give one of its `[options]` a value."""
        self._do("set option", partial(self._set_option, mod, name, value))

    def reset_options(self, mod: str) -> None:
        """Forget the values that the player gave."""
        self._do("reset options", partial(self._set_options, mod, {}))

    # Zips

    def take_dropped(self) -> str:
        """The path of a file that was dropped on the window, once; or an empty text."""
        files = self._runtime.dropped
        if not (files or self._runtime.answers.supplied):  # as on nearly every frame
            return ""
        return str(self._do("dropped", lambda: files.popleft() if files else None) or "")

    def preview(self, file: str) -> list[str]:
        """What installing a zip would do, in sentences. None of its code runs."""
        return list(self._ask("preview", partial(self._install, Path(file), False)))

    def install(self, file: str) -> None:
        """Add a zip's mods and switch them on. A packed profile is added too, and used."""
        self._do("install", partial(self._install, Path(file), True))

    def uninstall(self, mod: str) -> None:
        """Delete a mod that the player added. A folder is kept, in `.removed/`."""
        self._do("uninstall", partial(self._uninstall, mod))

    # Profiles

    @property
    def profiles(self) -> list[str]:
        """Their names, with the one in use first."""
        store = self._runtime.preferences
        return list(self._ask("profiles", lambda: sorted(store.profiles, key=store.profile.__ne__)))

    def use_profile(self, name: str) -> None:
        """Change to a profile. A new name starts as a copy of the one in use."""
        self._do("use profile", partial(self._use, tidy_name(name)))

    def delete_profile(self) -> None:
        """Forget the one in use, and change to another. Its mods stay installed."""
        self._do("delete profile", self._delete_profile)

    def pack_profile(self) -> str:
        """Write the one in use, with the player's mods that it has on, as a zip. Gives its path."""
        return str(self._do("pack", self._pack) or "")

    # Each of the rest runs only in live play.

    @property
    def _choices(self) -> Choices:
        return self._runtime.reloader.choices

    def _choose(self, choices: Choices, then: Callable[[], None] | None = None) -> None:
        runtime = self._runtime
        runtime.preferences.profiles[runtime.preferences.profile] = choices
        runtime.reloader.choose(choices)
        runtime.request(then or runtime.poll, once=True)

    def _revision(self) -> int:
        reloader, store = self._runtime.reloader, self._runtime.preferences
        mods = (*reloader.disk.finder.offers, *reloader.running.mods.values(), reloader.pending)
        chosen = (repr(self._choices), store.profile, *store.profiles)
        quick = hash((mods, chosen, *self._runtime.problems.errors))
        if quick != store.revision[0]:  # a menu keeps the number, so each process needs the same
            text = json.dumps([chosen, self._described()], default=str)
            store.revision = quick, zlib.crc32(text.encode())
        return store.revision[1]

    def _described(self) -> list[dict[str, Any]]:
        return [asdict(info) for info in described_mods(self._runtime)]

    def _edition(self, mod: str) -> Edition:
        offers = offers_by_id(self._runtime)
        if not isinstance(found := offers.get(mod), Edition):
            raise GraftwoodError(f'there is no sound mod "{mod}".{suggest(mod, offers)}')
        return found

    def _is_players(self, edition: Edition) -> bool:
        return self._runtime.reloader.disk.finder.is_players(root_of(edition))

    def _switch(self, switches: dict[str, bool]) -> None:
        offers = offers_by_id(self._runtime)
        for mod in switches.keys() - offers.keys():
            raise GraftwoodError(f'there is no mod "{mod}".{suggest(mod, offers)}')
        self._choose(replace(self._choices, switches={**self._choices.switches, **switches}))

    def _move(self, mod: str, later: bool) -> None:
        plan, kind = self._runtime.reloader.running, self._is_players(self._edition(mod))
        group = [name for name, each in plan.editions.items() if self._is_players(each) == kind]
        if mod not in group:
            raise GraftwoodError("It is not running, so it has no place in the order.")
        place = group.index(mod) - (not later)
        if not 0 <= place < len(group) - 1:
            raise GraftwoodError(f"It loads {'last' if later else 'first'} already.")
        first, second = group[place : place + 2]
        needs = {name: list(each._needs_) for name, each in plan.mods.items()}
        manifests = {name: edition.manifest for name, edition in plan.editions.items()}
        for moved, to in ((second, first), (first, second)):
            wanted = list(plan.editions)
            wanted.remove(moved)
            wanted.insert(list(plan.editions).index(to), moved)
            order = rearranged(needs, manifests, wanted)
            if order.index(second) < order.index(first):
                self._choose(replace(self._choices, order=tuple(order)))
                return
        raise GraftwoodError(f"{manifests[first].name} must load before {manifests[second].name}.")

    def _set_option(self, mod: str, name: str, value: Any) -> None:
        options = self._edition(mod).manifest.options
        if name not in options:
            raise GraftwoodError(f'"{mod}" has no option "{name}".{suggest(name, options)}')
        options[name].check(value)
        self._set_options(mod, {**self._choices.settings.get(mod, {}), name: value})

    def _set_options(self, mod: str, values: dict[str, Any]) -> None:
        self._choose(replace(self._choices, settings={**self._choices.settings, mod: values}))

    def _project(self) -> Project:
        if not self._runtime.reloader.disk.finder.homes[1:]:
            raise GraftwoodError("this game was started without the player's mods. Start it again.")
        return Project(self._game.folder, player_mods=True)

    def _install(self, file: Path, really: bool) -> list[str] | None:
        from graftwood.player.packs import open_pack
        from graftwood.toolkit.installing import plan_install

        store, project = self._runtime.preferences, self._project()
        arriving, profile = open_pack(file)
        proposal = plan_install(project, arriving, force=True)
        names = [edition.manifest.id for edition in arriving]
        if not really:
            lines = [line.replace(f"{project.home}{os.sep}", "") for line in proposal.lines]
            lines += [f"{p.mod}: {in_plain_words(p)}" for p in proposal.unmet if p.mod]
            return [f'Use the profile "{profile[0]}".', *lines] if profile else lines
        before = offers_by_id(self._runtime)
        if proposal.changes.writes:
            proposal.changes.apply()
        for name, other in store.profiles.items():  # they go on meaning the mods that they did
            added = {mod: False for mod in names if mod not in before}
            store.profiles[name] = replace(other, switches={**other.switches, **added})
        choices = store.profiles[store.profile]
        if profile:
            own = [n for n, e in before.items() if isinstance(e, Edition) and self._is_players(e)]
            choices = profile[1]
            choices = replace(choices, switches=dict.fromkeys(own, False) | dict(choices.switches))
            store.profile, number = profile[0], 1
            while store.profile in store.profiles:
                number += 1
                store.profile = f"{profile[0][:34].rstrip()} {number}"
        switches = {**choices.switches, **dict.fromkeys(names, True)}
        self._choose(replace(choices, switches=switches), self._runtime.refresh)
        return None

    def _uninstall(self, mod: str) -> None:
        from graftwood.toolkit.installing import plan_uninstall

        plan_uninstall(self._project(), mod.removesuffix(".zip"), force=True).changes.apply()
        self._choose(self._choices, self._runtime.refresh)

    def _use(self, name: str) -> None:
        if not name:
            raise GraftwoodError("A profile needs a name.")
        store = self._runtime.preferences
        store.profile = name
        self._choose(store.profiles.get(name, self._choices))

    def _delete_profile(self) -> None:
        store = self._runtime.preferences
        if len(store.profiles) == 1:
            raise GraftwoodError("This is the only profile.")
        del store.profiles[store.profile]
        store.profile, choices = next(iter(store.profiles.items()))
        self._choose(choices)

    def _pack(self) -> str:
        from graftwood.player.packs import PROFILE_FILE, PROFILE_FORMAT
        from graftwood.toolkit.packing import bundle_of

        name, choices, reloader = (
            self._runtime.preferences.profile,
            self._choices,
            self._runtime.reloader,
        )
        disabled = choices.disabled(reloader.disk.config.disabled)
        editions = [
            offer
            for mod, offer in offers_by_id(self._runtime).items()
            if isinstance(offer, Edition) and self._is_players(offer) and mod not in disabled
        ]
        stem = re.sub(r"[^\w-]+", "-", name).strip("-")
        path = self._game.user_folder / "profiles" / f"profile-{stem}.zip"
        profile = replace(choices, order=tuple(reloader.running.mods)).plain
        text = tomli_w.dumps({"format": PROFILE_FORMAT, "name": name} | profile)
        write_atomically(path, bundle_of(editions, str(path), beside={PROFILE_FILE: text.encode()}))
        return str(path)
