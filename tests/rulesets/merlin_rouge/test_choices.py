"""A person is offered every legal choice. Only the bots leave out the poor ones."""

import pytest

from tests.rulesets.merlin_rouge.arena import facing, resolve, table, unit
from tests.staging import Run, at, box
from wartable.bots import drill, tactician
from wartable.engine.answers import Moved
from wartable.rulesets.merlin_rouge import engagement
from wartable.rulesets.merlin_rouge.activation import ActivateNext
from wartable.rulesets.merlin_rouge.charging import Charge, charges
from wartable.rulesets.merlin_rouge.melee import Combat
from wartable.rulesets.merlin_rouge.phases import BeginPhase, deeds
from wartable.rulesets.merlin_rouge.spells.casting import CastSpells

BILLMAN, LEVY = unit("Retinue Billmen"), unit("Levy", models=8)
WIZARD = (unit("Solo", "Magical(6)"), 20, 25)


def casting(spell, enemy_y):
    state = table([(unit("Solo", "Magical(6)", spells=[spell]), 20, 40), (LEVY, 24, 40)], [(LEVY, 20, enemy_y)])
    state.mark_figure(0, dice=6)
    return state


@pytest.mark.parametrize(
    ("screen", "terrain"),
    [([], [box(20, 15, 24, 18, "impassable", "blocking")]), ([(LEVY, 18.3, 16.5)], [])],
    ids=["building", "unit"],
)
def test_a_flyer_charges_over_what_blocks_its_sight(screen, terrain):
    walker, flyer = (
        table([(unit("Solo", special), 22, 20)], [(unit("Solo"), 22, 13), *screen], terrain=terrain)
        for special in ("", "Flying")
    )
    assert Charge(0, 1) not in charges(walker, 0)
    assert Charge(0, 1) in charges(flyer, 0)
    Run(flyer, Charge(0, 1), dice=[4, 4])
    assert engagement.foes(flyer, 0) == [1]


def test_fire_can_follow_a_failed_charge():
    state = facing(unit("Solo", "Breathe Fire"), LEVY, 7)
    Run(state, Charge(0, 1), dice=[1, 1])
    assert [choice.key for choice in deeds(state, 0, "Charge")] == ["breathe-1"]


def test_a_portal_takes_a_unit_out_of_combat():
    state = table([(unit("Solo", "Magical(6)", spells=["Portal"]), 20, 25), (BILLMAN, 20, 16)], [(BILLMAN, 20, 15)])
    state.mark_figure(0, dice=2)
    Run(state, CastSpells(0), dice=[5, 5], spell_target="unit-1", portal=lambda prompt: prompt.plan(at(24, 25)))
    assert not engagement.foes(state, 2)
    assert deeds(state, 1, "Move")


def test_a_weak_wind_shifts_a_unit_within_its_combat():
    state = table([WIZARD, (BILLMAN, 20, 16)], [(LEVY, 20, 15)])
    winds = resolve(state, "Winds of Change", 1, 1, [6], winds=Moved(((at(22, 16),),)))
    assert (state.figures[1].at, engagement.foes(state, 1)) == (at(22, 16), [2])
    assert "must stay within 1 in" in winds.prompts[0].check(Moved(((at(20, 18.5),),))).text


@pytest.mark.parametrize(
    ("spell", "targets"),
    [("Hammer of the Gods", [2, 0, 1]), ("Protect", [0, 1, 2]), ("Enrage", [0, 1])],
)
def test_a_spell_that_names_no_side_may_go_on_either(spell, targets):
    run = Run(casting(spell, 30), CastSpells(0), dice=[2] * 6)
    assert run.offered("spell-target") == [f"unit-{each}" for each in targets]


@pytest.mark.parametrize("bot", [drill, tactician])
def test_with_no_enemy_in_range_a_person_is_warned_and_a_bot_does_not_cast(bot):
    state = casting("Sorcerer's Strike", 2)
    run = Run(state, CastSpells(0), spell=["cast-Sorcerer's Strike", "none"], spell_target="back")
    assert [choice.note for choice in run.asked("spell-target")[0].choices] == ["One of your own"] * 2 + [""]
    assert bot(state, run.prompts[0], None).answer.key == "none"


def test_a_caster_who_controls_his_own_unit_moves_it_himself():
    state = casting("Control", 2)
    state.mark_unit(1, active=0)
    resolve(state, "Control", 3, 1)
    assert Run(state, BeginPhase("red", "Move"), move_unit="end").asked("control")[0].side == "red"


def test_the_greatest_storm_may_be_kept_to_one_turn():
    assert "end of turn 3" in resolve(casting("Storm", 2), "Storm", 3, 0, step_down="short").log


def test_a_player_orders_his_tests_and_may_leave_influence_unused():
    state = table([(unit("Lord"), 20, 40), (unit("Captain"), 22, 40)], [(LEVY, 2, 2)])
    run = Run(state, ActivateNext("red"), dice=[6, 6, 1, 1], activate_next="unit-1", influence="none")
    assert [line.text.partition(",")[0] for line in run.lines] == ["Captain activated", "Lord failed to activate"]


def test_models_and_extra_dice_are_shared_out_as_the_player_likes():
    state = table([WIZARD, (unit("Levy", models=4), 20, 16)], [(BILLMAN, 20, 15), (BILLMAN, 20, 17)])
    resolve(state, "Unrelenting Fury", 2, 1)
    fight = Run(state, Combat("red"), dice=[1, 5, *[1] * 8, 1, 1], blows="shares", shares=["models-1", "unit-3"])
    assert [len(h.faces) for line in fight.lines for h in line.dice if h.stage == "hit"] == [1, 8, 1, 1]


def test_a_caster_who_is_raised_casts_at_once():
    lich = unit("Solo", "Undead, Necromancer(1)", spells=["Crush Soul"])
    state = table([WIZARD, lich], [(LEVY, 20, 15)])
    state.mark_figure(1, dice=1)
    raising = resolve(state, "Raise Undead", 2, 0, [5, 6], **{"raise": lambda prompt: prompt.plan(at(22, 22))})
    assert raising.wounds_lost(2) == 1


def test_a_fallen_caster_is_not_asked_to_cast():
    witch = unit("Captain", "Magical(1)", spells=["Blind"], joins="Levy") + LEVY
    wizard = unit("Solo", "Magical(1)", spells=["Blind"])
    state = table([(unit("Lord"), 20, 40), (witch, 22, 40), (wizard, 20, 42)], [(LEVY, 2, 2)])
    state.wound(1, 2)
    run = Run(state, ActivateNext("red"), dice=[6, 6], influence="all")
    assert "Who casts first?" not in [prompt.title for prompt in run.prompts]


@pytest.mark.parametrize(
    ("charger", "target", "dice", "foes"),
    [
        ("Fearless", "", [6, 6], [1, 2, 3]),
        ("", "Terrifying", [5, 5, 6, 6], [1, 2, 3]),
        ("", "", [6, 6, 5, 5], [1, 2, 3]),
        ("", "", [6, 6, 1, 1], []),
    ],
    ids=["needs no test", "has passed one", "passes one", "fails one"],
)
def test_a_unit_between_terrifying_neighbours_can_be_charged(charger, target, dice, foes):
    guard = unit("Solo", "Terrifying")
    blue = [(unit("Solo", target), 20, 14), (guard, 18.9, 14), (guard, 21.1, 14)]
    state = table([(unit("Solo", charger), 20, 20)], blue)
    Run(state, Charge(0, 1), dice=dice)
    assert sorted(engagement.foes(state, 0)) == foes
