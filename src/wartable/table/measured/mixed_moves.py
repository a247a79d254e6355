"""A move by a group whose figures do not all move alike: some go farther, or pass what stops the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.geometry.course import Course, Fault
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Integers, Path, Point, centres, distance, toward
from wartable.geometry.trails import STEP, Trail
from wartable.table.measured.group_moves import LOOKOUT, GroupMove

_STRIDES = (8 * INCH, 4 * INCH, 2 * INCH, 9 * INCH // 10, 4 * INCH // 10)
"""How far quicker figures try to go on, longest first."""
_ROUNDS = 8


class Subgroup(NamedTuple):
    """How some of the figures, by their places in the group, treat units and terrain."""

    figures: tuple[int, ...]
    clearance: Integers
    terms: Integers


@dataclass(kw_only=True)
class MixedMove(GroupMove):
    """Each figure has its own allowance, and `reach` is the longest.

    `clearance` and `terms` are those that every figure can keep. Where some have more freedom, each is in one of the
    `subgroups`; the last is of all of them, and forbids only what is forbidden to all.
    """

    allowances: Sequence[Length] = ()
    subgroups: Sequence[Subgroup] = ()

    def reaches(self) -> list[Length]:
        return [each if each < self.reach else self.reach for each in self.allowances] or super().reaches()

    @cached_property
    def pace(self) -> Length:
        """How far they can go together."""
        return min(self.reaches())

    @cached_property
    def _courses(self) -> list[tuple[list[int], Course]]:
        state = self.state
        table = self.state.setup.scenario.table
        horizon = self.reach + LOOKOUT
        return [
            (list(some), Course(table, state.bases, clearance, state.ground, terms, around=self.discs, horizon=horizon))
            for some, clearance, terms in self.subgroups
        ]

    def costs(self, paths: Sequence[Path]) -> list[float]:
        costs = super().costs(paths)
        for some, course in self._courses[:-1] if self.subgroups else ():
            for index, cost in zip(some, course.costs(self.discs[some], [paths[i] for i in some]), strict=True):
                costs[index] = cost
        return costs

    def fault(self, paths: Sequence[Path]) -> Fault | None:
        if not self.subgroups:
            return super().fault(paths)
        for some, course in self._courses:
            if fault := course.path_fault(self.discs[some], [paths[i] for i in some]):
                return fault._replace(figure=some[fault.figure])
        return None

    def cut_short(self, paths: Paths, slack: Length = 0) -> Paths:
        """Each path, as far as its figure's allowance goes. Those that must be cut stop `slack` earlier."""
        starts = centres(self.discs)
        costs = self.costs(paths)
        return tuple(
            path if cost <= reach else Trail(start, path, 0).until(max(0, reach - slack) // STEP)
            for start, path, cost, reach in zip(starts, paths, costs, self.reaches(), strict=True)
        )

    def stretched(self, answer: Moved, shift: Point) -> Moved:
        """From a legal answer, the quicker figures go on toward where `shift` would put them, while it stays legal."""
        if self.pace == self.reach:
            return answer
        quicker = [index for index, reach in enumerate(self.reaches()) if reach > self.pace]
        starts = centres(self.discs)
        quicker.sort(key=lambda index: -starts[index][0] * shift[0] - starts[index][1] * shift[1])
        for _ in range(_ROUNDS if quicker else 0):
            before = answer
            for some in (quicker, *([index] for index in quicker)):
                tries = (self._gone_on(answer, some, shift, stride) for stride in _STRIDES)
                answer = next((each for each in tries if each == answer or not self.refusal(each)), answer)
            if answer == before:
                break
        return answer

    def _gone_on(self, answer: Moved, some: Sequence[int], shift: Point, stride: Length) -> Moved:
        paths = list(answer.paths)
        starts = centres(self.discs)
        costs = self.costs(paths)
        reaches = self.reaches()
        for index in some:
            here = paths[index][-1] if paths[index] else starts[index]
            goal = starts[index][0] + shift[0], starts[index][1] + shift[1]
            if (step := min(stride, reaches[index] - costs[index], distance(here, goal))) > STEP:
                paths[index] = (*paths[index], toward(here, goal, step))
        return Moved(tuple(paths))
