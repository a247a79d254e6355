"""Lengths as whole thousandths of an inch, and the only comparisons that rules may make between them."""

from functools import lru_cache
from typing import Final

Length = int

INCH: Final = 1000

TOLERANCE: Final = 5
"""Lengths this close count as equal. It absorbs the rounding of positions, and is the width of "in contact"."""

FAR: Final = 10**9
"""Longer than any table: the gap to something absent or unseen."""


def inches(amount: float) -> Length:
    return round(amount * INCH)


def millimetres(amount: float) -> Length:
    return round(amount * INCH / 25.4)


def within(length: float, limit: float) -> bool:
    return length <= limit + TOLERANCE


def closer_than(length: float, limit: float) -> bool:
    return length < limit - TOLERANCE


def over(length: float, limit: float) -> bool:
    return length > limit + TOLERANCE


def just_over(limit: Length) -> Length:
    """As a distance to keep: the least that shuts out `limit` itself, though it is met only within the tolerance."""
    return limit + 2 * TOLERANCE + 1


def touching(gap: float) -> bool:
    return gap <= TOLERANCE


def whole_inches(length: float) -> int:
    """The least whole number of inches that `length` is within."""
    return max(0, -int((TOLERANCE - length) // INCH))


@lru_cache(maxsize=1024)
def in_inches(length: float) -> str:
    """For people: `7.2 in`."""
    return f"{round(length / INCH, 2) + 0:g} in"
