"""The obstacles that one group of figures faces, and the check of paths and positions against them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from wartable.geometry import kernels
from wartable.geometry.ground import Ground
from wartable.geometry.lengths import FAR, INCH, Length, over
from wartable.geometry.shapes import Discs, Flags, Floats, Integers, Path, Rect, legs_of
from wartable.geometry.zones import Zone

IGNORED = -1
"""As a clearance: the thing is no obstacle at all."""

ON_THE_WAY, AT_THE_END, SOLID, TOLL, SLOW = range(5)
"""Columns of the tables of clearances and of terms."""

BARRED = 0, 0, 1, 0, 0
"""The terms of a piece that no base may enter."""


def clearances(groups: int, on_the_way: Length, at_the_end: Length) -> Integers:
    """A row for each group of bases: how far a mover keeps from it while passing, and where it stops."""
    return _even_clearances(groups, on_the_way, at_the_end).copy()


@lru_cache(maxsize=64)
def _even_clearances(groups: int, on_the_way: Length, at_the_end: Length) -> Integers:
    return np.full((groups, 2), (on_the_way, at_the_end), dtype=np.int64)


def terms(
    ground: Ground,
    *,
    barred: Flags | None = None,
    no_stopping: Flags | None = None,
    climbed: Flags | None = None,
    slow: Flags | None = None,
) -> Integers:
    """A row for each piece, saying how it treats a mover.

    No base enters a `barred` piece or ends in a `no_stopping` one. Crossing the edge of a `climbed` piece costs its
    height, and no base ends astride that edge. Distance in `slow` pieces counts double, however many overlap.
    """
    table = np.zeros((len(ground.pieces), 5), dtype=np.int64)
    table[:, :SOLID] = IGNORED
    if climbed is not None:
        table[climbed, AT_THE_END] = 0
        table[:, TOLL] = climbed * [piece.height for piece in ground.pieces]
    if no_stopping is not None:
        table[no_stopping, AT_THE_END:TOLL] = 0, 1
    if barred is not None:
        table[barred, :TOLL] = 0, 0, 1
    if slow is not None:
        table[:, SLOW] = slow
    return table


class Fault(NamedTuple):
    """Why a path or position is illegal. `figure` indexes the movers; `other` a base, a piece or another mover."""

    kind: Literal["bounds", "tether", "base", "piece", "overlap"]
    figure: int
    other: int
    gap: Length


class Course:
    """Where a group may go: inside `bounds`, clear of bases and pieces, and wholly within reach of a `tether`.

    Only obstacles within `horizon` of `around` are gathered, so paths must stay that close.
    """

    def __init__(
        self,
        bounds: Rect,
        bases: Discs,
        clearance: Integers,
        ground: Ground,
        piece_terms: Integers,
        *,
        around: Discs,
        horizon: Length = FAR,
        tether: tuple[int, int, Length] = (0, 0, FAR),
    ) -> None:
        self.area = _area(bounds.left, bounds.top, bounds.right, bounds.bottom, *tether)
        self.way, self.ends, self.going = kernels.course.gather(
            bases, clearance, ground.edges, ground.boxes, piece_terms, around, horizon
        )
        self._shaped = bounds if isinstance(bounds, Zone) and bounds.rings else None
        if self._shaped:
            self.ends = np.vstack((self.ends, _fence(self._shaped)))

    def costs(self, discs: Discs, paths: Sequence[Path]) -> list[float]:
        """The movement that each path uses up: its length, plus climbs and slow going."""
        return self.costs_along(legs_of(discs, paths), len(discs))

    def costs_along(self, legs: Floats, figures: int) -> list[float]:
        """The same, for a caller that has the paths' legs already."""
        found: list[float] = kernels.course.costs(legs, figures, self.going).tolist()
        return found

    def path_fault(self, discs: Discs, paths: Sequence[Path]) -> Fault | None:
        """The first fault on the way or at the end. The movers never block each other on the way."""
        return self.fault_along(discs, legs_of(discs, paths))

    def fault_along(self, discs: Discs, legs: Floats) -> Fault | None:
        return _fault(kernels.course.path_fault(discs, legs, self.area, self.way, self.ends))

    def place_fault(self, discs: Discs) -> Fault | None:
        if self._shaped:
            for figure, (x, y, radius, _) in enumerate(discs.tolist()):
                if over(overhang := radius - self._shaped.room((x, y)), 0):
                    return Fault("bounds", figure, 0, round(overhang))
        return _fault(kernels.course.place_fault(discs, np.ones(len(discs), dtype=np.bool_), self.area, self.ends))


@lru_cache(maxsize=64)
def _area(*bounds_and_tether: Length) -> Floats:
    return np.array(bounds_and_tether, dtype=np.float64)


@lru_cache(maxsize=64)
def _fence(zone: Zone) -> Floats:
    """All that is outside a zone, as one solid obstacle: a box round it, and its own outline the other way about."""
    beyond = Zone(zone.left - INCH, zone.top - INCH, zone.right + INCH, zone.bottom + INCH)
    sides = np.vstack((beyond.sides(), zone.sides()[:, (2, 3, 0, 1)]))
    return np.hstack((sides, np.tile((0.0, 1.0, IGNORED, 0.0), (len(sides), 1))))


_KINDS: tuple[Literal["bounds", "tether", "base", "piece", "overlap"], ...]
_KINDS = ("bounds", "tether", "base", "piece", "overlap")


def _fault(found: tuple[int, int, int, int]) -> Fault | None:
    code, figure, other, gap = found
    return None if code < 0 else Fault(_KINDS[code], figure, other, gap)
