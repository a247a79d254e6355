"""The length of a shot or a charge, as exactly as some rule cares."""

from wartable.engine.state import State, per_battle
from wartable.geometry.lengths import FAR, INCH, Length
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.table import Who, table_of


@per_battle
def _limits(state: State) -> list[Length]:
    conditions = (each for rule in state.ruleset.rules for effect in rule.effects for each in effect.conditions)
    return sorted({number * INCH for number in v.from_over.numbers_in(conditions)})


def inches_between(state: State, one: Who, another: Who) -> int:
    """In whole inches and at least 1, rounded up to the next length that a rule names, or just past the last."""
    limits = _limits(state)
    band = table_of(state).range_band(one, another, limits)
    return max(1, band // INCH) if band < FAR else max(limits, default=0) // INCH + 1
