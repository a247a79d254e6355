"""Conditions on the length of a shot, for any game whose situation has `doing` and `inches`.

`inches` is rounded up to the next length that some rule names. It is 0 where no rule names one.
"""

from collections.abc import Sequence
from typing import Any

from wartable.engine.rules import NumberedCondition
from wartable.engine.state import State
from wartable.geometry import lengths
from wartable.geometry.lengths import INCH, Length
from wartable.table import Who, table_of


def _is_a_shot(situation: Any) -> bool:
    return bool(situation.doing == "shooting")


from_over = NumberedCondition(
    "from-over",
    lambda s, inches: _is_a_shot(s) and s.inches > inches,
    needs="a shot from over {} in",
    arises=_is_a_shot,
    wording="the shot is from over {} in",
    is_a_range=True,
)
within = NumberedCondition(
    "within",
    lambda s, inches: _is_a_shot(s) and 0 < s.inches <= inches,
    needs="a shot from within {} in",
    arises=_is_a_shot,
    wording="the shot is from within {} in",
    is_a_range=True,
)


def banded(ranges: Sequence[int], distance: Length) -> int:
    """A known distance, as a situation's `inches`. The `ranges` are the rule set's.

    >>> banded([6, 12], 7 * INCH), banded([6, 12], 20 * INCH), banded([], 7 * INCH)
    (12, 13, 0)
    """
    if not ranges:
        return 0
    return next((limit for limit in ranges if limit and lengths.within(distance, limit * INCH)), ranges[-1] + 1)


def of_a_shot(state: State, shooter: Who, target: Who) -> int:
    """The `inches` of a shot's situation. The table is asked only if some rule names a length."""
    ranges = state.ruleset.ranges
    if not ranges:
        return 0
    return banded(ranges, table_of(state).range_band(shooter, target, [limit * INCH for limit in ranges]))
