"""What a unit is worth: the points of other troops that change its army's chances as much as it does.

The unit stays at home in half of the battles, and so, at random, do some other units of both armies. A logistic fit
then gives the effect on the score of having the unit, and that of having one point more. The price is their ratio.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial
from random import Random

import numpy as np
import tomli_w
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from wartable.analysis.intervals import Estimate, Z, share
from wartable.analysis.studies import Counted, Study
from wartable.analysis.trials import Crash, Match
from wartable.engine.army import Army, Profile, unnumbered
from wartable.errors import SetupError
from wartable.packs import settled

ABSENCE = 0.2
"""The chance that each other unit stays at home."""
_FIT_ROUNDS = 25
_DEAREST_MODEL = 10_000
"""The most that `[unit-prices]` takes."""

Numbers = NDArray[np.float64]


class PricingTrial(Struct, frozen=True):
    """One battle: whether the unit was `present`, and by how many points the other absences favoured its army."""

    number: int
    present: bool
    advantage: int
    score: float


class Price(Counted, frozen=True, kw_only=True):
    """`fair` is None until the battles show that points matter. `per_100` is what 100 points add to the score.

    Both prices are for the whole unit. `pack_line` gives the fair one for each model, as `[unit-prices]` takes it.
    """

    unit: str
    listed: int
    fair: Estimate | None
    with_unit: Estimate
    without_unit: Estimate
    per_100: float
    models: int = 1
    pack_line: str | None = None


def _without(army: Army, names: Collection[str]) -> Army:
    units = (replace(u, joins=None) if u.joins in names else u for u in army.units if u.name not in names)
    return replace(army, units=tuple(units))


def _thinned(match: Match, unit: str, number: int) -> tuple[Match, bool, int]:
    """The armies of one battle. The unit is present for two battles in a row, so that it plays both colours."""
    random = Random(match.seed_of(number))
    present = (number - 1) // 2 % 2 == 0
    armies = []
    missing = []
    for army, spared in ((match.red, unit), (match.blue, None)):
        others = [profile for profile in army.units if profile.name != spared]
        absent = [profile for profile in others if random.random() < ABSENCE][: len(others) - 1]
        missing.append(sum(profile.points or 0 for profile in absent))
        armies.append(_without(army, {profile.name for profile in absent}))
    red = armies[0] if present else _without(armies[0], {unit})
    return replace(match, red=red, blue=armies[1]), present, missing[1] - missing[0]


def _fight_thinned(match: Match, unit: str, number: int) -> PricingTrial | Crash:
    lesser, present, advantage = _thinned(match, unit, number)
    trial = lesser.fight(number)
    return trial if isinstance(trial, Crash) else PricingTrial(number, present, advantage, trial.score)


class Pricing(Study[PricingTrial, Price]):
    """Finds the fair price of a unit in the RED army."""

    def __init__(self, match: Match, unit: str, battles: int) -> None:
        red, blue = settled((match.red, match.blue), match.options).armies
        self._unit = red.unit(unit).profile
        if red.points is None or blue.points is None:
            raise SetupError("These armies have no points, so there is nothing to price a unit in.")
        if len(red.units) < 2 or len(red.units) + len(blue.units) < 4:
            raise SetupError("A unit is priced against other units. Give its army two or more, and both four in all.")
        match = replace(match, red=red, blue=blue)
        super().__init__(match, battles, partial(_fight_thinned, match, self._unit.name))
        self._cells: defaultdict[tuple[bool, int], Counter[float]] = defaultdict(Counter)

    def match_in(self, number: int) -> Match:
        return _thinned(self.match, self._unit.name, number)[0]

    def count(self, outcome: PricingTrial) -> None:
        self._cells[outcome.present, outcome.advantage][outcome.score] += 1

    def findings(self) -> Price:
        cells = self._cells.items()
        rows = np.array([(1, here, lead / 100, *seen) for (here, lead), scores in cells for seen in scores.items()])
        terms, scores, counts = np.split(rows.reshape(-1, 5).astype(float), [3, 4], axis=1)
        effects, covariance = _fit(terms, scores.ravel(), counts.ravel())
        with_unit, without_unit = (
            share(float((scores * counts)[half].sum()), int(counts[half].sum()))
            for half in (terms[:, 1] == 1, terms[:, 1] == 0)
        )
        fair = _ratio(100 * effects[1], effects[2], covariance[1:, 1:] * ((1e4, 100), (100, 1)))
        return self._found(
            Price,
            unit=self._unit.name,
            listed=self._unit.points or 0,
            fair=fair,
            models=self._unit.models,
            pack_line=pack_line(self._unit, fair.value) if fair else None,
            with_unit=with_unit,
            without_unit=without_unit,
            per_100=float(np.tanh(effects[2] / 2) / 2),
        )


def pack_line(unit: Profile, points: float) -> str:
    """The line of `[unit-prices]` that makes the whole unit cost these points, to the nearest one."""
    each = min(max(0, round(points)) / unit.models, _DEAREST_MODEL)
    name = unnumbered(unit.name)
    return tomli_w.dumps({name: round(each, 4)}).strip()


def _fit(terms: Numbers, scores: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """Logistic regression by Newton's method. A slight pull toward 0 keeps it finite in a one-sided match."""
    effects = np.zeros(3)
    pull = 0.01 * np.eye(3)
    for _ in range(_FIT_ROUNDS):
        expected = (1 + np.tanh(terms @ effects / 2)) / 2
        inverse = np.linalg.inv(terms.T * (counts * expected * (1 - expected)) @ terms + pull)
        effects = effects + inverse @ (terms.T @ (counts * (scores - expected)) - pull @ effects)
    return effects, inverse


def _ratio(top: float, bottom: float, covariance: Numbers) -> Estimate | None:
    """The ratio, with Fieller's interval. That exists only if `bottom` is shown to be above 0."""
    a = bottom**2 - Z**2 * covariance[1, 1]
    b = top * bottom - Z**2 * covariance[0, 1]
    c = top**2 - Z**2 * covariance[0, 0]
    if bottom <= 0 or a <= 0:
        return None
    root = np.sqrt(b * b - a * c)
    return Estimate(float(top / bottom), (float((b - root) / a), float((b + root) / a)))
