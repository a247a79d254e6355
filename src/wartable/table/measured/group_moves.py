"""A move prompt for figures that go round terrain and other units, each by a path of its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import sub

from wartable.engine.answers import Moved
from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Move, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.geometry import planner
from wartable.geometry.course import ON_THE_WAY, Course, Fault
from wartable.geometry.lengths import FAR, Length, closer_than, in_inches, inches, over
from wartable.geometry.measure import LOOSE, Coherency
from wartable.geometry.shapes import Discs, Floats, Integers, Path, Point, compass, legs_of, moved, path_length
from wartable.table.measured.faults import coherency_refusal, fault_refusal

LOOKOUT = inches(9)
"""How far past its reach a mover's obstacles are gathered: enough for the planner's detours and the widest base."""


@dataclass(kw_only=True)
class GroupMove(Move):
    """`clearance` and `terms` are the tables of `geometry.course`. `action` is named in refusals: "an Advance".

    Staying put is always legal. Figures that move at all must end in `coherency`.
    """

    state: State
    action: str
    clearance: Integers
    terms: Integers
    coherency: Coherency = LOOSE
    _legs: dict[planner.Paths, Floats] = field(default_factory=dict, init=False)

    @cached_property
    def discs(self) -> Discs:
        return self.state.bases.take(self.figures, axis=0)

    @cached_property
    def course(self) -> Course:
        return self.course_with(self.terms)

    @property
    def stay(self) -> Moved:
        return Moved(((),) * len(self.figures))

    def course_with(self, terms: Integers) -> Course:
        state = self.state
        return Course(
            state.setup.scenario.table,
            state.bases,
            self.clearance,
            state.ground,
            terms,
            around=self.discs,
            horizon=self.reach + LOOKOUT,
        )

    def legs(self, paths: Sequence[Path]) -> Floats:
        """The same paths are planned, checked and then walked, so their legs are kept."""
        key = tuple(paths)
        if (found := self._legs.get(key)) is None:
            found = self._legs[key] = legs_of(self.discs, paths)
        return found

    def costs(self, paths: Sequence[Path]) -> list[float]:
        return self.course.costs_along(self.legs(paths), len(self.discs))

    def fault(self, paths: Sequence[Path]) -> Fault | None:
        return self.course.fault_along(self.discs, self.legs(paths))

    def refusal(self, answer: Moved) -> Refusal | None:
        if len(answer.paths) != len(self.figures):
            return Refusal(f"Give a path for each of the {len(self.figures)} figures.")
        if not any(answer.paths):
            return None
        costs = self.costs(answer.paths)
        reaches = self.reaches()
        excess, cost, reach, figure = max(zip(map(sub, costs, reaches), costs, reaches, self.figures, strict=True))
        if over(excess, 0):
            whom = "" if reach == self.reach else f" {self.state.figures[figure].name}"
            text = f"That is {in_inches(cost)}; {self.action} allows{whom} {in_inches(reach)}."
            return Refusal(text, "Movement", figure)
        if fault := self.fault(answer.paths):
            return fault_refusal(self.state, fault, self.figures, self.clearance, "Movement", "the table")
        return coherency_refusal(moved(self.discs, answer.paths), self.coherency)

    def candidates(self) -> Iterator[Moved]:
        yield self.stay
        for shift in compass((0, 0), self.reach, 8):
            yield self.plan(shift)

    def plan(self, shift: Point) -> Moved:
        paths = planner.march(self.course, self.discs, shift, self.reach, self.coherency)
        return Moved(paths) if paths else self.stay

    def adjust(self, answer: Moved, goals: Mapping[FigureId, Point]) -> Moved:
        paths = list(answer.paths)
        for figure, goal in goals.items():
            index = self.figures.index(figure)
            x, y = self.state.figures[figure].at
            shift = (goal[0] - x, goal[1] - y)
            found = planner.march(self.course, self.discs[index : index + 1], shift, self.reaches()[index], LOOSE)
            paths[index] = found[0] if found and found[0][-1:] == (goal,) else (goal,)
        return Moved(tuple(paths))

    def cost(self, answer: Moved) -> Length:
        return min(FAR, round(max(self.costs(answer.paths))))

    def outcome(self, answer: Moved) -> State:
        """A copy of the state with the move made."""
        state = self.state.copy()
        follow(state, self.figures, answer.paths)
        return state


def brushing_past(state: State, unit: UnitId, clearance: Integers) -> Integers:
    """A unit that begins too near another may brush past it, or it could never get away."""
    needed = clearance[:, ON_THE_WAY].tolist()
    if max(needed) > 0:
        for other, gap in enumerate(state.gaps(unit)):
            if needed[other] > 0 and closer_than(gap, needed[other]):
                clearance[other, ON_THE_WAY] = 0
    return clearance


def follow(
    state: State, figures: Sequence[FigureId], paths: Sequence[Path]
) -> tuple[tuple[tuple[FigureId, Path], ...], Length]:
    """Move figures to the ends of their paths. Returns the movers' whole paths, and the longest's length."""
    walked = {f: (state.figures[f].at, *path) for f, path in zip(figures, paths, strict=True) if path}
    state.place(list(walked), [path[-1] for path in walked.values()])
    return tuple(walked.items()), round(max(map(path_length, walked.values()), default=0))
