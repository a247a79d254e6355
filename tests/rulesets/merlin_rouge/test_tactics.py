import pytest

import wartable
from tests.rulesets.merlin_rouge.arena import army, table, unit
from tests.staging import Run, at
from wartable.bots import tactician
from wartable.geometry.shapes import Piece
from wartable.rulesets import find_ruleset
from wartable.rulesets.merlin_rouge.deployment import OfferAmbush
from wartable.rulesets.merlin_rouge.phases import MoveUnit, Phase
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells
from wartable.rulesets.merlin_rouge.tactics.evaluation import exchange

SPELLS = [rule for rule in find_ruleset("merlin-rouge").rules if rule.kind == "spell" and rule.name != "Dispell"]
GUARD, ARCHERS = unit("Men At Arms", models=8), unit("Retinue Archers", "Master Archer", 12)
DRAKE = unit("Monster", "Brute, Breathe Fire")


def advised(state):
    return lambda prompt: tactician(state, prompt, None).answer


@pytest.mark.parametrize("spell", SPELLS, ids=lambda spell: spell.name)
def test_the_tactician_finds_a_use_for_every_spell(spell):
    wizard = unit("Captain", f"{(*spell.schools, 'Magical')[0]}(6)", spells=[spell.name], joins="Men At Arms")
    red = [(wizard + GUARD, 12, 21), (GUARD, 22, 31), unit("Levy", "Undead", 8)]
    state = table(red, [(GUARD, 14, 20), (ARCHERS, 24, 22), (unit("Monster", "Behemoth"), 6, 23.5)])
    state.mark_figure(0, dice=6)
    [prompt] = Run(state, CastSpells(0), spell="none").prompts
    assert advised(state)(prompt).key == f"cast-{spell.name}"


def test_the_tactician_dispells_a_deadly_spell():
    red = [(unit("Solo", "Magical(6)", spells=["Sorcerer's Strike"]), 20, 20)]
    state = table(red, [(GUARD, 20, 10), (unit("Solo", "Magical(6)", spells=["Dispell", "Storm"]), 15, 10)])
    for caster in (0, 9):
        state.mark_figure(caster, dice=6)
    run = Run(state, CastSpells(0), dice=[5] * 12, spell_target="unit-1", dispell=advised(state))
    assert "was dispelled" in run.log


def test_the_tactician_ambushes_those_that_it_can_beat():
    blue = [(unit("Monster", "Behemoth"), 8, 8), (unit("Spearmen", models=5), 30, 36)]
    state = table([unit("Retinue Billmen", "Ambush", 8)], blue)
    Run(state, OfferAmbush(0), dice=[6], ambush=advised(state))
    assert state.gaps(0)[2] < 12_000 < state.gaps(0)[1]


def test_the_tactician_does_not_ambush_into_a_volley_that_would_destroy_it():
    state = table([unit("Retinue Billmen", "Ambush", 8)], [(ARCHERS, 30, 36)])
    Run(state, OfferAmbush(0), dice=[6], ambush=advised(state))
    assert state.gaps(0)[1] > 12_000


def test_the_tactician_keeps_its_ambush_until_the_armies_meet():
    state = table([unit("Retinue Billmen", "Ambush", 8), (GUARD, 20, 44)], [(ARCHERS, 20, 4)])
    Run(state, OfferAmbush(0), spring_ambush=advised(state))
    assert state.status(0) == "reserve"


def test_the_tactician_steps_out_of_reach_of_a_breath():
    state = table([(unit("Retinue Billmen", models=6), 20, 28)], [(DRAKE, 22, 13)])
    Run(state, MoveUnit(0), move=advised(state))
    assert state.gaps(0)[1] >= 16_000


def test_the_tactician_breathes_fire_before_the_enemy_can_move():
    state = table([(DRAKE, 20, 30)], [(DRAKE, 20, 16)])
    answer = advised(state)
    run = Run(state, Phase("red", "Move"), dice=[1] * 6, move_unit=answer, move_deed=answer, move=answer)
    assert "breathed fire" in run.log


def test_the_tactician_charges_riders_who_would_otherwise_charge_it():
    riders = unit("Mounted Men At Arms", "Elite Cavalry", 6)
    state = table([(unit("Retinue Billmen", models=6), 20, 24)], [(riders, 20, 20)])
    assert exchange(state, 0, 1) < 0
    run = Run(state, Phase("red", "Charge"), dice=[6, 6], charge_unit=advised(state), charge_deed=advised(state))
    assert "charged at" in run.log


@pytest.mark.parametrize(
    ("turn", "winning", "closes"),
    [(1, False, False), (6, False, True), (6, True, False)],
    ids=["early", "late", "ahead"],
)
def test_the_tactician_ends_a_stand_off_unless_it_is_winning(turn, winning, closes):
    state = table([(unit("Retinue Billmen", models=6), 20, 32)], [(DRAKE, 20, 13), (unit("Levy", models=4), 40, 3)])
    state.update(turn=turn)
    if winning:
        for levy in state.units[2].figures:
            state.wound(levy, 1)
    Run(state, MoveUnit(0), dice=[6] * closes, move=advised(state))
    assert (state.gaps(0)[1] < 16_000) == closes


def test_evenly_matched_foot_come_to_blows():
    foot = army(GUARD, GUARD, GUARD)
    found = wartable.simulate(foot, foot, battles=4, seed=1)
    assert min(losses.value for losses in found.losses) > 0.2


def test_the_tactician_keeps_a_leader_near_those_who_need_him():
    gun = unit("Cannon crew", models=4)
    state = table([(unit("Captain"), 20, 38), (gun, 16, 44), (gun, 22, 44)], [(unit("Levy", models=4), 20, 6)])
    Run(state, MoveUnit(0), move=advised(state))
    assert max(state.gaps(0)[1:3]) < 9_000


@pytest.mark.parametrize("special", ["", "Camouflage"])
def test_the_tactician_lies_low_in_cover_with_camouflage(special):
    wood = Piece("wood", "Wood", (at(18, 28), at(26, 28), at(26, 31), at(18, 31)), ("cover",))
    state = table([(unit("Levy", special, 4), 20, 29)], [(ARCHERS, 16, 8)], terrain=[wood])
    prompt = Run(state, MoveUnit(0), move=lambda move: move.stay).asked("move")[0]
    assert (advised(state)(prompt) == prompt.stay) == bool(special)
