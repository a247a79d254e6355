"""What a unit or a rule is worth: the points of other troops that change its army's chances as much as it does.

The unit stays at home in half of the battles, and so, at random, do some other units of both armies. A logistic fit
then gives the effect on the score of having the unit, and that of having one point more. The price is their ratio.
A rule is priced in the same way: in half of the battles, its units fight without it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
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
from wartable.armies import giving
from wartable.engine.army import Army, Profile, unnumbered
from wartable.errors import SetupError
from wartable.packs import ruleset_of, settled

ABSENCE = 0.2
"""The chance that each other unit stays at home."""
_FIT_ROUNDS = 25
_DEAREST_MODEL = 10_000
"""The most that `[unit-prices]` takes."""

Numbers = NDArray[np.float64]


class PricingTrial(Struct, frozen=True):
    """One battle: whether the unit was `present`, and by how many points the other absences favoured its army.

    Of the models that have a rule, a share were `fielded`, with it or without.
    """

    number: int
    present: bool
    advantage: int
    score: float
    fielded: float = 1


class _Draw(Struct, frozen=True):
    """The armies of one battle, and what its `PricingTrial` will say of them."""

    match: Match
    present: bool
    advantage: int
    fielded: float = 1


class Price(Counted, frozen=True, kw_only=True):
    """`fair` is None until the battles show that points matter. `per_100` is what 100 points add to the score.

    Both prices are for the whole unit. `pack_line` gives the fair one for each model, as `[unit-prices]` takes it.
    The prices of a `rule` are for all the `models` that have it, and `unit` then names their units.
    """

    unit: str
    listed: int
    fair: Estimate | None
    with_unit: Estimate
    without_unit: Estimate
    per_100: float
    models: int = 1
    pack_line: str | None = None
    rule: str | None = None


def _without(army: Army, names: Collection[str]) -> Army:
    units = (replace(u, joins=None) if u.joins in names else u for u in army.units if u.name not in names)
    return replace(army, units=tuple(units))


def _is_present(number: int) -> bool:
    """What is priced is there for two battles in a row, so that it plays both colours."""
    return (number - 1) // 2 % 2 == 0


def _absent(army: Army, random: Random, spared: str | None = None) -> dict[str, int]:
    """The units that stay at home, with their points. One at least comes, besides the one that is `spared`."""
    others = [profile for profile in army.units if profile.name != spared]
    absent = [profile for profile in others if random.random() < ABSENCE][: len(others) - 1]
    return {profile.name: profile.points or 0 for profile in absent}


def _line_up(match: Match, red: Army, number: int, spared: str | None = None) -> tuple[Match, int]:
    """The units of `red` and of BLUE that fight one battle, and the points by which the absences favour RED."""
    random = Random(match.seed_of(number))
    ours = _absent(red, random, spared)
    theirs = _absent(match.blue, random)
    lesser = replace(match, red=_without(red, ours), blue=_without(match.blue, theirs))
    return lesser, sum(theirs.values()) - sum(ours.values())


def _unit_draw(match: Match, unit: str, number: int) -> _Draw:
    lesser, advantage = _line_up(match, match.red, number, unit)
    present = _is_present(number)
    return _Draw(lesser if present else replace(lesser, red=_without(lesser.red, {unit})), present, advantage)


def _rule_draw(match: Match, plain: Army, bearers: Mapping[str, int], number: int) -> _Draw:
    """The `plain` army lacks the rule, so its prices say what else stays at home. `bearers` has models by unit."""
    lesser, advantage = _line_up(match, plain, number)
    fielded = {profile.name for profile in lesser.red.units}
    present = _is_present(number)
    if present:
        lesser = replace(lesser, red=_without(match.red, {profile.name for profile in plain.units} - fielded))
    return _Draw(lesser, present, advantage, sum(bearers.get(name, 0) for name in fielded) / sum(bearers.values()))


def _fight(draw: Callable[[int], _Draw], number: int) -> PricingTrial | Crash:
    drawn = draw(number)
    trial = drawn.match.fight(number)
    if isinstance(trial, Crash):
        return trial
    return PricingTrial(number, drawn.present, drawn.advantage, trial.score, drawn.fielded)


def _priced(match: Match, thing: str) -> Match:
    """With its armies as they are played, if they can price such a `thing`."""
    red, blue = settled((match.red, match.blue), match.options).armies
    if red.points is None or blue.points is None:
        raise SetupError(f"These armies have no points, so there is nothing to price a {thing} in.")
    if len(red.units) < 2 or len(red.units) + len(blue.units) < 4:
        raise SetupError(f"A {thing} is priced against other units. Give its army two or more, and both four in all.")
    return replace(match, red=red, blue=blue)


class _Weighing(Study[PricingTrial, Price]):
    """Weighs whatever its `draw` leaves out of half of the battles against a lead in points."""

    def __init__(self, match: Match, battles: int, draw: Callable[[int], _Draw]) -> None:
        super().__init__(match, battles, partial(_fight, draw))
        self._draw = draw
        self._counts: Counter[tuple[bool, float, int, float]] = Counter()

    def match_in(self, number: int) -> Match:
        return self._draw(number).match

    def count(self, outcome: PricingTrial) -> None:
        self._counts[outcome.present, outcome.fielded, outcome.advantage, outcome.score] += 1

    def _price(self, **fields: object) -> Price:
        rows = np.array([(*seen, count) for seen, count in self._counts.items()], dtype=float)
        present, fielded, lead, scores, counts = rows.reshape(-1, 5).T
        terms = np.column_stack((np.ones_like(lead), present * fielded, lead / 100))
        effects, covariance = _fit(terms, scores, counts)
        with_it, without_it = (
            share(float((scores * counts)[half].sum()), int(counts[half].sum()))
            for half in (present == 1, present == 0)
        )
        return self._found(
            Price,
            fair=_ratio(100 * effects[1], effects[2], covariance[1:, 1:] * ((1e4, 100), (100, 1))),
            with_unit=with_it,
            without_unit=without_it,
            per_100=float(np.tanh(effects[2] / 2) / 2),
            **fields,
        )


class Pricing(_Weighing):
    """Finds the fair price of a unit in the RED army."""

    def __init__(self, match: Match, unit: str, battles: int) -> None:
        match = _priced(match, "unit")
        self._unit = match.red.unit(unit).profile
        super().__init__(match, battles, partial(_unit_draw, match, self._unit.name))

    def findings(self) -> Price:
        unit = self._unit
        found = self._price(unit=unit.name, listed=unit.points or 0, models=unit.models)
        return replace(found, pack_line=pack_line(unit, found.fair.value)) if found.fair else found


class RulePricing(_Weighing):
    """Finds the fair price of a rule or a spell, on all the units of the RED army that have it."""

    def __init__(self, match: Match, rule: str, battles: int) -> None:
        match = _priced(match, "rule")
        red = match.red
        self._rule = ruleset_of(red).rule(rule)
        self._bearers = {unit.name: unit.models for unit in red.units if giving.has(red, unit, self._rule)}
        if not self._bearers:
            raise SetupError(f"No unit of {red.name} has {self._rule.name}. Give it to some, or choose another army.")
        plain = settled((giving.taken(red, self._rule), match.blue), match.options).armies[0]
        self._listed = (red.points or 0) - (plain.points or 0)
        super().__init__(match, battles, partial(_rule_draw, match, plain, self._bearers))

    def findings(self) -> Price:
        models = sum(self._bearers.values())
        return self._price(rule=self._rule.name, unit=", ".join(self._bearers), listed=self._listed, models=models)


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
