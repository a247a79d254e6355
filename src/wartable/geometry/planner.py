"""Turns "this group, there" into a legal path or position for each figure."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wartable.geometry import kernels
from wartable.geometry.course import Course
from wartable.geometry.lengths import Length, inches
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import RADIUS, Discs, Integers, Path, Point, discs_at

Paths = tuple[Path, ...]

RANK_SPACING = inches(0.2)


def march(course: Course, discs: Discs, shift: Point, reach: Length, coherency: Coherency) -> Paths | None:
    """Move the group by `shift`, or as far that way as `reach` allows, in formation wherever there is room.

    None if no coherent end was found.
    """
    found = kernels.planner.march(
        discs, shift[0], shift[1], reach, coherency.link, coherency.span, course.area, course.way, course.ends,
        course.going,
    )  # fmt: skip
    return _paths(*found)


def close_in(
    course: Course,
    discs: Discs,
    targets: Discs,
    reach: Length,
    coherency: Coherency,
    *,
    must_touch: bool,
    lean: Point | None = None,
) -> Paths | None:
    """Bring each figure into contact with a target, or as near as it can get; by the shortest way, or nearest `lean`.

    Figures that already touch a target stay. None if no coherent end was found, or if none touches and one must.
    """
    leaning = np.array([lean], dtype=np.float64) if lean else np.empty((0, 2))
    found = kernels.planner.close_in(
        discs, targets, leaning, must_touch, reach, coherency.link, coherency.span, course.area, course.way,
        course.ends, course.going,
    )  # fmt: skip
    return _paths(*found)


def arrange(
    course: Course, radii: Sequence[Length], centre: Point, facing: Point, coherency: Coherency
) -> tuple[Point, ...] | None:
    """Set a group down in ranks at or near `centre`, its first figures in front, looking along `facing`."""
    wishes = _formed_up(tuple(radii), facing).copy()
    wishes[:, :RADIUS] += centre
    spots, counts = kernels.planner.arrange(wishes, coherency.link, coherency.span, course.area, course.ends)
    return tuple(map(tuple, spots[:, 0].tolist())) if counts[0] >= 0 else None


@lru_cache(maxsize=512)
def _formed_up(radii: tuple[Length, ...], facing: Point) -> Discs:
    """The bases in ranks about (0, 0)."""
    count = len(radii)
    files = count if count <= 3 else math.ceil(math.sqrt(count * 2))
    ranks = [radii[start : start + files] for start in range(0, count, files)]
    size = math.hypot(*facing) or 1
    ahead_x, ahead_y = facing[0] / size, facing[1] / size
    forward = (sum(2 * max(rank) + RANK_SPACING for rank in ranks) - RANK_SPACING) / 2
    points = []
    for rank in ranks:
        # Each rank fills from its middle, so that leaders and banners stand at the centre.
        edges = {1: rank[0], -1: rank[0]}
        offsets = [0]
        for index, radius in enumerate(rank[1:]):
            hand = -1 if index % 2 else 1
            offsets.append(hand * (edges[hand] + RANK_SPACING + radius))
            edges[hand] += RANK_SPACING + 2 * radius
        along = forward - max(rank)
        for offset in offsets:
            across = offset - (edges[1] - edges[-1]) / 2
            x, y = along * ahead_x - across * ahead_y, along * ahead_y + across * ahead_x
            points.append((round(x), round(y)))
        forward -= 2 * max(rank) + RANK_SPACING
    return discs_at(points, radii)


def _paths(waypoints: Integers, counts: Integers) -> Paths | None:
    lengths = counts.tolist()
    if lengths[0] < 0:
        return None
    # Most figures go in one straight line, so only the others' further waypoints are read.
    paths: list[Path] = [((x, y),) for x, y in waypoints[:, 0].tolist()]
    for figure, length in enumerate(lengths):
        if length != 1:
            paths[figure] = tuple(map(tuple, waypoints[figure, :length].tolist()))
    return tuple(paths)
