"""Choices that look useless, rules at their boundaries, and rules that do not apply."""

import pytest

import wartable
from tests.rulesets.warlord.arena import (
    aim,
    cast,
    creature,
    facing,
    figure,
    hero,
    odds,
    refusal,
    send,
    table,
    warband,
    warband_move,
    wizard,
)
from tests.staging import Run, at, box
from wartable import Battle, bots
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.armies.writing import as_toml
from wartable.battles.umpiring import Edit, apply
from wartable.engine.answers import Placed
from wartable.packs import read_pack
from wartable.rulesets.warlord import RULESET, strokes
from wartable.rulesets.warlord.melee import Melee
from wartable.rulesets.warlord.movement import MoveFigures
from wartable.rulesets.warlord.shooting import Missiles, shots
from wartable.rulesets.warlord.spells.casting import Cast, OfferMagic
from wartable.rulesets.warlord.spells.undead import graveyards


def unmet(lines):
    return [str(reason) for line in lines for reason in line.reasons if not reason.applied]


def test_a_storm_can_shelter_a_friend_with_no_enemy_near():
    state = table([(wizard("Evoke Storms"), 30, 40), (figure(), 30, 28)], [(figure("Bow", missile=2), 30, 12)])
    assert shots(state, 2) == [1]
    Run(state, OfferMagic("red", "movement"), dice=[1], spell="cast-Evoke Storms", area=aim(30, 28))
    assert not shots(state, 2)


@pytest.mark.parametrize(
    ("gifted", "step", "key"),
    [
        (wizard("Aura of Fear"), OfferMagic("red", "movement"), "cast-Aura of Fear"),
        (wizard("Phantasmal Vines"), OfferMagic("red", "movement"), "cast-Phantasmal Vines"),
        (wizard("Evoke Fortitude"), OfferMagic("red", "rally"), "cast-Evoke Fortitude"),
        (wizard("Wizard's Duel"), OfferMagic("red", "missiles"), "cast-Wizard's Duel"),
        (creature("Breath(Gas)"), Missiles(), "breathe-Breath(Gas)"),
    ],
)
def test_a_person_is_offered_what_the_bots_pass_over(gifted, step, key):
    state = table([(gifted, 30, 40), (wizard(), 35, 40)], [(figure(), 30, 5)])
    [prompt] = Run(state, step).prompts
    assert [choice.key for choice in prompt.choices] == [key, "none"]
    assert {bot(state, prompt, lambda _: 0).answer.key for bot in bots.BOTS.values()} == {"none"}


def test_a_creature_that_is_a_wizard_both_casts_and_seizes_a_mind():
    state = facing(creature("Wizard(Novice), Mind Control", spells=["Evoke Storms"]), figure(), 10)
    run = Run(state, OfferMagic("red", "movement"), dice=[1, 6], spell=["cast-Evoke Storms", "seize"])
    assert run.offered("spell", 1) == ["seize", "none"]


def test_a_creature_may_buy_a_frightening_aspect_and_so_frighten_creatures():
    terror = creature("Frightening Aspect")
    assert not report(warband(terror), {}).problems
    state = facing(terror, creature(), 4)
    run = send(state, {0: (30, state.figures[1].at[1] / 1000)}, dice=[4])
    assert "routed" in run.marks(1)
    assert "Frightening Aspect" in run.log


def test_a_constitution_of_one_is_reported_but_still_plays():
    army = warband(creature(constitution=1))
    assert "crippled" in " ".join(report(army, {}).problems)
    assert Battle(army, warband(figure()), seats=("drill", "drill"), seed=1).result


def test_a_crippled_survivor_may_have_a_constitution_of_one():
    state = facing(hero(constitution=2), figure(), 10)
    state.mark_unit(0, fate=5)
    army = read_army(as_toml(RULESET.survivors(state, "red")))
    assert (army.units[0].constitution, report(army, {}).problems) == (1, [])


def landing(red=(), blue=()):
    state = table([(figure("Flying"), 30, 30), *red], [(figure(), 30, 20), *blue])
    state.pose(0, aloft=True)
    state.mark_unit(0, landing=1)
    return state


@pytest.mark.parametrize(("y", "legal"), [(21.75, True), (21.6, False), (20.95, False), (20.75, True)])
def test_a_flyer_lands_an_inch_away_or_goes_on_into_contact(y, legal):
    assert (refusal(landing(), (30, y)) is None) == legal


def test_a_flyer_cannot_dive_on_a_figure_behind_another():
    assert "no clear way" in refusal(landing(blue=[(figure(), 30, 22)]), (30, 20.75)).text


def test_a_flyer_too_near_a_figure_stays_in_the_air_and_says_why():
    state = landing(red=[(figure(), 31, 30)])
    run = Run(state, MoveFigures("red"))
    assert state.figures[0].aloft
    assert unmet(run.lines) == ["Flying: must land 1 in from any figure on the ground"]


def test_a_flyer_that_drops_out_of_a_fight_takes_a_free_strike():
    state = facing(figure("Flying"), figure("Flying"))
    state.pose(0, aloft=True)
    state.pose(1, aloft=True)
    state.mark_unit(0, landing=1)
    assert "a free strike" in Run(state, MoveFigures("red"), dice=[6]).log
    assert not state.figures[0].aloft


@pytest.mark.parametrize(("aloft", "dice"), [((), [6]), ((0,), []), ((1,), []), ((0, 1), [6])])
def test_a_breath_does_not_pass_between_air_and_ground(aloft, dice):
    state = facing(creature("Flying, Breath(Gas)"), figure("Flying"), 3)
    for number in aloft:
        state.pose(number, aloft=True)
    run = Run(state, Missiles(), dice=dice, power="breathe-Breath(Gas)", breath=aim(30, 20))
    assert run.models(1) == 1 - len(dice)


def test_teleportation_leaves_a_figure_in_the_air_behind():
    state = facing(wizard("Teleportation"), figure("Flying"))
    state.pose(1, aloft=True)
    assert cast(state, "Teleportation", [1, 1], teleport=Placed((at(60, 5),))).asked("teleport")[0].figures == [0]


def test_a_strike_is_not_wasted_on_a_figure_that_long_reach_has_killed():
    red = [(figure("Long Reach"), 29.25, 20), (figure(), 30.375, 20.649)]
    state = table(red, [(figure(), 30, 20), (figure(), 30.75, 20)])
    run = Run(state, Melee(), dice=[1, 6, 6, 6], strike="unit-2")
    assert [line.attack for line in run.lines if line.attack] == [(0, 2), (1, 3), (3, 1)]


def test_the_forecast_leaves_out_an_enemy_that_cannot_strike_back():
    state = facing(figure(), hero())
    assert len(strokes.melee_forecasts(state, 0, 1)) == 2
    state.pose(1, facing=270)
    assert [each.attacker for each in strokes.melee_forecasts(state, 0, 1)] == ["Figure"]


def test_a_graveyard_with_no_room_keeps_its_dead():
    state = facing(wizard("Summon Undead"), figure(), 20, terrain=[box(29, 20, 30, 21, "graveyard")])
    assert "no room" in cast(state, "Summon Undead", [1, 6, 6, 6]).log
    assert graveyards(state, 0) == [0]


def test_the_log_says_why_a_rule_did_not_apply():
    state = facing(figure("Warhorse, Long Reach"), figure("Shield"))
    state.pose(1, facing=270)
    state.mark_unit(0, met_1=1)
    assert unmet(Run(state, Melee(), dice=[6]).lines) == [
        "Long Reach: needs the first turn of contact",
        "Warhorse: needs a charge",
        "Shield: needs an attack from the front",
    ]


def test_the_log_and_the_odds_say_why_a_crossbow_did_not_shoot():
    crossbow = figure("Crossbow", missile=2)
    state = facing(crossbow, figure(), 10)
    state.mark_unit(0, halves_moved=1)
    assert unmet(Run(state, Missiles()).lines) == ["Crossbow: needs to stand still"]
    assert unmet(odds(crossbow, figure(), moved=True).working) == ["Crossbow: needs to stand still"]


def test_the_odds_say_why_a_rule_did_not_apply():
    assert unmet(odds(figure("Warhorse"), figure()).working) == ["Warhorse: needs a charge"]
    [why] = unmet(odds(creature("Lightning"), figure(), distance=15).working)
    assert why.startswith("Lightning: needs a target within 14")


def test_the_odds_never_rout_a_figure_that_never_checks():
    pack = read_pack('rules = "warlord"\n[[rule]]\nname = "Stoic"\neffects = ["never-checks"]\n')
    army = read_army('rules = "warlord"\n' + creature("Breath(Fire)") + figure("Stoic"), packs=[pack])
    for attack in ("morale", "shoot", "melee"):
        found = wartable.odds(army.unit("Beast"), army.unit("Figure"), attack=attack, distance=3)
        assert {outcome.chance for outcome in found.outcomes if ": routs" in outcome.label} == {0}


def test_the_odds_keep_a_leader_in_command():
    assert odds(figure(), figure("Leader"), attack="morale").chance("target_routs_alone") == pytest.approx(1 / 3)


def test_figures_that_an_umpire_parts_lose_their_charge_and_old_contact():
    state = facing(figure("Warhorse"), figure("Long Reach"))
    state.mark_unit(0, charged=1, met_1=1)
    state.mark_unit(1, met_0=1)
    apply(state, Edit(1, at=at(10, 10)))
    assert [unit.marks for unit in state.units] == [{}, {}]


def test_a_wizard_that_an_umpire_removes_casts_nothing():
    state = facing(wizard("Teleportation"), figure(), 10)
    apply(state, Edit(0, wounds=0))
    assert not Run(state, Cast(0, "Teleportation")).lines


@pytest.mark.parametrize(
    ("name", "ours"),
    [("Winged Mount", "rider's armor"), ("Summon Undead", "once"), ("Creatures", "three a stretch")],
)
def test_our_additions_do_not_pass_for_the_authors(name, ours):
    rule = RULESET.rule(name)
    assert rule.basis == "stated"
    assert ours not in rule.text
    assert [clause.basis for clause in rule.clauses if ours in clause.text] == ["supplied"]


def test_a_figure_is_not_sent_back_to_a_place_that_a_friend_has_taken():
    state = table([(figure(), 30, 30), (figure(), 33, 30)], [(figure(), 30, 5)])
    prompt = warband_move(state, "red")
    planned = prompt.adjust(prompt.adjust(prompt.stay, {0: at(30, 27)}), {1: at(30, 30)})
    assert planned.paths == ((at(30, 27),), (at(30, 30),))
    assert prompt.check(prompt.adjust(planned, {0: at(30, 30)})) is None
