"""A person is offered every choice that the rules give, and no other."""

import math

import pytest

from tests.rulesets.age_of_sigmar.arena import bow, facing, fighting, table, unit, weapon
from tests.staging import Run, at, box, drawn
from wartable.battles import umpiring
from wartable.engine.answers import Moved, Picked
from wartable.rulesets.age_of_sigmar import engagement, melee, movement
from wartable.rulesets.age_of_sigmar.charging import Charge
from wartable.rulesets.age_of_sigmar.melee import Strike
from wartable.rulesets.age_of_sigmar.morale import CheckLeadership, Rout
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.shooting import Shoot

FAR_FOE = [(unit(), 30, 5)]


def dice_at(run):
    """How many dice were rolled to hit each target."""
    return [(line.attack[1], len(line.dice[0].faces)) for line in run.lines if line.attack]


def test_a_rout_that_is_hemmed_in_is_destroyed():
    lines = [(unit(models=20), 20, 29.5), (unit(models=20), 20, 20.5)]
    run = Run(table([(unit(models=5), 28, 25)], lines), Rout(0), rout="walk")
    assert run.models(0) == 0
    assert "no clear way of 5 in toward its edge" in run.log


def test_a_rout_whose_only_way_out_leads_away_from_its_edge_is_destroyed():
    walls = [(20, 25.6, 40, 28), (20, 15, 29.4, 25.6), (30.6, 15, 40, 25.6)]
    state = table([(unit(), 30, 25)], FAR_FOE, terrain=[box(*wall, "impassable") for wall in walls])
    assert Run(state, Rout(0), rout="walk").models(0) == 0


def test_a_rout_goes_round_a_building():
    state = table([(unit(), 30, 25)], FAR_FOE, terrain=[box(25, 25.6, 35, 28, "impassable")])
    assert "fled 5 in" in Run(state, Rout(0), rout="walk").log


def test_its_owner_picks_the_path_of_a_rout_and_a_short_drag_goes_the_whole_way():
    state = table([(unit(), 30, 25)], FAR_FOE)
    Run(state, Rout(0), rout="walk", rout_move=lambda prompt: prompt.plan(at(0.3, 0.4)))
    assert math.dist(state.figures[0].at, at(33, 29)) < 5


@pytest.mark.parametrize(("path", "why"), [((), "whole"), (((30, 28),), "whole"), (((34, 28),), "own table edge")])
def test_a_rout_may_not_stop_short_or_stray(path, why):
    move = drawn(movement.rout_move, table([(unit(), 30, 25)], FAR_FOE), 0, 5000)
    assert why in move.check(Moved((tuple(at(*point) for point in path),))).text
    assert move.check(move.plan(at(0, -5))) is None


def test_each_focused_charger_bases_an_enemy_of_its_own():
    state = table([(unit(models=5), 22, 24)], [(unit(models=10), 30, 24)])
    [prompt] = Run(state, Charge(0, 1), dice=[6, 6]).asked("charge-move")
    red, blue = ([state.figures[figure].at for figure in each.figures] for each in state.units)
    touched = [enemy for enemy in blue if any(math.dist(enemy, charger) <= 1005 for charger in red)]
    assert touched == blue[:5]
    assert "reaches 3 of the enemy's models" in prompt.check(prompt.closed(None)).text


def test_a_focused_charge_leaves_nobody_behind():
    state = table([(unit(models=10), 17, 24)], [(unit(models=10), 30, 24)])
    [prompt] = Run(state, Charge(0, 1), dice=[3, 3]).asked("charge-move")
    assert prompt.coherency.holds(state.discs(0))
    assert prompt.pairs(prompt.shortest) >= 2


def one_combat():
    """Red 0 charged 2. Red 1 charged 2 and 3. Red 0 touches 3 too."""
    red, blue = [(unit(), 30.5, 24.866), (unit(), 30.5, 23.134)], [(unit(), 30, 24), (unit(), 31, 24)]
    return table(red, blue, locked=[(0, 2), (1, 2), (1, 3)])


def test_a_unit_may_strike_any_enemy_in_its_combat():
    run = Run(one_combat(), Strike((0,)), dice=[4, 4], target="unit-3")
    assert run.offered("target") == ["unit-2", "unit-3"]
    assert run.models(3) == 0


def test_a_unit_fights_on_when_the_foe_that_it_charged_falls_in_mid_combat():
    run = Run(one_combat(), Strike((1,)), Strike((0,)), dice=[4, 4, 1], target="unit-2")
    assert dice_at(run) == [(2, 1), (3, 1)]


@pytest.mark.parametrize(("gap", "asked"), [(0, 0), (2, 1)])
def test_a_pile_in_is_asked_for_only_if_a_model_can_get_closer(gap, asked):
    run = Run(facing(unit(), unit(), gap, locked=[(0, 1)]), Strike((0,)), dice=[1])
    assert len(run.asked("pile-in")) == asked


def test_a_player_can_stop_being_asked_at_every_pile_in():
    state = fighting(unit(), unit())
    Run(state, Phase("red", "movement"), movement_unit=["pile-in-always", "pile-in-if-closer", "end"])
    assert not Run(state, Strike((0,)), dice=[1]).asked("pile-in")


def test_models_in_contact_may_still_pile_in_round_their_enemy_if_their_player_asks():
    state = fighting(unit(), unit())
    Run(state, Phase("red", "movement"), movement_unit=["pile-in-always", "end"])
    assert not Run(state, Strike((1,)), dice=[1]).asked("pile-in")
    Run(state, Strike((0,)), dice=[1], pile_in=Moved(((at(31, 25), at(31, 24)),)))
    assert state.figures[0].at == at(31, 24)


@pytest.mark.parametrize(("arm", "step"), [(bow(), Shoot(0)), (weapon(range=6), Strike((0,)))])
def test_the_models_with_one_weapon_can_be_split_between_targets(arm, step):
    blue = [(unit(), 30, 24), (unit(), 33, 24)]
    state = table([(unit(models=4, weapons=[arm]), 30, 25)], blue, locked=[(0, 1), (0, 2)])
    answers = {"target": ["split", "unit-2", "unit-1"], "split": ["models-3"], "split_models": Picked((1, 2, 3))}
    assert dice_at(Run(state, step, dice=[1] * 4, **answers)) == [(2, 3), (1, 1)]


def test_all_at_one_target_is_one_answer():
    state = table([(unit(models=4, weapons=[bow()]), 30, 30)], [(unit(), 30, 24), (unit(), 33, 24)])
    run = Run(state, Shoot(0), dice=[1] * 4, target="unit-2")
    assert len(run.prompts) == 1
    assert dice_at(run) == [(2, 4)]


def test_a_monster_can_divide_its_attacks():
    state = between_two(weapon(attacks=5))
    run = Run(state, Strike((0,)), dice=[1] * 5, target=["split", "unit-1", "unit-2"], split="attacks-2")
    assert dice_at(run) == [(1, 2), (2, 3)]


def between_two(arm):
    beast = unit("Monster", weapons=[arm])
    return table([(beast, 30, 25)], [(unit(), 30, 24), (unit(), 31, 25)], locked=[(0, 1), (0, 2)])


@pytest.mark.parametrize(("attacks", "die", "shares"), [("D6+1", 4, [(1, 2), (2, 3)]), ("D3", 3, [(1, 2), (2, 1)])])
def test_a_rolled_number_of_attacks_is_rolled_once_and_then_divided(attacks, die, shares):
    number = sum(share for _, share in shares)
    state = between_two(weapon(attacks=attacks))
    run = Run(state, Strike((0,)), dice=[die] + [1] * number, target=["split", "unit-1", "unit-2"], split="attacks-2")
    assert f"rolled {number} attacks with Blade" in run.log
    assert dice_at(run) == shares


def test_a_roll_of_one_attack_leaves_nothing_to_divide():
    run = Run(between_two(weapon(attacks="D6")), Strike((0,)), dice=[1, 1], target=["split", "unit-2"])
    assert dice_at(run) == [(2, 1)]


@pytest.mark.parametrize(("attacks", "rest"), [(1, 1), (2, 3)])
def test_a_model_with_two_of_one_weapon_divides_the_attacks_of_both(attacks, rest):
    state = between_two(weapon(count=2, attacks=attacks))
    run = Run(state, Strike((0,)), dice=[1] * (1 + rest), target=["split", "unit-1", "unit-2"], split="attacks-1")
    assert dice_at(run) == [(1, 1), (2, rest)]


def test_a_sacrifice_that_cannot_help_is_offered_too():
    state = facing(unit(models=3, bravery=5), unit(), 6)
    state.mark_unit(0, hurt=5)
    assert Run(state, CheckLeadership("red"), dice=[1, 1]).offered("test") == [f"sacrifice-{n}" for n in range(3)]


def test_the_owner_picks_who_takes_a_wound_that_kills_nobody():
    state = facing(unit(weapons=[bow()]), unit(models=3, wounds=3), 6)
    Run(state, Shoot(0), Shoot(0), dice=[4] * 4, casualties=[Picked((2,))])
    assert [figure.wounds for figure in state.figures[1:]] == [3, 1, 3]


@pytest.mark.parametrize(("y", "fights"), [(27, True), (40, False)])
def test_an_umpire_who_moves_a_unit_away_ends_its_fight(y, fights):
    state = fighting(unit(), unit())
    umpiring.apply(state, umpiring.Edit(0, at=at(30, y)))
    assert bool(engagement.foes(state, 1)) == fights
    assert melee.can_fight(state, 0) == fights
    assert ("engaged" in state.units[0].marks) == fights
