"""The clauses that set Age of Fantasy's published missions apart, played from the bundled data. Red attacks."""

import pytest

from tests.missions.arena import CENTRE, Stage
from tests.staging import at
from wartable.engine.answers import Placed
from wartable.missions import markers, marks
from wartable.rulesets import find_ruleset


def staged(name, **more):
    return Stage(scenario=find_ruleset("age-of-fantasy").scenario(name), **more)


def allowed(prompt, *points):
    return [not prompt.check(Placed((at(*point),))) for point in points]


@pytest.mark.parametrize("name", ["breakthrough", "headquarters"])
def test_home_objectives_lie_at_the_back_of_the_zone(name):
    stage = staged(name)
    prompt = stage.opening.asked("own-marker")[0]
    stage.state.update(markers=())
    assert allowed(prompt, (4, 46), (36, 46), (36, 44), (36, 38)) == [True, True, False, False]


@pytest.mark.parametrize(("name", "dice"), [("the-raid", []), ("last-stand", [6, 1]), ("ambush", [1, 6, 1, 6, 1])])
def test_it_is_a_draw_if_nobody_holds_anything(name, dice):
    stage = staged(name, red=[(1, 47)], blue=[(1, 1)], dice=dice)
    stage.end(6)
    assert stage.result.winner is None


@pytest.mark.parametrize("name", ["the-raid", "last-stand"])
def test_the_attacker_deploys_within_12_in_of_any_edge(name):
    zone = find_ruleset("age-of-fantasy").scenario(name).zones[0]
    assert [zone.holds(at(*point)) for point in ((36, 11), (36, 37), (11, 24), (13, 13))] == [True, True, True, False]


def test_nobody_comes_back_to_an_attack_that_is_wiped_out():
    stage = staged("last-stand", dice=[6, 1], role="attack")
    stage.kill(0)
    assert not stage.start(2).lines
    assert not stage.state.units_of("red")


def test_the_envoy_starts_within_6_in_of_the_defenders_edge():
    [prompt] = staged("vip-escort", dice=[6, 1], role="attack").opening.asked("own-marker")
    assert allowed(prompt, (36, 5), (36, 8)) == [True, False]


def test_at_most_half_of_an_army_starts_the_rescue():
    state = staged("the-rescue", red=[(5, 44), (9, 44), (13, 44)], blue=[(5, 4), (9, 4)]).state
    assert [len(state.units_of(side, marks.HELD_BACK)) for side in ("red", "blue")] == [2, 1]


@pytest.mark.parametrize(("dropped", "winner"), [((36, 43), "red"), ((36, 41.5), "blue")])
def test_the_prisoner_is_dropped_within_6_in_and_wins_wherever_he_lies(dropped, winner):
    stage = staged("the-rescue", red=[CENTRE], own_marker=Placed((at(36, 27),)))
    assert "picked up the prisoner" in stage.end().log
    stage.put(0, 36, 47)
    stage.kill(0)
    stage.end(6, drop_marker=Placed((at(*dropped),)))
    assert stage.result.winner == winner


@pytest.mark.parametrize(("status", "winner"), [("", "red"), ("hidden", "blue")])
def test_a_cache_by_an_edge_wins_once_it_is_known_to_be_the_relic(status, winner):
    stage = staged("smash-and-grab", dice=[1])
    markers.change(stage.state, 0, at=at(3, 24), status=status)
    stage.end(6)
    assert stage.result.winner == winner
