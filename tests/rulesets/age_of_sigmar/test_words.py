"""What a player reads says whose turn it is, what is needed, and why."""

from tests.rulesets.age_of_sigmar.arena import bow, facing, fighting, odds, unit, weapon
from tests.staging import Run
from wartable.rulesets.age_of_sigmar import RULESET, marks
from wartable.rulesets.age_of_sigmar.melee import Combat, Strike
from wartable.rulesets.age_of_sigmar.morale import CheckLeadership
from wartable.rulesets.age_of_sigmar.phases import Phase
from wartable.rulesets.age_of_sigmar.shooting import Shoot
from wartable.rulesets.age_of_sigmar.spells.hero_phase import HeroPhase
from wartable.rulesets.age_of_sigmar.turn import BeginPhase


def test_the_heading_says_whose_phase_it_is_and_a_unit_that_stays_is_in_the_log():
    state = facing(unit(), unit(models=4), 8)
    run = Run(state, BeginPhase("blue", "movement"), until=CheckLeadership)
    assert state.affairs.phase == "Round 2: Blue's movement phase"
    assert run.asked("movement-unit")[0].choices[0].note == "4 models; can move 5 in"
    assert run.log == "Troops stayed put."


def test_the_odds_give_the_numbers_needed():
    archers = unit(models=3, weapons=[bow(attacks=2, hit=3, rend=-1, damage="D3")])
    [line] = odds(archers, unit("Ward(6)", save=4), distance=10, cover=True).working
    assert line.text == (
        "Bow: 6 attacks, 3+ to hit, 4+ to wound, 4+ to save after Rend -1, D3 damage each, 6+ to ignore each point"
    )


def test_the_order_of_striking_is_explained_by_saves_and_charges():
    state = fighting(unit(name="Knights", save=4), unit(name="Levy"))
    marks.CHARGED.set(state, 0)
    [line] = Run(state, Combat("red"), until=Strike).lines
    assert line.text == "The worst armour strikes first: Levy; then Knights."
    assert list(map(str, line.reasons)) == [
        "Strike order: Levy has no save",
        "Strike order: Knights saves on 4+, and strikes one place sooner for charging",
    ]


def test_a_charge_says_what_roll_it_needs():
    run = Run(facing(unit(weapons=[weapon()]), unit(), 7.5), Phase("red", "charge"), charge="none")
    note = run.asked("charge")[0].choices[0].note
    assert note == "7.5 in away; needs 7 or more on two dice: 58% to reach over open ground"


def test_a_wizard_is_told_its_chance_and_why_a_spell_is_not_offered():
    state = facing(unit("Wizard(1)"), unit(), 19)
    [prompt] = Run(state, HeroPhase("red"), hero="end").prompts
    assert prompt.choices[0].note == "needs 6 or more on two dice: works 72% of the time"
    [barred] = RULESET.inspector.barred(state, prompt)
    assert (barred.label, barred.refusal.text) == ("Troops: cast Arcane Bolt", "No enemy is in sight within 18 in.")


def test_a_routing_wizard_is_not_passed_over_in_silence():
    state = facing(unit("Wizard(1)"), unit(), 10)
    marks.ROUTING.set(state, 0)
    assert "was routing, and could not cast" in Run(state, BeginPhase("red", "hero"), until=CheckLeadership).log


def test_a_d3_is_rolled_and_shown_as_one():
    run = Run(facing(unit(weapons=[bow(damage="D3")]), unit(wounds=5), 6), Shoot(0), dice=[4, 4, 2])
    assert (run.lines[0].dice[-1].sides, run.wounds_lost(1)) == (3, 2)
