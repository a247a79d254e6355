"""Many battles between two armies: who wins, how long it takes, and what each unit and rule did."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wartable.analysis.intervals import Estimate, Interval, Mean, share
from wartable.analysis.objectives import MissionRecord, ObjectivesTally
from wartable.analysis.refits import match_under_packs, over_their_limits
from wartable.analysis.studies import USUAL_BOTS, Counted, Study, match_of
from wartable.analysis.trials import Match, Trial
from wartable.bots import Player
from wartable.engine.army import Army
from wartable.engine.sides import SIDES, Side


class UnitRecord(Struct, frozen=True):
    """Means for one battle. `worth` is the points of the wounds that it dealt, for each of its own points."""

    army: Side
    name: str
    points: float
    wounds: float
    survival: float
    worth: float | None


class Simulation(Counted, frozen=True, kw_only=True):
    """`red`, `blue` and `draws` are counts, and `score` is RED's, a draw counting half. Every interval is 95%.

    `first_turn` is the score of whichever army moved first. `fired` is how often each rule bore on a battle.
    """

    red: int
    blue: int
    draws: int
    score: float
    interval: Interval
    turns: Estimate
    lengths: dict[int, int]
    first_turn: Estimate
    losses: tuple[Estimate, Estimate]
    units: tuple[UnitRecord, ...]
    fired: dict[str, float]
    mission: MissionRecord | None = None


class Simulating(Study[Trial, Simulation]):
    def __init__(self, match: Match, battles: int, refit: bool = False) -> None:
        match, refits = match_under_packs(match) if refit else (match, ())
        super().__init__(match, battles, match.fight)
        self.refits = refits
        self.cautions = tuple(dict.fromkeys(over_their_limits(match)))
        self._scores: Counter[float] = Counter()
        self._lengths: Counter[int] = Counter()
        self._fired: Counter[str] = Counter()
        self._turns = Mean()
        self._losses = (Mean(), Mean())
        self._first_movers_score = 0.0
        self._objectives = ObjectivesTally()
        self._units: dict[tuple[int, str], NDArray[np.float64]] = {}

    def count(self, outcome: Trial) -> None:
        self._scores[outcome.score] += 1
        self._lengths[outcome.turns] += 1
        self._fired.update(outcome.rules)
        self._turns.add(outcome.turns)
        self._first_movers_score += 1 - outcome.score if outcome.first else outcome.score
        for army, losses in enumerate(self._losses):
            losses.add(outcome.losses(army))
        if outcome.objectives:
            self._objectives.add(outcome.objectives, outcome.score, (outcome.losses(0), outcome.losses(1)))
        for unit in outcome.units:
            sums = self._units.setdefault((unit.army, unit.name), np.zeros(5))
            sums += (unit.points, unit.models, unit.survivors, unit.wounds, unit.worth)

    def findings(self) -> Simulation:
        battles = max(1, self.battles)
        scores = self._scores
        score = share(scores[1] + scores[0.5] / 2, self.battles)
        units = []
        for (army, name), sums in sorted(self._units.items(), key=lambda item: item[0][0]):
            points, models, survivors, wounds, worth = sums.tolist()
            each = worth / points if points else None
            units.append(UnitRecord(SIDES[army], name, points / battles, wounds / battles, survivors / models, each))
        return self._found(
            Simulation,
            red=scores[1],
            blue=scores[0],
            draws=scores[0.5],
            score=score.value,
            interval=score.interval,
            turns=self._turns.estimate(min(self._lengths, default=0), max(self._lengths, default=0)),
            lengths=dict(sorted(self._lengths.items())),
            first_turn=share(self._first_movers_score, self.battles),
            losses=tuple(losses.estimate(0, 1) for losses in self._losses),
            units=tuple(units),
            mission=self._objectives.record(),
            fired={rule: count / battles for rule, count in sorted(self._fired.items(), key=lambda r: (-r[1], r[0]))},
        )


def simulate(
    red: Army,
    blue: Army,
    *,
    battles: int = 200,
    scenario: str | None = None,
    deployment: str | None = None,
    bots: tuple[Player, Player] = USUAL_BOTS,
    options: Mapping[str, str] | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    refit: bool = False,
) -> Simulation:
    """Fight many battles, on new terrain each time and changing edges. One seed gives one result, however it is run.

    The armies fight as they are written. With `refit`, one whose prices a pack has changed is fitted to its limit.
    With several `jobs`, a script must call this under `if __name__ == "__main__":`.

    >>> from wartable import load_army
    >>> found = simulate(load_army("highmark-750"), load_army("gloamwood-750"), battles=4, seed=1)
    >>> found.red + found.draws + found.blue
    4
    """
    match = match_of(red, blue, bots, scenario, options, seed, deployment)
    return Simulating(match, battles, refit).run(jobs, cluster)
