"""Write clips as a PNG and a JSON file in Aseprite's export format, which the engine reads."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from .pixels import Picture, blank

Clip = Sequence[tuple[Picture, int]]  # frames, each with its milliseconds
Sheet = Mapping[str, Clip]

# These clips play once and hold their last frame. The others loop.
ONCE = frozenset(
    [
        "jump",
        "strike",
        "throw",
        "cast",
        "wake",
        "calm",
        "windup",
        "attack",
        "leap",
        "toss",
        "slash_ready",
        "slash",
        "throw_ready",
        "catch",
        "alert",
        "question",
        "shatter",
    ]
)


def write(sheet: Sheet, path: Path) -> None:
    """Write `path`, one clip to a row. A sheet of several frames also gets its JSON."""
    width, height = next(iter(sheet.values()))[0][0].size
    image = blank(width * max(map(len, sheet.values())), height * len(sheet))
    size = {"w": width, "h": height}
    frames: list[object] = []
    tags: list[object] = []
    for row, (name, clip) in enumerate(sheet.items()):
        first = len(frames)
        tag = {"name": name, "from": first, "to": first + len(clip) - 1, "direction": "forward"}
        tags.append(tag | {"repeat": "1"} if name in ONCE else tag)
        for column, (picture, duration) in enumerate(clip):
            if picture.size != (width, height):
                raise ValueError(f"{path.name}: make each frame of {name} {width}x{height}")
            image.paste(picture, (column * width, row * height))
            frames.append(
                {
                    "filename": f"{name} {column}",
                    "frame": {"x": column * width, "y": row * height} | size,
                    "rotated": False,
                    "trimmed": False,
                    "spriteSourceSize": {"x": 0, "y": 0} | size,
                    "sourceSize": size,
                    "duration": duration,
                }
            )
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)
    if len(frames) > 1:
        meta = {
            "image": path.name,
            "format": "RGBA8888",
            "size": {"w": image.width, "h": image.height},
            "scale": "1",
            "frameTags": tags,
        }
        text = json.dumps({"frames": frames, "meta": meta}, separators=(",", ":"))
        path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


def still(picture: Picture) -> Sheet:
    return {"idle": [(picture, 1000)]}
