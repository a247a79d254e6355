"""Kernels for `geometry.sight`."""

import math

import numpy as np

from wartable.geometry.kernels.compiling import inner, kernel
from wartable.geometry.kernels.ground import MOSTLY, PARTLY, footing
from wartable.geometry.kernels.lines import (
    box_round,
    crosses,
    disc_gap,
    length,
    length_inside,
    near_box,
    outline_distance,
)
from wartable.geometry.kernels.lines import point_distance2 as distance2
from wartable.geometry.lengths import FAR, INCH, TOLERANCE
from wartable.geometry.shapes import Discs, Flags, Floats, Integers

SOLID, DENSE, VANTAGE, LOW, DEEP = 1, 2, 4, 8, 16
DEEPEST_SIGHT = 3 * INCH


@inner
def bystanders(lookers: Discs, targets: Discs, bases: Discs) -> Discs:
    """The bases that could stand between the lookers and the targets."""
    left, top, right, bottom = box_round(lookers)
    far_left, far_top, far_right, far_bottom = box_round(targets)
    left, top, right, bottom = min(left, far_left), min(top, far_top), max(right, far_right), max(bottom, far_bottom)
    found = np.empty((len(bases), 4), np.int64)
    count = 0
    for i in range(len(bases)):
        x, y, radius = bases[i, 0], bases[i, 1], bases[i, 2]
        if bases[i, 3] >= 0 and left - radius < x < right + radius and top - radius < y < bottom + radius:
            for column in range(4):
                found[count, column] = bases[i, column]
            count += 1
    return found[:count]


@inner
def obstacles(near: Integers, i: int, far: Integers, j: int, opacity: Integers, blocking: Integers) -> int:
    """Mark how each piece blocks a line between two figures, and return how many obstacles the line may pass."""
    spare = 0
    for piece in range(len(opacity)):
        inside = max(near[i, piece], far[j, piece])
        blocks = opacity[piece] & SOLID or (opacity[piece] & DENSE and inside < PARTLY)
        blocking[piece] = SOLID if blocks else opacity[piece] & DEEP
        if opacity[piece] & VANTAGE and inside >= MOSTLY:
            spare = 1
    return spare


@inner
def open_line(
    line: tuple[float, float, float, float],
    groups: tuple[int, int],
    spare: int,
    others: Discs,
    edges: Floats,
    boxes: Integers,
    blocking: Integers,
) -> bool:
    ax, ay, bx, by = line
    depth = 0.0
    for piece in range(len(boxes)):
        if blocking[piece] == DEEP and near_box(ax, ay, bx, by, 0.0, boxes, piece):
            depth += length_inside(ax, ay, bx, by, edges, boxes, piece)
            if depth > DEEPEST_SIGHT + TOLERANCE:
                return False
        elif blocking[piece] == SOLID and near_box(ax, ay, bx, by, 0.0, boxes, piece):
            for i in range(boxes[piece, 4], boxes[piece, 5]):
                if crosses(ax, ay, bx, by, edges, i):
                    spare -= 1
                    break
            if spare < 0:
                return False
    passed = -1
    for i in range(len(others)):
        group = others[i, 3]
        if group == groups[0] or group == groups[1] or group == passed:
            continue
        if distance2(float(others[i, 0]), float(others[i, 1]), ax, ay, bx, by) < (others[i, 2] - TOLERANCE) ** 2:
            if spare == 0:
                return False
            spare, passed = spare - 1, group
    return True


@inner
def sight_line(lookers: Discs, i: int, targets: Discs, j: int, hand: float) -> tuple[float, float, float, float]:
    """The line between the centres (`hand` 0), or the outer tangent on one hand (1) or the other (-1)."""
    ax, ay, bx, by = float(lookers[i, 0]), float(lookers[i, 1]), float(targets[j, 0]), float(targets[j, 1])
    apart = length(bx - ax, by - ay)
    if hand == 0 or apart == 0:
        return ax, ay, bx, by
    near, far = float(lookers[i, 2]), float(targets[j, 2])
    along = (near - far) / apart
    across = hand * math.sqrt(max(0.0, 1 - along * along))
    nx, ny = ((bx - ax) * along - (by - ay) * across) / apart, ((by - ay) * along + (bx - ax) * across) / apart
    return ax + nx * near, ay + ny * near, bx + nx * far, by + ny * far


@kernel
def nearest_seen(
    lookers: Discs,
    targets: Discs,
    reach: int,
    tangents: bool,
    bases: Discs,
    edges: Floats,
    boxes: Integers,
    opacity: Integers,
) -> Integers:
    others = bystanders(lookers, targets, bases)
    near, far = footing(lookers, edges, boxes), footing(targets, edges, boxes)
    blocking = np.zeros(len(boxes), np.int64)
    found = np.empty(len(lookers), np.int64)
    for i in range(len(lookers)):
        found[i] = FAR
        for j in range(len(targets)):
            gap = round(disc_gap(lookers, i, targets, j))
            if gap >= found[i] or gap > reach + TOLERANCE:
                continue
            spare = obstacles(near, i, far, j, opacity, blocking)
            for hand in (0.0, 1.0, -1.0):
                line = sight_line(lookers, i, targets, j, hand)
                if open_line(line, (lookers[i, 3], targets[j, 3]), spare, others, edges, boxes, blocking):
                    found[i] = gap
                    break
                if not tangents:
                    break
    return found


@kernel
def screened(lookers: Discs, targets: Discs, bases: Discs, edges: Floats, boxes: Integers, opacity: Integers) -> Flags:
    others = bystanders(lookers, targets, bases)
    near, far = footing(lookers, edges, boxes), footing(targets, edges, boxes)
    blocking = np.zeros(len(boxes), np.int64)
    found = np.empty(len(targets), np.bool_)
    for j in range(len(targets)):
        found[j] = True
        for i in range(len(lookers)):
            spare = obstacles(near, i, far, j, opacity, blocking)
            line = sight_line(lookers, i, targets, j, 0.0)
            for piece in range(len(boxes)):
                if opacity[piece] & LOW:
                    # Whoever stands within an inch of a low piece shoots over it.
                    apart = outline_distance(line[0], line[1], line[0], line[1], edges, boxes, piece)
                    blocking[piece] = SOLID if apart > lookers[i, 2] + INCH and far[j, piece] < PARTLY else 0
            if open_line(line, (lookers[i, 3], targets[j, 3]), spare, others, edges, boxes, blocking):
                found[j] = False
                break
    return found
