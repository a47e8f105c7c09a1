"""A game's settings: `[tool.graftwood]` in its `pyproject.toml`, which it need not have."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from graftwood.base import limits
from graftwood.base.files import TomlFile, check_size, read_bytes
from graftwood.base.problems import GraftwoodError, nearest
from graftwood.scenefile.document import scene_name
from graftwood.scenefile.tables import Table

CONFIG_FILE = "pyproject.toml"


@dataclass(frozen=True)
class Config:
    title: str
    main_scene: str = "main"
    window: tuple[int, int] = (1280, 720)
    viewport: tuple[int, int] = (1280, 720)
    """The size of the game's own picture, which is scaled to fill the window."""
    background: str = "#1b1b24"
    hang_seconds: float = 2.0
    rewind_megabytes: float = 128.0
    disabled: tuple[str, ...] = ()
    input: dict[str, tuple[str, ...]] = field(default_factory=dict)
    settings: dict[str, Table] = field(default_factory=dict, compare=False)
    source: bytes = field(default=b"", repr=False)
    texture_filter: str = "nearest"
    title_scene: str = ""
    """Where a player starts, while its mod is there. Tests and tools start at `main_scene`."""


def read_config(folder: Path, last: Config | None = None) -> Config:
    """Returns `last` itself if the file is as it was."""
    path = folder / CONFIG_FILE
    try:
        check_size(path.stat().st_size, limits.TOML_BYTES, str(path))
        data = read_bytes(path)
    except FileNotFoundError:
        data = b""
    except OSError as error:
        raise GraftwoodError(
            f"could not be read: {error.strerror}. Check its permissions.", file=str(path)
        ) from None
    if last is not None and last.source == data:
        return last
    toml = TomlFile(data, str(path))
    tools = Table.of(toml).table("tool")
    for name in tools.values if "graftwood" not in tools.values else ():
        if nearest(name, ["graftwood"]) and len(name) > 6:
            raise tools.error(f"[tool.{name}] is not read. Did you mean [tool.graftwood]?", name)
    table = tools.table("graftwood")
    table.only([name for name in Config.__dataclass_fields__ if name != "source"])
    window = _size(table, "window", Config.window)
    background = table.get("background", str, Config.background)
    if not re.fullmatch("#[0-9a-fA-F]{6}", background):
        raise table.error('"background" must be a colour such as "#203040".', "background")
    texture_filter = table.get("texture_filter", str, Config.texture_filter)
    if texture_filter not in ("nearest", "linear"):
        raise table.error('"texture_filter" must be "nearest" or "linear".', "texture_filter")
    return Config(
        table.get("title", str, folder.name),
        scene_name(table.get("main_scene", str, Config.main_scene)),
        window,
        _size(table, "viewport", window),
        background,
        _amount(table, "hang_seconds", Config.hang_seconds),
        _amount(table, "rewind_megabytes", Config.rewind_megabytes),
        table.texts("disabled"),
        table.actions(),
        {mod: table.table("settings").table(mod) for mod in table.table("settings").values},
        data,
        texture_filter,
        title_scene=scene_name(table.get("title_scene", str, "")),
    )


def _size(table: Table, key: str, default: tuple[int, int]) -> tuple[int, int]:
    size = table.values.get(key, default)
    is_pair = isinstance(size, list | tuple) and len(size) == 2
    if is_pair and all(type(n) in (int, float) and 1 <= n <= 16384 and n % 1 == 0 for n in size):
        return int(size[0]), int(size[1])
    raise table.error(f'"{key}" must be a width and a height in pixels, such as [1280, 720].', key)


def _amount(table: Table, key: str, default: float) -> float:
    amount = table.values.get(key, default)
    if type(amount) not in (int, float) or not 0 <= amount <= 1e6:
        raise table.error(f'"{key}" must be a number, 0 or more.', key)
    return float(amount)
