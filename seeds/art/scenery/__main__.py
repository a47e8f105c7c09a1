"""Remakes all scenery: run `python -m seeds.art.scenery` from the checkout."""

from itertools import chain
from pathlib import Path

from . import backdrop, board, buildings, cells, effects, icons, landmarks, panels, plants, tileset
from .export import Picture, publish

MODS = Path(__file__).resolve().parents[3] / "mods"
REMAKE = "Remake these files, and this page, with `python -m seeds.art.scenery`."

WORLD = """\
# Overworld art

Tiles and props in a 3/4 view: the point (x, y up, z away) is drawn at (16x, -16z - 16y).
{remake}

## Tiles

`tiles.png` is a grid of 16x16 tiles, 20 to a row, so tile = 20 * row + column.
`tiles.json` lists the drawn tiles as Aseprite frames, with a tag for each row.

| Name | Row | Tiles | Use |
|---|---|---|---|
| `grass` | 0 | 10 | Opaque, under all ground. 0 is plain; use 1-3 often and 4-9 rarely. |
| `bridge_ew`, `bridge_ns` | 1, 2 | 4 | Opaque. Far or left side, middle, other side, single. |
| `shadow` | 3 | 2 | On the ground at the foot of a face; on the ground east of a ledge. |
| `dirt`, `moss`, `flagstone` | 4, 5, 6 | 20 | Autotiles: path, shaded forest floor, yard. |
| `soil`, `ice`, `pit` | 7, 8, 9 | 20 | Autotiles: diggable soil, icy ground, chasm. |
| `rim` | 10 | 20 | Autotile on raised ground. A neighbour matches if it is at least as high. |
| `wall_top` | 11 | 20 | Opaque autotile. |
| `water_0` to `water_3` | 12 to 15 | 20 | Autotile with shores; four frames of 220 ms. |
| `cliff_top` | 16 | 4 | The uppermost face of a ledge, with turf. Left, middle, right, single. |
| `cliff`, `wall_face` | 17, 18 | 4 | Stackable faces, one unit high, in the same order. |

Autotiles are drawn over grass. The column is the sum of 1, 2, 4 and 8 for each matching neighbour
above, to the right, below and to the left on screen. Columns 16 to 19 mend the inner corners at
top right, bottom right, bottom left and top left: draw one on top where both neighbours beside
that corner match and the diagonal one does not.

## Files

Every prop is anchored at its bottom centre and includes its own shadow. `idle` clips loop.

{table}
"""

BATTLE = """\
# Battle art

The isometric board, its backdrop, effects, panels and icons.
{remake}

Cells are 40x20 diamonds: a step along a grid axis is (20, 10) or (-20, 10) pixels. Each floor
block has an earthy side below its diamond. Draw the blocks back to front, and only the board's
near edges keep theirs. Icons are anchored at the centre.

Each `cell_*` mod has its own `cell.png` and `cell.json` from the same command: a looping `idle`
clip of 40x40 frames, anchored at (20, 30). Fog is translucent and may be drawn over its occupant.

{table}
"""


def write_mod(name: str, page: str, pictures: list[Picture]) -> None:
    text = page.format(remake=REMAKE, table=publish(MODS / name, pictures))
    (MODS / name / "README.md").write_text(text, encoding="utf-8")


def main() -> None:
    props = chain(plants.pictures(), buildings.pictures(), landmarks.pictures())
    write_mod("art_world", WORLD, [tileset.atlas(), *props])
    clearing = Picture("backdrop", backdrop.clearing(), "The clearing's centre is (320, 205).")
    parts = chain(board.pictures(), effects.pictures(), panels.pictures(), icons.pictures())
    write_mod("art_battle", BATTLE, [clearing, *parts])
    publish(MODS, cells.pictures())


if __name__ == "__main__":
    main()
