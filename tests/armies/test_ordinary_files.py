"""An ordinary file is neither refused nor misread in silence."""

import json

import pytest
from msgspec.structs import replace

from wartable import ArmyError, load_army
from wartable.armies.loading import bundled, read_army
from wartable.files.decoding import decode
from wartable.packs import read_pack, ruleset_of, with_packs

LIST = '++ Band (v3.5.3) [AOF 100pts] ++\n\nArchers [5] Q4+ D4+ | 100pts | Scout\n5x Bow (24", A1), 5x Knife (A1)\n'
OURS = (
    'rules = "age-of-fantasy"\nlimit = 2000\n'
    '[[unit]]\nname = "Reed Chief"\nquality = 4\ndefense = 4\nspecial = ["Hero", "Tough(3)"]\n'
    '[[unit.weapons]]\nname = "Gaff"\n'
    '[[unit]]\nname = "Eels"\nquality = 5\ndefense = 5\n'
    '[[unit.weapons]]\nname = "Teeth"\n'
)
GAFF = {"name": "Gaff", "count": 2, "range": 12, "attacks": 2, "specialRules": [{"name": "AP", "rating": 1}]}
CHIEF = {"id": 7, "name": "Chief", "size": 1, "quality": 4, "defense": 4, "cost": 1050, "bases": {"round": 32}}
BOOK = {"uid": "fen", "gameSystemId": 4, "units": [CHIEF | {"weapons": [GAFF]}], "upgradePackages": []}
PACK = 'rules = "age-of-fantasy"\n'


def roster(game, **cells):
    characteristics = [{"name": name, "$text": text} for name, text in cells.items()]
    unit = {
        "name": "Mire Chief",
        "number": "01",
        "costs": [{"name": "pts", "value": "1,050"}],
        "profiles": [{"name": "Mire Chief", "typeName": "Unit", "characteristics": characteristics}],
    }
    return json.dumps({"roster": {"gameSystemName": game, "forces": [{"selections": [unit]}]}})


def with_numbers(tree, written):
    if isinstance(tree, dict):
        return {key: with_numbers(value, written) for key, value in tree.items()}
    if isinstance(tree, list):
        return [with_numbers(item, written) for item in tree]
    return written(tree) if isinstance(tree, int) else tree


@pytest.mark.parametrize("written", [str, "{:02}".format, " {} ".format, "{:,}".format, "{}.0".format, float])
def test_any_number_in_a_book_may_be_a_string(written):
    army = read_army(json.dumps(with_numbers(BOOK, written)))
    [chief] = read_army(json.dumps(BOOK)).units
    assert [replace(unit, bought=chief.bought) for unit in army.units] == [chief]  # An id is kept as it is written.
    assert (army.points, army.units[0].weapons[0].count) == (1050, 2)


def test_any_number_in_a_roster_may_be_a_string_or_have_a_point():
    army = read_army(roster("Age of Sigmar", Move=6.0, Wounds="05", Bravery=8, Save=4.0))
    chief = army.units[0]
    assert (army.points, chief.move, chief.wounds, chief.bravery, chief.save) == (1050, "6", 5, 8, "4")


@pytest.mark.parametrize(
    "game", ["Warhammer Age of Sigmar: Warcry", "Age of Sigmar Underworlds", "Warhammer 40,000", "Kill Team (2021)"]
)
def test_a_roster_of_another_game_is_refused_by_name(game):
    with pytest.raises(ArmyError) as caught:
        read_army(roster(game, Move=4, Wounds=20, Save=4))
    assert f"is for {game}" in str(caught.value)


def test_a_roster_of_an_unknown_game_is_told_by_its_profiles():
    with pytest.raises(ArmyError, match="another game"):
        read_army(roster("Age of Sigmar: Pit Fights", Move=4, Toughness=5, Wounds=20))


@pytest.mark.parametrize(
    "text",
    [
        "Mire host 300/1000 pts\n\nGeneral's Regiment\nMire Chief (120)\n",
        "Mire Chief (120)\nCreated with Warhammer Age of Sigmar: The App",
        "Allegiance: Mire Clans\nLeaders\nMire Chief (120)",
        "++ Pitched Battle (Mire Clans) [1,990pts] ++\nMire Chief [120pts]\nCreated with BattleScribe",
    ],
)
def test_an_export_without_profiles_says_which_one_to_make(text):
    with pytest.raises(ArmyError, match=r"no profiles.*\.rosz"):
        read_army(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Scout\n", "Scout "),
        ("Scout\n", "Scout"),
        ("Scout\n", "Scout | "),
        ("A1), ", "A1) "),
        ("A1), ", "A1); "),
        ("++\n\n", "++ "),
        ("100pts | Scout", "100pts Scout"),
    ],
)
def test_lines_that_ran_together_are_parted(old, new):
    assert read_army(LIST.replace(old, new)) == read_army(LIST)


def test_a_rating_is_parted_from_the_weapon_after_it():
    lord = read_army("Lord [1] Q3+ D3+ | 50pts | Hero, Tough(3) Sword (A3, AP(1)) Lance (A1)").units[0]
    assert [str(special) for special in lord.special] == ["Hero", "Tough(3)"]
    assert [weapon.name for weapon in lord.weapons] == ["Sword", "Lance"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LIST.replace("Scout\n5x ", "Scout "), "line 3: .*the rule Scout and then a weapon"),
        (LIST.strip() + " Spears [5] Q4+ D4+ | 50pts |", "line 4: two units have run together"),
        (LIST.replace("Scout", "Scout Spears [5] Q4+ D4+ | 50pts |"), "line 3: two units have run together"),
    ],
)
def test_lines_that_cannot_be_parted_are_refused_by_line(text, message):
    with pytest.raises(ArmyError, match=message):
        read_army(text)


@pytest.mark.parametrize("points", ["1.500", "1,500", "1 500", "1\u202f500", "1'500"])
def test_thousands_may_be_grouped(points):
    army = read_army(LIST.replace("100", points))
    assert (army.name, army.edition, army.points) == ("Band", "3.5", 1500)
    assert not any("add up" in notice for notice in army.notices)
    assert read_army(OURS.replace("2000", f'"{points}"')).limit == 1500
    assert read_army(OURS.replace("2000", points.replace("\u202f", " "))).limit == 1500


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Señores del Cañón", "Größe Jäger", "Épéistes à pied", "Dragón")),
        *((name, "cp1251") for name in ("Копейщики", "Эльфы и гномы", "Маг", "Огры", "Скелеты")),
        *((name, encoding) for name in ("弓兵", "Копейщики") for encoding in ("utf-8", "utf-16", "utf-16-le")),
    ],
)
def test_names_are_read_in_their_encoding_and_a_guess_is_owned_up_to(name, encoding):
    own_file = bundled()["highmark-1500"].read_text(encoding="utf-8").replace("Kestrel Knights", name)
    for text in (LIST.replace("Archers", name), own_file):
        army = read_army(text.encode(encoding))
        assert name in [unit.name for unit in army.units]
        assert any("guessed" in notice for notice in army.notices) == encoding.startswith("cp")
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "typed",
    [
        OURS.replace('["Hero", "Tough(3)"]', '"Hero, Tough(3)"'),
        OURS.replace('"Hero", "Tough(3)"', '"Hero, Tough(3)"'),
        OURS.replace('"Hero"', "\u2018Hero\u2019").replace('"Eels"', "«Eels»"),
        OURS.replace("[[unit]]", "[[Unit]]", 1),
        OURS.replace("[[unit]]", "[[UNITS]]", 1).replace("[[unit.weapons]]", "[[Unit.Weapons]]", 1),
        f'format = "1"\n{OURS}',
    ],
)
def test_our_own_format_reads_alike_however_it_was_typed(typed):
    assert read_army(typed) == read_army(OURS)


def test_curly_quotes_keep_the_apostrophe_inside_them():
    assert read_army(OURS.replace('"Eels"', "\u2018King\u2019s Eels\u2019")).units[1].name == "King\u2019s Eels"


def test_json_may_have_a_trailing_comma():
    text = json.dumps(BOOK | {"name": "Odd,]"})
    assert read_army(text.replace("}]", "},]").replace("[]}", "[],\n}")) == read_army(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"units": [{"name": "A"', "cut short"),
        ('{"units": [] "name": "A"}', "missing comma"),
        ("{“units”: []}", "straight double quotes"),
        ('{"units": [] // none\n}', "comments"),
        ('// My list\n{"units": []}', "comments"),
        ('<roster name="Hill & Dale"/>', "bare &"),
        ('<roster name="Hill"><forces>', "cut short"),
    ],
)
def test_broken_json_and_xml_get_their_real_cause(text, cause):
    with pytest.raises(ArmyError, match=cause):
        read_army(text)


def test_no_name_can_reverse_the_text_after_it():
    texts = (
        LIST.replace("Archers", "Mire \u202eChief"),
        OURS.replace("Reed Chief", "Mire \\u2067Chief"),
        json.dumps(BOOK).replace("Chief", "Mire \\u202eChief"),
        roster("Age of Sigmar", Wounds=5, Save=4).replace("Chief", "\\u202eChief"),
    )
    assert {read_army(text).units[0].name for text in texts} == {"Mire Chief"}


def test_a_pack_keeps_tables_of_any_letter_case_in_their_order():
    rules = '[[rule]]\nname = "A"\neffects = ["to-hit +1"]\n[[Rule]]\nname = "B"\nlike = "A"\n'
    rules += '[[rule]]\nname = "C"\nlike = "B"\n'
    prices = '[Unit-Prices]\n"Kestrel Knights" = 1\n[unit_prices]\n"Spear Guard" = 2\n'
    ruleset = ruleset_of(load_army("highmark-750", packs=[read_pack(PACK + rules + prices)]))
    assert [ruleset.rule(name).text for name in "ABC"] == ["+1 to hit."] * 3
    assert ruleset.unit_prices == {"kestrel knights": 1, "spear guard": 2}


def test_a_price_for_no_unit_gets_a_notice():
    pack = read_pack(f'{PACK}[unit-prices]\n"Kestrel Knigts" = 50')
    assert (
        "Kestrel Knigts, so its price is not used: did you mean Kestrel Knights?"
        in (load_army("highmark-750", packs=[pack]).notices[-1])
    )
    assert "No unit is called Kestrel Knigts" in with_packs(read_army(OURS), [pack]).notices[-1]
    assert not load_army("highmark-750", packs=[read_pack(pack.text.replace("Knigts", "Knights"))]).notices


@pytest.mark.parametrize(
    ("entry", "notice"),
    [
        ('name = "Keen"\ntext = "It hits at +1."', "Keen has text and no effect"),
        ('name = "Keen"\ntext = "It hits at +1."\neffects = []', "Keen has text and no effect"),
        ('name = "Fast"\ntext = "It moves twice as far."', "plays as before"),
    ],
)
def test_a_rule_with_text_and_no_effect_gets_a_notice(entry, notice):
    assert notice in load_army("highmark-750", packs=[read_pack(f"{PACK}[[rule]]\n{entry}")]).notices[0]


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("to hit +1", "to-hit +1"),
        ("+1 to hit", "to-hit +1"),
        ("if being shot and not from over 9: To Hit -1", "if being-shot and not from-over(9): to-hit -1"),
        ("piercing on six at least 4", "piercing-on-six at least 4"),
        ("to block ignores cover", "to-block ignores cover"),
        ("strikes first", "strikes-first"),
    ],
)
def test_effects_need_no_hyphens(typed, usual):
    packs = [read_pack(f'{PACK}[[rule]]\nname = "A"\neffects = ["{effect}"]') for effect in (typed, usual)]
    first, second = (ruleset_of(load_army("highmark-750", packs=[pack])).rule("A").text for pack in packs)
    assert first == second
