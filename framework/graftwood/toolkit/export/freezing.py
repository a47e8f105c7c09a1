"""Tell PyInstaller what to gather. This runs in its process, as its spec file.

It follows imports, and a mod that comes later may import anything. So the standard library, NumPy,
Pillow and the engine go in whole, with what the engine imports of its other dependencies.
"""

import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder
from pathlib import Path

from packaging.utils import canonicalize_name
from PyInstaller.building.build_main import COLLECT, EXE, PYZ, Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata

from graftwood.toolkit.export.order import Order
from graftwood.toolkit.export.slimming import slim_binaries, slim_data

_NOT_FOR_GAMES = {"tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test"}
_TESTS = re.compile(r"\.(tests?|conftest|__main__|_?_pyinstaller|_\w+_tests)(\.|$)")
_WHOLE = ("graftwood", "numpy", "PIL", "pyglet", "fontTools.ttLib.tables", "OpenGL.platform")
"""The last three choose their own modules as they run."""
_BY_NAME = ("imgui_bundle.python_backends.pyglet_backend",)
_LOAD_BY_PATH = () if sys.platform == "linux" else ("imgui_bundle",)
_LEFT_OUT = (
    *("graftwood.templates", "graftwood.toolkit.export.freezing", "numpy.distutils"),
    *("imgui_bundle.demos_python", "imgui_bundle.demos_cpp", "OpenGL.GLUT", "OpenGL.Tk"),
    *("PIL._imagingtk", "PIL.ImageTk", "PIL._tkinter_finder", "zstandard._cffi"),
    *("numpy._core._simd", "pygments", "markdown_it", "mdurl"),
    # Python does the same as these compiled twins, or nothing that the engine uses needs them.
    *("fontTools.misc.bezierTools", "fontTools.varLib", "fontTools.feaLib", "fontTools.subset"),
    *("fontTools.cu2qu", "fontTools.qu2cu", "fontTools.pens.momentsPen"),
)
_FONTS = (
    "Roboto/Roboto-Regular.ttf",
    "Font_Awesome_6_Free-Solid-900.otf",
    "Inconsolata-Medium.ttf",
)


def freeze(folder: str) -> None:
    work = Path(folder)
    order = Order.read(work)
    owners = {
        top: set(map(canonicalize_name, names))
        for top, names in metadata.packages_distributions().items()
        if top.isidentifier() and top not in sys.stdlib_module_names
    }
    whole = [top for top, names in owners.items() if names.intersection(order.whole)]
    excluded = [top for top, names in owners.items() if names.isdisjoint(order.packages)]
    excluded += [*_NOT_FOR_GAMES, *(m for m in _LEFT_OUT if m.partition(".")[0] not in whole)]
    tops = (*sorted(sys.stdlib_module_names), *_WHOLE, *whole)
    wanted = [
        name for top in tops if top.partition(".")[0] not in excluded for name in _within(top)
    ]
    wanted += [name for package in order.packages for name in _loose_extensions(package)]
    barred = tuple(f"{name}." for name in excluded)
    data = [
        *collect_data_files("graftwood", excludes=["templates"]),
        *collect_data_files("graftwood", True, "templates/mods"),
        *collect_data_files("imgui_bundle", includes=[f"assets/fonts/{font}" for font in _FONTS]),
        *(each for top in whole for each in collect_data_files(top)),
        *(each for name in order.packages for each in copy_metadata(name)),
    ]
    found = Analysis(
        [str(work / "start.py")],
        hiddenimports=[m for m in (*wanted, *_BY_NAME) if not f"{m}.".startswith(barred)],
        excludes=excluded,
        datas=data,
        binaries=[each for top in (*whole, *_LOAD_BY_PATH) for each in collect_dynamic_libs(top)],
        module_collection_mode={"graftwood": "pyz+py"},  # for tracebacks, and for modders to read
    )
    binaries, data = slim_binaries(found.binaries, found.datas, work)
    packaged = re.compile(r"[\\/](site|dist)-packages[\\/]")
    loose = [path for _, path, kind in binaries if kind == "BINARY" and not packaged.search(path)]
    Order.report_libraries(work, [path for path in loose if not path.startswith(str(work))])
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        [("X utf8", None, "OPTION")] if sys.platform == "linux" else [],  # whatever the locale
        exclude_binaries=True,
        name=order.program,
        console=sys.platform != "win32",
        icon=str(work / "icon.ico") if sys.platform == "win32" else None,
    )
    COLLECT(program, binaries, slim_data(data, work, order.whole), name="game")


def _loose_extensions(package: str) -> list[str]:
    """Compiled modules at a package's top, which its other compiled code imports unseen."""
    tops = (file.name for file in metadata.files(package) or () if len(file.parts) == 1)
    return [name.partition(".")[0] for name in tops if name.endswith(tuple(EXTENSION_SUFFIXES))]


def _within(name: str) -> Iterator[str]:
    """A module and all below it, but for tests. Nothing is imported."""
    places = sys.path
    for part in name.split("."):
        spec = PathFinder.find_spec(part, places)
        if spec is None:  # it is for another system, or built in
            return
        places = list(spec.submodule_search_locations or ())
    yield name
    for place in places:
        yield from _below(place, name)


def _below(folder: str, package: str) -> Iterator[str]:
    for module in pkgutil.iter_modules([folder]):
        if not _TESTS.search(name := f"{package}.{module.name}"):
            yield name
            if module.ispkg:
                yield from _below(os.path.join(folder, module.name), name)
