"""Who may shoot at whom (H7), and a unit's volley."""

from collections import Counter

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_sigmar import aiming, declaring, engagement, marks
from wartable.rulesets.age_of_sigmar.aiming import Declaration
from wartable.rulesets.age_of_sigmar.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.toolkit.phases import DONE


def is_spent(state: State, unit: UnitId) -> bool:
    """Whether a unit ran, retreated or is routing, and so can neither shoot nor charge."""
    return marks.RAN.is_on(state, unit) or marks.RETREATED.is_on(state, unit) or marks.ROUTING.is_on(state, unit)


def may_shoot_at(state: State, unit: UnitId, target: UnitId) -> bool:
    if target in engagement.combat_of(state, unit):
        return True
    held_back = aiming.is_locked(state, unit) and state.setup.options["shoot-out-of-combat"] == "off"
    return not held_back and not aiming.is_locked(state, target)


@per_position
def shots(state: State, unit: UnitId) -> list[Declaration]:
    reach = troop(state, unit).longest_range
    if not reach or is_spent(state, unit):
        return []
    near = [enemy for enemy in engagement.enemies_within(state, unit, reach) if may_shoot_at(state, unit, enemy)]
    return aiming.aims(state, unit, near, shot=True)


def all_forecasts(state: State, unit: UnitId) -> list[Forecast]:
    return [forecast for shot in shots(state, unit) for forecast in shot.forecasts(state)]


class Shoot(Step, frozen=True):
    """The unit declares all its targets, and rolls all its dice before any casualty is taken."""

    unit: UnitId

    def run(self, play: Play) -> Steps:
        state = play.state
        damage = Counter[UnitId]()
        for shot in declaring.declare(play, shots(state, self.unit)):
            template = "{unit} shot at {target} with {weapon}"
            damage[shot.target] += roll_attacks(play, shot.attacks(state), template, self.unit, shot.target)
        DONE.set(state, self.unit)
        for target, dealt in damage.items():
            marks.SHOT.set(state, self.unit)
            marks.SHOT.about(target).set(state, self.unit)
            suffer(play, target, dealt, self.unit)
        return ()
