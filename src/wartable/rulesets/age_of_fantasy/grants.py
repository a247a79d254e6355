"""Rules that a spell or a power grants for one use.

A grant is in use from the moment that it has its effect. It stays whole until that action, attack or melee is over.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from wartable.engine.modifiers import NOBODY, Modifier, at_work, bearer
from wartable.engine.records import Lasting, UnitId
from wartable.engine.rules import Hook
from wartable.engine.state import State
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import with_parts
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.toolkit.lasting import UNTIL_USED, end

_ONCE_USED = {UNTIL_USED: v.IN_USE, v.MARKED: v.MARK_IN_USE}

_STAGE_OF = {
    v.REGENERATES_ON: "regenerate",
    v.TO_REGENERATE: "regenerate",
    v.WARDS_ON: "ward",
    **dict.fromkeys(
        (
            v.ARMOUR_PIERCING,
            v.DEFENSE,
            v.HITS_PER_HIT,
            v.IGNORES_REGENERATION,
            v.MORALE_WOUNDS_ON_ONE,
            v.MORE_PIERCING_ON_SIX,
            v.PIERCING_ON_SIX,
            v.PIERCING_TAKEN,
            v.REROLL_BLOCKED_FIVES,
            v.REROLL_BLOCKED_FOURS,
            v.REROLL_BLOCKED_SIXES,
            v.TO_BLOCK,
            v.WOUNDS_ON_ONE,
            v.WOUNDS_ON_SIX,
            v.WOUNDS_ON_TWO,
            v.WOUNDS_PER_WOUND,
        ),
        "block",
    ),
}
"""Hooks that have no effect unless an attack gets as far as these dice."""


class Use(NamedTuple):
    """A rule's effect on a hook. If it is `defending`, the rule is the target's."""

    rule: str
    hook: Hook
    defending: bool


def uses(modifiers: Iterable[Modifier]) -> frozenset[Use]:
    return frozenset(Use(each.rule.name, each.effect.hook, each.effect.defending) for each in modifiers)


def use_in_attack(state: State, attacker: UnitId, target: UnitId, effects: Iterable[Use], stages: set[str]) -> None:
    """Put in use the grants that had their effect on an attack. `stages` are those in which it rolled dice."""
    had = [use for use in effects if use.hook not in _STAGE_OF or _STAGE_OF[use.hook] in stages]
    acting = {use.rule for use in had if not use.defending}
    _put_in_use(state, attacker, UNTIL_USED, acting)
    _put_in_use(state, target, v.MARKED, acting)
    _put_in_use(state, target, UNTIL_USED, {use.rule for use in had if use.defending})


def use_own(state: State, unit: UnitId, *hooks: Hook, base: int = 0, situation: v.Situation = v.AT_REST) -> None:
    """A unit has just done something for which these hooks were read."""
    if _has_grants(state, unit):
        bearers = models_of(state, unit).model_rules.values()
        had = (each for hook in hooks for rules in bearers for each in at_work(hook, base, situation, rules))
        _put_in_use(state, unit, UNTIL_USED, {each.rule.name for each in had})


def use_defences(state: State, unit: UnitId, hook: Hook, situation: v.Situation) -> None:
    """An enemy has just done something to a unit, for which this hook was read."""
    if _has_grants(state, unit):
        had = at_work(hook, 0, situation, NOBODY, models_of(state, unit).guard.rules)
        _put_in_use(state, unit, UNTIL_USED, {each.rule.name for each in had})


def use_marks(state: State, target: UnitId, *hooks: Hook, situation: v.Situation) -> None:
    """An enemy has just done something to a unit, for which these hooks were read with what the unit's marks lend."""
    if _has_grants(state, target):
        lent = bearer(models_of(state, target).lent)
        had = (each for hook in hooks for each in at_work(hook, 0, situation, lent))
        _put_in_use(state, target, v.MARKED, {each.rule.name for each in had})


def spend(state: State) -> None:
    """The action is over, and every grant that it used is gone."""
    end(state, v.IN_USE, v.MARK_IN_USE)


def _has_grants(state: State, unit: UnitId) -> bool:
    return bool(state.units[unit].figures) and any(effect.unit == unit for effect in state.affairs.lasting)


def _put_in_use(state: State, unit: UnitId, until: str, rules: Collection[str]) -> None:
    def is_used(grant: Lasting) -> bool:
        if grant.unit != unit or grant.until != until:
            return False
        return any(rule.name in rules for rule in with_parts(state.ruleset.rule(grant.rule)))

    if any(map(is_used, state.affairs.lasting)):
        lasting = (replace(each, until=_ONCE_USED[until]) if is_used(each) else each for each in state.affairs.lasting)
        state.update(lasting=tuple(lasting))
