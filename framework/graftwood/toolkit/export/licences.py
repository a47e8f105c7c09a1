"""Gather the licences of all that an export carries."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from graftwood.base.problems import log

_NOTICE = re.compile(r"(?i)(.*[-_])?(licen[cs]e|copying|notice|copyright)(?!.*\.py[ci]?$)")
_ICON_FONT = "Copyright (c) Font Awesome. Under the SIL Open Font License 1.1, as in imgui-bundle."


def write_licences(folder: Path, packages: Iterable[str], libraries: list[Path]) -> None:
    """One file for each part, and README.txt, which lists them."""
    own = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        *Path(sys.base_prefix).glob("LICENSE*"),
    )
    parts = {f"Python {platform.python_version()}": _joined(own)}
    for each in map(metadata.distribution, (*packages, "pyinstaller")):  # it starts the program
        parts[f"{each.name} {each.version}"] = _of_package(each)
    parts["Font Awesome 6 Free"] = _ICON_FONT  # imgui-bundle has no notice for it
    parts |= {library.name: _of_library(library) for library in libraries}
    folder.mkdir()
    for name, text in parts.items():
        if text:
            (folder / f"{name}.txt").write_text(text, "utf-8")
    lines = [name if text else f"{name} (no licence was found)" for name, text in parts.items()]
    head = "This game carries the following. The licence of each is in the file of its name.\n"
    (folder / "README.txt").write_text("\n".join([head, *lines, ""]), "utf-8")
    if lacking := [name for name, text in parts.items() if not text]:
        log.warning("No licence was found for %s. Add each to licences/.", ", ".join(lacking))


def _joined(files: Iterable[Path]) -> str:
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file())
    return f"\n{'-' * 79}\n\n".join(dict.fromkeys(texts))


def _of_package(package: metadata.Distribution) -> str:
    files = [f for f in package.files or () if _NOTICE.match(f.name) or "licenses" in f.parts[:2]]
    stated = (package.metadata.get_all(key) for key in ("License-Expression", "License"))
    return _joined(Path(file.locate()) for file in files) or next(filter(None, stated), [""])[0]


def _of_library(file: Path) -> str:
    """Ask whichever installed it: conda, dpkg, or else Python's own installer."""
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if any(name.endswith(f"/{file.name}") or name == file.name for name in package["files"]):
            texts = Path(package.get("extracted_package_dir", ""), "info/licenses").rglob("*")
            return f"{package['name']}: {package.get('license', '')}\n\n{_joined(texts)}"
    if file.is_relative_to(sys.base_prefix) and sys.base_prefix != "/usr":
        return "This is part of Python. See its licence.\n"
    if not shutil.which("dpkg-query"):
        return ""
    found = subprocess.run(["dpkg-query", "-S", f"*/{file.name}"], capture_output=True, text=True)
    return _joined([Path("/usr/share/doc", found.stdout.partition(":")[0], "copyright")])
