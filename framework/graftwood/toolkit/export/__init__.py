"""Make a folder that plays a game on a machine with no Python, and is as moddable as ours."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from graftwood.base.files import TomlFile
from graftwood.base.problems import GraftwoodError
from graftwood.config import CONFIG_FILE
from graftwood.modding.sources.edition import Edition
from graftwood.modding.sources.files import FolderReader, windows_objection
from graftwood.modding.sources.user import title_of, user_folder_in
from graftwood.toolkit.export.destination import check_destination, deliver, write_record
from graftwood.toolkit.export.licences import write_licences
from graftwood.toolkit.export.order import Order
from graftwood.toolkit.export.packages import carried
from graftwood.toolkit.icon import ICON_FILE, read_icon
from graftwood.toolkit.project import Lineup
from graftwood.toolkit.shipped import TEMPLATES

_STAGES = {
    "Caching module dependency graph": "Gathering Python and the packages",
    "Looking for dynamic libraries": "Finding the libraries that they need",
    "Building PYZ because": "Making the program",
}
"""What PyInstaller prints as it starts on each, and what we call it."""


def refuse_early(game: Path, output: Path) -> None:
    """All that can be known to stop an export, before the slow part."""
    if find_spec("PyInstaller") is None:
        raise GraftwoodError(
            'exporting needs PyInstaller. Install Graftwood with its extra "export", or run: '
            "python -m pip install pyinstaller"
        )
    check_destination(game, output)


def export(game: Path, lineup: Lineup, output: Path, tell: Callable[[str], None]) -> int:
    """Write the mods of `lineup` with all that they need. Returns the size unpacked, in bytes."""
    mods = {e.manifest.id: e for e in lineup.editions} | lineup.chosen
    packages, named = carried(mods.values(), running=lineup.chosen)
    name = program_name(title_of(game))
    icon = game / ICON_FILE if (game / ICON_FILE).exists() else TEMPLATES / "mods/basic/sprout.png"
    picture = read_icon(icon, 256)
    output.parent.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(prefix="graftwood-", ignore_cleanup_errors=True) as scratch,
        TemporaryDirectory(prefix=".export-", dir=output.parent) as beside,
    ):
        work, draft = Path(scratch), Path(beside, "new", name)
        picture.save(work / "icon.ico")
        _freeze(Order(name, packages, named), work, draft, tell)
        tell("Copying the game and the licences")
        _copy_game(game, mods, draft)
        write_licences(draft / "licences", packages, Order.libraries(work))
        write_record(draft)
        tell("Checking the game with its own program")
        _try(draft / (f"{name}.exe" if sys.platform == "win32" else name), work)
        files = (path for path in draft.rglob("*") if path.is_file() and not path.is_symlink())
        size = sum(file.stat().st_size for file in files)
        check_destination(game, output)  # a minute has passed
        deliver(draft, output, Path(beside, "old"))
    return size


def program_name(title: str) -> str:
    """As much of the title as every system takes in a file's name."""
    name = " ".join(re.sub(r'[<>:"|?*\\/\x00-\x1f]', " ", title).split())[:50].strip(". -")
    own = ("", "mods", "scenes", "licences", "_internal", "license", ICON_FILE, CONFIG_FILE)
    return f"Play {name}".strip() if name.casefold() in own or windows_objection(name) else name


def _freeze(order: Order, work: Path, draft: Path, tell: Callable[[str], None]) -> None:
    """In a process of its own, as PyInstaller changes the one that it runs in."""
    command = [sys.executable, "-Pm", "PyInstaller", order.write(work)]
    command += ["--workpath", work / "build", "--distpath", work / "dist"]
    own = {"PYINSTALLER_CONFIG_DIR": str(work / "cache"), "PYTHONIOENCODING": "utf-8"}
    output, stages = work / "output.txt", dict(_STAGES)
    with (
        output.open("wb") as file,  # a pipe may be held open by something that it leaves running
        subprocess.Popen(
            list(map(str, command)),
            env=os.environ | own,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        ) as process,
    ):
        while process.poll() is None:
            time.sleep(0.2)
            said = output.read_text("utf-8", "replace")
            for sign in [sign for sign in stages if sign in said]:
                tell(stages.pop(sign))
    if process.returncode:
        said = "\n".join(output.read_text("utf-8", "replace").splitlines()[-20:])
        raise GraftwoodError(f"Nothing was exported. PyInstaller said:\n{said}")
    shutil.move(work / "dist/game", draft)


def _copy_game(game: Path, mods: dict[str, Edition], draft: Path) -> None:
    """Each mod becomes a folder, wherever it came from, so that a player can read and edit it."""
    files = {
        f"mods/{name}/{path}": data for name in mods for path, data in mods[name].files.items()
    }
    files |= {f"scenes/{path}": data for path, data in FolderReader(game / "scenes").read().items()}
    for path in (*game.glob(ICON_FILE), *game.glob("LICEN[CS]E*")):
        if path.is_file():
            files[path.name] = path.read_bytes()
    config = game / CONFIG_FILE
    tools = TomlFile(config.read_bytes(), str(config)).data if config.exists() else {}
    # The title says where saves go, so it must not follow the name of the player's folder.
    table = tools.get("tool", {}).get("graftwood", {}) | {"title": title_of(game)}
    files[CONFIG_FILE] = tomli_w.dumps({"tool": {"graftwood": table}}).encode()
    (draft / "mods").mkdir()
    for name, data in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)


def _try(program: Path, work: Path) -> None:
    result = subprocess.run(
        [program, "check"],
        env=os.environ | user_folder_in(work / "user"),
        cwd=program.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise GraftwoodError(
            f"Nothing was exported, as the game fails once it is:\n{result.stdout}{result.stderr}"
            'A mod must name each package that it imports, in its mod.toml: python = ["NAME"]'
        )
