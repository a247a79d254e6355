from pathlib import Path

import pytest

from tests.rulesets.merlin_rouge.arena import army, unit
from wartable import ArmyError, load_army
from wartable.armies.loading import bundled, bundled_army
from wartable.armies.report import report
from wartable.rulesets import find_ruleset

RULESET = find_ruleset("merlin-rouge")
PROFILES = {
    "Levy": 7,
    "Spearmen": 11,
    "Retinue Billmen": 12,
    "Retinue Archers": 11,
    "Mercenary Archers": 11,
    "Men At Arms": 19,
    "Light cavalry": 16,
    "Mounted Men At Arms": 23,
    "Cannon crew": 37,
    "Solo": 23,
    "Captain": 39,
    "Lord": 55,
    "Monster": 17,
}
PRICES = {
    (2, 5): "Agile, Brutal, Elite Cavalry, Executioner, Fearless, Flying, Heavily Armoured, Invulnerable, "
    "Master Archer, Master Combatant, Poisoned Weapon, Rapid Fire, Sharpshooter, Terrifying",
    (1, 3): "Ambush, Camouflage, Reckless, Summonable",
    (10, 40): "Breathe Fire",
    (-2, -5): "Lightly Armoured",
    (3, 8): "Undead",
    (4, 10): "Wraith",
    (None, 3): "Elven Marksman",
    (None, 5): "Assassin, Magical(1)",
    (None, 20): "Legendary(2), Druid(4)",
    (None, 30): "Necromancer(6)",
    (None, 80): "Brute",
    (None, 100): "Behemoth",
}


def test_the_example_costs_398_item_by_item():
    found = report(load_army(Path(__file__).parents[3] / "benchmarks/armies/merlin-rouge.toml"), {})
    assert (found.points, [u.points for u in found.units], found.problems) == (398, [69, 96, 66, 70, 97], [])
    assert found.units[0].card.prices == (("Captain", 39), ("Necromancer(4)", 20), ("Legendary(1)", 10))


def test_the_cost_formula_gives_the_table_of_profiles():
    assert {name: army(unit(name)).points for name in PROFILES} == PROFILES


@pytest.mark.parametrize("prices", PRICES)
def test_both_price_columns(prices):
    for rule in PRICES[prices].split(", "):
        assert army(unit("Captain", rule)).points == 39 + prices[1]
        assert prices[0] is None or army(unit("Levy", rule, 4)).points == 4 * (7 + prices[0])


def test_every_broken_restriction_is_reported_at_once():
    broken = army(
        unit("Levy", "Elite Cavalry, Assassin, Invulnerable, Wraith", 3, reserve=True),
        unit("Light cavalry", "Brutal, Camouflage", 4, weapon="Bow"),
        unit("Monster", "Legendary(4), Elven Marksman"),
        unit("Solo", "Brute, Brutal, Druid(1)", spells=["Raise Undead", "Storm", "Dispell"], joins="Levy"),
    )
    expected = [
        "only a leader can join",
        "4 to 12 models",
        "kept in reserve",
        "Elite Cavalry is only for",
        "Assassin is only for",
        "Invulnerable cannot go with Wraith",
        "cannot carry a Bow",
        "Brutal is only for",
        "Camouflage is only for",
        "must be a Brute",
        "Legendary is only for",
        "goes up to 3",
        "Elven Marksman is only for",
        "Brutal cannot go with Brute",
        "knows 3 spells",
        "needs",
        "needs",
        "cannot know Raise Undead",
        "cannot know Storm",
        "no leader",
    ]
    assert all(part in problem for part, problem in zip(expected, report(broken, {}).problems, strict=True))


@pytest.mark.parametrize(("option", "barred"), [("dispell-only", 1), ("none", 2), ("all", 0)])
def test_spells_of_no_school(option, barred):
    druid = army(unit("Captain", "Druid(3)", spells=["storm", "Dispel", "Protect"]))
    assert len(report(druid, {"open-spells": option}).problems) == barred


def test_a_misspelled_profile_or_spell_gets_a_suggestion():
    with pytest.raises(ArmyError, match="did you mean Spearmen"):
        army(unit("Spearman"))
    with pytest.raises(ArmyError, match="did you mean Petrify"):
        army(unit("Solo", "Druid(1)", spells=["Petrefy"]))


def test_our_armies_use_all_21_spells_and_every_rule():
    profiles = [p for each in map(bundled_army, bundled()) if each.rules == RULESET.name for p in each.units]
    spells, special = ({rule.name for rule in RULESET.rules if rule.kind == kind} for kind in ("spell", "special"))
    assert (len(spells), len(special)) == (21, 26 + 2 + 2), "26 rows, one of which names three casters; two stand-ins"
    assert {spell for profile in profiles for spell in profile.spells} == spells
    assert {rule.name for profile in profiles for rule in profile.special} == special
