"""Chooses the duels that will teach the most about the prices that are still in doubt. It fights none.

A duel is between armies of two units that are nearly alike, so whatever no price explains is the same on both sides.
The fit says how much any duel would narrow each price. Out of many, the one that narrows the most is taken, and then
the next, as if the first had been fought.
"""

from itertools import combinations
from random import Random

import numpy as np

from wartable.analysis.balancing.catalogues import Catalogue
from wartable.analysis.balancing.fitting import Belief, Bills, Numbers, buyers_costs, first_belief
from wartable.analysis.balancing.stages import Duel, Stage

FAMILIES = 5
"""For each duel that is wanted, so many units are made up. Each is changed `STEPS` times, to make a family."""
STEPS = 2
MOST_USES = 3
"""Of one family, since its quirks cancel out only over many."""
USUAL_ERROR = 0.6
LEAST_ERROR = 0.05
"""A wrong price is usually out by this share of itself, plus this share of the cost of whoever buys it."""
WRONG_SHARE = 0.25
"""How many prices are taken to be wrong, before any battle."""


def duels_for(catalogue: Catalogue, stage: Stage, belief: Belief | None, count: int, random: Random) -> list[Duel]:
    """There is no `belief` before the first battle."""
    families = [_family(catalogue, random) for _ in range(FAMILIES * count)]
    duels = [duel for family in families for duel in family]
    designs = [family[0][0] for family in families]
    belief = belief or first_belief(catalogue, designs)
    red, blue = (Bills(catalogue, list(map(stage.lineup_of, side))) for side in zip(*duels, strict=True))
    contrasts = red.shares(belief.prices) - blue.shares(belief.prices)
    urgency = _urgency(catalogue, belief, buyers_costs(catalogue, designs, belief.prices))
    lessons = contrasts @ belief.covariance  # by duel and price: how far a surprise there would move the price
    uses = np.zeros((len(families), 1))
    chosen = []
    for _ in range(count):
        surprises = belief.noise + np.einsum("ij,ij->i", lessons, contrasts)
        gains = (lessons**2 @ urgency / surprises).reshape(len(families), -1)
        best = int(np.argmax(np.where(uses < MOST_USES, gains, -1)))
        uses[best // gains.shape[1]] += 1
        chosen.append(duels[best])
        lessons -= np.outer(contrasts @ lessons[best], lessons[best] / surprises[best])
    random.shuffle(chosen)
    return chosen


def _family(catalogue: Catalogue, random: Random) -> list[Duel]:
    """Every pair out of a unit and its changes."""
    members = [catalogue.draw(random)]
    for _ in range(STEPS):
        members.append(catalogue.vary(members[-1], random))
    return list(combinations(members, 2))


def _urgency(catalogue: Catalogue, belief: Belief, buyers: Numbers) -> Numbers:
    """For each price, what it is worth to narrow its variance: more if it looks wrong, and less if it is a trifle."""
    listed = np.array([item.listed for item in catalogue.items])
    error = (USUAL_ERROR * np.maximum(abs(listed), abs(belief.prices)) + LEAST_ERROR * buyers) ** 2
    if_right = np.diag(belief.covariance)
    if_wrong = if_right + error
    # By Bayes' rule, from how far the fit has moved from the listed price.
    evidence = np.sqrt(if_wrong / if_right) * np.exp((belief.prices - listed) ** 2 * (1 / if_wrong - 1 / if_right) / 2)
    chance_of_wrong = WRONG_SHARE / (WRONG_SHARE + (1 - WRONG_SHARE) * evidence)
    urgency: Numbers = chance_of_wrong * error / if_wrong**2
    return urgency
