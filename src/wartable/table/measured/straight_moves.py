"""A move in which every model of a unit goes the same way, in one straight line."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.geometry.lengths import INCH, TOLERANCE
from wartable.geometry.shapes import Point, centres, distance, toward
from wartable.table.measured.unit_moves import UnitMove

_STEP = INCH // 4
"""A move that is blocked is shortened by so much at a time."""


@dataclass(kw_only=True)
class StraightMove(UnitMove):
    def refusal(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if any(answer.paths) and not self._is_straight(answer):
            return Refusal("The whole unit must go in one straight line.", "Movement")
        return None

    def _is_straight(self, answer: Moved) -> bool:
        if any(len(path) != 1 for path in answer.paths):
            return False
        ends = (path[0] for path in answer.paths)
        shifts = [(end[0] - x, end[1] - y) for (x, y), end in zip(centres(self.discs), ends, strict=True)]
        return all(distance(shift, shifts[0]) <= TOLERANCE for shift in shifts)

    def plan(self, shift: Point) -> Moved:
        """Moves the unit as far that way as it can go."""
        for length in range(min(self.pace, round(math.hypot(*shift))), 0, -_STEP):
            across, down = toward((0, 0), shift, length)
            answer = Moved(tuple(((x + across, y + down),) for x, y in centres(self.discs)))
            if not self.refusal(answer):
                return answer
        return self.stay

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        """The rest of the unit follows the model that is dragged."""
        for figure, goal in goals.items():
            x, y = self.state.figures[figure].at
            answer = self.plan((goal[0] - x, goal[1] - y))
        return answer
