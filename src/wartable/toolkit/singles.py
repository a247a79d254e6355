"""For games in which every figure acts by itself. Each is then a unit of its own, with the same id."""

from collections.abc import Callable, Sequence

from wartable.engine.play import Play
from wartable.engine.records import GONE, ON_TABLE, WAITING, FigureId
from wartable.engine.sides import Side, other
from wartable.engine.state import State, per_layout
from wartable.geometry.lengths import INCH
from wartable.table import table_of
from wartable.table.figures import GroupOrder
from wartable.table.terrain import Gait


@per_layout
def standing(state: State, side: Side) -> list[FigureId]:
    """The figures on the table that fight for a side."""
    return [unit.id for unit in state.units if unit.controller == side and state.figures[unit.id].status == ON_TABLE]


def side_of(state: State, figure: FigureId) -> Side:
    return state.units[figure].controller


def enemy_figures(state: State, figure: FigureId) -> list[FigureId]:
    """The figures on the table that fight for the other side."""
    return standing(state, other(side_of(state, figure)))


def next_to_deploy(state: State, side: Side) -> list[FigureId]:
    """The figures of one entry: `side`'s, or the other's if it has none left. Empty once all are down."""
    waiting = [f for who in (side, other(side)) for f in state.figures if f.owner == who and f.status == WAITING]
    return [f.id for f in waiting if (f.owner, f.profile) == (waiting[0].owner, waiting[0].profile)]


def late_arrival(figures: Sequence[FigureId], gait: Gait) -> GroupOrder:
    """Figures that come on in the course of the battle keep clear of the enemy."""
    return GroupOrder(figures=figures, gait=gait, from_enemy=2 * INCH)


def deploy_next(play: Play, side: Side, gait: Callable[[State, FigureId], Gait], rule: str) -> Side | None:
    """The next entry of a list goes down. Returns who set it down, if any was left."""
    state = play.state
    group = next_to_deploy(state, side)
    if not group:
        return None
    side = side_of(state, group[0])
    first = state.figures[group[0]]
    name = state.profile(first).name if group[1:] else first.name
    order = GroupOrder(
        topic="deploy",
        title=f"Deploy {name}",
        figures=group,
        gait=gait(state, group[0]),
        zone=side,
        area="the deployment zone",
        rule=rule,
    )
    table = table_of(state)
    if table.has_room(order):
        play.tell("{name} deployed.", side, paths=table.place_figures(play, order), name=name)
    else:
        state.withdraw(group, GONE)
        play.tell("{name} found no room to deploy, and took no part.", side, name=name)
    return side
