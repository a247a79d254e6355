from itertools import combinations

import pytest
import shapely

from wartable.rulesets import all_rulesets, find_ruleset
from wartable.table.measured.scattering import scatter_terrain

SCENARIOS = [scenario for ruleset in all_rulesets() for scenario in ruleset.scenarios if scenario.scatter]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_scattered_terrain_is_the_same_from_both_sides_and_leaves_room(scenario):
    table = scenario.table
    for seed in range(20):
        pieces = scatter_terrain(scenario, seed)[len(scenario.pieces) :]
        turned = {(p.kind, tuple((table.right - x, table.bottom - y) for x, y in p.outline)) for p in pieces}
        assert turned == {(piece.kind, piece.outline) for piece in pieces}
        shapes = [shapely.Polygon(piece.outline) for piece in pieces]
        assert all(shapely.box(0, 0, table.right, table.bottom).contains(shape) for shape in shapes)
        assert all(one.distance(another) > 2400 for one, another in combinations(shapes, 2))
        assert not any(shape.intersects(shapely.Point(marker)) for shape in shapes for marker in scenario.markers)


def test_a_seed_gives_one_table_of_fifteen_pieces_or_more():
    scenario = find_ruleset("age-of-fantasy").scenario(None)
    assert scatter_terrain(scenario, 1) == scatter_terrain(scenario, 1) != scatter_terrain(scenario, 2)
    assert all(len(scatter_terrain(scenario, seed)) >= 15 for seed in range(100))
