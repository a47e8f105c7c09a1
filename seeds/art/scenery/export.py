"""Writes pictures as PNG files with Aseprite JSON, and tabulates them for a README."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from .canvas import Canvas


@dataclass(frozen=True)
class Picture:
    """One PNG: a still, or named clips of equal frames laid out `columns` to a row."""

    name: str
    art: Canvas | Mapping[str, Sequence[Canvas]]
    note: str = ""
    ms: int = 100
    columns: int = 0  # 0 puts every frame in one row

    def save(self, folder: Path) -> None:
        path = folder / f"{self.name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(self.art, Canvas):
            self.art.image().save(path, optimize=True)
            return
        frames = [frame for clip in self.art.values() for frame in clip]
        w, h = frames[0].width, frames[0].height
        columns = self.columns or len(frames)
        sheet = Image.new("RGBA", (columns * w, -(-len(frames) // columns) * h))
        entries: list[dict[str, object]] = []
        tags = []
        for name, clip in self.art.items():
            first = len(entries)
            tags.append(
                {"name": name, "from": first, "to": first + len(clip) - 1, "direction": "forward"}
            )
            for index, frame in enumerate(clip, first):
                x, y = index % columns * w, index // columns * h
                sheet.paste(frame.image(), (x, y))
                entries.append(
                    {
                        "filename": f"{name} {index - first}",
                        "frame": {"x": x, "y": y, "w": w, "h": h},
                        "rotated": False,
                        "trimmed": False,
                        "spriteSourceSize": {"x": 0, "y": 0, "w": w, "h": h},
                        "sourceSize": {"w": w, "h": h},
                        "duration": self.ms,
                    }
                )
        sheet.save(path, optimize=True)
        meta = {
            "image": path.name,
            "format": "RGBA8888",
            "size": {"w": sheet.width, "h": sheet.height},
            "scale": "1",
            "frameTags": tags,
        }
        text = json.dumps({"frames": entries, "meta": meta}, separators=(",", ":"))
        path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")

    def row(self) -> str:
        if isinstance(self.art, Canvas):
            return f"| `{self.name}.png` | {self.art.width}x{self.art.height} | | {self.note} |"
        first = next(iter(self.art.values()))[0]
        clips = ", ".join(f"`{name}` ({len(clip)})" for name, clip in self.art.items())
        return (
            f"| `{self.name}.png`, `.json` | {first.width}x{first.height} | {clips} | {self.note} |"
        )


def publish(folder: Path, pictures: Iterable[Picture]) -> str:
    """Save the pictures and return their Markdown table."""
    rows = ["| File | Frame | Clips (frames) | Notes |", "|---|---|---|---|"]
    for picture in pictures:
        picture.save(folder)
        rows.append(picture.row())
    return "\n".join(rows)
