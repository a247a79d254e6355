"""Answers a question about odds with no table: every model in range and sight."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from wartable.dice import fights
from wartable.dice.fights import Exchange, Grid, Round, Strike
from wartable.dice.losses import Blows
from wartable.dice.mechanic import needed
from wartable.dice.solver import solve
from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import whole_inches, within
from wartable.rulesets.age_of_fantasy import attacks, lists, melee, morale
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile
from wartable.rulesets.age_of_fantasy.spells import casting, grimoire
from wartable.rulesets.age_of_fantasy.troops import Troop, kits, troop_of
from wartable.toolkit import verdicts
from wartable.toolkit.verdicts import DESTROYED, Verdict


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    ours, theirs = (_troop(ruleset, entry, query.with_hero) for entry in (query.attacker, query.target))
    query.check_losses(ours.track, theirs.track)
    attacker, target = ours.after(query.attacker_lost), theirs.after(query.target_lost)
    kind = query.attack or ("cast" if query.spell else "shoot" if attacker.muster.ranged else "strike")
    if kind == "morale":
        test, reasons, second = morale.morale_test(target.muster, False)
        working = Working.of("One die against its Quality", Blows(test), (*reasons, *second))
        return verdicts.morale_forecast(query, target.track, "shaken", float(solve(test)[0]), [working])
    if kind == "melee":
        verdicts.check_size(query, attacker.track, target.track)
        return _melee(query, _Side.of(attacker, len(ours.wounds)), _Side.of(target, len(theirs.wounds)))
    if kind == "cast":
        found = _cast(ruleset, query, attacker, target)
    else:
        dice = _attacks(query, kind, attacker, target)
        query.check_size(sum(attack.count for attack in dice))
        found = attacks.forecast(*query.names, kind, target, dice)
    if kind == "strike":
        return found
    left = (target.after(lost) for lost in range(1, min(len(found.wounds), target.track.total)))
    tests = (
        morale.is_halved(models, len(theirs.wounds)) and morale.chance_of_failing(models.muster) for models in left
    )
    return verdicts.with_test(found, "shaken", (0, *tests))


def _troop(ruleset: RuleSet, entry: Entry, with_hero: bool) -> Troop:
    army, profile = entry.army, entry.profile
    assert isinstance(army, FantasyArmy)
    assert isinstance(profile, FantasyProfile)
    profiles = [profile]
    if with_hero:
        led = ([army.units[i] for i in members] for members in lists.groups(ruleset, army))
        profiles = next((members for members in led if members[-1] == profile), profiles)
    return troop_of(ruleset, [kit for member in profiles for kit in kits(ruleset, member)])


def _attacks(query: Query, kind: str, attacker: Troop, target: Troop) -> tuple[Attack, ...]:
    own, capped = attacker.muster, attacks.blast_is_capped(query.options)
    if kind == "strike":
        # A strike is taken alone: the target's Counter neither comes first nor denies Impact.
        everyone, situation = tuple(range(len(own.kits))), v.Situation("melee", charging=query.charging)
        return attacks.melee_attacks(own, everyone, target.muster, situation, capped, "ignored")
    situation = v.Situation("shooting", moved=query.moved, inches=whole_inches(query.distance), in_cover=query.cover)
    arms = tuple((a, len(by)) for a, by in own.ranged.items() if within(query.distance, attacks.range_of(a).value))
    return attacks.weapon_attacks(arms, target.muster.guard, situation, capped)


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, target: Troop) -> Forecast:
    assert isinstance(query.attacker.army, FantasyArmy)
    caster = next((kit for kit in attacker.muster.kits if casting.CASTER in kit.rules), None)
    if caster is None:
        raise SetupError(f"{query.names[0]} has no Caster, so it cannot cast.")
    spell = query.chosen_spell({each.name: each for each in grimoire.known_spells(query.attacker.army, caster.profile)})
    # A point left over from the round's gain can only help, so it is spent.
    spare = caster.rules.rating(casting.CASTER) > spell.cost
    in_range = whole_inches(query.distance) <= spell.range
    dice = (casting.hits_of(ruleset, query.options, spell, target),) if spell.hits and in_range else ()
    text = f"{spell.name}: works on {needed(casting.CASTS_ON, +spare)}+{'' if in_range else ', but is out of range'}"
    cast = Working(text, (casting.CASTER.reason("+1 for a spare point"),) * spare)
    works = float(solve(casting.casting(+spare))[1])
    return verdicts.if_it_works(attacks.forecast(*query.names, "cast", target, dice), works, cast)


class _Side(NamedTuple):
    """A unit after each number of wounds: its models, their Fear, and their chances of being Shaken and of routing."""

    troops: list[Troop]
    fear: Grid
    shaken: Grid
    routs: Grid

    @classmethod
    def of(cls, models: Troop, strength: int) -> "_Side":
        troops = [models.after(lost) for lost in range(models.track.total)]
        fear = [sum(each.value for each in left.muster.each(v.MELEE_SCORE)) for left in troops]
        fails = np.array([*(morale.chance_of_failing(left.muster) for left in troops), 0])
        halved = np.array([*(morale.is_halved(left, strength) for left in troops), False])
        return cls(troops, np.array([*fear, 0], dtype=np.int16), fails * ~halved, fails * halved)


def _blows(query: Query, own: Troop, enemy: Troop, turn: melee.Turn) -> tuple[Attack, ...]:
    return melee.blows_of(own.muster, tuple(range(len(own.wounds))), enemy.muster, turn, False, query.options)


def _harm(query: Query, own: _Side, enemy: _Side, turn: melee.Turn, own_lost: int, enemy_lost: int) -> fights.Harm:
    return tuple(attack.blows for attack in _blows(query, own.troops[own_lost], enemy.troops[enemy_lost], turn))


def _melee(query: Query, attacker: _Side, target: _Side) -> Forecast:
    """Every melee is fought fresh. The sides take turns to charge, but a unit that is Shaken loses its turn."""

    dice = partial(_blows, query)

    def strikes(charger: _Side, defender: _Side) -> Iterator[Strike]:
        turns: list[tuple[_Side, _Side, melee.Turn]]
        turns = [(defender, charger, "counter"), (charger, defender, "charge"), (defender, charger, "reply")]
        for own, enemy, turn in turns:
            if dice(own.troops[0], enemy.troops[0], turn):
                table = fights.table(
                    own.troops[0].track, enemy.troops[0].track, partial(_harm, query, own, enemy, turn)
                )
                yield Strike(attacker=table) if own is attacker else Strike(target=table)

    ours, theirs, judge = attacker.troops[0], target.troops[0], partial(_judge, attacker, target)
    rounds = [Round(list(strikes(attacker, target)), judge, partial(_next_charger, 1))]
    if query.to_the_finish:
        rounds.append(Round(list(strikes(target, attacker)), judge, partial(_next_charger, 0)))
    working = [
        *verdicts.by(query.names[1], attacks.working(dice(theirs, ours, "counter"))),
        *verdicts.by(query.names[0], attacks.working(dice(ours, theirs, "charge"))),
        *verdicts.by(query.names[1], attacks.working(dice(theirs, ours, "reply"))),
    ]
    return verdicts.melee_forecast(query, ours.track, theirs.track, rounds, working)


def _next_charger(usual: int, verdict: Verdict) -> int | None:
    if verdict.goes_on:
        return usual
    return 0 if verdict.target == "shaken" else 1 if verdict.attacker == "shaken" else None


def _judge(attacker: _Side, target: _Side, exchange: Exchange) -> dict[Verdict, Grid]:
    ours, theirs = exchange.attacker, exchange.target
    we_stand, they_stand = ours < len(attacker.troops), theirs < len(target.troops)
    to_beat, both = exchange.attacker_took + target.fear[theirs] - attacker.fear[ours], we_stand & they_stand
    won, lost, drawn = (exchange.where(test(exchange.target_took, to_beat)) for test in (np.greater, np.less, np.equal))
    anyhow, won, lost = won + lost + drawn, won * both, lost * both
    return {
        Verdict("attacker", target=DESTROYED): anyhow * ~they_stand,
        Verdict("target", attacker=DESTROYED): anyhow * ~we_stand,
        Verdict("attacker", target="routs"): won * target.routs[theirs],
        Verdict("attacker", target="shaken"): won * target.shaken[theirs],
        Verdict("attacker"): won * (1 - target.routs - target.shaken)[theirs],
        Verdict("target", attacker="routs"): lost * attacker.routs[ours],
        Verdict("target", attacker="shaken"): lost * attacker.shaken[ours],
        Verdict("target"): lost * (1 - attacker.routs - attacker.shaken)[ours],
        Verdict(None): drawn * both,
    }
