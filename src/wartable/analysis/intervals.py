"""Estimates, and their 95% intervals."""

import math

from msgspec import Struct

Z = 1.959964
Interval = tuple[float, float]


class Estimate(Struct, frozen=True):
    value: float
    interval: Interval

    def covers(self, value: float) -> bool:
        return self.interval[0] <= value <= self.interval[1]


def share(successes: float, trials: int, z: float = Z) -> Estimate:
    """A share, with Wilson's interval. Where a draw counts as half a success, that errs on the wide side.

    >>> [round(end, 2) for end in share(108, 200).interval]
    [0.47, 0.61]
    """
    if not trials:
        return Estimate(0.5, (0, 1))
    seen = successes / trials
    weight = z * z / trials
    middle = seen + weight / 2
    spread = z * math.sqrt((seen * (1 - seen) + weight / 4) / trials)
    return Estimate(seen, (max(0, (middle - spread) / (1 + weight)), min(1, (middle + spread) / (1 + weight))))


class Mean:
    """The mean of numbers that are added one at a time, and not kept."""

    def __init__(self) -> None:
        self._count = 0
        self._sum = 0.0
        self._squares = 0.0

    def add(self, value: float) -> None:
        self._count += 1
        self._sum += value
        self._squares += value * value

    def estimate(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """The interval is Student's, to the second order, within what is possible."""
        mean = self._sum / max(1, self._count)
        freedom = max(1, self._count - 1)
        variance = max(0, self._squares - self._sum * mean) / freedom
        t = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
        spread = t * math.sqrt(variance / max(1, self._count))
        if self._count < 2 and math.isfinite(most - least):
            return Estimate(mean, (least, most))
        return Estimate(mean, (max(least, mean - spread), min(most, mean + spread)))
