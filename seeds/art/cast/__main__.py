"""Redraw every sheet of the cast into the mods that ship them."""

from pathlib import Path

from . import bosses, crawlers, effects, emotes, folk, heroes, items, lurkers, portraits
from .sheet import write

MODS = Path(__file__).resolve().parents[3] / "mods"


def main() -> None:
    for source in (heroes, folk, crawlers, lurkers, emotes, effects, items, portraits):
        for name, sheet in source.sheets().items():
            write(sheet, MODS / "art_cast" / f"{name}.png")
    for name, sheet in bosses.sheets().items():
        write(sheet, MODS / f"{name}.png")


if __name__ == "__main__":
    main()
