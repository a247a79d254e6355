"""Answers a question about odds with no table: every model in range and sight."""

from msgspec.structs import replace

from wartable.engine.army import Entry
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError
from wartable.geometry.lengths import in_inches, inches, within
from wartable.rulesets.age_of_sigmar import attacks, morale_tests, sequences
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.profiles import SigmarArmy, Warscroll
from wartable.rulesets.age_of_sigmar.rules import core, house
from wartable.rulesets.age_of_sigmar.sequences import Fighter
from wartable.rulesets.age_of_sigmar.spells import casting, grimoire
from wartable.rulesets.age_of_sigmar.units import Troop, whole
from wartable.toolkit import forecasts, melee_odds
from wartable.toolkit.circumstances import standing_in
from wartable.toolkit.sequences import Melee, Role


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    attacker = Fighter(_whole(ruleset, query.attacker, query.attacker_in), charged=query.charging)
    fresh = Fighter(_whole(ruleset, query.target, query.target_in), in_scenery=query.cover, braced=query.charging)
    query.check_losses(attacker.track, fresh.track)
    attacker = attacker.after(query.attacker_lost)
    target = fresh.after(query.target_lost)
    kind = query.attack or ("cast" if query.spell else "shoot" if attacker.troop.longest_range else "strike")
    if kind == "morale":
        return _morale(query, fresh.under_test)
    arms = attacker.troop.all_arms(missile=kind == "shoot")
    query.check_size(sum(count * arm.value(arm.weapon.attacks).most for arm, count in arms))
    if kind == "melee":
        return _melee(query, attacker, target)
    if kind == "cast":
        found = _cast(ruleset, query, attacker.troop, target.troop)
    elif kind == "shoot":
        found = _volley(query, attacker._replace(charged=False), target)
    else:
        found = attacks.forecast(*query.names, kind, target.troop, sequences.blows(attacker, target, query.options))
    chances = (morale_tests.breaks(target.under_test, lost, query.options) for lost in range(target.track.total))
    return forecasts.with_test(found, sequences.fate(query.options), chances)


def _whole(ruleset: RuleSet, entry: Entry, ground: str) -> Troop:
    assert isinstance(entry.profile, Warscroll)
    return whole(ruleset, entry.profile).on(standing_in(ground))


def _out_of_range(query: Query, attacker: Troop) -> list[Working]:
    found = []
    for arm, _ in attacker.all_arms(missile=True):
        if not arm.carries_to(query.distance):
            why = f"needs a target from {arm.weapon.min_range} to {in_inches(arm.reach)} away"
            found.append(Working(f"{arm.weapon.name}: out of range", (core.SHOOTING.unmet(why),)))
    return list(dict.fromkeys(found))


def _volley(query: Query, attacker: Fighter, target: Fighter) -> Forecast:
    shots = sequences.volley(attacker, target, query.distance, query.options)
    found = attacks.forecast(*query.names, "shoot", target.troop, shots)
    return replace(found, working=(*found.working, *_out_of_range(query, attacker.troop)))


def _cast(ruleset: RuleSet, query: Query, wizard: Troop, target: Troop) -> Forecast:
    assert isinstance(query.attacker.army, SigmarArmy)
    if not wizard.ask(v.CASTS).value:
        raise SetupError(f"{query.names[0]} is no Wizard, so it cannot cast.")
    spell = query.chosen_spell({s.name: s for s in grimoire.known_spells(ruleset, query.attacker.army, wizard.profile)})
    in_range = within(query.distance, inches(spell.range))
    landed = attacks.forecast(*query.names, "cast", target, casting.harm(spell, target) if in_range else [])
    text = f"{spell.name}: works on {spell.value} or more on two dice{'' if in_range else ', but is out of range'}"
    if spell.heals or spell.moves:
        text += f". {grimoire.describe(spell).partition('. ')[2]}"
    return forecasts.if_it_works(
        landed, casting.chance_of(wizard, spell.value), Working(text, wizard.ask(v.TO_CAST).reasons)
    )


def _morale(query: Query, fresh: Troop) -> Forecast:
    """The target's losses are taken to have come in one phase."""
    lost = query.target_lost
    left = fresh.after(lost)
    if house.in_force(query.options, "leadership"):
        test = morale_tests.leadership_test(left, lost, query.options)
        working = Working(f"It holds on {test.target} or less on two dice", test.reasons)
        fails = 1 - test.chance
    else:
        reasons = morale_tests.battleshock_reasons(left, fresh.track.kills(lost))
        working = Working("It adds a die to the models lost, and one flees for each point over its Bravery", reasons)
        fails = morale_tests.breaks(fresh, lost, query.options)
    return forecasts.morale_forecast(query, left.track, sequences.fate(query.options), fails, [working])


def _melee(query: Query, attacker: Fighter, target: Fighter) -> Forecast:
    """It is the attacker's turn. A target that is charged is fresh, and the charge counts in the first round only."""
    first = sequences.melee(attacker, target, query.options)
    later = sequences.melee(attacker._replace(charged=False), target._replace(braced=False), query.options)
    found = melee_odds.forecast(query, [first, later])
    return replace(found, working=(_opening(query, first), *found.working))


def _opening(query: Query, melee: Melee[Fighter]) -> Working:
    names: dict[Role, str] = {"attacker": query.names[0], "target": query.names[1]}
    [first, *others] = melee.order[0]
    why = [f"{name} {melee.sides(role)[0].why_it_strikes_then}" for role, name in names.items()]
    reasons = tuple(map(house.STRIKE_ORDER.reason, why)) if house.in_force(query.options, "initiative") else ()
    return Working("They strike together" if others else f"{names[first.role]} strikes first", reasons)
