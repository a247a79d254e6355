"""For games in which every figure acts by itself. Each is then a unit of its own, with the same id."""

from wartable.engine.records import ON_TABLE, WAITING, FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_position


@per_position
def standing(state: State, side: Side) -> list[FigureId]:
    """The figures on the table that fight for a side."""
    return [unit.id for unit in state.units if unit.controller == side and state.figures[unit.id].status == ON_TABLE]


def side_of(state: State, figure: FigureId) -> Side:
    return state.units[figure].controller


def next_to_deploy(state: State, side: Side) -> list[FigureId]:
    """The figures of one entry: `side`'s, or the other's if it has none left. Empty once all are down."""
    waiting = [f for who in (side, other(side)) for f in state.figures if f.owner == who and f.status == WAITING]
    return [f.id for f in waiting if (f.owner, f.profile) == (waiting[0].owner, waiting[0].profile)]
