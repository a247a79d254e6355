"""The tactician: it scores its options by exact odds, counting what a failed test would cost, and says why."""

import math
from collections import Counter
from typing import Any

from wartable.bots.choosing import best_of, choose_best, deploy_in_line, hold_back_weakest
from wartable.bots.errands import importance, is_carrying_home
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.age_of_sigmar import charging, engagement, marks, movement
from wartable.rulesets.age_of_sigmar.aiming import Declaration
from wartable.rulesets.age_of_sigmar.declaring import Target
from wartable.rulesets.age_of_sigmar.morale_tests import LeadershipTest
from wartable.rulesets.age_of_sigmar.rules import house
from wartable.rulesets.age_of_sigmar.tactics import evaluation, magic, manoeuvres
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.table import table_of
from wartable.table.orders import MoveOrder
from wartable.toolkit.options import options_of

UNAIMED = 0.9
"""What a charge with no named target is worth, beside one whose models go where they are wanted."""
ABREAST = inches(3)
"""An enemy that is farther than the nearest by more than this draws no model of a Disordered charge."""


def _next_mover(state: State, prompt: Choose[UnitId | None]) -> Advice:
    """Those in front go first, and make room."""
    enemies = [enemy.id for enemy in state.units_of(other(prompt.side))]

    def nearness(unit: UnitId | None) -> float:
        if unit is None:
            return -FAR
        gaps = state.gaps(unit)
        return -min([gaps[enemy] for enemy in enemies])

    return choose_best(prompt, nearness)


def _target(state: State, prompt: Choose[Target]) -> Advice:
    """It never splits a weapon: wounds that fall on one unit make its test harder."""

    def gain(aim: Target) -> float:
        if not isinstance(aim, Declaration):
            return -1
        harm = evaluation.harm(evaluation.valued(state, aim.target), aim.attacks(state), options_of(state))
        return importance(state, prompt.side, aim.target) * harm

    choice, _ = best_of(prompt, gain)
    if sum(isinstance(each.value, Declaration) for each in prompt.choices) < 2:
        return Advice(Chosen(choice.key))
    return Advice(Chosen(choice.key), f"{state.units[choice.unit or 0].name} stand to lose the most.")


def charge_gain(state: State, unit: UnitId, target: UnitId, caution: float = 1, *, share: float = 1) -> float:
    """Only a `share` of the unit's blows may fall on this target."""
    own = evaluation.valued(state, unit)
    enemy = evaluation.valued(state, target)
    options = options_of(state)
    dealt, taken = evaluation.fight(own, enemy, options, charged=True, braced=marks.FRESH.is_on(state, target))
    side = state.units[unit].controller
    dealt *= share * importance(state, side, target)
    taken *= importance(state, side, unit)
    if marks.ROUTING.is_on(state, target):
        return 0.4 * enemy.worth + 0.6 * (dealt - taken)
    close = 6
    silenced = evaluation.volley(enemy.troop, own, close, options) - evaluation.volley(own.troop, enemy, close, options)
    return dealt - 0.8 * caution * taken / (1 + len(engagement.foes(state, target))) + 0.4 * silenced


def _scattering(state: State, unit: UnitId) -> dict[UnitId, float]:
    """The share of a unit's models that a Disordered charge would send at each enemy, which is the nearest to them."""
    near = charging.in_range(state, unit)
    if len(near) == 1 or not house.in_force(state.setup.options, "charges"):
        return {near[0]: 1}
    gaps = state.gaps(unit)
    centres = {enemy: state.centre(enemy) for enemy in near if gaps[enemy] <= gaps[near[0]] + ABREAST}
    places = [state.figures[figure].at for figure in state.units[unit].figures]
    if len(centres) == 1 or len(places) == 1:
        return {near[0]: 1}
    bulk = {enemy: min(math.dist(at, centre) for at in places) - gaps[enemy] for enemy, centre in centres.items()}
    goals = Counter(min(centres, key=lambda enemy: math.dist(at, centres[enemy]) - bulk[enemy]) for at in places)
    return {enemy: models / len(places) for enemy, models in goals.items()}


def _charge(state: State, prompt: Choose[charging.Charge | None]) -> Advice:
    unit = prompt.unit or 0

    def hope(target: UnitId, share: float) -> float:
        chance = charging.chance_of_reaching(troop(state, unit), state.gaps(unit)[target])
        return chance * charge_gain(state, unit, target, share=share)

    def gain(charge: charging.Charge | None) -> float:
        if charge is None:
            return 0
        if is_carrying_home(state, unit):
            return -1
        if charge.target is not None:
            return hope(charge.target, 1)
        return UNAIMED * sum(hope(target, share) for target, share in _scattering(state, unit).items())

    choice, _ = best_of(prompt, gain)
    if choice.key == "disordered" and len(_scattering(state, unit)) > 1:
        return Advice(Chosen(choice.key), "It gains most by catching several units at once.")
    return Advice(Chosen(choice.key), "It should deal more than it takes." if choice.value else "")


def _charge_at(state: State, prompt: Choose[MoveOrder]) -> Advice:
    return choose_best(prompt, lambda order: charge_gain(state, order.unit, charging.targets_of(order)[0]))


def _sacrifice(state: State, prompt: Choose[tuple[int, LeadershipTest] | None]) -> Advice:
    own = evaluation.valued(state, prompt.unit or 0)
    models = len(own.troop.kits)
    cost = 1.0 if prompt.topic == "stand" else own.rout

    def kept(option: tuple[int, LeadershipTest] | None) -> float:
        return -1 if option is None else (models - option[0]) * (1 - cost * (1 - option[1].chance))

    choice, _ = best_of(prompt, kept)
    lost = choice.value[0] if choice.value else 0
    return Advice(Chosen(choice.key), f"Losing {lost} is cheaper than the risk of a rout." if lost else "")


def _rout(state: State, prompt: Choose[bool]) -> Advice:
    unit = prompt.unit or 0
    reach = inches(troop(state, unit).move.mean)
    if not table_of(state).can_do(movement.rout_move(state, unit, reach)):
        return Advice(Chosen("run"), "Only a run can get it clear.")
    return Advice(Chosen("walk"))


def _priority(state: State, _prompt: Choose[Any]) -> Advice:
    if state.affairs.turn == 1 and not state.affairs.markers:
        return Advice(Chosen("second"), "Let the enemy come into range first.")
    return Advice(Chosen("first"))


TACTICIAN: dict[str, Tactic] = {
    "deploy-unit": lambda state, prompt: choose_best(prompt, lambda unit: len(state.units[unit].figures)),
    "deploy": lambda state, prompt: deploy_in_line(state, prompt, inches(6), inches(1.5)),
    "hold-back": hold_back_weakest(evaluation.strength),
    "priority": _priority,
    "hero": magic.hero_phase,
    "inspire": magic.inspire,
    "shift": magic.shift,
    "spell-target": magic.spell_target,
    "movement-unit": _next_mover,
    "move": manoeuvres.move,
    "target": _target,
    "charge": _charge,
    "charge-at": _charge_at,
    "fighter": lambda state, prompt: choose_best(prompt, lambda unit: evaluation.valued(state, unit).worth),
    "test": _sacrifice,
    "rally": _sacrifice,
    "stand": _sacrifice,
    "rout": _rout,
}
