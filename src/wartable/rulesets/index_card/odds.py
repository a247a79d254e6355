"""Answers a question about odds with no table: every figure of one entry attacks one figure of the other."""

from functools import partial

from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Round, Strike
from wartable.dice.losses import Blows, Track
from wartable.dice.mechanic import successes
from wartable.dice.solver import joint, solve
from wartable.engine.odds import Forecast, Outcome, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import in_inches, within
from wartable.rulesets.index_card import vocabulary as v
from wartable.rulesets.index_card.attacks import Attack, attack, forecast
from wartable.rulesets.index_card.figures import Kit, kit_of
from wartable.rulesets.index_card.missiles import range_option
from wartable.rulesets.index_card.morale import THRESHOLDS
from wartable.rulesets.index_card.rules.core import MISSILES
from wartable.rulesets.index_card.rules.traits import RANDOM
from wartable.toolkit import forecasts as verdicts


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    attacker, target = kit_of(ruleset, query.attacker.profile), kit_of(ruleset, query.target.profile)
    ours, theirs = Track.of([attacker.profile.hits] * attacker.profile.models), Track.of([target.profile.hits])
    query.check_losses(ours, theirs)
    ours, theirs = ours.after(query.attacker_lost), theirs.after(query.target_lost)
    kind = query.attack or ("shoot" if attacker.profile.missile else "strike")
    if kind == "cast" or query.spell:
        raise SetupError("The Index Card Rules have no spells.")
    if kind == "morale":
        return _morale(ruleset, query, theirs)
    no_shot = _why_no_shot(query, attacker) if kind == "shoot" else ""
    dice = [] if no_shot else [attack(attacker, target, shooting=kind == "shoot", dice=len(ours.ends))]
    found = (
        _melee(query, attacker, target, ours, theirs)
        if kind == "melee"
        else forecast(*query.names, kind, theirs.total, *dice)
    )
    shocks = [] if query.to_the_finish else [_shock("target", query.names[1], each, theirs) for each in dice]
    unrolled = RANDOM in attacker.rules or RANDOM in target.rules
    caveats = [Working("A trait that has not been rolled yet is left out.")] if unrolled else []
    if no_shot:
        caveats.append(Working("There is no shot", (MISSILES.unmet(no_shot),)))
    return replace(found, outcomes=(*found.outcomes, *shocks), working=(*found.working, *caveats))


def _why_no_shot(query: Query, shooter: Kit) -> str:
    if not shooter.profile.missile:
        return "needs a missile weapon"
    if query.moved:
        return "needs a figure that has not moved"
    reach = range_option(query.options)
    return "" if within(query.distance, reach) else f"needs a target within {in_inches(reach)}"


def _shock(role: str, name: str, dice: Attack, track: Track) -> Outcome:
    return verdicts.outcome(role, name, "shocked", joint(dice.mechanic, ("wound", "shock"))[: track.total, 1:].sum())


def _melee(query: Query, attacker: Kit, target: Kit, ours: Track, theirs: Track) -> Forecast:
    """The target rolls one die at each attacker. In a fight to the finish, the Shocked come straight back."""
    verdicts.check_size(query, ours, theirs)
    figures, several_heroes = len(ours.ends), len(ours.ends) > 1 and attacker.profile.hits > 1
    if several_heroes and (query.to_the_finish or query.attacker_lost):
        raise SetupError(f"{query.names[0]} are several heroes, whose wounds are not pooled. Ask about one of them.")

    def harm(one: Kit, another: Kit, lost: int) -> fights.Harm:
        return (Blows(attack(one, another, dice=figures - ours.kills(lost)).mechanic),)

    blows = fights.table(ours, theirs, lambda lost, _: harm(attacker, target, lost))
    replies = fights.table(theirs, ours, lambda _, lost: harm(target, attacker, lost))
    fought = Round([Strike(blows, replies)], partial(verdicts.to_the_death, ours, theirs), verdicts.then(0))
    dice = attack(attacker, target, dice=figures), attack(target, attacker, dice=figures)
    working = [
        Working.of(f"{name}, {each.summary}", Blows(each.mechanic), each.reasons)
        for name, each in zip(query.names, dice, strict=True)
    ]
    found = verdicts.melee_forecast(query, ours, theirs, [fought], working)
    shocks = [] if query.to_the_finish else [_shock("attacker", query.names[0], dice[1], ours)]
    return replace(found, own_kills=(1.0,) if several_heroes else found.own_kills, outcomes=(*found.outcomes, *shocks))


def _morale(ruleset: RuleSet, query: Query, track: Track) -> Forecast:
    """It is the whole force that tests. Its leader and those with traits are taken to be standing."""
    army = query.target.army
    kits = [kit_of(ruleset, profile) for profile in army.units for _ in range(profile.models)]
    traits = [kit.ask(v.TO_MORALE) for kit in kits]
    bonus, reasons = sum(trait.value for trait in traits), tuple(r for trait in traits for r in trait.reasons)
    (_, harder, _), (_, usual, _) = THRESHOLDS
    half, third = (successes("morale", 1, need - bonus) for need in (usual, harder))
    working = [Working.of("Down to half", Blows(half), reasons), Working.of("Down to a third", Blows(third), reasons)]
    outcomes = (
        Outcome("target_flees", f"{army.name}: breaks at half strength", float(solve(half)[0])),
        Outcome("target_flees_at_a_third", f"{army.name}: breaks at a third", float(solve(third)[0])),
    )
    return replace(verdicts.morale_forecast(query, track, "flees", 0, working), outcomes=outcomes)
