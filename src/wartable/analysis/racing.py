"""Finds the best of many versions of an army in few battles, by successive halving.

Every version fights the same battles, and after each heat the worse half drops out. The rest fight twice as many more.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from wartable.analysis.trials import Crash, Trial
from wartable.engine.army import Army

FIRST_HEAT = 3
"""The battles that each version should have before any is dropped."""
MOST_HEATS = 5
MOST_RACES = 12


class Format(Struct, frozen=True):
    """A search's shape: so many `races` of so many `entrants`. `distances` are the battles fought after each heat."""

    races: int
    entrants: int
    distances: tuple[int, ...]

    @classmethod
    def within(cls, battles: int) -> "Format":
        """More battles give both more races and longer ones. The starting list's own battles are counted too.

        >>> Format.within(1000)
        Format(races=5, entrants=16, distances=(3, 9, 21, 44))
        """
        races = min(max(1, round(math.sqrt(battles / 40))), MOST_RACES)
        for heats in range(MOST_HEATS, 0, -1):
            entrants = 2**heats
            for length in range(battles // (races * heats), FIRST_HEAT * entrants // 2 - 1, -1):
                lengths = [round(length / (entrants >> heat)) for heat in range(heats)]
                made = cls(races, entrants, tuple(sum(lengths[: heat + 1]) for heat in range(heats)))
                if made.battles <= battles and lengths[0] >= FIRST_HEAT:
                    return made
        return cls(1, 1, (battles // 2,))

    @property
    def battles(self) -> int:
        lengths = (far - near for near, far in zip((0, *self.distances), self.distances, strict=False))
        race = sum(length * (self.entrants >> heat) for heat, length in enumerate(lengths))
        return self.races * race + self.distances[-1]


def margin(trial: Trial | Crash) -> float:
    """From 0 to 1: half of it for the result, and half for having lost less than the enemy.

    A close defeat then counts for more than a rout, which tells versions apart in fewer battles than wins alone do.
    """
    if isinstance(trial, Crash):
        return 0
    return trial.score / 2 + (1 + _share_lost(trial, 1) - _share_lost(trial, 0)) / 4


def _share_lost(trial: Trial, army: int) -> float:
    units = [unit for unit in trial.units if unit.army == army]
    if points := sum(unit.points for unit in units):
        return sum(unit.points * (1 - unit.survivors / unit.models) for unit in units) / points
    return trial.losses(army)


class Entrant:
    """A version of the army, and how it has done in battles 1, 2, 3 and so on."""

    def __init__(self, army: Army, number: int) -> None:
        self.army = army
        self.number = number
        self.margins: list[float] = []
        self._dealt: defaultdict[str, float] = defaultdict(float)
        self._cost: defaultdict[str, float] = defaultdict(float)

    def add(self, trial: Trial | Crash) -> None:
        self.margins.append(margin(trial))
        for unit in (unit for unit in getattr(trial, "units", ()) if unit.army == 0):
            for name in unit.name.split(" + "):
                self._dealt[name] += unit.worth if unit.points else unit.wounds
                self._cost[name] += unit.points or unit.models

    @property
    def form(self) -> float:
        return fmean(self.margins)

    @property
    def merits(self) -> dict[str, float]:
        """By unit: the harm that it did for its price, where 1 is the army's average."""
        dealt = sum(self._dealt.values())
        if not dealt:
            return {}
        average = dealt / sum(self._cost.values())
        return {name: self._dealt[name] / cost / average for name, cost in self._cost.items()}


def heats(entrants: Sequence[Entrant], distances: Sequence[int]) -> Iterator[tuple[list[Entrant], int]]:
    """For each heat, the entrants still in, and how many battles each must have fought before the next heat."""
    running = list(entrants)
    for distance in distances:
        yield running, distance
        running = sorted(running, key=lambda entrant: -entrant.form)[: math.ceil(len(running) / 2)]
