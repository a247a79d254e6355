"""Answers a question about odds with no table: fresh units, all in range and sight."""

from msgspec.structs import replace

from wartable.dice.mechanic import needed
from wartable.dice.solver import solve
from wartable.engine.army import Entry
from wartable.engine.odds import MOST_ATTACKS, Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.errors import SetupError, suggestion
from wartable.geometry.lengths import whole_inches, within
from wartable.rulesets.age_of_fantasy import attacks, lists
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile
from wartable.rulesets.age_of_fantasy.spells import casting, grimoire
from wartable.rulesets.age_of_fantasy.troops import Troop, kits, troop_of


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    attacker, target = (_troop(ruleset, entry, query.with_hero) for entry in (query.attacker, query.target))
    own, capped = attacker.muster, attacks.blast_is_capped(query.options)
    kind = query.attack or ("cast" if query.spell else "shoot" if own.ranged else "strike")
    if kind == "cast":
        return _cast(ruleset, query, attacker, target)
    if kind == "shoot":
        situation = v.Situation(
            "shooting", moved=query.moved, inches=whole_inches(query.distance), in_cover=query.cover
        )
        arms = tuple((a, len(by)) for a, by in own.ranged.items() if within(query.distance, attacks.range_of(a).value))
        dice = attacks.weapon_attacks(arms, target.muster.guard, situation, capped)
    else:
        # A strike is taken alone: the target's Counter neither comes first nor denies Impact.
        everyone, situation = tuple(range(len(own.kits))), v.Situation("melee", charging=query.charging)
        dice = attacks.melee_attacks(own, everyone, target.muster, situation, capped, "ignored")
    if (count := sum(attack.count for attack in dice)) > MOST_ATTACKS:
        raise SetupError(
            f"{query.attacker.profile.name} makes {count:,} attacks; the most for odds is {MOST_ATTACKS:,}."
        )
    return attacks.forecast(query.attacker.profile.name, query.target.profile.name, kind, target, dice)


def _troop(ruleset: RuleSet, entry: Entry, with_hero: bool) -> Troop:
    army, profile = entry.army, entry.profile
    assert isinstance(army, FantasyArmy)
    assert isinstance(profile, FantasyProfile)
    profiles = [profile]
    if with_hero:
        led = ([army.units[i] for i in members] for members in lists.groups(ruleset, army))
        profiles = next((members for members in led if members[-1] == profile), profiles)
    return troop_of(ruleset, [kit for member in profiles for kit in kits(ruleset, member)])


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, target: Troop) -> Forecast:
    army, name = query.attacker.army, query.attacker.profile.name
    assert isinstance(army, FantasyArmy)
    caster = next((kit for kit in attacker.muster.kits if casting.CASTER in kit.rules), None)
    if caster is None:
        raise SetupError(f"{name} has no Caster, so it cannot cast.")
    known = {spell.name.casefold(): spell for spell in grimoire.known_spells(army, caster.profile)}
    spell = known.get(query.spell.casefold()) if query.spell else next(iter(known.values()))
    if spell is None:
        advice = suggestion(query.spell or "", (spell.name for spell in known.values()))
        raise SetupError(f"{name} knows no spell called {query.spell}: {advice}")
    # A point left over from the round's gain can only help, so it is spent.
    spare = caster.rules.rating(casting.CASTER) > spell.cost
    fails, works = solve(casting.casting(+spare)).tolist()
    in_range = whole_inches(query.distance) <= spell.range
    dice = (casting.hits_of(ruleset, query.options, spell, target),) if spell.hits and in_range else ()
    landed = attacks.forecast(name, query.target.profile.name, "cast", target, dice)

    def if_it_works(chances: tuple[float, ...]) -> tuple[float, ...]:
        return (fails + works * chances[0], *(works * chance for chance in chances[1:]))

    need = needed(casting.CASTS_ON, +spare)
    bids = (casting.CASTER.reason("+1 for a spare point"),) if spare else ()
    cast = Working(
        f"{spell.name}: works on {need}+{'' if in_range else ', but is out of range'}",
        bids,
    )
    wounds, kills = if_it_works(landed.wounds), if_it_works(landed.kills)
    return replace(landed, wounds=wounds, kills=kills, levels=(fails, works), working=(cast, *landed.working))
