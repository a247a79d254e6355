import pytest

from tests.rulesets.warlord.arena import creature, facing, figure, hero, refusal, send, table, warband_move
from tests.staging import Run, at, box
from wartable.engine.answers import Moved
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.morale import CheckMorale
from wartable.rulesets.warlord.shooting import Missiles, shots
from wartable.rulesets.warlord.turn import EndTurn, RunForHome, StartTurn

ARCHER = figure("Bow", missile=2)


@pytest.mark.parametrize(
    ("mover", "inches"),
    [
        (figure(armor=1), 8),
        (figure("Shield", armor=2), 7),
        (figure(armor=4), 6),
        (figure("Horse", armor=1), 12),
        (hero(armor=3), 8),
        (creature(armor=1), 6),
    ],
)
def test_speed_depends_on_armor(mover, inches):
    state = facing(mover, figure(), 20)
    assert refusal(state, (30 + inches, 30)) is None
    assert f"can go {inches} in" in refusal(state, (30.1 + inches, 30)).text


def test_only_a_straight_charge_into_contact_goes_farther():
    state = facing(figure(), figure(), 7.5)
    assert refusal(state, (30, 23))
    assert refusal(state, (30.2, 26), (30, 22.5))
    assert "Charge" in send(state, {0: (30, 21.75)}).log
    assert state.gaps(0)[1] == 0


def test_a_forest_halves_speed_and_stops_a_charge():
    state = facing(figure(), figure(), 5, terrain=[box(20, 20, 40, 40, "slow", "forest")])
    assert refusal(state, (33, 30)) is None
    assert refusal(state, (33.2, 30))
    assert refusal(state, (30, 25))


def test_an_obstacle_costs_two_inches():
    state = facing(figure(), figure(), 20, terrain=[box(20, 28, 40, 28.5, "obstacle", height=1)])
    assert refusal(state, (30, 26)) is None
    assert refusal(state, (30, 25.8))


def test_leaving_contact_draws_a_free_strike():
    run = send(facing(figure(), figure()), {0: (30, 34)}, dice=[3, 4])
    assert "a free strike" in run.log
    assert run.models(0) == 0


def test_a_figure_cannot_turn_from_the_enemy_before_it():
    assert warband_move(facing(figure(), figure()), "red").check(Moved(((),), {0: 90})).rule == "Facing"


def test_blows_are_simultaneous_and_low_is_good():
    run = Run(facing(figure(), figure()), Melee(), dice=[3, 4, 1, 6])
    assert (run.models(0), run.models(1)) == (0, 0)
    assert run.needs("hit") == ["1-3", "1-3"]


def test_a_six_always_fails():
    run = Run(facing(figure("Horse", fighting=5), figure()), Melee(), dice=[6, 6])
    assert run.needs("hit")[0] == "1-5"
    assert run.models(1) == 1


def test_a_shield_helps_only_to_the_front_and_nobody_strikes_behind():
    state = facing(figure(), figure("Shield"))
    assert Run(state.copy(), Melee(), dice=[1, 4, 6]).models(1) == 1
    state.pose(1, facing=270)
    assert Run(state, Melee(), dice=[1, 4]).models(1) == 0


def test_long_reach_strikes_first_only_on_the_first_turn_of_contact():
    assert Run(facing(figure("Long Reach"), figure()), Melee(), dice=[1, 6]).models(0) == 1
    state = facing(figure("Long Reach"), figure())
    Run(state, Melee(), dice=[6, 6])
    state.update(turn=3)
    assert Run(state, Melee(), dice=[1, 6, 1, 6]).models(0) == 0


def test_a_warhorse_and_elevation_each_add_one():
    state = facing(figure("Warhorse"), figure(), 5)
    send(state, {0: (30, 24)})
    assert Run(state, Melee(), dice=[6, 6]).needs("hit") == ["1-5", "1-3"]


def test_high_ground_outranks_a_horse():
    state = facing(figure("Horse"), figure(), terrain=[box(20, 20, 40, 29.4, "high")])
    assert Run(state, Melee(), dice=[6, 6]).needs("hit") == ["1-3", "1-4"]


def test_cover_lowers_the_missile_value():
    state = facing(ARCHER, figure(), 10, terrain=[box(28, 18, 32, 21, "cover")])
    assert Run(state, Missiles(), dice=[2]).needs("hit") == ["1"]


@pytest.mark.parametrize(
    ("weapon", "gap", "moved", "can"),
    [
        ("Bow", 18, 0, True),
        ("Bow", 18.1, 0, False),
        ("Bow", 12, 3, True),
        ("Bow", 12, 4, False),
        ("Crossbow", 24, 0, True),
        ("Crossbow", 12, 1, False),
        ("Thrown", 11, 6, True),
    ],
)
def test_each_missile_weapon_has_its_range_and_pace(weapon, gap, moved, can):
    state = facing(figure(weapon, missile=2), figure(), gap)
    send(state, {0: (30, 30 - moved)} if moved else {})
    assert bool(shots(state, 0)) == can


def test_nobody_shoots_into_contact():
    assert not shots(table([(ARCHER, 30, 30), (figure(), 35, 20.75)], [(figure(), 35, 20)]), 0)


def test_friends_check_at_once_when_a_leader_falls_and_run_if_they_fail():
    state = table([(figure(), 30, 30)], [(figure("Leader"), 30, 29.25), (figure(), 30, 25), (figure(), 50, 10)])
    run = Run(state, Melee(), dice=[1, 6, 6, 4])
    assert run.needs("morale") == ["1-3"]
    assert state.figures[2].at == at(30, 19)


def test_a_routed_figure_runs_for_its_edge_and_may_rally_on_a_later_turn():
    state = table([(figure(), 30, 30), (figure("Leader"), 30, 38), (figure(), 50, 45)], [(figure(), 30, 5)])
    state.mark_unit(0, routed=1)
    state.mark_unit(2, routed=1)
    run = Run(state, RunForHome("red"), CheckMorale(), dice=[4])
    assert "fled the field" in run.log
    assert "Figure rallied" in run.log


def test_everyone_checks_once_at_half_strength():
    state = table([(figure(), 30, 30), (figure(), 40, 30)], [(figure(), 30, 5)])
    state.wound(1, 1)
    assert "down to half" in Run(state, CheckMorale(), CheckMorale(), dice=[1]).log


def test_under_strict_command_the_leaderless_go_no_nearer():
    state = facing(figure(), figure(), 20, options={"strict-command": "on"})
    assert refusal(state, (30, 28)).rule == "Command"
    assert refusal(state, (30, 32)) is None


def test_the_higher_roller_moves_first():
    run = Run(facing(figure(), figure(), 25), StartTurn(), dice=[2, 5], until=EndTurn)
    assert [prompt.side for prompt in run.asked("move")] == ["blue", "red"]


def test_a_side_with_only_routed_figures_has_lost():
    state = facing(figure(), figure(), 20)
    state.mark_unit(1, routed=2)
    assert Run(state, EndTurn()).state.affairs.result.winner == "red"
