import pytest

from tests.rulesets.merlin_rouge.arena import facing, odds, table, unit
from tests.staging import Run, at, box
from wartable.dice.solver import solve
from wartable.engine.answers import Chosen, Moved
from wartable.rulesets.merlin_rouge import engagement
from wartable.rulesets.merlin_rouge.activation import ActivateNext
from wartable.rulesets.merlin_rouge.charging import Charge, charges
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.morale import morale_roll, needed_by
from wartable.rulesets.merlin_rouge.phases import MoveUnit, deeds
from wartable.rulesets.merlin_rouge.profiles import BASE
from wartable.rulesets.merlin_rouge.shooting import Shoot, shots
from wartable.rulesets.merlin_rouge.turn import EndTurn, StartTurn

LEVY, BILLMAN, ARCHER = unit("Levy", models=4), unit("Retinue Billmen"), unit("Retinue Archers")
LED = unit("Captain", joins="Levy") + LEVY


def north(prompt):
    return prompt.plan(at(0, -30))


@pytest.mark.parametrize(("morale", "chance"), [(2, 15), (3, 21), (4, 26), (5, 30), (6, 33), (7, 35), (9, 35)])
def test_the_chance_of_passing_a_morale_test(morale, chance):
    assert solve(morale_roll(needed_by(morale, BASE.morale_target)))[1] == pytest.approx(chance / 36)


def test_a_leader_activates_as_many_near_units_as_his_influence_and_the_rest_test():
    state = table([(LED, 20, 40), (LEVY, 20, 38), (LEVY, 20, 36), (LEVY, 20, 34), (LEVY, 20, 20)], [(LEVY, 2, 2)])
    for each in range(5):
        state.mark_unit(each, active=0)
    run = Run(state, ActivateNext("red"), dice=[2, 3, 3, 3, 3, 4], influence=["unit-3", "unit-2"])
    assert ["active" in run.marks(each) for each in range(5)] == [True, False, True, True, True]
    assert not deeds(state, 1, "Move")


def test_the_initiative_holder_goes_first_in_every_phase():
    state = facing(ARCHER, ARCHER, 10)
    turn = Run(
        state, StartTurn(), dice=[1, 2, 6, 6, 6, 6], until=EndTurn, move_unit="end", shoot_unit="end", charge_unit="end"
    )
    assert [prompt.side for prompt in turn.prompts] == ["blue", "red"] * 3


def test_a_run_adds_a_die_and_bars_shooting_and_charging():
    state = facing(ARCHER, LEVY, 20)
    assert "ran 10 in" in Run(state, MoveUnit(0), dice=[4], move=[Chosen("run"), north]).log
    assert not shots(state, 0, fire=False)
    assert not charges(state, 0)


@pytest.mark.parametrize(
    ("special", "piece", "far"),
    [
        ("", box(0, 0, 48, 48, "rough"), 3),
        ("", box(0, 28, 48, 28.5, "obstacle", height=1), 4),
        ("Agile", box(0, 0, 48, 48, "rough"), 8),
        ("Agile", box(0, 28, 48, 28.5, "obstacle", height=1), 8),
        ("Flying", box(0, 27, 48, 29, "impassable"), 6),
    ],
)
def test_the_going(special, piece, far):
    state = facing(unit("Levy", special), LEVY, 20, terrain=[piece])
    Run(state, MoveUnit(0), move=north)
    assert 31 - state.figures[0].at[1] / 1000 == pytest.approx(far, abs=0.01)


def test_only_a_charge_comes_within_an_inch_and_only_flyers_pass_over():
    [walk], [fly] = (Run(facing(unit("Levy", special), LEVY, 2), MoveUnit(0)).prompts for special in ("", "Flying"))
    assert "must keep 1 in" in walk.check(Moved(((at(20, 11.5),),))).text
    assert walk.check(Moved(((at(20, 7.5),),)))
    assert fly.check(Moved(((at(20, 7.5),),))) is None


@pytest.mark.parametrize(
    ("gap", "moved", "cover", "needs"),
    [(12, 0, 0, ["4+"]), (12.1, 0, 0, ["5+"]), (13, 1, 0, ["6"]), (13, 1, 1, ["6", "4+"])],
)
def test_what_a_shot_needs(gap, moved, cover, needs):
    state = facing(ARCHER, LEVY, gap, terrain=[box(15, 5, 30, 11, "cover")] * cover)
    state.mark_unit(0, moved=moved)
    volley = Run(state, Shoot(0, 1), dice=[6, 3] if cover else [1])
    assert volley.needs("hit") + volley.needs("after a 6, hit") == needs


@pytest.mark.parametrize(("depth", "seen"), [(3, True), (3.1, False)])
def test_sight_goes_three_inches_into_woods(depth, seen):
    assert (
        bool(shots(facing(ARCHER, unit("Levy"), 10, terrain=[box(0, 13, 48, 13 + depth, "deep")]), 0, fire=False))
        == seen
    )


def test_handguns_pierce_but_must_stand():
    gunner, target = unit("Mercenary Archers"), unit("Men At Arms")
    assert odds(gunner, target).wounds[1] == pytest.approx(1 / 2 * 4 / 6)
    assert odds(gunner, target, moved=True).wounds == (1,)


def test_a_cannon_makes_one_roll_for_d6_hits_and_needs_two_crew():
    state = facing(unit("Cannon crew", models=2), unit("Spearmen", models=4), 20)
    assert Run(state, Shoot(0, 1), dice=[4, 3, 6, 6, 6]).models(1) == 1
    state.wound(1, 1)
    assert not shots(state, 0, fire=False)


@pytest.mark.parametrize(("dice", "engaged"), [([3, 4], True), ([3, 3], False)])
def test_a_charge_reaches_or_stays_put(dice, engaged):
    state = facing(BILLMAN, LEVY, 7)
    Run(state, Charge(0, 1), dice=dice)
    assert (engagement.foes(state, 0) == [1], state.gaps(0)[1]) == (engaged, 0 if engaged else 7000)


def test_combat_is_simultaneous_and_holds_both_units():
    state = facing(BILLMAN, BILLMAN, 0)
    assert not deeds(state, 0, "Move")
    fight = Run(state, Combat("red"), dice=[4, 4, 4, 4])
    assert (fight.models(0), fight.models(1)) == (0, 0)


def test_units_stay_engaged_whichever_models_fall():
    state = facing(BILLMAN, LEVY, 0)
    for figure in (1, 2, 3):
        state.wound(figure, 1)
    assert engagement.foes(state, 0) == [1]


def test_cavalry_are_better_on_the_charge_and_worse_without_one():
    rider = unit("Light cavalry")
    assert [odds(rider, unit("Levy"), charging=c).wounds[1] for c in (True, False)] == pytest.approx(
        [4 / 6 * 5 / 6, 3 / 6 * 5 / 6]
    )
    assert odds(BILLMAN, rider).wounds[1] == pytest.approx(1 / 2 * 5 / 6)


def test_a_shield_is_plus_one_and_rough_ground_minus_one():
    fight = Run(
        facing(BILLMAN, unit("Spearmen"), 0, terrain=[box(0, 10.6, 48, 48, "rough")]), Combat("red"), dice=[5, 5, 1]
    )
    assert (fight.needs("hit"), fight.needs("save")) == (["5+", "4+"], ["5+"])


def test_casualties_reach_a_leader_last_unless_a_lone_enemy_aims_at_him():
    misses = [1] * 6
    spilled = Run(facing(unit("Retinue Billmen", models=5), LED, 0), Combat("red"), dice=[4] * 5 + [1] * 5 + misses)
    assert (spilled.models(1), spilled.wounds_lost(1)) == (1, 5)
    duel = Run(facing(unit("Solo"), LED, 0), Combat("red"), dice=[4, 4, 1, 2, *misses], blows="figure-1")
    assert (duel.needs("save"), duel.models(1), duel.state.figures[1].status) == (["3+"], 4, "gone")


def test_a_unit_at_half_strength_flees_and_its_leader_stays():
    state = table([(LED, 20, 40)], [(LEVY, 2, 2)])
    for figure in (2, 3, 4):
        state.wound(figure, 1)
    assert not Run(state, EndTurn(), until=StartTurn).lines, "no model was lost this turn"
    state.mark_unit(0, bloodied=1)
    Run(state, EndTurn(), dice=[2, 2], until=StartTurn)
    assert state.units[0].figures == (0,)


def test_losing_two_thirds_loses_and_at_the_end_reserves_count_as_lost():
    state = facing(unit("Levy", models=6), LEVY, 20)
    for figure in range(4):
        state.wound(figure, 1)
    assert Run(state, EndTurn()).state.affairs.result.winner == "blue"
    state = table([(LEVY, 20, 40)], [(LEVY, 2, 2), unit("Levy", "Undead")])
    state.update(turn=8)
    assert "10 points to 0" in Run(state, EndTurn()).log
