"""The opponent at a real table. It asks one question before a unit moves, shoots, charges or casts."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from wartable.bots.choosing import USUAL_GAP
from wartable.bots.spoken import placing
from wartable.bots.spoken.phases import Attack, Mover, manoeuvre, next_attacker, next_mover
from wartable.bots.spoken.temperament import temperament_of
from wartable.bots.spoken.wishes import (
    Wish,
    aiming,
    as_aimed,
    best_wish,
    choosing,
    first_allowed,
    going,
    if_offered,
    unasked,
)
from wartable.engine.answers import Advice, Chosen, Way
from wartable.engine.prompts import Choice, Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH, Length, in_inches, inches
from wartable.rulesets.age_of_sigmar import charging, engagement, marks, shooting
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.aiming import Declaration
from wartable.rulesets.age_of_sigmar.declaring import Target
from wartable.rulesets.age_of_sigmar.profiles import Spell
from wartable.rulesets.age_of_sigmar.spells import casting
from wartable.rulesets.age_of_sigmar.tactics import evaluation, magic
from wartable.rulesets.age_of_sigmar.tactics.tactician import TACTICIAN, charge_gain
from wartable.rulesets.age_of_sigmar.units import numbers, troop
from wartable.table.asked import survey
from wartable.table.asked.cards import Direct
from wartable.table.asked.survey import Claim, guessed
from wartable.table.orders import MoveOrder
from wartable.toolkit.enemies import enemy_units
from wartable.toolkit.options import options_of

MISSION_WORTH = 40
"""What all the mission's goals count for in one turn, beside an army of 100."""
SHORT_CHARGE = inches(6)
WIZARDS_DISTANCE = inches(15)
FIGHTERS_DISTANCE = inches(13)
PATIENCE = 2
"""For this many rounds, fighters wait for the enemy to come within a charge."""


def _charge_gain(guess: State, unit: UnitId, enemy: UnitId) -> float:
    return charge_gain(guess, unit, enemy, temperament_of(guess, guess.units[unit].controller).caution)


def _volley(guess: State, unit: UnitId, enemy: UnitId) -> float:
    models = troop(guess, unit)
    gap = min(USUAL_GAP, models.longest_range) // INCH
    return evaluation.volley(models, evaluation.valued(guess, enemy), gap, options_of(guess))


def _next_mover(state: State, prompt: Choose[UnitId | None]) -> Advice:
    """Units that are in a fight are never moved: this opponent does not retreat."""
    guess = guessed(state)
    units = [choice.value for choice in prompt.choices if choice.value is not None]
    free = [unit for unit in units if not engagement.foes(guess, unit)]
    return next_mover(state, prompt, {unit: inches(round(troop(guess, unit).move.mean)) for unit in free})


def _move(state: State, prompt: Direct) -> Advice | None:
    guess = guessed(state)
    unit = prompt.unit or 0
    enemies = enemy_units(guess, unit)
    reach = troop(guess, unit).longest_range
    prey = {enemy: _charge_gain(guess, unit, enemy) for enemy in enemies}
    volley = max((_volley(guess, unit, enemy) for enemy in enemies), default=0) if reach else 0
    stand_off = FIGHTERS_DISTANCE if state.affairs.turn <= PATIENCE else 0
    mover = Mover(prey, MISSION_WORTH, stand_off, False, marks.RAN.is_on(state, unit))
    if volley > max(prey.values(), default=0) / 2:
        label = f"It can shoot an enemy, within {in_inches(reach)}"
        has_a_shot = Claim(label, lambda truth: bool(shooting.shots(truth.state, unit)))
        mover = mover._replace(volley=volley, has_a_shot=has_a_shot, stand_off=reach // 2)
    elif casting.is_wizard(guess, unit) or max(prey.values(), default=0) <= 0:
        mover = mover._replace(stand_off=WIZARDS_DISTANCE)
    return manoeuvre(state, prompt, mover)


def _can_shoot(state: State, unit: UnitId, enemy: UnitId) -> Claim:
    label = f"It can see {state.units[enemy].name}, within {in_inches(troop(state, unit).longest_range)}"
    return Claim(label, lambda truth: any(shot.target == enemy for shot in shooting.shots(truth.state, unit)), enemy)


def _shots(guess: State, unit: UnitId) -> Iterator[Attack]:
    for shot in shooting.shots(guess, unit):
        yield Attack(_volley(guess, unit, shot.target), shot.target, _can_shoot(guess, unit, shot.target))


def _target(state: State, prompt: Choose[Target]) -> Advice | None:
    guess = guessed(state)
    aims = [choice.value for choice in prompt.choices if isinstance(choice.value, Declaration)]
    weapons = {arm.weapon for shot in shooting.shots(guess, aims[0].unit) for _, arm in shot.carriers}
    reason = "Of those that it can see, they stand to lose the most."
    if aims[0].is_shot and len(weapons) == 1 and (advice := as_aimed(state, prompt, reason)):
        return advice
    options = options_of(state)
    wishes = [Wish(0, Advice(Chosen("none")))]
    for choice in prompt.choices:
        if isinstance(aim := choice.value, Declaration):
            harm = evaluation.harm(evaluation.valued(guess, aim.target), aim.attacks(guess), options)
            label = f"A model that has yet to use its {aim.carriers[0][1].weapon.name} can reach "
            label += state.units[aim.target].name
            wishes.append(if_offered(choice, harm + 1 / INCH, label=label))
    return best_wish(state, prompt, wishes)


def _charge_range(state: State) -> Length:
    return inches(numbers(state).charge_range)


def _charges(guess: State, unit: UnitId) -> Iterator[Attack]:
    declarable = charging.open_to(guess, unit)
    targets = [charge.target for charge in declarable if charge.target is not None]
    longest = _charge_range(guess)
    for enemy in targets or (charging.in_range(guess, unit) if declarable else []):
        gain = _charge_gain(guess, unit, enemy)
        for reach in dict.fromkeys((min(SHORT_CHARGE, longest), longest)):
            chance = charging.chance_of_reaching(troop(guess, unit), 0.75 * reach)
            yield Attack(chance * gain, enemy, survey.unit_within(guess, unit, enemy, reach))


def _charge(state: State, prompt: Choose[Any]) -> Advice | None:
    """Where the target is named only after the roll, it simply rolls."""
    reason = "It should deal more than it takes."
    if advice := as_aimed(state, prompt, reason):
        return advice
    survey.vouch(state, prompt.choices[0].key)
    return choosing(prompt.choices[0], reason, aiming("charge", None))


def _charge_at(state: State, prompt: Choose[MoveOrder]) -> Advice | None:
    guess = guessed(state)
    wishes = [
        if_offered(
            choice,
            _charge_gain(guess, choice.value.unit, choice.unit or 0),
            label=f"It can reach {state.units[choice.unit or 0].name} ({in_inches(max(choice.value.allowances))})",
        )
        for choice in prompt.choices
    ]
    return best_wish(state, prompt, wishes)


def _because(reason: str) -> Tactic:
    return lambda _state, prompt: first_allowed(prompt, [going(Way(), reason)])


def _casts(guess: State, choice: Choice[Any]) -> Iterator[Wish]:
    wizard = choice.value.wizard
    spell = casting.spells_of(guess, wizard)[choice.value.spell]
    chance = casting.chance_of(troop(guess, wizard), spell.value)
    for target in casting.targets_of(guess, wizard, spell):
        advice = choosing(
            choice, f"{spell.name} does most on {guess.units[target].name}.", aiming("spell-target", target)
        )
        claim = None if target == wizard else _can_cast(guess, wizard, spell, target)._replace(choice=choice.key)
        yield Wish(chance * magic.spell_gain(guess, spell, target), advice, claim)


def _can_cast(state: State, wizard: UnitId, spell: Spell, target: UnitId) -> Claim:
    label = f"{state.units[wizard].name} can see {state.units[target].name}, within {in_inches(inches(spell.range))}"
    return Claim(label, lambda truth: target in casting.targets_of(truth.state, wizard, spell), target)


def _shift(state: State, prompt: Direct) -> Advice | None:
    """A friend goes where it wants to be, and an enemy home."""
    is_friend = state.units[prompt.unit or 0].controller == prompt.side
    return _move(state, prompt) if is_friend else placing.send_home(state, prompt)


def _hero_phase(state: State, prompt: Choose[Any]) -> Advice | None:
    guess = guessed(state)
    wishes = [Wish(0, Advice(Chosen("end")))]
    for choice in prompt.choices:
        if isinstance(choice.value, casting.Cast):
            wishes += _casts(guess, choice)
        elif choice.value:
            return choosing(choice)
    return best_wish(state, prompt, wishes)


def _inspire(state: State, prompt: Choose[UnitId]) -> Advice | None:
    guess = guessed(state)
    reach = in_inches(inches(numbers(state).command_range))
    wishes = []
    for choice in prompt.choices:
        unit = choice.value
        risk = 0 if troop(guess, unit).ask(v.IS_MIGHTY).value else magic.exposure(guess, unit)
        risk *= 2 if engagement.foes(guess, unit) else 1
        reason = f"{choice.label} has the most to lose by a failed test."
        wish = if_offered(choice, risk, reason, f"It is within {reach} of {choice.label}")
        wishes.append(wish._replace(provided=None) if unit == prompt.unit else wish)
    return best_wish(state, prompt, wishes)


SPOKEN: dict[str, Tactic] = {
    **{
        topic: unasked(TACTICIAN[topic])
        for topic in ("hold-back", "deploy-unit", "priority", "fighter", "test", "rally", "stand")
    },
    "deploy": placing.deploy,
    "hero": _hero_phase,
    "inspire": _inspire,
    "shift": _shift,
    "spell-target": as_aimed,
    "movement-unit": _next_mover,
    "move": _move,
    "shooting-unit": partial(next_attacker, attacks=_shots, then="target"),
    "target": _target,
    "charge-unit": lambda state, prompt: next_attacker(state, prompt, _charges, "charge", _charge_range(state)),
    "charge": _charge,
    "charge-at": _charge_at,
    "charge-move": _because("It should deal more than it takes."),
    "pile-in": _because("More of its models can then strike."),
    "rout-move": _because("It is routing, and must run."),
}
