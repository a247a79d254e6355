"""The way across a whole table, for bots: how far every spot of a grid is from the nearest goal."""

from collections.abc import Sequence

import numpy as np

from wartable.geometry import kernels
from wartable.geometry.lengths import INCH, Length
from wartable.geometry.shapes import OFF_TABLE, Discs, Floats, Point, Rect

SPACING = INCH // 2


def grid_discs(table: Rect, radius: Length) -> Discs:
    """A base at every spot of the grid, row by row."""
    ys, xs = np.mgrid[0 : table.bottom + 1 : SPACING, 0 : table.right + 1 : SPACING].reshape(2, -1)
    return np.column_stack([xs, ys, np.full_like(xs, radius), np.full_like(xs, OFF_TABLE)])


class Field:
    """`going` has a number for each of `grid_discs`: what an inch there costs, or infinity where no base can stand."""

    def __init__(self, table: Rect, going: Floats, goals: Sequence[Point]) -> None:
        self._going = going.reshape(table.bottom // SPACING + 1, -1)
        self._costs = kernels.fields.spread_from(
            np.array(goals, dtype=np.float64).reshape(-1, 2) / SPACING, self._going
        )

    def follow(self, start: Point, reach: Length) -> tuple[Point, float]:
        """The point `reach` along the cheapest way, and the cost of the whole way: infinity if there is none."""
        x, y, cost = kernels.fields.descend(self._costs, start[0] / SPACING, start[1] / SPACING, reach / SPACING)
        return (x * SPACING, y * SPACING), cost * SPACING
