"""The kit catches odds that ignore what a pack does to a morale check."""

from importlib import import_module

import pytest
from msgspec.structs import replace

from wartable.conformance import ConformanceError
from wartable.conformance.agreement import check_play_against_odds
from wartable.rulesets import find_ruleset
from wartable.rulesets.warlord.units import kit_of

WARLORD = find_ruleset("warlord")


def test_it_catches_odds_that_ignore_a_packs_never_checks(monkeypatch):
    assert check_play_against_odds(WARLORD, about="never-checks")
    warlord_odds = import_module("wartable.rulesets.warlord.odds")
    right = warlord_odds.morale_check

    def without_the_pack(fighter, **situation):
        own = [special for special in fighter.profile.special if special.name != "Tried"]
        return right(kit_of(WARLORD, replace(fighter.profile, special=tuple(own))), **situation)

    monkeypatch.setattr(warlord_odds, "morale_check", without_the_pack)
    with pytest.raises(ConformanceError, match="_routs"):
        check_play_against_odds(WARLORD, about="never-checks")
