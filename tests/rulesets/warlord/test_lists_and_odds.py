from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import wartable
from tests.rulesets.warlord.arena import creature, figure, hero, odds, warband, wizard
from wartable.armies.report import report

EXAMPLE = Path(__file__).parents[3] / "benchmarks/armies/warlord.toml"


def test_the_example_warband_costs_453():
    army = wartable.load_army(EXAMPLE)
    assert [profile.points for profile in army.units] == [112, 77, 56, 132, 76]
    assert not report(army, {}).problems


def test_a_price_is_itemised():
    [dragon] = report(warband(creature("Flying, Breath(Fire)", armor=5, morale=5, constitution=4)), {}).units
    assert [cost for _, cost in dragon.card.prices] == [8, 10, 10, 8, 20, 56]


@pytest.mark.parametrize(
    ("design", "options", "points"),
    [
        (figure(fighting=1, armor=1, morale=2), {}, 8),
        (figure("Bow", fighting=2, armor=2, missile=2, morale=3), {}, 18),
        (figure("Shield, Warhorse", fighting=4, armor=4), {}, 36),
        (creature(missile=4), {}, 40),
        (hero("Ferocious Mount(3)"), {}, 47),
        (wizard(armor=3), {}, 52),
        (wizard(armor=3), {"wizard-armor": "as-table"}, 46),
        (creature("Flying, Jump"), {"flying-doubles": "stats"}, 66),
    ],
)
def test_prices(design, options, points):
    assert report(warband(design), options).points == points


@pytest.mark.parametrize(
    ("design", "problem"),
    [
        (creature("Shield"), "only for figures and heroes"),
        (creature(constitution=0), "must have a constitution"),
        (hero(morale=2), "morale of 3"),
        (figure("Ferocious Mount(2)"), "only for heroes"),
        (figure("Bow, Shield", missile=1), "no hand"),
        (figure(spells=["Teleportation"]), "only a wizard"),
    ],
)
def test_a_broken_design_is_reported(design, problem):
    assert problem in " ".join(report(warband(design), {}).problems)


@pytest.mark.parametrize(
    ("attacker", "target", "chance"),
    [
        (figure(), figure("Shield"), 1 / 6),
        (creature(), figure("Shield", armor=4), 16865 / 46656),
        (creature("Crusher"), hero(), 24505 / 41472),
        (creature("Lightning"), figure(), 4 / 9),
    ],
)
def test_worked_cases(attacker, target, chance):
    assert odds(attacker, target).kills == pytest.approx([1 - chance, chance], abs=1e-12)


@pytest.mark.parametrize(("distance", "chances"), [(6, [2 / 3]), (7, [])])
def test_odds_give_the_chance_that_a_breath_routs(distance, chances):
    found = odds(creature("Breath(Fire)"), figure(), attack="shoot", distance=distance)
    assert [outcome.chance for outcome in found.outcomes] == pytest.approx(chances)


def test_a_duel_matches_going_through_it_round_by_round():
    misses = 1 - Fraction(1, 2) * Fraction(5, 6)

    def rival_falls(ours, theirs):
        if not ours:
            return 0
        he_lasts, we_last = misses ** min(3, ours), misses ** min(3, theirs)
        return 1 - he_lasts + he_lasts * we_last * rival_falls(max(0, ours - 3), max(0, theirs - 3))

    exact = sum(rival_falls(a + b, c) for a, b, c in product(range(1, 7), repeat=3)) / 216 / 2
    found = odds(wizard("Wizard's Duel"), wizard(level="Novice"), attack="cast")
    assert found.levels == pytest.approx([0.5, 0.5])
    assert found.kills[1] == pytest.approx(float(exact), abs=1e-12)


def test_a_card_and_its_prices_spell_out_each_value():
    [archer] = report(warband(figure("Bow", missile=2)), {}).units
    assert [name for name, _ in archer.card.stats] == ["Type", "Fighting", "Armor", "Missile", "Morale"]
    assert [name for name, _ in archer.card.prices] == ["Fighting 3", "Armor 3", "Missile 2", "Morale 4"]


def test_in_the_odds_a_heros_third_strike_goes_at_one_of_his_two_enemies():
    rider = hero("Ferocious Mount(1)")
    found = odds(figure(models=3), rider, attack="melee", options={"hero-strikes": "3"})
    strike = 4 / 6 * 3 / 6
    mount = 2 / 6 * 3 / 6
    assert found.own_kills[3] == pytest.approx((1 - (1 - strike) ** 2) * strike * mount)
