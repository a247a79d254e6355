"""Kernels for `geometry.ground`."""

import numpy as np

from wartable.geometry.kernels.compiling import inner, kernel
from wartable.geometry.kernels.lines import box_round, holds, near_box, outline_distance
from wartable.geometry.lengths import TOLERANCE
from wartable.geometry.shapes import Discs, Flags, Floats, Integers

OUTSIDE, PARTLY, MOSTLY, WHOLLY = range(4)


@inner
def footing_in(discs: Discs, i: int, edges: Floats, boxes: Integers, piece: int) -> int:
    x, y, radius = float(discs[i, 0]), float(discs[i, 1]), float(discs[i, 2])
    if not near_box(x, y, x, y, radius, boxes, piece):
        return OUTSIDE
    astride = outline_distance(x, y, x, y, edges, boxes, piece) < radius - TOLERANCE
    if holds(x, y, edges, boxes, piece):
        return MOSTLY if astride else WHOLLY
    return PARTLY if astride else OUTSIDE


@kernel
def footing(discs: Discs, edges: Floats, boxes: Integers) -> Integers:
    found = np.full((len(discs), len(boxes)), OUTSIDE, np.int64)
    left, top, right, bottom = box_round(discs)
    for piece in range(len(boxes)):
        if near_box(left, top, right, bottom, 0.0, boxes, piece):
            for i in range(len(discs)):
                found[i, piece] = footing_in(discs, i, edges, boxes, piece)
    return found


@kernel
def touched(legs: Floats, figures: int, edges: Floats, boxes: Integers) -> Flags:
    found = np.zeros((figures, len(boxes)), np.bool_)
    for i in range(len(legs)):
        ax, ay, bx, by, radius = legs[i, 0], legs[i, 1], legs[i, 2], legs[i, 3], legs[i, 4]
        for piece in range(len(boxes)):
            if near_box(ax, ay, bx, by, radius, boxes, piece) and (
                holds(ax, ay, edges, boxes, piece)
                or outline_distance(ax, ay, bx, by, edges, boxes, piece) < radius - TOLERANCE
            ):
                found[int(legs[i, 5]), piece] = True
    return found
