"""Who is in command. It goes by whose warband a figure is in, whoever controls its mind."""

from wartable.engine.records import ON_TABLE, FigureId
from wartable.engine.sides import Side
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches, within
from wartable.rulesets.warlord.units import is_routed, kit


def radius(state: State) -> Length:
    return inches(state.ruleset.numbers.command_radius)


def heeds(state: State, figure: FigureId, leader: FigureId) -> bool:
    own, theirs = kit(state, figure), kit(state, leader)
    alike = theirs.is_creature and (own.profile.kind or own.profile.name) == (
        theirs.profile.kind or theirs.profile.name
    )
    return alike or not own.is_creature


def warband(state: State, side: Side) -> list[FigureId]:
    """A side's own figures on the table, with any that the enemy has enthralled."""
    return [figure.id for figure in state.figures if figure.owner == side and figure.status == ON_TABLE]


def leaders_near(state: State, figure: FigureId) -> list[FigureId]:
    leaders = (f for f in warband(state, state.figures[figure].owner) if "leader" in state.units[f].marks)
    return [f for f in leaders if not is_routed(state, f) and within(state.gaps(f)[figure], radius(state))]


def in_command(state: State, figure: FigureId) -> bool:
    if "leader" in state.units[figure].marks:
        return True
    return any(heeds(state, figure, leader) for leader in leaders_near(state, figure))
