"""Rolls mechanics many times, and compares what comes up with what the solver says."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from wartable.conformance.findings import ConformanceError
from wartable.dice.mechanic import Die, Mechanic, Stage
from wartable.dice.roller import Faces, roll
from wartable.dice.solver import solve

MOST_MECHANICS = 120
ROLLS = 1000
FALSE_ALARM = 1e-9
"""The most that a right mechanic's chance of failing can be, by the Dvoretzky-Kiefer-Wolfowitz inequality."""


def check_agreement(mechanics: Sequence[Mechanic]) -> None:
    random = Random(0)

    def throw(_: Stage, die: Die, count: int) -> Faces:
        return Faces(tuple(random.choices(range(1, len(die.faces) + 1), k=count)))

    allowed = math.sqrt(math.log(2 / FALSE_ALARM) / (2 * ROLLS))
    for mechanic in mechanics[:: math.ceil(len(mechanics) / MOST_MECHANICS) or 1]:
        chances = solve(mechanic)
        seen = np.bincount([roll(mechanic, throw).result for _ in range(ROLLS)], minlength=len(chances)) / ROLLS
        impossible = len(seen) > len(chances) or seen[chances == 0].any()
        if impossible or abs(chances.sum() - 1) > 1e-9 or np.abs(np.cumsum(seen - chances)).max() > allowed:
            raise ConformanceError(f"The roller and the solver disagree on {mechanic}: {seen} against {chances}")
