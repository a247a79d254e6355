from pathlib import Path

import pytest

from tests.rulesets.age_of_fantasy.arena import unit
from wartable import ArmyError, Battle, load_army
from wartable.armies.loading import bundled, bundled_army, read_army
from wartable.armies.report import report
from wartable.rulesets import find_ruleset

RULESET = find_ruleset("age-of-fantasy")
BENCHMARK_LISTS = sorted((Path(__file__).parents[3] / "benchmarks" / "armies").glob("*-1500.txt"))

EXPORT = """++ Dawn - Patrol - Hill Folk (v3.5.3), River Folk (v3.4.1) [AOF 515pts] [4 Units] ++

Reeve [1] Q3+ D4+ | 95pts | Hero, Tough(3), Stoic, 1x Pony(Fast, Tough(+3), Impact(1)), 1x Adept(Caster(2))
Sword (A3, AP(1))
| Joined to:
Bowmen [10] Q4+ D5+ | 180pts | 10x Strider, Banner, Stealth, Call Up(Hounds [5])
9x Bow (24", A1, Whistle), Great Bow (30", A2, AP(1)), 10x Knife (A1)

2x Hounds [3] Q5+ D6+ | 60pts |
3x Teeth (A2)

Ogre (Old) [1] Q4+ D4+ | 120pts | Tough(6), 1x Keg(AP(4) in melee)
2x Fist (A3)"""


def rules_of(profile):
    return [str(special) for special in profile.special]


def test_an_export_is_read_whole():
    army = read_army(EXPORT)
    found = report(army, {})
    assert (army.name, army.edition, found.points, found.models, found.activations) == (
        "Dawn - Patrol",
        "3.5",
        515,
        18,
        4,
    )
    assert [(u.name, u.joins) for u in found.units][:4] == [
        ("Reeve", "Bowmen"),
        ("Bowmen", None),
        ("Hounds", None),
        ("Hounds (2)", None),
    ]
    assert rules_of(army.units[0]) == ["Hero", "Tough(6)", "Fast", "Impact(1)", "Caster(2)"]
    assert [(w.name, w.count, w.range) for w in army.units[1].weapons] == [
        ("Bow", 9, 24),
        ("Great Bow", 1, 30),
        ("Knife", 10, 0),
    ]
    assert [profile.base for profile in army.units] == [60, 25, 25, 25, 60]


def test_unknown_rules_and_assumptions_are_listed():
    army = read_army(EXPORT)
    assert army.unmodelled == ["Call Up", "Keg", "Stoic", "Whistle"]
    assert any("Stealth" in notice for notice in army.notices)
    assert any("played by the 3.5 rules" in notice for notice in army.notices)


@pytest.mark.parametrize(
    "saved",
    [
        EXPORT.replace("\n", "\r\n").encode("utf-8-sig"),
        EXPORT.replace("\n", "\r").encode("utf-16"),
        EXPORT.encode("utf-16-le"),
        EXPORT.replace('"', "”").replace(" ", "\xa0").encode("cp1252"),
        EXPORT.replace('"', "″").replace("\n", "\n\n  "),
        f"My list (for Friday):\n```text\n{EXPORT}\n```\n",
        EXPORT.replace("Hero", "HERO").replace("AP(", "ap(").replace("pts", " PTS").replace("Q4+", "q4+"),
        "\n".join(f"> - {line}" for line in EXPORT.splitlines()),
        EXPORT.replace("to:\n", "to: ")
        .replace("Strider, ", "Strider,\n")
        .replace("A1), ", "A1),\n")
        .replace("Whistle), ", "Whistle),\n"),
        EXPORT.replace("9x Bow", "9xBow")
        .replace("3x Teeth", "Teeth x3")
        .replace('30", A2', 'A2, 30"')
        .replace("60pts", "60 points"),
        f"My list | 515 pts\n{EXPORT}",
    ],
    ids=["notepad", "utf-16", "no bom", "word", "blank lines", "chat", "case", "quoted", "wrapped", "typed", "title"],
)
def test_an_export_reads_alike_however_it_was_saved(saved):
    army, plain = read_army(saved), read_army(EXPORT)
    assert (army.name, army.edition, army.units) == (plain.name, plain.edition, plain.units)
    assert tuple(notice for notice in army.notices if "encoding was guessed" not in notice) == plain.notices


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXPORT[: EXPORT.index("Caster") + 7], "line 3: the brackets do not match"),
        (EXPORT[: EXPORT.index("Bowmen")], "line 3: Reeve is joined to a unit that is missing"),
        (EXPORT.replace("Q5+", "Q9+"), "line 9: its quality must be at most 6"),
        (EXPORT.replace("Hounds [3]", "Hounds"), "line 9: .* is not a unit"),
        (EXPORT.replace("Q5+ D6+ |", "Q5 D6 -"), "line 9: .* is not a unit"),
        (EXPORT.replace("(A2)", "(2 attacks)"), "line 10: .* is not a weapon"),
        (f"{EXPORT}\n\n{EXPORT}", "line 15: a second list"),
        (EXPORT.replace("[10]", "[5000]"), "the most is 500 units and 5,000 models"),
    ],
)
def test_a_broken_export_names_the_line_and_the_cause(text, message):
    with pytest.raises(ArmyError, match=message):
        read_army(text)


def test_chat_after_a_list_is_passed_over_with_a_notice():
    army = read_army(f"{EXPORT}\nThoughts? (my first list)")
    assert army.units == read_army(EXPORT).units
    assert any("passed over: 14" in notice for notice in army.notices)


def test_two_upgrades_that_give_one_rule_add_their_models():
    assert rules_of(read_army(unit("4x Horse(Fast), 5x Pony(Fast)", models=10)).units[0]) == ["9x Fast"]


def test_fearless_is_not_fear_and_a_misspelling_is_not_guessed():
    [profile] = read_army(unit("Fearless, Fearles")).units
    assert (rules_of(profile), profile.unmodelled) == (["Fearless"], ("Fearles",))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (unit("Banner, Banner", models=5), "only one Banner"),
        (unit(models=5, hero=unit("Hero, Tough(9)", name="Giant")), "more than Tough(6)"),
        (unit(models=5, hero=unit(name="Groom")), "with Hero"),
        (unit(hero=unit("Hero", name="Chief")), "several models"),
    ],
)
def test_broken_list_rules_are_reported(text, problem):
    [found] = report(read_army(text), {}).problems
    assert problem in found


def test_force_organisation_is_checked_only_against_a_stated_limit():
    heroes = '[[unit]]\nname = "Lord"\nquality = 3\ndefense = 3\npoints = 200\nspecial = ["Hero"]\n' * 3
    assert not report(read_army(f'rules = "age-of-fantasy"\n{heroes}'), {}).problems
    limited = read_army(f'rules = "age-of-fantasy"\nlimit = 400\n{heroes}')
    problems = " ".join(report(limited, {}).problems)
    assert all(part in problems for part in ("over its limit", "3 heroes", "3 units;", "3 units of Lord", "over 140"))
    assert len(report(limited, {"force-org": "off"}).problems) == 1


def test_our_armies_are_legal_and_use_all_33_special_rules():
    armies = [army for army in map(bundled_army, bundled()) if army.rules == RULESET.name]
    assert sorted(army.points for army in armies) == [750, 750, 1500, 1500, 2000, 2000]
    assert not any(report(army, {}).problems for army in armies)
    used = {s.name for army in armies for p in army.units for holder in (p, *p.weapons) for s in holder.special}
    assert used == {rule.name for rule in RULESET.rules if rule.kind == "special"}
    assert len(used) == 33


def test_the_benchmark_lists_fight_to_a_result():
    assert Battle(*map(load_army, BENCHMARK_LISTS), seats=("tactician", "tactician"), seed=1).result


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("text_aof_3.5.3_four_books", (6, 16, 1000)),
        ("text_aof_3.x_vampiric_fragment", (3, 31, 400)),
        ("text_aofs_2.x_ratmen", (9, 11, 305)),
        ("text_gf_3.5.2_high_elf_fleets", (5, 19, 1440)),
        ("text_gf_3.5.3_saurian", (5, 13, 995)),
        ("text_gff_2.x_edited", (19, 21, 1635)),
        ("text_gff_3.6.0_hdf", (6, 14, 780)),
    ],
)
def test_real_exports_load_and_fight(samples, name, figures):
    army = load_army(samples / "army-forge" / f"{name}.txt")
    found = report(army, {})
    assert (found.activations, found.models, found.points) == figures
    foe = load_army(samples / "army-forge" / "text_aof_3.x_vampiric_fragment.txt")
    assert Battle(army, foe, seats=("tactician", "tactician"), seed=1).result


@pytest.mark.parametrize("inside", ["Fear(2), Flying, Stomp (A4, AP(1))", "Stomp (A4, AP(1)), Fear(2), Flying"])
def test_a_mount_may_hold_rules_and_a_weapon_with_rules_of_its_own(inside):
    (lord,) = read_army(f"Lord [1] Q3+ D3+ | 100pts | Hero, 1x Dragon({inside})\nPike (A3)").units
    assert [str(special) for special in lord.special] == ["Hero", "Fear(2)", "Flying"]
    assert [(weapon.name, *map(str, weapon.special)) for weapon in lord.weapons] == [("Stomp", "AP(1)"), ("Pike",)]


def test_a_melee_weapon_may_have_a_dash_for_its_range():
    (spear,) = read_army("Men [5] Q4+ D4+ | 100pts\n5x Spear (-, A2)").units[0].weapons
    assert (spear.range, spear.attacks, spear.count) == (0, 2, 5)


@pytest.mark.parametrize(("weapons", "told"), [("Spears (A1)", True), ("5x Spears (A1)", False)])
def test_a_unit_with_fewer_weapons_than_models_gets_a_notice(weapons, told):
    notices = read_army(f"Men [5] Q4+ D4+ | 100pts\n{weapons}").notices
    assert any("Men has 5 models but only 1 weapon" in notice for notice in notices) == told
