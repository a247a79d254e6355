"""Rules at the boundary between a hero and the unit that he has joined."""

import pytest

from tests.rulesets.age_of_fantasy import arena
from tests.rulesets.age_of_fantasy.arena import BOW, charge, odds, travelled, unit
from tests.staging import Run, at, box, drawn
from wartable.engine.answers import Moved
from wartable.rulesets.age_of_fantasy.actions import Rush, action_move, actions
from wartable.rulesets.age_of_fantasy.deployment import SetDown
from wartable.rulesets.age_of_fantasy.rules.manoeuvres import Vanguard
from wartable.rulesets.age_of_fantasy.shooting import Shoot
from wartable.rulesets.age_of_fantasy.turn import Activate

CAPTAIN = unit("Hero, Tough(3)", name="Captain", weapon=BOW)
LORD = unit("Hero, Tough(3)", defense=2, name="Lord")


def led(special, gap=20, hero=CAPTAIN, **particulars):
    men = unit(special, models=4, weapon=BOW, hero=hero)
    return arena.facing(men, unit(), gap, options={"edition": "3.5"}, **particulars)


def north(inches):
    return lambda prompt: prompt.plan(at(0, -inches))


def test_once_his_unit_is_dead_a_hero_blocks_on_his_own_defense_in_the_same_melee():
    run = charge(unit("Impact(2)"), unit(models=2, defense=6, hero=LORD), [2, 2, 1, 1, 4, 3])
    assert run.needs("block") == ["6", "2+"]
    assert "alone now" in run.log


def test_and_in_the_same_volley():
    run = arena.shoot(unit(weapon=['24", A2', BOW]), unit(models=2, defense=6, hero=LORD), [4, 4, 1, 1, 4, 3])
    assert run.needs("block") == ["6", "2+"]


@pytest.mark.parametrize("attack", ["strike", "melee"])
def test_the_odds_know_that_too(attack):
    found = odds(unit("Impact(2)"), unit(models=2, defense=6, hero=LORD), attack=attack, charging=True, with_hero=True)
    assert found.wounds[3] == pytest.approx((25 / 36) ** 2 * 1 / 2 * 1 / 6)


def test_a_hero_without_it_does_not_cancel_his_units_defense_bonus():
    shieldmen = unit("Defense(1)", models=10, hero=CAPTAIN)
    assert odds(unit(weapon=BOW), shieldmen, with_hero=True).mean_wounds == pytest.approx(1 / 6)


def test_nor_does_he_lend_it_his_own_armor():
    men = unit(models=10, hero=unit("Hero, Armor(2)", name="Captain"))
    assert odds(unit(weapon=BOW), men, with_hero=True).mean_wounds == pytest.approx(1 / 4)


def test_a_rule_that_every_model_needs_says_when_the_hero_lacks_it():
    run = arena.shoot(unit(weapon=BOW), unit("Stealth", models=2, hero=CAPTAIN), [1])
    assert "Stealth: needs all of the models to have it" in run.log


def test_only_those_with_quick_shot_fire_after_a_rush():
    run = Run(led("Quick Shot"), Rush(0), move=north(6), dice=[1] * 4)
    assert "4 attacks" in run.log


@pytest.mark.parametrize(("rule", "step", "dice"), [("Vanguard", Vanguard(0), []), ("Bounding", Activate(0), [6])])
def test_those_with_an_extra_move_make_it_and_keep_in_touch_with_the_hero(rule, step, dice):
    state = led(rule, gap=30)
    Run(state, step, dice=dice, reposition=north(9))
    assert travelled(state, 0, 30, 41) == 0
    assert travelled(state, 4, 34.4, 41) > 2


def test_fast_models_go_farther_than_their_hero_but_he_does_not():
    state = led("Fast")
    move = drawn(action_move, state, 0, "advance")
    ends = [path[-1][1] for path in move.plan(at(0, -8)).paths]
    assert (ends[0], min(ends)) == (25_000, pytest.approx(23_000, abs=60))
    everyone = Moved(tuple(((state.figures[f].at[0], 23_000),) for f in move.figures))
    assert "allows Captain 6 in" in move.check(everyone).text


def test_fast_models_can_charge_what_their_hero_cannot_reach():
    assert "charge-1" in [choice.key for choice in actions(led("Fast", gap=12.5), 0)]
    assert "charge-1" not in [choice.key for choice in actions(led("", gap=12.5), 0)]


def test_flyers_cross_what_their_hero_must_go_round():
    state = led("Flying", terrain=[box(30.7, 29.9, 40, 30.2, "impassable")])
    move = drawn(action_move, state, 0, "advance")
    ahead = [((state.figures[f].at[0], 29_000),) for f in move.figures]
    assert move.check(Moved(tuple(ahead))) is None
    assert move.check(Moved(((at(32, 30), at(30, 29)), *ahead[1:])))


def test_a_hero_does_not_let_artillery_move():
    assert [choice.key for choice in actions(led("Artillery"), 0)] == ["hold"]


def test_his_takedown_does_not_hold_back_his_units_weapons_of_the_same_name():
    men = unit(models=2, hero=unit("Hero, Takedown", name="Assassin"))
    run = charge(men, unit(models=3), [1, 1, 1], single_out="figure-3")
    assert "2 attacks" in run.log


def test_his_limited_weapon_does_not_use_up_his_units_weapons_of_the_same_name():
    men = unit(models=2, weapon=BOW, hero=unit("Hero", name="Captain", weapon=f"{BOW}, Limited"))
    run = Run(arena.facing(men, unit(), 10), Shoot(0), Shoot(0), dice=[1] * 5)
    assert run.log.count("2 attacks") == 2


@pytest.mark.parametrize("rule", ["Ambush", "Scout"])
def test_a_unit_that_he_keeps_from_waiting_is_told_why(rule):
    state = arena.table([unit(rule, models=2, hero=CAPTAIN)], [(unit(), 30, 10)])
    assert f"{rule}: needs all of the models to have it" in Run(state, SetDown(0)).log


def test_a_command_group_does_not_cost_a_unit_the_defense_that_most_of_it_has():
    shieldmen = unit("3x Defense(1), Sergeant, Banner", models=5)
    assert odds(unit(weapon=BOW), shieldmen).mean_wounds == pytest.approx(1 / 6)
