"""Kernels for `geometry.fields`. Positions and costs are in steps of the grid."""

import math

import numpy as np

from wartable.geometry.kernels.compiling import inner, kernel
from wartable.geometry.kernels.lines import length
from wartable.geometry.shapes import Floats

DIAGONAL = math.sqrt(2)


@inner
def around(position: float, size: int) -> range:
    """The grid lines on either side of a position, or the one that it is on."""
    return range(max(0, math.floor(position)), min(size, math.ceil(position) + 1))


@kernel
def spread_from(goals: Floats, going: Floats) -> Floats:
    """Sweeps the grid forward and back until no spot gets cheaper."""
    rows, columns = going.shape
    costs = np.empty((rows, columns))
    costs[:] = math.inf
    for i in range(len(goals)):
        for row in around(goals[i, 1], rows):
            for column in around(goals[i, 0], columns):
                if going[row, column] < math.inf:
                    costs[row, column] = min(costs[row, column], length(column - goals[i, 0], row - goals[i, 1]))
    way, quiet_sweeps = 1, 0
    while quiet_sweeps < 2:
        quiet_sweeps += 1
        for row in range(1, rows - 1) if way > 0 else range(rows - 2, 0, -1):
            for column in range(1, columns - 1) if way > 0 else range(columns - 2, 0, -1):
                straight = min(costs[row, column - way], costs[row - way, column])
                slanting = min(costs[row - way, column - 1], costs[row - way, column + 1])
                cost = min(straight + going[row, column], slanting + DIAGONAL * going[row, column])
                if cost < costs[row, column]:
                    costs[row, column], quiet_sweeps = cost, 0
        way = -way
    return costs


@kernel
def descend(costs: Floats, x: float, y: float, reach: float) -> tuple[int, int, float]:
    rows, columns = costs.shape
    at_row, at_column, whole = round(y), round(x), math.inf
    for row in around(y, rows):
        for column in around(x, columns):
            if costs[row, column] < whole:
                at_row, at_column, whole = row, column, costs[row, column]
    while reach > 0 and whole < math.inf:
        best_row, best_column, steepest = at_row, at_column, 0.0
        for row in range(max(0, at_row - 1), min(rows, at_row + 2)):
            for column in range(max(0, at_column - 1), min(columns, at_column + 2)):
                step = max(1.0, length(float(row - at_row), float(column - at_column)))
                if (costs[at_row, at_column] - costs[row, column]) / step > steepest:
                    best_row, best_column, steepest = (
                        row,
                        column,
                        (costs[at_row, at_column] - costs[row, column]) / step,
                    )
        if steepest == 0:
            break
        reach -= length(float(best_row - at_row), float(best_column - at_column))
        at_row, at_column = best_row, best_column
    return at_column, at_row, whole
