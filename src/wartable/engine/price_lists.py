"""How a rule set with a point system lets its prices be measured, and written into a pack."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from msgspec import Struct

from wartable.engine.army import Profile

RuleSet = Any
"""A rule set holds its `PriceList`, so this module cannot name it."""

ItemKind = Literal["troop", "statistic", "weapon", "rule", "spell", "unit"]

Bill = dict[tuple[str, ...], float]
"""How many of each item a unit pays for. A key of two items stands for the product of their prices: a surcharge."""


class Item(Struct, frozen=True):
    """Something with a price of its own, which a pack can set from `least` to `most`.

    One that does nothing unless it is used names the `rule` that the log then gives.
    """

    name: str
    kind: ItemKind
    listed: int
    least: int = 0
    most: int = 1000
    rule: str = ""


class Charge(Struct, frozen=True):
    """A line of a unit's price, as its card shows it: so many of an `item`, at `each`."""

    label: str
    item: str
    count: int
    each: int

    @property
    def cost(self) -> int:
        return self.count * self.each


def bill_of(charges: Iterable[Charge]) -> Bill:
    bill: Bill = {}
    for charge in charges:
        if charge.count:
            bill[charge.item,] = bill.get((charge.item,), 0) + charge.count
    return bill


@dataclass(frozen=True, kw_only=True)
class PriceList:
    """The functions that take a profile take one that has been resolved."""

    items: Callable[[RuleSet], Sequence[Item]]
    bill: Callable[[RuleSet, Any, Mapping[str, str]], Bill]
    """Gives what a profile pays for, under the given options."""
    written: Callable[[RuleSet, Mapping[str, int]], dict[str, Any]]
    """The tables of a pack that sets these prices, by item."""
    body: Callable[[RuleSet, Random], Profile]
    """Makes up a unit with only the rules that it cannot do without. In time, it gives every kind that there is."""
    is_sensible: Callable[[RuleSet, Any], bool]
    """Whether a profile can use all that it pays for."""
    describe: Callable[[Any], str]
    """A profile, in a line."""
    leader: Profile
    """A plain one, for an army that the list rules give a leader."""
    escort: Callable[[Any], Sequence[Profile]] = lambda _: ()
    """The units that a profile needs in its army, to be of use."""
    singly: bool = False
    """Whether figures fight singly, so that more of a kind are more `models` of one entry."""
