"""Where a unit lands when Hammer of the Gods throws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wartable.engine.answers import Aimed
from wartable.engine.prompts import Aim, Refusal
from wartable.engine.records import FigureId, UnitId
from wartable.engine.state import State
from wartable.geometry.course import AT_THE_END, ON_THE_WAY
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.planner import Paths
from wartable.geometry.shapes import Point, centres, compass, strip, toward
from wartable.rulesets.merlin_rouge.orders import ThrowOrder
from wartable.table.measured.unit_moves import UnitMove, UnitTravel

FLIGHT_STEP = INCH // 4


class Flight(UnitTravel):
    def __init__(self, move: UnitMove, paths: Paths, struck: UnitId | None = None) -> None:
        super().__init__(move, paths)
        self._struck = struck

    def passed_through(self) -> list[UnitId]:
        return [] if self._struck is None else [self._struck]


@dataclass(kw_only=True)
class Throw(Aim):
    """A move that is answered by pointing. Like a `UnitMove`, it can be `forced`, and gives its `travel`."""

    move: UnitMove
    bearing: int

    @property
    def start(self) -> Point:
        return self.move.state.centre(self.move.unit)

    def refusal(self, answer: Aimed) -> Refusal | None:
        return Refusal("Point away from the unit.") if answer.toward == self.start else None

    def candidates(self) -> Iterator[Aimed]:
        return (Aimed(point, point) for point in compass(self.start, self.move.reach, 12))

    def outline(self, answer: Aimed) -> Sequence[Point]:
        return strip(self.start, toward(self.start, answer.toward, self.move.reach), INCH, 0)

    def caught(self, answer: Aimed) -> Sequence[FigureId]:
        units = self.move.state.units
        return [figure for unit in self.travel(answer).passed_through() for figure in units[unit].figures]

    def forced(self) -> Aimed:
        point = compass(self.start, self.move.reach, 360)[self.bearing]
        return Aimed(point, point)

    def travel(self, answer: Aimed) -> Flight:
        """A9: the unit lands an inch short of whatever is in the way, though it clears an obstacle."""
        move = self.move
        heading = answer.toward[0] - self.start[0], answer.toward[1] - self.start[1]

        def paths(far: Length) -> Paths:
            dx, dy = toward((0, 0), heading, far)
            return tuple(((x + dx, y + dy),) if far > 0 else () for x, y in centres(move.discs))

        landings = [0]
        for far in range(FLIGHT_STEP, move.reach + 1, FLIGHT_STEP):
            fault = move.course.path_fault(move.discs, paths(far))
            if fault is None:
                landings.append(far)
            elif fault.kind == "base":
                return Flight(move, paths(landings[-1]), move.state.figures[fault.other].unit)
            elif fault.kind != "piece" or "obstacle" not in move.state.ground.pieces[fault.other].traits:
                return Flight(move, paths(max(landing for landing in landings if landing <= max(0, far - INCH))))
        return Flight(move, paths(landings[-1]))


def throw_prompt(state: State, order: ThrowOrder) -> Throw:
    move = UnitMove.of(state, order)
    move.clearance[:, AT_THE_END] = move.clearance[:, ON_THE_WAY]  # it may land beside a unit that it began beside
    return Throw(
        move=move,
        bearing=order.bearing,
        side=move.side,
        topic=order.topic,
        title=order.title,
        hint=order.hint,
        unit=order.unit,
    )
