"""Answers a question about odds with no table: every figure of one entry attacks one of the other, from the front."""

from msgspec.structs import replace

from wartable.dice.solver import solve
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import over, within
from wartable.rulesets.warlord import attacks, missiles
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Blow
from wartable.rulesets.warlord.figures import Kit, kit_of
from wartable.rulesets.warlord.spells import casting, conjuring
from wartable.rulesets.warlord.spells.spell import RANGE
from wartable.rulesets.warlord.templates import CONE_LENGTH


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    own, target = kit_of(ruleset, query.attacker.profile), kit_of(ruleset, query.target.profile)
    reaches: dict[Blow, int] = {
        "lightning": missiles.LIGHTNING_RANGE * own.has(v.LIGHTNING),
        "gas": CONE_LENGTH * own.has(v.BREATH_KILLS),
        "shot": missiles.shot_range(own, int(query.moved)),
    }
    kind = query.attack or (
        "cast" if query.spell else "shoot" if own.profile.missile or any(reaches.values()) else "strike"
    )
    if kind == "cast":
        return _cast(ruleset, query, own, target)
    if kind == "shoot":
        able = [blow for blow, reach in reaches.items() if reach and within(query.distance, reach)]
        options = [
            attacks.attack(b, own, target, v.Situation("shooting", target_in_cover=query.cover), own.profile.models)
            for b in able
        ]
        dice = sorted(options, key=lambda option: attacks.felling_chance((option,)))[-1:]
    else:
        elevation = attacks.has_elevation(attacks.rank(own, False), attacks.rank(target, False))
        situation = v.Situation("melee", query.charging, elevation)
        dice = [
            attacks.attack(blow, own, target, situation, own.profile.models)
            for blow in attacks.strikes(own, query.options)
        ]
    return attacks.forecast(own.profile.name, target.profile.name, kind, dice)


def _cast(ruleset: RuleSet, query: Query, wizard: Kit, target: Kit) -> Forecast:
    name, known = wizard.profile.name, {spell.casefold(): spell for spell in wizard.profile.spells}
    if not wizard.has(v.WIZARD_LEVEL) or not known:
        raise SetupError(f"{name} knows no spells, so it cannot cast.")
    wanted = known.get(query.spell.casefold().replace("\u2019", "'")) if query.spell else wizard.profile.spells[0]
    if wanted is None:
        raise SetupError(f"{name} knows no spell called {query.spell}: {suggestion(query.spell or '', known.values())}")
    fails, works = solve(casting.casting(wizard)).tolist()
    duels = (
        casting.spells_of(ruleset)[wanted] is conjuring.WIZARDS_DUEL
        and target.has(v.WIZARD_LEVEL)
        and not over(query.distance, RANGE)
    )
    found = (
        conjuring.duel_forecast(wizard, target, works)
        if duels
        else attacks.forecast(name, target.profile.name, "cast", ())
    )
    return replace(
        found, levels=(fails, works), working=(Working(f"{wanted} works {works:.0%} of the time"), *found.working)
    )
