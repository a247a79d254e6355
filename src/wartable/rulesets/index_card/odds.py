"""Answers a question about odds with no table: every figure of one entry attacks one figure of the other."""

from msgspec.structs import replace

from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import within
from wartable.rulesets.index_card.attacks import attack, forecast
from wartable.rulesets.index_card.figures import kit_of
from wartable.rulesets.index_card.missiles import range_option
from wartable.rulesets.index_card.profiles import Fighter
from wartable.rulesets.index_card.rules.traits import RANDOM


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    ours, theirs = query.attacker.profile, query.target.profile
    assert isinstance(ours, Fighter)
    assert isinstance(theirs, Fighter)
    kind = query.attack or ("shoot" if ours.missile else "strike")
    if kind == "cast" or query.spell:
        raise SetupError("The Index Card Rules have no spells.")
    attacker, target = kit_of(ruleset, ours), kit_of(ruleset, theirs)
    able = kind == "strike" or (
        ours.missile and not query.moved and within(query.distance, range_option(query.options))
    )
    dice = [attack(attacker, target, shooting=kind == "shoot", dice=ours.models)] if able else []
    found = forecast(ours.name, theirs.name, kind, theirs.hits, *dice)
    if RANDOM in attacker.rules or RANDOM in target.rules:
        return replace(found, working=(*found.working, Working("A trait that has not been rolled yet is left out.")))
    return found
