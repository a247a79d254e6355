"""Zones of any shape, and Age of Fantasy's deployments."""

import math

import msgspec
import pytest
from msgspec.structs import replace

from wartable import Battle, load_army
from wartable.battles import maps, saves
from wartable.engine.answers import Placed
from wartable.engine.prompts import Place
from wartable.errors import SetupError
from wartable.files.fields import read_record
from wartable.geometry.lengths import INCH, inches
from wartable.geometry.shapes import Rect
from wartable.geometry.zones import Zone, common, overlap
from wartable.rulesets import find_ruleset
from wartable.table.zones import edge_names, zone_in_words
from wartable.toolkit.zone_entries import ZoneEntry, entry_of, zone_from
from wartable.toolkit.zone_plans import deployed

TABLE = Rect(0, 0, inches(72), inches(48))
FANTASY = find_ruleset("age-of-fantasy")
RING = [{"circle": [36, 24, 22]}, {"circle": [36, 24, 15], "hole": True}]


def zone(entry):
    return zone_from(read_record(FANTASY, entry, ZoneEntry), TABLE)


def battle(**terms):
    return Battle(load_army("highmark-750"), load_army("gloamwood-750"), seats=("human", "human"), seed=3, **terms)


def placings(fought):
    """Each prompt to set something down before the first round, which the tactician then answers."""
    while not fought.state.affairs.turn:
        if isinstance(fought.prompt, Place):
            yield fought.prompt
        fought.delegate()


def test_a_plain_box_is_stored_as_it_always_was():
    assert msgspec.json.encode(zone([0, 36, 72, 48])) == msgspec.json.encode(Rect(0, 36_000, 72_000, 48_000))


def test_a_scenario_still_takes_rectangles():
    scenario = replace(FANTASY.scenarios[0], zones=(Rect(0, 0, 9000, 9000), Rect(20_000, 0, 29_000, 9000)))
    assert [each.area for each in scenario.zones] == [81 * INCH**2] * 2


def test_a_hole_is_no_part_of_a_zone():
    ring = zone(RING)
    assert ring.area == pytest.approx(math.pi * (22**2 - 15**2) * INCH**2, rel=0.002)
    assert not ring.holds(TABLE.centre)
    assert math.dist(ring.nearest((37_000, 24_000), INCH), TABLE.centre) == pytest.approx(16 * INCH, abs=15)
    assert entry_of(ring) == RING


def test_units_stand_wholly_in_a_ring_and_in_the_circle_inside_it():
    scenario = replace(FANTASY.scenarios[0], zones=(zone(RING), zone([{"circle": [36, 24, 11]}])), scatter=())
    assert edge_names(scenario) == ["outer", "inner"]
    fought = battle(scenario=scenario)
    for prompt in (each for each in placings(fought) if each.figures and each.zone in scenario.zones):
        near, far = (15, 22) if prompt.zone == scenario.zones[0] else (-99, 11)
        answers = list(prompt.candidates())
        assert answers
        for point, radius in (pair for answer in answers for pair in zip(answer.points, prompt.radii, strict=True)):
            assert inches(near) + radius - 15 <= math.dist(point, TABLE.centre) <= inches(far) - radius + 15
    assert all(unit.figures for unit in fought.state.units)
    assert saves.parse(saves.encode(fought.to_save()), "it").scenario == scenario
    assert maps.draw(scenario, fought.state.snapshot()).count("z") > 2


def test_a_base_in_the_bounding_box_but_outside_the_shape_is_refused_with_the_distance():
    prompt = next(each for each in placings(battle(deployment="spearhead")) if each.figures)
    points = next(prompt.candidates()).points
    x = inches(20) if prompt.zone.left == 0 else inches(52)
    answer = Placed(tuple((x + px - points[0][0], inches(6) + py - points[0][1]) for px, py in points))
    overhang = (14 / math.sqrt(2) * INCH + prompt.radii[0]) / INCH
    assert prompt.check(answer).text == f"A base would be {overhang:.2f} in outside the deployment zone."


def test_markers_go_between_zones_of_any_shape():
    prompt = next(placings(battle(deployment="side-battle")))
    assert prompt.check(Placed(((inches(10), inches(40)),))).text == "A marker must lie between the deployment zones."
    assert not prompt.check(Placed(((inches(10), inches(4)),)))


@pytest.mark.parametrize("size", [(72, 48), (48, 48), (44, 60), (21, 20), (240, 37.3)])
def test_every_deployment_fits_any_table(size):
    table = Rect(0, 0, *map(inches, size))
    assert len(FANTASY.deployments) == 18
    for deployment in FANTASY.deployments:
        scenario = deployed(FANTASY, replace(FANTASY.scenarios[0], table=table), deployment.name)
        one, another = scenario.zones
        assert overlap(one, another) == 0
        assert all(table.holds(corner) for each in scenario.zones for ring in each.outline for corner in ring)
        assert one.area < another.area if deployment.family == "Asymmetric" else one.area == another.area


def test_the_front_line_keeps_to_the_long_edges_of_a_table_that_stands_on_end():
    first, _ = FANTASY.deployment("Front Line").zones(Rect(0, 0, inches(48), inches(72)))
    assert first == Zone(inches(36), 0, inches(48), inches(72))


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ([0, 36, 72, 48], "within 12 in of the south edge"),
        ([24, 0, 48, 24], "within 24 in of the north edge and over 24 in from the west and east edges"),
        ([60, 26, 72, 36], "between 12 in and 22 in from the south edge and within 12 in of the east edge"),
        (RING, "within 22 in of the centre of the table; but not within 15 in of the centre of the table"),
        (
            [{"polygon": [[0, 48], [48, 48], [0, 24]]}],
            "in the triangle that joins the south-west corner, the south edge 24 in from the south-east corner, "
            "and the middle of the west edge",
        ),
    ],
)
def test_a_zone_is_said_for_a_tape_measure(entry, words):
    assert zone_in_words(zone(entry), TABLE) == words


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ([0, 36, 72], "four numbers"),
        ([], "from 1 to 16 shapes"),
        ([{"polygon": [[0, 0], [5, 5]]}], "from 3 to 32 corners"),
        ([10, 10, 5, 20], "right must be past its left"),
        ([{"circle": [5, 5, 0]}], "radius over 0"),
        ([{"polygon": [[0, 0], [5, 5], [9, 9]]}], "none of the table"),
        ([{"box": [0, 0, 5, 5]}, {"box": [0, 0, 9, 9], "hole": True}], "none of the table"),
    ],
)
def test_a_zone_that_makes_no_sense_is_refused(entry, cause):
    with pytest.raises(SetupError, match=cause):
        zone(entry)


def test_a_misspelt_deployment_gets_a_suggestion():
    with pytest.raises(SetupError, match="did you mean spearhead"):
        battle(deployment="spearhed")


def test_the_ground_in_two_zones_leaves_out_where_they_only_touch():
    two_boxes = zone([{"box": [0, 0, 10, 10]}, {"box": [20, 0, 30, 20]}])
    assert common(two_boxes, zone([0, 10, 40, 30]), TABLE) == zone([20, 10, 30, 20])
    assert common(zone([0, 0, 10, 10]), zone([0, 10, 40, 30]), TABLE) is None
