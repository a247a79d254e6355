"""The log and the menus say what is needed, and what happened."""

import pytest

from tests.rulesets.merlin_rouge.arena import facing, resolve, table, unit
from tests.staging import Run, at, box
from wartable.engine.records import WAITING
from wartable.rulesets.merlin_rouge import RULESET, marks
from wartable.rulesets.merlin_rouge.activation import ActivateNext
from wartable.rulesets.merlin_rouge.deployment import Deploy
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.phases import MoveUnit, Phase, deeds
from wartable.rulesets.merlin_rouge.shooting import Shoot
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells

LEVY = unit("Levy", models=4)
WITCH = unit("Captain", "Necromancer(2)", spells=["Terrify", "Raise Undead"])


def witch_at(gap):
    state = facing(WITCH, LEVY, gap)
    marks.CASTING_DICE.set(state, 0, to=2)
    return state


def test_a_morale_test_gives_the_total_needed_and_the_total_rolled():
    log = Run(facing(LEVY, LEVY, 9), ActivateNext("red"), dice=[2, 4]).log
    assert "Levy failed to activate, rolling 6 with Morale 3. [Morale Test, needing 7 or more in all: 2 4]" in log


def test_a_caster_in_contact_is_told_why_he_cannot_cast():
    log = Run(witch_at(0), CastSpells(0)).log
    assert "Captain could not cast." in log
    assert "Terrify: cannot be cast in contact with the enemy" in log


def test_a_caster_with_no_target_is_told_the_range():
    state = facing(unit("Captain", "Necromancer(2)", spells=["Crush Soul", "Raise Undead"]), LEVY, 20)
    marks.CASTING_DICE.set(state, 0, to=2)
    log = Run(state, CastSpells(0)).log
    assert "Crush Soul: needs a target within 16 in" in log
    assert "Raise Undead: needs an Undead or Summonable unit" in log


def test_a_caster_who_fails_to_activate_is_told_that_he_cannot_cast():
    assert "Captain could not cast." in Run(witch_at(9), ActivateNext("red"), dice=[1, 1]).log


def test_a_spell_is_offered_with_the_chance_that_it_works():
    run = Run(witch_at(9), CastSpells(0), spell="none")
    # Two successes, or one and no 1.
    assert run.asked("spell")[0].choices[0].note.startswith(f"{(4 + 2 * 2 * 3) / 36:.0%} to work with 2 dice.")


def test_a_move_in_which_nobody_moves_is_told():
    assert "Levy did not move." in Run(facing(LEVY, LEVY, 9), MoveUnit(0), move=lambda prompt: prompt.stay).log


def test_a_d3_is_shown_by_what_it_counts_as():
    log = resolve(witch_at(9), "Sorcerer's Strike", 2, 1, [4, 1, 1]).log
    assert "[D3 hits: 2]" in log


@pytest.mark.parametrize(("special", "tests"), [("", True), ("Fearless", False)])
def test_a_charge_at_the_terrifying_warns_of_the_test(special, tests):
    [charge] = deeds(facing(unit("Levy", special, 4), unit("Levy", "Terrifying", 4), 7), 0, "Charge")
    assert charge.note.startswith("7 in away: 58% to reach")
    assert ("Morale Test that it is 58% to pass" in charge.note) == tests


@pytest.mark.parametrize(
    ("gap", "dice", "why"), [(9, 1, "needs 2 dice, and the caster has 1"), (17, 2, "needs a caster within 16 in")]
)
def test_a_rival_who_cannot_dispell_is_told_why(gap, dice, why):
    rival = unit("Solo", "Druid(2)", spells=["Dispell"])
    state = facing(unit("Solo", "Magical(1)", spells=["Storm"]), rival, gap)
    marks.CASTING_DICE.set(state, 0, to=1)
    marks.CASTING_DICE.set(state, 1, to=dice)
    assert f"Dispell: {why}" in Run(state, CastSpells(0), dice=[5]).log


def test_modifiers_to_a_wraiths_save_are_shown_not_to_apply():
    state = facing(unit("Levy", "Executioner"), unit("Levy", "Wraith, Heavily Armoured"), 0)
    fight = Run(state, Combat("red"), dice=[6, 4, 1])
    applied = {reason.rule: reason.applied for line in fight.lines for reason in line.reasons}
    assert applied == {"Wraith": True, "Executioner": False, "Heavily Armoured": False}


def test_agile_troops_are_told_that_their_leader_holds_them_back():
    state = facing(unit("Captain", joins="Levy") + unit("Levy", "Agile", 4), LEVY, 9)
    log = Run(state, MoveUnit(0), move=lambda prompt: prompt.plan(at(1, 0))).log
    assert "Agile: the unit keeps to its slowest model" in log


def test_a_storm_is_shown_not_to_hinder_fire():
    state = facing(unit("Solo", "Breathe Fire"), LEVY, 5)
    resolve(state, "Storm", 1, 0)
    state.update(turn=3)
    assert "Storm: needs a roll to hit" in Run(state, Shoot(0, 1, fire=True), dice=[1] * 6).log


def test_a_weaker_casting_is_said_to_add_nothing():
    state = witch_at(9)
    resolve(state, "Terrify", 2, 1)
    assert "A stronger Terrify already lay on Levy." in resolve(state, "Terrify", 1, 1).log


def test_a_unit_with_no_room_to_rise_is_told():
    state = table([(WITCH, 20, 25), unit("Levy", "Undead")], [(LEVY, 2, 2)], terrain=[box(9, 9, 40, 40, "impassable")])
    assert "There was no room for Levy to rise." in resolve(state, "Raise Undead", 2, 0).log


def test_a_summonable_leader_is_told_why_he_deploys_with_his_unit():
    state = table([unit("Captain", "Summonable", joins="Levy") + LEVY], [(LEVY, 20, 25)])
    state.withdraw(state.units[0].figures, WAITING)
    assert "Summonable: needs the rank and file to have it" in Run(state, Deploy("red")).log


def test_a_breather_is_told_the_range_of_its_fire():
    state = table([(unit("Solo", "Breathe Fire"), 20, 20)], [(LEVY, 20, 15), (unit("Solo"), 20, 30)])
    [orders] = Run(state, Phase("red", "Shoot"), shoot_deed="none").asked("shoot-deed")
    [barred] = RULESET.inspector.barred(state, orders)
    assert "8 in" in str(barred)
