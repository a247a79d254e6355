"""Pricing everything at once. Most of these battles are made up from known prices, and so cost nothing."""

import json
import math
import threading
from functools import cache
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

import wartable
from tests.books.marsh import marsh_book, saved
from wartable import SaveError, SetupError, load_army
from wartable.analysis.balancing import Balancing, Fight, Scope
from wartable.analysis.balancing.catalogues import catalogue_of
from wartable.analysis.balancing.fitting import fit
from wartable.analysis.balancing.planning import duels_for
from wartable.analysis.balancing.searching import Appraiser, strongest
from wartable.analysis.balancing.stages import WIN_WEIGHT, Stage, cost
from wartable.armies.loading import read_army
from wartable.packs import read_pack, rules_under, settled, with_packs

WARLORD = Scope("warlord")
MARSH = Scope("age-of-fantasy", book=("marsh.json", json.dumps(marsh_book()).encode()))
PLANTED = {"Hero": 20, "Breath(Gas)": 40, "Flying, % extra": 50}
SHORT = {"battles": 12, "points": 150, "bots": ("drill", "drill"), "seed": 1}


def listed(scope):
    return {item.name: item.listed for item in catalogue_of(scope).items}


def made_up(worth, count=1500, unused=()):
    """Battles between random pairs of designs, whose margins follow from the `worth` of each, with some noise."""
    random = Random(1)
    used = tuple(item.rule for item in catalogue_of(WARLORD).items if item.rule not in unused)
    fights = []
    for number in range(1, count + 1):
        pair = random.sample(designs(), 2)
        copies = [max(1, round(random.uniform(250, 350) / worth(design))) for design in pair]
        lead = math.log(copies[0] * worth(pair[0]) / (copies[1] * worth(pair[1])))
        left = (math.tanh(2 * lead) + random.gauss(0, 0.15)) / (1 - WIN_WEIGHT)
        fights.append(Fight(number, ({pair[0]: copies[0]}, {pair[1]: copies[1]}), (0, 0), 0.5, (left, 0), used))
    return fights


@cache
def designs():
    random = Random(1)
    return [catalogue_of(WARLORD).draw(random) for _ in range(400)]


def worth_at(prices):
    return cache(lambda design: cost(catalogue_of(WARLORD), {design: 1}, listed(WARLORD) | prices))


def test_wrong_prices_are_found_and_the_intervals_cover_the_true_ones():
    catalogue = catalogue_of(WARLORD)
    found = fit(catalogue, made_up(worth_at(PLANTED)))
    true = listed(WARLORD) | PLANTED
    scale = cost(catalogue, catalogue.typical, listed(WARLORD)) / cost(catalogue, catalogue.typical, true)
    ranges = {item.name: (low, high) for item, low, high in zip(catalogue.items, found.low, found.high, strict=True)}
    for name, price in PLANTED.items():
        assert not ranges[name][0] <= listed(WARLORD)[name] <= ranges[name][1]
        assert found.whole[name] == pytest.approx(price, rel=0.15)
    covered = [low <= true[name] * (1 if "%" in name else scale) <= high for name, (low, high) in ranges.items()]
    assert sum(covered) >= 0.88 * len(covered)
    assert found.slope == pytest.approx(2, rel=0.1)


def test_luck_that_is_allowed_for_narrows_the_intervals():
    catalogue = catalogue_of(WARLORD)
    random = Random(2)
    fights = [replace(fight, luck=random.gauss(0, 0.5)) for fight in made_up(worth_at({}), 300)]
    lucky = [replace(fight, left=(fight.left[0] + fight.luck, 0)) for fight in fights]
    known, unknown = (fit(catalogue, each) for each in (lucky, [replace(fight, luck=0) for fight in lucky]))
    assert sum(known.high - known.fair) < 0.7 * sum(unknown.high - unknown.fair)


def test_duels_are_planned_around_the_price_that_looks_wrong():
    catalogue = catalogue_of(WARLORD)
    stage = Balancing(WARLORD, seed=1)._opening
    sure = fit(catalogue, made_up(worth_at({}), 300)).belief
    place = list(listed(WARLORD)).index("Fighting, hero")

    def duels_about_it(errors):
        prices = np.array(list(listed(WARLORD).values()), dtype=float)
        prices[place] += errors * sure.covariance[place, place] ** 0.5
        duels = duels_for(catalogue, stage, sure._replace(prices=prices), 30, Random(1))
        return sum(len({catalogue.bill(design).get(("Fighting, hero",)) for design in duel}) > 1 for duel in duels)

    assert duels_about_it(3) > duels_about_it(0)


def test_units_of_very_unlike_cost_meet_if_there_are_no_others(monkeypatch):
    monkeypatch.setattr("wartable.analysis.balancing.planning.WIDEST", 1.001)
    duels = duels_for(catalogue_of(MARSH), Balancing(MARSH, seed=1)._opening, None, 10, Random(1))
    assert [one != another for one, another in duels] == [True] * 10


def test_a_spell_that_is_never_cast_keeps_its_price():
    catalogue = catalogue_of(WARLORD)
    found = fit(catalogue, made_up(worth_at({"Teleportation": 0}), 500, unused=["Teleportation"]))
    assert [item.name for item, unused in zip(catalogue.items, found.unused, strict=True) if unused] == [
        "Teleportation"
    ]
    assert found.whole["Teleportation"] == listed(WARLORD)["Teleportation"]


def test_the_search_finds_two_things_that_are_worth_more_together():
    catalogue = catalogue_of(WARLORD)

    def is_the_trick(design):
        return {("Bow",), ("Horse",)} <= catalogue.bill(design).keys()

    plain = worth_at({})
    fights = made_up(lambda design: plain(design) * (2 if is_the_trick(design) else 1))
    found = fit(catalogue, fights)
    best = strongest(catalogue, Appraiser(catalogue, fights, found), found.whole, 300, 3, Random(1))
    assert is_the_trick(best[0])
    assert len(set(best)) == 3


@pytest.mark.parametrize("scope", [WARLORD, Scope("merlin-rouge"), MARSH], ids=lambda scope: scope.rules)
def test_a_pack_charges_what_the_fit_takes_its_prices_to_be(scope):
    catalogue = catalogue_of(scope)
    random = Random(1)
    prices = {name: price + random.randint(1, 3) if price >= 0 else -1 for name, price in listed(scope).items()}
    pack = catalogue.pack(prices)
    assert read_pack(pack.text).notices == ()
    for _ in range(60):
        lineup = {catalogue.draw(random): 1}
        assert catalogue.army("Plain", lineup).points == cost(catalogue, lineup, listed(scope))
        assert catalogue.army("Repriced", lineup, [pack]).points == pytest.approx(
            cost(catalogue, lineup, prices), abs=0.5
        )


@pytest.mark.long
@pytest.mark.parametrize("rules", ["warlord", "merlin-rouge"])
def test_every_item_is_tried_in_time(rules):
    catalogue = catalogue_of(Scope(rules))
    random = Random(2)
    drawn = [catalogue.draw(random) for _ in range(1500)]
    tried = {
        name for design in (*drawn, *catalogue.support(drawn, None)) for term in catalogue.bill(design) for name in term
    }
    assert set(listed(Scope(rules))) - tried <= {"Summonable, lone figure"}


@pytest.mark.long
@pytest.mark.parametrize("names", [("pale-court", "storm-clans"), ("grave-wardens", "sky-court")])
def test_a_price_that_is_raised_and_put_back_leaves_play_as_it_was(names):
    armies = [load_army(name) for name in names]
    scope = Scope(armies[0].rules)
    raised = catalogue_of(scope).pack({name: price + 1 for name, price in listed(scope).items()})
    packs = [raised, catalogue_of(replace(scope, packs=(raised,))).pack(listed(scope))]
    plain = wartable.simulate(*armies, battles=2, seed=1)
    repriced = wartable.simulate(*(with_packs(army, packs) for army in armies), battles=2, seed=1)
    assert (repriced.fired, repriced.units) == (plain.fired, plain.units)


def test_a_house_rule_is_priced_too():
    pack = read_pack('rules = "warlord"\n[[rule]]\nname = "Keen"\nprice = 3\neffects = ["to-hit +1"]')
    catalogue = catalogue_of(Scope("warlord", (pack,)))
    random = Random(1)
    assert any(("Keen",) in catalogue.bill(catalogue.draw(random)) for _ in range(100))
    assert rules_under("warlord", [pack, catalogue.pack({"Keen": 7})]).rule("Keen").price == 7


def test_a_books_new_price_leaves_its_upgrades_to_be_paid_for():
    army = read_army(saved(("Cutters", ["paint/Woad"])), books=dict([MARSH.book]))
    pack = catalogue_of(MARSH).pack({"Cutters": listed(MARSH)["Cutters"] + 20})
    assert army.points > listed(MARSH)["Cutters"]
    assert settled([with_packs(army, [pack])]).armies[0].points == army.points + 20
    assert with_packs(with_packs(army, [pack]), []).points == army.points


@pytest.mark.long
def test_a_run_that_was_stopped_goes_on_to_the_same_result(tmp_path, monkeypatch):
    whole = wartable.balance("warlord", **SHORT)
    assert (whole.battles, whole.round, whole.rounds) == (12, 2, 2)
    assert [build.name for build in whole.builds if build.before]
    assert all(read_army(build.army).units for build in whole.builds)

    file = tmp_path / "run.battles"

    def press(outcome):
        if outcome.number == 7:
            raise KeyboardInterrupt

    assert Balancing(WARLORD, keep=file, **SHORT).run(watch=press).battles == 7
    file.write_bytes(file.read_bytes()[:-20])  # as if the power had failed
    fought = []
    fight = Stage.fight
    monkeypatch.setattr(Stage, "fight", lambda stage, number: fought.append(number) or fight(stage, number))
    assert wartable.balance("warlord", keep=file, **SHORT | {"seed": None}) == whole
    assert fought == [7, 8, 9, 10, 11, 12]

    before = file.read_bytes()
    with pytest.raises(SaveError, match="other settings"):
        wartable.balance("warlord", keep=file, **SHORT | {"points": 200})
    assert file.read_bytes() == before


def test_a_file_of_something_else_is_left_alone(tmp_path):
    (file := tmp_path / "notes.txt").write_text("My army")
    with pytest.raises(SaveError, match="does not hold the battles"):
        Balancing(WARLORD, keep=file)
    assert file.read_text() == "My army"


@pytest.mark.long
def test_a_suspect_is_tried_at_the_old_prices_and_the_new():
    host = load_army("frost-host")
    found = wartable.balance("warlord", suspects=[replace(host, units=host.units[3:4])], **SHORT | {"battles": 20})
    (raiders,) = [build for build in found.builds if build.name.endswith("Morale 4, Shield, Thrown")]
    assert raiders.before
    assert raiders.after


@pytest.mark.parametrize(
    ("scope", "settings", "cause"),
    [
        (Scope("index-card"), {}, "no points to balance"),
        (replace(MARSH, rules="warlord"), {}, "has no army books"),
        (WARLORD, {"points": 5}, "from 150 to"),
        (WARLORD, {"battles": 0}, "from 1 to"),
        (WARLORD, {"bots": ("drill", "random")}, "same bot"),
        (WARLORD, {"scenario": "picnic"}, "no scenario called picnic"),
    ],
)
def test_what_cannot_be_balanced_is_refused(scope, settings, cause):
    with pytest.raises(SetupError, match=cause):
        Balancing(scope, **settings)


@pytest.mark.long
def test_a_book_gives_the_same_prices_in_other_processes():
    settings = {"points": 600, "bots": ("drill", "drill"), "seed": 1}
    alone = Balancing(MARSH, 24, **settings).run()
    assert alone.battles == 24
    assert {each.name for each in (*alone.prices, *alone.unpriced)} == set(listed(MARSH))
    assert Balancing(MARSH, 24, **settings).run(jobs=2, stop=threading.Event()) == alone
