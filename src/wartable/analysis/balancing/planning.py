"""Chooses the duels that will teach the most about the prices that are still in doubt. It fights none.

A duel is between armies of two units that are nearly alike, so whatever no price explains is the same on both sides.
The fit says how much any duel would narrow each price. Out of many, the one that narrows the most is taken, and then
the next, as if the first had been fought.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from wartable.analysis.balancing.catalogues import Catalogue, Design
from wartable.analysis.balancing.fitting import Belief, Bills, Numbers, buyers_costs, first_belief
from wartable.analysis.balancing.stages import Duel, Stage, cost

FAMILIES = 5
"""For each duel that is wanted, so many units are made up. Each is changed `STEPS` times, to make a family."""
STEPS = 2
MOST_USES = 3
"""Of one family, since its quirks cancel out only over many."""
AIMED = 2
"""For each duel that is wanted, so many more are sought that turn on a price in doubt, with `TRIES` changes each."""
TRIES = 15
WIDEST = 4
"""Two units are not alike if one costs this many times the other. Beside a useless twin, any price looks too low."""
LAST_RESORT = 1e-9
"""Such a pair still teaches more than a unit against itself."""
USUAL_ERROR = 0.6
LEAST_ERROR = 0.02
"""A wrong price is usually out by this share of itself, plus this share of the cost of whoever buys it."""
SURE = 1.5
"""Standard errors."""
WRONG_SHARE = 0.25
"""How many prices are taken to be wrong, before any battle."""


class _Doubts(NamedTuple):
    """For each price: the square of its usual `error` if it is wrong, and what is at `stake`.

    That is the chance that it is wrong, times the share of its buyer's cost that the error would be.
    """

    stake: Numbers
    error: Numbers

    def urgency(self, variances: Numbers) -> Numbers:
        """What it is worth to narrow each variance: more for a price that looks wrong, and less for a trifle."""
        urgency: Numbers = self.stake * self.error / (variances + self.error) ** 2
        return urgency


def duels_for(catalogue: Catalogue, stage: Stage, belief: Belief | None, count: int, random: Random) -> list[Duel]:
    """There is no `belief` before the first battle."""
    families = [_family(catalogue, random) for _ in range(FAMILIES * count)]
    designs = [family[0][0] for family in families]
    aimed = AIMED * count if belief else 0
    belief = belief or first_belief(catalogue, designs)
    buyers = buyers_costs(catalogue, designs, belief.prices)
    doubts = _doubts(catalogue, belief, buyers)
    variances = np.diag(belief.covariance)
    promise = doubts.urgency(variances) * (variances / buyers) ** 2  # of a duel that turns on one price alone
    members = list(dict.fromkeys(design for family in families for duel in family for design in duel))
    families += [[duel] for duel in _aimed(catalogue, members, promise, aimed, random)]
    chosen = _most_telling(catalogue, stage, families, belief, doubts, count)
    random.shuffle(chosen)
    return chosen


def _most_telling(
    catalogue: Catalogue, stage: Stage, families: Sequence[list[Duel]], belief: Belief, doubts: _Doubts, count: int
) -> list[Duel]:
    duels = [duel for family in families for duel in family]
    family_of = np.repeat(np.arange(len(families)), [len(family) for family in families])
    red, blue = (Bills(catalogue, list(map(stage.lineup_of, side))) for side in zip(*duels, strict=True))
    contrasts = red.shares(belief.prices) - blue.shares(belief.prices)
    lessons = contrasts @ belief.covariance  # by duel and price: how far a surprise there would move the price
    variances = np.diag(belief.covariance).copy()
    costs = np.array([[max(1, cost(catalogue, {design: 1}, stage.prices)) for design in duel] for duel in duels])
    fitness = np.where(costs.max(axis=1) < WIDEST * costs.min(axis=1), 1, LAST_RESORT)
    uses = np.zeros(len(families))
    chosen = []
    for _ in range(count):
        surprises = belief.noise + np.einsum("ij,ij->i", lessons, contrasts)
        gains = lessons**2 @ doubts.urgency(variances) / surprises
        best = int(np.argmax(np.where(uses[family_of] < MOST_USES, fitness * gains, -1)))
        variances -= lessons[best] ** 2 / surprises[best]
        uses[family_of[best]] += 1
        chosen.append(duels[best])
        lessons -= np.outer(contrasts @ lessons[best], lessons[best] / surprises[best])
    return chosen


def _family(catalogue: Catalogue, random: Random) -> list[Duel]:
    """Every pair out of a unit and its changes."""
    members = [catalogue.draw(random)]
    for _ in range(STEPS):
        members.append(catalogue.vary(members[-1], random))
    return list(combinations(members, 2))


def _aimed(
    catalogue: Catalogue, designs: Sequence[Design], promise: Numbers, count: int, random: Random
) -> Iterator[Duel]:
    """Items are drawn by their `promise`. For each, a buyer meets a unit a step away that has more of it, or less."""

    def amount(design: Design, item: str) -> float:
        return max((count for term, count in catalogue.bill(design).items() if term[-1] == item), default=0)

    buyers = defaultdict(list)
    for design in designs:
        for item in {term[-1] for term in catalogue.bill(design)}:
            buyers[item].append(design)
    bought = {item.name: float(each) for item, each in zip(catalogue.items, promise, strict=True) if buyers[item.name]}
    for item in random.choices(list(bought), list(bought.values()), k=count):
        if buyers[item]:
            design = buyers[item].pop(random.randrange(len(buyers[item])))
            steps = (catalogue.vary(design, random) for _ in range(TRIES))
            if other := next((step for step in steps if amount(step, item) != amount(design, item)), None):
                yield design, other


def _doubts(catalogue: Catalogue, belief: Belief, buyers: Numbers) -> _Doubts:
    listed = np.array([item.listed for item in catalogue.items])
    if_right = np.diag(belief.covariance)
    # A price that seems far higher than it is listed counts as that high only as far as the battles are sure of it.
    size = np.maximum(abs(listed), abs(belief.prices) - SURE * np.sqrt(if_right))
    error = (USUAL_ERROR * size + LEAST_ERROR * buyers) ** 2
    if_wrong = if_right + error
    # By Bayes' rule, from how far the fit has moved from the listed price.
    evidence = np.sqrt(if_wrong / if_right) * np.exp((belief.prices - listed) ** 2 * (1 / if_wrong - 1 / if_right) / 2)
    chance = WRONG_SHARE / (WRONG_SHARE + (1 - WRONG_SHARE) * evidence)
    return _Doubts(chance * np.minimum(np.sqrt(error) / buyers, 1), error)
