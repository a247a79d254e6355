"""The grammar by which a book's spells are read."""

import json
from contextlib import suppress

import pytest

from tests.rulesets.age_of_fantasy.spellbook import ENEMY, FRIEND, ONCE, reading
from wartable import ArmyError
from wartable.armies.loading import read_army
from wartable.armies.report import report
from wartable.armies.writing import as_table, as_toml
from wartable.cli import main

MOVES = 'must take a Morale test; if it fails, you may move it up to 5" in a straight line.'


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        (f"{ENEMY} takes 5 hits.", {"hits": 5}),
        (f"{ENEMY} take five hits with AP(1), Shred and Bane", {"hits": 5, "special": ["AP(1)", "Shred", "Bane"]}),
        (f"{ENEMY} takes a hit with Surge.", {"hits": 1, "special": ["Surge"], "rolls_for_sixes": True}),
        ("PICK UP TO 3 ENEMY UNITS WITHIN 15\u201d WHICH TAKE 7 HITS EACH", {"targets": 3, "hits": 7}),
        ("Target 2 enemy units within 15 inches take 1 hit each.", {"targets": 2, "hits": 1}),
        (
            "Pick one enemy model within 15'' in line of sight,\r\nwhich takes 5 hits. "
            "This effect is resolved as if the target was a unit of [1].",
            {"hits": 5, "single": True},
        ),
        (f"{ENEMY} {MOVES}", {"forces": "move", "amount": 5, "tests_morale": True}),
        (
            f"{ENEMY} {MOVES} Units may only be moved once per round in this way.",
            {"forces": "move", "amount": 5, "tests_morale": True, "once_a_round": True},
        ),
        (f"{ENEMY} loses 3 spell tokens.", {"forces": "drain", "amount": 3}),
        (f"{ENEMY} must immediately take a Dangerous Terrain test.", {"forces": "danger"}),
        ('Pick one friendly model within 15", which removes D3 wounds.', {"friendly": True, "heals": True}),
    ],
)
def test_an_effect_is_read(words, fields):
    assert as_table(reading(words)) == {"name": "Hex", "cost": 1, "range": 15} | fields


@pytest.mark.parametrize(
    ("words", "rule", "is_mark"),
    [
        (f"gets Stealth {ONCE}", "Stealth", False),
        (f"get Shred on their weapons when shooting {ONCE}", "Shred when Shooting", False),
        (f"friendly units gets Bane on their weapons when attacking against {ONCE}", "Bane", True),
        (f"friendly units Indirect on their weapons against {ONCE}", "Indirect", True),
        (f"gets \u22121 to Morale Test rolls {ONCE}", "Dismayed", False),
        (f"gets -2 to Defense rolls {ONCE}", "Enchantment(-2 to block)", False),
        (f"gets -1 to hit rolls in melee {ONCE}", "Enchantment(-1 to hit in melee)", False),
        (f"loses AP(1) on its weapons when shooting {ONCE}", "Enchantment(-1 AP when shooting)", False),
        (f'friendly units get +3" range when shooting against {ONCE}', "Enchantment(+3 in of range)", True),
        (
            f'moves -1" on Advance and -3" when using Rush/Charge {ONCE}',
            "Enchantment(-1 in to Advance and -3 in to Rush or Charge)",
            False,
        ),
        ("gets +1 to hit rolls next time it shoots.", "Guided when Shooting", False),
    ],
)
def test_a_grant_is_read(words, rule, is_mark):
    spell = reading(f"{ENEMY} {words}")
    assert (str(spell.grants), spell.marks) == (rule, is_mark)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ('Pick up to two friendly units within 12", which', "does not pick"),
        (f"{ENEMY} takes 2 hits. Then the caster explodes.", "Then the caster explodes"),
        (f"{ENEMY} takes 2 hits. This effect is resolved twice.", "resolved twice"),
        (f"{ENEMY} takes 2 hits with Moonfire.", "does not play: Moonfire"),
        (f"{ENEMY} takes 2 hits if it is in cover.", "if it is in cover"),
        (f"{ENEMY} takes D3 hits.", "D3 hits"),
        (f"{ENEMY} gets -1 to morale test rolls in melee {ONCE}", "not a modifier that is played"),
        (f"{ENEMY} gets -1 to morale tests and Slow {ONCE}", "does not play"),
        (f"{ENEMY} friendly units get Surge {ONCE}", "does not know"),
        (f"{ENEMY} friendly units get Fear(2) against {ONCE}", "cannot be lent"),
        (f"{ENEMY} must take a morale test. If failed, it is destroyed.", "it is destroyed"),
        (f"{FRIEND} gets Stealth until the end of the round.", "until the end"),
        (f"{FRIEND} gets Stealth once (for the whole battle).", "whole battle"),
        (f"{FRIEND} gets Stealth next time it is charged.", "is charged"),
        (f"{FRIEND} gets Tough(3) {ONCE}", "not used up"),
        (f"{FRIEND} takes 2 hits.", "cannot be friendly"),
        (f'Pick one friendly model within 6", which gets Fast {ONCE}', "one model"),
        ('Pick up to 9 enemy units within 6", which take 1 hit each.', "from 1 to 6"),
        ('Pick one enemy unit within 6" of a marker, which takes 2 hits.', "of a marker"),
        ("", "does not pick"),
    ],
)
def test_words_that_are_not_understood_are_never_passed_over(words, why):
    assert why in reading(words)


def test_only_from_3_6_does_a_spell_have_to_ask_for_sight():
    asking = 'Pick 1 enemy unit within 9" in line of sight, which takes 1 hit.'
    plain = f"{ENEMY} takes 1 hit."
    needs = [reading(words, edition).needs_sight for edition in ("3.5", "3.6") for words in (asking, plain)]
    assert needs == [True, True, True, False]


SEER = {"id": "a", "name": "Reed Witch", "size": 1, "quality": 4, "defense": 4, "cost": 50}
SPELLS = [
    ("Bog Light", 'Pick 1 enemy unit within 15" in line of sight, which takes 5 hits.'),
    ("Bog Light", f"{FRIEND} gets AP(+2) on its weapons in melee {ONCE}"),
    ("Undertow", f"{ENEMY} {MOVES}"),
    ("Drizzle", "It rains."),
]
BOOK = {
    "uid": "reeds",
    "name": "Reed Folk",
    "versionString": "3.6.0",
    "upgradePackages": [],
    "units": [SEER | {"rules": [{"name": "Caster", "rating": 2}], "weapons": [{"name": "Pole", "attacks": 1}]}],
    "spells": [{"name": name, "threshold": 2, "effect": effect} for name, effect in SPELLS],
}


def test_army_check_gives_the_edition_and_the_spells_that_are_read_or_not(tmp_path, capsys):
    (file := tmp_path / "book.json").write_text(json.dumps(BOOK))
    with suppress(SystemExit):
        main(["army", "check", str(file), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert found["edition"] == "3.6"
    assert (found["spells"], found["unread_spells"]) == (["Bog Light", "Bog Light (2)", "Undertow"], ["Drizzle"])
    with suppress(SystemExit):
        main(["army", "check", str(file)])
    text = "".join(capsys.readouterr())
    assert all(each in text for each in ("Edition: 3.6", "Spells: Bog Light,", "cannot be cast: Drizzle"))


def test_spells_survive_being_written_as_an_army_file():
    army = read_army(json.dumps(BOOK))
    again = read_army(as_toml(army))
    assert (again.spells, again.unread_spells) == (army.spells, ("Drizzle",))


def test_a_spell_that_an_earlier_edition_cannot_play_is_named():
    mire = {"name": "Mire", "threshold": 1, "effect": f"{ENEMY} counts as being in Difficult Terrain {ONCE}"}
    army = read_army(json.dumps(BOOK | {"spells": [mire]}))
    assert report(army, {"edition": "3.4"}).unread_spells == ("Mire",)


def test_a_book_of_too_many_spells_is_refused():
    with pytest.raises(ArmyError, match="the most is 200"):
        read_army(json.dumps(BOOK | {"spells": BOOK["spells"] * 51}))
