"""The prompt for a move toward some units, such as a charge or a pile-in."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Refusal
from wartable.geometry import measure, planner
from wartable.geometry.course import Course
from wartable.geometry.lengths import INCH, Length, in_inches, touching, within
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import (
    Discs,
    Point,
    moved,
)
from wartable.table.measured.unit_moves import UnitMove
from wartable.table.orders import Toward


@dataclass(kw_only=True)
class Closing(UnitMove):
    """A move `Toward` some units."""

    @cached_property
    def goal(self) -> Toward:
        assert isinstance(self.order.goal, Toward)
        return self.order.goal

    @cached_property
    def targets(self) -> Discs:
        units = self.state.units
        return self.state.bases.take([figure for unit in self.goal.units for figure in units[unit].figures], axis=0)

    @property
    def is_possible(self) -> bool:
        return self.shortest is not None

    @cached_property
    def shortest(self) -> Moved | None:
        """None if it must touch the target, and cannot."""
        if self.goal.must_touch:
            return self.closed(None)
        ways = (self._attempt(None, self.course, reach) for reach in (self.reach, self.reach // 3))
        return next((Moved(way) for way in ways if way), self.stay)

    def _attempt(self, lean: Point | None, course: Course, reach: Length) -> Paths | None:
        must_touch = self.goal.must_touch
        return planner.close_in(
            course, self.discs, self.targets, reach, self.coherency, must_touch=must_touch, lean=lean
        )

    def closed(self, lean: Point | None) -> Moved | None:
        """A way in, as near as can be to `lean`."""

        def attempt(course: Course, reach: Length) -> Paths | None:
            return self._attempt(lean, course, reach)

        def miss(paths: Paths) -> int:
            return -self.brought(Moved(paths))

        if found := self.best_way(attempt, miss, self.pace):
            return Moved(found)
        if self.pace < self.reach and (found := self.best_way(attempt, miss, self.reach)):
            # Only the quicker models can get there, and the others follow as far as they can.
            tries = (Moved(self.cut_short(found, slack)) for slack in range(0, 2 * INCH, INCH // 4))
            return next((each for each in tries if not self._falls_short(each)), None)
        return None

    def gaps(self, answer: Moved) -> list[Length]:
        """The gap from each model to the targets, at the end of the move."""
        gaps: list[Length] = measure.gaps(moved(self.discs, answer.paths), self.targets).tolist()
        return gaps

    def brought(self, answer: Moved) -> int:
        return sum(within(gap, self.goal.within) for gap in self.gaps(answer))

    def _falls_short(self, answer: Moved) -> Refusal | None:
        if refusal := super().refusal(answer):
            return refusal
        if self.goal.must_touch and not touching(nearest := min(self.gaps(answer))):
            return Refusal(f"The nearest model would stop {in_inches(nearest)} short of contact.", self.goal.rule)
        return None

    def refusal(self, answer: Moved) -> Refusal | None:
        if (refusal := self._falls_short(answer)) or not self.shortest or answer == self.shortest:
            return refusal
        brought = self.brought(answer)
        possible = self.brought(self.shortest)
        if brought >= possible:
            return None
        text = f"That brings {brought} within {in_inches(self.goal.within)} of the enemy, and {possible} can be."
        return Refusal(text, self.goal.rule)

    def candidates(self) -> Iterator[Moved]:
        if self.shortest:
            yield self.shortest

    def only_answer(self) -> Moved | None:
        return self.shortest if self.shortest and not any(self.shortest.paths) else None

    def plan(self, shift: Point) -> Moved:
        x, y = self.state.centre(self.unit)
        leaning = self.closed((x + shift[0], y + shift[1]))
        return leaning if leaning and not self.refusal(leaning) else next(self.candidates())

    def forced(self) -> Moved:
        return self.shortest or self.stay
