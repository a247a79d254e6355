import pytest

from tests.rulesets.age_of_fantasy.arena import facing, table, travelled, unit
from tests.staging import Run, at, box, drawn
from wartable.engine.answers import Moved
from wartable.rulesets.age_of_fantasy import movement
from wartable.rulesets.age_of_fantasy.actions import Advance, Hold, Rush, action_move, actions, charge_move
from wartable.table import table_of

FAR_AWAY = (unit(), 60, 5)
WOOD = box(0, 25, 72, 27, "difficult", kind="wood")


def alone(mover, *terrain):
    return table([(mover, 30, 30)], [FAR_AWAY], terrain=terrain)


def north(prompt):
    return prompt.plan(at(0, -30))


def straight(x, y):
    return Moved(((at(x, y),),))


def offered(state):
    return [choice.key for choice in actions(state, 0)]


@pytest.mark.parametrize(
    ("special", "advance", "rush"),
    [("", 6, 12), ("Fast", 8, 16), ("Slow", 4, 8), ("Musician", 7, 13), ("Fast, Musician", 9, 17)],
)
def test_allowances(special, advance, rush):
    for step, far in ((Advance(0), advance), (Rush(0), rush)):
        move = Run(alone(unit(special, models=3)), step, move=north)
        assert travelled(move.state, 0, 30, 30) == far
        assert special.split(",")[0] in move.log


def test_each_model_has_its_own_allowance():
    state = alone(unit(models=2, hero=unit("Hero, Fast", name="Chief")))
    assert drawn(action_move, state, 0, "advance").reaches() == [8000, 6000, 6000]


def test_a_refusal_gives_the_measured_distance():
    refusal = drawn(action_move, alone(unit()), 0, "advance").check(straight(30, 22.8))
    assert str(refusal) == "Movement: That is 7.2 in; an Advance allows 6 in."


def test_an_immobile_unit_can_only_hold():
    assert offered(facing(unit("Immobile"), unit(), 2)) == ["hold"]


def test_models_keep_an_inch_from_friends_and_stay_on_the_table():
    move = drawn(action_move, table([(unit(), 1, 30), (unit(name="Friend"), 2.5, 26)], [FAR_AWAY]), 0, "rush")
    assert "0.5 in from Friend" in move.check(straight(1, 20)).text
    assert "outside the table" in move.check(straight(0.4, 30)).text


def test_a_unit_may_not_be_strung_out():
    move = drawn(action_move, alone(unit(models=2)), 0, "advance")
    assert move.check(Moved(((at(28, 30),), ()))).rule == "Coherency"


def test_a_scattered_unit_must_regroup():
    state = alone(unit(models=5))
    state.wound(2, 1)
    assert "hold" not in offered(state)
    assert drawn(action_move, state, 0, "advance").check(Moved(((),) * 4)).rule == "Coherency"
    Run(state, Advance(0))
    assert table_of(state).holds_formation(0, movement.formation(state, 0))


def test_figures_find_their_way_round_a_building():
    state = alone(unit(models=5), box(29, 25, 34, 27, "impassable"))
    move = Run(state, Rush(0), move=north)
    assert all(state.figures[figure].at[1] < 25_000 for figure in range(5))
    assert any(len(path) > 2 for _, path in move.lines[0].paths)


def test_flyers_cross_a_building_but_cannot_land_on_it():
    move = drawn(action_move, alone(unit("Flying"), box(25, 23, 35, 27, "impassable", kind="tower")), 0, "rush")
    assert move.check(straight(30, 20)) is None
    assert "tower" in move.check(straight(30, 25)).text


@pytest.mark.parametrize(("special", "far"), [("", 6), ("Fast", 6), ("Strider", 12), ("Flying", 12)])
def test_difficult_ground_caps_the_move(special, far):
    move = Run(alone(unit(special), WOOD), Rush(0), move=north)
    assert travelled(move.state, 0, 30, 30) == far
    assert (special if far == 12 else "Difficult terrain") in move.log


def test_the_planner_goes_round_difficult_ground_when_that_is_quicker():
    move = Run(alone(unit(), box(29.8, 25, 33, 27, "difficult")), Rush(0), move=north)
    assert travelled(move.state, 0, 30, 30) > 11


def test_a_hill_slows_those_who_climb_it_but_not_those_who_leave():
    assert (
        drawn(action_move, alone(unit(), box(20, 20, 40, 27, "uphill")), 0, "rush").check(straight(30, 22)).rule
        == "Difficult terrain"
    )
    assert drawn(action_move, alone(unit(), box(20, 27, 40, 33, "uphill")), 0, "rush").check(straight(30, 19)) is None


def test_a_climb_uses_its_height_and_cannot_stop_halfway():
    move = drawn(action_move, alone(unit(), box(20, 20, 40, 27.5, "elevated", height=2)), 0, "advance")
    assert move.check(straight(30, 26)) is None
    assert "6.5 in" in move.check(straight(30, 25.5)).text
    assert move.check(straight(30, 27.4))


def test_dangerous_ground_rolls_tough_dice_and_ones_wound():
    lava = box(0, 25, 72, 27, "dangerous")
    assert Run(alone(unit("Tough(3)"), lava), Advance(0), move=north, dice=[1, 2, 1]).wounds_lost(0) == 2
    assert "Flying" in Run(alone(unit("Flying"), lava), Advance(0), move=north).log
    assert Run(alone(unit(), box(25, 25, 35, 35, "dangerous")), Hold(0), dice=[1]).models(0) == 0


def test_ruins_are_dangerous_only_in_a_hurry():
    ruins = box(0, 25, 72, 27, "treacherous")
    assert Run(alone(unit(), ruins), Advance(0), move=north).models(0) == 1
    assert Run(alone(unit(), ruins), Rush(0), move=north, dice=[1]).models(0) == 0


@pytest.mark.parametrize(
    ("gap", "terrain", "reached"),
    [
        (12, [], True),
        (12.1, [], False),
        (11.5, [box(27, 14, 33, 16, "impassable")], False),
        (8, [box(0, 14, 72, 16, "difficult")], False),
    ],
)
def test_a_charge_needs_an_open_path_within_its_distance(gap, terrain, reached):
    assert ("charge-1" in offered(facing(unit(), unit(), gap, terrain=terrain))) == reached


def test_chargers_must_reach_contact_and_bring_everyone_that_they_can():
    move = drawn(charge_move, facing(unit(models=3), unit(), 5), 0, 1)
    assert "short of contact" in move.check(Moved(((),) * 3)).text
    assert "3 can be" in move.check(Moved(((at(30, 11),), (at(30, 12.9),), (at(30, 14.8),)))).text
