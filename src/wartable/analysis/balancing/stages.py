"""The battles of a balance run, which come in stages. Any process can make up a stage's armies, and fight them."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.balancing.catalogues import Catalogue, Design, Lineup, Scope, catalogue_of
from wartable.analysis.trials import Crash, Match, Trial
from wartable.engine.army import Army, Pack
from wartable.errors import SetupError

KINDS_OF_UNIT = (5, 3, 2)
"""How often a lopsided army has one, two and three kinds of unit. The fewer, the more its battle says about each."""
MIXED_SHARE = 0.2
"""Of a survey's battles that are not duels, this many are against a generated army."""
UNPLANNED = 3
"""One battle in so many of a survey is between armies drawn at random. The rest are duels."""
UNEVENNESS = 0.5
"""One side has up to this much more than the other, on a log scale. That shows what a point is worth."""
WIN_WEIGHT = 0.2
"""How much of a battle's margin is the result. The rest is the forces that are left."""

Purpose = Literal["survey", "duel", "listed", "new"]
Duel = tuple[Design, Design]
"""Two units that are nearly alike, each to have an army to itself."""


class Fight(Struct, frozen=True, omit_defaults=True):
    """A battle of the pool. The first army has the `score`, and `left` are the shares of their points that survived.

    It was a duel or another battle of a survey, or it tried a `build` at the listed prices or at new ones. `used` are
    the rules that bore on it, and its `luck` is as in a `Trial`.
    """

    number: int
    armies: tuple[Lineup, Lineup]
    points: tuple[int, int]
    score: float
    left: tuple[float, float]
    used: tuple[str, ...]
    purpose: Purpose = "survey"
    build: Design = ""
    luck: float = 0

    @property
    def margin(self) -> float:
        """From -1 to 1. It says much more than the result alone."""
        return WIN_WEIGHT * (2 * self.score - 1) + (1 - WIN_WEIGHT) * (self.left[0] - self.left[1])


class Stage(Struct, frozen=True):
    """Battles between armies of about so many `points`, at the `prices` that the `packs` set.

    With `builds`, each in turn meets a generated army of equal points, from both edges. Without, it is a survey,
    which goes through its `duels` from the battle after the number `start`.
    """

    scope: Scope
    match: Match
    points: int
    prices: dict[str, int]
    packs: tuple[Pack, ...] = ()
    builds: tuple[Design, ...] = ()
    duels: tuple[Duel, ...] = ()
    start: int = 0

    def fight(self, number: int) -> Fight | Crash:
        catalogue = catalogue_of(self.scope)
        try:
            match = self.match_in(number)
        except SetupError as error:
            return Crash(number, self.match.seed_of(number), str(error))
        trial = match.fight(number, with_luck=True)
        if isinstance(trial, Crash):
            return trial
        return Fight(
            number,
            armies=(catalogue.designs_in(match.red), catalogue.designs_in(match.blue)),
            points=(match.red.points or 0, match.blue.points or 0),
            score=trial.score,
            left=(_left(trial, 0), _left(trial, 1)),
            used=tuple(sorted(trial.rules)),
            purpose=self._purpose_of(number),
            build=self._build_in(number) if self.builds else "",
            luck=round(trial.luck, 4),
        )

    def match_in(self, number: int) -> Match:
        catalogue = catalogue_of(self.scope)
        random = Random(self.match.seed_of(number))
        if self.builds:
            red = self.army_of(self._build_in(number))
            blue = catalogue.generated(red.points or 0, random, self.packs)
        else:
            red, blue = self._surveyed(catalogue, self._duel_in(number), random)
        return replace(self.match, red=red, blue=blue)

    def army_of(self, build: Design) -> Army:
        catalogue = catalogue_of(self.scope)
        return catalogue.army(catalogue.describe(build)[:200], self.lineup_of(build), self.packs)

    def lineup_of(self, design: Design) -> Lineup:
        """An army of nothing else, but for what it needs."""
        catalogue = catalogue_of(self.scope)
        return self._filled(catalogue, [design], catalogue.support([design], None), self.points)

    def _build_in(self, number: int) -> Design:
        return self.builds[(number - 1) // 2 % len(self.builds)]

    def _duel_in(self, number: int) -> Duel | None:
        place = number - self.start
        return self.duels[duels_in(place) - 1] if self.duels and place % UNPLANNED else None

    def _purpose_of(self, number: int) -> Purpose:
        if self.builds:
            return "new" if self.packs else "listed"
        return "duel" if self._duel_in(number) else "survey"

    def _surveyed(self, catalogue: Catalogue, duel: Duel | None, random: Random) -> tuple[Army, Army]:
        def kinds(side: int) -> tuple[list[Design], Lineup]:
            if duel:
                return [duel[side]], catalogue.support([duel[side]], None)
            (count,) = random.choices(range(1, len(KINDS_OF_UNIT) + 1), KINDS_OF_UNIT)
            designs = [catalogue.draw(random) for _ in range(count)]
            return designs, catalogue.support(designs, random)

        odds = math.exp(random.uniform(-UNEVENNESS, UNEVENNESS))
        ours = kinds(0)
        red = self._filled(catalogue, *ours, self.points / math.sqrt(odds))
        wanted = odds * cost(catalogue, red, self.prices)
        if not duel and random.random() < MIXED_SHARE:
            return catalogue.army("Red", red, self.packs), catalogue.generated(round(wanted), random, self.packs)
        blue = self._filled(catalogue, *kinds(1), wanted)
        red = self._filled(catalogue, *ours, cost(catalogue, blue, self.prices) / odds)
        return catalogue.army("Red", red, self.packs), catalogue.army("Blue", blue, self.packs)

    def _filled(self, catalogue: Catalogue, designs: Sequence[Design], support: Lineup, points: float) -> Lineup:
        """The designs share the points that the support leaves. The dearest goes first, since it fits worst."""
        lineup = dict(support)
        costs = {design: max(1, cost(catalogue, {design: 1}, self.prices)) for design in designs}
        for place, design in enumerate(sorted(costs, key=costs.__getitem__, reverse=True)):
            share = (points - cost(catalogue, lineup, self.prices)) / (len(costs) - place)
            count = min(max(1, round(share / costs[design])), catalogue.most_units // len(costs))
            lineup[design] = lineup.get(design, 0) + count
        return lineup


def duels_in(battles: int) -> int:
    """How many of a survey's first battles are duels.

    >>> [duels_in(battles) for battles in range(1, 7)]
    [1, 2, 2, 3, 4, 4]
    """
    return battles - battles // UNPLANNED


def cost(catalogue: Catalogue, lineup: Lineup, prices: Mapping[str, float]) -> float:
    return sum(
        copies * count * math.prod(prices[name] for name in term)
        for design, copies in lineup.items()
        for term, count in catalogue.bill(design).items()
    )


def _left(trial: Trial, army: int) -> float:
    units = [unit for unit in trial.units if unit.army == army]
    left = sum(unit.points * unit.survivors / unit.models for unit in units)
    return round(left / (sum(unit.points for unit in units) or 1), 4)
