"""Pose a creature that crawls, flies or hops, and give each the clips that behaviours ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .faces import Face
from .marks import DUST, GLINT, RUSH, SWEAT, Mark
from .pixels import Canvas, Picture, Point, add, grid, outlined, part, squashed
from .sheet import Sheet

Leg = tuple[Point, Point, Point]  # hip, knee, foot
GAIT = ((1, 0), (0, 0), (-1, 0), (0, -2))  # one foot's cycle; its neighbours are half a cycle on


@dataclass(frozen=True)
class Act:
    """One frame's pose, as offsets in pixels from standing still."""

    body: Point = (0, 0)
    head: Point = (0, 0)
    squash: int = 0
    step: int | None = None  # place in the gait
    eyes: str = "open"
    mouth: str = "rest"
    flap: int = 0
    back: bool = False
    marks: tuple[Mark, ...] = ()


Acts = Mapping[str, Sequence[tuple[Act, int]]]


@dataclass(frozen=True)
class Critter:
    body: str
    body_at: Point
    head: str
    head_back: str
    head_at: Point
    face: Face
    legs: tuple[Leg, ...] = ()
    leg_colour: str = "#"
    feelers: tuple[tuple[Point, ...], ...] = ()  # lines from the middle of the head
    wings: tuple[str, ...] = ()
    wings_at: Point = (0, 0)

    def sheet(self, acts: Acts) -> Sheet:
        return {name: [(self.draw(act), ms) for act, ms in clip] for name, clip in acts.items()}

    def draw(self, act: Act) -> Picture:
        canvas = Canvas(32)
        for index, (hip, knee, foot) in enumerate(self.legs):
            step = (0, 0) if act.step is None else GAIT[(act.step + 2 * index) % len(GAIT)]
            knee = add(knee, (act.body[0] // 2 + step[0], step[1] // 2))
            canvas.line([add(hip, act.body), knee, add(foot, step)], self.leg_colour)
        if self.wings:
            canvas.put(part(self.wings[act.flap % len(self.wings)]), add(self.wings_at, act.body))
        if act.back:
            self._head(canvas, act, grid(self.head_back), (-2, -2))
        canvas.put(outlined(squashed(grid(self.body), act.squash)), add(self.body_at, act.body))
        if not act.back:
            self._head(canvas, act, self.face.on(self.head, act.eyes, act.mouth), (0, 0))
        for picture, centre in act.marks:
            canvas.put(picture, centre)
        return canvas.frame()

    def _head(self, canvas: Canvas, act: Act, head: Picture, shift: Point) -> None:
        centre = add(add(self.head_at, shift), add(act.body, act.head))
        for feeler in self.feelers:
            canvas.line([add(centre, point) for point in feeler])
        canvas.put(outlined(head), centre)


REST = [(Act(), 380), (Act(head=(0, 1), squash=1), 380)]
CRAWL = [Act(body=(0, -(step % 2)), head=(0, step // 2), step=step) for step in range(4)]
CROSS = Act(eyes="angry", mouth="open")
OUCH = Act(eyes="hurt", mouth="open")
CRAWLER: Acts = {
    "idle": [*REST, *REST, (Act(eyes="shut"), 120)],
    "walk": [(act, 110) for act in CRAWL],
    "idle_back": [(replace(act, back=True), ms) for act, ms in REST],
    "walk_back": [(replace(act, back=True), 110) for act in CRAWL],
    "chase": [
        (replace(act, eyes="angry", mouth="open", marks=((DUST, (-12 - i // 2, -2 - i)),)), 65)
        for i, act in enumerate(CRAWL)
    ],
    "hurt": [
        (replace(OUCH, body=(-1, -1), head=(-1, -2), step=3, marks=((SWEAT, (-6, -21)),)), 140),
        (replace(OUCH, head=(-1, 1), squash=1, step=1, marks=((SWEAT, (-9, -19)),)), 140),
    ],
    "windup": [
        (replace(CROSS, body=(-1, 0), head=(-1, 1), mouth="rest", squash=1), 100),
        (replace(CROSS, body=(-2, 1), head=(-1, 0), squash=1, marks=((GLINT, (11, -19)),)), 150),
    ],
    "attack": [
        (replace(CROSS, body=(1, -1), head=(1, -2), step=3, marks=((RUSH, (-13, -14)),)), 110),
        (replace(CROSS, body=(1, 0), head=(1, 0), step=0), 110),
        (replace(CROSS, head=(0, 1), mouth="rest", squash=1), 160),
    ],
}
