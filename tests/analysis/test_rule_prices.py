"""What a special rule is worth."""

import pytest
from msgspec.structs import replace

from tests.analysis.test_simulation import DRILL, spearmen
from wartable import WartableError, load_army
from wartable.analysis.intervals import Estimate
from wartable.analysis.pricing import PricingTrial, RulePricing
from wartable.analysis.studies import match_of
from wartable.armies import giving
from wartable.battles.quick_starts import ready_made
from wartable.packs import read_pack, ruleset_of, with_packs
from wartable.reports.sheets import sheet
from wartable.rulesets import all_rulesets


def keen(army, units=None, more="", effects=("to-hit +1",)):
    pack = read_pack(f'rules = "{army.rules}"\n[[rule]]\nname = "Keen"\neffects = {list(effects)}\n{more}')
    army = with_packs(army, [pack])
    return giving.given(army, "Keen", units or [unit.name for unit in army.units])


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda each: each.name)
def test_taking_a_rule_away_undoes_giving_it(ruleset):
    _, army = ready_made(ruleset.name)[0]
    given = keen(army, [army.units[-1].name])
    back = giving.taken(given, ruleset_of(given).rule("Keen"))
    assert [(unit.special, unit.points) for unit in back.units] == [(unit.special, unit.points) for unit in army.units]


def test_a_spell_is_taken_from_its_wizard_unless_every_wizard_knows_it():
    army = load_army("sky-court")
    lesser = giving.taken(army, ruleset_of(army).rule("Teleportation"))
    assert giving.spells_known(lesser, lesser.unit("Page of Stars").profile) == ["Aura of Fear"]
    assert lesser.points < army.points
    pack = read_pack('rules = "age-of-sigmar"\n[[spell]]\nname = "Gale"\nvalue = 5\nmoves = 6')
    army = with_packs(load_army("mire-horde"), [pack])
    with pytest.raises(WartableError, match="such a unit always has it"):
        giving.taken(army, ruleset_of(army).rule("Gale"))


def test_the_rule_is_in_half_of_the_battles_and_its_listed_price_is_what_it_adds():
    plain = load_army("sky-court")
    study = RulePricing(match_of(keen(plain, ["Cloud Guard"], "price = 2"), plain, seed=1), "keen", 8)
    guards = {n: [u for u in study.match_in(n).red.units if u.name == "Cloud Guard"] for n in range(1, 9)}
    has_it = {n: "Keen" in [each.name for each in units[0].special] for n, units in guards.items() if units}
    assert has_it == {n: n in (1, 2, 5, 6) for n in has_it}
    assert set(has_it.values()) == {True, False}
    found = study.findings()
    assert (found.rule, found.unit, found.models, found.listed) == ("Keen", "Cloud Guard", 6, 12)


def test_the_fit_allows_for_bearers_that_stayed_at_home():
    army = spearmen(100, 100, 100)
    study = RulePricing(match_of(keen(army), army), "Keen", 1)
    for present in (False, True):
        for lead, fielded in ((-100, 2 / 3), (0, 1), (0, 1 / 3), (200, 1)):
            wins = round(1000 / (1 + 2 ** -((lead + 90 * present * fielded) / 100)))
            for score in [1.0] * wins + [0.0] * (1000 - wins):
                study.record(PricingTrial(1, present, lead, score, fielded))
    found = study.findings()
    assert found.fair.value == pytest.approx(90, abs=1)
    assert sheet(found).verdict.startswith("Keen breaks even at 10.0 (")
    assert sheet(found).verdict.endswith("points for each model. It costs nothing: too cheap.")
    assert "It costs 20: too dear" in sheet(replace(found, listed=180)).verdict


@pytest.mark.parametrize(
    ("fair", "verdict", "advice"),
    [
        ((45, -36, 126), "No price shown yet: Keen may be worth anything from -4.0 to 14.0", "roughly 8,500 battles"),
        ((72, 18, 126), "Keen breaks even at 8.0 (2.0 to 14.0)", "1,000 battles would find the price to within 2"),
        ((0, -4, 4), "Keen breaks even at 0.0 (-0.4 to 0.4)", ""),
    ],
)
def test_a_rough_price_says_so_and_how_many_battles_would_sharpen_it(fair, verdict, advice):
    army = spearmen(100, 100, 100)
    found = RulePricing(match_of(keen(army), army), "Keen", 100).findings()
    told = sheet(replace(found, battles=100, fair=Estimate(fair[0], fair[1:])))
    notes = " ".join(told.notes)
    assert told.verdict.startswith(verdict)
    assert advice in notes if advice else "sharper" not in notes


def test_a_rule_that_no_unit_has_is_refused():
    army = spearmen(100, 100, 100)
    with pytest.raises(WartableError, match="has Fearless"):
        RulePricing(match_of(army, army), "Fearless", 1)


@pytest.mark.long
def test_a_strong_rule_that_is_free_is_found_too_cheap():
    army = spearmen(100, 100, 100, 100)
    strong = keen(army, effects=("to-hit +3", "extra-hits-on-six +5", "if being-struck: to-block +3"))
    found = RulePricing(match_of(strong, army, DRILL, seed=1), "Keen", 160).run(1)
    assert sheet(found).verdict.endswith("It costs nothing: too cheap.")
