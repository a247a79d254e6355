"""The places that one figure of a group might end in, and how good each is."""

import math

import numpy as np

from wartable.geometry.kernels.compiling import inner
from wartable.geometry.kernels.lines import length
from wartable.geometry.lengths import INCH, TOLERANCE
from wartable.geometry.shapes import Discs, Floats

RING = np.array([(math.cos(math.tau * i / 12), math.sin(math.tau * i / 12)) for i in range(12)])
ELBOW_ROOM = INCH // 10
SEARCH_RINGS = 8
BADNESS = 2
"""A spot's row is x, y and this column, which `rate_spots` fills."""


@inner
def room_for(figures: int, targets: int) -> Floats:
    return np.empty((12 + 12 * SEARCH_RINGS + 14 * figures + 13 * targets, 3))


@inner
def add(spots: Floats, count: int, x: float, y: float, dx: float, dy: float) -> int:
    # Offsets are rounded, not positions, so that a shifted or mirrored table gives the same spots.
    spots[count, 0], spots[count, 1] = x + np.rint(dx), y + np.rint(dy)
    return count + 1


@inner
def add_ring(spots: Floats, count: int, x: float, y: float, radius: float) -> int:
    for i in range(len(RING)):
        count = add(spots, count, x, y, RING[i, 0] * radius, RING[i, 1] * radius)
    return count


@inner
def add_approach(spots: Floats, count: int, x: float, y: float, other: tuple[float, float], apart: float,
                 reach: float) -> int:  # fmt: skip
    """Straight toward another base, until the centres are `apart` or `reach` runs out."""
    dx, dy = other[0] - x, other[1] - y
    whole = max(length(dx, dy), 1.0)
    share = min(reach, whole - apart) / whole
    return add(spots, count, x, y, dx * share, dy * share)


@inner
def list_spots(spots: Floats, discs: Discs, figure: int, wish: tuple[float, float], reach: float, settled: Floats,
               targets: Discs) -> int:  # fmt: skip
    """Fill `spots`, likeliest first. A row of `settled` is x, y, the radius, and the shift that brought it there."""
    x, y, radius = float(discs[figure, 0]), float(discs[figure, 1]), float(discs[figure, 2])
    count = 0
    for i in range(len(targets)):
        other, apart = (float(targets[i, 0]), float(targets[i, 1])), radius + targets[i, 2]
        count = add_approach(spots, count, x, y, other, apart, reach)
    for eighths in range(8, -1, -1):
        count = add(spots, count, x, y, (wish[0] - x) * eighths / 8, (wish[1] - y) * eighths / 8)
    for i in range(len(targets)):
        count = add_ring(spots, count, float(targets[i, 0]), float(targets[i, 1]), radius + targets[i, 2])
    for i in range(len(settled)):
        apart = radius + settled[i, 2] + ELBOW_ROOM
        count = add(spots, count, x, y, settled[i, 3], settled[i, 4])
        count = add_approach(spots, count, x, y, (settled[i, 0], settled[i, 1]), apart, reach)
        count = add_ring(spots, count, settled[i, 0], settled[i, 1], apart)
    if len(targets) == 0:
        for ring in range(1, SEARCH_RINGS + 1):
            count = add_ring(spots, count, wish[0], wish[1], ring * (ring + 1) * INCH / 12)
    return count


@inner
def fits_with(x: float, y: float, radius: float, settled: Floats, link: float, span: float) -> bool:
    """Whether a base overlaps none of those settled, and keeps coherency with them."""
    linked = len(settled) == 0
    for i in range(len(settled) - 1, -1, -1):
        apart2, both = (x - settled[i, 0]) ** 2 + (y - settled[i, 1]) ** 2, radius + settled[i, 2]
        if apart2 < (both - TOLERANCE) ** 2 or apart2 > (both + span) ** 2:
            return False
        linked = linked or apart2 <= (both + link + TOLERANCE) ** 2
    return linked


@inner
def shortfall(x: float, y: float, radius: float, targets: Discs) -> float:
    """The gap to the nearest target; 0 in contact."""
    nearest = math.inf
    for i in range(len(targets)):
        nearest = min(nearest, length(x - targets[i, 0], y - targets[i, 1]) - radius - targets[i, 2])
    return nearest if nearest > TOLERANCE else 0.0


@inner
def rate_spots(spots: Floats, start: tuple[float, float, float], wish: tuple[float, float],
               limits: tuple[float, float, float], settled: Floats, targets: Discs) -> int:  # fmt: skip
    """Move to the front the spots in reach that fit with those settled, and count them. Contact beats any wish."""
    (x, y, radius), (reach, link, span), kept = start, limits, 0
    for i in range(len(spots)):
        spot_x, spot_y = spots[i, 0], spots[i, 1]
        if length(spot_x - x, spot_y - y) > reach or not fits_with(spot_x, spot_y, radius, settled, link, span):
            continue
        badness = length(spot_x - wish[0], spot_y - wish[1])
        if len(targets) > 0:
            gap = shortfall(spot_x, spot_y, radius, targets)
            badness += 20 * gap + (100 * INCH if gap > 0 else 0)
        spots[kept, 0], spots[kept, 1], spots[kept, BADNESS] = spot_x, spot_y, badness
        kept += 1
    return kept


@inner
def take_best(spots: Floats, count: int) -> tuple[float, float]:
    """The best of the rated spots not yet taken. Routes are dear, so they are sought in this order."""
    best = 0
    for i in range(count):
        if spots[i, BADNESS] < spots[best, BADNESS]:
            best = i
    spots[best, BADNESS] = math.inf
    return spots[best, 0], spots[best, 1]
