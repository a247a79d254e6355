"""The log and the menus say what is needed, and what happened."""

import pytest

from tests.rulesets.merlin_rouge.arena import facing, resolve, unit
from tests.staging import Run
from wartable.rulesets.merlin_rouge import marks
from wartable.rulesets.merlin_rouge.activation import ActivateNext
from wartable.rulesets.merlin_rouge.phases import MoveUnit, deeds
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
