"""Who holds whose mind, and when that ends (C14)."""

from wartable.engine.marks import clear
from wartable.engine.play import Play
from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.rulesets.warlord import contact, marks
from wartable.toolkit.singles import side_of


def held_by(state: State, master: FigureId) -> list[FigureId]:
    return [figure for figure in contact.everyone(state) if marks.MASTER.of(state, figure) == master]


def is_friend(state: State, side: Side, figure: FigureId) -> bool:
    """Whether a figure fights for a side, or is one of its own whose mind has been taken."""
    return side in (side_of(state, figure), state.figures[figure].owner)


def set_free(state: State, figure: FigureId) -> None:
    clear(state, figure, marks.MASTER, marks.CHARGED)
    state.hand_over(figure, state.units[figure].owner)


def _is_loose(state: State, thrall: FigureId) -> bool:
    master = marks.MASTER.of(state, thrall)
    assert master is not None
    both_present = state.status(thrall) == state.status(master) == ON_TABLE
    return not both_present or side_of(state, master) != side_of(state, thrall)


def release_minds(play: Play) -> None:
    """Control ends when either figure leaves the table, or the controller changes sides."""
    state = play.state
    while loose := [thrall for thrall in marks.MASTER.holders(state) if _is_loose(state, thrall)]:
        for thrall in loose:
            set_free(state, thrall)
            if state.status(thrall) == ON_TABLE:
                play.tell("{name} was free again.", state.units[thrall].owner, name=state.units[thrall].name)
