"""Pose a two-legged character from its parts, so that one set of moves serves all the folk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .faces import Face
from .marks import Mark
from .pixels import Canvas, Picture, Point, add, grid, mirrored, outlined, part, turned
from .sheet import Sheet


@dataclass(frozen=True)
class Pose:
    """Offsets in pixels. `lead` is the limb on the side it faces, and `rear` the other."""

    body: Point = (0, 0)
    head: Point = (0, 0)
    lead: Point = (2, 3)  # hands, from the shoulders
    rear: Point = (-1, 3)
    lead_foot: Point = (0, 0)
    rear_foot: Point = (0, 0)
    eyes: str = "open"
    mouth: str = "rest"
    tool: int | None = None  # degrees clockwise from upright; None holds it as usual
    empty_handed: bool = False
    sway: int = 0  # of the feelers' tips
    flap: int = 0  # which picture of the pack
    back: bool = False
    lying: bool = False
    marks: tuple[Mark, ...] = ()


Moves = Mapping[str, Sequence[tuple[Pose, int]]]


@dataclass(frozen=True)
class Tool:
    picture: str  # upright
    grip: Point
    carried: int | None = None  # its angle when not in use; None puts it away


@dataclass(frozen=True)
class Biped:
    head: str
    face: Face
    torso: str
    boot: str
    hand: str
    sleeve: str  # a colour letter
    head_back: str = ""  # only for those who turn their backs
    torso_back: str = ""
    pack: tuple[str, ...] = ()  # wings, shell or scarf
    pack_at: Point = (-4, 0)  # from the middle of the torso
    pack_back: tuple[str, ...] = ()
    pack_back_at: Point = (-1, 0)
    feelers: tuple[tuple[Point, ...], ...] = ()  # lines from the middle of the head
    feeler_tip: str = ""
    tool: Tool | None = None
    leg: int = 3  # height of the torso above the ground
    trousers: str = "#"
    knee: int = 0
    stance: int = 2
    shoulder: Point = (3, -2)
    neck: Point = (0, 0)
    arm_width: int = 1
    reach: float = 1  # scales the offsets of hands and feet
    size: int = 32

    def sheet(self, moves: Moves) -> Sheet:
        return {name: [(self.draw(pose), ms) for pose, ms in clip] for name, clip in moves.items()}

    def draw(self, pose: Pose) -> Picture:
        canvas = Canvas(self.size)
        torso = part(self.torso_back if pose.back else self.torso)
        chest = add(pose.body, (0, -self.leg - torso.height // 2))
        if pose.back:
            head = part(self.head_back)
        else:
            head = outlined(self.face.on(self.head, pose.eyes, pose.mouth))
        brow = add(add(chest, pose.head), self.neck)
        brow = add(brow, (0, 2 - torso.height // 2 - (head.height + 1) // 2))

        if self.pack and not pose.back and not pose.lying:
            canvas.put(part(self.pack[pose.flap % len(self.pack)]), add(chest, self.pack_at))
        self._leg(canvas, pose, self.stance, pose.lead_foot)
        self._leg(canvas, pose, -self.stance, pose.rear_foot)
        raised = pose.lead[1] < -1
        if pose.back or raised:
            self._arm(canvas, pose, chest, lead=True)
        if pose.back:
            self._arm(canvas, pose, chest, lead=False)
        canvas.put(torso, chest)
        self._feelers(canvas, brow, pose.sway)
        canvas.put(head, brow)
        if not pose.back:
            self._arm(canvas, pose, chest, lead=False)
            if not raised:
                self._arm(canvas, pose, chest, lead=True)
        elif self.pack_back:
            pack = self.pack_back[pose.flap % len(self.pack_back)]
            canvas.put(part(pack), add(chest, self.pack_back_at))
        if pose.lying:
            upright, canvas = canvas.picture, Canvas(self.size)
            canvas.stand(turned(upright, -90), (0, 1))
        for picture, centre in pose.marks:
            canvas.put(picture, self._scaled(centre))
        return canvas.frame()

    def _scaled(self, offset: Point) -> Point:
        return round(offset[0] * self.reach), round(offset[1] * self.reach)

    def _leg(self, canvas: Canvas, pose: Pose, x: int, step: Point) -> None:
        boot = part(self.boot)
        hip = add(pose.body, (x, -self.leg - 1))
        ankle = add(self._scaled(step), (x, -2))
        bend = self.knee + pose.body[1] // 2 if self.knee else 0
        knee = ((hip[0] + ankle[0]) // 2 + bend, (hip[1] + ankle[1]) // 2)
        canvas.line([hip, knee, ankle], self.trousers, 2 if self.trousers == "#" else 1)
        canvas.stand(boot, add(ankle, (boot.width // 2 - 2, 2)))

    def _arm(self, canvas: Canvas, pose: Pose, chest: Point, *, lead: bool) -> None:
        x, y = self.shoulder
        shoulder = add(chest, (x if lead else -x - 1, y))
        hand = add(shoulder, self._scaled(pose.lead if lead else pose.rear))
        canvas.line([shoulder, hand], self.sleeve, self.arm_width)
        if lead and self.tool and not pose.empty_handed:
            angle = self.tool.carried if pose.tool is None else pose.tool
            if angle is not None:
                canvas.put(outlined(turned(grid(self.tool.picture), angle, self.tool.grip)), hand)
        fist = part(self.hand)
        canvas.put(mirrored(fist) if not lead and pose.rear[0] < -1 else fist, hand)

    def _feelers(self, canvas: Canvas, brow: Point, sway: int) -> None:
        for feeler in self.feelers:
            points = [add(brow, point) for point in feeler]
            points[-1] = add(points[-1], (sway, 0))
            canvas.line(points)
            if self.feeler_tip:
                canvas.put(part(self.feeler_tip), points[-1])
