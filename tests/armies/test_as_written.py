"""An army is what its player wrote, whatever packs are laid over it."""

import json
import textwrap

import pytest

from wartable import ArmyError, Battle, load_army
from wartable.armies.loading import bundled, bundled_army, read_army
from wartable.armies.writing import as_toml
from wartable.battles import saves
from wartable.cli.army import convert
from wartable.packs import read_pack, settled, with_packs
from wartable.packs.examples import examples
from wartable.rulesets import all_rulesets

IMPORT = 'Archers [5] Q4+ D4+ | 100pts | 2x Moonlit(2), Scout\n5x Knife (A1), 5x Bow (24", A1, Barbed(1))'
WRITTEN_LATER = """
[[rule]]
name = "Moonlit"
effects = ["to-hit +X"]
[[rule]]
name = "Barbed"
effects = ["armour-piercing +X"]
"""


def pack(text, rules="age-of-fantasy"):
    return read_pack(f'rules = "{rules}"\n{text}')


def names(specials):
    return [str(special) for special in specials]


@pytest.mark.parametrize("name", ["highmark-750", "dawn-crusade", "kings-muster", "frost-host"])
def test_a_packs_prices_are_used_and_never_written(name):
    plain = bundled_army(name)
    first = plain.units[0]
    priced = with_packs(plain, [pack(f'[unit-prices]\n"{first.name}" = 7', plain.rules)])
    for army in (priced, settled([priced, plain]).armies[1]):
        assert army.units[0].points == 7 * first.models
        assert as_toml(army) == as_toml(plain)
        assert with_packs(army, []) == plain


def test_converting_under_a_pack_writes_the_armys_own_prices(tmp_path):
    prices = tmp_path / "prices.toml"
    prices.write_text(pack('[unit-prices]\n"Kestrel Knights" = 1').text, encoding="utf-8")
    convert("highmark-750", tmp_path / "out.toml", packs=[prices])
    assert load_army(tmp_path / "out.toml") == bundled_army("highmark-750")


def test_a_rules_house_price_is_never_written():
    plain = read_army('rules = "merlin-rouge"\n[[unit]]\nname = "A"\nprofile = "Levy"\nmodels = 8\nspecial = "Agile"')
    priced = with_packs(plain, [pack("[prices]\nAgile = 30", "merlin-rouge")])
    assert priced.points > plain.points
    assert read_army(as_toml(priced)) == plain


def test_a_rule_written_later_reaches_an_import_with_its_rating_and_its_place():
    kept = as_toml(read_army(IMPORT))
    assert read_army(kept).unmodelled == ["Barbed", "Moonlit"]
    army = read_army(kept, packs=[pack(WRITTEN_LATER)])
    archers = army.units[0]
    assert (names(archers.special), archers.unmodelled) == (["Scout", "2x Moonlit(2)"], ())
    assert [names(weapon.special) for weapon in archers.weapons] == [[], ["Barbed(1)"]]
    assert as_toml(army) == kept


def test_a_rule_written_later_reaches_an_import_from_json():
    bow = {"name": "Bow", "attacks": 1, "range": 24, "specialRules": [{"name": "Barbed", "rating": "2"}]}
    unit = {"id": "a", "name": "Archer", "quality": 4, "defense": 4, "weapons": [bow]}
    army = read_army(as_toml(read_army(json.dumps({"units": [unit]}))), packs=[pack(WRITTEN_LATER)])
    assert names(army.units[0].weapons[0].special) == ["Barbed(2)"]


def test_a_rule_written_later_reaches_a_name_that_was_kept_alone():
    kept = 'rules = "age-of-fantasy"\n[[unit]]\nname = "A"\nquality = 4\ndefense = 4\nunmodelled = ["Keen", "Moonlit"]'
    army = read_army(kept, packs=[pack(f'{WRITTEN_LATER}[[rule]]\nname = "Keen"\neffects = ["to-hit +1"]')])
    assert (names(army.units[0].special), army.unmodelled) == (["Keen"], ["Moonlit"])
    assert "A: Moonlit needs a rating: write it like Moonlit(3)." in army.notices


def test_a_save_remembers_what_was_set_aside():
    army = read_army(IMPORT, packs=[pack("[unit-prices]\nArchers = 1")])
    save = saves.encode(Battle(army, army, seats=("human", "human")).to_save())
    assert as_toml(Battle.from_save(saves.decode(save, "")).state.setup.armies["red"]) == as_toml(read_army(IMPORT))


@pytest.mark.parametrize(
    ("rules", "unit", "spell"),
    [
        ("age-of-fantasy", 'quality = 4\ndefense = 4\nspecial = "Caster(2)"', "cost = 1\nhits = 2"),
        ("merlin-rouge", 'profile = "Lord"\nspecial = "Magical(2)"', "d3_hits = [1, 1, 1]"),
        ("warlord", "fighting = 2\narmor = 1\nmorale = 3", 'effects = ["to-hit +1"]'),
    ],
)
def test_an_army_opens_without_the_pack_that_gave_its_spell(rules, unit, spell):
    sleet = pack(f'[[spell]]\nname = "Sleet"\n{spell}', rules)
    army = read_army(f'rules = "{rules}"\n[[unit]]\nname = "Mage"\nspells = ["Sleet"]\n{unit}', packs=[sleet])
    for bare in (with_packs(army, []), read_army(as_toml(army))):
        assert (bare.units[0].spells, bare.unmodelled) == ((), ["Sleet"])
        assert with_packs(bare, [sleet]).units[0].spells == ("Sleet",)


def test_an_armys_own_spell_waits_for_the_rule_that_it_grants():
    text = 'rules = "age-of-fantasy"\n[[unit]]\nname = "Mage"\nquality = 4\ndefense = 4\nspells = ["Glow"]\n'
    text += '[[spell]]\nname = "Glow"\ncost = 1\nfriendly = true\ngrants = "Moonlit(1)"'
    army = read_army(text, packs=[pack(WRITTEN_LATER)])
    bare = read_army(as_toml(army))
    assert (bare.spells, bare.unmodelled) == ((), ["Glow"])
    assert as_toml(bare) == as_toml(army)


def test_a_slip_is_still_an_error():
    with pytest.raises(ArmyError, match="did you mean Scout"):
        read_army(as_toml(read_army(IMPORT)).replace("Scout", "Scuot"))


def test_a_forgiving_reading_sets_aside_nothing_that_is_known():
    for name in bundled():
        assert read_army(as_toml(load_army(name)), forgiving=True).units == load_army(name).units


def test_an_import_keeps_its_assumptions():
    army = read_army(f"{IMPORT}\nCannon [1] Q4+ D4+ | 50pts |")
    assert "Cannon has no weapons." in army.notices
    assert read_army(as_toml(army)) == army


def test_assumptions_that_were_kept_as_comments_are_read():
    notices = (
        "Cannon has no weapons.",
        f"Guard: it is taken to carry {', '.join(['2x Half-pike'] * 20)}.",
        "So be it.",
    )
    comments = "".join(f"# {line}\n" for notice in notices for line in textwrap.wrap(notice, 116))
    assert read_army(comments + as_toml(bundled_army("highmark-750"))).assumptions == notices


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_the_examples_of_house_rules_work_alone_and_together(ruleset):
    army = next(army for army in map(bundled_army, bundled()) if army.rules == ruleset.name)
    texts = [example.text for example in examples(ruleset, army)]
    assert len(texts) >= 5
    for text in (*texts, "\n".join(texts)):
        assert not pack(text, ruleset.name).notices
