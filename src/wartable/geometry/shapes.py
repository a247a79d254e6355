"""Points, rectangles, bases and terrain pieces."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from wartable.geometry.lengths import Length

Point = tuple[int, int]

Path = tuple[Point, ...]
"""The points that a figure passes through after leaving its place. Empty if it stays."""

Discs = NDArray[np.int64]
"""Bases, one a row: x, y, radius, and the group that the base belongs to (OFF_TABLE if it is not on the table)."""

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

X, Y, RADIUS, GROUP = range(4)
OFF_TABLE = -1


class Rect(Struct, frozen=True):
    left: Length
    top: Length
    right: Length
    bottom: Length

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def width(self) -> Length:
        return self.right - self.left

    @property
    def depth(self) -> Length:
        return self.bottom - self.top

    def nearest(self, point: Point, margin: Length = 0) -> Point:
        """The point closest to `point` that lies `margin` or more inside."""
        x = min(max(point[0], self.left + margin), self.right - margin)
        y = min(max(point[1], self.top + margin), self.bottom - margin)
        return x, y

    def holds(self, point: Point) -> bool:
        return self.nearest(point) == point

    def grid(self, spacing: Length) -> list[Point]:
        """Evenly spread points, about `spacing` apart and symmetric about the centre."""
        columns = max(1, self.width // spacing)
        rows = max(1, self.depth // spacing)
        xs = [self.left + self.width * (2 * i + 1) // (2 * columns) for i in range(columns)]
        ys = [self.top + self.depth * (2 * j + 1) // (2 * rows) for j in range(rows)]
        return [(x, y) for y in ys for x in xs]


class Piece(Struct, frozen=True, cache_hash=True):
    """A piece of terrain. `kind` says how it is drawn; what its `traits` mean is up to the rule set."""

    kind: str
    name: str
    outline: tuple[Point, ...]
    traits: tuple[str, ...] = ()
    height: Length = 0

    @property
    def centre(self) -> Point:
        return middle(self.outline)


distance: Callable[[Point, Point], float] = math.dist


def middle(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return round(sum(xs) / len(points)), round(sum(ys) / len(points))


def toward(start: Point, goal: Point, length: float) -> Point:
    """The point `length` from `start` on the line to `goal`; behind `start` if `length` is negative."""
    whole = math.dist(start, goal)
    if whole == 0:
        return start
    share = length / whole
    return start[0] + round((goal[0] - start[0]) * share), start[1] + round((goal[1] - start[1]) * share)


def bearing(start: Point, goal: Point) -> int:
    """The direction of the goal, in whole degrees clockwise from east."""
    return round(math.degrees(math.atan2(goal[1] - start[1], goal[0] - start[0]))) % 360


def veering(start: Point, goal: Point, degrees: float, length: float) -> Point:
    """So far from `start`, on a heading so many degrees clockwise of the way to the goal."""
    angle = math.atan2(goal[1] - start[1], goal[0] - start[0]) + math.radians(degrees)
    return start[0] + round(length * math.cos(angle)), start[1] + round(length * math.sin(angle))


def compass(centre: Point, radius: float, count: int) -> list[Point]:
    """`count` points evenly round a circle."""
    angles = [math.tau * i / count for i in range(count)]
    return [(centre[0] + round(radius * math.cos(a)), centre[1] + round(radius * math.sin(a))) for a in angles]


def path_length(points: Sequence[Point]) -> float:
    return sum(map(math.dist, points, points[1:]))


def nearest_on(outline: Sequence[Point], point: Point) -> Point:
    """The point of a closed outline that is nearest to another point."""
    spots = []
    for a, b in pairwise((*outline, outline[0])):
        along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / (distance(a, b) or 1)
        spots.append(toward(a, b, min(max(along, 0), distance(a, b))))
    return min(spots, key=lambda spot: distance(spot, point))


def strip(start: Point, end: Point, start_width: Length, end_width: Length) -> tuple[Point, ...]:
    """The corners of a band between two points: a wall, or a cone if it widens."""
    across = start[1] - end[1], end[0] - start[0]
    (ax, ay), (bx, by) = (toward((0, 0), across, width / 2) for width in (start_width, end_width))
    return (
        (start[0] - ax, start[1] - ay),
        (end[0] - bx, end[1] - by),
        (end[0] + bx, end[1] + by),
        (start[0] + ax, start[1] + ay),
    )


def signed_area(outline: Sequence[Point]) -> float:
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise((*outline, outline[0]))) / 2


def discs_at(points: Iterable[Point], radii: Iterable[Length]) -> Discs:
    rows = [(x, y, radius, OFF_TABLE) for (x, y), radius in zip(points, radii, strict=True)]
    return np.array(rows, dtype=np.int64) if rows else np.empty((0, 4), dtype=np.int64)


@lru_cache(maxsize=256)
def dots(points: tuple[Point, ...]) -> Discs:
    """Discs of no size, to measure to. The array is shared: do not change it."""
    return discs_at(points, [0] * len(points))


def bystanders(bases: Discs, figure: int) -> Discs:
    """Every other base that is on the table."""
    wanted = bases[:, GROUP] != OFF_TABLE
    wanted[figure] = False
    return bases.compress(wanted, axis=0)


def centres(discs: Discs) -> list[Point]:
    return [(x, y) for x, y, _, _ in discs.tolist()]


def centre_of(discs: Discs) -> Point:
    xs, ys, _, _ = discs.T.tolist()
    return round(sum(xs) / len(xs)), round(sum(ys) / len(ys))


def moved(discs: Discs, paths: Sequence[Path]) -> Discs:
    """The same bases at the ends of their paths."""
    result = discs.copy()
    for index, path in enumerate(paths):
        if path:
            result[index, X], result[index, Y] = path[-1]
    return result


def legs_of(discs: Discs, paths: Sequence[Path]) -> Floats:
    """Every straight stretch of the paths, one a row: from x, y, to x, y, the radius, and the figure's index."""
    rows: list[float] = []
    for index, ((x, y, radius, _), path) in enumerate(zip(discs.tolist(), paths, strict=True)):
        for next_x, next_y in path:
            rows += (x, y, next_x, next_y, radius, index)
            x, y = next_x, next_y
    return np.fromiter(rows, np.float64, len(rows)).reshape(-1, 6)
