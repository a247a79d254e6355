"""The missile phase."""

from collections.abc import Mapping

from wartable.engine.modifiers import Reckoning
from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.index_card import casualties, marks, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.attacks import forecast_on
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS
from wartable.rulesets.index_card.units import Kit, kit, reckon, shots
from wartable.table import table_of
from wartable.toolkit.singles import enemy_figures, standing
from wartable.toolkit.volleys import declare_shots


class Missiles(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        shooters = [figure for side in SIDES for figure in standing(state, side) if shots(state, figure)]
        ready = [shooter for shooter in shooters if not marks.MOVED.is_on(state, shooter)]
        declared = declare_shots(play, {shooter: targets(state, shooter) for shooter in ready}, strength, forecasts)
        for shooter, _ in declared:
            marks.SHOTS.add(state, shooter, amount=-1)
            marks.SHOT_ON.set(state, shooter, to=state.affairs.turn)
        return casualties.resolve(play, declared, shooting=True)


def range_of(shooter: Kit, options: Mapping[str, str], *, raining: bool = False) -> Reckoning:
    usual = FAR if options["missile-range"] == "unlimited" else inches(float(options["missile-range"]))
    return reckon(shooter, v.RANGE, usual, "shooting", raining=raining)


def reach(state: State, shooter: FigureId) -> Reckoning:
    """A figure's range in the present weather."""
    return range_of(kit(state, shooter), state.setup.options, raining=marks.RAIN.is_on(state))


@per_position
def targets(state: State, shooter: FigureId) -> list[FigureId]:
    """Whom a figure could shoot from where it stands, nearest first."""
    engaged = terrain.engagements(state)
    if not shots(state, shooter) or shooter in engaged:
        return []
    free = [enemy for enemy in enemy_figures(state, shooter) if enemy not in engaged]
    table = table_of(state)
    seen = table.figures_seen(shooter, free, terrain.SIGHT, reach(state, shooter).value)
    return table.nearest_first(shooter, seen)


def strength(state: State, figure: FigureId) -> tuple[bool, int]:
    """A shot ignores armour, so it is best spent on a leader, and then on whoever is hardest to hit in melee."""
    return marks.LEADER.is_on(state, figure), ARMOUR_CLASS[kit(state, figure).profile.armour]


def forecasts(state: State, shooter: FigureId, target: FigureId) -> list[Forecast]:
    return [forecast_on(state, shooter, target, shooting=True)]
