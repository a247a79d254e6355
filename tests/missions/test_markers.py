import pytest

from tests.missions.arena import BY_MARKERS, CENTRE, Stage
from tests.rulesets.age_of_fantasy.arena import unit
from tests.staging import at
from wartable.engine.answers import Placed
from wartable.rulesets.age_of_fantasy import marks

PAIR = unit(models=2)
THREE = [(12, 24), CENTRE, (60, 24)]


def marked(fields, markers=(CENTRE,), **more):
    return Stage('attacker = "red"', f"markers = [{{ {fields} }}]", BY_MARKERS, markers=markers, **more)


@pytest.mark.parametrize(
    ("fields", "red", "blue", "owner"),
    [
        ("", (36, 27.4), (5, 4), "red"),
        ("", (36, 27.6), (5, 4), None),
        ("reach = 6", (36, 30), (5, 4), "red"),
        ("", (PAIR, 36, 26), (36, 22), None),
        ('hold = "most"', (PAIR, 36, 26), (36, 22), "red"),
        ('hold = "never"', CENTRE, (5, 4), None),
        ("takers = 2", CENTRE, (5, 4), None),
        ("takers = 2", (PAIR, 36, 26), (5, 4), "red"),
        ('who = "heroes"', (36, 26), (unit("Hero"), 36, 22), "blue"),
    ],
)
def test_who_takes_a_marker(fields, red, blue, owner):
    stage = marked(fields, red=[red], blue=[blue])
    stage.end()
    assert stage.markers[0].owner == owner


@pytest.mark.parametrize(("stays", "owner"), [("true", "red"), ("false", None)])
def test_a_marker_that_is_left(stays, owner):
    stage = marked(f"stays = {stays}", red=[CENTRE])
    stage.end()
    stage.put(0, 5, 44)
    stage.end()
    assert stage.markers[0].owner == owner


def test_the_players_take_turns_to_place_markers():
    stage = marked("count = 1, plus_d3 = true", markers=(), dice=[3, 1, 6])
    assert [prompt.side for prompt in stage.opening.asked("objective")] == ["blue", "red", "blue"]
    assert "must be over 9 in" in str(stage.opening.prompts[0].check(Placed((stage.markers[0].at,))))


def test_four_markers_lie_in_the_quarters():
    stage = marked('count = 4, placed = "quarters"', markers=())
    assert {marker.at for marker in stage.markers} == {at(x, y) for x in (18, 54) for y in (18, 30)}


def test_each_side_places_its_own_marker_in_its_zone():
    stage = marked('count = 1, owner = "each", placed = "own-zone"', markers=())
    assert [marker.home for marker in stage.markers] == ["red", "blue"]
    assert all(stage.state.affairs.zones[marker.home].holds(marker.at) for marker in stage.markers)


def test_only_the_enemy_destroys_a_fragile_marker():
    stage = marked('count = 1, owner = "each", fragile = true', [(36, 40), (36, 8)], red=[(36, 40), (36, 8)])
    assert "destroyed objective 2" in stage.end().log
    assert [marker.status for marker in stage.markers] == ["", "destroyed"]


def test_a_relic_goes_with_its_carrier_and_the_enemy_says_where_it_is_dropped():
    stage = marked('name = "relic", carried_by = "both", dropped_within = 1', red=[CENTRE])
    assert "picked up the relic" in stage.end().log
    stage.put(0, 50, 30)
    assert stage.markers[0].at == at(50, 30)
    marks.SHAKEN.set(stage.state, 0)
    [prompt] = stage.end(drop_marker=Placed((at(51, 30),))).asked("drop-marker")
    assert prompt.side == "blue"
    assert prompt.check(Placed((at(52, 30),)))
    assert (stage.markers[0].at, stage.markers[0].carrier, stage.markers[0].owner) == (at(51, 30), None, None)


def test_a_side_that_may_not_carry_a_marker_only_holds_it():
    stage = marked('carried_by = "attacker"', blue=[CENTRE])
    stage.end()
    assert (stage.markers[0].owner, stage.markers[0].carrier) == ("blue", None)


def test_its_holder_moves_a_marker_as_a_round_starts():
    stage = marked('moved_by = "defender", moves = 12', blue=[CENTRE])
    assert not stage.start(1).prompts
    stage.end()
    stage.start(2, move_marker=Placed((at(36, 36),)))
    assert stage.markers[0].at == at(36, 36)


HIDDEN = 'name = "cache", owner = "defender", hidden = true, real = 1, traps = 1'


@pytest.mark.parametrize(
    ("dice", "statuses", "told"),
    [
        ([1], ["gone", "", "gone"], "cache 2 was real"),
        ([2, 1, 3, 6, 6, 1], ["hidden", "sprung", "hidden"], "took 1 wound from it"),
        ([3], ["hidden", "gone", "hidden"], "cache 2 was false"),
    ],
)
def test_a_hidden_marker_is_real_a_trap_or_false(dice, statuses, told):
    stage = marked(HIDDEN, THREE, red=[(unit(models=5), *CENTRE)])
    assert told in stage.end(dice=dice).log
    assert [marker.status for marker in stage.markers] == statuses


def test_a_side_does_not_uncover_its_own_hidden_marker():
    stage = marked(HIDDEN, THREE, blue=[CENTRE])
    stage.end()
    assert (stage.markers[1].owner, stage.markers[1].status) == ("blue", "hidden")


def test_a_late_marker_lands_by_lot_and_cannot_be_taken_before():
    stage = marked("arrives = 2, real = 1", THREE, red=[CENTRE])
    stage.end()
    assert stage.score == (0, 0)
    stage.start(2, dice=[2])
    stage.end()
    assert ([marker.status for marker in stage.markers], stage.score) == (["gone", "", "gone"], (1, 0))


def test_a_marker_appears_where_its_unit_falls():
    stage = marked('name = "crown", owner = "defender", left_by = "leader"', (), blue=[(unit("Hero"), 9, 4), (5, 4)])
    stage.start(1)
    stage.put(1, *CENTRE)
    stage.end()
    assert stage.markers[0].status == "due"
    stage.kill(1)
    stage.put(0, 36, 26)
    stage.end()
    assert (stage.markers[0].at, stage.markers[0].owner) == (at(*CENTRE), "red")
