"""The missile phase."""

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import FigureId
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.geometry.lengths import FAR, Length, inches
from wartable.rulesets.index_card import casualties, terrain
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.attacks import attack, forecast
from wartable.rulesets.index_card.figures import kit, own, shots
from wartable.rulesets.index_card.profiles import ARMOUR_CLASS
from wartable.toolkit.singles import side_of, standing
from wartable.toolkit.volleys import declare_shots


def range_option(options: dict[str, str]) -> Length:
    return FAR if options["missile-range"] == "unlimited" else inches(float(options["missile-range"]))


@per_position
def targets(state: State, shooter: FigureId) -> list[FigureId]:
    """Whom a figure could shoot from where it stands, nearest first."""
    engaged = terrain.engagements(state)
    if not shots(state, shooter) or shooter in engaged:
        return []
    reach = own(state, shooter, v.RANGE, range_option(state.setup.options)).value
    enemies = [enemy for enemy in standing(state, other(side_of(state, shooter))) if enemy not in engaged]
    return sorted(terrain.sees(state, shooter, enemies, reach), key=state.gaps(shooter).__getitem__)


def strength(state: State, figure: FigureId) -> tuple[bool, int]:
    """A shot ignores armour, so it is best spent on a leader, and then on whoever is hardest to hit in melee."""
    return "leader" in state.units[figure].marks, ARMOUR_CLASS[kit(state, figure).profile.armour]


def _forecasts(state: State, shooter: FigureId, target: FigureId) -> list[Forecast]:
    dice, victim = attack(kit(state, shooter), kit(state, target), shooting=True), state.figures[target]
    return [forecast(state.figures[shooter].name, victim.name, "shoot", victim.wounds, dice)]


class Missiles(Step, frozen=True):
    def run(self, play: Play) -> Steps:
        state = play.state
        ready = [
            f
            for side in SIDES
            for f in standing(state, side)
            if shots(state, f) and "moved" not in state.units[f].marks
        ]
        declared = declare_shots(play, {shooter: targets(state, shooter) for shooter in ready}, strength, _forecasts)
        for shooter, _ in declared:
            state.mark_unit(shooter, shots=shots(state, shooter) - 1, shot_on=state.affairs.turn)
        return casualties.resolve(play, declared, shooting=True)
