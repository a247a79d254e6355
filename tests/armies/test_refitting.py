"""An army that is refitted to other prices, or another limit, stays legal and stays itself."""

import pytest

from wartable import ArmyError, load_army
from wartable.analysis.comparison import Comparing
from wartable.analysis.simulation import Simulating
from wartable.analysis.studies import match_of
from wartable.armies.loading import read_army
from wartable.armies.refitting import refit
from wartable.armies.report import report
from wartable.armies.workshop import spent
from wartable.armies.writing import as_toml
from wartable.packs import read_pack, with_packs
from wartable.reports import sheets

TOADS = """
rules = "warlord"
name = "Toads"
limit = 100
[[unit]]
name = "Toad"
models = 10
fighting = 1
armor = 2
morale = 4
"""


def prices(rules, text):
    return read_pack(f'rules = "{rules}"\nname = "Ours"\n[unit-prices]\n{text}')


def toads(each=None):
    """They cost 10 points each, unless a second pack says otherwise."""
    usual = read_pack('rules = "warlord"\nname = "Usual"\n[unit-prices]\nToad = 10')
    return read_army(TOADS, packs=[usual, *([prices("warlord", f"Toad = {each}")] if each else [])])


@pytest.mark.parametrize("name", ["highmark-1500", "barrow-legion", "barons-retinue", "storm-clans", "dragon-lords"])
@pytest.mark.parametrize("share", [0.5, 0.8, 1.3])
def test_it_comes_near_the_limit_and_is_legal_as_a_file(name, share):
    army = load_army(name)
    limit = round(share * spent(army))
    made = refit(army, limit)
    again = read_army(as_toml(made.army))
    assert 0.9 * limit <= spent(again) == spent(made.army) <= limit
    assert report(again, {}).problems == []
    assert again.units[0].name == army.units[0].name
    assert made.changes


def test_an_army_that_fits_is_left_alone():
    army = load_army("highmark-750")
    assert (refit(army, 750).army, refit(army, 750).changes) == (army, ())


def test_every_unit_gives_up_its_share():
    army = load_army("barrow-legion")
    smaller = refit(army, 850).army
    for before, after in zip(army.units, smaller.units, strict=True):
        assert 0.65 * before.models <= after.models <= before.models


@pytest.mark.parametrize(("each", "said"), [(20, "Toad: from 10 to 5 models."), (5, "Toad: from 10 to 20 models.")])
def test_it_says_what_new_prices_changed(each, said):
    assert refit(toads(each), 100).changes == (said,)


def test_a_unit_that_has_become_too_dear_for_force_organisation_is_cut():
    army = with_packs(load_army("highmark-750"), [prices("age-of-fantasy", '"Spear Guard" = 64')])
    made = refit(army, 750).army
    assert report(made, {}).problems == []
    assert made.unit("Spear Guard").profile.points == 64 * made.unit("Spear Guard").profile.models


def test_an_army_that_cannot_be_made_so_cheap_is_refused():
    with pytest.raises(ArmyError, match="cannot be cut to 5 points"):
        refit(toads(), 5)


def test_a_comparison_refits_the_variant_with_new_prices_and_says_so():
    study = Comparing.pack(match_of(toads(), toads(), ("drill", "drill")), prices("warlord", "Toad = 25"), 1)
    assert (study.match.red.models, study.second.red.models, study.cautions) == (10, 4, ())
    (passage,) = sheets.sheet(study.findings()).answers
    assert passage.title == "Toads would cost 250 points “with Ours”, so it is refitted to 100 of 100"
    assert passage.lines == ("Toad: from 10 to 4 models.",)


def test_a_comparison_that_changes_no_price_fields_the_armies_as_given():
    match = match_of(load_army("highmark-750"), load_army("gloamwood-750"))
    study = Comparing.option(match, "blast-cap", ("total", "per-hit"), 1)
    assert (study.second.red, study.second.blue, study.refits) == (match.red, match.blue, ())


def test_a_simulation_refits_an_army_unless_it_was_written_for_the_pack():
    pack = prices("warlord", "Swordsmen = 40")
    army = load_army("dragon-lords", packs=[pack])
    study = Simulating(match_of(army, army), 1, refit=True)
    assert study.match.red.points <= 500 < army.points == study.refits[0].cost
    written_for_it = read_army(as_toml(study.match.red), packs=[pack])
    assert Simulating(match_of(written_for_it, written_for_it), 1, refit=True).refits == ()
