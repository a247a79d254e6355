import pytest

from tests.rulesets.index_card.arena import figure, odds, place_of, send, table
from tests.staging import Run, box
from wartable.engine.answers import Chosen
from wartable.rulesets.index_card.melee import Melee
from wartable.rulesets.index_card.movement import MoveFigures, can_move
from wartable.rulesets.index_card.shooting import Missiles, targets
from wartable.rulesets.index_card.terrain import engagements

ARCHER = figure(missile=True)


def duel(red, blue, dice, **particulars):
    return Run(table([(red, 12, 13)], [(blue, 12, 11.5)], **particulars), Melee(), dice=dice)


@pytest.mark.parametrize(("trait", "chance"), [("", 2 / 9), ("Jammy", 1 / 6), ("Old", 5 / 18)])
def test_one_blow_at_medium_armour(trait, chance):
    assert odds(figure(), figure(trait, armour="medium")).wounds[1] == pytest.approx(chance)


def test_three_footmen_on_a_hero_in_heavy_armour():
    hero = figure(type="hero", armour="heavy")
    assert odds(figure(models=3), hero).wounds == pytest.approx((512 / 729, 64 / 243, 25 / 729))
    state = table([(hero, 12, 12)], [(figure(), 12, 10.5), (figure(), 10.5, 12), (figure(), 13.5, 12)])
    thrown = [(h.need, len(h.faces)) for line in Run(state, Melee(), dice=[1] * 6).lines for h in line.dice]
    assert thrown == [("3+", 3), ("6", 3)]


@pytest.mark.parametrize("armour", ["unarmoured", "heavy"])
def test_a_deadeye_wounds_two_times_in_nine_whatever_the_armour(armour):
    assert odds(figure("Deadeye", missile=True), figure(armour=armour)).wounds[1] == pytest.approx(2 / 9)


def test_the_odds_know_that_a_shooter_who_moved_cannot_shoot():
    assert odds(ARCHER, figure(), moved=True).wounds == (1,)


@pytest.mark.parametrize(("gap", "engaged"), [(0, True), (0.99, True), (1, False)])
def test_engagement_is_strictly_under_an_inch(gap, engaged):
    assert bool(engagements(table([(figure(), 1.4, 5)], [(figure(), 2.4 + gap, 5)]))) == engaged


@pytest.mark.parametrize(
    ("trait", "armour", "need"),
    [
        ("", "light", "4+"),
        ("Wrathful", "light", "3+"),
        ("Dashing Swordsman", "heavy", "5+"),
        ("Coward", "light", "5+"),
        ("Coward", "heavy", "6"),
        ("Deadeye", "light", "4+"),
    ],
)
def test_what_a_blow_needs(trait, armour, need):
    assert duel(figure(trait), figure(armour=armour), [1, 1]).needs("hit")[0] == need


def test_melee_is_simultaneous_and_a_hero_has_two_hits():
    fight = duel(figure(type="hero"), figure(), [6, 4, 6, 1])
    assert (fight.wounds_lost(0), fight.models(0), fight.models(1)) == (1, 1, 0)


@pytest.mark.parametrize(("trait", "roll", "survives"), [("", 4, 0), ("Jammy", 4, 1), ("", 5, 1), ("Old", 5, 0)])
def test_the_wound_roll(trait, roll, survives):
    assert duel(figure(), figure(trait), [6, roll, 1]).models(1) == survives


@pytest.mark.parametrize(
    ("victim", "terrain", "y"),
    [
        (figure(), [], 8.5),
        (figure(mounted=True), [], 5.5),
        (figure(), [box(0, 0, 24, 12, "slow")], 10),
        (figure(), [box(0, 0, 24, 9.5, "impassable")], 10),
        (figure("Wrathful"), [], 11.5),
    ],
)
def test_the_shocked_fall_straight_back_a_whole_move(victim, terrain, y):
    fight = duel(figure(), victim, [6, 5, 1], terrain=terrain)
    assert place_of(fight.state, 1) == (12, y)
    assert not can_move(fight.state, 1)


def test_a_wrathful_figure_that_is_shot_while_free_falls_back():
    state = table([(ARCHER, 12, 20)], [(figure("Wrathful"), 12, 2)])
    Run(state, Missiles(), dice=[6, 6])
    assert place_of(state, 1) == (12, 0.5)


def test_two_archers_can_shoot_each_other_dead():
    volley = Run(table([(ARCHER, 12, 20)], [(ARCHER, 12, 4)]), Missiles(), dice=[6, 1, 6, 1])
    assert (volley.models(0), volley.models(1)) == (0, 0)


def test_a_standing_order_is_asked_once_and_six_shots_run_out():
    state = table([(ARCHER, 12, 20)], [(figure(), 12, 4)])
    volleys = Run(state, *[Missiles()] * 8, dice=[5] * 6, volley="always-nearest")
    assert len(volleys.prompts) == 1
    assert "shots" not in volleys.marks(0)


def test_a_standing_order_can_be_cancelled_while_moving():
    state = table([(ARCHER, 12, 20)], [(figure(), 12, 4)])
    run = Run(
        state,
        Missiles(),
        MoveFigures("red", 2),
        Missiles(),
        volley=["always-hold", "hold"],
        move=[Chosen("cancel-order")],
    )
    assert [prompt.topic for prompt in run.prompts] == ["volley", "move", "move", "volley"]


@pytest.mark.parametrize(("order", "target"), [("nearest", "Near"), ("always-strongest", "Knight"), ("pick", "Knight")])
def test_who_is_shot(order, target):
    state = table([(ARCHER, 12, 20)], [(figure(name="Near"), 8, 15), (figure(name="Knight", armour="heavy"), 12, 4)])
    assert f"shot at {target}" in Run(state, Missiles(), dice=[1], volley=order, target="unit-2").log


def test_a_shooter_that_moved_does_not_shoot():
    state = table([(ARCHER, 12, 20)], [(figure(), 12, 4)])
    send(state, {0: (13, 20)})
    assert not Run(state, Missiles()).prompts


def test_nobody_shoots_into_or_out_of_a_melee_or_through_a_figure():
    red = [(ARCHER, 2, 20), (ARCHER, 20, 12), (figure(), 2, 15)]
    state = table(red, [(figure(), 20, 10.5), (figure(), 2, 4), (figure(), 10, 4)])
    assert (targets(state, 0), targets(state, 1)) == ([5], [])


def test_range_can_be_limited_by_an_option():
    sides = [(ARCHER, 12, 20)], [(figure(), 12, 4)]
    assert [bool(targets(table(*sides, options={"missile-range": reach}), 0)) for reach in ("15", "14.9")] == [
        True,
        False,
    ]


def test_the_wrathful_stand_fast_even_if_their_enemy_falls_back_first():
    assert place_of(duel(figure("Wrathful"), figure(), [6] * 4).state, 0) == (12, 13)


def test_the_shocked_fall_back_from_where_their_attacker_struck():
    """Red 0 shocks Blue 2, who shocks Red 1 at the same moment."""
    state = table([(figure(), 10.5, 12), (figure(), 12, 13.5)], [(figure(), 12, 12)])
    Run(state, Melee(), dice=[6, 1, 5, 1, 6, 5])
    assert [place_of(state, number) for number in (1, 2)] == [(12, 16.5), (15, 12)]


def test_the_shocked_fall_back_from_an_attacker_who_died_in_the_same_melee():
    fight = duel(figure(), figure(), [6, 5, 6, 1])
    assert (fight.models(0), place_of(fight.state, 1)) == (0, (12, 8.5))
