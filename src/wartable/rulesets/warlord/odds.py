"""Answers a question about odds with no table: every figure of one entry attacks one of the other, from the front."""

from msgspec.structs import replace

from wartable.dice.losses import Blows
from wartable.engine.odds import Forecast, Outcome, Query, Working
from wartable.engine.rules import Reason
from wartable.engine.ruleset import RuleSet
from wartable.geometry.lengths import Length, in_inches, over, within
from wartable.rulesets.warlord import attacks, sequences, shooting
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Attack, Blow
from wartable.rulesets.warlord.morale import MoraleCheck, frightens, morale_check
from wartable.rulesets.warlord.pace import HALF_A_MOVE
from wartable.rulesets.warlord.rules.core import COMMAND, MISSILES
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.spells import casting, duel, healing
from wartable.rulesets.warlord.spells.spell import RANGE
from wartable.rulesets.warlord.templates import CONE_LENGTH
from wartable.rulesets.warlord.units import Kit, kit_of
from wartable.toolkit import forecasts, melee_odds, ranges
from wartable.toolkit.circumstances import standing_in


def odds(ruleset: RuleSet, query: Query) -> Forecast:
    own = kit_of(ruleset, query.attacker.profile, standing_in(query.attacker_in))
    attacker = Fighter(own, own.profile.models, charged=query.charging)
    target = Fighter(kit_of(ruleset, query.target.profile, standing_in(query.target_in)))
    query.check_losses(attacker.track, target.track)
    attacker = attacker.after(query.attacker_lost)
    kind = query.attack or _usual_attack(query, own)
    if kind == "cast":
        return _cast(ruleset, query, own, target.kit)
    if kind == "morale":
        return _morale(query, target.kit)
    if kind == "melee":
        return _melee(query, attacker, target)
    if kind == "shoot":
        return _volley(ruleset, query, attacker, target.kit)
    dice = [sequences.strike(blow, attacker, target) for blow in sequences.blows(own, query.options)]
    query.check_size(len(dice) * attacker.figures)
    return attacks.forecast(*query.names, kind, dice)


def _usual_attack(query: Query, own: Kit) -> str:
    if query.spell:
        return "cast"
    return "shoot" if own.profile.missile or any(_reaches(query, own).values()) else "strike"


def _reaches(query: Query, own: Kit) -> dict[Blow, Length]:
    """The range of each kind of ranged attack, or 0 if the figure cannot make it."""
    return {
        "lightning": shooting.lightning_range(own),
        "gas": CONE_LENGTH if own.breath(v.BREATH_KILLS) else 0,
        "shot": shooting.shot_range(own, HALF_A_MOVE if query.moved else 0),
    }


def deadliest(ruleset: RuleSet, query: Query, attacker: Fighter, target: Kit) -> tuple[Blow, Attack] | None:
    """The ranged attack that is likeliest to fell the target, if any reaches it."""
    able = [blow for blow, reach in _reaches(query, attacker.kit).items() if reach and within(query.distance, reach)]
    options = []
    for blow in able:
        inches = 0 if blow in attacks.SURE_HITS else ranges.banded(ruleset.ranges, query.distance)
        dice = sequences.shot(blow, attacker.kit, target, in_cover=query.cover, dice=attacker.figures, inches=inches)
        options.append((blow, dice))
    return max(reversed(options), key=lambda option: attacks.felling_chance((option[1],)), default=None)


def _volley(ruleset: RuleSet, query: Query, attacker: Fighter, target: Kit) -> Forecast:
    own = attacker.kit
    best = deadliest(ruleset, query, attacker, target)
    found = attacks.forecast(*query.names, "shoot", [best[1]] if best else [])
    if idle := _idle_weapons(query, own):
        found = replace(found, working=(*found.working, Working("Cannot be used", idle)))
    if own.breath(v.BREATH_FRIGHTENS) and within(query.distance, CONE_LENGTH):
        return _with_breath(found, query, own, target)
    return found


def _idle_weapons(query: Query, own: Kit) -> tuple[Reason, ...]:
    """Why each of its ranged attacks that cannot be made is left out."""
    shot = shooting.shot_range(own)
    weapons = [(own.ask(v.LIGHTNING).reasons, shooting.LIGHTNING_RANGE)] if own.has(v.LIGHTNING) else []
    weapons += [(own.breath(hook), CONE_LENGTH) for hook in (v.BREATH_KILLS, v.BREATH_FRIGHTENS)]
    if shot:
        weapons.append((own.ask(v.MISSILE_RANGE).reasons or (MISSILES.reason(),), shot))
    idle = [
        replace(reason, effect=f"needs a target within {in_inches(reach)}", applied=False)
        for reasons, reach in weapons
        for reason in reasons
        if over(query.distance, reach)
    ]
    if shot and not _reaches(query, own)["shot"]:
        idle.append(shooting.moved_too_far(own))
    return tuple(idle)


def _check_working(text: str, fighter: Kit, check: MoraleCheck, reasons: tuple[Reason, ...] = ()) -> Working:
    if check.mechanic is None:
        return Working(f"{text}: passes with no die", fighter.ask(v.NEVER_CHECKS).reasons)
    return Working.of(text, Blows(check.mechanic), (*reasons, *check.reasons))


def _with_breath(found: Forecast, query: Query, own: Kit, target: Kit) -> Forecast:
    """Fire and ice fell nobody, so their chance of a rout is given beside that of any shot."""
    check = morale_check(target, in_command=True, penalty=shooting.BREATH_PENALTY)
    working = _check_working("A breath, on a figure in command", target, check, own.breath(v.BREATH_FRIGHTENS))
    routs = Outcome("target_routs", f"{query.names[1]}: routs from a breath, in command", check.fails)
    return replace(found, working=(*found.working, working), outcomes=(*found.outcomes, routs))


def _morale(query: Query, target: Kit) -> Forecast:
    led = morale_check(target, in_command=True)
    alone = morale_check(target, in_command=target.has(v.LEADS))  # a leader commands himself
    reasons = target.ask(v.LEADS).reasons or (COMMAND.reason("-1"),)
    working = [_check_working("In command", target, led), _check_working("With no leader near", target, alone, reasons)]
    found = forecasts.morale_forecast(query, attacks.ONE_FIGURE, "routs", led.fails, working)
    leaderless = Outcome("target_routs_alone", f"{query.names[1]}: routs, with no leader near", alone.fails)
    return replace(found, outcomes=(*found.outcomes, leaderless))


def _melee(query: Query, attacker: Fighter, target: Fighter) -> Forecast:
    """Nobody runs from the fight. The chance of a rout at the first touch is given beside it."""
    opening = sequences.melee(attacker, target, query.options, first_contact=True)
    later = sequences.melee(attacker._replace(charged=False), target, query.options, first_contact=False)
    found = melee_odds.forecast(query, [opening, later])
    working = list(found.working)
    outcomes = list(found.outcomes)
    for role, name in zip(("attacker", "target"), query.names, strict=True):
        own, enemy = (attacker.kit, target.kit) if role == "attacker" else (target.kit, attacker.kit)
        if own.has(v.STRIKES_FIRST):
            working.append(Working(f"{name}, in the first round only", own.ask(v.STRIKES_FIRST).reasons))
        if frightens(enemy, own):
            fails = morale_check(own, in_command=True).fails
            outcomes.append(Outcome(f"{role}_routs", f"{name}: routs at first touch, in command", fails))
    working.append(Working("Only blows are counted: nobody runs from this fight"))
    return replace(found, working=tuple(working), outcomes=tuple(outcomes))


def _cast(ruleset: RuleSet, query: Query, wizard: Kit, target: Kit) -> Forecast:
    wanted = query.chosen_spell({spell: spell for spell in wizard.profile.spells if wizard.has(v.WIZARD_LEVEL)})
    works = attacks.chance_to_pass(casting.casting(wizard))
    spell = casting.spells_of(ruleset)[wanted]
    cast = Working(f"{wanted} works {works:.0%} of the time")
    if spell.hits and within(query.distance, RANGE + spell.radius):
        hit = sequences.shot("spell", wizard, target, in_cover=False)
        landed = attacks.forecast(*query.names, "cast", [hit] * spell.hits)
        return forecasts.if_it_works(landed, works, cast)
    if spell.moves or spell.happen is healing.heal:
        cast = Working(f"{cast.text}. {spell.text}")
    is_a_duel = spell.happen is duel.WIZARDS_DUEL.happen
    if is_a_duel and target.has(v.WIZARD_LEVEL) and within(query.distance, RANGE):
        found = duel.duel_forecast(wizard, target, works)
    else:
        found = attacks.forecast(wizard.profile.name, target.profile.name, "cast", ())
    return replace(found, levels=(1 - works, works), working=(cast, *found.working))
