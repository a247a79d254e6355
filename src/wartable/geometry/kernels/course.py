"""Kernels for `geometry.course`.

Every obstacle is a capsule: a segment and the clearance that a base's edge keeps from it. A base is a capsule of no
length, and a piece is one capsule for each side. A row holds from x, y, to x, y, then the columns named below.
"""

import math

import numpy as np

from wartable.geometry.kernels.compiling import inner, kernel
from wartable.geometry.kernels.lines import (
    box_round,
    disc_gap,
    length,
    near_box,
    point_distance2,
    segment_distance2,
    side,
    winding,
)
from wartable.geometry.lengths import TOLERANCE
from wartable.geometry.shapes import Discs, Flags, Floats, Integers

CLEARANCE, FILLED, OWNER, BODY = 4, 5, 6, 7
"""FILLED: the piece's inside counts too. OWNER: the base's or piece's index. BODY: a base's radius, 0 for a piece."""

TOLL = CLEARANCE
"""In `going`, that column is the cost of crossing, and FILLED marks slow ground."""

NO_FAULT, OUT_OF_BOUNDS, OFF_TETHER, NEAR_BASE, IN_PIECE, OVERLAP = range(-1, 5)


@inner
def put(rows: Floats, i: int, row: tuple[float, float, float, float, float, float, float, float]) -> int:
    for column in range(8):
        rows[i, column] = row[column]
    return i + 1


@kernel
def gather(
    bases: Discs, clearance: Integers, edges: Floats, boxes: Integers, terms: Integers, around: Discs, horizon: int
) -> tuple[Floats, Floats, Floats]:
    """What blocks the way, what bars a stop, and what makes the going dearer."""
    left, top, right, bottom = box_round(around)
    most = len(bases) + len(edges)
    way, ends, going = np.empty((most, 8)), np.empty((most, 8)), np.empty((len(edges), 8))
    ways = stops = costly = 0
    for i in range(len(bases)):
        group = bases[i, 3]
        if group < 0:
            continue
        x, y, radius = float(bases[i, 0]), float(bases[i, 1]), float(bases[i, 2])
        passing, stopping = clearance[group, 0], clearance[group, 1]
        apart = length(max(left - x, 0.0, x - right), max(top - y, 0.0, y - bottom)) - radius
        if passing >= 0 and apart <= horizon + passing:
            ways = put(way, ways, (x, y, x, y, radius + passing, 0.0, float(i), radius))
        if stopping >= 0 and apart <= horizon + stopping:
            stops = put(ends, stops, (x, y, x, y, radius + stopping, 0.0, float(i), radius))
    for piece in range(len(boxes)):
        if not near_box(left, top, right, bottom, float(horizon), boxes, piece):
            continue
        solid, toll, slow, owner = float(terms[piece, 2]), float(terms[piece, 3]), float(terms[piece, 4]), float(piece)
        for i in range(boxes[piece, 4], boxes[piece, 5]):
            ax, ay, bx, by = edges[i, 0], edges[i, 1], edges[i, 2], edges[i, 3]
            if terms[piece, 0] >= 0:
                ways = put(way, ways, (ax, ay, bx, by, float(terms[piece, 0]), solid, owner, 0.0))
            if terms[piece, 1] >= 0:
                stops = put(ends, stops, (ax, ay, bx, by, float(terms[piece, 1]), solid, owner, 0.0))
            if toll > 0 or slow > 0:
                costly = put(going, costly, (ax, ay, bx, by, toll, slow, owner, 0.0))
    return way[:ways], ends[:stops], going[:costly]


@inner
def blocker(ax: float, ay: float, bx: float, by: float, radius: float, way: Floats) -> int:
    """The first obstacle that a base meets between two points, or -1."""
    left, top, right, bottom = min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
    for i in range(len(way)):
        room = way[i, CLEARANCE] + radius - TOLERANCE
        if min(way[i, 0], way[i, 2]) > right + room or max(way[i, 0], way[i, 2]) < left - room:
            continue
        if min(way[i, 1], way[i, 3]) > bottom + room or max(way[i, 1], way[i, 3]) < top - room:
            continue
        if segment_distance2(ax, ay, bx, by, way, i) < room * room:
            return i
    return -1


@inner
def crowder(x: float, y: float, radius: float, rows: Floats) -> int:
    """The first obstacle that a base at a point is too near or inside, or -1."""
    turns = 0
    for i in range(len(rows)):
        room = rows[i, CLEARANCE] + radius - TOLERANCE
        if point_distance2(x, y, rows[i, 0], rows[i, 1], rows[i, 2], rows[i, 3]) < room * room:
            return i
        if rows[i, FILLED]:
            turns += winding(x, y, rows, i)
            if turns != 0 and (i + 1 == len(rows) or rows[i + 1, OWNER] != rows[i, OWNER]):
                return i
    return -1


@inner
def overhang(x: float, y: float, radius: float, area: Floats) -> float:
    """How far a base pokes out of the bounds."""
    return float(max(area[0] - x, area[1] - y, x - area[2], y - area[3])) + radius


@inner
def overstretch(x: float, y: float, radius: float, area: Floats) -> float:
    """How far a base pokes beyond the tether's reach."""
    return length(x - area[4], y - area[5]) + radius - float(area[6])


@inner
def slow_share(ax: float, ay: float, bx: float, by: float, going: Floats) -> float:
    """The share of a segment that lies in slow ground, found by walking from one crossing to the next."""
    share, done = 0.0, 0.0
    while done < 1:
        until = 1.0
        for i in range(len(going)):
            cx, cy, dx, dy = going[i, 0], going[i, 1], going[i, 2], going[i, 3]
            before, after = side(ax, ay, cx, cy, dx, dy), side(bx, by, cx, cy, dx, dy)
            spans = side(cx, cy, ax, ay, bx, by) * side(dx, dy, ax, ay, bx, by) <= 0
            if going[i, FILLED] and spans and before * after < 0 and done < before / (before - after) < until:
                until = before / (before - after)
        halfway, turns = (done + until) / 2, 0
        for i in range(len(going)):
            if going[i, FILLED]:
                turns += winding(ax + (bx - ax) * halfway, ay + (by - ay) * halfway, going, i)
        if turns != 0:
            share += until - done
        done = until
    return share


@inner
def leg_cost(ax: float, ay: float, bx: float, by: float, going: Floats) -> float:
    tolls, any_slow = 0.0, False
    for i in range(len(going)):
        cx, cy, dx, dy = going[i, 0], going[i, 1], going[i, 2], going[i, 3]
        any_slow = any_slow or going[i, FILLED] > 0
        # A point in line counts as outside, so a crossing at a corner or a waypoint is paid exactly once.
        over_edge = (side(ax, ay, cx, cy, dx, dy) > 0) != (side(bx, by, cx, cy, dx, dy) > 0)
        if over_edge and (side(cx, cy, ax, ay, bx, by) > 0) != (side(dx, dy, ax, ay, bx, by) > 0):
            tolls += going[i, TOLL]
    return tolls + length(bx - ax, by - ay) * (1 + slow_share(ax, ay, bx, by, going) if any_slow else 1.0)


@kernel
def costs(legs: Floats, figures: int, going: Floats) -> Floats:
    found = np.zeros(figures)
    for i in range(len(legs)):
        found[int(legs[i, 5])] += leg_cost(legs[i, 0], legs[i, 1], legs[i, 2], legs[i, 3], going)
    return found


@inner
def obstacle_fault(figure: int, apart2: float, radius: float, rows: Floats, i: int) -> tuple[int, int, int, int]:
    code = NEAR_BASE if rows[i, BODY] > 0 else IN_PIECE
    return code, figure, int(rows[i, OWNER]), round(math.sqrt(apart2) - radius - rows[i, BODY])


@kernel
def place_fault(discs: Discs, placed: Flags, area: Floats, ends: Floats) -> tuple[int, int, int, int]:
    """The fault's code, the figure, what it fouls, and the gap. Only figures newly `placed` can be at fault."""
    for i in range(len(discs)):
        if not placed[i]:
            continue
        x, y, radius = float(discs[i, 0]), float(discs[i, 1]), float(discs[i, 2])
        if overhang(x, y, radius, area) > TOLERANCE:
            return OUT_OF_BOUNDS, i, 0, round(overhang(x, y, radius, area))
        if overstretch(x, y, radius, area) > TOLERANCE:
            return OFF_TETHER, i, 0, round(overstretch(x, y, radius, area))
        hit = crowder(x, y, radius, ends)
        if hit >= 0:
            return obstacle_fault(i, segment_distance2(x, y, x, y, ends, hit), radius, ends, hit)
        for j in range(len(discs)):
            if j != i and disc_gap(discs, i, discs, j) < -TOLERANCE:
                return OVERLAP, i, j, round(disc_gap(discs, i, discs, j))
    return NO_FAULT, 0, 0, 0


@kernel
def path_fault(discs: Discs, legs: Floats, area: Floats, way: Floats, ends: Floats) -> tuple[int, int, int, int]:
    after, placed = discs.copy(), np.zeros(len(discs), np.bool_)
    for i in range(len(legs)):
        ax, ay, bx, by, radius, figure = legs[i, 0], legs[i, 1], legs[i, 2], legs[i, 3], legs[i, 4], int(legs[i, 5])
        if overhang(bx, by, radius, area) > TOLERANCE:
            return OUT_OF_BOUNDS, figure, 0, round(overhang(bx, by, radius, area))
        hit = blocker(ax, ay, bx, by, radius, way)
        if hit >= 0:
            return obstacle_fault(figure, segment_distance2(ax, ay, bx, by, way, hit), radius, way, hit)
        after[figure, 0], after[figure, 1], placed[figure] = int(bx), int(by), True
    return place_fault(after, placed, area, ends)
