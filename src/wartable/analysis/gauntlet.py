"""One army against a field of foes, over several missions. A second version of it may fight the same battles."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from msgspec import Struct
from msgspec.structs import asdict, replace

from wartable.analysis.comparison import Change, Paired
from wartable.analysis.intervals import Interval, share
from wartable.analysis.match_ups import reasons
from wartable.analysis.refits import under_packs
from wartable.analysis.simulation import Simulating, Simulation
from wartable.analysis.studies import MOST_BATTLES, Counted, Study
from wartable.analysis.trials import Crash, Match, Trial
from wartable.battles.battle import LARGEST_SEED
from wartable.engine.army import Army, distinct
from wartable.engine.setup import Scenario
from wartable.errors import SetupError
from wartable.packs import Terms, editions, settled

MOST_FOES = 50
USUAL_MISSIONS = 6
UNEVEN = 0.05
"""A foe whose points differ from the army's by more than this share is pointed out."""


class Scoreline(Struct, frozen=True):
    """How the army did in some of its battles. The `change` is from its score to the other version's."""

    name: str
    battles: int
    score: float
    interval: Interval
    change: Change | None


class MissionScoreline(Scoreline, frozen=True):
    title: str


class MatchUp(Scoreline, frozen=True):
    """`details` are as `simulate` gives them, with the army as RED. `why` puts what stands out in words.

    `first_defeat` is a battle's number in the gauntlet.
    """

    why: tuple[str, ...]
    first_defeat: int | None
    details: Simulation


class Gauntlet(Counted, frozen=True, kw_only=True):
    """`foes` are in the order given. With an `other` version of the army, `battles` counts pairs."""

    score: float
    interval: Interval
    foes: tuple[MatchUp, ...]
    missions: tuple[MissionScoreline, ...]
    other: str | None
    change: Change | None


class GauntletTrial(Struct, frozen=True):
    """A battle of a gauntlet, with a trial for each version of the army. `run_seed` is that of the foe's battles."""

    number: int
    foe: str
    scenario: str
    run_seed: int
    trials: tuple[Trial, ...]


def mission_name(match: Match) -> str:
    return match.scenario.name if isinstance(match.scenario, Scenario) else str(match.scenario)


class Schedule(Struct, frozen=True):
    """The foes take turns, so a run that is cut short has met them all alike.

    Each foe has a seed of its own, and fights a mission once from each edge before the next mission.
    """

    match: Match
    versions: tuple[Army, ...]
    foes: tuple[Army, ...]
    scenarios: tuple[Scenario, ...]

    def fixture(self, number: int, version: int = 0) -> tuple[Match, int]:
        """The match of a battle, and the battle's number in that match."""
        earlier, foe = divmod(number - 1, len(self.foes))
        scenario = self.scenarios[earlier // 2 % len(self.scenarios)]
        seed = (self.match.seed + foe) % (LARGEST_SEED + 1)
        match = replace(self.match, red=self.versions[version], blue=self.foes[foe], scenario=scenario, seed=seed)
        return match, earlier + 1

    def fight(self, number: int) -> GauntletTrial | Crash:
        trials = []
        for version in range(len(self.versions)):
            match, own_number = self.fixture(number, version)
            if isinstance(trial := match.fight(own_number), Crash):
                again = f"--scenario {mission_name(match)} --seed {match.seed} --number {own_number}"
                return Crash(number, trial.seed, f"{trial.error} ({match.red.name} against {match.blue.name}, {again})")
            trials.append(trial)
        return GauntletTrial(number, match.blue.name, mission_name(match), match.seed, tuple(trials))


class _Tally:
    """The scores of some battles."""

    def __init__(self) -> None:
        self._battles = 0
        self._total = 0.0
        self._paired = Paired()

    def add(self, battle: GauntletTrial) -> None:
        self._battles += 1
        self._total += battle.trials[0].score
        self._paired.add(battle.trials[0].score, battle.trials[-1].score)

    def scoreline(self, name: str, compares: bool) -> Scoreline:
        score = share(self._total, self._battles)
        return Scoreline(
            name, self._battles, score.value, score.interval, self._paired.change(-1, 1) if compares else None
        )


class RunningGauntlet(Study[GauntletTrial, Gauntlet]):
    """The `match`'s RED army fights so many `battles` against each foe. All play by the latest of their editions.

    With no `scenarios`, the missions are the first few of the game's that every army has room to deploy in.
    """

    def __init__(
        self,
        match: Match,
        foes: Sequence[Army],
        battles: int,
        scenarios: Sequence[str | Scenario] = (),
        other: Army | None = None,
        refit: bool = False,
    ) -> None:
        check_field(len(foes))
        if not 1 <= battles <= MOST_BATTLES // len(foes):
            raise SetupError(f"The number of battles against each foe is from 1 to {MOST_BATTLES // len(foes):,}.")
        ours = [match.red, other] if other else [match.red]
        armies, refits = under_packs([*ours, *foes], match.options) if refit else ([*ours, *foes], ())
        terms = settled(armies, match.options)
        versions = _told_apart(terms.armies[: len(ours)])
        field = _told_apart(terms.armies[len(ours) :])
        matches = [replace(match, red=version, blue=foe) for version, foe in product(versions, field)]
        self._missions = _missions(terms, matches, scenarios)
        self.schedule = Schedule(match, versions, field, tuple(self._missions))
        super().__init__(replace(matches[0], scenario=None), battles * len(field), self.schedule.fight)
        self.refits = refits
        fought = self._missions[: (battles + 1) // 2]
        self.terms = replace(self.terms, scenario=", ".join(mission.title for mission in fought))
        self.terms = replace(self.terms, warnings=editions.warnings(terms.armies))
        self.cautions = tuple(_cautions(terms, self.schedule, battles))
        self._first_defeats: dict[str, int] = {}
        self._overall = _Tally()
        self._by_foe = {foe.name: _Tally() for foe in field}
        self._by_mission = {mission.name: _Tally() for mission in self._missions}
        self._details = {
            foe.name: Simulating(replace(self.schedule.fixture(number)[0], scenario=None), battles)
            for number, foe in enumerate(field, 1)
        }
        for details in self._details.values():
            details.terms = replace(self.terms, seed=details.match.seed)

    def count(self, outcome: GauntletTrial) -> None:
        for tally in (self._overall, self._by_foe[outcome.foe], self._by_mission[outcome.scenario]):
            tally.add(outcome)
        self._details[outcome.foe].record(outcome.trials[0])
        if outcome.trials[0].score == 0:
            self._first_defeats.setdefault(outcome.foe, outcome.number)

    def findings(self) -> Gauntlet:
        army, *other = (version.name for version in self.schedule.versions)
        compares = bool(other)
        details = {name: study.findings() for name, study in self._details.items()}
        foes = []
        for name, own in details.items():
            why = reasons(own, [each for each in details.values() if each is not own])
            scoreline = asdict(self._by_foe[name].scoreline(name, compares))
            foes.append(MatchUp(**scoreline, why=why, first_defeat=self._first_defeats.get(name), details=own))
        missions = [
            MissionScoreline(
                **asdict(self._by_mission[mission.name].scoreline(mission.name, compares)), title=mission.title
            )
            for mission in self._missions
        ]
        overall = self._overall.scoreline(army, compares)
        found = self._found(
            Gauntlet,
            score=overall.score,
            interval=overall.interval,
            foes=tuple(foes),
            missions=tuple(missions),
            other=other[0] if other else None,
            change=overall.change,
        )
        return replace(found, armies=(army, field_name(list(details))))


def check_field(foes: int) -> None:
    if not 1 <= foes <= MOST_FOES:
        raise SetupError(f"A gauntlet has from 1 to {MOST_FOES} foes, and this one has {foes}.")


def field_name(foes: Sequence[str]) -> str:
    return foes[0] if len(foes) == 1 else f"a field of {len(foes)}"


def _told_apart(armies: Sequence[Army]) -> tuple[Army, ...]:
    names = distinct(army.name for army in armies)
    return tuple(replace(army, name=name) for army, name in zip(armies, names, strict=True))


def _missions(terms: Terms, matches: Sequence[Match], named: Sequence[str | Scenario]) -> list[Scenario]:
    def checked(scenario: Scenario) -> Scenario:
        for match in matches:
            replace(match, scenario=scenario).check()
        return scenario

    ruleset = terms.ruleset
    if named:
        return [checked(mission) for mission in _each_once([ruleset.scenario(name) for name in named])]
    fitting: list[Scenario] = []
    for scenario in ruleset.scenarios:
        if len(fitting) < USUAL_MISSIONS:
            with suppress(SetupError):
                fitting.append(checked(scenario))
    return fitting or [checked(ruleset.scenario(None))]


def _each_once(missions: Sequence[Scenario]) -> list[Scenario]:
    """A player's own missions may share a name, and are then told apart."""
    unlike = [mission for index, mission in enumerate(missions) if mission not in missions[:index]]
    names = distinct(mission.name for mission in unlike)
    titles = distinct(mission.title for mission in unlike)
    return [replace(each, name=name, title=title) for each, name, title in zip(unlike, names, titles, strict=True)]


def _cautions(terms: Terms, schedule: Schedule, battles: int) -> Iterator[str]:
    army, *other = schedule.versions
    if other and replace(other[0], name=army.name, notices=army.notices) == army:
        yield "This comparison cannot show anything: the two versions are the same."
    for each in (*schedule.versions, *schedule.foes):
        for problem in terms.ruleset.problems(terms.ruleset, each, terms.options):
            yield f"{each.name} is not legal. {problem}"
        if army.points and each.points and abs(each.points - army.points) > UNEVEN * max(each.points, army.points):
            yield f"{each.name} has {each.points:,} points, and {army.name} has {army.points:,}."
    if battles < (needed := 2 * len(schedule.scenarios)):
        yield f"It takes {needed} battles against each foe to fight every mission from both edges."
