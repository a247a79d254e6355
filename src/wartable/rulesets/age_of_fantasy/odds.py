"""Answers a question about odds with no table: every model in range and sight."""

from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Exchange, Grid, Round, Strike
from wartable.dice.losses import Blows
from wartable.dice.mechanic import needed
from wartable.dice.solver import mean, solve
from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.rules import Rule
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import whole_inches, within
from wartable.rulesets.age_of_fantasy import alternatives, attacks, lists, melee, morale
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile
from wartable.rulesets.age_of_fantasy.spells import casters, casting, grimoire
from wartable.rulesets.age_of_fantasy.troops import Muster, Troop, kits, troop_of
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
        found = max(
            (_attack(query, kind, own, target) for own in _picks(attacker.muster)), key=lambda each: each.mean_wounds
        )
    if kind == "strike":
        return found
    left = (target.after(lost) for lost in range(1, min(len(found.wounds), target.track.total)))
    tests = (
        morale.is_halved(models, len(theirs.wounds))
        and morale.chance_of_failing(models.muster, attacked=kind == "shoot")
        for models in left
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


def _picks(models: Muster, decided: str = alternatives.BY_CHOICE) -> list[Muster]:
    return [models.having(parts) for parts in alternatives.outcomes(models, decided)]


def _attack(query: Query, kind: str, own: Muster, target: Troop) -> Forecast:
    ways = [
        _attacks(query, kind, each, target)
        for each in _picks(own, alternatives.IN_MELEE if kind == "strike" else alternatives.WHEN_SHOOTING)
    ]
    query.check_size(sum(attack.count for attack in ways[0]))
    return verdicts.any_of([attacks.forecast(*query.names, kind, target, dice) for dice in ways])


def _attacks(query: Query, kind: str, own: Muster, target: Troop) -> tuple[Attack, ...]:
    capped = attacks.blast_is_capped(query.options)
    if kind == "strike":
        # A strike is taken alone: the target's Counter neither comes first nor denies Impact.
        everyone, situation = (
            tuple(range(len(own.kits))),
            v.Situation("melee", query.charging, inches=whole_inches(query.distance) * query.charging),
        )
        return attacks.melee_attacks(own, everyone, target.muster, situation, capped, "ignored")
    situation = v.Situation("shooting", moved=query.moved, inches=whole_inches(query.distance), in_cover=query.cover)
    arms = tuple(
        (a, len(by))
        for a, by in own.ranged.items()
        if within(query.distance, attacks.range_against(a, target.muster.guard).value)
    )
    return attacks.weapon_attacks(arms, target.muster.guard, situation, capped)


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, target: Troop) -> Forecast:
    assert isinstance(query.attacker.army, FantasyArmy)
    caster = next((kit for kit in attacker.muster.kits if casting.CASTER in kit.rules), None)
    known = grimoire.known_spells(ruleset, query.attacker.army, caster.profile) if caster else ()
    known += tuple(power for kit in attacker.muster.kits for power in grimoire.powers(kit.rules))
    if not known:
        raise SetupError(f"{query.names[0]} has no Caster, so it cannot cast.")
    spell = query.chosen_spell({each.name: each for each in known})
    # Points left over from the round's gain can only help, so they are spent.
    spare = (
        min(ruleset.numbers.largest_bid, max(0, caster.rules.rating(casting.CASTER) - spell.cost))
        if caster and spell.cost
        else 0
    )
    in_range = whole_inches(query.distance) <= spell.range
    victim = target.alone(target.casualty_order[0]) if spell.single else target
    dice = (casters.hits_of(ruleset, query.options, spell, victim),) if spell.hits and in_range else ()
    need = f"on {needed(spell.works_on, spare)}+" if spell.works_on > 1 else "without a roll"
    text = f"{spell.name}: works {need}{'' if in_range else ', but is out of range'}"
    cast = Working(
        text,
        (casting.CASTER.reason(f"+{spare} for {'a spare point' if spare == 1 else 'spare points'}"),) * bool(spare),
    )
    works = float(solve(casters.casting(spell, spare))[1]) if spell.works_on > 1 else 1.0
    landed = replace(attacks.forecast(*query.names, "cast", victim, dice), falls_at=target.track.ends)
    return verdicts.if_it_works(landed, works, cast)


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
        return cls(troops, np.array([*fear, 0]), fails * ~halved, fails * halved)


class _Blows(NamedTuple):
    """One turn of a melee. `parts` are what was picked or rolled for it, and `length` is that of the charge."""

    own: _Side
    enemy: _Side
    turn: melee.Turn
    options: dict[str, str]
    length: int = 0
    parts: tuple[Rule, ...] = ()

    def dice(self, own_lost: int = 0, enemy_lost: int = 0) -> tuple[Attack, ...]:
        own, situation = (
            self.own.troops[own_lost].muster,
            v.Situation("melee", self.turn == "charge", inches=self.length),
        )
        everyone, enemy = tuple(range(len(own.kits))), self.enemy.troops[enemy_lost].muster
        return melee.blows_of(
            own.having(self.parts) if self.parts else own, everyone, enemy, self.turn, situation, self.options
        )

    def harm(self, own_lost: int, enemy_lost: int) -> fights.Harm:
        return tuple(attack.blows_on(self.enemy.troops[0]) for attack in self.dice(own_lost, enemy_lost))

    def ways(self, decided: str) -> "list[_Blows]":
        return [
            self._replace(parts=self.parts + each) for each in alternatives.outcomes(self.own.troops[0].muster, decided)
        ]

    def table(self) -> fights.Table:
        tables = [
            fights.table(self.own.troops[0].track, self.enemy.troops[0].track, way.harm)
            for way in self.ways(alternatives.IN_MELEE)
        ]
        return tables[0] if len(tables) == 1 else np.mean(tables, axis=0)


def _turns(query: Query, charger: _Side, defender: _Side, length: int) -> list[_Blows]:
    charges = _Blows(charger, defender, "charge", query.options, length).ways(alternatives.BY_CHOICE)
    charge = (
        max(charges, key=lambda way: mean(attacks.losses(defender.troops[0], way.dice())))
        if len(charges) > 1
        else charges[0]
    )
    turns = (
        _Blows(defender, charger, "counter", query.options),
        charge,
        _Blows(defender, charger, "reply", query.options),
    )
    return [turn for turn in turns if turn.dice()]


def _melee(query: Query, attacker: _Side, target: _Side) -> Forecast:
    """Every melee is fought fresh. The sides take turns to charge, but a unit that is Shaken loses its turn."""
    first = _turns(query, attacker, target, whole_inches(query.distance))
    melees = [first]
    if query.to_the_finish:
        again = _turns(query, attacker, target, 0)
        melees += [
            _turns(query, target, attacker, 0),
            *[again] * ([t.dice() for t in again] != [t.dice() for t in first]),
        ]
    rounds = [
        Round(
            [Strike(attacker=turn.table()) if turn.own is attacker else Strike(target=turn.table()) for turn in turns],
            partial(_judge, attacker, target),
            partial(_next_melee, 2 if len(melees) > 2 else 0, index == 1),
        )
        for index, turns in enumerate(melees)
    ]
    working = [
        line
        for turn in first
        for way in turn.ways(alternatives.IN_MELEE)
        for line in verdicts.by(query.names[turn.own is target], attacks.working(way.dice()))
    ]
    return verdicts.melee_forecast(query, attacker.troops[0].track, target.troops[0].track, rounds, working)


def _next_melee(ours: int, target_charged: bool, verdict: Verdict) -> int | None:
    """Melee 1 is the target's charge, and `ours` is the attacker's."""
    if verdict.goes_on:
        return ours if target_charged else 1
    return ours if verdict.target == "shaken" else 1 if verdict.attacker == "shaken" else None


def _judge(attacker: _Side, target: _Side, exchange: Exchange) -> dict[Verdict, Grid]:
    ours, theirs = exchange.attacker, exchange.target
    we_stand, they_stand = ours < len(attacker.troops), theirs < len(target.troops)
    to_beat, both = exchange.attacker_took + target.fear[theirs] - attacker.fear[ours], we_stand & they_stand
    to_beat = to_beat.clip(-1, len(target.troops) + 1).astype(exchange.target_took.dtype)  # Fear may not fit the type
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
