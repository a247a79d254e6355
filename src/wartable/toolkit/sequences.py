"""A melee as data: who strikes when and with what, and who then tests.

A rule set writes that once. Its steps follow it in play, `melee_odds` solves it, and `expected_losses` is for its bots.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

from wartable.dice.fights import Grid, Harm, Spread
from wartable.dice.losses import Blows, Track
from wartable.dice.solver import Chances, mean, solve
from wartable.engine.odds import Working, mean_of

Role = Literal["attacker", "target"]
Fate = Literal["holds", "destroyed", "shaken", "shocked", "routs", "flees", "wavers"]


class Fights(Protocol):
    """A side in a melee, with no table."""

    @property
    def track(self) -> Track: ...

    def after(self, lost: int) -> Self: ...


class Attack(Protocol):
    @property
    def name(self) -> str: ...

    def blows_on(self, target: Any) -> Blows: ...

    def working(self) -> Working: ...


class Test(Protocol):
    """A test of morale: the chance that it `fails`, and what then becomes of the unit."""

    @property
    def fails(self) -> float: ...

    @property
    def fate(self) -> Fate: ...


Fighter = TypeVar("Fighter", bound=Fights)


class Tangle(NamedTuple, Generic[Fighter]):
    """For attacks that cannot be solved one after another, or that hurt their maker too.

    Both functions are given the striker, its enemy and the attacks. They give the wounds that each of the two loses:
    their `chances` together, or quick and rough `means`.
    """

    chances: Callable[[Fighter, Fighter, Any], Grid]
    means: Callable[[Fighter, Fighter, Any], tuple[float, float]]


class Strike(NamedTuple, Generic[Fighter]):
    """One side's blows. Each of its `ways` is as likely as another, and gives the attacks of one fighter on the other.

    Where blows are shared out over several figures, `spread` gives the chances of the wounds that they take in all.
    One that has a `tangle` is alone in its group.
    """

    role: Role
    ways: Sequence[Callable[[Fighter, Fighter], Sequence[Attack]]]
    spread: Callable[[Fighter, Fighter], Spread] | None = None
    tangle: Tangle[Fighter] | None = None

    def harms(self, own: Fighter, enemy: Fighter) -> list[Harm]:
        """The harm that each of its ways would do."""
        if self.spread:
            return [self.spread(own, enemy)]
        return [tuple([attack.blows_on(enemy) for attack in way(own, enemy)]) for way in self.ways]


class Losses(NamedTuple, Generic[Fighter]):
    """A side `before` a round and as it is `left`, and the `wounds` and `models` that the round cost it."""

    role: Role
    before: Fighter
    left: Fighter
    wounds: int
    models: int


@dataclass(frozen=True)
class Melee(Generic[Fighter]):
    """One round. The strikes of a group of the `order` fall at once, and their casualties come off before the next.

    Then each side that still stands takes any `test` that its losses call for. With a `score`, which is added to the
    wounds that a side dealt, only the side with the lower total tests, and its test does not depend on those wounds.
    `flight` gives the chances that 0, 1, 2 or more further models run away, in games where some do. With a
    `score`, a loser that cannot fail its test may pay a `toll`: the chances of the further wounds that it loses.
    """

    attacker: Fighter
    target: Fighter
    order: Sequence[Sequence[Strike[Fighter]]]
    test: Callable[[Losses[Fighter]], Test | None] | None = None
    score: Callable[[Fighter], int] | None = None
    flight: Callable[[Losses[Fighter]], Sequence[float]] | None = None
    toll: Callable[[Fighter], Chances] | None = None

    def sides(self, role: Role) -> tuple[Fighter, Fighter]:
        """That side, and its enemy."""
        return (self.attacker, self.target) if role == "attacker" else (self.target, self.attacker)

    def reversed(self) -> "Melee[Fighter]":
        """The same melee, with its sides named the other way round. Its tests must not depend on their roles."""
        order = [[strike._replace(role=_OTHER[strike.role]) for strike in group] for group in self.order]
        return replace(self, attacker=self.target, target=self.attacker, order=order)


_OTHER: dict[Role, Role] = {"attacker": "target", "target": "attacker"}


class Expected(NamedTuple):
    """The wounds that each side loses."""

    attacker: float
    target: float


def still_fighting(track: Track, lost: float) -> float:
    """Roughly the share of a side's blows that survive its losses. A lone model keeps its dice until it falls."""
    share = lost / track.total
    return 1 - share**3 if len(track.ends) == 1 else 1 - share


def expected_losses(melee: Melee[Fighter], vigour: Callable[[Track, float], float] = still_fighting) -> Expected:
    """Quick and rough: each strike does its mean harm, scaled by the `vigour` that its side has left."""
    lost: dict[Role, float] = {"attacker": 0.0, "target": 0.0}
    for group in melee.order:
        before = lost.copy()
        for strike in group:
            own, enemy = melee.sides(strike.role)
            share = vigour(own.track, before[strike.role]) if before[strike.role] else 1
            if strike.tangle:
                means = [strike.tangle.means(own, enemy, way(own, enemy)) for way in strike.ways]
                recoil, wounds = (sum(side) / len(means) for side in zip(*means, strict=True))
                lost[strike.role] = min(own.track.total, lost[strike.role] + recoil * share)
            else:
                harms = strike.harms(own, enemy)
                wounds = sum([mean_harm(harm, enemy.track.ends[0]) for harm in harms]) / len(harms)
            victim = _OTHER[strike.role]
            lost[victim] = min(enemy.track.total, lost[victim] + wounds * share)
    return Expected(lost["attacker"], lost["target"])


@lru_cache(maxsize=16384)
def mean_harm(harm: Harm, toughness: int) -> float:
    """The mean wounds that some blows deal to models of so many wounds, however few of those there are."""
    if isinstance(harm, Spread):
        return mean_of(harm.chances)
    return sum(
        mean(solve(blows.mechanic)) * (min(toughness, mean(solve(blows.each))) if blows.each else 1) for blows in harm
    )
