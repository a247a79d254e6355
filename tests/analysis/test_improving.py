"""The search finds a gain that is there, claims none that is not, and keeps within its battles."""

from random import Random
from statistics import fmean

import pytest

from wartable import SetupError, improve
from wartable.analysis.improving import Improving
from wartable.analysis.racing import Format
from wartable.analysis.studies import match_of
from wartable.analysis.trials import Crash, Match, Trial, UnitTally
from wartable.armies.loading import read_army
from wartable.reports import sheets

BAND = """
rules = "warlord"
name = "Band"
limit = 64
[[unit]]
name = "Men"
models = 4
fighting = 2
armor = 2
morale = 4
"""
ARMY = read_army(BAND)


@pytest.fixture
def plant(monkeypatch):
    """Puts a chance of winning, which depends on RED's list, in the place of the rules. Gives the battles fought."""

    def planted(chance):
        fought = []

        def fight(match, number):
            seed = match.seed_of(number)
            fought.append(seed)
            if (wins := chance(match.red)) is None:
                return Crash(number, seed, "planted")
            score = float(Random(f"{seed} {match.red.units}").random() < wins)
            units = tuple(UnitTally(side, "Men", 10, 1, 1, 0, 0) for side in (0, 1))
            return Trial(number, seed, score, 1, 0, units, {})

        monkeypatch.setattr(Match, "fight", fight)
        monkeypatch.setattr(Match, "check", lambda _: None)
        return fought

    return planted


def armour_wins(army):
    return max(unit.armor for unit in army.units) * 0.2 - 0.1


def test_a_planted_gain_is_found_said_and_confirmed_on_fresh_seeds(plant):
    fought = plant(armour_wins)
    found = improve(ARMY, [ARMY], battles=400, seed=1)
    assert found.confirmed
    assert found.before.covers(0.3)
    assert found.after.covers(armour_wins(read_army(found.army)))
    assert "armor" in " ".join(found.changes)
    assert sheets.sheet(found).verdict.startswith("The new list is better")
    assert 399 <= len(fought) == found.battles == found.asked <= 400
    search, check = fought[: -2 * found.checked], fought[-2 * found.checked :]
    assert set(search).isdisjoint(check)
    assert check[::2] == check[1::2]
    assert improve(ARMY, [ARMY], battles=400, seed=1) == found


def test_luck_in_the_search_is_not_taken_for_a_gain(plant):
    plant(lambda _: 0.5)
    found = [improve(ARMY, [ARMY], battles=120, seed=seed) for seed in range(10)]
    assert sum(bool(each.changes) for each in found) >= 5
    assert fmean(each.after.value for each in found) == pytest.approx(0.5, abs=0.08)
    unshown = [each for each in found if sheets.sheet(each).verdict.startswith("No gain shown")]
    assert unshown == [each for each in found if not each.confirmed]
    assert len(unshown) >= 8  # one search in forty is confirmed by chance


def test_a_list_that_nothing_beats_stays_as_it_is(plant):
    plant(lambda army: 1 if army.units == ARMY.units else None)
    found = improve(ARMY, [ARMY], battles=60, seed=1)
    assert (found.changes, found.stage, found.before.value, read_army(found.army)) == ((), "done", 1, ARMY)
    assert found.crashed
    assert "repeat the run with --seed 1" in sheets.sheet(found).warnings[1]


def test_ctrl_c_in_the_search_claims_nothing(plant):
    fought = plant(armour_wins)

    def press(_):
        if len(fought) == 200:
            raise KeyboardInterrupt

    found = Improving(match_of(ARMY, ARMY, seed=1), [ARMY], 400).run(watch=press)
    assert found.changes
    assert (found.battles, found.stage, found.after, found.confirmed) == (200, "search", None, False)
    assert "has not been checked" in sheets.sheet(found).verdict


def test_a_list_over_its_limit_is_brought_within_it(plant):
    plant(lambda army: army.points / 200)
    found = improve(read_army(BAND.replace("models = 4", "models = 9")), [ARMY], battles=20, seed=1)
    assert found.points[1] <= 64 < found.points[0]


@pytest.mark.parametrize("battles", [2, 3, 9, 50, 333, 1000, 100_000])
def test_a_search_keeps_within_its_battles(battles):
    assert battles / 2 <= Format.within(battles).battles <= battles


def test_too_few_battles_and_no_foes_are_refused():
    with pytest.raises(SetupError, match="from 4 to"):
        improve(ARMY, [ARMY], battles=3)
    with pytest.raises(SetupError, match="from 1 to 50 foes"):
        improve(ARMY, [])
