"""The length of a shot or a charge, as exactly as some rule cares."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.engine.records import UnitId
from wartable.engine.rules import Rule
from wartable.engine.state import State, per_battle
from wartable.geometry.lengths import FAR, INCH, Length
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.troops import Arms, Models
from wartable.rulesets.age_of_fantasy.units import models_of
from wartable.table import Model, Who, table_of


@per_battle
def _limits(state: State) -> list[Length]:
    return sorted(number * INCH for number in _lengths(state.ruleset.rules).union(state.ruleset.ranges))


def _lengths(rules: Iterable[Rule]) -> set[int]:
    """In inches: those that some rules turn on."""
    conditions = [each for rule in rules for effect in rule.effects for each in effect.conditions]
    minds_far = any(each.name.removeprefix("not ") == v.far.name for each in conditions)
    return v.from_over.numbers_in(conditions) | ({v.FAR_SHOT, v.FAR_CHARGE} if minds_far else set())


def inches_between(state: State, one: Who, another: Who, arms: Arms = ()) -> int:
    """In whole inches and at least 1, rounded up to the next length that a rule names, or just past the last.

    Half the range of each of some `arms` counts as such a length.
    """
    table = table_of(state)
    if not table.measures and not any(minds_distance(models_of(state, _unit(state, who))) for who in (one, another)):
        return 1
    limits = _limits(state)
    if arms:
        limits = sorted({*limits, *(arm.weapon.range // 2 * INCH for arm, _ in arms)})
    band = table.range_band(one, another, limits)
    return max(1, band // INCH) if band < FAR else max(limits, default=0) // INCH + 1


def _unit(state: State, who: Who) -> UnitId:
    return state.figures[who.figure].unit if isinstance(who, Model) else who


@lru_cache(maxsize=4096)
def minds_distance(models: Models) -> bool:
    """Whether any rule of a unit's, or any mark on it, turns on the length of a shot or a charge."""
    names = (word for word in models.words if isinstance(word, str))
    return models.minds(v.far, v.long_shot) or any(name.startswith((v.from_over.name, v.within.name)) for name in names)


def minds_being_moved(models: Models) -> bool:
    """Whether any turns on its having stayed where it was."""
    return models.minds(v.unmoved, v.unmoved_this_round)
