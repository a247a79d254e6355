"""What a balance run finds."""

from typing import Literal

from msgspec import Struct

from wartable.analysis.intervals import Estimate, Interval
from wartable.analysis.studies import Counted
from wartable.engine.price_lists import ItemKind

Verdict = Literal["too cheap", "too dear", ""]

TOLERANCE = 0.25
"""A price is called wrong only if the fair one is this much above it, or it is this much above the fair one."""


class FairPrice(Struct, frozen=True):
    """`fair` is what the item was worth in the `battles` that had it, and `new` is its price in the pack."""

    name: str
    kind: ItemKind
    listed: int
    fair: float
    interval: Interval
    new: int
    battles: int
    verdict: Verdict


class Unpriced(Struct, frozen=True):
    """It keeps its price. Either too few `battles` had it, or the bots hardly ever used it."""

    name: str
    kind: ItemKind
    listed: int
    battles: int
    why: Literal["too few battles", "not used"]


class Build(Struct, frozen=True):
    """An army of one kind of unit, and its score against generated armies of equal points.

    The scores are `before`, at the listed prices, and `after`, at the new ones, where it was tried at those.
    `listed` and `new` are the points of one unit, and `army` is an army file.
    """

    name: str
    listed: int
    new: int
    before: Estimate | None
    after: Estimate | None
    army: str


class Balance(Counted, frozen=True, kw_only=True):
    """`pack` is the text of a rule pack with the new prices, or empty until there are some.

    The armies had about `points` each. The run is in its `round` of so many `rounds`.
    """

    title: str
    points: int
    round: int
    rounds: int
    prices: tuple[FairPrice, ...]
    unpriced: tuple[Unpriced, ...]
    builds: tuple[Build, ...]
    pack: str


def verdict(listed: int, fair: float, interval: Interval, new: int) -> Verdict:
    """
    >>> verdict(10, 14.2, (12, 16), 14), verdict(10, 11.5, (11, 12), 12), verdict(10, 5, (0, 11), 5)
    ('too cheap', '', '')
    """
    is_near = abs(fair - listed) <= TOLERANCE * min(abs(fair), abs(listed))
    if is_near or new == listed or interval[0] <= listed <= interval[1]:
        return ""
    return "too cheap" if fair > listed else "too dear"
