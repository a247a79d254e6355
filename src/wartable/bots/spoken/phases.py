"""The opponent in games where a side moves all its units, then shoots with them, and then charges."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from wartable.bots.spoken import errands
from wartable.bots.spoken.temperament import temperament_of
from wartable.bots.spoken.wishes import Wish, aiming, best_wish, choosing, first_allowed, going
from wartable.engine.answers import Advice, Chosen, Directed, Way
from wartable.engine.prompts import Choose
from wartable.engine.records import UnitId
from wartable.engine.state import State
from wartable.engine.words import listed
from wartable.geometry.lengths import INCH, Length, in_inches
from wartable.table.asked import survey
from wartable.table.asked.cards import Direct
from wartable.table.asked.sendings import sending, sent_to
from wartable.table.asked.survey import Claim

USUAL_CHARGE = 7 * INCH
MOST_PREY = 4


class Attack(NamedTuple):
    """What an attack on a `target` is worth, `provided` that it can be made."""

    worth: float
    target: UnitId
    provided: Claim


def _first_contact(state: State, prompt: Choose[UnitId | None], reach: Length) -> tuple[bool, dict[str, int]]:
    """Whether the armies are still apart, and the notes of that. Until they meet, one question serves a whole phase."""
    apart = f"apart {prompt.side} {prompt.topic}"
    met = f"met {prompt.side} {prompt.topic}"
    turn = state.affairs.turn
    if survey.noted(state, met) or survey.noted(state, apart) == turn:
        return not survey.noted(state, met), {}
    units = [choice.value for choice in prompt.choices if choice.value is not None]
    near = [survey.enemy_within(state, unit, reach) for unit in units]
    names = listed([state.units[unit].name for unit in units], "or")
    claim = Claim("Yes", lambda truth: any(each.holds(truth) for each in near))
    if survey.first_true(state, f"Is any enemy within {in_inches(reach)} of {names}?", [claim]) is None:
        return True, {apart: turn}
    return False, {met: 1}


def next_mover(state: State, prompt: Choose[UnitId | None], paces: Mapping[UnitId, Length]) -> Advice:
    """The quickest of those that have `paces` goes first, and makes room."""
    choices = [choice for choice in prompt.choices if choice.value in paces]
    if not choices:
        return Advice(Chosen("end"))
    are_apart, notes = _first_contact(state, replace(prompt, choices=choices), max(paces.values()) + USUAL_CHARGE)
    quickest = max(choices, key=lambda choice: paces[choice.value or 0])
    return choosing(quickest, notes=notes | {f"out of reach {quickest.value}": state.affairs.turn if are_apart else 0})


def next_attacker(
    state: State,
    prompt: Choose[UnitId | None],
    attacks: Callable[[State, UnitId], Iterable[Attack]],
    then: str,
    reach: Length = 0,
) -> Advice:
    """It asks once about each unit that has an attack worth making. `then` is the topic that will want the target.

    If no attack goes beyond some `reach`, it first asks whether any enemy is so near.
    """
    are_apart, notes = _first_contact(state, prompt, reach) if reach else (False, {})
    guess = survey.guessed(state)
    turn = state.affairs.turn
    for choice in () if are_apart else prompt.choices:
        asked = f"asked {prompt.topic} {choice.value}"
        if (unit := choice.value) is None or survey.noted(state, asked) == turn:
            continue
        notes[asked] = turn
        wishes = [
            Wish(
                worth * errands.bounty(guess, prompt.side, target),
                choosing(choice, notes=notes | aiming(then, target)),
                provided._replace(choice=choice.key),
            )
            for worth, target, provided in attacks(guess, unit)
            if worth > 0
        ]
        if advice := best_wish(state, prompt, wishes, about=unit):
            return advice
    return Advice(Chosen("end"), notes=notes)


class Mover(NamedTuple):
    """What a game makes of a unit that is about to move. In its measure of worth, the mission is at `stake`.

    `prey` has what it gains by charging each enemy. It gains `volley` by shooting from where it is, if it `has_a_shot`.
    With nothing better to do it closes to `stand_off` from the enemy, at a run if it is `eager`.
    """

    prey: Mapping[UnitId, float]
    stake: float
    stand_off: Length
    eager: bool
    has_run: bool
    volley: float = 0
    has_a_shot: Claim | None = None


def manoeuvre(state: State, prompt: Direct, mover: Mover) -> Advice | None:
    """One question: is there a good charge to set up, or a shot to stay for? If not, it follows its errand."""
    guess = survey.guessed(state)
    if mover.has_run:
        return first_allowed(prompt, (wish.advice for wish in _marches(guess, prompt, mover)))
    wishes = [*_attacks(guess, prompt, mover), *_marches(guess, prompt, mover)]
    return best_wish(state, prompt, wishes) or Advice(Directed(()))


def _pace(prompt: Direct) -> Length:
    pace: Length = max(getattr(prompt.order, "allowances", [0]))
    return pace


def _attacks(guess: State, prompt: Direct, mover: Mover) -> Iterator[Wish]:
    unit = prompt.unit or 0
    if mover.has_a_shot:
        yield Wish(mover.volley, Advice(Directed(()), "It stays where it has a target."), mover.has_a_shot)
    if survey.noted(guess, f"out of reach {unit}") == guess.affairs.turn:
        return
    gains = {enemy: gain * errands.bounty(guess, prompt.side, enemy) for enemy, gain in mover.prey.items() if gain > 0}
    for enemy in sorted(gains, key=lambda each: -gains[each])[:MOST_PREY]:
        order = going(Way("unit", enemy), f"It means to charge {guess.units[enemy].name}, and the odds favour it.")
        yield Wish(gains[enemy], order, survey.unit_within(guess, unit, enemy, _pace(prompt) + USUAL_CHARGE))


def _marches(guess: State, prompt: Direct, mover: Mover) -> Iterator[Wish]:
    """The moves that are not attacks, the best first. A unit runs only where it gives up no attack."""
    unit = prompt.unit or 0
    bound_for = sent_to(guess, unit)
    found = errands.errands(guess, unit)
    worths = {each: each.share * mover.stake * (1.5 if each.marker == bound_for else 1) for each in found}
    can_run = prompt.aside(Chosen("run")) and not mover.volley
    for errand in sorted(worths, key=lambda each: -worths[each])[:2]:
        if errand.marker is not None and errands.is_at(guess, unit, errand.marker):
            yield Wish(worths[errand], Advice(Directed(()), errand.reason))
            continue
        if can_run and errand.way.to != "unit":
            yield Wish(worths[errand], Advice(Chosen("run"), notes=sending(unit, errand.marker)))
        yield Wish(worths[errand], errand.order(unit))
    caution = temperament_of(guess, prompt.side).caution
    stand_off = mover.stand_off if mover.volley else round(mover.stand_off * (2 + caution) / 3 / INCH) * INCH
    if mover.eager and can_run:
        near = survey.enemy_within(guess, unit, _pace(prompt) + max(stand_off, USUAL_CHARGE) + 3 * INCH)
        yield Wish(0, _closing(mover, stand_off), near)
        yield Wish(0, Advice(Chosen("run"), "The enemy is too far off to attack."))
    yield Wish(0, _closing(mover, stand_off))


def _closing(mover: Mover, stand_off: Length) -> Advice:
    if not stand_off:
        return going(Way("nearest"), "It is looking for a fight.")
    reason = "From there it can shoot." if mover.volley else "From there it can pick its moment."
    return going(Way("nearest", short=stand_off), reason)
