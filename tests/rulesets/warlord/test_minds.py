"""Figures under another's control."""

import pytest

from tests.rulesets.warlord.arena import aim, cast, creature, facing, figure, table, warband_move, wizard
from tests.staging import Run, at
from wartable.battles.umpiring import Edit, apply
from wartable.geometry.zones import Zone
from wartable.rulesets.warlord import command, morale
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.spells.casting import Cast, OfferMagic
from wartable.rulesets.warlord.turn import RunForHome

HYPNOTIST = wizard("Mind Control")
TAKEN = [1, 6]


def test_a_victim_that_has_moved_is_moved_again_by_its_controller():
    state = table([(HYPNOTIST, 30, 30)], [(figure(), 30, 15)])
    Run(state, MoveFigures("blue"), move=lambda prompt: prompt.adjust(prompt.stay, {1: at(30, 16)}))
    cast(state, "Mind Control", TAKEN)
    assert warband_move(state, "red").figures == [0, 1]


def test_an_enthralled_leader_leads_and_shakes_his_own_men():
    state = table([(HYPNOTIST, 30, 30), (figure(), 31.5, 18)], [(figure("Leader"), 30, 18), (figure(), 28.5, 18)])
    cast(state, "Mind Control", TAKEN, mind="unit-2")
    assert [command.in_command(state, number) for number in (1, 3)] == [False, True]
    assert morale.note_fall(state, 2) == [3]
    assert ["saw_a_fall" in state.units[number].marks for number in (1, 3)] == [False, True]


def test_a_routed_thrall_runs_for_its_own_edge():
    state = table([(HYPNOTIST, 30, 30)], [(figure(), 30, 20)])
    cast(state, "Mind Control", TAKEN)
    state.mark_unit(1, routed=1)
    Run(state, RunForHome("red"))
    assert state.figures[1].at == at(30, 14)


@pytest.mark.parametrize(("side", "figure_id", "end"), [("red", 0, (24, 30)), ("blue", 1, (46, 20))])
def test_the_routed_run_west_or_east_if_their_zones_are_there(side, figure_id, end):
    state = table([(figure(), 30, 30)], [(figure(), 40, 20)])
    state.update(zones={"red": Zone(*at(0, 0), *at(12, 48)), "blue": Zone(*at(60, 0), *at(72, 48))})
    state.mark_unit(figure_id, routed=1)
    Run(state, RunForHome(side))
    assert state.figures[figure_id].at == at(*end)


@pytest.mark.parametrize(("side", "figure_id", "end"), [("red", 0, (30, 36)), ("blue", 1, (40, 14))])
def test_the_routed_run_opposite_ways_if_one_side_is_surrounded(side, figure_id, end):
    state = table([(figure(), 30, 30)], [(figure(), 40, 20)])
    state.update(zones={"red": Zone(*at(0, 0), *at(72, 48)), "blue": Zone(*at(30, 18), *at(42, 30))})
    state.mark_unit(figure_id, routed=1)
    Run(state, RunForHome(side))
    assert state.figures[figure_id].at == at(*end)


def test_a_thrall_needs_no_leader_to_advance():
    state = table([(HYPNOTIST, 30, 30)], [(figure(), 30, 20), (figure(), 30, 5)], options={"strict-command": "on"})
    cast(state, "Mind Control", TAKEN)
    assert not warband_move(state, "red").walkers[1].timid


def test_an_enthralled_wizard_casts_for_his_controller_at_once():
    state = facing(HYPNOTIST, wizard("Evoke Storms"), 10)
    run = Run(state, OfferMagic("red", "movement"), dice=[*TAKEN, 1], spell=["cast-Mind Control", "cast-Evoke Storms"])
    assert [(prompt.side, prompt.unit) for prompt in run.asked("spell")] == [("red", 0), ("red", 1)]


def test_a_friend_can_be_won_back():
    state = table([(HYPNOTIST, 30, 30)], [(figure(), 30, 20), (HYPNOTIST, 30, 10)])
    cast(state, "Mind Control", TAKEN, mind="unit-1")
    assert "won back" in Run(state, Cast(2, "Mind Control"), dice=TAKEN, mind="unit-1").log
    assert (state.units[1].controller, state.units[1].marks) == ("blue", {})


def test_taking_a_controller_frees_his_thrall():
    state = table([(HYPNOTIST, 30, 30)], [(figure(), 30, 20), (HYPNOTIST, 30, 15)])
    cast(state, "Mind Control", TAKEN, mind="unit-1")
    Run(state, Cast(2, "Mind Control"), dice=TAKEN, mind="unit-0")
    assert [unit.controller for unit in state.units] == ["blue"] * 3


def test_a_new_thrall_replaces_the_old():
    state = table([(creature("Mind Control"), 30, 30)], [(figure(), 30, 20), (figure(), 33, 20)])
    for victim in ("unit-1", "unit-2"):
        state.mark_unit(0, used_power=0)
        Run(state, OfferMagic("red", "movement"), dice=[1], spell="seize", mind=victim)
    assert [unit.controller for unit in state.units] == ["red", "blue", "red"]


def test_nobody_has_to_strike_an_enthralled_friend():
    state = table([(HYPNOTIST, 30, 30)], [(figure(), 30, 20), (figure(), 30, 19.25)])
    cast(state, "Mind Control", TAKEN, mind="unit-1")
    assert Run(state, Melee(), strike="none").offered("strike") == ["unit-1", "none"]


def test_control_ends_when_a_spell_drives_the_controller_off():
    state = table([(HYPNOTIST, 30, 46)], [(figure(), 40, 40), (wizard("Aura of Fear"), 30, 32)])
    cast(state, "Mind Control", TAKEN, mind="unit-1")
    Run(state, Cast(2, "Aura of Fear"), dice=[1, 6], area=aim(30, 46))
    assert state.units[1].controller == "blue"


@pytest.mark.parametrize("removed", [0, 1])
def test_control_ends_when_an_umpire_removes_either_figure(removed):
    state = facing(HYPNOTIST, figure(), 10)
    cast(state, "Mind Control", TAKEN)
    apply(state, Edit(removed, wounds=0))
    assert (state.units[1].controller, state.units[1].marks) == ("blue", {})
