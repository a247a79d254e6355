"""How two armies did at the mission over many battles: where their points came from, and how each role fared."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from wartable import missions
from wartable.analysis.intervals import Estimate, share
from wartable.battles.areas import zone_names
from wartable.engine.sides import Side, other
from wartable.engine.state import State
from wartable.missions.scoring import wording_of

Pair = tuple[float, float]
"""RED's and BLUE's."""

_CARDS = "Mission cards"


class Objectives(Struct, frozen=True):
    """One battle. `held` has the markers as each round ended, and `first` is the army in the first of the `roles`."""

    counts: str
    scores: Pair
    sources: dict[str, Pair]
    held: tuple[Pair, ...]
    roles: tuple[str, str]
    first: int


class Role(Struct, frozen=True):
    """Attacker or defender, or else a side of the table. Its `score` counts a draw as half."""

    name: str
    wins: int
    score: Estimate


class MissionRecord(Struct, frozen=True):
    """Means for one battle: the `scores` that the mission `counts`, the points from each of its `sources`, and the
    markers `held` as each round ended, in the battles that lasted so long.

    `outfought` is how many of each army's defeats came although it lost a smaller share of its models than the enemy.
    `swapped` says whether each army had both `roles`; if not, a role's score is also its army's.
    """

    counts: str
    scores: Pair
    sources: dict[str, Pair]
    held: tuple[Pair, ...]
    outfought: tuple[int, int]
    roles: tuple[Role, Role]
    swapped: bool = True


def markers_held(state: State, ours: Side) -> Pair:
    owners = [marker.owner for marker in state.affairs.markers if not marker.status]
    return owners.count(ours), owners.count(other(ours))


def objectives_of(state: State, ours: Side, held: Sequence[Pair]) -> Objectives | None:
    """How the mission went in a finished battle, in which RED played `ours`. None if the game has no missions."""
    standing = missions.standing(state)
    if standing is None:
        return None
    scenario = state.setup.scenario
    clauses = [*map(wording_of(state).score, missions.mission_of(state).scores)]
    points: Counter[tuple[str, Side]] = Counter()
    for entry in standing.ledger:
        points[_CARDS if entry.clause is None else clauses[entry.clause], entry.side] += entry.points
    sources = [*clauses, _CARDS] if missions.mission_of(state).deck else clauses
    has_markers = any(kind.hold != "never" for kind in missions.mission_of(state).markers)
    first, second = zone_names(scenario)
    return Objectives(
        counts=standing.counts,
        scores=(standing.values[ours], standing.values[other(ours)]),
        sources={source: (points[source, ours], points[source, other(ours)]) for source in sources},
        held=tuple(held) if has_markers else (),
        roles=(first, second),
        first=int(state.affairs.zones.get(ours) != scenario.zones[0]),
    )


class _Means:
    def __init__(self) -> None:
        self._count = 0
        self._sums: Pair = (0, 0)

    def add(self, pair: Pair) -> None:
        self._count += 1
        self._sums = self._sums[0] + pair[0], self._sums[1] + pair[1]

    @property
    def means(self) -> Pair:
        return self._sums[0] / self._count, self._sums[1] / self._count


class ObjectivesTally:
    def __init__(self) -> None:
        self._latest: Objectives | None = None
        self._scores = _Means()
        self._sources: dict[str, _Means] = defaultdict(_Means)
        self._held: dict[int, _Means] = defaultdict(_Means)
        self._outfought = [0, 0]
        self._firsts: set[int] = set()
        self._results: Counter[float] = Counter()
        """How often the first role had each score."""

    def add(self, objectives: Objectives, score: float, losses: Pair) -> None:
        """The battle's `score` is RED's, and `losses` are the shares of their models that the armies lost."""
        self._latest = objectives
        self._firsts.add(objectives.first)
        self._scores.add(objectives.scores)
        for source, points in objectives.sources.items():
            self._sources[source].add(points)
        for number, held in enumerate(objectives.held):
            self._held[number].add(held)
        self._results[1 - score if objectives.first else score] += 1
        if score != 0.5:
            loser = round(score)
            self._outfought[loser] += losses[loser] < losses[1 - loser]

    def record(self) -> MissionRecord | None:
        if self._latest is None:
            return None
        results = self._results
        first, second = (
            Role(name, results[won], share(results[won] + results[0.5] / 2, results.total()))
            for name, won in zip(self._latest.roles, (1, 0), strict=True)
        )
        return MissionRecord(
            counts=self._latest.counts,
            scores=self._scores.means,
            sources={source: points.means for source, points in self._sources.items()},
            held=tuple(held.means for held in self._held.values()),
            outfought=(self._outfought[0], self._outfought[1]),
            roles=(first, second),
            swapped=len(self._firsts) > 1,
        )
