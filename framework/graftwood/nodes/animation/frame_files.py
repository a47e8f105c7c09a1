"""A sheet made of one file for each frame, named by a pattern such as "mod:hero_*.png"."""

import re
from itertools import groupby
from weakref import WeakKeyDictionary

from graftwood.base.problems import GraftwoodError
from graftwood.modding.assets import Assets
from graftwood.nodes.animation.sheets import DEFAULT, Cel, Clip, Sheet, track_of
from graftwood.scene.names import mod_of

_known: WeakKeyDictionary[Assets, dict[str, tuple[int, Sheet]]] = WeakKeyDictionary()


def sheet_of_files(assets: Assets, pattern: str) -> Sheet:
    """What `*` stands for names the clip and then numbers the frame: "walk_2" or "walk/02".

    When its mod is removed the last sheet stays, as any asset's last good version does.
    """
    sheets = _known.setdefault(assets, {})
    version, sheet = sheets.get(pattern, (-1, None))
    if sheet is None or (version != assets.version and mod_of(pattern) in assets._sources_):
        sheets[pattern] = assets.version, (sheet := _gather(assets, pattern))
    return sheet


def _gather(assets: Assets, pattern: str) -> Sheet:
    mod, colon, path = pattern.rpartition(":")
    before, _, after = map(re.escape, path.replace("\\", "/").partition("*"))
    form = re.compile(rf"{before}(.*?)[-_ ./(]*(\d*)\)?{after}", re.I)
    matches = filter(None, map(form.fullmatch, assets._sources_.get(mod_of(pattern)) or ()))
    frames = sorted((m[1].strip("-_ ./") or DEFAULT, int(m[2] or 0), m[0]) for m in matches)
    if not frames:
        raise GraftwoodError(
            f'no file matches "{pattern}". Check the name, and that it has one * and its mod runs.'
        )
    cels = []
    for _, _, file in frames:
        image = assets.image(name := mod + colon + file)
        size = image.size if image else (16, 16)
        cels.append(Cel((0, 0, *size), (0, 0), size, texture=name))
    clips = groupby(range(len(frames)), lambda cel: frames[cel][0])
    return Sheet("", tuple(cels), {name: track_of(Clip(tuple(some))) for name, some in clips})
