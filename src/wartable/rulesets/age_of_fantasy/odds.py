"""Answers a question about odds with no table: every model in range and sight."""

from msgspec.structs import replace

from wartable.dice.losses import Blows
from wartable.dice.mechanic import needed
from wartable.dice.solver import NOTHING, solve
from wartable.engine.army import Entry
from wartable.engine.modifiers import Reckoning
from wartable.engine.odds import Forecast, Query, Working
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import counted
from wartable.errors import SetupError
from wartable.geometry.lengths import whole_inches, within
from wartable.rulesets.age_of_fantasy import alternatives, army_list, attack_odds, attacks, recoil, sequences
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack
from wartable.rulesets.age_of_fantasy.melee_dice import melee_attacks
from wartable.rulesets.age_of_fantasy.models import Models, kits
from wartable.rulesets.age_of_fantasy.morale import morale_test, toll
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile
from wartable.rulesets.age_of_fantasy.ranges import range_against
from wartable.rulesets.age_of_fantasy.spells import casters, casting, grimoire, spell_points
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop, troop_of, with_target_if_needed
from wartable.toolkit import forecasts, melee_odds
from wartable.toolkit.circumstances import standing_in
from wartable.toolkit.forecasts import Verdict
from wartable.toolkit.sequences import Melee, expected_losses


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    ours = _troop(ruleset, query.attacker, query.with_hero).on(standing_in(query.attacker_in))
    theirs = _troop(ruleset, query.target, query.with_hero).on(standing_in(query.target_in))
    query.check_losses(ours.track, theirs.track)
    attacker = Fighter(ours.after(query.attacker_lost), len(ours.wounds))
    target = Fighter(theirs.after(query.target_lost), len(theirs.wounds), in_cover=query.cover)
    ways = (_forecast(ruleset, query, attacker, each) for each in _stances(target))
    found = min(ways, key=lambda each: each.mean_wounds)
    return forecasts.leaving_out(found, _unsolved(ruleset, found))


def _unsolved(ruleset: RuleSet, found: Forecast) -> list[str]:
    """The rules at work that the odds leave out: their wounds count for morale alone, which is not solved."""
    if found.attack == "strike" or v.MORALE_WOUNDS_ON_ONE not in ruleset.hooks_in_use:
        return []
    cited = dict.fromkeys(reason.rule for line in found.working for reason in line.reasons if reason.applied)
    rules = (ruleset.rule(name) for name in cited if ruleset.has(name))
    return [rule.name for rule in rules if any(each.hook is v.MORALE_WOUNDS_ON_ONE for each in rule.effects)]


def _stances(target: Fighter) -> list[Fighter]:
    """A target with each defence that it could have picked. One that is in cover is near terrain."""
    models = target.troop.models
    if target.in_cover and (grounded := models.gaining("near-terrain")):
        models = models.having([rule.gains[0] for rule in grounded])
    return [_under(target, each) for each in _picks(models, alternatives.LASTING)]


def _forecast(ruleset: RuleSet, query: Query, attacker: Fighter, target: Fighter) -> Forecast:
    kind = query.attack or ("cast" if query.spell else "shoot" if attacker.troop.models.ranged else "strike")
    if kind == "morale":
        test = morale_test(target)
        reasons = (*test.reasons, *test.second, *test.stands)
        working = Working.of("One die against its Quality", Blows(test.mechanic), reasons)
        found = forecasts.morale_forecast(query, target.track, test.fate, 0 if test.stands else test.fails, [working])
        return forecasts.with_tolls(found, target.track, [toll(target)]) if test.stands else found
    if kind == "melee":
        return _melee(query, attacker, target)
    if kind == "cast":
        found = _cast(ruleset, query, attacker.troop, target)
    else:
        picks = (_attack(query, kind, _under(attacker, own), target) for own in _picks(attacker.troop.models))
        found = max(picks, key=lambda each: each.mean_wounds)
    return found if kind == "strike" else _with_test(query, found, target, attacked=kind == "shoot")


def _with_test(query: Query, found: Forecast, target: Fighter, *, attacked: bool) -> Forecast:
    """Adds the morale test that the losses may call for."""
    target = target._replace(from_afar=whole_inches(query.distance) > v.FAR_SHOT)
    hurt = (target.after(lost) for lost in range(1, min(len(found.wounds), target.track.total)))
    if stands := morale_test(target, attacked=attacked).stands:
        tolls = [NOTHING, *(toll(left, attacked=attacked) if left.is_halved else NOTHING for left in hurt)]
        line = Working("The wounds include those that a failed morale test may cost", stands)
        return forecasts.with_tolls(replace(found, working=(*found.working, line)), target.track, tolls)
    fails = (morale_test(left, attacked=attacked).fails if left.is_halved else 0 for left in hurt)
    return forecasts.with_test(found, "shaken", (0, *fails))


def _troop(ruleset: RuleSet, entry: Entry, with_hero: bool) -> Troop:
    army = entry.army
    profile = entry.profile
    assert isinstance(army, FantasyArmy)
    assert isinstance(profile, FantasyProfile)
    profiles = [profile]
    if with_hero:
        led = ([army.units[i] for i in members] for members in army_list.groups(ruleset, army))
        profiles = next((members for members in led if members[-1] == profile), profiles)
    return troop_of(ruleset, [kit for member in profiles for kit in kits(ruleset, member)])


def _picks(models: Models, decided: str = alternatives.BY_CHOICE) -> list[Models]:
    return [models.having(parts) for parts in alternatives.outcomes(models, decided)]


def _under(unit: Fighter, models: Models) -> Fighter:
    return unit._replace(troop=unit.troop.with_models(models))


def _attack(query: Query, kind: str, own: Fighter, target: Fighter) -> Forecast:
    ways = [
        _attacks(query, kind, each, target)
        for each in _picks(own.troop.models, alternatives.IN_MELEE if kind == "strike" else alternatives.WHEN_SHOOTING)
    ]
    query.check_size(sum(attack.count for attack in ways[0]))
    found = forecasts.any_of([attack_odds.forecast(*query.names, kind, target.troop, dice) for dice in ways])
    return forecasts.at_a_cost(
        found, own.track, [recoil.own_losses(own, target, dice, in_melee=kind == "strike") for dice in ways]
    )


def _attacks(query: Query, kind: str, own: Models, target: Fighter) -> tuple[Attack, ...]:
    capped = attacks.blast_is_capped(query.options)
    if kind == "strike":
        # A strike is taken alone: the target's Counter neither comes first nor denies Impact.
        everyone = tuple(range(len(own.kits)))
        situation = v.Situation("melee", query.charging, inches=whole_inches(query.distance) if query.charging else 0)
        return melee_attacks(
            own, everyone, target.troop.models, with_target_if_needed(situation, own, target), capped, "ignored"
        )
    situation = v.Situation("shooting", moved=query.moved, inches=whole_inches(query.distance), in_cover=query.cover)
    arms = tuple(
        (a, len(by))
        for a, by in own.ranged.items()
        if within(query.distance, range_against(a, target.troop.models.guard).value)
    )
    return attacks.weapon_attacks(
        arms, target.troop.models.guard, with_target_if_needed(situation, own, target), capped
    )


def _cast(ruleset: RuleSet, query: Query, attacker: Troop, fighter: Fighter) -> Forecast:
    assert isinstance(query.attacker.army, FantasyArmy)
    target = fighter.troop
    unit = attacker.models.kits
    caster = next((kit for kit in unit if casting.CASTER in kit.rules or v.CASTS_TOGETHER in kit.rules.acting), None)
    known = grimoire.known_spells(ruleset, query.attacker.army, caster.profile) if caster else ()
    known += tuple(power for kit in attacker.models.kits for power in grimoire.powers(kit.rules))
    if not known:
        raise SetupError(f"{query.names[0]} has no Caster, so it cannot cast.")
    spell = query.chosen_spell({each.name: each for each in known})
    spare = 0
    skill = Reckoning(0)
    if caster and spell.cost:
        # Points left over from the round's gain can only help, so they are spent.
        gained = min(spell_points.MOST_POINTS, casters.rating_among(caster, unit, ruleset))
        spare = min(ruleset.numbers.largest_bid, max(0, gained - spell.cost))
        skill = attacker.models.best(caster, v.TO_CAST)
    shift = spare + skill.value
    in_range = whole_inches(query.distance) <= spell.range
    victim = target.alone(target.casualty_order[0]) if spell.single else target
    situation = casters.against(fighter, long_shot=2 * whole_inches(query.distance) > spell.range)
    dice = (casters.hits_of(ruleset, query.options, spell, victim, situation),) if spell.hits and in_range else ()
    need = f"on {needed(spell.works_on, shift)}+" if spell.works_on > 1 else "without a roll"
    text = f"{spell.name}: works {need}{'' if in_range else ', but is out of range'}"
    bids = (casting.CASTER.reason(f"+{spare} for {counted(spare, 'spare point')}"),) if spare else ()
    if spell.heals or spell.forces:
        text += f". {grimoire.describe(spell)}"
    cast = Working(text, (*skill.reasons, *bids))
    works = float(solve(casters.casting(spell, shift))[1]) if spell.works_on > 1 else 1.0
    landed = replace(attack_odds.forecast(*query.names, "cast", victim, dice), falls_at=target.track.ends)
    return forecasts.if_it_works(landed, works, cast)


def _melee(query: Query, attacker: Fighter, target: Fighter) -> Forecast:
    """In a fight to the finish the sides take turns to charge, each time unfatigued. A Shaken unit loses its turn."""
    melees = [_best_charge(query, attacker, target, whole_inches(query.distance))]
    if query.to_the_finish:
        attacker = sequences.having_struck(attacker)
        target = sequences.having_struck(target)
        melees += [_best_charge(query, target, attacker).reversed(), _best_charge(query, attacker, target)]
    return melee_odds.forecast(query, melees, _next_melee)


def _best_charge(query: Query, charger: Fighter, defender: Fighter, length: int = 0) -> Melee[Fighter]:
    """The melee, with whichever effects would suit the charger best."""
    picked = (_under(charger, models) for models in _picks(charger.troop.models))
    melees = [sequences.melee(each, defender, query.options, length) for each in picked]
    return max(melees, key=lambda melee: expected_losses(melee).target) if len(melees) > 1 else melees[0]


def _next_melee(fought: int, verdict: Verdict) -> int | None:
    their_charge = 1
    our_charge = 2
    if verdict.goes_on:
        return our_charge if fought == their_charge else their_charge
    if "shaken" in (verdict.attacker, verdict.target):
        return our_charge if verdict.target == "shaken" else their_charge
    return None
