"""Answers a question about odds with no table: every figure of one entry attacks one figure of the other."""

from msgspec.structs import replace

from wartable.dice.losses import Blows, Track
from wartable.dice.solver import joint, solve
from wartable.engine.odds import Forecast, Outcome, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import in_inches, within
from wartable.rulesets.index_card import morale, sequences, shooting
from wartable.rulesets.index_card.attacks import Attack, attack, forecast
from wartable.rulesets.index_card.rules.core import MISSILES
from wartable.rulesets.index_card.rules.traits import RANDOM
from wartable.rulesets.index_card.sequences import Band
from wartable.rulesets.index_card.units import Kit, kit_of
from wartable.toolkit import forecasts, melee_odds, ranges
from wartable.toolkit.circumstances import standing_in


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    attacker = _band(
        kit_of(ruleset, query.attacker.profile, standing_in(query.attacker_in)), query.attacker.profile.models
    )
    target = _band(kit_of(ruleset, query.target.profile, standing_in(query.target_in)), 1)
    query.check_losses(attacker.track, target.track)
    attacker = attacker.after(query.attacker_lost)
    target = target.after(query.target_lost)
    kind = query.attack or ("shoot" if attacker.kit.profile.missile else "strike")
    if kind == "cast" or query.spell:
        raise SetupError("The Index Card Rules have no spells.")
    if kind == "morale":
        return _morale(ruleset, query, target.track)
    found = _melee(query, attacker, target) if kind == "melee" else _one_way(ruleset, query, kind, attacker, target)
    return replace(found, working=(*found.working, *_unrolled([attacker.kit, target.kit])))


def _unrolled(kits: list[Kit]) -> list[Working]:
    if any(RANDOM in kit.rules for kit in kits):
        return [Working("A trait that has not been rolled yet is left out.")]
    return []


def _band(kit: Kit, figures: int) -> Band:
    return Band(kit, Track.of([kit.profile.hits] * figures))


def _one_way(ruleset: RuleSet, query: Query, kind: str, attacker: Band, target: Band) -> Forecast:
    if kind == "shoot" and (why := _why_no_shot(query, attacker.kit)):
        nothing = forecast(*query.names, kind, target.track.total)
        return replace(nothing, working=(Working("There is no shot", (MISSILES.unmet(why),)),))
    inches = ranges.banded(ruleset.ranges, query.distance)
    dice = attack(attacker.kit, target.kit, shooting=kind == "shoot", dice=attacker.figures, inches=inches)
    found = forecast(*query.names, kind, target.track.total, dice)
    return replace(found, outcomes=(*found.outcomes, _shock("target", query.names[1], dice, target.track)))


def _why_no_shot(query: Query, shooter: Kit) -> str:
    if not shooter.profile.missile:
        return "needs a missile weapon"
    if query.moved:
        return "needs a figure that has not moved"
    reach = shooting.range_of(shooter, query.options).value
    return "" if within(query.distance, reach) else f"needs a target within {in_inches(reach)}"


def _shock(role: str, name: str, dice: Attack, track: Track) -> Outcome:
    """The chance that a figure survives its wounds, and takes at least one hit that shocks it."""
    by_wounds_and_shocks = joint(dice.mechanic, ("wound", "shock"))
    return forecasts.outcome(role, name, "shocked", by_wounds_and_shocks[: track.total, 1:].sum())


def _melee(query: Query, attacker: Band, target: Band) -> Forecast:
    """In a fight to the finish, the Shocked come straight back."""
    several_heroes = attacker.figures > 1 and attacker.kit.profile.hits > 1
    if several_heroes and (query.to_the_finish or query.attacker_lost):
        raise SetupError(f"{query.names[0]} are several heroes, whose wounds are not pooled. Ask about one of them.")
    found = melee_odds.forecast(query, [sequences.melee(attacker, target)])
    if query.to_the_finish:
        return found
    [blows] = sequences.attacks(attacker, target)
    [replies] = sequences.attacks(target, attacker)
    shocks = (
        _shock("attacker", query.names[0], replies, attacker.track),
        _shock("target", query.names[1], blows, target.track),
    )
    # The target has one die at each hero, which cannot kill him.
    return replace(found, own_kills=(1.0,) if several_heroes else found.own_kills, outcomes=(*found.outcomes, *shocks))


def _morale(ruleset: RuleSet, query: Query, track: Track) -> Forecast:
    """It is the whole force that tests. Its leader and those with traits are taken to be standing."""
    army = query.target.army
    ground = standing_in(query.target_in)
    force = [kit_of(ruleset, profile, ground) for profile in army.units for _ in range(profile.models)]
    half = morale.morale_test(morale.HALF, force)
    third = morale.morale_test(morale.A_THIRD, force)
    working = [
        Working.of("Down to half", Blows(half.mechanic), half.reasons),
        Working.of("Down to a third", Blows(third.mechanic), third.reasons),
        *_unrolled(force),
    ]
    outcomes = (
        Outcome("target_flees", f"{army.name}: breaks at half strength", float(solve(half.mechanic)[0])),
        Outcome("target_flees_at_a_third", f"{army.name}: breaks at a third", float(solve(third.mechanic)[0])),
    )
    return replace(forecasts.morale_forecast(query, track, "flees", 0, working), outcomes=outcomes)
