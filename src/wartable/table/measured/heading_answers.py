"""Answers the questions about a single figure's heading by measuring."""

from typing import cast

from wartable.engine.records import Figure, FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point, bearing, nearest_on, toward
from wartable.table.figures import FiguresOrder
from wartable.table.headings import Approach, Flight, HeadingQuestions
from wartable.table.measured.edges import homeward
from wartable.table.measured.figure_moves import FiguresMove
from wartable.table.measured.group_moves import follow
from wartable.table.measured.prompting import prompt_for
from wartable.table.measured.walkers import Walker

_BEYOND_ANY_MOVE = inches(100)


def is_in_front(figure: Figure, point: Point) -> bool:
    turn = bearing(figure.at, point) - (figure.facing or 0)
    return abs((turn + 180) % 360 - 180) <= 90


class MeasuredHeadings(HeadingQuestions):
    __slots__ = ()

    _state: State

    def piece_in_front(self, figure: FigureId, piece: int) -> bool:
        record = self._state.figures[figure]
        return is_in_front(record, nearest_on(self._state.ground.pieces[piece].outline, record.at))

    def piece_in_words(self, piece: int) -> str:
        state = self._state
        return "western" if state.ground.pieces[piece].centre[0] < state.setup.scenario.table.centre[0] else "eastern"

    def _nearest_enemy(self, figure: FigureId) -> Point:
        state = self._state
        enemies = [unit.id for unit in state.units_of(other(state.units[figure].controller))]
        return state.figures[min(enemies, key=state.gaps(figure).__getitem__)].at

    def turn_to_the_nearest(self, figure: FigureId) -> None:
        state = self._state
        state.pose(figure, facing=bearing(state.figures[figure].at, self._nearest_enemy(figure)))

    def run_from_the_nearest(self, order: FiguresOrder) -> Flight:
        [walker] = self._move_for(order).walkers.values()
        return self._run(walker, toward(walker.start, self._nearest_enemy(walker.figure), -_BEYOND_ANY_MOVE))

    def run_home(self, order: FiguresOrder, side: Side) -> Flight:
        [walker] = self._move_for(order).walkers.values()
        x, y = walker.start
        across, down = homeward(self._state, side)
        return self._run(walker, (x + across * _BEYOND_ANY_MOVE, y + down * _BEYOND_ANY_MOVE))

    def _run(self, walker: Walker, goal: Point) -> Flight:
        state = self._state
        ahead = toward(walker.start, goal, walker.reach)
        if not state.setup.scenario.table.holds(ahead) and walker.cost((ahead,)) <= 2 * walker.reach:
            return Flight(off_the_table=True)
        path = walker.path_toward(ahead, state.bases)
        if not path:
            return Flight()
        paths, far = follow(state, [walker.figure], [path])
        state.pose(walker.figure, facing=bearing(walker.start, goal))
        return Flight(far=far, paths=paths)

    def approach(self, order: FiguresOrder, enemy: FigureId) -> Approach | None:
        move = self._move_for(order)
        [figure] = move.figures
        answer = move.adjust(move.stay, {figure: self._state.figures[enemy].at})
        for walk in move.travel(answer).walks:
            if enemy in walk.met:
                return Approach(walk, move.forecasts(answer))
        return None

    def _move_for(self, order: FiguresOrder) -> FiguresMove[Walker]:
        return cast(FiguresMove[Walker], prompt_for(self._state, order))
