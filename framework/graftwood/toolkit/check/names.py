"""Names of files that work here, and would not on someone else's machine."""

from collections.abc import Iterator

from graftwood.base.problems import Problem
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.files import Files, windows_objection
from graftwood.modding.sources.manifest import MANIFEST_FILE


def name_problems(own: Files, editions: list[Edition]) -> Iterator[Problem]:
    yield from _in_files(own, None)
    for edition in editions:
        mod, files = edition.manifest.id, edition.files
        yield from _in_files(files, mod)
        folder = files.root.replace("\\", "/").rpartition("/")[2]
        for name in {mod, folder}:  # a bundle names the folder after the id
            if message := windows_objection(name):
                file = files.locate(files.find(MANIFEST_FILE) or MANIFEST_FILE)
                yield Problem(message, mod, file, code="bad-name", warning=True)


def _in_files(files: Files, mod: str | None) -> Iterator[Problem]:
    seen: set[str] = set()
    for path in files:
        parts = path.split("/")
        for depth, name in enumerate(parts, 1):
            if (message := windows_objection(name)) and (at := "/".join(parts[:depth])) not in seen:
                seen.add(at)
                yield Problem(message, mod, files.locate(at), code="bad-name", warning=True)
        if mod and parts[-1].casefold() == "__init__.py" != parts[-1]:
            message = f'"{parts[-1]}" is never run. Name it "__init__.py", in lower case.'
            yield Problem(message, mod, files.locate(path), code="wrong-case", warning=True)
