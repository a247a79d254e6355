"""The dice of a melee: Impact, Ravage and weapons, and the target's parries."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain

from msgspec.structs import replace

from wartable.dice.losses import Blows
from wartable.dice.mechanic import Stage, at_least
from wartable.engine.modifiers import NOBODY, at_work, reckon, unmet
from wartable.engine.rules import Hook, Reason
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attack_dice import Accuracy, blows_of, mean_hits
from wartable.rulesets.age_of_fantasy.attack_numbers import hit_numbers
from wartable.rulesets.age_of_fantasy.attacks import (
    Attack,
    Parry,
    deadly_first,
    unblockable,
    weapon_attacks,
    with_lone_hero,
)
from wartable.rulesets.age_of_fantasy.grants import Use, uses
from wartable.rulesets.age_of_fantasy.models import Arm, Arms, Guard, Models, reasons_for
from wartable.toolkit.sequences import mean_harm

IMPACT_HITS_ON = 2
LASHES_ON = 4

_IMPACT_HOOKS = (v.IMPACT_DICE, v.HEAVY_IMPACT_DICE)


@lru_cache(maxsize=4096)
def melee_attacks(
    attacker: Models, fighters: tuple[int, ...], target: Models, situation: v.Situation, capped: bool, counter: str
) -> tuple[Attack, ...]:
    """R4: Impact, then weapons. Counter denies Impact dice "per-unit" or "per-model", or is "ignored"."""
    weapons = melee_weapons(attacker.melee_arms(fighters), target, situation, capped)
    return with_impact(attacker, fighters, target, situation, counter, weapons)


def with_impact(
    attacker: Models,
    fighters: tuple[int, ...],
    target: Models,
    situation: v.Situation,
    counter: str,
    weapons: tuple[Attack, ...],
) -> tuple[Attack, ...]:
    """A charger's `weapons`, with its Impact and its Ravage."""
    first = impacts(attacker, fighters, target, situation, counter)
    if weapons and not first:
        weapons = (weapons[0].citing(_why_no_impact(attacker, situation)), *weapons[1:])
    return (*first, *with_ravage(attacker, fighters, target.guard, situation, weapons))


def melee_weapons(arms: Arms, target: Models, situation: v.Situation, capped: bool) -> tuple[Attack, ...]:
    return _parried(weapon_attacks(arms, target.guard, situation, capped), target, "weapons")


def _parried(attacks: tuple[Attack, ...], target: Models, kind: str) -> tuple[Attack, ...]:
    """Parries cancel hits in order, so the weapons whose hits do most harm go first."""
    dice, reasons = target.parries
    if not dice or not attacks:
        return attacks
    toughness = target.kits[-1].wounds
    first, *others = deadly_first(sorted(attacks, key=lambda attack: -_harm_of_a_hit(attack.blows, toughness)))
    return tuple(replace(attack, parry=Parry(dice, kind)) for attack in (first.citing(reasons), *others))


def _harm_of_a_hit(blows: Blows, toughness: int) -> float:
    return mean_harm((blows,), toughness) / (mean_hits(blows) or 1)


def impacts(
    attacker: Models, fighters: tuple[int, ...], target: Models, situation: v.Situation, counter: str
) -> tuple[Attack, ...]:
    if not _has_impact(attacker):
        return ()
    denials = [] if counter == "ignored" else [denial for arms in target.arms if (denial := _denial(arms))]
    if counter == "per-unit":
        denials = denials[:1]
    if target.has(v.BRACE):
        braced = target.total(v.BRACE, v.Situation("melee", fatigued=situation.target_fatigued))
        denials += [list(braced.reasons)] * braced.value
    found = []
    for name, hook, piercing in (("Impact", v.IMPACT_DICE, 0), ("Heavy Impact", v.HEAVY_IMPACT_DICE, 1)):
        dice, reasons, used = _dice_by_model(attacker, fighters, hook, situation)
        if dice:
            hitting = partial(_impact, name, max(0, dice - len(denials)), piercing, situation, used)
            found.append(with_lone_hero(target.guard, hitting).citing(tuple(dict.fromkeys(chain(reasons, *denials)))))
            denials = denials[dice:]
    return _parried(tuple(found), target, "Impact")


@lru_cache(maxsize=2048)
def _has_impact(attacker: Models) -> bool:
    return any(hook in rules.acting for rules in attacker.model_rules.values() for hook in _IMPACT_HOOKS)


def _denial(arms: Iterable[Arm]) -> list[Reason]:
    return [reason for arm in arms for reason in reasons_for(v.IMPACT_DENIED, arm)]


@lru_cache(maxsize=4096)
def _impact(name: str, dice: int, piercing: int, situation: v.Situation, used: frozenset[Use], target: Guard) -> Attack:
    numbers = hit_numbers(NOBODY, target, situation, piercing)  # R15: no rule of the attacker's
    blows = blows_of({Accuracy(IMPACT_HITS_ON): dice}, numbers.harm, 0, False)
    return Attack(name, dice, blows, numbers.reasons, used | numbers.uses)


def surprise_attack(name: str, dice: int, target: Guard) -> Attack:
    return _impact(name, dice, 1, v.AT_REST, frozenset(), target)


@lru_cache(maxsize=4096)
def _why_no_impact(attacker: Models, situation: v.Situation) -> tuple[Reason, ...]:
    reasons = []
    for rules in attacker.model_rules.values():
        for hook in _IMPACT_HOOKS:
            reasons += unmet(hook, situation, rules)
            found = reckon(hook, 0, situation, rules)
            if len(found.reasons) > 1 and not found.value:
                own, *_, cause = found.reasons
                reasons.append(Reason(own.rule, own.label, f"lost to {cause.label}", applied=False))
    return tuple(dict.fromkeys(reasons))


@lru_cache(maxsize=4096)
def _dice_by_model(
    attacker: Models, fighters: tuple[int, ...], hook: Hook, situation: v.Situation
) -> tuple[int, tuple[Reason, ...], frozenset[Use]]:
    """The dice that a hook gives to the fighting models between them."""
    by_model = attacker.each(hook, 0, situation)
    if not (dice := sum(by_model[index].value for index in fighters)):
        return 0, (), frozenset()
    kits = dict.fromkeys(attacker.kits[index] for index in fighters)
    modifiers = [each for kit in kits for each in at_work(hook, 0, situation, attacker.model_rules[kit])]
    return dice, tuple(dict.fromkeys(each.reason for each in modifiers)), uses(modifiers)


def with_ravage(
    attacker: Models, fighters: tuple[int, ...], target: Guard, situation: v.Situation, weapons: tuple[Attack, ...]
) -> tuple[Attack, ...]:
    if not attacker.has(v.RAVAGE_DICE) and not attacker.has(v.LASHING_DICE):
        return weapons
    ravage = (
        *wounding_dice("Ravage", attacker, fighters, v.RAVAGE_DICE, target, situation),
        *wounding_dice("Raw strength", attacker, fighters, v.LASHING_DICE, target, situation),
    )
    return (*ravage, *weapons) if attacker.ruleset.numbers.impact_first else (*weapons, *ravage)


def wounding_dice(
    name: str, attacker: Models, models: tuple[int, ...], hook: Hook, target: Guard, situation: v.Situation = v.AT_REST
) -> tuple[Attack, ...]:
    """The dice that a hook gives some models, of which each 6, or each 4+, is a wound that cannot be blocked."""
    dice, reasons, used = _dice_by_model(attacker, models, hook, situation)
    if not dice:
        return ()
    wounding = Stage("ravage", (at_least(LASHES_ON if hook is v.LASHING_DICE else 6, "die", passes=("wound",)),))
    return (with_lone_hero(target, partial(unblockable, name, dice, wounding, used)).citing(reasons),)
