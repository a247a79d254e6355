"""Points, segments and polygons: the arithmetic under every other kernel."""

import math

from wartable.geometry.kernels.compiling import inner
from wartable.geometry.shapes import Discs, Floats, Integers


@inner
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@inner
def disc_gap(discs: Discs, i: int, others: Discs, j: int) -> float:
    apart = length(float(discs[i, 0] - others[j, 0]), float(discs[i, 1] - others[j, 1]))
    return apart - float(discs[i, 2] + others[j, 2])


@inner
def point_distance2(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    """The squared distance from a point to a segment."""
    dx, dy = bx - ax, by - ay
    along, whole = (x - ax) * dx + (y - ay) * dy, dx * dx + dy * dy
    if along <= 0:
        return (x - ax) ** 2 + (y - ay) ** 2
    if along >= whole:
        return (x - bx) ** 2 + (y - by) ** 2
    return ((x - ax) * dy - (y - ay) * dx) ** 2 / whole


@inner
def side(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    """Positive if the point is on the inner side of an edge, negative on the outer, zero in line with it."""
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax)


@inner
def crosses(ax: float, ay: float, bx: float, by: float, edges: Floats, i: int) -> bool:
    """Whether a segment meets edge `i`. Touching counts, so no line slips through a corner."""
    cx, cy, dx, dy = edges[i, 0], edges[i, 1], edges[i, 2], edges[i, 3]
    c, d = side(cx, cy, ax, ay, bx, by), side(dx, dy, ax, ay, bx, by)
    if c * d > 0 or (c == 0 and d == 0):
        return False
    return side(ax, ay, cx, cy, dx, dy) * side(bx, by, cx, cy, dx, dy) <= 0


@inner
def segment_distance2(ax: float, ay: float, bx: float, by: float, edges: Floats, i: int) -> float:
    """The squared distance from a segment to edge `i`, which may be a single point."""
    cx, cy, dx, dy = edges[i, 0], edges[i, 1], edges[i, 2], edges[i, 3]
    nearest = point_distance2(cx, cy, ax, ay, bx, by)
    if cx == dx and cy == dy:
        return nearest
    if crosses(ax, ay, bx, by, edges, i):
        return 0.0
    nearest = min(nearest, point_distance2(dx, dy, ax, ay, bx, by))
    return min(nearest, point_distance2(ax, ay, cx, cy, dx, dy), point_distance2(bx, by, cx, cy, dx, dy))


@inner
def winding(x: float, y: float, edges: Floats, i: int) -> int:
    """Edge `i`'s share of the winding number. Summed over whole pieces, it counts those that hold the point."""
    ax, ay, bx, by = edges[i, 0], edges[i, 1], edges[i, 2], edges[i, 3]
    if ay <= y < by and side(x, y, ax, ay, bx, by) > 0:
        return 1
    if by <= y < ay and side(x, y, ax, ay, bx, by) < 0:
        return -1
    return 0


@inner
def near_box(ax: float, ay: float, bx: float, by: float, margin: float, boxes: Integers, piece: int) -> bool:
    """Whether the box round a segment, widened by `margin`, meets the box round a piece."""
    if max(ax, bx) + margin < boxes[piece, 0] or min(ax, bx) - margin > boxes[piece, 2]:
        return False
    return not (max(ay, by) + margin < boxes[piece, 1] or min(ay, by) - margin > boxes[piece, 3])


@inner
def holds(x: float, y: float, edges: Floats, boxes: Integers, piece: int) -> bool:
    turns = 0
    for i in range(boxes[piece, 4], boxes[piece, 5]):
        turns += winding(x, y, edges, i)
    return turns != 0


@inner
def length_inside(ax: float, ay: float, bx: float, by: float, edges: Floats, boxes: Integers, piece: int) -> float:
    """How much of a segment lies in a piece: each way out adds how far along it is, and each way in takes that away."""
    share = 1.0 if holds(bx, by, edges, boxes, piece) else 0.0
    for i in range(boxes[piece, 4], boxes[piece, 5]):
        cx, cy, dx, dy = edges[i, 0], edges[i, 1], edges[i, 2], edges[i, 3]
        before, after = side(ax, ay, cx, cy, dx, dy), side(bx, by, cx, cy, dx, dy)
        if (before > 0) != (after > 0) and (side(cx, cy, ax, ay, bx, by) > 0) != (side(dx, dy, ax, ay, bx, by) > 0):
            share += math.copysign(before / (before - after), before - after)
    return max(share, 0.0) * length(bx - ax, by - ay)


@inner
def outline_distance(ax: float, ay: float, bx: float, by: float, edges: Floats, boxes: Integers, piece: int) -> float:
    nearest = math.inf
    for i in range(boxes[piece, 4], boxes[piece, 5]):
        nearest = min(nearest, segment_distance2(ax, ay, bx, by, edges, i))
    return math.sqrt(nearest)


@inner
def box_round(discs: Discs) -> tuple[float, float, float, float]:
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for i in range(len(discs)):
        x, y, radius = float(discs[i, 0]), float(discs[i, 1]), float(discs[i, 2])
        left, top = min(left, x - radius), min(top, y - radius)
        right, bottom = max(right, x + radius), max(bottom, y + radius)
    return left, top, right, bottom
