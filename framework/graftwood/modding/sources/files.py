"""A mod version is an immutable map of path to bytes, whether it came from a folder or a zip."""

import os
import re
import sys
import time
import unicodedata
from collections.abc import ItemsView, Iterator, Mapping
from functools import cached_property
from pathlib import Path

from graftwood.base import limits
from graftwood.base.files import check_size, read_bytes
from graftwood.base.problems import GraftwoodError

_LEADS_ELSEWHERE = 0x20000000
"""The "name surrogate" bit of a reparse tag, which files kept in a cloud drive lack."""
_LITTER_NAMES = frozenset({"__pycache__", "__macosx", "thumbs.db", "desktop.ini", "4913"})
_LITTER_ENDS = (
    *("~", "#", ".pyc", ".swp", ".swo", ".swx", ".tmp", ".temp", ".bak", ".orig", ".rej"),
    *(".part", ".crdownload", ".crswap", ".kate-swp", "___jb_tmp___", "___jb_old___", ".egg-info"),
)


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is a cache, hidden, or left by an editor."""
    name = name.casefold()
    return name.startswith((".", "~$")) or name in _LITTER_NAMES or name.endswith(_LITTER_ENDS)


def is_link(path: Path | os.DirEntry[str]) -> bool:
    """A symbolic link, or a junction, which is the link that Windows lets every user make."""
    if sys.platform != "win32":
        return path.is_symlink()
    try:
        return bool(path.stat(follow_symlinks=False).st_reparse_tag & _LEADS_ELSEWHERE)
    except OSError:
        return False


def windows_objection(name: str) -> str:
    """What to tell the author of a file or folder that Windows cannot hold, or else nothing."""
    stem = name.partition(".")[0].rstrip(" ")
    if forbidden := re.search(r'[<>:"|?*\\\x00-\x1f]', name):
        reason = f"forbids {forbidden[0]!r} in a name"
    elif name.endswith((".", " ")):
        reason = "drops a dot or a space at the end of a name"
    elif re.fullmatch(r"(?i)con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]", stem):
        reason = f'keeps the name "{stem}" for a device, with any ending'
    else:
        return ""
    return f'"{name}" cannot be copied or unpacked on Windows, which {reason}. Rename it.'


class Files(Mapping[str, bytes]):
    """Paths use "/". `root` is where they lie, for messages, tracebacks and breakpoints."""

    def __init__(self, root: str, contents: Mapping[str, bytes]) -> None:
        self.root, self._contents = root, dict(sorted(contents.items()))

    def __getitem__(self, path: str) -> bytes:
        return self._contents[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._contents)

    def __len__(self) -> int:
        return len(self._contents)

    def items(self) -> ItemsView[str, bytes]:
        return self._contents.items()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Files) and (self.root, self._contents) == (
            other.root,
            other._contents,
        )

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {_fold(path): path for path in self._contents}

    def find(self, path: str) -> str | None:
        """The path meant, whatever its case, so that a mod works alike on every system."""
        return path if path in self._contents else self._folded.get(_fold(path))

    def find_module(self, stem: str) -> str | None:
        """The file or folder that importing "lib/helper" would mean, if imports ignored case."""
        folder = f"{_fold(stem)}/"
        inside = (path for folded, path in self._folded.items() if folded.startswith(folder))
        parts = next(inside, "").split("/")[: folder.count("/")]
        return self.find(f"{stem}.py") or "/".join(parts) or None

    def locate(self, path: str) -> str:
        return os.path.join(self.root, *path.split("/"))

    def within(self, folder: str) -> "Files":
        prefix = f"{folder}/"
        inner = {p.removeprefix(prefix): data for p, data in self.items() if p.startswith(prefix)}
        return Files(self.locate(folder), inner)


def _fold(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\\", "/")).casefold()


class FolderReader:
    """Reads one folder again and again, and skips the files that cannot have changed.

    That is judged by the change time, which no program can set. Windows keeps none, so there
    only files too large to be code are skipped.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.links: set[Path] = set()
        """Where the symbolic links in it lead."""
        self._known: dict[str, tuple[object, bytes]] = {}

    def read(self) -> Files:
        known: dict[str, tuple[object, bytes]] = {}
        self.links, total = set(), 0
        try:
            for path, entry in self._walk(str(self.folder), "", ()):
                try:
                    known[path] = read_file(entry.path, entry.stat(), self._known.get(path))
                except FileNotFoundError:
                    continue
                total += len(known[path][1])
                check_size(total, limits.MOD_BYTES, str(self.folder))
                if len(known) > limits.MOD_FILES:
                    raise GraftwoodError(
                        f"this holds more than {limits.MOD_FILES:,} files, which is the limit. "
                        "Move out what the game does not need.",
                        file=str(self.folder),
                    )
        except OSError as error:
            raise GraftwoodError(
                f"could not be read: {error.strerror}. Check its permissions, and save it again.",
                file=error.filename or str(self.folder),
            ) from None
        self._known = known
        return Files(str(self.folder), {path: data for path, (_, data) in known.items()})

    def _walk(
        self, folder: str, prefix: str, above: tuple[str, ...]
    ) -> Iterator[tuple[str, os.DirEntry[str]]]:
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not is_litter(entry.name)]
        except (FileNotFoundError, NotADirectoryError):
            return
        for entry in entries:
            chain = above
            if is_link(entry):
                target = os.path.realpath(entry.path)
                if target in above or Path(os.path.realpath(folder)).is_relative_to(target):
                    continue  # a loop
                self.links.add(Path(target))
                chain = (*above, target)
            if entry.is_dir():
                yield from self._walk(entry.path, f"{prefix}{entry.name}/", chain)
            elif entry.is_file():
                yield prefix + entry.name, entry


def read_file(
    path: str,
    stat: os.stat_result,
    known: tuple[object, bytes] | None,
    limit: int = limits.FILE_BYTES,
) -> tuple[object, bytes]:
    """A file's stamp and bytes. The stamp is None while another write could go unnoticed."""
    stamp = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    if known and known[0] == stamp:
        return known
    check_size(stat.st_size, limit, path)
    tick = 50_000_000 if stat.st_ctime_ns % 10_000_000 else 2_000_000_000
    settled = time.time_ns() - max(stat.st_ctime_ns, stat.st_mtime_ns) > tick
    data = read_bytes(path)
    trusted = settled and (os.name != "nt" or stat.st_size > limits.MEGABYTE)
    return stamp if trusted else None, known[1] if known and known[1] == data else data
