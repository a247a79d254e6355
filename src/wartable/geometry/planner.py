"""Turns "this group, there" into a legal path or position for each figure."""

import math
from collections.abc import Sequence

import numpy as np

from wartable.geometry import kernels
from wartable.geometry.course import Course
from wartable.geometry.lengths import Length, inches
from wartable.geometry.measure import Coherency
from wartable.geometry.shapes import Discs, Integers, Path, Point, discs_at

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
    leaning = np.array([lean] if lean else [], dtype=np.float64).reshape(-1, 2)
    found = kernels.planner.close_in(
        discs, targets, leaning, must_touch, reach, coherency.link, coherency.span, course.area, course.way,
        course.ends, course.going,
    )  # fmt: skip
    return _paths(*found)


def arrange(
    course: Course, radii: Sequence[Length], centre: Point, facing: Point, coherency: Coherency
) -> tuple[Point, ...] | None:
    """Set a group down in ranks at or near `centre`, its first figures in front, looking along `facing`."""
    wishes = discs_at(_ranks(radii, centre, facing), radii)
    spots, counts = kernels.planner.arrange(wishes, coherency.link, coherency.span, course.area, course.ends)
    return tuple((x, y) for x, y in spots[:, 0].tolist()) if counts[0] >= 0 else None


def _ranks(radii: Sequence[Length], centre: Point, facing: Point) -> list[Point]:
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
            points.append((centre[0] + round(x), centre[1] + round(y)))
        forward -= 2 * max(rank) + RANK_SPACING
    return points


def _paths(waypoints: Integers, counts: Integers) -> Paths | None:
    lengths = counts.tolist()
    if lengths[0] < 0:
        return None
    longest = max(lengths)
    if longest == min(lengths) == 1:  # the commonest plan, in which each goes in one straight line
        return tuple([((x, y),) for x, y in waypoints[:, 0].tolist()])
    rows = waypoints[:, :longest].tolist()
    return tuple([tuple(map(tuple, row[:length])) for row, length in zip(rows, lengths, strict=True)])
