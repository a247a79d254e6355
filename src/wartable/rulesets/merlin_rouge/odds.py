"""Answers a question about odds with no table: fresh units, all in range and sight."""

import numpy as np
from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Exchange, Grid, Round, Strike
from wartable.dice.losses import Blows, Track
from wartable.dice.pacing import paced
from wartable.dice.solver import solve
from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import inches, over, within
from wartable.rulesets.merlin_rouge import army_list, attacks, landing, shooting
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.profiles import Company, Host
from wartable.rulesets.merlin_rouge.spells import casting
from wartable.rulesets.merlin_rouge.spells.spell import RANGE
from wartable.rulesets.merlin_rouge.units import Troop, kit_of, not_applied, troop_of
from wartable.toolkit import forecasts as verdicts


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    ours, theirs = (_troop(ruleset, entry, query.with_hero) for entry in (query.attacker, query.target))
    query.check_losses(ours.track, theirs.track)
    attacker, target = ours.after(query.attacker_lost), theirs.after(query.target_lost)
    ranged = attacker.any_has(v.BREATHES) or any(kit.profile.missile for kit, _ in attacker.groups)
    kind = query.attack or ("cast" if query.spell else "shoot" if ranged else "strike")
    if kind == "morale":
        test = attacks.morale_test(target)
        spared = not_applied(target.any_has(v.IGNORES_LOSSES), "spares a unit some tests, but helps it pass none")
        working = Working.of("A Morale Test", Blows(test), target.morale.reasons + spared)
        return verdicts.morale_forecast(query, target.track, "flees", float(solve(test)[0]), [working])
    if kind == "melee":
        return _melee(query, attacker, target, (ours.models, theirs.models))
    if kind == "cast":
        found = _cast(ruleset, query, attacker, target)
    else:
        dice = _volleys(query, attacker, target) if kind == "shoot" else _blows(query, attacker, target, query.charging)
        query.check_size(sum(count for attack in dice for _, count in attack.mechanic.start))
        found = landing.forecast(*query.names, kind, target, dice)
    flight = _flight(target, theirs.models, len(found.wounds))
    if unheeded := target.only_leader_has(v.IGNORES_LOSSES):
        found = replace(found, working=(*found.working, Working("It tests for its losses", unheeded)))
    return verdicts.with_test(found, "flees", flight * (np.arange(len(flight)) >= target.track.ends[0]))


def _flight(models: Troop, strength: int, count: int) -> Grid:
    """After each of the first `count` numbers of wounds: the chance that a unit which lost a model this turn flees."""

    def chance(left: Troop) -> float:
        tests = left.groups and left.is_shaky(strength) and not left.body.ask(v.IGNORES_LOSSES).value
        return float(solve(attacks.morale_test(left))[0]) if tests else 0.0

    return np.array([chance(models.after(lost)) for lost in paced(range(count))])


def _melee(query: Query, attacker: Troop, target: Troop, strengths: tuple[int, int]) -> Forecast:
    """Both sides roll at once, and test as the turn ends. A unit's flight ends the fight, though a leader stays."""
    verdicts.check_size(query, attacker.track, target.track)

    def table(own: Troop, enemy: Troop, charged: bool, received: bool) -> fights.Table:
        def harm(own_lost: int, enemy_lost: int) -> fights.Harm:
            victim = enemy.after(enemy_lost)
            dice = _blows(query, own.after(own_lost), victim, charged, received=received)
            if landing.spills(dice):
                return fights.Spread(tuple(landing.losses(victim, dice).tolist()))
            return tuple(Blows(attack.mechanic) for attack in dice)

        # Each wound, and not only each death, brings the hits nearer to a leader.
        return fights.table(own.track, Track.of([1] * enemy.track.total), harm)

    flights = [
        _flight(each, size, each.track.total + 1) for each, size in zip((attacker, target), strengths, strict=True)
    ]

    def fates(models: Troop, flight: Grid, lost: Grid, took: Grid) -> dict[verdicts.Fate, Grid]:
        dead = (
            np.searchsorted(models.track.ends, lost, "right"),
            np.searchsorted(models.track.ends, lost - took, "right"),
        )
        return verdicts.fates(lost, models.track, "flees", flight[lost] * (dead[0] > dead[1]))

    def judge(exchange: Exchange) -> dict[verdicts.Verdict, Grid]:
        ours = fates(attacker, flights[0], exchange.attacker, exchange.attacker_took)
        return verdicts.apart(exchange, ours, fates(target, flights[1], exchange.target, exchange.target_took))

    rounds = [
        Round(
            [Strike(table(attacker, target, charged, False), table(target, attacker, False, charged))],
            judge,
            verdicts.then(1),
        )
        for charged in (query.charging, False)[: 1 + query.to_the_finish]
    ]
    working = [
        *landing.workings(target, _blows(query, attacker, target, query.charging)),
        *landing.workings(attacker, _blows(query, target, attacker, False, received=query.charging)),
    ]
    return verdicts.melee_forecast(query, attacker.track, target.track, rounds, working)


def _troop(ruleset: RuleSet, entry: Entry, with_leader: bool) -> Troop:
    host, profile = entry.army, entry.profile
    assert isinstance(host, Host)
    assert isinstance(profile, Company)
    led = ([host.units[i] for i in members] for members in army_list.groups(host) if with_leader)
    members = next((members for members in led if members[-1] == profile), [profile])
    kits = [kit_of(ruleset, member) for member in members for _ in range(member.models)]
    return troop_of(kits, [kit.wounds for kit in kits])


def _volleys(query: Query, attacker: Troop, target: Troop) -> list[Attack]:
    seen = shooting.why_not_hidden(target, in_cover=query.cover)
    return [attack.noting(seen) for attack in _ranged_attacks(query, attacker, target)]


def _ranged_attacks(query: Query, attacker: Troop, target: Troop) -> list[Attack]:
    """A unit that has fire breathes it if it is near enough."""
    if any(within(query.distance, inches(reach)) for kit, _ in attacker.groups if (reach := kit.ask(v.BREATHES).value)):
        return attacks.breaths(attacker, target)
    found = []
    for kit, count in attacker.groups:
        weapon = kit.profile.missile
        if weapon and within(query.distance, inches(weapon.range)) and not (query.moved and weapon.must_stand):
            far = over(query.distance, inches(weapon.range) / 2)
            situation = v.Situation("shooting", moved=query.moved, long_range=far, target_in_cover=query.cover)
            found.append(attacks.volley(kit, count, target, situation, attacks.sixes_taint_all(query.options)))
    too_far = [
        reason
        for kit, _ in attacker.groups
        for reason in not_applied(kit.ask(v.BREATHES).reasons, f"needs a target within {kit.ask(v.BREATHES).value} in")
    ]
    return [attack.noting(tuple(too_far)) for attack in found]


def _blows(query: Query, attacker: Troop, target: Troop, charged: bool, *, received: bool = False) -> list[Attack]:
    """If the attacker has `received` a charge, its target is not halted."""
    fray = attacks.Fray(attacks.sixes_taint_all(query.options), charged, target_charged=received)
    return attacks.all_blows(attacker, target, fray)


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, target: Troop) -> Forecast:
    caster, name = attacker.groups[0][0], query.attacker.profile.name
    dice = caster.ask(v.CASTING_DICE).value
    known = {spell: spell for spell in caster.profile.spells if dice}
    if query.spell:
        query = replace(query, spell=army_list.SPELLINGS.get(query.spell.casefold(), query.spell))
    wanted = query.chosen_spell(known)
    if over(query.distance, RANGE):
        raise SetupError(f"{name} cannot cast that far: spells reach 16 inches.")
    fray = attacks.Fray(attacks.sixes_taint_all(query.options))
    return casting.forecast(
        caster, casting.spell_named(ruleset, wanted), dice, query.options, query.target.profile.name, target, fray
    )
