"""The ranges of weapons, and the length of a shot or a charge as exactly as the rules need it."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.engine.modifiers import Reckoning, reckon
from wartable.engine.records import UnitId
from wartable.engine.rules import Rule
from wartable.engine.state import State, per_battle
from wartable.geometry.lengths import FAR, INCH, Length, inches
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Arm, Arms, Guard, Models
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.table import Model, Who, table_of


@per_battle
def _limits(state: State) -> list[Length]:
    return sorted(number * INCH for number in _lengths(state.ruleset.rules).union(state.ruleset.ranges))


def _lengths(rules: Iterable[Rule]) -> set[int]:
    """The lengths, in inches, that the conditions of some rules name."""
    conditions = [each for rule in rules for effect in rule.effects for each in effect.conditions]
    distance_matters = any(each.name.removeprefix("not ") == v.far.name for each in conditions)
    return v.from_over.numbers_in(conditions) | ({v.FAR_SHOT, v.FAR_CHARGE} if distance_matters else set())


def inches_between(state: State, one: Who, another: Who, arms: Arms = ()) -> int:
    """The distance in whole inches, rounded up to the next length that a rule names, or to just past the last.

    It is at least 1. Half the range of each of the `arms` counts as such a length.
    """
    table = table_of(state)
    if not table.measures and not any(
        depends_on_distance(models_of(state, _unit(state, who))) for who in (one, another)
    ):
        return 1
    limits = _limits(state)
    if arms:
        limits = sorted({*limits, *(arm.weapon.range // 2 * INCH for arm, _ in arms)})
    band = table.range_band(one, another, limits)
    return max(1, band // INCH) if band < FAR else max(limits, default=0) // INCH + 1


def _unit(state: State, who: Who) -> UnitId:
    return state.figures[who.figure].unit if isinstance(who, Model) else who


@lru_cache(maxsize=4096)
def depends_on_distance(models: Models) -> bool:
    """Whether any rule of a unit, or any mark on it, depends on the length of a shot or a charge."""
    names = (word for word in models.words if isinstance(word, str))
    return models.depends_on(v.far, v.long_shot) or any(
        name.startswith((v.from_over.name, v.within.name)) for name in names
    )


def depends_on_staying_still(models: Models) -> bool:
    """Whether any rule of a unit depends on its not having moved."""
    return models.depends_on(v.unmoved, v.unmoved_this_round)


NEVER_SHORTER_THAN = inches(6)
"""A target's rules shorten no range or charge to less than this."""


def shortened(own: Reckoning, against: Reckoning) -> Reckoning:
    """A range or a charge `against` a target whose rules may shorten it."""
    return Reckoning(max(against.value, min(own.value, NEVER_SHORTER_THAN)), against.reasons)


@lru_cache(maxsize=4096)
def range_against(arm: Arm, target: Guard) -> Reckoning:
    arm = arm.against(target)
    return shortened(
        range_of(arm), reckon(v.RANGE, inches(arm.weapon.range), v.Situation("shooting"), arm.rules, target.rules)
    )


@lru_cache(maxsize=4096)
def range_of(arm: Arm) -> Reckoning:
    return reckon(v.RANGE, inches(arm.weapon.range), v.Situation("shooting"), arm.rules)
