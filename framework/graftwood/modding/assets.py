"""Files that mods show and play, named "mod:path". With no mod, the file is under `scenes/`."""

import io
import posixpath
import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from graftwood.base.faults import CAUGHT, explain
from graftwood.base.ownership import name_of, owner_of
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog, suggest
from graftwood.modding.files import Files
from graftwood.scene.names import mod_of

if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")


def _decode_image(data: bytes, clear: str = "") -> "Image":
    import PIL.Image

    try:
        with PIL.Image.open(
            io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP"]
        ) as image:
            picture = image.convert("RGBA")
    except Exception:
        raise GraftwoodError("this is not a whole picture. Save it again as a PNG.") from None
    if not clear:
        return picture
    pixels = np.array(picture)
    pixels[(pixels[..., :3] == tuple(bytes.fromhex(clear))).all(axis=-1)] = 0
    return PIL.Image.fromarray(pixels)


@dataclass
class _Loaded:
    name: str
    parse: Callable[..., Any]
    value: Any = None
    read: dict[str, bytes | None] = field(default_factory=dict)
    """Every file that parsing asked for, as it was then."""
    fresh: bool = False
    failed: bool = False


class Assets:
    """`game.assets`. Names ignore case, and patches may stand other files in for them."""

    def __init__(self, problems: ProblemLog) -> None:
        self.version = 0
        """Goes up whenever a file may have changed."""
        self._problems = problems
        self._sources: Mapping[str | None, Files] = {}
        self._stand_ins: dict[str, str] = {}
        self._loaded: dict[tuple[str, str, tuple[Hashable, ...]], _Loaded] = {}
        self._parsing: list[_Loaded] = []

    def exists(self, name: str) -> bool:
        return self._peek(name) is not None

    def read(self, name: str) -> bytes:
        """The bytes of a file. Raises if there is none."""
        if (data := self._peek(name)) is None:
            raise GraftwoodError(self._unknown(name))
        return data

    def path(self, name: str) -> str:
        """Where the file lies, for messages. It may be inside a zip."""
        found = self._find(name)
        return found[0].locate(found[1]) if found else name

    def join(self, name: str, relative: str) -> str:
        """The name of a file that the file `name` refers to. "../caves/a.png" is "caves:a.png"."""
        if mod_of(relative) in self._sources and ":" in relative:
            return relative
        mod, colon, path = name.rpartition(":")
        home = f"mods/{mod}/" if mod else "scenes/"
        beside = posixpath.join(posixpath.dirname(home + path), relative.replace("\\", "/"))
        found = re.fullmatch("mods/([^/]+)/(.*)|scenes/(.*)", posixpath.normpath(beside))
        if found is None:
            return mod + colon + relative
        return found[3] or f"{found[1]}:{found[2]}"

    def image(self, name: str) -> "Image | None":
        """A picture in RGBA; do not change it. "a.png#ff00ff" makes that colour transparent."""
        if keyed := re.fullmatch("(.*)#([0-9a-fA-F]{6})", name):
            return self.load(keyed[1], _decode_image, keyed[2])
        return self.load(name, _decode_image)

    def load(self, name: str, parse: Callable[..., T], *args: Hashable) -> T | None:
        """`parse(bytes, *args)`, kept until the file, or any that `parse` read, changes.

        If that fails, a problem is reported and the result is the last good one, or None.
        """
        key = (name.casefold(), name_of(parse), args)
        loaded = self._loaded.get(key) or self._loaded.setdefault(key, _Loaded(name, parse))
        if not loaded.fresh or loaded.parse is not parse:
            loaded.parse = parse
            self._parse(key, loaded)
        for outer in self._parsing:
            outer.read |= loaded.read
        value: T | None = loaded.value
        return value

    def _parse(self, key: tuple[str, str, tuple[Hashable, ...]], loaded: _Loaded) -> None:
        name, args = loaded.name, key[2]
        loaded.read, loaded.fresh, problems = {}, True, []
        self._parsing.append(loaded)
        try:
            loaded.value = loaded.parse(self.read(name), *args)
        except CAUGHT as error:
            problem = error.problem if isinstance(error, GraftwoodError) else explain(error)
            if problem.file is None or not (problem.mod or isinstance(error, GraftwoodError)):
                problem = Problem(
                    problem.message,
                    mod_of(name),
                    self.path(name) if self.exists(name) else None,
                    traceback=problem.traceback,
                )
            problems = [problem]
        finally:
            self._parsing.pop()
        loaded.failed = bool(problems)
        self._problems.find(("asset", key), problems)

    def _find(self, name: str) -> tuple[Files, str] | None:
        return self._own(self._stand_ins.get(name.casefold(), name)) or self._own(name)

    def _own(self, name: str) -> tuple[Files, str] | None:
        """The file of that name, whatever stands in for it."""
        files = self._sources.get(mod_of(name))
        path = files.find(name.partition(":")[2] if ":" in name else name) if files else None
        return (files, path) if files and path else None

    def _peek(self, name: str) -> bytes | None:
        found = self._find(name)
        data = found[0][found[1]] if found else None
        for loaded in self._parsing:
            loaded.read[name] = data
        return data

    def _unknown(self, name: str) -> str:
        mod = mod_of(name)
        if name.startswith("res://"):
            return f'there is no file "{name}". A file belongs to a mod: name it as mod:path.'
        if mod is not None and mod not in self._sources:
            return f'there is no file "{name}": the mod "{mod}" is not running. Enable it.'
        names = [
            f"{m}:{p}" if m else p
            for m, files in self._sources.items()
            for p in files
            if mod in (None, m)
        ]
        return f'there is no file "{name}".{suggest(name, names) or " Name it as mod:path."}'

    def _update(self, sources: Mapping[str | None, Files], stand_ins: Mapping[str, str]) -> None:
        edited = [
            f"{mod}:{path}" if mod else path
            for mod, files in self._sources.items()
            if (after := sources.get(mod, files)) is not files
            for path, data in files.items()
            if path.casefold().endswith(IMAGES) and after.get(path, data) != data
        ]
        for name in edited:  # so that a broken picture has a last good one, shown yet or not
            self.image(name)
        self._sources, self.version = sources, self.version + 1
        self._stand_ins = {name.casefold(): other for name, other in stand_ins.items()}
        stale = {
            key: loaded
            for key, loaded in self._loaded.items()
            if loaded.failed or any(self._peek(name) != data for name, data in loaded.read.items())
        }
        for loaded in stale.values():
            loaded.fresh = False
        for key, loaded in stale.items():
            if self.exists(loaded.name) and owner_of(loaded.parse) is None:
                self.load(loaded.name, loaded.parse, *key[2])
            else:
                self._problems.find(("asset", key), [])
