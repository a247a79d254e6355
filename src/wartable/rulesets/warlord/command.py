"""Who is in command. It goes by whose warband a figure is in, whoever controls its mind."""

from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches
from wartable.rulesets.warlord import marks
from wartable.rulesets.warlord.units import is_routed, kit
from wartable.table import table_of


def radius(state: State) -> Length:
    return inches(state.ruleset.numbers.command_radius)


def heeds(state: State, figure: FigureId, leader: FigureId) -> bool:
    """A creature heeds only a creature of its own kind."""
    own = kit(state, figure)
    theirs = kit(state, leader)
    return not own.is_creature or (theirs.is_creature and own.kind == theirs.kind)


def warband(state: State, side: Side) -> list[FigureId]:
    """A side's own figures on the table, with any that the enemy has enthralled."""
    return [figure.id for figure in state.figures if figure.owner == side and figure.status == ON_TABLE]


def leaders_near(state: State, figure: FigureId) -> list[FigureId]:
    owner = state.figures[figure].owner
    own = [each for each in marks.LEADER.holders(state) if state.figures[each].owner == owner]
    leaders = [each for each in own if state.status(each) == ON_TABLE and not is_routed(state, each)]
    return table_of(state).units_within(figure, leaders, radius(state)) if leaders else []


def in_command(state: State, figure: FigureId) -> bool:
    if marks.LEADER.is_on(state, figure):
        return True
    return any(heeds(state, figure, leader) for leader in leaders_near(state, figure))
