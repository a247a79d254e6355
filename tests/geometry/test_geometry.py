"""The kernels against shapely, and the answers' indifference to where the table is."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.staging import at, box
from wartable.geometry import measure, planner
from wartable.geometry.course import Course, clearances, terms
from wartable.geometry.ground import Footing, Ground
from wartable.geometry.lengths import FAR, closer_than, inches, over, whole_inches, within
from wartable.geometry.measure import LOOSE, Coherency
from wartable.geometry.shapes import Piece, Rect, compass, discs_at, moved, path_length
from wartable.geometry.sight import Opacity, Sight

TABLE = Rect(0, 0, *at(40, 40))
HOOK = Piece("hook", "Hook", (at(15, 15), at(25, 15), at(25, 25), at(22, 25), at(21, 18), at(15, 19)), ("solid",))
GROUND = Ground([HOOK])
SHAPE = shapely.Polygon(HOOK.outline)
NOBODY = discs_at([], [])

points = st.tuples(st.integers(8000, 32_000), st.integers(8000, 32_000))
radii = st.integers(400, 1500)


def course(discs, ground=GROUND, others=NOBODY, **how):
    how = how or {"barred": ground.having("solid")}
    return Course(TABLE, others, clearances(1, 1000, 1000), ground, terms(ground, **how), around=discs)


def test_an_exact_six_inch_move_is_never_too_long():
    assert all(within(path_length([(0, 0), end]), inches(6)) for end in compass((0, 0), inches(6), 628))


def test_named_comparisons_at_the_boundary():
    assert [closer_than(inches(gap), inches(1)) for gap in (0, 0.99, 1)] == [True, True, False]
    assert [over(inches(gap), inches(12)) for gap in (12, 12.01)] == [False, True]
    assert [whole_inches(length) for length in (0, 12_000, 12_003, 12_010)] == [0, 12, 12, 13]


@given(st.lists(points, min_size=1, max_size=5), points, radii)
def test_gaps_are_edge_to_edge(spots, other, radius):
    nearest = min(math.dist(spot, other) for spot in spots) - radius - 500
    assert measure.gap(discs_at(spots, [500] * len(spots)), discs_at([other], [radius])) == round(nearest)


@given(points, radii)
def test_footing_agrees_with_shapely(point, radius):
    edge, inside = SHAPE.exterior.distance(shapely.Point(point)), SHAPE.contains(shapely.Point(point))
    assume(abs(edge - radius) > 10 and edge > 1)
    expected = [[Footing.OUTSIDE, Footing.PARTLY], [Footing.WHOLLY, Footing.MOSTLY]][inside][edge < radius]
    assert GROUND.footing(discs_at([point], [radius]))[0, 0] == expected


@given(points, points)
def test_sight_agrees_with_shapely(one, another):
    line = shapely.LineString([one, another])
    assume(one != another and not SHAPE.covers(line))
    sight = Sight(NOBODY, GROUND, np.array([int(Opacity.SOLID)]))
    seen = sight.nearest_seen(discs_at([one], [500]), discs_at([another], [500]), FAR, tangents=False)[0] < FAR
    assert seen != SHAPE.intersects(line)


def test_a_figure_is_seen_round_a_corner_by_a_tangent():
    sight = Sight(NOBODY, Ground([box(9.8, 14, 15, 16)]), np.array([int(Opacity.SOLID)]))
    pair = discs_at([at(10, 10)], [500]), discs_at([at(10, 20)], [500])
    assert [sight.nearest_seen(*pair, FAR, tangents=tangents)[0] for tangents in (True, False)] == [9000, FAR]


@given(points, points)
def test_slow_ground_counts_double(start, end):
    assume(start != end and SHAPE.exterior.intersection(shapely.LineString([start, end])).length == 0)
    discs, line = discs_at([start], [500]), shapely.LineString([start, end])
    [cost] = course(discs, slow=GROUND.having("solid")).costs(discs, [(end,)])
    assert cost == pytest.approx(line.length + line.intersection(SHAPE).length, abs=1)


@given(points, points, st.integers(1, 12), st.integers(2000, 14_000))
def test_planned_paths_are_legal_by_shapely(centre, goal, count, reach):
    others = np.array([(*at(12, 22), 1000, 0), (*at(28, 12), 700, 0)])
    together = Coherency(inches(1), inches(9))
    spots = planner.arrange(course(others, others=others), [500] * count, centre, (0, 1), together)
    assume(spots)
    discs = discs_at(spots, [500] * count)
    way = course(discs, others=others)
    paths = planner.march(way, discs, (goal[0] - centre[0], goal[1] - centre[1]), reach, together)
    assert way.path_fault(discs, paths) is None
    assert together.holds(moved(discs, paths))
    for spot, path in zip(spots, paths, strict=True):
        line = shapely.LineString([spot, *(path or [spot])])
        assert within(line.length, reach)
        assert line.distance(SHAPE) >= 494
        assert all(line.distance(shapely.Point(x, y)) >= radius + 1494 for x, y, radius, _ in others)


@given(st.integers(16_000, 24_000), st.integers(16_000, 24_000))
def test_a_route_round_a_wall_takes_the_shorter_side(start_x, goal_x):
    wall = Piece("wall", "Wall", (at(15, 19), at(25, 19), at(25, 21), at(15, 21)), ("solid",))
    start, goal = (start_x, 16_000), (goal_x, 24_000)
    discs = discs_at([start], [500])
    [path] = planner.march(course(discs, Ground([wall])), discs, (goal_x - start_x, 8000), 30_000, LOOSE)
    by_the_corners = min(path_length((start, (x, 18_500), (x, 21_500), goal)) for x in (14_500, 25_500))
    assert path[-1] == goal
    assert path_length((start, *path)) <= by_the_corners


@pytest.mark.parametrize(
    "change", [lambda x, y: (x + 3217, y - 1111), lambda x, y: (40_000 - x, y)], ids=["shifted", "mirrored"]
)
def test_a_route_is_the_same_on_a_shifted_or_mirrored_table(change):
    def route(move):
        ground = Ground([Piece("hook", "Hook", tuple(move(*point) for point in HOOK.outline), ("solid",))])
        start, goal = move(*at(18.3, 12.1)), move(*at(16.2, 22.7))
        discs = discs_at([start], [500])
        return planner.march(course(discs, ground), discs, (goal[0] - start[0], goal[1] - start[1]), 14_000, LOOSE)[0]

    plain = route(lambda x, y: (x, y))
    assert len(plain) > 1
    assert route(change) == tuple(change(*point) for point in plain)
