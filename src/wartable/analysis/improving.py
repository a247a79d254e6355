"""Searches for a version of an army that does better against a field, and then checks it in fresh battles.

Variations of the best list so far are raced, and the winner takes its place if it did better in the same battles.
The best of many is flattered by its luck, so nothing that the search saw goes into the result.
"""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wartable.analysis.comparison import Change, Paired
from wartable.analysis.gauntlet import USUAL_MISSIONS, RunningGauntlet, Schedule, check_field, field_name, mission_name
from wartable.analysis.intervals import Estimate, share
from wartable.analysis.racing import Entrant, Format, heats
from wartable.analysis.studies import MOST_BATTLES, USUAL_BOTS, Counted, Study, match_of
from wartable.analysis.trials import Crash, Match, Trial
from wartable.analysis.workers import Crew
from wartable.armies.books import open_book
from wartable.armies.differences import describe, differences
from wartable.armies.loading import file_content
from wartable.armies.variations import Variations, book_for
from wartable.armies.writing import as_toml
from wartable.battles.battle import LARGEST_SEED
from wartable.bots import Player
from wartable.engine.army import Army
from wartable.engine.books import ArmyBook
from wartable.engine.setup import Scenario
from wartable.errors import SetupError

USUAL_BATTLES = 1500
FEWEST_BATTLES = 4
CHECKING_SHARE = 1 / 3
"""At least this share of the battles is kept for the check."""
_SEARCH_SEEDS = 1_000_003
"""How far the search's seeds are from the check's. A field takes one for each foe."""

Stage = Literal["search", "check", "done"]


class SearchTrial(Struct, frozen=True):
    """One battle. In the search, `version` 0 is the first list and the rest are numbered as they are tried.

    In the check, it is 0 for the army as given and 1 for the best found, and both fight the battle of each `number`.
    """

    stage: Stage
    version: int
    number: int
    foe: str
    scenario: str
    run_seed: int
    trial: Trial | None
    crash: Crash | None = None

    @property
    def ending(self) -> Trial | Crash:
        ending = self.trial or self.crash
        assert ending
        return ending


class FoeChange(Struct, frozen=True):
    name: str
    before: Estimate
    after: Estimate
    change: Change


class Improvement(Counted, frozen=True, kw_only=True):
    """`army` is the file of the best list that the search found, with its `units` in words; `changes` lead to it.

    `before` and `after` are the scores of the two lists in so many `checked` pairs of battles, which the search did not
    use. They are None until there is one. The gain is `confirmed` if its interval lies above 0.
    `scope` says what the search could change, and `tried` how many variations it fielded.
    """

    stage: Stage
    scope: str
    tried: int
    army: str
    units: dict[str, str]
    points: tuple[int | None, int | None]
    changes: tuple[str, ...]
    checked: int
    before: Estimate | None
    after: Estimate | None
    gain: Estimate | None
    confirmed: bool
    foes: tuple[FoeChange, ...]


class _Scores:
    """The scores of both lists, in the same battles."""

    def __init__(self) -> None:
        self.pairs = 0
        self._paired = Paired()

    def add(self, before: float, after: float) -> None:
        self.pairs += 1
        self._paired.add(before, after)

    def against(self, name: str) -> FoeChange:
        change = self._paired.change(-1, 1)
        low, high = change.difference.interval
        change = replace(change, difference=replace(change.difference, interval=(max(-1, low), min(1, high))))
        before, after = (share(score * self.pairs, self.pairs) for score in (change.first, change.second))
        return FoeChange(name, before, after, change)


def _fight(schedule: Schedule, stage: Stage, wanted: Sequence[tuple[int, int, int]], place: int) -> SearchTrial:
    """Each of those `wanted` is a version's number, its place in the schedule, and a battle's number."""
    version, fielded, number = wanted[place - 1]
    match, own_number = schedule.fixture(number, fielded)
    ending = match.fight(own_number)
    trial, crash = (None, ending) if isinstance(ending, Crash) else (ending, None)
    return SearchTrial(stage, version, number, match.blue.name, mission_name(match), match.seed, trial, crash)


def _after(job: Callable[[int], SearchTrial], done: int, place: int) -> SearchTrial:
    return job(done + place)


def _check(schedule: Schedule, place: int) -> SearchTrial:
    earlier, version = divmod(place - 1, len(schedule.versions))
    return _fight(schedule, "check", [(version, version, earlier + 1)], 1)


class Improving(Study[SearchTrial, Improvement]):
    """Improves the `match`'s RED army in at most so many `battles`. The check is a gauntlet with the match's seed.

    The `earlier` battles, of a run with the same settings that was stopped, are counted again and not fought.
    """

    def __init__(
        self,
        match: Match,
        foes: Sequence[Army],
        battles: int,
        scenarios: Sequence[str | Scenario] = (),
        books: Sequence[ArmyBook] = (),
        refit: bool = True,
        earlier: Sequence[SearchTrial] = (),
    ) -> None:
        check_field(len(foes))
        if not FEWEST_BATTLES <= battles <= MOST_BATTLES:
            raise SetupError(f"The number of battles is from {FEWEST_BATTLES} to {MOST_BATTLES:,}.")
        checks = max(1, int(CHECKING_SHARE * battles / 2))
        gauntlet = RunningGauntlet(match, foes, 2 * max(len(scenarios), USUAL_MISSIONS), scenarios, refit=refit)
        self._schedule = gauntlet.schedule
        super().__init__(gauntlet.match, battles, partial(_check, self._schedule))
        self.terms = gauntlet.terms
        self.cautions = gauntlet.cautions
        if checks < (fixtures := 2 * len(foes) * len(self._schedule.scenarios)):
            needed = math.ceil(2 * fixtures / CHECKING_SHARE)
            self.cautions += (
                f"{battles:,} battles are too few to check the new list against"
                f" every foe in every mission. That takes {needed:,}.",
            )
        self.refits = gauntlet.refits
        self._format = Format.within(battles - 2 * checks)
        self._given = self._schedule.versions[0]
        book = book_for(self._given, books, self._schedule.foes)
        self._variations = Variations(self._given, Random(match.seed), match.options, book)
        self._holder = Entrant(self._variations.start(), 0)
        self._earlier = deque(earlier)
        self._tried = 0
        self._roomiest = self._given.models
        self._stage: Stage = "search"
        self._first_of_pair: SearchTrial | None = None
        self._overall = _Scores()
        self._by_foe = {foe.name: _Scores() for foe in self._schedule.foes}

    @property
    def best(self) -> Army:
        """The best list so far."""
        if not differences(self._given, self._holder.army):
            return self._given
        return replace(self._holder.army, name=f"{self._given.name.removesuffix(', improved')[:190]}, improved")

    def check_with(self, best: Army) -> Schedule:
        return replace(self._schedule, versions=tuple(dict.fromkeys((self._given, best))))

    def outcomes(
        self, jobs: int, cluster: str | None, stop: threading.Event | None
    ) -> Generator[SearchTrial | Crash, None, None]:
        with Crew(jobs, cluster, stop) as crew:
            yield from self._search(crew)
            if crew.stopped:
                return
            self._stage = "check"
            schedule = self.check_with(self.best)
            left = self.asked - self.battles - self.crashed
            count = left // 2 * len(schedule.versions)
            self.asked -= left - count
            yield from self._fought(crew, partial(_check, schedule), count)

    def _search(self, crew: Crew) -> Iterator[SearchTrial]:
        """Every race is over the same battles, so the best list so far need not fight them again."""
        distances = self._format.distances
        yield from self._heat(crew, [self._holder], distances[-1])
        for _ in range(self._format.races):
            if crew.stopped or not (entrants := self._entrants()):
                return
            for running, distance in heats(entrants, distances):
                yield from self._heat(crew, running, distance)
                if crew.stopped:
                    return
            self._holder = max([self._holder, *running], key=lambda entrant: entrant.form)

    def _entrants(self) -> list[Entrant]:
        armies = self._variations.of(self._holder.army, self._format.entrants, self._holder.merits)
        entrants = [Entrant(army, number) for number, army in enumerate(filter(self._deploys, armies), self._tried + 1)]
        self._tried += len(entrants)
        return entrants

    def _deploys(self, army: Army) -> bool:
        """A horde may be too large for the table. One no larger than another that fitted is taken on trust."""
        if army.models > self._roomiest:
            try:
                for scenario in self._schedule.scenarios:
                    replace(self.match, red=army, scenario=scenario).check()
            except SetupError:
                return False
            self._roomiest = army.models
        return True

    def _heat(self, crew: Crew, entrants: Sequence[Entrant], distance: int) -> Iterator[SearchTrial]:
        match = replace(self._schedule.match, seed=(self._schedule.match.seed + _SEARCH_SEEDS) % (LARGEST_SEED + 1))
        schedule = replace(self._schedule, match=match, versions=tuple(entrant.army for entrant in entrants))
        wanted = [
            (entrant.number, place, number)
            for place, entrant in enumerate(entrants)
            for number in range(len(entrant.margins) + 1, distance + 1)
        ]
        by_number = {entrant.number: entrant for entrant in entrants}
        for outcome in self._fought(crew, partial(_fight, schedule, "search", wanted), len(wanted)):
            by_number[outcome.version].add(outcome.ending)
            yield outcome

    def _fought(self, crew: Crew, job: Callable[[int], SearchTrial], count: int) -> Iterator[SearchTrial]:
        done = min(count, len(self._earlier))
        yield from (self._earlier.popleft() for _ in range(done))
        if done < count:
            yield from crew.in_order(partial(_after, job, done), count - done)

    def record(self, outcome: SearchTrial | Crash) -> None:
        if isinstance(outcome, SearchTrial) and (crash := outcome.crash):
            where = f"version {outcome.version} in the {outcome.stage}, against {outcome.foe}"
            outcome = Crash(self.battles + self.crashed + 1, crash.seed, f"{crash.error} ({where})")
        super().record(outcome)
        if self._stage == "check" and self.battles + self.crashed == self.asked:
            self._stage = "done"

    def count(self, outcome: SearchTrial) -> None:
        if outcome.stage != "check":
            return
        if outcome.version == 0:
            self._first_of_pair = outcome
        first = self._first_of_pair
        if first and first.number == outcome.number and (outcome.version == 1 or self.best is self._given):
            assert first.trial
            assert outcome.trial
            for scores in (self._overall, self._by_foe[outcome.foe]):
                scores.add(first.trial.score, outcome.trial.score)

    def findings(self) -> Improvement:
        best = self.best
        overall = self._overall.against("") if self._overall.pairs else None
        found = self._found(
            Improvement,
            stage=self._stage,
            scope=self._variations.scope,
            tried=self._tried,
            army=as_toml(best),
            units={unit.name: describe(best, unit) for unit in best.units},
            points=(self._given.points, best.points),
            changes=differences(self._given, best),
            checked=self._overall.pairs,
            before=overall and overall.before,
            after=overall and overall.after,
            gain=overall and overall.change.difference,
            confirmed=overall is not None and overall.change.shown and overall.change.difference.value > 0,
            foes=tuple(scores.against(name) for name, scores in self._by_foe.items() if scores.pairs),
        )
        return replace(found, armies=(self._given.name, field_name(list(self._by_foe))))


def improve(
    army: Army,
    foes: Sequence[Army],
    *,
    battles: int = USUAL_BATTLES,
    book: str | os.PathLike[str] | None = None,
    scenarios: Sequence[str] = (),
    deployment: str | None = None,
    bots: tuple[Player, Player] = USUAL_BOTS,
    options: Mapping[str, str] | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    refit: bool = True,
) -> Improvement:
    """Search legal changes to an army, within its points, for a list that does better against the foes.

    A third of the `battles` check the gain afresh. `book` is the file of an army book to buy from. One seed gives one
    result, however it is run. With several `jobs`, a script must call this under `if __name__ == "__main__":`.
    """
    foes = [foes] if isinstance(foes, Army) else list(foes)
    check_field(len(foes))
    books = [open_book(army.rules, file_content(book), str(book))] if book else []
    match = match_of(army, foes[0], bots, next(iter(scenarios), None), options, seed, deployment)
    return Improving(match, foes, battles, scenarios, books, refit).run(jobs, cluster)
