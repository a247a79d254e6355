"""The length of a shot or a charge, as exactly as some rule cares."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from wartable.engine.modifiers import bearer
from wartable.engine.records import UnitId
from wartable.engine.rules import Condition, Rule
from wartable.engine.state import State, per_battle
from wartable.geometry.lengths import FAR, INCH, Length
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.units import Models, models_of
from wartable.table import Model, Who, table_of


@per_battle
def _limits(state: State) -> list[Length]:
    return sorted({number * INCH for number in v.from_over.numbers_in(_conditions(state.ruleset.rules))})


def _conditions(rules: Iterable[Rule]) -> Iterator[Condition]:
    return (each for rule in rules for effect in rule.effects for each in effect.conditions)


def inches_between(state: State, one: Who, another: Who) -> int:
    """In whole inches and at least 1, rounded up to the next length that a rule names, or just past the last."""
    table = table_of(state)
    if not table.measures and not any(minds_distance(models_of(state, _unit(state, who))) for who in (one, another)):
        return 1
    limits = _limits(state)
    band = table.range_band(one, another, limits)
    return max(1, band // INCH) if band < FAR else max(limits, default=0) // INCH + 1


def _unit(state: State, who: Who) -> UnitId:
    return state.figures[who.figure].unit if isinstance(who, Model) else who


def _conditions_on(models: Models) -> Iterator[Condition]:
    bearers = {*models.model_rules.values(), *(arm.rules for arms in models.arms for arm in arms), bearer(models.lent)}
    rules = {rule for each in bearers for rule in each.ratings}
    return _conditions(rules | {part for rule in models.alternatives for part in rule.either})


@lru_cache(maxsize=4096)
def minds_distance(models: Models) -> bool:
    """Whether any rule of a unit's, or any mark on it, turns on the length of a shot or a charge."""
    return bool(list(v.from_over.numbers_in(_conditions_on(models))))


@lru_cache(maxsize=4096)
def minds_being_moved(models: Models) -> bool:
    """Whether any turns on its having stayed where it was."""
    return any(v.unmoved.name in condition.name for condition in _conditions_on(models))
