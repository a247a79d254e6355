"""Scatters fair terrain: every piece has a twin, turned half a circle about the middle of the table."""

import math
from itertools import pairwise
from random import Random

import numpy as np
from msgspec.structs import replace

from wartable.engine.setup import Scatter, Scenario
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Floats, Piece, Point, distance

LANE = inches(2.5)
"""The least gap between the circles round two pieces, so that a large base can always pass."""

EDGE_MARGIN = inches(0.5)
MARKER_ROOM = inches(1.5)
TRIES = 60
SHRINKING = (1, 0.85, 0.7, 0.55, 0.4)


def scatter_terrain(scenario: Scenario, seed: int) -> tuple[Piece, ...]:
    """The scenario's own pieces, and its random ones as the seed places them. A pair that finds no room is left out."""
    random = Random(seed)
    pieces = list(scenario.pieces)
    markers = [*scenario.markers, *(_opposite(scenario, marker) for marker in scenario.markers)]
    taken = [(*marker, MARKER_ROOM - LANE) for marker in markers]
    for piece in scenario.pieces:
        taken += [(*point, 0) for point in _along(piece.outline)]
    wanted = [scatter for scatter in scenario.scatter for _ in range(scatter.pairs)]
    for scatter in sorted(wanted, key=lambda scatter: -scatter.length[1]):
        for scale in SHRINKING:
            offsets = _outline(scatter, scale, random)
            radius = round(max(math.hypot(*offset) for offset in offsets))
            if centre := _free_spot(scenario, radius, np.array(taken, dtype=np.float64).reshape(-1, 3), random):
                outline = tuple((centre[0] + x, centre[1] + y) for x, y in offsets)
                twin = tuple(_opposite(scenario, point) for point in outline)
                pieces += [replace(scatter.piece, outline=outline), replace(scatter.piece, outline=twin)]
                taken += [(*centre, radius), (*_opposite(scenario, centre), radius)]
                break
    return tuple(pieces)


def _opposite(scenario: Scenario, point: Point) -> Point:
    return scenario.table.right - point[0], scenario.table.bottom - point[1]


def _between(random: Random, least: float, most: float) -> float:
    # Only `random()` is promised to give the same numbers in every Python release.
    return least + (most - least) * random.random()


def _several_between(random: Random, least: float, most: float) -> Floats:
    """A random whole number for each of the `TRIES`."""
    shares: Floats = np.array([random.random() for _ in range(TRIES)])
    return np.rint(least + (most - least) * shares)


def _free_spot(scenario: Scenario, radius: int, taken: Floats, random: Random) -> Point | None:
    """Of several random spots with room, the one nearest the middle line, where terrain matters most."""
    table = scenario.table
    margin = radius + EDGE_MARGIN
    xs = _several_between(random, margin, table.right - margin)
    ys = _several_between(random, margin, table.bottom - margin)
    from_twin = 2 * np.hypot(xs - table.centre[0], ys - table.centre[1]) - radius
    from_others = np.hypot(xs[:, None] - taken[:, 0], ys[:, None] - taken[:, 1]) - taken[:, 2]
    room = np.minimum(from_twin, from_others.min(axis=1, initial=math.inf)) - radius
    free = [(int(xs[i]), int(ys[i])) for i in np.flatnonzero(room >= LANE)[:2]]
    return min(free, key=lambda spot: abs(spot[1] - table.centre[1]), default=None)


def _outline(scatter: Scatter, scale: float, random: Random) -> list[Point]:
    """Corners about (0, 0), at a random size and angle."""
    long = _between(random, *scatter.length) * scale / 2
    short = _between(random, *scatter.width) * scale / 2
    if scatter.shape == "box":
        corners = [(-long, -short), (long, -short), (long, short), (-long, short)]
    else:
        spokes = [(math.tau * i / 9, _between(random, 0.88, 1.04)) for i in range(9)]
        corners = [(long * bulge * math.cos(angle), short * bulge * math.sin(angle)) for angle, bulge in spokes]
    angle = _between(random, -0.6, 0.6)
    cos, sin = math.cos(angle), math.sin(angle)
    return [(round(x * cos - y * sin), round(x * sin + y * cos)) for x, y in corners]


def _along(outline: tuple[Point, ...]) -> list[Point]:
    """Points all round an outline, near enough together to stand in for it."""
    points = []
    for a, b in pairwise((*outline, outline[0])):
        steps = math.ceil(distance(a, b) / LANE)
        points += [(a[0] + (b[0] - a[0]) * i // steps, a[1] + (b[1] - a[1]) * i // steps) for i in range(steps)]
    return points
