"""Who may shoot at whom (H7), and a unit's volley."""

from collections import Counter

from wartable.engine.odds import Forecast
from wartable.engine.play import Play
from wartable.engine.records import UnitId
from wartable.engine.state import State, per_position
from wartable.engine.steps import Step, Steps
from wartable.rulesets.age_of_sigmar import aiming, declaring, engagement
from wartable.rulesets.age_of_sigmar.aiming import Aim
from wartable.rulesets.age_of_sigmar.casualties import roll_attacks, suffer
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.troops import troop


def is_spent(state: State, unit: UnitId) -> bool:
    """It ran, retreated or is routing, so it neither shoots nor charges."""
    return not state.units[unit].marks.keys().isdisjoint(("ran", "retreated", "routing"))


def may_shoot_at(state: State, unit: UnitId, target: UnitId) -> bool:
    options = state.setup.options
    if not house.in_force(options, "charges") or target in engagement.combat_of(state, unit):
        return True
    free = options["shoot-out-of-combat"] == "on" or not engagement.foes(state, unit)
    return free and not engagement.foes(state, target)


@per_position
def shots(state: State, unit: UnitId) -> list[Aim]:
    reach = troop(state, unit).longest_range
    if not reach or is_spent(state, unit):
        return []
    near = [enemy for enemy in engagement.enemies_within(state, unit, reach) if may_shoot_at(state, unit, enemy)]
    return aiming.aims(state, unit, near, shot=True)


def all_forecasts(state: State, unit: UnitId) -> list[Forecast]:
    return [forecast for aim in shots(state, unit) for forecast in aim.forecasts(state)]


class Shoot(Step, frozen=True):
    unit: UnitId

    def run(self, play: Play) -> Steps:
        state, damage = play.state, Counter[UnitId]()
        for aim in declaring.declare(play, shots(state, self.unit)):
            template = "{unit} shot at {target} with {weapon}"
            damage[aim.target] += roll_attacks(play, aim.attacks(state), template, self.unit, aim.target)
        state.mark_unit(self.unit, done=1, shot=bool(damage), **{f"shot_{target}": 1 for target in damage})
        for target, dealt in damage.items():
            suffer(play, target, dealt, self.unit)
        return ()
