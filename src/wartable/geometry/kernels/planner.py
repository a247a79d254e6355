"""Kernels for `geometry.planner`.

All three settle one figure at a time, each in the best spot that it can reach beside those already settled. They
return waypoints (figure, waypoint, x and y) and how many each figure has; with no plan, the first count is FAILED.
"""

import math

import numpy as np

from wartable.geometry.kernels.compiling import inner, kernel
from wartable.geometry.kernels.course import crowder, overhang, overstretch
from wartable.geometry.kernels.lines import disc_gap, length
from wartable.geometry.kernels.measure import spread
from wartable.geometry.kernels.routes import (
    MOST_WAYPOINTS,
    NO_ROUTE,
    STRAIGHT,
    UNMEASURED,
    along,
    corners_near,
    links_between,
    search,
    step_cost,
    turns_to,
    walk,
    write_route,
)
from wartable.geometry.kernels.spots import fits_with, list_spots, rate_spots, room_for, shortfall, take_best
from wartable.geometry.lengths import FAR, INCH, TOLERANCE
from wartable.geometry.shapes import Discs, Floats, Integers

Plan = tuple[Integers, Integers]
Obstacles = tuple[Floats, Floats, Floats, Floats]
"""A course's area, way, ends and going."""
Limits = tuple[float, float, float]
"""Reach, link and span. A reach of FAR means that figures are set down, not moved."""

FAILED = -1
SLACK = 2
"""What a planned path may run over its reach through rounding. Less than TOLERANCE, so it always passes the check."""
DETOUR = 4 * INCH
"""How far past its reach a figure looks for the way round."""
LEADERS_TRIED = 6


@inner
def free(x: float, y: float, radius: float, area: Floats, ends: Floats) -> bool:
    inside = overhang(x, y, radius, area) <= 0 and overstretch(x, y, radius, area) <= 0
    return inside and crowder(x, y, radius, ends) < 0


@inner
def settle_one(discs: Discs, figure: int, wish: tuple[float, float], targets: Discs, settled: Floats, limits: Limits,
               obstacles: Obstacles, corners: Floats, links: Floats, spots: Floats, plan: Plan) -> bool:  # fmt: skip
    """Route a figure to its best spot: nearest a target if there are any, and then nearest its wish."""
    reach, link, span = limits
    area, way, ends, going = obstacles
    x, y, radius = float(discs[figure, 0]), float(discs[figure, 1]), float(discs[figure, 2])
    walking = reach < FAR
    links[STRAIGHT] = UNMEASURED
    if walking and len(targets) == 0:
        corner = STRAIGHT
        if step_cost(x, y, wish[0], wish[1], radius, way, going) == math.inf:
            corner = search(x, y, wish[0], wish[1], radius, reach + 2 * DETOUR, corners, links, way, going)
        wish = walk(x, y, wish[0], wish[1], corner, reach, corners, going)
    if fits_with(wish[0], wish[1], radius, settled, link, span) and len(targets) == 0:
        direct = not walking or step_cost(x, y, wish[0], wish[1], radius, way, going) <= reach + SLACK
        if direct and free(wish[0], wish[1], radius, area, ends):
            plan[1][figure] = write_route(wish[0], wish[1], STRAIGHT, corners, plan[0], figure)
            return True
    listed = spots[: list_spots(spots, discs, figure, wish, reach, settled, targets)]
    count = rate_spots(listed, (x, y, radius), wish, (reach + SLACK, link, span), settled, targets)
    for _ in range(count):
        spot_x, spot_y = take_best(spots, count)
        stays = walking and spot_x == x and spot_y == y
        if not (stays or free(spot_x, spot_y, radius, area, ends)):
            continue
        corner = STRAIGHT
        if walking and not stays and step_cost(x, y, spot_x, spot_y, radius, way, going) > reach + SLACK:
            corner = search(x, y, spot_x, spot_y, radius, reach + SLACK, corners, links, way, going)
        if corner != NO_ROUTE and turns_to(corner, corners) < MOST_WAYPOINTS:
            plan[1][figure] = write_route(spot_x, spot_y, corner, corners, plan[0], figure)
            return True
    return False


@inner
def next_figure(urgency: Floats, nearest: Floats, link: float, counts: Integers) -> int:
    """The most urgent of the figures that began beside one already settled, so that each has a friend to follow."""
    best, best_key = -1, math.inf
    for i in range(len(counts)):
        key = urgency[i] + 1000 * max(nearest[i] - link - TOLERANCE, 0.0)
        if counts[i] == FAILED and key < best_key:
            best, best_key = i, key
    return best


@inner
def settle(discs: Discs, wishes: Floats, urgency: Floats, targets: Discs, must_touch: bool | np.bool_, limits: Limits,
           obstacles: Obstacles, corners: Floats, links: Floats) -> Plan:  # fmt: skip
    """Settle every figure, lowest `urgency` first. A figure of negative urgency is pinned where it stands."""
    figures = len(discs)
    waypoints, counts = np.empty((figures, MOST_WAYPOINTS, 2), np.int64), np.empty(figures, np.int64)
    settled, nearest, after = np.empty((figures, 5)), np.empty(figures), discs.copy()
    spots = room_for(figures, len(targets))
    for i in range(figures):
        counts[i], nearest[i] = FAILED, 0.0 if urgency[i] < 0 else FAR
    for done in range(figures):
        i = next_figure(urgency, nearest, limits[1], counts)
        wish, plan = (wishes[i, 0], wishes[i, 1]), (waypoints, counts)
        if urgency[i] < 0:
            counts[i] = 0
        elif settle_one(discs, i, wish, targets, settled[:done], limits, obstacles, corners, links, spots, plan):
            after[i, 0], after[i, 1] = waypoints[i, counts[i] - 1, 0], waypoints[i, counts[i] - 1, 1]
        x, y, radius = float(after[i, 0]), float(after[i, 1]), float(discs[i, 2])
        if counts[i] == FAILED or (must_touch and done == 0 and shortfall(x, y, radius, targets) > 0):
            counts[0] = FAILED
            return waypoints, counts
        settled[done, 0], settled[done, 1], settled[done, 2] = x, y, radius
        settled[done, 3], settled[done, 4] = x - discs[i, 0], y - discs[i, 1]
        if limits[0] < FAR and x == discs[i, 0] and y == discs[i, 1]:
            counts[i] = 0
        for j in range(figures):
            nearest[j] = min(nearest[j], disc_gap(discs, i, discs, j))
    if spread(after)[0] > limits[1] + TOLERANCE:
        counts[0] = FAILED
    return waypoints, counts


@inner
def in_formation(discs: Discs, dx: float, dy: float, limits: Limits, obstacles: Obstacles) -> Plan:
    """The whole group in one straight line, if nothing is in the way."""
    area, way, ends, going = obstacles
    waypoints, counts = np.empty((len(discs), 1, 2), np.int64), np.empty(len(discs), np.int64)
    link, span = spread(discs)
    clear = link <= limits[1] + TOLERANCE and span <= limits[2] + TOLERANCE
    for i in range(len(discs)):
        x, y, radius = float(discs[i, 0]), float(discs[i, 1]), float(discs[i, 2])
        clear = clear and step_cost(x, y, x + dx, y + dy, radius, way, going) <= limits[0] + SLACK
        clear = clear and free(x + dx, y + dy, radius, area, ends)
        waypoints[i, 0, 0], waypoints[i, 0, 1], counts[i] = int(x + dx), int(y + dy), 1 if dx != 0 or dy != 0 else 0
    if not clear:
        counts[0] = FAILED
    return waypoints, counts


@inner
def most_central(discs: Discs) -> int:
    best, least = 0, math.inf
    for i in range(len(discs)):
        total = 0.0
        for j in range(len(discs)):
            total += disc_gap(discs, i, discs, j)
        if total < least:
            best, least = i, total
    return best


@kernel
def march(discs: Discs, shift_x: int, shift_y: int, reach: int, link: int, span: int, area: Floats, way: Floats,
          ends: Floats, going: Floats) -> Plan:  # fmt: skip
    limits, obstacles = (float(reach), float(link), float(span)), (area, way, ends, going)
    guide = most_central(discs)
    x, y, radius = float(discs[guide, 0]), float(discs[guide, 1]), float(discs[guide, 2])
    goal_x, goal_y = along(x, y, x + shift_x, y + shift_y, float(reach + DETOUR), going[:0])
    stop_x, stop_y = along(x, y, goal_x, goal_y, float(reach), going)
    plan = in_formation(discs, stop_x - x, stop_y - y, limits, obstacles)
    if plan[1][0] != FAILED:
        return plan
    corners = corners_near(discs, float(reach + DETOUR), area, way)
    links = links_between(corners)
    # The figure in the middle finds the way for all, so that the group does not split round an obstacle.
    if step_cost(x, y, goal_x, goal_y, radius, way, going) == math.inf:
        corner = search(x, y, goal_x, goal_y, radius, float(reach + 3 * DETOUR), corners, links, way, going)
        stop_x, stop_y = walk(x, y, goal_x, goal_y, corner, float(reach), corners, going)
    wishes, urgency = np.empty((len(discs), 2)), np.empty(len(discs))
    for share in (1.0, 0.6, 0.3, 0.0):
        dx, dy = np.rint((stop_x - x) * share), np.rint((stop_y - y) * share)
        for i in range(len(discs)):
            wishes[i, 0], wishes[i, 1] = discs[i, 0] + dx, discs[i, 1] + dy
            # The rear goes first, so that nobody is left behind; figures that need not keep together go front first.
            behind = length(goal_x - discs[i, 0], goal_y - discs[i, 1])
            urgency[i] = behind if link >= FAR or share == 0 else 1000 * INCH - behind
        plan = settle(discs, wishes, urgency, discs[:0], np.bool_(False), limits, obstacles, corners, links)
        if plan[1][0] != FAILED:
            break
    return plan


@kernel
def close_in(discs: Discs, targets: Discs, lean: Floats, must_touch: bool, reach: int, link: int, span: int,
             area: Floats, way: Floats, ends: Floats, going: Floats) -> Plan:  # fmt: skip
    limits, obstacles = (float(reach), float(link), float(span)), (area, way, ends, going)
    corners = corners_near(discs, float(reach), area, way)
    links = links_between(corners)
    wishes, urgency, tried = np.empty((len(discs), 2)), np.empty(len(discs)), np.zeros(len(discs), np.bool_)
    for i in range(len(discs)):
        x, y = float(discs[i, 0]), float(discs[i, 1])
        wishes[i, 0], wishes[i, 1] = (lean[0, 0], lean[0, 1]) if len(lean) else (x, y)
        gap = shortfall(x, y, float(discs[i, 2]), targets)
        urgency[i] = gap if gap > 0 else -FAR
    plan = np.empty((1, 1, 2), np.int64), np.empty(1, np.int64)
    plan[1][0] = FAILED
    for _ in range(LEADERS_TRIED):
        leader = -1
        for i in range(len(discs)):
            if not tried[i] and (leader < 0 or urgency[i] < urgency[leader]):
                leader = i
        if leader < 0 or (must_touch and urgency[leader] > reach + TOLERANCE):
            break
        gap, tried[leader] = urgency[leader], True
        urgency[leader] = min(gap, 0.0)
        plan = settle(discs, wishes, urgency, targets, must_touch, limits, obstacles, corners, links)
        urgency[leader] = gap
        if plan[1][0] != FAILED or gap < 0:
            break
    return plan


@kernel
def arrange(wishes: Discs, link: int, span: int, area: Floats, ends: Floats) -> Plan:
    first = most_central(wishes)
    points, urgency, nothing = np.empty((len(wishes), 2)), np.empty(len(wishes)), ends[:0]
    for i in range(len(wishes)):
        points[i, 0], points[i, 1] = wishes[i, 0], wishes[i, 1]
        urgency[i] = length(float(wishes[i, 0] - wishes[first, 0]), float(wishes[i, 1] - wishes[first, 1]))
    limits, obstacles = (float(FAR), float(link), float(span)), (area, nothing, ends, nothing)
    return settle(
        wishes, points, urgency, wishes[:0], np.bool_(False), limits, obstacles, nothing, links_between(nothing)
    )
