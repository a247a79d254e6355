"""Answers a question about odds with no table: all are in range and in sight."""

from msgspec.structs import replace

from wartable.dice.losses import Blows
from wartable.dice.pacing import paced
from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import in_inches, over, within
from wartable.rulesets.merlin_rouge import army_list, attacks, landing, morale, sequences, shooting
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.profiles import Company, Host
from wartable.rulesets.merlin_rouge.spells import casting_dice
from wartable.rulesets.merlin_rouge.spells.casters import spell_named
from wartable.rulesets.merlin_rouge.spells.spell import RANGE
from wartable.rulesets.merlin_rouge.units import Troop, kit_of, troop_of
from wartable.toolkit import forecasts, melee_odds, ranges
from wartable.toolkit.circumstances import standing_in
from wartable.toolkit.reasons import not_applied


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    ours = _troop(ruleset, query.attacker, query.with_hero, query.attacker_in)
    theirs = _troop(ruleset, query.target, query.with_hero, query.target_in)
    query.check_losses(ours.track, theirs.track)
    attacker = Fighter(ours.after(query.attacker_lost), ours.models, charged=query.charging, moved=query.charging)
    target = Fighter(theirs.after(query.target_lost), theirs.models, in_cover=query.cover)
    ranged = attacker.troop.any_has(v.BREATHES) or any(kit.profile.missile for kit, _ in attacker.troop.groups)
    kind = query.attack or ("cast" if query.spell else "shoot" if ranged else "strike")
    if kind == "morale":
        return _morale(query, target)
    if kind == "melee":
        return _melee(query, attacker, target)
    if kind == "cast":
        return _with_test(_cast(ruleset, query, attacker.troop, target), target)
    if kind == "shoot" and (barred := attacker.troop.body.ask(v.CANNOT_SHOOT).reasons):
        unharmed = landing.forecast(*query.names, kind, target.troop, [])
        return replace(unharmed, working=(Working("It cannot shoot", barred),))
    if kind == "shoot":
        dice = _ranged_attacks(ruleset, query, attacker.troop, target.troop)
    else:
        dice = sequences.blows(query.options, attacker, target)
    query.check_size(sum(count for attack in dice for _, count in attack.mechanic.start))
    return _with_test(landing.forecast(*query.names, kind, target.troop, dice), target)


def _troop(ruleset: RuleSet, entry: Entry, with_leader: bool, ground: str) -> Troop:
    host = entry.army
    profile = entry.profile
    assert isinstance(host, Host)
    assert isinstance(profile, Company)
    led = ([host.units[i] for i in members] for members in army_list.groups(host) if with_leader)
    members = next((members for members in led if members[-1] == profile), [profile])
    kits = [kit_of(ruleset, member, standing_in(ground)) for member in members for _ in range(member.models)]
    return troop_of(kits, [kit.wounds for kit in kits])


def _morale(query: Query, target: Fighter) -> Forecast:
    test = morale.morale_test(target)
    spared = not_applied(target.troop.any_has(v.IGNORES_LOSSES), "spares a unit some tests, but helps it pass none")
    working = Working.of(f"A Morale Test, with Morale {test.morale}", Blows(test.mechanic), test.reasons + spared)
    return forecasts.morale_forecast(query, target.troop.track, test.fate, test.fails, [working])


def _with_test(found: Forecast, target: Fighter) -> Forecast:
    """Adds the chance that the target flees as the turn ends."""
    if unheeded := target.troop.only_leader_has(v.IGNORES_LOSSES):
        found = replace(found, working=(*found.working, Working("It tests for its losses", unheeded)))
    flight = [morale.chance_of_flight(target, lost) for lost in paced(range(len(found.wounds)))]
    return forecasts.with_test(found, "flees", flight)


def _melee(query: Query, attacker: Fighter, target: Fighter) -> Forecast:
    """A charge counts in the first round only. A unit's flight ends the fight, though its leader stays."""
    rounds = [
        sequences.combat(query.options, each, target)
        for each in (attacker, attacker._replace(charged=False, moved=False))
    ]
    found = melee_odds.forecast(query, rounds)
    working = (
        *landing.workings(target.troop, sequences.blows(query.options, attacker, target)),
        *landing.workings(attacker.troop, sequences.blows(query.options, target, attacker)),
    )
    return replace(found, working=working)


def _ranged_attacks(ruleset: RuleSet, query: Query, attacker: Troop, target: Troop) -> list[Attack]:
    """A unit that has fire breathes it if it is near enough."""
    notes = shooting.why_not_hidden(target, in_cover=query.cover)
    fire = sequences.fire_range(attacker)
    if fire and within(query.distance, fire):
        found = attacks.breaths(attacker, target)
    else:
        shot = sequences.Shot(
            moved=query.moved, cover=query.cover, inches=ranges.banded(ruleset.ranges, query.distance)
        )
        found = sequences.volleys(query.options, attacker, target, shot, sequences.band_at(query.distance))
        notes = not_applied(attacker.any_has(v.BREATHES), f"needs a target within {in_inches(fire)}") + notes
    return [attack.noting(notes) for attack in found]


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, target: Fighter) -> Forecast:
    caster = attacker.head
    dice = caster.ask(v.CASTING_DICE).value
    known = {spell: spell for spell in caster.profile.spells if dice}
    if query.spell:
        query = replace(query, spell=army_list.SPELLINGS.get(query.spell.casefold(), query.spell))
    spell = spell_named(ruleset, query.chosen_spell(known))
    if over(query.distance, RANGE):
        raise SetupError(f"{query.attacker.profile.name} cannot cast that far: spells reach 16 inches.")
    return casting_dice.forecast(caster, spell, dice, query.options, query.target.profile.name, target)
