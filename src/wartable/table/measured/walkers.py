"""One figure's move: whether a path is legal, what it does, and the best legal path toward a point."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from wartable.engine.lazy import cached_property
from wartable.engine.prompts import Refusal
from wartable.engine.records import FigureId
from wartable.engine.rules import Reason
from wartable.engine.state import State
from wartable.geometry import planner
from wartable.geometry.course import AT_THE_END, IGNORED, Course, clearances
from wartable.geometry.lengths import Length, in_inches
from wartable.geometry.measure import LOOSE
from wartable.geometry.shapes import Discs, Flags, Integers, Path, Point, path_length, toward
from wartable.table.figures import Walk
from wartable.table.measured.faults import fault_refusal
from wartable.table.measured.ground import pieces
from wartable.table.measured.group_moves import LOOKOUT
from wartable.table.terrain import Terrain

RULE = "Movement"


@dataclass(frozen=True, kw_only=True)
class _MeasuredWalk(Walk):
    state: State
    touched: Flags

    def entered(self, terrain: Terrain) -> bool:
        return bool(self.touched @ pieces(self.state, terrain))


class Walker(ABC):
    """A rule set fills in its own checks, its planner, and those facts of a `Walk` that its game has."""

    def __init__(self, state: State, figure: FigureId, reach: Length) -> None:
        record = state.figures[figure]
        self.state = state
        self.figure = figure
        self.reach = reach
        self.name = record.name
        self.start = record.at
        self.radius = record.radius
        self.disc = state.bases[figure : figure + 1]
        self._touched: dict[Path, Flags] = {}

    @property
    @abstractmethod
    def terms(self) -> Integers:
        """How terrain treats it, as `ground.terms_of` gives for a gait."""

    @abstractmethod
    def refusal(self, path: Path) -> Refusal | None:
        """Checks everything but overlapping a friend at the end."""

    @abstractmethod
    def path_toward(self, goal: Point, bases: Discs) -> Path:
        """A legal path, perhaps empty, that ends clear of `bases`, where earlier movers are at their new places."""

    @property
    def longest(self) -> Length:
        """The farthest that it can go in any way."""
        return self.reach

    # What a path does

    def cost(self, path: Path) -> Length:
        return round(self.course.costs(self.disc, [path])[0])

    def touched(self, path: Path) -> Flags:
        """For each piece of terrain, whether the path touches it."""
        if path not in self._touched:
            self._touched[path] = self.state.ground.touched(self.disc, [path])[0]
        return self._touched[path]

    @abstractmethod
    def met(self, path: Path) -> list[FigureId]:
        """The enemies that it is in melee with at the end of a path."""

    def drop(self, _path: Path, /) -> Length:
        return 0

    def is_charge(self, _path: Path, /) -> bool:
        return False

    def lands(self, _path: Path, /) -> bool:
        return False

    def reasons(self, _path: Path, /) -> tuple[Reason, ...]:
        return ()

    def walk(self, path: Path) -> Walk:
        return _MeasuredWalk(
            figure=self.figure,
            far=round(path_length((self.start, *path))),
            cost=self.cost(path),
            met=tuple(self.met(path)),
            dropped=self.drop(path),
            charged=self.is_charge(path),
            landed=self.lands(path),
            reasons=self.reasons(path),
            state=self.state,
            touched=self.touched(path),
        )

    # What is in its way

    @cached_property
    def clearance(self) -> Integers:
        return self.past_friends()

    def past_friends(self) -> Integers:
        """A new clearance in which only enemies are in the way. Friends may themselves have moved by the end."""
        units = self.state.units
        clearance = clearances(len(units), 0, 0)
        clearance[[unit.id for unit in units if unit.controller == units[self.figure].controller]] = IGNORED
        return clearance

    def planning_clearance(self) -> Integers:
        """A new clearance in which it must also end clear of its friends."""
        clearance = self.clearance.copy()
        clearance[:, AT_THE_END] = 0
        clearance[self.figure] = IGNORED
        return clearance

    @cached_property
    def course(self) -> Course:
        return self.course_with(self.terms, self.clearance, self.state.bases)

    def course_with(self, terms: Integers, clearance: Integers, bases: Discs) -> Course:
        table = self.state.setup.scenario.table
        horizon = self.longest + LOOKOUT
        return Course(table, bases, clearance, self.state.ground, terms, around=self.disc, horizon=horizon)

    def too_far(self, cost: float, otherwise: str = "") -> Refusal:
        text = f"That is {in_inches(cost)}; {self.name} can go {in_inches(self.reach)}{otherwise}."
        return Refusal(text, RULE, self.figure)

    def obstruction(self, course: Course, path: Path) -> Refusal | None:
        fault = course.path_fault(self.disc, [path])
        return fault_refusal(self.state, fault, [self.figure], self.clearance, RULE, "the table") if fault else None

    # Planning

    def on_the_table(self, goal: Point) -> Point:
        return self.state.setup.scenario.table.nearest(goal, self.radius)

    def away_from(self, enemy: FigureId) -> Path:
        return self.path_toward(toward(self.start, self.state.figures[enemy].at, -self.reach), self.state.bases)

    def march(self, course: Course, goal: Point, reach: Length) -> Path:
        """The planner's way toward a goal. It looks only a little way ahead, and may find none."""
        shift = (goal[0] - self.start[0], goal[1] - self.start[1])
        paths = planner.march(course, self.disc, shift, reach, LOOSE)
        return paths[0] if paths else ()
