"""Files that mods show and play, named "mod:path". With no mod, the file is under `scenes/`."""

import base64
import io
import posixpath
import re
import warnings
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, overload

import numpy as np

from graftwood.base import limits
from graftwood.base.faults import CAUGHT, callers, explain, problem_in
from graftwood.base.ownership import name_of, owner_of
from graftwood.base.problems import GraftwoodError, Problem, ProblemLog, suggest
from graftwood.modding.sources.files import Files
from graftwood.modding.svg import is_svg, read_svg
from graftwood.scene.names import mod_of

if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
"""Read at each edit, used or not. An SVG is not: it may be only the source of a mod's art."""
_INLINE = re.compile(r"data:image/\w+;base64,")


def unreadable(data: bytes, otherwise: str) -> str:
    """Why a reader refused these bytes: a cause that any kind of file can have, or `otherwise`."""
    if not data:
        return "this file is empty. Save or copy it again."
    if data.startswith(b"version https://git-lfs"):
        return "this is a Git LFS pointer, not the file itself. Run `git lfs pull`."
    return otherwise


def open_image(data: bytes, *, whole: bool = True) -> "Image":
    """Without `whole`, only its header is read, which gives its size."""
    import PIL.Image

    if is_svg(data):
        return read_svg(data)
    size = "is too large"
    try:
        with warnings.catch_warnings(action="ignore", category=PIL.Image.DecompressionBombWarning):
            image = PIL.Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "BMP", "WEBP"])
        if image.width * image.height <= limits.PICTURE_PIXELS:
            return _as_rgba(image) if whole else image
        size = f"is {image.width:,} by {image.height:,} pixels"
    except PIL.Image.DecompressionBombError:
        pass
    except PIL.UnidentifiedImageError:
        message = "this is not a whole picture in PNG, JPEG, GIF, BMP or WebP. Save it as a PNG."
        raise GraftwoodError(unreadable(data, message)) from None
    except Exception:
        raise GraftwoodError("this is not a whole picture. Save it again as a PNG.") from None
    raise GraftwoodError(
        f"this picture {size}, and the limit is {limits.PICTURE_PIXELS:,} pixels in all. Make it "
        "smaller, or cut it up.",
        code="limit",
    )


def _as_rgba(image: "Image") -> "Image":
    """Pillow clips 16-bit greys to white, and leaves a 16-bit transparent colour unscaled."""
    import PIL.Image

    clear = image.info.get("transparency")
    if image.mode.startswith("I"):
        deep = np.asarray(image)
        image = PIL.Image.fromarray((deep >> 8).astype(np.uint8))
        if clear is not None:
            image.putalpha(PIL.Image.fromarray(deep != clear))
    elif isinstance(clear, tuple) and any(t[3] == "RGB;16B" for t in getattr(image, "tile", ())):
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    return image.convert("RGBA")


def _decode_image(data: bytes, clear: str = "") -> "Image":
    import PIL.Image

    picture = open_image(data)
    if not clear:
        return picture
    pixels = np.array(picture)
    pixels[(pixels[..., :3] == tuple(bytes.fromhex(clear))).all(axis=-1)] = 0
    return PIL.Image.fromarray(pixels)


def inline_name(image: "Image", kind: str) -> str:
    """A texture's name that holds the picture itself, for one that is no file of a running mod."""
    buffer = io.BytesIO()
    image.save(buffer, kind, quality=88)
    return f"data:image/{kind};base64,{base64.b64encode(buffer.getvalue()).decode()}"


@lru_cache(256)
def inline_image(name: str) -> "Image | None":
    try:
        head = _INLINE.match(name)
        return open_image(base64.b64decode(name[head.end() :])) if head else None
    except (ValueError, GraftwoodError):
        return None


def _no_reader(data: bytes) -> None:
    raise GraftwoodError(
        "no running mod reads files with this ending. Enable the one that does, declare it under "
        "[asset_formats] in mod.toml, or give assets.load() a function to read it with."
    )


@dataclass
class _Loaded:
    name: str
    parse: Callable[..., Any]
    value: Any = None
    read: dict[str, bytes | None] = field(default_factory=dict)
    """Every file that parsing asked for, as it was then."""
    fresh: bool = False
    failed: bool = False
    asked_at: Problem | None = None
    """The line of mod code that first asked for it, if it was missing."""


class Assets:
    """`game.assets`. Names ignore case, and patches may stand other files in for them."""

    def __init__(self, problems: ProblemLog) -> None:
        self.version = 0
        """Goes up whenever a file may have changed."""
        self._problems = problems
        self._sources_: Mapping[str | None, Files] = {}
        self._readers: Mapping[str, Callable[[bytes], Any]] = {}
        self._stand_ins: dict[str, str] = {}
        self._loaded_: dict[tuple[str, str, tuple[Hashable, ...]], _Loaded] = {}
        self._parsing: list[_Loaded] = []

    def exists(self, name: str) -> bool:
        """Whether there is a file of that name."""
        return self._peek(name) is not None

    def read(self, name: str) -> bytes:
        """The bytes of a file. Raises if there is none."""
        if (data := self._peek(name)) is None:
            raise GraftwoodError(self._unknown_(name))
        return data

    def path(self, name: str) -> str:
        """Where the file lies, for messages. It may be inside a zip."""
        found = self._find(name)
        return found[0].locate(found[1]) if found else name

    def join(self, name: str, relative: str) -> str:
        """The name of a file that the file `name` refers to. "../caves/a.png" is "caves:a.png"."""
        if mod_of(relative) in self._sources_ and ":" in relative:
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
        if _INLINE.match(name):
            return inline_image(name)
        if keyed := re.fullmatch("(.*)#([0-9a-fA-F]{6})", name):
            return self.load(keyed[1], _decode_image, keyed[2])
        return self.load(name, _decode_image)

    @overload
    def load(self, name: str) -> Any: ...
    @overload
    def load(self, name: str, parse: Callable[..., T], *args: Hashable) -> T | None: ...
    def load(self, name: str, parse: Callable[..., Any] | None = None, *args: Hashable) -> Any:
        """`parse(bytes, *args)`, kept until the file, or any that `parse` read, changes.

        With no `parse`, the file is read by the mod whose `[asset_formats]` has its ending. If
        reading fails, a problem is reported and the result is the last good one, or None.
        """
        parse = parse or self._reader_for_(name) or _no_reader
        key = (name.casefold(), name_of(parse), args)
        loaded = self._loaded_.get(key) or self._loaded_.setdefault(key, _Loaded(name, parse))
        if not loaded.fresh or loaded.parse is not parse:
            loaded.parse = parse
            self._parse_(key, loaded)
        for outer in self._parsing:
            outer.read |= loaded.read
        return loaded.value

    def _reader_for_(self, name: str) -> Callable[[bytes], Any] | None:
        endings = [ending for ending in self._readers if name.casefold().endswith(ending)]
        return self._readers[max(endings, key=len)] if endings else None

    def _parse_(self, key: tuple[str, str, tuple[Hashable, ...]], loaded: _Loaded) -> None:
        name, args = loaded.name, key[2]
        loaded.read, loaded.fresh, problems = {}, True, []
        self._parsing.append(loaded)
        try:
            loaded.value = loaded.parse(self.read(name), *args)
        except CAUGHT as error:
            problem = error.problem if isinstance(error, GraftwoodError) else explain(error)
            if problem.file is None or not (problem.mod or isinstance(error, GraftwoodError)):
                is_absent = not self.exists(name)
                problem = replace(
                    problem,
                    mod=mod_of(name),
                    file=None if is_absent else self.path(name),
                    line=None,
                    code=problem.code if is_absent or problem.code == "limit" else "bad-file",
                )
                if is_absent:
                    at = loaded.asked_at = loaded.asked_at or problem_in(callers(), "", "")
                    problem = replace(
                        problem, mod=at.mod or problem.mod, file=at.file, line=at.line
                    )
            elif not isinstance(error, GraftwoodError):
                problem = replace(problem, message=f'{problem.message} (While reading "{name}".)')
            problems = [problem]
        finally:
            self._parsing.pop()
        loaded.failed = bool(problems)
        self._problems.find(("asset", key), problems)

    def _find(self, name: str) -> tuple[Files, str] | None:
        return self._own_(self._stand_ins.get(name.casefold(), name)) or self._own_(name)

    def _own_(self, name: str) -> tuple[Files, str] | None:
        """The file of that name, whatever stands in for it."""
        files = self._sources_.get(mod_of(name))
        path = files.find(name.partition(":")[2] if ":" in name else name) if files else None
        return (files, path) if files and path else None

    def _peek(self, name: str) -> bytes | None:
        found = self._find(name)
        data = found[0][found[1]] if found else None
        for loaded in self._parsing:
            loaded.read[name] = data
        return data

    def _unknown_(self, name: str, place: Problem | None = None) -> Problem:
        """The problem that there is no such file, at the `place` that names it."""
        mod, place = mod_of(name), place or Problem("", code="")
        is_away = mod is not None and mod not in self._sources_ and not name.startswith("res://")
        code, subject = ("mod-not-running", mod or "") if is_away else ("unknown-asset", "")
        return replace(place, message=self._why_unknown(name), code=code, subject=subject)

    def _why_unknown(self, name: str) -> str:
        mod = mod_of(name)
        if name.startswith("res://"):
            return f'there is no file "{name}". A file belongs to a mod: name it as mod:path.'
        if mod is not None and mod not in self._sources_:
            return f'there is no file "{name}": the mod "{mod}" is not running. Enable it.'
        names = [
            f"{m}:{p}" if m else p
            for m, files in self._sources_.items()
            for p in files
            if mod in (None, m)
        ]
        return f'there is no file "{name}".{suggest(name, names) or " Name it as mod:path."}'

    def _update_(
        self,
        sources: Mapping[str | None, Files],
        stand_ins: Mapping[str, str],
        readers: Mapping[str, Callable[[bytes], Any]],
    ) -> None:
        edited = [
            f"{mod}:{path}" if mod else path
            for mod, files in self._sources_.items()
            if (after := sources.get(mod, files)) is not files
            for path, data in files.items()
            if path.casefold().endswith((*IMAGES, *readers)) and after.get(path, data) != data
        ]
        self._readers = readers
        for name in edited:  # so that a broken file has a last good one, used yet or not
            self.load(name, self._reader_for_(name) or _decode_image)
        self._sources_, self.version = sources, self.version + 1
        self._stand_ins = {name.casefold(): other for name, other in stand_ins.items()}
        stale = {
            key: loaded
            for key, loaded in self._loaded_.items()
            if loaded.failed or any(self._peek(name) != data for name, data in loaded.read.items())
        }
        for loaded in stale.values():
            loaded.fresh = False
        for key, loaded in stale.items():
            if self.exists(loaded.name) and owner_of(loaded.parse) is None:
                self.load(loaded.name, loaded.parse, *key[2])
            else:
                self._problems.find(("asset", key), [])
        for name in filter(self._reader_for_, edited):
            self.load(name)
