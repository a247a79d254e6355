"""The kit compares play with the odds, and catches a second copy of a rule that has drifted."""

from functools import partial
from importlib import import_module

import pytest

from wartable.conformance import ConformanceError
from wartable.conformance.agreement import check_play_against_odds
from wartable.rulesets import find_ruleset
from wartable.rulesets.age_of_fantasy import sequences

FANTASY = find_ruleset("age-of-fantasy")


def test_it_catches_odds_that_use_a_limited_weapon_every_round(monkeypatch):
    assert check_play_against_odds(FANTASY, about="Limited")
    monkeypatch.setattr(sequences, "having_struck", lambda fighter: fighter)
    with pytest.raises(ConformanceError, match="Limited"):
        list(map(partial(check_play_against_odds, FANTASY, about="Limited"), range(4)))  # not every unit shows it


def test_it_catches_odds_that_leave_cover_out_of_a_morale_test(monkeypatch):
    assert check_play_against_odds(FANTASY, about="if in-cover: to-morale")
    fantasy_odds = import_module("wartable.rulesets.age_of_fantasy.odds")
    right = fantasy_odds.morale_test
    monkeypatch.setattr(fantasy_odds, "morale_test", lambda unit, **why: right(unit._replace(in_cover=False), **why))
    with pytest.raises(ConformanceError, match="target_shaken"):
        check_play_against_odds(FANTASY, about="if in-cover: to-morale")


def test_it_catches_a_morale_test_that_is_out_by_a_hair(monkeypatch):
    fantasy_odds = import_module("wartable.rulesets.age_of_fantasy.odds")
    right = fantasy_odds.morale_test

    def nearly(unit, **why):
        test = right(unit, **why)
        return test._replace(fails=test.fails * 0.99)

    monkeypatch.setattr(fantasy_odds, "morale_test", nearly)
    with pytest.raises(ConformanceError, match="target_shaken: the chance of"):
        check_play_against_odds(FANTASY, about="if fatigued: to-morale")
