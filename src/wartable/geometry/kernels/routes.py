"""Shortest routes round obstacles, over a graph of corner points whose links are measured only when needed."""

import math

import numpy as np

from wartable.geometry.kernels.compiling import inner
from wartable.geometry.kernels.course import CLEARANCE, blocker, crowder, leg_cost, overhang
from wartable.geometry.kernels.lines import box_round, length
from wartable.geometry.shapes import Discs, Floats, Integers

MOST_CORNERS = 200
MOST_WAYPOINTS = 12
STRAIGHT, NO_ROUTE = -1, -2
UNMEASURED = -1.0

OCTAGON = np.array([(math.cos(math.tau * i / 8), math.sin(math.tau * i / 8)) for i in range(8)]) / math.cos(math.pi / 8)
"""The corners of the octagon round a circle of radius 1."""

COST, PREVIOUS, SETTLED, LEFT = 3, 4, 5, 6
"""A corner's row is x, y and the radius that it has room for, then these columns, which `search` fills."""


@inner
def corners_near(discs: Discs, horizon: float, area: Floats, way: Floats) -> Floats:
    """The free points round each obstacle at which the widest of `discs` could turn."""
    left, top, right, bottom = box_round(discs)
    radius = 0.0
    for i in range(len(discs)):
        radius = max(radius, float(discs[i, 2]))
    corners = np.empty((MOST_CORNERS, 7))
    count = 0
    for i in range(len(way)):
        room = way[i, CLEARANCE] + radius
        for turn in range(8):
            x, y = way[i, 0] + np.rint(OCTAGON[turn, 0] * room), way[i, 1] + np.rint(OCTAGON[turn, 1] * room)
            if count == MOST_CORNERS or length(max(left - x, 0.0, x - right), max(top - y, 0.0, y - bottom)) > horizon:
                continue
            if overhang(x, y, radius, area) <= 0 and crowder(x, y, radius, way) < 0:
                corners[count, 0], corners[count, 1], corners[count, 2] = x, y, radius
                count += 1
    return corners[:count]


@inner
def step_cost(ax: float, ay: float, bx: float, by: float, radius: float, way: Floats, going: Floats) -> float:
    return leg_cost(ax, ay, bx, by, going) if blocker(ax, ay, bx, by, radius, way) < 0 else math.inf


@inner
def links_between(corners: Floats) -> Floats:
    """Where searches keep what they measure. The last row, STRAIGHT's, holds for one start only."""
    return np.full((len(corners) + 1, len(corners)), UNMEASURED)


@inner
def offer(corners: Floats, links: Floats, i: int, previous: int, x: float, y: float, spent: float) -> None:
    """Reach corner `i` from `previous`, at x and y, if that looks cheaper. An unmeasured link is taken to be clear."""
    link = links[previous, i]
    cost = spent + (length(corners[i, 0] - x, corners[i, 1] - y) if link == UNMEASURED else link)
    if cost < corners[i, COST]:
        corners[i, COST], corners[i, PREVIOUS] = cost, previous


@inner
def most_promising(corners: Floats, limit: float) -> int:
    best = -1
    for i in range(len(corners)):
        if not corners[i, SETTLED] and corners[i, COST] + corners[i, LEFT] < limit:
            best, limit = i, corners[i, COST] + corners[i, LEFT]
    return best


@inner
def measure_link(x: float, y: float, radius: float, i: int, corners: Floats, links: Floats, way: Floats,
                 going: Floats) -> None:  # fmt: skip
    """Find the true cost of the link into corner `i`, and choose its way in again."""
    to_x, to_y, previous = corners[i, 0], corners[i, 1], int(corners[i, PREVIOUS])
    if previous == STRAIGHT:
        links[previous, i] = step_cost(x, y, to_x, to_y, radius, way, going)
    else:
        cost = step_cost(corners[previous, 0], corners[previous, 1], to_x, to_y, corners[i, 2], way, going)
        links[previous, i] = links[i, previous] = cost
    corners[i, COST] = math.inf
    offer(corners, links, i, STRAIGHT, x, y, 0.0)
    for j in range(len(corners)):
        if corners[j, SETTLED]:
            offer(corners, links, i, j, corners[j, 0], corners[j, 1], corners[j, COST])


@inner
def search(x: float, y: float, goal_x: float, goal_y: float, radius: float, limit: float, corners: Floats,
           links: Floats, way: Floats, going: Floats) -> int:  # fmt: skip
    """The last corner of the cheapest route within `limit`, or NO_ROUTE. It is A*, and measures only links it tries."""
    for i in range(len(corners)):
        corners[i, COST], corners[i, SETTLED] = math.inf, 0
        corners[i, LEFT] = length(goal_x - corners[i, 0], goal_y - corners[i, 1])
        offer(corners, links, i, STRAIGHT, x, y, 0.0)
    last = NO_ROUTE
    while True:
        best = most_promising(corners, limit)
        if best < 0:
            return last
        if links[int(corners[best, PREVIOUS]), best] == UNMEASURED:
            measure_link(x, y, radius, best, corners, links, way, going)
            continue
        corners[best, SETTLED] = 1
        at_x, at_y, spent = corners[best, 0], corners[best, 1], corners[best, COST]
        whole = spent + step_cost(at_x, at_y, goal_x, goal_y, radius, way, going)
        if whole <= limit:
            last, limit = best, whole
        for i in range(len(corners)):
            if not corners[i, SETTLED] and spent + corners[i, LEFT] < limit:
                offer(corners, links, i, best, at_x, at_y, spent)


@inner
def along(ax: float, ay: float, bx: float, by: float, budget: float, going: Floats) -> tuple[float, float]:
    """The farthest whole point on a segment that `budget` pays for."""
    cost = leg_cost(ax, ay, bx, by, going)
    if cost <= budget:
        return bx, by
    share = budget / cost
    if cost > length(bx - ax, by - ay):
        share, beyond = 0.0, 1.0
        for _ in range(16):
            half = (share + beyond) / 2
            if leg_cost(ax, ay, ax + (bx - ax) * half, ay + (by - ay) * half, going) <= budget:
                share = half
            else:
                beyond = half
    return ax + np.rint((bx - ax) * share), ay + np.rint((by - ay) * share)


@inner
def walk(x: float, y: float, goal_x: float, goal_y: float, corner: int, reach: float, corners: Floats,
         going: Floats) -> tuple[float, float]:  # fmt: skip
    """Where `reach` runs out on the route found that leaves its last `corner` for the goal."""
    while corner >= 0 and corners[corner, COST] > reach:
        goal_x, goal_y, corner = corners[corner, 0], corners[corner, 1], int(corners[corner, PREVIOUS])
    if corner < 0:
        return along(x, y, goal_x, goal_y, reach, going)
    return along(corners[corner, 0], corners[corner, 1], goal_x, goal_y, reach - corners[corner, COST], going)


@inner
def turns_to(corner: int, corners: Floats) -> int:
    count = 0
    while corner >= 0:
        count, corner = count + 1, int(corners[corner, PREVIOUS])
    return count


@inner
def write_route(x: float, y: float, corner: int, corners: Floats, waypoints: Integers, figure: int) -> int:
    """Write the route that ends at a point into a figure's row of `waypoints`, and return its length."""
    turns = turns_to(corner, corners)
    waypoints[figure, turns, 0], waypoints[figure, turns, 1] = int(x), int(y)
    for i in range(turns - 1, -1, -1):
        waypoints[figure, i, 0], waypoints[figure, i, 1] = int(corners[corner, 0]), int(corners[corner, 1])
        corner = int(corners[corner, PREVIOUS])
    return turns + 1
