"""Take out of an export what is of no use to a game, or would harm it on another machine."""

import os
import pickle
import re
import subprocess
import sys
from collections.abc import Container
from pathlib import Path

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the export, its source, and its kind."""

_THE_SYSTEMS = re.compile(
    r"lib(stdc\+\+|gcc_s|z|expat|bsd|md|X\w+|xcb[\w-]*|tinfo|ncursesw?|panelw?|readline|gdbm\w*"
    r"|mvec|nsl|tirpc|gssapi_krb5|krb5\w*|k5crypto|com_err|keyutils)\.so"
)
"""Drivers need the system's own version of the first few, and readline and gdbm are under the GPL.
The rest belong to the C library, or serve only the module `nis`."""

_GL_COPY = re.compile(r"lib(GLX|OpenGL|GLdispatch)-\w+\.so")
"""imgui-bundle's copies of the system's OpenGL loader, which are 14 MB of padding."""

_JUNK = re.compile(
    r"\.pyi$|\.dist-info/(?!METADATA)|^OpenGL/DLLS/|^babel/.*\.(py|txt)$|^numpy.*\.(lib|a)$"
)


def slim_binaries(
    binaries: list[Entry], data: list[Entry], work: Path
) -> tuple[list[Entry], list[Entry]]:
    if sys.platform != "linux":
        return binaries, data

    def is_needed(entry: Entry) -> bool:
        return not (_THE_SYSTEMS.match(entry[0]) or _GL_COPY.search(entry[0]))

    copies = {os.path.basename(name) for name, _, _ in binaries if _GL_COPY.search(name)}
    (work / "slim").mkdir()
    kept = []
    for number, (name, source, kind) in enumerate(filter(is_needed, binaries)):
        lighter = work / "slim" / str(number)
        if kind != "SYMLINK" and _strip(source, lighter):
            source = str(lighter)
        if name.startswith("imgui_bundle/_imgui_bundle"):
            lighter.write_bytes(_on_systems_gl(Path(source).read_bytes(), copies))
            source = str(lighter)
        kept.append((name, source, kind))
    return kept, list(filter(is_needed, data))


def _on_systems_gl(library: bytes, copies: set[str]) -> bytes:
    """With the names of the libraries that it needs changed to the one that the window uses."""
    for name in map(str.encode, copies):
        library = library.replace(name + b"\0", b"libGL.so.1".ljust(len(name) + 1, b"\0"))
    return library


def _strip(source: str, target: Path) -> bool:
    """False if the result cannot be trusted: `strip` is known to spoil some libraries of wheels."""
    done = subprocess.run(["strip", "--strip-unneeded", "-o", target, source], capture_output=True)
    if done.returncode or done.stderr:
        return False
    headers = subprocess.check_output(["objdump", "-p", target], env=os.environ | {"LC_ALL": "C"})
    segments = re.findall(rb"LOAD off +(\w+) vaddr (\w+)", headers)
    return not any((int(offset, 16) - int(address, 16)) % 4096 for offset, address in segments)


def slim_data(data: list[Entry], work: Path, whole: Container[str]) -> list[Entry]:
    data = [entry for entry in data if not _JUNK.search(entry[0].replace(os.sep, "/"))]
    if "babel" in whole:
        return data
    locales = {Path(e[0]).stem: e for e in data if Path(e[0]).parent == Path("babel/locale-data")}
    (work / "locales").mkdir()
    for code in locales.keys() - {"root", "en", "LICENSE"}:
        name, source, kind = locales[code]
        (work / "locales" / code).write_bytes(_own_name_only(code, Path(source), list(locales)))
        data[data.index(locales[code])] = name, str(work / "locales" / code), kind
    return data


def _own_name_only(code: str, file: Path, codes: list[str]) -> bytes:
    """Of Babel's 30 MB, the engine reads only what each language calls itself."""
    locale, language = pickle.loads(file.read_bytes()), code.partition("_")[0]
    related = [each.split("_") for each in codes if each.partition("_")[0] == language]
    parts = {part for each in related for part in each}
    kept = {
        key: {part: locale[key][part] for part in parts.intersection(locale[key])}
        for key in {"languages", "scripts", "territories", "variants"}.intersection(locale)
    }
    kept |= {key: locale[key] for key in {"locale_id", "plural_form"}.intersection(locale)}
    return pickle.dumps(kept)
