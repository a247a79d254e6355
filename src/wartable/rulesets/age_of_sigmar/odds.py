"""Answers a question about odds with no table: every model in range and sight."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from wartable.dice import fights
from wartable.dice.fights import Exchange, Grid, Round, Strike, Table
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import closer_than, in_inches, inches, within
from wartable.rulesets.age_of_sigmar import attacks, melee, morale_tests
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.attacks import Attack
from wartable.rulesets.age_of_sigmar.profiles import SigmarArmy, Warscroll
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.spells import casting, grimoire
from wartable.rulesets.age_of_sigmar.units import Arm, Troop, whole
from wartable.toolkit import forecasts as verdicts
from wartable.toolkit.forecasts import Fate, Verdict


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    ours, theirs = query.attacker.profile, query.target.profile
    assert isinstance(ours, Warscroll)
    assert isinstance(theirs, Warscroll)
    attacker, fresh = whole(ruleset, ours), whole(ruleset, theirs)
    query.check_losses(attacker.track, fresh.track)
    attacker, target = attacker.after(query.attacker_lost), fresh.after(query.target_lost)
    kind = query.attack or ("cast" if query.spell else "shoot" if attacker.longest_range else "strike")
    if kind == "morale":
        return _morale(query, fresh)
    query.check_size(
        sum(count * arm.value(arm.weapon.attacks).most for arm, count in attacker.all_arms(missile=kind == "shoot"))
    )
    if kind == "melee":
        return _melee(query, attacker, target)
    if kind == "cast":
        found = _cast(ruleset, query, attacker, target)
    else:
        dice = (
            _volley(query, attacker, target)
            if kind == "shoot"
            else _blows(query, attacker, target, query.charging, query.cover)
        )
        found = attacks.forecast(*query.names, kind, target, dice)
        if kind == "shoot":
            found = replace(found, working=(*found.working, *_out_of_range(query, attacker)))
    chances = (morale_tests.breaks(target, lost, query.options) for lost in range(target.track.total))
    return verdicts.with_test(found, _fate(query), chances)


def _fate(query: Query) -> Fate:
    return "routs" if house.in_force(query.options, "leadership") else "wavers"


def _in_range(query: Query, arm: Arm) -> bool:
    return within(query.distance, arm.reach) and not closer_than(query.distance, inches(arm.weapon.min_range))


def _out_of_range(query: Query, attacker: Troop) -> list[Working]:
    found = []
    for arm, _ in attacker.all_arms(missile=True):
        if not _in_range(query, arm):
            why = f"needs a target from {arm.weapon.min_range} to {in_inches(arm.reach)} away"
            found.append(Working(f"{arm.weapon.name}: out of range", (core.SHOOTING.unmet(why),)))
    return list(dict.fromkeys(found))


def _volley(query: Query, attacker: Troop, target: Troop) -> list[Attack]:
    arms = tuple((arm, count) for arm, count in attacker.all_arms(missile=True) if _in_range(query, arm))
    return attacks.weapon_attacks(arms, target, v.Situation("shooting", target_in_cover=query.cover), query.options)


def _blows(query: Query, attacker: Troop, target: Troop, charged: bool, cover: bool) -> list[Attack]:
    situation = v.Situation("melee", charged, target_in_cover=cover)
    return attacks.weapon_attacks(attacker.all_arms(missile=False), target, situation, query.options)


def _cast(ruleset: RuleSet, query: Query, wizard: Troop, target: Troop) -> Forecast:
    assert isinstance(query.attacker.army, SigmarArmy)
    if not wizard.ask(v.CASTS).value:
        raise SetupError(f"{query.names[0]} is no Wizard, so it cannot cast.")
    spell = query.chosen_spell({s.name: s for s in grimoire.known_spells(ruleset, query.attacker.army, wizard.profile)})
    in_range = within(query.distance, inches(spell.range))
    landed = attacks.forecast(*query.names, "cast", target, casting.harm(spell, target) if in_range else [])
    text = f"{spell.name}: works on {spell.value} or more on 2D6{'' if in_range else ', but is out of range'}"
    return verdicts.if_it_works(
        landed, casting.chance_of(wizard, spell.value), Working(text, wizard.ask(v.TO_CAST).reasons)
    )


def _morale(query: Query, fresh: Troop) -> Forecast:
    """The target's losses are taken to have come in one phase."""
    lost, left = query.target_lost, fresh.after(query.target_lost)
    if house.in_force(query.options, "leadership"):
        test = morale_tests.leadership_test(left, lost, query.options)
        working, fails = Working(f"It holds on {test.target} or less on 2D6", test.reasons), 1 - test.chance
    else:
        reasons = morale_tests.battleshock_reasons(left, fresh.track.kills(lost))
        working, fails = (
            Working("A D6 is added to the models lost", reasons),
            morale_tests.breaks(fresh, lost, query.options),
        )
    return verdicts.morale_forecast(query, left.track, _fate(query), fails, [working])


def _melee(query: Query, attacker: Troop, target: Troop) -> Forecast:
    """It is the attacker's turn. A target that is charged is fresh."""
    verdicts.check_size(query, attacker.track, target.track)

    def table(own: Troop, enemy: Troop, charged: bool, cover: bool) -> Table:
        def harm(own_lost: int, enemy_lost: int) -> fights.Harm:
            return attacks.as_blows(_blows(query, own.after(own_lost), enemy.after(enemy_lost), charged, cover))

        return fights.table(own.track, enemy.track, harm)

    replies, shocked = table(target, attacker, False, False), query.to_the_finish and _fate(query) == "wavers"
    ours, theirs = (_break_chances(query, each, shocked) for each in (attacker, target))
    judge = partial(_judge, attacker, target, _fate(query), ours, theirs)
    attrition = (_flight(attacker), _flight(target)) if shocked else None
    orders = [_order(query, attacker, target, charging) for charging in (query.charging, False)]
    rounds = []
    for charging, order in list(zip((query.charging, False), orders, strict=True))[: 1 + query.to_the_finish]:
        blows = table(attacker, target, charging, query.cover)
        first, second = Strike(attacker=blows), Strike(target=replies)
        strikes = [Strike(blows, replies)] if order == 0 else [first, second] if order < 0 else [second, first]
        rounds.append(Round(strikes, judge, verdicts.then(1), attrition))
    opening = "They strike together" if orders[0] == 0 else f"{query.names[orders[0] > 0]} strikes first"
    working = [
        Working(opening, (house.STRIKE_ORDER.reason(),) * house.in_force(query.options, "initiative")),
        *verdicts.by(query.names[0], attacks.working(_blows(query, attacker, target, query.charging, query.cover))),
        *verdicts.by(query.names[1], attacks.working(_blows(query, target, attacker, False, False))),
    ]
    return verdicts.melee_forecast(query, attacker.track, target.track, rounds, working)


def _order(query: Query, attacker: Troop, target: Troop, charging: bool) -> int:
    """Below 0 if the attacker strikes first, and 0 if they strike together."""
    if not house.in_force(query.options, "initiative"):
        return -1
    ours = melee.initiative(attacker, in_cover=False, quick=charging)
    lead = ours - melee.initiative(target, in_cover=query.cover, quick=charging)
    return lead or -(query.options["initiative-ties"] == "alternate")


def _break_chances(query: Query, models: Troop, ignored: bool) -> Grid:
    """By the wounds lost in all, and those lost in this round."""
    size = models.track.total + 1
    chances = np.zeros((size, size))
    for before in range(0 if ignored else size - 1 if query.to_the_finish else 1):
        for after in range(before + 1, size - 1):
            chances[after, after - before] = morale_tests.breaks(models.after(before), after - before, query.options)
    return chances


def _flight(models: Troop) -> Table:
    """Battleshock. The wounded flee first."""
    track = models.track
    table = np.tile(np.eye(track.total + 1), (track.total + 1, 1, 1))
    for before in range(track.total):
        for after in range(before + 1, track.total):
            table[before, after, after], dead = 0, track.kills(after)
            for count, chance in enumerate(
                morale_tests.fleeing_chances(models.after(after), dead - track.kills(before))
            ):
                table[before, after, track.ends[dead + count - 1] if count else after] += chance
    return table


def _judge(
    attacker: Troop, target: Troop, fate: Fate, ours: Grid, theirs: Grid, exchange: Exchange
) -> dict[Verdict, Grid]:
    return verdicts.apart(
        exchange,
        verdicts.fates(exchange.attacker, attacker.track, fate, ours[exchange.attacker, exchange.attacker_took]),
        verdicts.fates(exchange.target, target.track, fate, theirs[exchange.target, exchange.target_took]),
    )
