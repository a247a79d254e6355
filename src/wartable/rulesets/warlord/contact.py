"""Who is on the table, who faces whom, and who is touching whom."""

from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES
from wartable.engine.state import State, per_layout
from wartable.table import table_of
from wartable.toolkit.singles import enemy_figures, standing


@per_layout
def everyone(state: State) -> list[FigureId]:
    """The list is shared: do not change it."""
    return [figure for side in SIDES for figure in standing(state, side)]


def nearest_enemy(state: State, figure: FigureId) -> FigureId | None:
    return next(iter(table_of(state).nearest_first(figure, enemy_figures(state, figure))), None)


def faces(state: State, figure: FigureId, another: FigureId) -> bool:
    return table_of(state).in_front(figure, another)


def on_one_level(state: State, figure: FigureId, another: FigureId) -> bool:
    """Whether both are in the air, or both on the ground."""
    return state.figures[figure].aloft == state.figures[another].aloft


def touching(state: State, figure: FigureId, among: list[FigureId]) -> list[FigureId]:
    """C12: the air and the ground do not meet."""
    return [each for each in table_of(state).units_within(figure, among, 0) if on_one_level(state, figure, each)]


@per_layout
def all_contacts(state: State) -> list[tuple[FigureId, FigureId]]:
    """Each pair of enemies that are touching, both ways round. The list is shared: do not change it."""
    pairs = []
    blues = standing(state, "blue")
    for red in standing(state, "red"):
        for blue in touching(state, red, blues):
            pairs += [(red, blue), (blue, red)]
    return pairs


def contacts(state: State, figure: FigureId) -> list[FigureId]:
    """The enemies that a figure is touching."""
    return [foe for each, foe in all_contacts(state) if each == figure]
