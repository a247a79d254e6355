import pytest

from wartable import load_army
from wartable.analysis.comparison import Comparing
from wartable.analysis.pricing import pack_line
from wartable.analysis.studies import match_of
from wartable.armies.loading import read_army
from wartable.packs import read_pack, with_packs

TOADS = read_army("""rules = "warlord"
name = "Toads"
limit = 490
[[unit]]
name = "Toad"
models = 11
fighting = 1
armor = 2
morale = 4
""")


def fantasy(special="", weapon=""):
    return read_army(f"Band [5] Q4+ D4+ | 100pts | {special}\n5x Club (A1{weapon})")


def with_pack(army, text, refit=True):
    pack = read_pack(f'rules = "{army.rules}"\nname = "Ours"\n{text}')
    return Comparing.pack(match_of(army, army), pack, 2, refit).cautions


def with_option(army, name, *values, refit=True):
    return Comparing.option(match_of(army, army), name, values, 2, refit).cautions


def test_a_rule_that_no_unit_has_cannot_show_anything():
    changed = '[[rule]]\nname = "Furious"\neffects = ["to-hit +1"]'
    assert with_pack(fantasy(), changed) == (
        "This comparison cannot show anything: no unit in either army has Furious.",
    )
    assert "has Keen" in with_pack(fantasy(), changed.replace("Furious", "Keen"))[0]
    assert with_pack(fantasy("Furious"), changed) == ()


def test_an_option_that_cannot_bear_on_these_armies():
    assert "about Blast, which no unit" in with_option(fantasy(), "blast-cap", "total", "per-hit")[0]
    assert with_option(fantasy(weapon=", Blast(3)"), "blast-cap", "total", "per-hit") == ()
    assert "bears on army lists" in with_option(fantasy(), "force-org", "on", "off")[0]
    assert with_option(fantasy(), "edition", "classic", "3.5") == ()
    assert with_option(TOADS, "strict-command", "on", "off") == ()


@pytest.mark.parametrize(("missile", "warnings"), [("false", 1), ("true", 0)])
def test_a_rehearsal_finds_an_idle_option_that_names_no_rule(missile, warnings, monkeypatch):
    monkeypatch.setattr("wartable.analysis.comparison.REHEARSAL_SECONDS", 3600)  # the first battle may have to compile
    army = read_army(f'rules = "index-card"\n[[unit]]\nname = "Men"\nmodels = 2\nmissile = {missile}')
    match = match_of(army, army, ("drill", "drill"), seed=1)
    study = Comparing.option(match, "missile-range", ("unlimited", "2"), 200)
    assert (study.cautions, study.needs_rehearsal) == ((), True)
    found = study.rehearse()
    assert len(found) == warnings
    assert all("may show nothing: in 5 trial battles" in caution for caution in found)


def test_the_terms_of_a_comparison_leave_out_what_it_varies():
    match = match_of(fantasy(), fantasy(), options={"force-org": "off"})
    terms = Comparing.option(match, "blast-cap", ("total", "per-hit"), 2).terms
    assert (terms.edition, terms.options) == ("classic", {"force-org": "off"})
    assert Comparing.option(match, "edition", ("classic", "3.5"), 2).terms.edition == ""


def test_two_names_for_one_value_are_the_same_variant():
    assert "the two variants are the same" in with_option(fantasy(), "edition", "as-listed", "classic")[0]
    assert "the two variants are the same" in with_pack(TOADS, "")[0]


def test_an_option_that_changes_only_how_a_price_adds_up():
    (caution,) = with_option(load_army("sky-court"), "flying-doubles", "total", "stats", refit=False)
    assert caution.startswith("Only prices change")


def test_prices_that_put_an_army_that_is_not_refitted_over_its_limit():
    prices, illegal = with_pack(TOADS, "[unit-prices]\nToad = 64", refit=False)
    assert prices.startswith("Only prices change")
    assert illegal.startswith("Toads is no longer legal “with Ours”")
    assert "704" in illegal
    assert "490" in illegal


@pytest.mark.parametrize("points", [135, 136.4, 7])
def test_a_price_copied_into_a_pack_is_what_the_unit_then_costs(points):
    army = load_army("highmark-750")
    unit = army.unit("Spear Guard").profile
    pack = read_pack(f'rules = "{army.rules}"\n[unit-prices]\n{pack_line(unit, points)}')
    assert unit.models > 1
    assert with_packs(army, [pack]).unit(unit.name).profile.points == round(points)
