"""A rule that did not apply says why, and a granted one works for just as long as it should."""

import pytest

from tests.rulesets.age_of_sigmar.arena import army, bow, facing, fighting, odds, table, unit
from tests.staging import Run, at, box
from wartable.battles.opening import opening_state
from wartable.packs.reading import read_pack
from wartable.packs.settling import with_packs
from wartable.rulesets.age_of_sigmar import RULESET, morale_tests
from wartable.rulesets.age_of_sigmar.charging import Charge
from wartable.rulesets.age_of_sigmar.melee import Strike
from wartable.rulesets.age_of_sigmar.morale import CheckLeadership, Rally
from wartable.rulesets.age_of_sigmar.shooting import Shoot
from wartable.rulesets.age_of_sigmar.spells.casting import Cast
from wartable.rulesets.age_of_sigmar.turn import BeginPhase, StartTurn
from wartable.rulesets.age_of_sigmar.units import troop


def unmet(run):
    return [str(reason) for line in run.lines for reason in line.reasons if not reason.applied]


def test_cover_says_why_it_was_not_had():
    half_in = facing(unit(weapons=[bow()]), unit(models=2), 6, terrain=[box(20, 20, 30.5, 26, "cover")])
    assert unmet(Run(half_in, Shoot(0), dice=[1])) == ["Cover: needs every model in scenery"]
    charger = fighting(unit(), unit(), terrain=[box(20, 20, 40, 30, "cover")])
    charger.mark_unit(1, charged=1)
    assert unmet(Run(charger, Strike((0,)), dice=[1])) == ["Cover: lost by charging"]


def test_a_rule_that_waits_for_a_six_says_when_none_can_be_rolled():
    run = Run(fighting(unit(weapons=[bow("Extra Hits(1)")]), unit()), Shoot(0), dice=[1])
    assert unmet(run) == ["Extra Hits(1): needs a 6, and the roll to hit is at -1"]


def test_a_unit_that_is_charged_says_why_it_is_no_quicker():
    state = facing(unit(), unit(), 4)
    state.mark_unit(1, winded=1)
    run = Run(state, BeginPhase("red", "charge"), dice=[3, 3], until=CheckLeadership)
    assert unmet(run) == ["Strike order: it strikes no sooner, as it ran or charged in its last turn"]


def test_a_fallen_banner_or_musician_is_missed_and_does_nothing():
    state = facing(unit("Banner", "Musician", models=4), unit(), 8)
    state.wound(0, 1)
    state.wound(1, 1)
    state.mark_unit(0, hurt=2)
    run = Run(state, Charge(0, 1), CheckLeadership("red"), dice=[1, 1, 1, 1])
    assert unmet(run) == ["Musician: its bearer has fallen", "Banner: its bearer has fallen"]
    assert "needed 5 or less" in run.log


def test_a_fallen_hero_no_longer_steadies_his_unit():
    state = facing(unit("1x Hero", models=3), unit(), 8)
    assert morale_tests.leadership_test(troop(state, 0), 2, state.setup.options).target == 7
    state.wound(0, 1)
    assert morale_tests.leadership_test(troop(state, 0), 2, state.setup.options).target == 5


def under_a_pack(effect):
    pack = read_pack(f'rules = "age-of-sigmar"\n[[rule]]\nname = "Banner"\neffects = ["{effect}"]')
    return with_packs(army(unit("Banner", models=3)), [pack])


@pytest.mark.parametrize(
    ("effect", "noticed"),
    [
        ("if in-melee: bravery +1", ["Banner never changes bravery, because in-melee does not hold then"]),
        ("if in-cover: to-charge +1", ["Banner never changes to-charge, because in-cover does not hold then"]),
        ("if in-cover: bravery +1", []),
        ("if in-melee: to-hit +1", []),
    ],
)
def test_an_effect_that_can_never_apply_gets_a_notice(effect, noticed):
    played = under_a_pack(effect)
    assert [notice.split(".")[0] for notice in played.notices] == noticed
    assert not with_packs(played, []).notices


@pytest.mark.parametrize(
    ("condition", "needs"), [("in-melee", "a blow in melee"), ("in-cover", "cover"), ("charged", "a charge")]
)
def test_a_leadership_test_says_which_condition_failed(condition, needs):
    state = opening_state(under_a_pack(f"if {condition}: bravery +1"), army(unit()), seed=0)
    state.set_terrain([])
    state.place(range(4), [at(1, 1), at(2, 1), at(3, 1), at(40, 40)])
    state.mark_unit(0, hurt=1)
    assert unmet(Run(state, CheckLeadership("red"), dice=[1, 1])) == [f"Banner: needs {needs}"]


def test_the_log_gives_the_bravery_that_comes_of_numbers():
    state = facing(unit(models=20), unit(), 8)
    state.mark_unit(0, hurt=1)
    assert "+2 Bravery for 20 models" in Run(state, CheckLeadership("red"), dice=[1, 1]).log


def test_a_routing_general_is_said_to_give_no_command():
    state = facing(unit("General"), unit(), 8)
    state.mark_unit(0, routing=1)
    assert "was routing, and could not command" in Run(state, BeginPhase("red", "hero"), until=CheckLeadership).log


def test_a_rally_that_is_declined_is_told():
    state = facing(unit(), unit(), 8)
    state.mark_unit(0, routing=1)
    assert "did not try to rally" in Run(state, Rally(0), rally="decline").log


def test_the_odds_name_a_weapon_that_is_out_of_range():
    [line] = odds(unit(weapons=[bow()]), unit(), distance=30).working
    assert (line.text, str(line.reasons[0])) == ("Bow: out of range", "Shooting: needs a target from 0 to 24 in away")


def test_the_shields_of_two_wizards_with_one_name_add_up():
    state = table([(unit("Wizard(1)"), 30, 30), (unit("Wizard(1)"), 32, 30)], [(unit(weapons=[bow()]), 30, 24)])
    run = Run(state, Cast(0, "Mystic Shield"), Cast(1, "Mystic Shield"), Shoot(2), dice=[3] * 4 + [4, 4, 5])
    assert run.needs("save") == ["5+"]


GRANTED = [rule for rule in RULESET.rules if rule.effects and rule.kind == "special"]


@pytest.mark.parametrize("rule", GRANTED, ids=lambda rule: rule.name)
def test_any_rule_that_a_spell_grants_lasts_until_the_casters_next_hero_phase(rule):
    spell = {"name": "Boon", "value": 2, "friendly": True, "grants": rule.label(4 if rule.rated else None)}
    red = army(unit("Wizard(1)", spells=["Boon"]), unit(name="Friends"), spell=[spell])
    state = opening_state(red, army(unit()), seed=0)
    state.place(range(3), [at(1, 1), at(3, 1), at(40, 40)])

    def bearing():
        rules = troop(state, 1).arms[0][0].rules
        hook = rule.effects[0].hook
        return [
            each.value for each in (*rules.acting.get(hook, ()), *rules.defending.get(hook, ())) if each.rule is rule
        ]

    Run(state, Cast(0, "Boon"), dice=[3, 3], spell_target="unit-1")
    Run(state, StartTurn("blue"), StartTurn("blue"), until=BeginPhase)
    assert bearing() == [4 if rule.rated else 1]
    Run(state, StartTurn("red"), until=BeginPhase)
    assert not bearing()


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        ("Locked in combat", "over 3 in apart"),
        ("Strike order", "equals strike together"),
        ("Focused Charge", "touches no other"),
        ("Leadership", "ten models"),
        ("Routing", "over 3 in"),
        ("Stubborn", "half as many"),
    ],
)
def test_what_we_add_to_a_stated_rule_is_a_clause_of_its_own(name, ours):
    rule = RULESET.rule(name)
    assert ours not in rule.text
    assert any(ours in clause.text for clause in rule.clauses)
