"""Writes pictures as PNG files with Aseprite JSON, and tabulates them for a README."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from seeds.art.cast.sheet import write

from .canvas import Canvas


@dataclass(frozen=True)
class Picture:
    """One PNG: a still, or named clips of equal frames with one clip to a row."""

    name: str
    art: Canvas | Mapping[str, Sequence[Canvas]]
    note: str = ""
    ms: int = 100
    loops: bool = True

    def save(self, folder: Path) -> None:
        path = folder / f"{self.name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(self.art, Canvas):
            self.art.image().save(path, optimize=True)
            return
        clips = self.art.items()
        write({name: [(frame.image(), self.ms) for frame in clip] for name, clip in clips}, path)
        if not self.loops:
            index = path.with_suffix(".json")
            data = json.loads(index.read_text(encoding="utf-8"))
            for tag in data["meta"]["frameTags"]:
                tag["repeat"] = "1"
            index.write_text(json.dumps(data, separators=(",", ":")) + "\n", encoding="utf-8")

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
