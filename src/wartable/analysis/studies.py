"""What a simulation, a comparison and a pricing have in common: many numbered battles, counted as they come."""

import secrets
import threading
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import Generic, TypeVar

from msgspec import Struct

from wartable.analysis.clusters import ClusterLostError
from wartable.analysis.interrupts import until_interrupted
from wartable.analysis.refits import Refits
from wartable.analysis.terms import ResultTerms, terms_of
from wartable.analysis.trials import Crash, Match
from wartable.analysis.workers import in_order
from wartable.battles.battle import check_seed
from wartable.bots import Player, name_of
from wartable.engine.army import Army
from wartable.engine.setup import Scenario
from wartable.errors import SetupError

MOST_BATTLES = 10_000_000
CRASHES_LISTED = 20
USUAL_BOTS = ("tactician", "tactician")

Outcome = TypeVar("Outcome")
Findings = TypeVar("Findings", bound="Counted", covariant=True)


class Counted(Struct, frozen=True, kw_only=True):
    """Fewer `battles` are counted than were `asked` for if some `crashed`, or if the run was interrupted.

    `cautions` were known before it began, and `failure` says what cut it short. `refits` are the changes that new
    prices made to its armies.
    """

    rules: str
    armies: tuple[str, str]
    bots: tuple[str, str]
    scenario: str | None
    seed: int
    asked: int
    battles: int
    crashed: int
    crashes: tuple[Crash, ...]
    terms: ResultTerms
    cautions: tuple[str, ...] = ()
    failure: str = ""
    refits: Refits = ()


def match_of(
    red: Army,
    blue: Army,
    bots: tuple[Player, Player] = USUAL_BOTS,
    scenario: str | Scenario | None = None,
    options: Mapping[str, str] | None = None,
    seed: int | None = None,
    deployment: str | None = None,
) -> Match:
    """With no seed, one is drawn, so that any battle can still be opened again."""
    check_seed(seed)
    seed = secrets.randbelow(10**9) if seed is None else seed
    match = Match(red, blue, bots, scenario, dict(options or {}), seed, deployment)
    match.check()
    return match


class Study(Generic[Outcome, Findings]):
    """`job` fights the battle of a number, anywhere. A subclass counts its outcomes, and says what they show."""

    def __init__(self, match: Match, asked: int, job: Callable[[int], Outcome | Crash]) -> None:
        if not 1 <= asked <= MOST_BATTLES:
            raise SetupError(f"The number of battles is from 1 to {MOST_BATTLES:,}.")
        self.match = match
        self.asked = asked
        self._job = job
        self.battles = self.crashed = 0
        self._crashes: list[Crash] = []
        self.terms = terms_of((match.red, match.blue), match.options, match.scenario, match.seed, match.deployment)
        self.cautions: tuple[str, ...] = ()
        self.refits: Refits = ()
        self._failure = ""

    def count(self, outcome: Outcome) -> None:
        raise NotImplementedError

    def findings(self) -> Findings:
        raise NotImplementedError

    def match_in(self, number: int) -> Match:
        """The match that the battle of a number is of."""
        return self.match

    def outcomes(
        self, jobs: int, cluster: str | None, stop: threading.Event | None
    ) -> Generator[Outcome | Crash, None, None]:
        """Each is recorded before the next is asked for, so a study in stages can plan on what it has seen."""
        return in_order(self._job, self.asked, jobs, cluster, stop)

    def run(
        self,
        jobs: int = 1,
        cluster: str | None = None,
        watch: Callable[[Outcome | Crash], object] = lambda _: None,
        stop: threading.Event | None = None,
    ) -> Findings:
        """Ctrl+C, the `stop` or the loss of the cluster ends the run, and keeps what has been counted."""
        outcomes = self.outcomes(jobs, cluster, stop)
        try:
            with until_interrupted() as interrupt, closing(outcomes):
                for outcome in outcomes:
                    if interrupt.pressed:
                        break
                    with interrupt.held():
                        self.record(outcome)
                        watch(outcome)
        except ClusterLostError as error:
            self._failure = str(error)
        return self.findings()

    def record(self, outcome: Outcome | Crash) -> None:
        if isinstance(outcome, Crash):
            self.crashed += 1
            if len(self._crashes) < CRASHES_LISTED:
                self._crashes.append(outcome)
        else:
            self.count(outcome)
            self.battles += 1

    def _found(self, kind: type[Findings], **fields: object) -> Findings:
        match = self.match
        return kind(
            rules=match.red.rules,
            armies=(match.red.name, match.blue.name),
            bots=(name_of(match.bots[0]), name_of(match.bots[1])),
            scenario=match.scenario.name if isinstance(match.scenario, Scenario) else match.scenario,
            seed=match.seed,
            asked=self.asked,
            battles=self.battles,
            crashed=self.crashed,
            crashes=tuple(self._crashes),
            terms=self.terms,
            cautions=self.cautions,
            failure=self._failure,
            refits=self.refits,
            **fields,
        )
