"""Answers a question about odds with no table: every figure of one entry attacks one of the other, from the front."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Round, Strike
from wartable.dice.losses import Blows, Track
from wartable.dice.solver import solve
from wartable.engine.odds import Forecast, Outcome, Query, Working
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.geometry.lengths import in_inches, over, within
from wartable.rulesets.warlord import attacks, morale, shooting
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Blow
from wartable.rulesets.warlord.measured.templates import CONE_LENGTH
from wartable.rulesets.warlord.rules.core import COMMAND, MISSILES
from wartable.rulesets.warlord.spells import casting, conjuring
from wartable.rulesets.warlord.spells.spell import RANGE
from wartable.rulesets.warlord.units import Kit, kit_of
from wartable.toolkit import forecasts as verdicts


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    own, target = kit_of(ruleset, query.attacker.profile), kit_of(ruleset, query.target.profile)
    ours = Track.of([1] * own.profile.models)
    query.check_losses(ours, attacks.ONE_FIGURE)
    ours = ours.after(query.attacker_lost)
    reaches: dict[Blow, int] = {
        "lightning": shooting.LIGHTNING_RANGE * own.has(v.LIGHTNING),
        "gas": CONE_LENGTH * own.has(v.BREATH_KILLS),
        "shot": shooting.shot_range(own, int(query.moved)),
    }
    kind = query.attack or (
        "cast" if query.spell else "shoot" if own.profile.missile or any(reaches.values()) else "strike"
    )
    if kind == "cast":
        return _cast(ruleset, query, own, target)
    if kind == "morale":
        return _morale(query, target)
    if kind == "melee":
        return _melee(query, own, target, ours)
    if kind == "shoot":
        able = [blow for blow, reach in reaches.items() if reach and within(query.distance, reach)]
        options = [
            attacks.attack(
                b, own, target, v.Situation("shooting", target_in_cover=query.cover and b != "gas"), ours.total
            )
            for b in able
        ]
        dice = sorted(options, key=lambda option: attacks.felling_chance((option,)))[-1:]
    else:
        dice = [_strike(blow, own, target, query.charging, ours.total) for blow in attacks.strikes(own, query.options)]
        query.check_size(len(dice) * ours.total)
    found = attacks.forecast(*query.names, kind, dice)
    if kind == "shoot" and (idle := _idle_weapons(query, own)):
        found = replace(found, working=(*found.working, Working("Cannot be used", idle)))
    scalds = kind == "shoot" and own.has(v.BREATH_FRIGHTENS) and within(query.distance, CONE_LENGTH)
    return _with_breath(found, query, own, target) if scalds else found


def _idle_weapons(query: Query, own: Kit) -> tuple[Reason, ...]:
    """Why each of its ranged attacks that cannot be made is left out."""
    shot = shooting.shot_range(own, 0)
    reaches = {
        v.LIGHTNING: shooting.LIGHTNING_RANGE,
        v.BREATH_KILLS: CONE_LENGTH,
        v.BREATH_FRIGHTENS: CONE_LENGTH,
    }
    weapons = [(own.ask(hook).reasons, reach) for hook, reach in reaches.items() if own.has(hook)]
    if shot:
        weapons.append((own.ask(v.MISSILE_RANGE).reasons or (MISSILES.reason(),), shot))
    idle = [
        replace(reason, effect=f"needs a target within {in_inches(reach)}", applied=False)
        for reasons, reach in weapons
        for reason in reasons
        if over(query.distance, reach)
    ]
    if shot and not shooting.shot_range(own, int(query.moved)):
        idle.append(shooting.moved_too_far(own))
    return tuple(idle)


def _check_working(text: str, fighter: Kit, penalty: int, reasons: tuple[Reason, ...] = ()) -> Working:
    mechanic = attacks.morale_check(fighter, penalty)
    if mechanic is None:
        return Working(f"{text}: passes with no die", fighter.ask(v.NEVER_CHECKS).reasons)
    return Working.of(text, Blows(mechanic), reasons)


def _with_breath(found: Forecast, query: Query, own: Kit, target: Kit) -> Forecast:
    """Fire and ice fell nobody, so their chance of a rout is given beside that of any shot."""
    penalty = shooting.BREATH_PENALTY
    working = _check_working("A breath, on a figure in command", target, penalty, own.ask(v.BREATH_FRIGHTENS).reasons)
    label = f"{query.names[1]}: routs from a breath, in command"
    routs = Outcome("target_routs", label, attacks.failing_chance(target, penalty))
    return replace(found, working=(*found.working, working), outcomes=(*found.outcomes, routs))


def _strike(blow: Blow, own: Kit, target: Kit, charged: bool, figures: int) -> attacks.Attack:
    elevation = attacks.has_elevation(attacks.rank(own, False), attacks.rank(target, False))
    return attacks.attack(blow, own, target, v.Situation("melee", charged, elevation), figures)


def _morale(query: Query, target: Kit) -> Forecast:
    penalty = 0 if target.has(v.LEADS) else 1  # a leader is always in command
    reasons = (COMMAND.reason("-1"),) if penalty else target.ask(v.LEADS).reasons
    working = [
        _check_working("In command", target, 0),
        _check_working("With no leader near", target, penalty, reasons),
    ]
    found = verdicts.morale_forecast(query, attacks.ONE_FIGURE, "routs", attacks.failing_chance(target), working)
    label = f"{query.names[1]}: routs, with no leader near"
    leaderless = Outcome("target_routs_alone", label, attacks.failing_chance(target, penalty))
    return replace(found, outcomes=(*found.outcomes, leaderless))


def _melee(query: Query, own: Kit, target: Kit, ours: Track) -> Forecast:
    """Nobody runs from a first touch. The target spreads its strikes over as many attackers as it may."""
    verdicts.check_size(query, ours, attacks.ONE_FIGURE)

    def blows(chosen: list[Blow], charged: bool) -> fights.Table:
        return fights.table(
            ours,
            attacks.ONE_FIGURE,
            lambda lost, _: tuple(Blows(_strike(b, own, target, charged, ours.total - lost).mechanic) for b in chosen),
        )

    def replies(chosen: list[Blow]) -> fights.Table:
        def harm(_: int, lost: int) -> fights.Harm:
            victims, chances = min(ours.total - lost, len(chosen)), np.ones(1)
            if target.profile.type == "hero":
                victims = min(victims, 2 + ("mount" in chosen))
            for share in (chosen[index::victims] for index in range(victims)):
                falls = attacks.felling_chance(tuple(_strike(blow, target, own, False, 1) for blow in share))
                chances = np.convolve(chances, [1 - falls, falls])
            return fights.Spread(tuple(chances.tolist()))

        return fights.table(attacks.ONE_FIGURE, ours, harm)

    def strikes(fighter: Kit, *, early: bool) -> list[Blow]:
        return [b for b in attacks.strikes(fighter, query.options) if attacks.has_reach(fighter, b) == early]

    mine, theirs = attacks.strikes(own, query.options), attacks.strikes(target, query.options)
    opening = [
        Strike(blows(strikes(own, early=e), query.charging), replies(strikes(target, early=e))) for e in (True, False)
    ]
    judge = partial(verdicts.to_the_death, ours, attacks.ONE_FIGURE)
    rounds = [Round(each, judge, verdicts.then(1)) for each in (opening, [Strike(blows(mine, False), replies(theirs))])]
    working = [
        *verdicts.by(
            query.names[0], attacks.working([_strike(b, own, target, query.charging, ours.total) for b in mine])
        ),
        *verdicts.by(query.names[1], attacks.working([_strike(b, target, own, False, 1) for b in theirs])),
    ]
    for name, fighter in zip(query.names, (own, target), strict=True):
        if fighter.has(v.STRIKES_FIRST):
            working.append(Working(f"{name}, in the first round only", fighter.ask(v.STRIKES_FIRST).reasons))
    found = verdicts.melee_forecast(query, ours, attacks.ONE_FIGURE, rounds, working)
    frights = [
        Outcome(
            f"{role}_routs",
            f"{name}: routs at first touch, in command",
            attacks.failing_chance(one),
        )
        for role, name, one, another in zip(
            ("attacker", "target"), query.names, (own, target), (target, own), strict=True
        )
        if morale.frightens(another, one)
    ]
    return replace(found, outcomes=(*found.outcomes, *frights))


def _cast(ruleset: RuleSet, query: Query, wizard: Kit, target: Kit) -> Forecast:
    name = wizard.profile.name
    wanted = query.chosen_spell({spell: spell for spell in wizard.profile.spells if wizard.has(v.WIZARD_LEVEL)})
    fails, works = solve(casting.casting(wizard)).tolist()
    duels = (
        casting.spells_of(ruleset)[wanted].happen is conjuring.WIZARDS_DUEL.happen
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
