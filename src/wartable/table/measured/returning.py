"""Prompts for setting down what comes back into a battle: a unit near an edge, or models beside their unit."""

from dataclasses import dataclass

import numpy as np

from wartable.engine.answers import Placed
from wartable.engine.prompts import Refusal
from wartable.geometry.lengths import INCH, Length, in_inches, over
from wartable.geometry.shapes import Discs, Point, compass, discs_at, distance
from wartable.table.measured.faults import coherency_refusal
from wartable.table.measured.placing import GroupPlace


@dataclass(kw_only=True)
class MarginPlace(GroupPlace):
    """Set figures down with each wholly within `depth` of an edge of the table."""

    depth: Length

    def _inward(self, point: Point) -> Length:
        table = self.state.setup.scenario.table
        return min(point[0] - table.left, point[1] - table.top, table.right - point[0], table.bottom - point[1])

    def refusal(self, answer: Placed) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        deepest = max(self._inward(point) + radius for point, radius in zip(answer.points, self.radii, strict=True))
        text = f"A base reaches {in_inches(deepest)} from the nearest edge; the most is {in_inches(self.depth)}."
        return Refusal(text, self.rule) if over(deepest, self.depth) else None

    def search_points(self) -> list[Point]:
        return [point for point in super().search_points() if self._inward(point) < self.depth]

    def plan(self, centre: Point) -> Placed | None:
        """From too far in, it slides toward the nearest edge."""
        table = self.state.setup.scenario.table
        x, y = table.nearest(centre)
        for inward in range(min(self._inward((x, y)), self.depth), -1, -INCH):
            spots = [
                (table.left + inward, y),
                (table.right - inward, y),
                (x, table.top + inward),
                (x, table.bottom - inward),
            ]
            answer = super().plan(min(spots, key=lambda spot: distance(spot, (x, y))))
            if answer and not self.refusal(answer):
                return answer
        return None


@dataclass(kw_only=True)
class RejoinPlace(GroupPlace):
    """Set figures down so that they and the rest of their unit, which is `standing`, are in coherency."""

    standing: Discs

    def refusal(self, answer: Placed) -> Refusal | None:
        if len(answer.points) != len(self.figures):
            return super().refusal(answer)
        return self.fault(answer) or coherency_refusal(self._with(answer.points), self.coherency)

    def _with(self, points: tuple[Point, ...]) -> Discs:
        return np.vstack([self.standing, discs_at(points, self.radii[: len(points)])])

    def search_points(self) -> list[Point]:
        assert self.unit is not None
        return [self.state.centre(self.unit)]

    def plan(self, centre: Point) -> Placed | None:
        """Each in turn takes the free spot beside the unit that is nearest to the centre."""
        points: tuple[Point, ...] = ()
        for radius in self.radii:
            discs = self._with(points).tolist()
            spots = (spot for x, y, size, _ in discs for spot in compass((x, y), size + radius + INCH // 5, 12))
            free = (
                spot for spot in sorted(spots, key=lambda spot: distance(spot, centre)) if self._fits((*points, spot))
            )
            if (found := next(free, None)) is None:
                return None
            points = (*points, found)
        return Placed(points)

    def _fits(self, points: tuple[Point, ...]) -> bool:
        is_clear = not self.course.place_fault(discs_at(points, self.radii[: len(points)]))
        return is_clear and not coherency_refusal(self._with(points), self.coherency)
