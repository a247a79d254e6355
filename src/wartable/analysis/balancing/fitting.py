"""Finds the prices that best explain a pool of battles.

An army's worth is what it would cost at those prices. A battle's margin is expected to be
`tanh(slope * log(one army's worth / the other's))`, plus some multiple of the luck that it had with the dice. The
prices, the slope and that multiple are fitted together, by least squares. Points tell more in a duel than between
unlike armies, so duels have a slope and a noise of their own. Each price is drawn gently toward the listed one, and a
typical line-up must cost what it did.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartable.analysis.balancing.catalogues import Catalogue, Design, Lineup
from wartable.analysis.balancing.stages import Fight
from wartable.analysis.intervals import Z

Numbers = NDArray[np.float64]

FEWEST_BATTLES = 5
"""An item that was in fewer is not priced."""
SELDOM = 0.02
"""Nor is one that was used in a smaller share of its battles than this."""
PRIOR_SHARE = 0.25
"""Before any battle, a price is uncertain by its own size, and by this share of the cost of whoever buys it."""
USUAL_SLOPE = 1.0
USUAL_NOISE = 0.25
"""The variance of a margin about what is expected."""
TRIAL_WEIGHT = 0.4
"""A build's battles all share its quirks, so each counts for less than one of a survey."""
FIRM_SCALE = 0.001
LOOSE_SCALE = 0.02
"""How far the typical line-up's cost may drift: in the fair prices, and in making whole numbers of them."""

_STEPS = 40
_SETTLED = 1e-7
_PRICES = slice(-3)
_SLOPES = slice(-3, -1)
_LUCK = -1


class Bills:
    """Some line-ups' costs, as a function of the prices."""

    def __init__(self, catalogue: Catalogue, lineups: Sequence[Lineup]) -> None:
        places = {item.name: place for place, item in enumerate(catalogue.items)}
        terms: dict[tuple[str, ...], int] = {}
        cells = [
            (row, terms.setdefault(term, len(terms)), copies * count)
            for row, lineup in enumerate(lineups)
            for design, copies in lineup.items()
            for term, count in catalogue.bill(design).items()
        ]
        rows, columns, counts = np.array(cells).T
        self._counts = np.zeros((len(lineups), len(terms)))
        np.add.at(self._counts, (rows.astype(int), columns.astype(int)), counts)
        # A term of one item is paired with a price of 1, which stands after the others.
        self._first = np.array([places[term[0]] for term in terms])
        self._second = np.array([places[term[1]] if term[1:] else len(places) for term in terms])

    def costs(self, prices: Numbers) -> Numbers:
        padded = np.append(prices, 1)
        costs: Numbers = np.maximum(self._counts @ (padded[self._first] * padded[self._second]), 1)
        return costs

    def shares(self, prices: Numbers) -> Numbers:
        """For each line-up and item: the share by which one more point on the item raises the cost."""
        padded = np.append(prices, 1)
        slopes = np.zeros((len(self._first), len(padded)))
        terms = np.arange(len(self._first))
        slopes[terms, self._first] += padded[self._second]
        slopes[terms, self._second] += padded[self._first]
        return self._counts @ slopes[:, :-1] / self.costs(prices)[:, None]


class Belief(NamedTuple):
    """The likeliest `prices`, and how unsure they are. One duel gives the log of a ratio of worths, with `noise`."""

    prices: Numbers
    covariance: Numbers
    noise: float


class Fit(NamedTuple):
    """By item: its `fair` price, that one's interval, its `whole` price, and how many `battles` had it.

    By battle: the margin that is left `unexplained`, and the `leverage` on the margin of the log of an army's worth.
    """

    fair: Numbers
    low: Numbers
    high: Numbers
    whole: dict[str, int]
    battles: NDArray[np.int64]
    unused: NDArray[np.bool_]
    priced: NDArray[np.bool_]
    slope: float
    unexplained: Numbers
    leverage: Numbers
    belief: Belief


class _Model:
    """Its parameters are the prices, the logs of the slopes out of duels and in them, and how much luck counts."""

    def __init__(self, catalogue: Catalogue, fights: Sequence[Fight]) -> None:
        items = catalogue.items
        self._sides = [Bills(catalogue, [fight.armies[side] for fight in fights]) for side in (0, 1)]
        self._typical = Bills(catalogue, [catalogue.typical])
        self._margins = np.array([fight.margin for fight in fights])
        self._luck = np.array([fight.luck for fight in fights])
        self._counts_for = np.array([TRIAL_WEIGHT if fight.build else 1 for fight in fights])
        self._kinds = np.eye(2)[[int(fight.purpose == "duel") for fight in fights]]
        listed = _listed(catalogue)
        self._typical_cost = self._typical.costs(listed)[0]
        self.start = np.append(listed, [np.log(USUAL_SLOPE), np.log(USUAL_SLOPE), 0])
        self.least = np.append([min(item.least, item.listed) for item in items], [-3, -3, 0])
        self.most = np.append([max(item.most, item.listed) for item in items], [3, 3, 3])
        designs = list(dict.fromkeys(design for fight in fights for army in fight.armies for design in army))
        self._prior = np.append(_prior_spread(catalogue, designs), [1, 1, 1]) ** -2
        self.noises = np.full(2, USUAL_NOISE)

    @property
    def weights(self) -> Numbers:
        weights: Numbers = self._counts_for / (self._kinds @ self.noises)
        return weights

    def measure_noises(self, at: Numbers) -> None:
        """As if four more of each kind had missed by the usual amount."""
        self.noises = (self.unexplained(at) ** 2 @ self._kinds + 4 * USUAL_NOISE) / (self._kinds.sum(axis=0) + 4)

    def steepness(self, at: Numbers) -> Numbers:
        """Each battle's slope."""
        slopes: Numbers = self._kinds @ np.exp(at[_SLOPES])
        return slopes

    def leads(self, at: Numbers) -> Numbers:
        red, blue = (side.costs(at[_PRICES]) for side in self._sides)
        leads: Numbers = self.steepness(at) * np.log(red / blue)
        return leads

    def unexplained(self, at: Numbers) -> Numbers:
        unexplained: Numbers = self._margins - np.tanh(self.leads(at)) - at[_LUCK] * self._luck
        return unexplained

    def loss(self, at: Numbers) -> float:
        misfit = self.weights @ self.unexplained(at) ** 2
        return float(misfit + self._prior @ (at - self.start) ** 2 + (self._drift(at) / FIRM_SCALE) ** 2)

    def slopes(self, at: Numbers) -> Numbers:
        """Of each expected margin, by each parameter."""
        red, blue = (side.shares(at[_PRICES]) for side in self._sides)
        leads = self.leads(at)
        of_leads = np.column_stack((self.steepness(at)[:, None] * (red - blue), leads[:, None] * self._kinds))
        return np.column_stack((of_leads / np.cosh(leads)[:, None] ** 2, self._luck))

    def quadratic(self, at: Numbers, scale: float = FIRM_SCALE) -> tuple[Numbers, Numbers]:
        """The loss near `at`: its curvature, and the way down."""
        slopes = self.slopes(at)
        weighted = slopes.T * self.weights
        anchor = np.append(self._typical.shares(at[_PRICES])[0], [0, 0, 0]) / scale
        curvature = weighted @ slopes + np.diag(self._prior) + np.outer(anchor, anchor)
        pull = self._prior * (at - self.start) + anchor * self._drift(at) / scale
        return curvature, weighted @ self.unexplained(at) - pull

    def _drift(self, at: Numbers) -> float:
        return float(np.log(self._typical.costs(at[_PRICES])[0] / self._typical_cost))


def first_belief(catalogue: Catalogue, designs: Sequence[Design]) -> Belief:
    """Before any battle. The `designs` show what the buyers of each item cost."""
    return Belief(_listed(catalogue), np.diag(_prior_spread(catalogue, designs) ** 2), USUAL_NOISE / USUAL_SLOPE**2)


def fit(catalogue: Catalogue, fights: Sequence[Fight]) -> Fit:
    model = _Model(catalogue, fights)
    at = _best(model)
    battles, unused = _usage(catalogue, fights)
    priced = (battles >= FEWEST_BATTLES) & ~unused
    covariance = np.linalg.inv(model.quadratic(at)[0]).astype(np.float64)
    spread = Z * np.sqrt(_variances(model, at, covariance, fights))
    low, high = (np.clip(end, model.least, model.most)[_PRICES] for end in (at - spread, at + spread))
    whole = np.where(priced, _whole(model, at), model.start[_PRICES])
    slope, in_duels = np.exp(at[_SLOPES])
    return Fit(
        fair=at[_PRICES],
        low=low,
        high=high,
        whole={item.name: int(price) for item, price in zip(catalogue.items, whole, strict=True)},
        battles=battles,
        unused=unused,
        priced=priced,
        slope=float(slope),
        unexplained=model.unexplained(at),
        leverage=model.steepness(at) / np.cosh(model.leads(at)) ** 2,
        belief=Belief(at[_PRICES], covariance[_PRICES, _PRICES], model.noises[1] / in_duels**2),
    )


def _best(model: _Model) -> Numbers:
    """By the method of Gauss and Newton, with each step halved until it helps."""
    at = model.start
    for _ in range(_STEPS):
        model.measure_noises(at)
        step = _bounded_step(*model.quadratic(at), model.least - at, model.most - at)
        loss = model.loss(at)
        size = next((size for size in 0.5 ** np.arange(12) if model.loss(at + size * step) < loss), 0)
        at = at + size * step
        if loss - model.loss(at) <= _SETTLED * loss:
            break
    return at


def _bounded_step(curvature: Numbers, downhill: Numbers, least: Numbers, most: Numbers) -> Numbers:
    """To the bottom of the quadratic. A parameter that would pass a bound is held there, and the rest go again."""
    step = np.zeros(len(downhill))
    free = ~(((least >= 0) & (downhill < 0)) | ((most <= 0) & (downhill > 0)))
    while free.any():
        step[free] = np.linalg.solve(
            curvature[np.ix_(free, free)], (downhill - curvature[:, ~free] @ step[~free])[free]
        )
        outside = (step < least) | (step > most)
        step = np.clip(step, least, most)
        if not outside.any():
            break
        free &= ~outside
    return step


def _variances(model: _Model, at: Numbers, covariance: Numbers, fights: Sequence[Fight]) -> Numbers:
    """A build's battles all err alike, so they count as one in a sandwich estimate. It never narrows an interval."""
    pulls = model.slopes(at) * (model.weights * model.unexplained(at))[:, None]
    _, groups = np.unique([fight.build or str(fight.number) for fight in fights], return_inverse=True)
    together = np.zeros((groups.max() + 1, len(at)))
    np.add.at(together, groups, pulls)
    variances: Numbers = np.maximum(np.diag(covariance), ((together @ covariance) ** 2).sum(axis=0))
    return variances


def _whole(model: _Model, at: Numbers) -> Numbers:
    """The surest price is rounded first, and the others move to make up for it. So on, until all are whole."""
    covariance = np.linalg.inv(model.quadratic(at, LOOSE_SCALE)[0])
    at = at.copy()
    waiting = list(range(len(at[_PRICES])))
    while waiting:
        outside = [place for place in waiting if not model.least[place] < at[place] < model.most[place]]
        place = min(outside or waiting, key=lambda place: covariance[place, place])
        waiting.remove(place)
        whole = np.clip(np.round(at[place]), model.least[place], model.most[place])
        along = covariance[:, place] / covariance[place, place]
        at += along * (whole - at[place])
        covariance = covariance - np.outer(along, covariance[place])
    return np.round(at[_PRICES])


def _usage(catalogue: Catalogue, fights: Sequence[Fight]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """How many battles had each item, and whether the bots all but never used it."""
    rules = {item.name: item.rule for item in catalogue.items}
    had: Counter[str] = Counter()
    used: Counter[str] = Counter()
    for fight in fights:
        names = {name for army in fight.armies for design in army for term in catalogue.bill(design) for name in term}
        had.update(names)
        used.update(name for name in names if not rules[name] or rules[name] in fight.used)
    unused = [had[name] >= FEWEST_BATTLES and used[name] < SELDOM * had[name] for name in rules]
    return np.array([had[name] for name in rules]), np.array(unused)


def _listed(catalogue: Catalogue) -> Numbers:
    return np.array([item.listed for item in catalogue.items], dtype=float)


def _prior_spread(catalogue: Catalogue, designs: Sequence[Design]) -> Numbers:
    listed = _listed(catalogue)
    return np.abs(listed) + PRIOR_SHARE * buyers_costs(catalogue, designs, listed)


def buyers_costs(catalogue: Catalogue, designs: Sequence[Design], prices: Numbers) -> Numbers:
    """For each item, the rise in its price that would double the cost of the usual unit that has it."""
    shares = np.abs(Bills(catalogue, [{design: 1} for design in designs]).shares(prices))
    costs: Numbers = ((shares > 0).sum(axis=0) + 1e-9) / (shares.sum(axis=0) + 1e-9)
    return costs
