"""The tactician's use of the special rules that call for a choice: feats, tokens, gambles and comebacks."""

from typing import Any

from wartable.bots.choosing import choose_best
from wartable.bots.errands import errands
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import ON_TABLE, UnitId
from wartable.engine.rules import Rule
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.engine.strategy import Tactic
from wartable.geometry.lengths import INCH
from wartable.rulesets.age_of_fantasy import alternatives, marks
from wartable.rulesets.age_of_fantasy.profiles import FantasyRule
from wartable.rulesets.age_of_fantasy.rules.gains import UseFeat
from wartable.rulesets.age_of_fantasy.tactics import evaluation, plans
from wartable.rulesets.age_of_fantasy.tactics.outlook import body, on_table, rested, rounds_left
from wartable.rulesets.age_of_fantasy.units import fighter, troop
from wartable.toolkit.options import options_of

FEAT_SHARE = 0.1
"""What a longer move must gain, as a share of the unit, to be worth its one use."""
MOST_TOKENS = 2
"""More than this seldom changes the roll that is needed."""


def _worth(state: State, unit: UnitId) -> float:
    return evaluation.worth(troop(state, unit))


def free_action(state: State, prompt: Choose[Any]) -> Advice | None:
    """Anything that is worth doing before a unit takes its action."""
    unit = prompt.unit or 0
    for choice in prompt.unproved:
        if choice.key.startswith(("spawn", "ability")):
            return Advice(Chosen(choice.key))
        if choice.key == "blink" and (not troop(state, unit).models.gaining("by-blinking") or _would_walk(state, unit)):
            return Advice(Chosen(choice.key))
        if isinstance(choice.value, UseFeat):
            rule = state.ruleset.rule(choice.value.rule)
            assert isinstance(rule, FantasyRule)
            gain = plans.best_plan(alternatives.supposing(state, unit, rule.gains), unit).score
            least = FEAT_SHARE * _worth(state, unit) if rounds_left(state) else 0
            if gain - plans.best_plan(state, unit).score > least:
                return Advice(Chosen(choice.key), "A longer move gains much just now.")
    return None


def _would_walk(state: State, unit: UnitId) -> bool:
    """A placing that shortens the move is of use only to a unit that means to cover ground."""
    return plans.best_plan(state, unit).key == "rush"


def _feat(state: State, prompt: Choose[bool]) -> Advice:
    """A feat is kept for a worthy enemy, unless there may be no other chance."""
    unit = prompt.unit or 0
    own = fighter(state, unit)
    is_worthy = 2 * _worth(state, prompt.choices[0].unit or 0) >= _worth(state, unit)
    return Advice(Chosen("use" if is_worthy or own.is_halved or not rounds_left(state) else "keep"))


def _tokens(_state: State, prompt: Choose[int]) -> Advice:
    return choose_best(prompt, lambda spent: spent if spent <= MOST_TOKENS else 0)


def _dearest(state: State, prompt: Choose[Any]) -> Advice:
    return choose_best(prompt, lambda unit: 0 if unit is None else _worth(state, unit))


def _stance(state: State, prompt: Choose[Rule]) -> Advice:
    unit = prompt.unit or 0
    enemies = [rested(state, enemy) for enemy in on_table(state, other(prompt.side))]
    options = options_of(state)

    def safety(part: Rule) -> float:
        own = rested(alternatives.supposing(state, unit, [part]), unit)
        shots = (
            evaluation.volley_wounds(each.troop.models, own.troop.models, 2, False, False, options) for each in enemies
        )
        return -sum(shots) - sum(evaluation.exchange(each, own, options, 12).dealt for each in enemies[:3])

    return choose_best(prompt, safety)


def _gamble(state: State, prompt: Choose[bool]) -> Advice:
    """There is nothing to gain unless it can attack."""
    unit = prompt.unit or 0
    if state.status(unit) != ON_TABLE:
        return Advice(Chosen("decline"))
    own = body(state, unit)
    reach = max(own.pace, own.range + own.stride if own.range else 0)
    can_attack = any(state.gaps(unit)[enemy] <= reach for enemy in on_table(state, other(prompt.side)))
    return Advice(Chosen("roll" if can_attack else "decline"))


def _vanish(state: State, prompt: Choose[bool]) -> Advice:
    """A unit that vanishes holds nothing for a round, and needs another before it is of use."""
    unit = prompt.unit or 0
    is_idle = all(
        errand.gap(state.centre(unit)) > body(state, unit).radius + 6 * INCH for errand in errands(state, unit)
    )
    return Advice(Chosen("yes" if rounds_left(state) >= 2 and (is_idle or fighter(state, unit).is_halved) else "no"))


def _reinforce(state: State, prompt: Choose[bool]) -> Advice:
    return Advice(Chosen("yes" if fighter(state, prompt.unit or 0).is_halved else "no"))


def _coordinate(state: State, prompt: Choose[UnitId | None]) -> Advice:
    def need(unit: UnitId | None) -> float:
        return 0 if unit is None else -1 if marks.SHAKEN.is_on(state, unit) else _worth(state, unit)

    return choose_best(prompt, need)


TACTICS: dict[str, Tactic] = {
    "ability-target": _dearest,
    "coordinate": _coordinate,
    "feat": _feat,
    "gamble": _gamble,
    "redeploy": _dearest,
    "reinforce": _reinforce,
    "stance": _stance,
    "tokens": _tokens,
    "vanish": _vanish,
}
