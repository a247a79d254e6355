"""Measures from bases to a side's own edge of the table."""

from wartable.engine.records import UnitId
from wartable.engine.sides import Side
from wartable.engine.state import State, per_placing
from wartable.geometry.lengths import Length, in_inches, over
from wartable.geometry.shapes import RADIUS, Discs, Integers, Point
from wartable.table.edges import EdgeQuestions
from wartable.table.measured.placing import forward


def homeward(state: State, side: Side) -> Point:
    """One step straight toward a side's own edge."""
    return backward(forward(state, side))


def backward(way: Point) -> Point:
    """One step toward the edge that is behind somebody who faces that `way`."""
    across, down = way
    if abs(across) > abs(down):
        return (-1 if across > 0 else 1), 0
    return 0, (-1 if down > 0 else 1)


def from_edge(state: State, side: Side, discs: Discs) -> Integers:
    """The distance from the middle of each base to a side's own edge."""
    table = state.setup.scenario.table
    across, down = homeward(state, side)
    places = discs[:, 0] if across else discs[:, 1]
    if across + down < 0:
        return places
    return (table.right if across else table.bottom) - places


@per_placing
def room_to_run(state: State, unit: UnitId) -> Length:
    """The gap between the unit's own edge and the base that is nearest to it."""
    discs = state.discs(unit)
    return int((from_edge(state, state.units[unit].controller, discs) - discs[:, RADIUS]).min())


class MeasuredEdges(EdgeQuestions):
    __slots__ = ()
    _state: State

    def would_leave(self, unit: UnitId, move: Length) -> bool:
        return over(move, room_to_run(self._state, unit))

    def edge_in_words(self, unit: UnitId) -> str:
        return in_inches(room_to_run(self._state, unit))
