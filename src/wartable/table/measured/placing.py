"""Prompts for setting down a unit or a marker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wartable.engine.answers import Placed
from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Circle, Place, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry import measure, planner
from wartable.geometry.course import AT_THE_END, Course
from wartable.geometry.ground import Footing
from wartable.geometry.lengths import FAR, INCH, Length, in_inches, inches, over, touching
from wartable.geometry.measure import LOOSE, Coherency
from wartable.geometry.shapes import (
    Discs,
    Flags,
    Integers,
    Path,
    Point,
    Rect,
    centres,
    compass,
    discs_at,
    distance,
    moved,
    toward,
)
from wartable.table.measured.faults import coherency_refusal, fault_refusal

MOST_CANDIDATES = 8
SEARCH_SPACING = inches(3)
CLOSING = inches(12)
"""How far the planner of a `ContactPlace` may shift a figure from its rank."""


@lru_cache(maxsize=64)
def _spread_over(zone: Rect) -> tuple[Point, ...]:
    """A stride through its grid, so that the first few points are far apart."""
    points = zone.grid(SEARCH_SPACING)
    return tuple(point for offset in (3, 0, 5, 1, 4, 6, 2) for point in points[offset::7])


@dataclass(kw_only=True)
class Searched(Place):
    """A placing whose candidates are found by trying points all over its zone."""

    def search_points(self) -> list[Point]:
        return list(_spread_over(self.zone))

    def candidates(self) -> Iterator[Placed]:
        found = 0
        for point in self.search_points():
            if answer := self.plan(point):
                yield answer
                found += 1
                if found == MOST_CANDIDATES:
                    return

    @cached_property
    def possible(self) -> bool:
        """Whether there is room at all. Do not ask a prompt that is not possible."""
        return next(self.candidates(), None) is not None


@dataclass(kw_only=True)
class GroupPlace(Searched):
    """Set figures down wholly in `zone`, formed up toward `facing`. Refusals call the zone `area`, and cite `rule`."""

    state: State
    rule: str
    area: str
    clearance: Integers
    terms: Integers
    facing: Point
    coherency: Coherency = LOOSE

    @cached_property
    def course(self) -> Course:
        state = self.state
        tether = (*self.inside.at, self.inside.radius) if self.inside else (0, 0, FAR)
        return Course(
            self.zone, state.bases, self.clearance, state.ground, self.terms, around=state.bases, tether=tether
        )

    def refusal(self, answer: Placed) -> Refusal | None:
        if len(answer.points) != len(self.figures):
            return Refusal(f"Give a place for each of the {len(self.figures)} figures.")
        return self.fault(answer) or coherency_refusal(discs_at(answer.points, self.radii), self.coherency)

    def fault(self, answer: Placed) -> Refusal | None:
        """Why some figure cannot stand where it is put."""
        fault = self.course.place_fault(discs_at(answer.points, self.radii))
        return fault_refusal(self.state, fault, self.figures, self.clearance, self.rule, self.area) if fault else None

    def search_points(self) -> list[Point]:
        if self.inside:
            return [p for share in (0.7, 0.4) for p in compass(self.inside.at, self.inside.radius * share, 8)]
        return super().search_points()

    def plan(self, centre: Point) -> Placed | None:
        points = planner.arrange(self.course, self.radii, self.zone.nearest(centre), self.facing, self.coherency)
        return Placed(points) if points else None

    def outside(self) -> Sequence[Circle]:
        return [
            Circle((x, y), radius + int(self.clearance[unit, AT_THE_END]))
            for x, y, radius, unit in self.state.bases.tolist()
            if unit >= 0 and self.clearance[unit, AT_THE_END] > INCH
        ]


@dataclass(kw_only=True)
class ContactPlace(GroupPlace):
    """Set figures down with at least one of them touching the unit `target`."""

    target: UnitId

    def refusal(self, answer: Placed) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        gap = measure.gap(discs_at(answer.points, self.radii), self.state.discs(self.target))
        return None if touching(gap) else Refusal(f"The nearest model is {in_inches(gap)} short of contact.", self.rule)

    def search_points(self) -> list[Point]:
        aim = self.state.centre(self.target)
        return sorted(super().search_points(), key=lambda point: distance(point, aim))

    def plan(self, centre: Point) -> Placed | None:
        if (formed := super().plan(centre)) is None:
            return None
        discs = discs_at(formed.points, self.radii)
        targets = self.state.discs(self.target)
        paths = planner.close_in(self.course, discs, targets, CLOSING, self.coherency, must_touch=True)
        answer = Placed(tuple(centres(moved(discs, paths)))) if paths else None
        return answer if answer and not self.refusal(answer) else None


@dataclass(kw_only=True)
class MarkerPlace(Searched):
    """Set a marker down in `zone`, over `spacing` from every other, and off the `barred` pieces.

    Refusals say that the zone is the `area`. With `inside`, it is a marker that is moved from that circle's middle.
    """

    state: State
    rule: str
    area: str
    spacing: Length
    barred: Flags

    def refusal(self, answer: Placed) -> Refusal | None:
        if len(answer.points) != 1:
            return Refusal("Give one place for the marker.")
        [point] = answer.points
        if not self.zone.holds(point):
            return Refusal(f"A marker must lie {self.area}.", self.rule)
        if self.inside and over(far := distance(point, self.inside.at), self.inside.radius):
            return Refusal(f"That is {in_inches(far)}; it may go {in_inches(self.inside.radius)}.", self.rule)
        nearest = min((distance(point, marker.at) for marker in self.state.affairs.markers), default=FAR)
        if self.spacing and not over(nearest, self.spacing):
            text = f"That is {in_inches(nearest)} from another marker; it must be over {in_inches(self.spacing)}."
            return Refusal(text, self.rule)
        discs: Discs = discs_at([point], self.radii)
        if (self.state.ground.footing(discs)[0, self.barred] > Footing.OUTSIDE).any():
            return Refusal("A marker must lie where units can reach it.", self.rule)
        return None

    def search_points(self) -> list[Point]:
        if self.inside:
            return [self.inside.at, *compass(self.inside.at, self.inside.radius, MOST_CANDIDATES - 1)]
        return super().search_points() or [self.zone.centre]

    def plan(self, centre: Point) -> Placed | None:
        if self.inside and distance(centre, self.inside.at) > self.inside.radius:
            centre = toward(self.inside.at, centre, self.inside.radius)
        centre = self.zone.nearest(centre)
        for radius in range(0, 5 * INCH, INCH // 2):
            for point in compass(centre, radius, 12 if radius else 1):
                if not self.refusal(Placed((point,))):
                    return Placed((point,))
        return None

    def outside(self) -> Sequence[Circle]:
        return [Circle(marker.at, self.spacing) for marker in self.state.affairs.markers if self.spacing]


@dataclass(kw_only=True)
class EdgePlace(GroupPlace):
    """Set figures down with at least one of them at the edge of the table."""

    def refusal(self, answer: Placed) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        zone = self.zone
        gap = min(
            min(x - zone.left, y - zone.top, zone.right - x, zone.bottom - y) - radius
            for (x, y), radius in zip(answer.points, self.radii, strict=True)
        )
        return Refusal(f"The nearest base is {in_inches(gap)} from the edge.", self.rule) if over(gap, INCH) else None

    def search_points(self) -> list[Point]:
        inner = Rect(
            self.zone.left + SEARCH_SPACING,
            self.zone.top + SEARCH_SPACING,
            self.zone.right - SEARCH_SPACING,
            self.zone.bottom - SEARCH_SPACING,
        )
        return [point for point in super().search_points() if not inner.holds(point)]

    def plan(self, centre: Point) -> Placed | None:
        x, y = self.zone.nearest(centre)
        zone = self.zone
        margin = max(self.radii) + INCH // 2
        edges = [
            ((zone.left + margin, y), (1, 0)),
            ((zone.right - margin, y), (-1, 0)),
            ((x, zone.top + margin), (0, 1)),
            ((x, zone.bottom - margin), (0, -1)),
        ]
        spot, facing = min(edges, key=lambda edge: distance(edge[0], (x, y)))
        points = planner.arrange(self.course, self.radii, spot, facing, self.coherency)
        return Placed(points) if points and not self.refusal(Placed(points)) else None


def forward(state: State, side: Side) -> Point:
    """The way that a side faces."""
    return facing(state.affairs.zones, side)


def facing(zones: Mapping[Side, Rect], side: Side) -> Point:
    x, y = zones[side].centre
    enemy_x, enemy_y = zones[other(side)].centre
    return (enemy_x - x, enemy_y - y) if (x, y) != (enemy_x, enemy_y) else (0, -INCH if side == "red" else INCH)


def set_down(state: State, figures: Sequence[FigureId], answer: Placed) -> tuple[tuple[FigureId, Path], ...]:
    """Put figures on the table. Returns their places as one-point paths, for the log."""
    state.place(figures, answer.points)
    return tuple((figure, (point,)) for figure, point in zip(figures, answer.points, strict=True))
