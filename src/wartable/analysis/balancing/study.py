"""A balance run: rounds of a survey, a fit, and a trial of the strongest builds."""

import hashlib
import os
import secrets
import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from wartable.analysis.balancing import journal
from wartable.analysis.balancing.catalogues import Catalogue, Design, Scope, catalogue_of
from wartable.analysis.balancing.fitting import Fit, fit
from wartable.analysis.balancing.planning import duels_for
from wartable.analysis.balancing.results import Balance, Build, FairPrice, Unpriced, verdict
from wartable.analysis.balancing.searching import Appraiser, strongest
from wartable.analysis.balancing.stages import Fight, Stage, cost, duels_in
from wartable.analysis.intervals import Estimate, share
from wartable.analysis.studies import USUAL_BOTS, Study, match_of
from wartable.analysis.trials import Crash, Match
from wartable.analysis.workers import Crew
from wartable.armies.generating import size_of
from wartable.armies.loading import file_content
from wartable.armies.writing import as_toml
from wartable.bots import Player, name_of
from wartable.engine.army import Army, Pack
from wartable.engine.setup import Scenario
from wartable.errors import SaveError, SetupError
from wartable.rulesets import find_ruleset

USUAL_BATTLES = 6000
MOST_BATTLES = 100_000
ROUND = 1000
"""Battles in a round. A short run has two shorter ones."""
SURVEY_SHARE = 0.68
BUILDS = 8
OLD_BUILDS = 3
"""So many builds are tried in each round. In the last, some are the best of those from the listed prices."""
FEWEST_TRIALS = 10
"""A short run tries fewer builds, so that each has about this many battles."""
USUAL_SIZE = 0.6
SMALLEST_SIZE = 0.3
"""Shares of a game's usual points. Small armies teach more in a minute."""
REFIT_AT = 1.2
"""While a run goes on, its findings are fitted again once the pool has grown by this factor."""


class Balancing(Study[Fight, Balance]):
    """Every round but the last adds all its battles to the pool. The last one's trials only check the final prices.

    The units of the `suspects` are tried in every round, beside those that the search finds. The battles are kept in
    the file `keep`, and any that are there already are not fought again.
    """

    def __init__(
        self,
        scope: Scope,
        battles: int = USUAL_BATTLES,
        *,
        points: int | None = None,
        bots: tuple[Player, Player] = USUAL_BOTS,
        scenario: str | Scenario | None = None,
        deployment: str | None = None,
        seed: int | None = None,
        suspects: Sequence[Army] = (),
        keep: Path | None = None,
    ) -> None:
        if not 1 <= battles <= MOST_BATTLES:
            raise SetupError(f"The number of battles is from 1 to {MOST_BATTLES:,}.")
        if bots[0] != bots[1]:
            raise SetupError("Prices are measured with the same bot on both sides. Name one.")
        scope = replace(scope, rules=find_ruleset(scope.rules).name)
        self._catalogue = catalogue = catalogue_of(scope)
        self._points = _size(scope.rules, points)
        self._listed = {item.name: item.listed for item in catalogue.items}
        self._suspects = _suspected(catalogue, suspects)
        self._keep = keep
        self.is_resumed = keep is not None and journal.heading_of(keep) is not None
        settings = (scope, self._points, name_of(bots[0]), scenario, deployment)
        self._heading = _heading(hashlib.sha256(msgspec.json.encode(settings)).hexdigest(), seed, keep)
        army = catalogue.generated(self._points, Random(0), ())
        match = match_of(army, army, bots, scenario, catalogue.options, self._heading.seed, deployment)
        self._opening = Stage(scope, match, self._points, self._listed)
        super().__init__(match, battles, self._opening.fight)
        self.cautions = tuple(_cautions(catalogue))
        self._ends = _stage_ends(battles)
        self._fights: list[Fight] = []
        self._latest: Fit | None = None
        self._is_running = False

    def count(self, outcome: Fight) -> None:
        self._fights.append(outcome)

    def match_in(self, number: int) -> Match:
        return self._stage(self._stage_of(number)).match_in(number)

    def outcomes(
        self, jobs: int, cluster: str | None, stop: threading.Event | None
    ) -> Generator[Fight | Crash, None, None]:
        """Those that were kept come first. Each stage is planned only once those before it have been counted."""
        self._is_running = True
        try:
            with Crew(jobs, cluster, stop) as crew:
                if self._keep:
                    journal.begin(self._keep, self._heading)
                    yield from self._kept(self._keep)
                while self._done < self.asked and not crew.stopped:
                    yield from self._rest_of_the_stage(crew)
        finally:
            self._is_running = False

    def findings(self) -> Balance:
        pool = self._before(self._ends[-2])
        found = self._fit(pool, stale=REFIT_AT if self._is_running else 1) if pool else None
        prices, unpriced = _prices(self._catalogue, found) if found else ((), ())
        result = self._found(
            Balance,
            title=self._catalogue.title,
            points=self._points,
            round=self._stage_of(min(self._done + 1, self.asked)) // 2 + 1,
            rounds=len(self._ends) // 2,
            prices=prices,
            unpriced=unpriced,
            builds=self._builds(found) if found else (),
            pack=self._catalogue.pack(found.whole).text if found and prices else "",
        )
        return replace(result, armies=("Generated armies", "each other"))

    @property
    def _done(self) -> int:
        return self.battles + self.crashed

    def _kept(self, file: Path) -> Iterator[Fight | Crash]:
        for outcome in journal.kept(file):
            if self._done < outcome.number <= self.asked:
                armies = outcome.armies if isinstance(outcome, Fight) else ()
                try:
                    for army in armies:
                        cost(self._catalogue, army, self._listed)
                except (LookupError, ValueError) as error:
                    raise SaveError(f"{file}: battle {outcome.number} is damaged ({error}). Remove its line.") from None
                yield outcome

    def _rest_of_the_stage(self, crew: Crew) -> Iterator[Fight | Crash]:
        index = self._stage_of(self._done + 1)
        job = partial(_fight_after, self._stage(index), self._done)
        for outcome in crew.in_order(job, self._ends[index] - self._done):
            if self._keep:
                journal.keep(self._keep, outcome)
            yield outcome

    def _stage_of(self, number: int) -> int:
        """Surveys are even, and trials odd."""
        return next(index for index, end in enumerate(self._ends) if number <= end)

    def _before(self, number: int) -> list[Fight]:
        return [fight for fight in self._fights if fight.number <= number]

    def _fit(self, pool: Sequence[Fight], stale: float = 1) -> Fit:
        fitted = len(self._latest.unexplained) if self._latest else 0
        is_growing = len(pool) == self.battles
        if self._latest is None or not fitted <= len(pool) <= fitted * (stale if is_growing else 1):
            self._latest = fit(self._catalogue, pool)
        return self._latest

    def _stage(self, index: int) -> Stage:
        """The first round is at the listed prices. Each later stage is at those that the battles before it gave."""
        start = self._ends[index - 1] if index else 0
        pool = self._before(start)
        found = self._fit(pool) if pool else None
        stage = self._priced(found) if found and index > 1 else self._opening
        random = Random(self.match.seed_of(start + 1))
        if index % 2 == 0 or not found:
            belief = found.belief if found else None
            duels = duels_for(self._catalogue, stage, belief, duels_in(self._ends[index] - start), random)
            return replace(stage, duels=tuple(duels), start=start)
        count = min(BUILDS, max(1, (self._ends[index] - start) // FEWEST_TRIALS))
        known = list(self._suspects)
        if index == len(self._ends) - 1:
            before = _scores([fight for fight in pool if fight.purpose == "listed"])
            known += sorted(before, key=lambda build: -before[build].value)[: min(OLD_BUILDS, count // 2)]
        appraiser = Appraiser(self._catalogue, pool, found)
        best = strongest(self._catalogue, appraiser, stage.prices, self._points, count, random)
        builds = tuple(dict.fromkeys((*known, *best)))
        return replace(stage, builds=builds[: max(count, len(known) + count // 2)])

    def _priced(self, found: Fit) -> Stage:
        return replace(self._opening, prices=found.whole, packs=(self._catalogue.pack(found.whole),))

    def _builds(self, found: Fit) -> tuple[Build, ...]:
        before = _scores([fight for fight in self._fights if fight.purpose == "listed"])
        after = _scores([fight for fight in self._fights if fight.build and fight.number > self._ends[-2]])
        builds = []
        for design in {**before, **after}:
            stage = self._priced(found) if design in after else self._opening
            listed, new = (round(cost(self._catalogue, {design: 1}, each)) for each in (self._listed, found.whole))
            army = as_toml(stage.army_of(design))
            builds.append(
                Build(self._catalogue.describe(design), listed, new, before.get(design), after.get(design), army)
            )
        return tuple(sorted(builds, key=_strength, reverse=True))


def _strength(build: Build) -> list[float]:
    return [score.value if score else -1 for score in (build.before, build.after)]


def _fight_after(stage: Stage, done: int, number: int) -> Fight | Crash:
    return stage.fight(done + number)


def _stage_ends(battles: int) -> list[int]:
    """The number of the last battle of each survey and of each trial.

    >>> _stage_ends(2000)
    [680, 1000, 1680, 2000]
    """
    rounds = max(2, round(battles / ROUND))
    return [round(battles * (done + part) / rounds) for done in range(rounds) for part in (SURVEY_SHARE, 1)]


def _size(rules: str, points: int | None) -> int:
    size = size_of(rules)
    if points is None:
        return round(USUAL_SIZE * size.usual)
    least, most = round(SMALLEST_SIZE * size.usual), size.largest // 2
    if not least <= points <= most:
        raise SetupError(f"The armies of a balance run have from {least:,} to {most:,} points.")
    return points


def _heading(settings: str, seed: int | None, keep: Path | None) -> journal.Heading:
    """With no seed, a run that goes on has the one that it began with."""
    earlier = journal.heading_of(keep) if keep else None
    if earlier is None:
        return journal.Heading(journal.FORMAT, settings, secrets.randbelow(10**9) if seed is None else seed)
    if earlier.settings != settings or seed not in (None, earlier.seed):
        raise SaveError(
            f"{keep} holds the battles of a run with other settings or another seed, and is left as it is. "
            "Use the same ones to go on with it, or give a new name."
        )
    return earlier


def _suspected(catalogue: Catalogue, armies: Sequence[Army]) -> list[Design]:
    """Of each army, the kind of unit that it spends the most on."""
    listed = {item.name: item.listed for item in catalogue.items}
    designs = []
    for army in armies:
        lineup = catalogue.designs_in(army) if army.rules == catalogue.scope.rules else {}
        if not lineup:
            raise SetupError(f"{army.name} has no unit of {catalogue.title}, so it cannot be tried.")
        designs.append(max(lineup.items(), key=lambda entry: cost(catalogue, dict([entry]), listed))[0])
    return list(dict.fromkeys(designs))


def _cautions(catalogue: Catalogue) -> Iterator[str]:
    if unmodelled := catalogue.army("All", catalogue.typical).unmodelled:
        yield f"These rules are not modelled, so their units are priced without them: {', '.join(unmodelled)}."


def _scores(fights: Sequence[Fight]) -> dict[Design, Estimate]:
    scores: dict[Design, list[float]] = {}
    for fight in fights:
        scores.setdefault(fight.build, []).append(fight.score)
    return {build: share(sum(own), len(own)) for build, own in scores.items()}


def _prices(catalogue: Catalogue, found: Fit) -> tuple[tuple[FairPrice, ...], tuple[Unpriced, ...]]:
    prices = []
    unpriced = []
    for place, item in enumerate(catalogue.items):
        battles = int(found.battles[place])
        if found.priced[place]:
            fair, low, high = (round(float(each[place]), 2) for each in (found.fair, found.low, found.high))
            new = found.whole[item.name]
            judged = verdict(item.listed, fair, (low, high), new)
            prices.append(FairPrice(item.name, item.kind, item.listed, fair, (low, high), new, battles, judged))
        elif found.unused[place]:
            unpriced.append(Unpriced(item.name, item.kind, item.listed, battles, "not used"))
        else:
            unpriced.append(Unpriced(item.name, item.kind, item.listed, battles, "too few battles"))
    return tuple(prices), tuple(unpriced)


def balance(
    rules: str,
    *,
    battles: int = USUAL_BATTLES,
    points: int | None = None,
    book: str | os.PathLike[str] | None = None,
    packs: Sequence[Pack] = (),
    suspects: Sequence[Army] = (),
    keep: str | os.PathLike[str] | None = None,
    scenario: str | None = None,
    deployment: str | None = None,
    bots: tuple[Player, Player] = USUAL_BOTS,
    options: Mapping[str, str] | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
) -> Balance:
    """Price everything in a game, or every unit of an army `book`. One seed gives one result, however it is run.

    The battles go in the file `keep`, and a later call with the same file goes on from them.
    With several `jobs`, a script must call this under `if __name__ == "__main__":`.
    """
    content = None if book is None else (Path(book).name, file_content(book))
    study = Balancing(
        Scope(rules, tuple(packs), tuple(sorted((options or {}).items())), content),
        battles,
        points=points,
        bots=bots,
        scenario=scenario,
        deployment=deployment,
        seed=seed,
        suspects=suspects,
        keep=None if keep is None else Path(keep),
    )
    return study.run(jobs, cluster)
