"""Searches for the builds that are worth the most for their points. It fights no battle.

Fair prices add up, and worth does not: two rules may be worth more together than apart. So what the prices leave
unexplained is fitted again, by ridge regression on each unit's items and pairs of items. The search climbs on that.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import numpy as np

from wartable.analysis.balancing.catalogues import Catalogue, Design
from wartable.analysis.balancing.fitting import Fit
from wartable.analysis.balancing.stages import Fight, cost

MOST_TRAITS = 1200
TRAIT_SPREAD = 0.06
"""Before any battle, how much one trait is expected to change a unit's worth, as a share."""
CLIMBS = 30
STEPS = 25
MOST_ITEMS = 8
"""A climb adds no item past these, since the battles say little about units with so many."""
ALIKE = 0.6
"""Builds that share this much of their items count as one."""
DEAREST = 0.6
"""No build costs more than this share of an army."""

_BATCH = 1000
_SIZE = "models"

Trait = tuple[str, ...]


class Appraiser:
    """What any unit is likely to be worth, by a pool of battles and the fit to them."""

    def __init__(self, catalogue: Catalogue, fights: Sequence[Fight], fit: Fit) -> None:
        self._catalogue = catalogue
        self._fair = {item.name: float(price) for item, price in zip(catalogue.items, fit.fair, strict=True)}
        self.designs = list(dict.fromkeys(design for fight in fights for army in fight.armies for design in army))
        self._highest: dict[str, float] = {}
        for design in self.designs:
            for name, level in self._levels(design).items():
                self._highest[name] = max(level, self._highest.get(name, 0))
        self._traits = cache(lambda design: dict(self._traits_of(design)))
        common = Counter(trait for design in self.designs for trait in self._traits(design)).most_common(MOST_TRAITS)
        self._places = {trait: place for place, (trait, _) in enumerate(common)}
        self._effects = dict(zip(self._places, self._fitted(fights, fit), strict=True))

    def worth(self, design: Design) -> float:
        extra = sum(self._effects.get(trait, 0) * level for trait, level in self._traits(design).items())
        return self._cost(design) * math.exp(extra)

    def _cost(self, design: Design) -> float:
        return max(1, cost(self._catalogue, {design: 1}, self._fair))

    def _levels(self, design: Design) -> dict[str, float]:
        """How many of each item one model has."""
        models = self._catalogue.models(design)
        bill = self._catalogue.bill(design)
        levels = {term[-1]: 1 if term[1:] else max(1, count / models) for term, count in bill.items()}
        return levels | ({_SIZE: math.log(models)} if models > 1 else {})

    def _traits_of(self, design: Design) -> Iterator[tuple[Trait, float]]:
        levels = {name: level / self._highest.get(name, level) for name, level in sorted(self._levels(design).items())}
        for one, another in combinations_with_replacement(levels, 2):
            yield (one, another), levels[one] * levels[another]
        yield from (((name,), level) for name, level in levels.items())

    def _fitted(self, fights: Sequence[Fight], fit: Fit) -> list[float]:
        curvature = np.eye(len(self._places)) * (fit.unexplained.var() + 0.01) / TRAIT_SPREAD**2
        downhill = np.zeros(len(self._places))
        for start in range(0, len(fights), _BATCH):
            batch = slice(start, start + _BATCH)
            rows = np.array([self._row(fight) for fight in fights[batch]]) * fit.leverage[batch, None]
            curvature += rows.T @ rows
            downhill += rows.T @ fit.unexplained[batch]
        return [float(effect) for effect in np.linalg.solve(curvature, downhill)]

    def _row(self, fight: Fight) -> list[float]:
        """Each trait, by the share of the first army that has it, less that of the second."""
        row = [0.0] * len(self._places)
        for sign, army in zip((1, -1), fight.armies, strict=True):
            costs = {design: copies * self._cost(design) for design, copies in army.items()}
            for design, spent in costs.items():
                share = sign * spent / sum(costs.values())
                for trait, level in self._traits(design).items():
                    if trait in self._places:
                        row[self._places[trait]] += share * level
        return row


def strongest(
    catalogue: Catalogue, appraiser: Appraiser, prices: Mapping[str, int], points: int, count: int, random: Random
) -> list[Design]:
    """The best bargains at these prices for an army of so many `points`. No two are much alike."""

    @cache
    def bargain(design: Design) -> float:
        price = max(1, cost(catalogue, {design: 1}, prices))
        return appraiser.worth(design) / price if price <= DEAREST * points else 0

    def climbed(design: Design) -> Design:
        for _ in range(STEPS):
            step = catalogue.vary(design, random)
            if len(_items(catalogue, step)) <= MOST_ITEMS and bargain(step) > bargain(design):
                design = step
        return design

    known = sorted(filter(catalogue.can_stand_alone, appraiser.designs), key=bargain, reverse=True)
    starts = _unlike(catalogue, known, CLIMBS)
    return _unlike(catalogue, sorted([*map(climbed, starts), *starts], key=bargain, reverse=True), count)


def _items(catalogue: Catalogue, design: Design) -> set[str]:
    return {name for term in catalogue.bill(design) for name in term}


def _unlike(catalogue: Catalogue, designs: Sequence[Design], count: int) -> list[Design]:
    chosen: dict[Design, set[str]] = {}
    for design in designs:
        items = _items(catalogue, design)
        if all(len(items & other) < ALIKE * len(items | other) for other in chosen.values()):
            chosen[design] = items
        if len(chosen) == count:
            break
    return list(chosen)
