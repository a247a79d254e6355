"""The opponent at a real table. It asks one question before a unit moves, shoots, charges or casts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from wartable.bots.choosing import USUAL_GAP
from wartable.bots.spoken import placing
from wartable.bots.spoken.phases import Attack, Mover, manoeuvre, next_attacker, next_mover
from wartable.bots.spoken.temperament import temperament_of
from wartable.bots.spoken.wishes import Wish, aiming, as_aimed, best_wish, choosing, first_allowed, going, unasked
from wartable.engine.answers import Advice, Chosen, Way
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.steps import Step
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import Length, in_inches, inches
from wartable.rulesets.merlin_rouge import charging, engagement, marks, phases, shooting
from wartable.rulesets.merlin_rouge.movement import pace
from wartable.rulesets.merlin_rouge.spells.casters import targets
from wartable.rulesets.merlin_rouge.spells.casting import Attempt
from wartable.rulesets.merlin_rouge.spells.spell import RANGE
from wartable.rulesets.merlin_rouge.tactics import evaluation, magic
from wartable.rulesets.merlin_rouge.tactics.drill import sensible_targets
from wartable.rulesets.merlin_rouge.tactics.tactician import DASH, FORESTALLED, TACTICIAN
from wartable.rulesets.merlin_rouge.units import troop
from wartable.table.asked.cards import Direct
from wartable.table.asked.survey import Claim, guessed
from wartable.toolkit.enemies import enemy_units

MISSION_WORTH = 0.3
"""What all the mission's goals count for in one turn, as a share of an army."""
SHORT_CHARGE = inches(6)
CASTERS_DISTANCE = inches(12)
FIGHTERS_DISTANCE = inches(16)
PATIENCE = 3
"""For this many turns, fighters wait for the enemy to come within a charge."""
AMBUSH_TURN = 3


def _charge_gain(guess: State, unit: UnitId, enemy: UnitId) -> float:
    caution = temperament_of(guess, guess.units[unit].controller).caution
    risk = (caution - 1) * evaluation.blows(guess, enemy, unit)
    return evaluation.exchange(guess, unit, enemy) - risk


def _shot_gain(guess: State, shot: shooting.Shoot) -> float:
    if shot.fire:
        return evaluation.flames(guess, shot.unit, shot.target)
    volleys = evaluation.volleys(guess, shot.unit, shot.target, moved=marks.MOVED.is_on(guess, shot.unit))
    return volleys.at(USUAL_GAP) or volleys.at_longest


def _next_mover(state: State, prompt: Choose[UnitId | None]) -> Advice:
    """Fire is breathed as soon as the unit has moved, before the enemy can shoot."""
    guess = guessed(state)
    units = [choice.value for choice in prompt.choices if choice.value is not None]
    free = [unit for unit in units if phases.MoveUnit(unit) in phases.each_deed(guess, unit, "Move")]
    breathers = [choice for choice in prompt.choices if choice.value is not None and choice.value not in free]
    fire = next_attacker(state, replace(prompt, choices=breathers), partial(_shots, phase="Move"), "move-deed")
    if fire.answer != Chosen("end"):
        return fire
    advice = next_mover(state, prompt, {unit: pace(guess, unit).value for unit in free})
    return Advice(advice.answer, notes=fire.notes | advice.notes)


def _move(state: State, prompt: Direct) -> Advice | None:
    guess = guessed(state)
    unit = prompt.unit or 0
    enemies = enemy_units(guess, unit)
    prey = {enemy: _charge_gain(guess, unit, enemy) for enemy in enemies}
    if evaluation.fire_range(guess, unit):
        prey = {enemy: max(gain, evaluation.flames(guess, unit, enemy)) for enemy, gain in prey.items()}
    stake = MISSION_WORTH * evaluation.army_worth(state, prompt.side)
    stand_off = FIGHTERS_DISTANCE if state.affairs.turn <= PATIENCE else 0
    mover = Mover(prey, stake, stand_off, False, marks.RAN.of(state, unit) > 0)
    volley = max((_shot_gain(guess, shot) for shot in shooting.each_shot(guess, unit, fire=False)), default=0)
    if volley:
        reach = evaluation.missile_range(guess, unit)
        label = f"It can see an enemy that is not in Combat, within {in_inches(reach)}"
        has_a_shot = Claim(label, lambda truth: bool(shooting.shots(truth.state, unit, fire=False)))
        mover = mover._replace(volley=2 * volley, has_a_shot=has_a_shot, stand_off=reach // 2)
    elif max(prey.values(), default=0) <= 0:
        mover = mover._replace(stand_off=CASTERS_DISTANCE)
    return manoeuvre(state, prompt, mover)


def _shift(state: State, prompt: Direct) -> Advice | None:
    """A friend goes where it wants to be, and an enemy home."""
    is_friend = state.units[prompt.unit or 0].controller == prompt.side
    return _move(state, prompt) if is_friend else placing.send_home(state, prompt)


def _can_shoot(state: State, shot: shooting.Shoot) -> Claim:
    reach = (evaluation.fire_range if shot.fire else evaluation.missile_range)(state, shot.unit)
    label = f"It can see {state.units[shot.target].name}, within {in_inches(reach)}"
    return Claim(label, lambda truth: shot in shooting.shots(truth.state, shot.unit, fire=shot.fire), shot.target)


def _shots(guess: State, unit: UnitId, phase: phases.PhaseName = "Shoot") -> Iterator[Attack]:
    for deed in phases.each_deed(guess, unit, phase):
        if isinstance(deed, shooting.Shoot):
            yield Attack(_shot_gain(guess, deed), deed.target, _can_shoot(guess, deed))


def _can_charge(state: State, charge: charging.Charge, reach: Length) -> Claim:
    label = f"It can see {state.units[charge.target].name}, within {in_inches(reach)}"
    return Claim(label, lambda truth: charging.finds(truth.state, charge.unit, charge.target, reach), charge.target)


def _charges(guess: State, unit: UnitId) -> Iterator[Attack]:
    longest = charging.charge_range(guess)
    for deed in phases.each_deed(guess, unit, "Charge"):
        if isinstance(deed, charging.Charge):
            feared = 0 if engagement.foes(guess, deed.target) else evaluation.exchange(guess, deed.target, unit)
            gain = _charge_gain(guess, unit, deed.target) + FORESTALLED * max(0, feared) + DASH
            for reach in dict.fromkeys((min(SHORT_CHARGE, longest), longest)):
                chance = evaluation.reaches(troop(guess, unit), 3 * reach // 4)
                yield Attack(chance * gain, deed.target, _can_charge(guess, deed, reach))


def _deed(state: State, prompt: Choose[Step], kind: type[Step], reason: str) -> Advice:
    meant = [choice for choice in prompt.choices if isinstance(choice.value, kind)]
    otherwise = Chosen("move" if prompt.choices[0].key == "move" else "none")
    return as_aimed(state, replace(prompt, choices=meant), reason) or Advice(otherwise)


def _in_range(state: State, attempt: Attempt, target: UnitId, key: str) -> Claim:
    caster, spell, _, _ = attempt
    label = f"{state.figures[caster].name} is within {in_inches(RANGE)} of {state.units[target].name}"
    return Claim(label, lambda truth: target in targets(truth.state, caster, spell), target, key)


def _spell(state: State, prompt: Choose[Attempt | None]) -> Advice | None:
    guess = guessed(state)
    wishes = [Wish(0, Advice(Chosen("none")))]
    for choice in prompt.choices:
        for target in sensible_targets(guess, choice.value) if choice.value else ():
            assert choice.value
            worth = magic.best_value(guess, choice.value._replace(target=target))
            advice = choosing(choice, f"{choice.label} promises most for its dice.", aiming("spell-target", target))
            claim = None if target == prompt.unit else _in_range(state, choice.value, target, choice.key)
            wishes.append(Wish(worth, advice, claim))
    return best_wish(state, prompt, wishes)


def _spring(state: State, prompt: Choose[bool]) -> Advice:
    if state.affairs.turn >= AMBUSH_TURN or not state.units_of(prompt.side):
        return Advice(Chosen("now"))
    return Advice(Chosen("wait"), "Waiting for the armies to meet.")


def _aim(reason: str) -> Tactic:
    return lambda _state, prompt: first_allowed(prompt, [going(Way(), reason)])


SPOKEN: dict[str, Tactic] = {
    **{topic: unasked(TACTICIAN[topic]) for topic in ("hold-back", "deploy-how", "blows", "spell-dice", "dispell")},
    "deploy": partial(placing.deploy, spacing=inches(5)),
    "spring-ambush": _spring,
    "ambush": placing.arrive,
    "raise": placing.arrive,
    "portal": placing.arrive,
    "botched-ambush": placing.send_home,
    "move-unit": _next_mover,
    "shoot-unit": partial(next_attacker, attacks=_shots, then="shoot-deed"),
    "charge-unit": lambda state, prompt: next_attacker(
        state, prompt, _charges, "charge-deed", charging.charge_range(state)
    ),
    "move-deed": partial(_deed, kind=shooting.Shoot, reason="Its fire does them most harm."),
    "shoot-deed": partial(_deed, kind=shooting.Shoot, reason="Of those that it can see, it does them most harm."),
    "charge-deed": partial(_deed, kind=charging.Charge, reason="It is the best fight in reach."),
    "move": _move,
    "control": _shift,
    "winds": _shift,
    "throw": _aim("A thrown unit harms whatever it hits."),
    "wall": _aim("Nothing can cross the flames."),
    "spell": _spell,
    "spell-target": as_aimed,
}
