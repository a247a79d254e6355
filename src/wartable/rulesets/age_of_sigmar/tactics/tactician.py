"""The tactician: it scores its options by exact odds, counting what a failed test would cost, and says why."""

from typing import Any

from wartable.bots.choosing import best_of, choose_best, deploy_in_line
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.ruleset import Tactic
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.age_of_sigmar import charging, engagement, marks, movement
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.aiming import Declaration
from wartable.rulesets.age_of_sigmar.declaring import Target
from wartable.rulesets.age_of_sigmar.morale_tests import LeadershipTest
from wartable.rulesets.age_of_sigmar.profiles import Spell
from wartable.rulesets.age_of_sigmar.spells import casting
from wartable.rulesets.age_of_sigmar.tactics import evaluation, manoeuvres
from wartable.rulesets.age_of_sigmar.units import troop
from wartable.table import table_of
from wartable.table.orders import MoveOrder


def _exposure(state: State, unit: UnitId) -> float:
    """What a unit is worth, by how soon it may be attacked."""
    gap = min((state.gaps(unit)[enemy] for enemy in engagement.enemies_within(state, unit, FAR)), default=FAR)
    return evaluation.fighter(state, unit).worth / (1 + gap / inches(12))


def _spell_gain(state: State, spell: Spell, target: UnitId) -> float:
    if spell.grants:
        return 0.12 * _exposure(state, target)
    victim = evaluation.fighter(state, target)
    return evaluation.harm(victim, casting.harm(spell, victim.troop), evaluation.options_of(state))


def _hero(state: State, prompt: Choose[Any]) -> Advice:
    def gain(step: Any) -> float:
        if not isinstance(step, casting.Cast):
            return 0.01 if step else 0
        spell = casting.spells_of(state, step.wizard)[step.spell]
        best = max(_spell_gain(state, spell, target) for target in casting.targets_of(state, step.wizard, spell))
        return best * casting.chance_of(troop(state, step.wizard), spell.value)

    return choose_best(prompt, gain)


def _inspire(state: State, prompt: Choose[UnitId]) -> Advice:
    choice, _ = best_of(prompt, lambda unit: _exposure(state, unit) * (not troop(state, unit).ask(v.IS_MIGHTY).value))
    return Advice(Chosen(choice.key), f"{choice.label} has the most to lose by a failed test.")


def _next_mover(state: State, prompt: Choose[UnitId | None]) -> Advice:
    """Those in front go first, and make room."""
    enemies = state.units_of(other(prompt.side))
    return choose_best(prompt, lambda u: -FAR if u is None else -min(state.gaps(u)[enemy.id] for enemy in enemies))


def _target(state: State, prompt: Choose[Target]) -> Advice:
    """It never splits a weapon: wounds that fall on one unit make its test harder."""

    def gain(aim: Target) -> float:
        if not isinstance(aim, Declaration):
            return -1
        return evaluation.harm(evaluation.fighter(state, aim.target), aim.attacks(state), evaluation.options_of(state))

    choice, _ = best_of(prompt, gain)
    if sum(isinstance(each.value, Declaration) for each in prompt.choices) < 2:
        return Advice(Chosen(choice.key))
    return Advice(Chosen(choice.key), f"{state.units[choice.unit or 0].name} stand to lose the most.")


def _charge_gain(state: State, unit: UnitId, target: UnitId) -> float:
    own, enemy = evaluation.fighter(state, unit), evaluation.fighter(state, target)
    dealt, taken = evaluation.fight(own, enemy, True, evaluation.options_of(state))
    if marks.ROUTING.is_on(state, target):
        return 0.4 * enemy.worth + 0.6 * (dealt - taken)
    options, close = evaluation.options_of(state), 6
    silenced = evaluation.volley(enemy.troop, own, close, options) - evaluation.volley(own.troop, enemy, close, options)
    return dealt - 0.8 * taken / (1 + len(engagement.foes(state, target))) + 0.4 * silenced


def _charge(state: State, prompt: Choose[charging.Charge | None]) -> Advice:
    unit = prompt.unit or 0

    def gain(charge: charging.Charge | None) -> float:
        if charge is None:
            return 0
        target = charging.in_range(state, unit)[0] if charge.target is None else charge.target
        chance = charging.chance_of_reaching(troop(state, unit), state.gaps(unit)[target])
        return chance * _charge_gain(state, unit, target) * (0.9 if charge.target is None else 1)

    choice, _ = best_of(prompt, gain)
    return Advice(Chosen(choice.key), "It should deal more than it takes." if choice.value else "")


def _charge_at(state: State, prompt: Choose[MoveOrder]) -> Advice:
    return choose_best(prompt, lambda order: _charge_gain(state, order.unit, charging.targets_of(order)[0]))


def _sacrifice(state: State, prompt: Choose[tuple[int, LeadershipTest] | None]) -> Advice:
    own = evaluation.fighter(state, prompt.unit or 0)
    models, cost = len(own.troop.kits), 1.0 if prompt.topic == "stand" else own.rout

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
    "priority": _priority,
    "hero": _hero,
    "inspire": _inspire,
    "spell-target": lambda state, prompt: choose_best(prompt, lambda aim: _spell_gain(state, *aim)),
    "movement-unit": _next_mover,
    "move": manoeuvres.move,
    "target": _target,
    "charge": _charge,
    "charge-at": _charge_at,
    "fighter": lambda state, prompt: choose_best(prompt, lambda unit: evaluation.fighter(state, unit).worth),
    "test": _sacrifice,
    "rally": _sacrifice,
    "stand": _sacrifice,
    "rout": _rout,
}
