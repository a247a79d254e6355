"""Reads both sides' rules for the numbers of an attack: what it needs to hit, and what each hit does."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wartable.dice.mechanic import needed
from wartable.engine.modifiers import NOBODY, Bearer, Reckoner, reckon
from wartable.engine.rules import Reason
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import Accuracy, Harm
from wartable.rulesets.age_of_fantasy.grants import Use, uses
from wartable.rulesets.age_of_fantasy.models import Arm, Guard

_REROLLS = {4: v.REROLL_BLOCKED_FOURS, 5: v.REROLL_BLOCKED_FIVES, 6: v.REROLL_BLOCKED_SIXES}


class AttackNumbers(NamedTuple):
    """What some attacks need and do, why, and the rules' effects that went into it."""

    aim: Accuracy | None
    harm: Harm
    reasons: tuple[Reason, ...]
    uses: frozenset[Use]


@lru_cache(maxsize=8192)
def weapon_numbers(arm: Arm, target: Guard, situation: v.Situation) -> AttackNumbers:
    """The numbers of one weapon against a target."""
    situation = _against(target, situation)
    rules = arm.against(target).rules
    if arm.weapon.range and situation.inches > arm.weapon.range // 2:
        situation = replace(situation, long_shot=True)
    ask = Reckoner(situation, rules, target.rules)
    hits_on = 6 if ask(v.ONLY_SIXES_HIT) else needed(ask(v.QUALITY, arm.quality), ask(v.TO_HIT))
    extra_hits = ask(v.EXTRA_HITS_ON_FIVE), ask(v.EXTRA_HITS_ON_SIX)
    aim = Accuracy(hits_on, extra_hits, (ask(v.EXTRA_ATTACKS_ON_FIVE), ask(v.EXTRA_ATTACKS_ON_SIX)))
    _, harm, reasons, used = hit_numbers(rules, target, situation)
    return AttackNumbers(aim, harm, tidied((*ask.reasons, *reasons)), used | uses(ask.at_work))


def tidied(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """Drops the reasons why a rule did not apply, if another of its effects did."""
    applied = {reason.rule for reason in reasons if reason.applied}
    return tuple(reason for reason in reasons if reason.applied or reason.rule not in applied)


@lru_cache(maxsize=4096)
def _against(target: Guard, situation: v.Situation) -> v.Situation:
    defense = reckon(v.DEFENSE, target.defense, situation, NOBODY, target.rules).value
    return replace(situation, target_tough=target.tough, target_defense=defense)


@lru_cache(maxsize=8192)
def hit_numbers(attacker: Bearer, target: Guard, situation: v.Situation, piercing: int = 0) -> AttackNumbers:
    """What each hit does. The result has no `aim`."""
    ask = Reckoner(_against(target, situation), attacker, target.rules)
    defense = ask(v.DEFENSE, target.defense)
    piercing = ask(v.ARMOUR_PIERCING, piercing)
    bonus = ask(v.TO_BLOCK)
    on_six = ask(v.PIERCING_ON_SIX, piercing) + ask(v.MORE_PIERCING_ON_SIX)
    blunted = ask(v.PIERCING_TAKEN) if on_six else 0
    harm = Harm(
        needed(defense, bonus - max(0, piercing + blunted)),
        needed(defense, bonus - max(0, on_six + blunted)),
        tuple(face for face, hook in _REROLLS.items() if ask(hook)),
        (ask(v.WOUNDS_ON_ONE), ask(v.WOUNDS_ON_TWO)),
        max(1, ask(v.HITS_PER_HIT, 1)),
        ask(v.WOUNDS_PER_WOUND),
        *saves_needed(ask),
        ask(v.ATTACKS_ON_BLOCKED_ONE),
        ask(v.BACKFIRES),
        ask(v.WOUNDS_ON_SIX),
        ask(v.MORALE_WOUNDS_ON_ONE),
    )
    if harm.backfire and max(harm.blast, harm.deadly) > 1 and ask(v.BACKFIRES_IN_FULL):
        harm = harm._replace(backfire=harm.backfire * max(harm.blast, harm.deadly))
    return AttackNumbers(None, harm, tuple(ask.reasons), uses(ask.at_work))


def saves_needed(ask: Reckoner) -> tuple[int, tuple[int, ...]]:
    """What Regeneration needs, or 0 if there is none, and what each ward needs."""
    regenerates_on = ask(v.REGENERATES_ON)
    if regenerates_on:
        regenerates_on = 0 if ask(v.IGNORES_REGENERATION) else needed(regenerates_on, ask(v.TO_REGENERATE))
    return regenerates_on, tuple(map(needed, ask.apart(v.WARDS_ON)))
