"""Saved games as a player sees them: each with a name, a time and a picture."""

import itertools
import os
import time
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

from graftwood.base.files import replace_file
from graftwood.base.problems import GraftwoodError
from graftwood.modding.assets import inline_image
from graftwood.player.outside import Outside, tidy_name
from graftwood.saving import load_from, save_to
from graftwood.state.saves import ABOUT, previous_of, read_save

_QUICK, _FOLDER = "quick.save", "saves"


@dataclass(frozen=True)
class SaveInfo:
    """One saved game.

    - `file`: its path from `game.user_folder`, which `SaveSlots` knows it by.
    - `name`, `time`: as they are to be shown.
    - `picture`: for a `texture`. It is empty if the game had no window.
    - `mods`: the version of each mod that was running, by id.
    - `problem`: why it cannot be loaded, or empty.
    """

    file: str
    name: str
    time: str
    picture: str = ""
    mods: dict[str, str] = field(default_factory=dict)
    problem: str = ""


@lru_cache(256)
def _described(path: Path, file: str, written: float, size: int) -> tuple[float, SaveInfo]:
    name = "Quick save" if file.startswith(_QUICK) else tidy_name(path.name.partition(".")[0])
    info = SaveInfo(file, name, "")
    try:
        save = read_save(path)
    except GraftwoodError as error:
        is_newer = error.problem.code == "newer-format"
        why = "A newer version of the game made it." if is_newer else "It is damaged."
        info = replace(info, problem=why)
    else:
        about, mods = (v if isinstance(v := save.get(k), dict) else {} for k in (ABOUT, "mods"))
        if type(about.get("time")) in (int, float) and 0 < about["time"] < 2**33:
            written = about["time"]  # a copied file has a later one
        picture = str(about.get("picture", ""))
        info = replace(
            info,
            name=tidy_name(about.get("name", "")) or name,
            picture=picture if inline_image(picture) else "",
            mods={mod: str(version) for mod, version in mods.items()},
        )
    return written, replace(info, time=time.strftime("%Y-%m-%d %H:%M", time.localtime(written)))


class SaveSlots(Outside):
    """`SaveSlots(game)`: the quick save, and any number of named ones, in `game.user_folder`.

    Saving and loading happen at the end of the frame, and the window says how they went.
    """

    def all(self) -> list[SaveInfo]:
        """The newest first. A damaged one is followed by the save that it replaced."""
        return [SaveInfo(**plain) for plain in self._ask("saves", self._list)]

    def save(self, name: str, file: str = "") -> None:
        """Write a new one, or write over `file`. A name is cut at 40 characters."""
        self._runtime.request(partial(self._save, tidy_name(name), file), once=True)

    def load(self, file: str) -> None:
        """Go on from one. If it cannot be loaded, the game is unchanged."""
        self._runtime.request(partial(self._load, file), once=True)

    def delete(self, file: str) -> None:
        """Take one off the list. Its file stays, as NAME.deleted."""
        self._do("delete save", partial(self._delete, file))

    def _paths(self) -> dict[str, Path]:
        home = self._game.user_folder
        paths = [home / _QUICK, *sorted((home / _FOLDER).glob("*.save"))]
        paths += [previous_of(path) for path in paths]
        return {path.relative_to(home).as_posix(): path for path in paths if path.is_file()}

    def _path(self, file: str) -> Path:
        if (path := self._paths().get(file)) is None:
            raise GraftwoodError(f'there is no save "{file}" any more.')
        return path

    def _list(self) -> list[object]:
        paths, found = self._paths(), []

        def described(file: str) -> tuple[float, SaveInfo]:
            status = paths[file].stat()
            return _described(paths[file], file, status.st_mtime, status.st_size)

        for file in (file for file in paths if file.endswith(".save")):
            written, info = described(file)
            found.append((written, info))
            if info.problem and (earlier := previous_of(Path(file)).as_posix()) in paths:
                found.append((written, described(earlier)[1]))
        return [asdict(info) for _, info in sorted(found, key=lambda each: -each[0])]

    def _save(self, name: str, file: str) -> None:
        folder = self._game.user_folder / _FOLDER
        taken = {path.name.partition(".")[0] for path in folder.glob("*")}
        number = next(n for n in itertools.count(1) if str(n) not in taken)
        path = self._paths().get(file.removesuffix(".previous"), folder / f"{number}.save")
        try:
            save_to(self._runtime, path, name or f"Save {number}")
        except GraftwoodError as error:
            self._runtime.tell(f"The game was not saved: {error.problem.message}", is_bad=True)
        else:
            self._runtime.tell("Saved.")

    def _load(self, file: str) -> None:
        try:
            load_from(self._runtime, self._path(file))
        except GraftwoodError as error:
            self._runtime.tell(f"That was not loaded: {error.problem.message}", is_bad=True)

    def _delete(self, file: str) -> None:
        path = self._path(file)
        try:
            for each in filter(os.path.lexists, (path, previous_of(path))):
                replace_file(each, each.with_name(f"{each.name}.deleted"))
        except OSError as error:
            raise GraftwoodError(f"it could not be deleted: {error.strerror}.") from None
