"""Who is in command."""

from wartable.engine.records import FigureId
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches, within
from wartable.rulesets.warlord.figures import is_routed, kit
from wartable.toolkit.singles import side_of, standing


def radius(state: State) -> Length:
    return inches(state.ruleset.numbers.command_radius)


def heeds(state: State, figure: FigureId, leader: FigureId) -> bool:
    own, theirs = kit(state, figure), kit(state, leader)
    alike = theirs.is_creature and (own.profile.kind or own.profile.name) == (
        theirs.profile.kind or theirs.profile.name
    )
    return alike or not own.is_creature


def in_command(state: State, figure: FigureId) -> bool:
    leaders = [f for f in standing(state, side_of(state, figure)) if "leader" in state.units[f].marks]
    near = (f for f in leaders if not is_routed(state, f) and within(state.gaps(f)[figure], radius(state)))
    return figure in leaders or any(heeds(state, figure, leader) for leader in near)
