"""What a unit is worth for what it can do, on about the scale of army points. Its listed price plays no part.

The harm that it deals and the harm that it can bear are found by the odds against a few sparring partners, and are
counted in plain soldiers. Its worth is their geometric mean, so twice the models are worth twice as much.
"""

import math
from functools import lru_cache
from statistics import fmean

from wartable.engine.army import Special
from wartable.engine.modifiers import Held
from wartable.engine.ruleset import RuleSet
from wartable.geometry.lengths import INCH, inches
from wartable.rulesets.age_of_fantasy import alternatives, sequences
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, weapon_attacks
from wartable.rulesets.age_of_fantasy.melee_dice import melee_attacks
from wartable.rulesets.age_of_fantasy.models import Models, kits
from wartable.rulesets.age_of_fantasy.morale import morale_test
from wartable.rulesets.age_of_fantasy.profiles import FantasyProfile, FantasyRule, Weapon
from wartable.rulesets.age_of_fantasy.ranges import range_of
from wartable.rulesets.age_of_fantasy.rules.transport import TRANSPORT
from wartable.rulesets.age_of_fantasy.spells import casters
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop, troop_of
from wartable.toolkit.sequences import mean_harm

SOLDIER_WORTH = 14
"""The worth of one model with Quality 4+, Defense 4+ and one attack."""
PRESENCE = 0.15
"""The harm that each wound counts for, since even an unarmed model can hold a marker."""
SHOT = 2.0
"""The blows that a shot at USUAL_RANGE is worth: it comes sooner and more often, and draws no reply."""
USUAL_RANGE = 24 * INCH
CASTING_WORTH = 18
"""The worth of each spell point that a unit gains in a round."""
SPECIAL_RULE_WORTH = 10
"""The worth of a rule that acts outside the dice of an attack, such as a power or an ambush."""
SEAT_WORTH = 3
"""The worth of each place in a transport."""
MOST_SAMPLED = 20
"""A larger unit's blows are scaled up from those of this many of its models."""

_SOLDIER = FantasyProfile(name="Soldier", quality=4, defense=4, weapons=(Weapon("Sword"),))
_PARTNERS = (
    FantasyProfile(name="Levy", models=10, quality=5, defense=5, weapons=(Weapon("Spear"),)),
    FantasyProfile(
        name="Ogres",
        models=3,
        quality=4,
        defense=4,
        special=(Special("Tough", 3),),
        weapons=(Weapon("Sling", range=12, special=(Special("AP", 1),)),),
    ),
    FantasyProfile(
        name="Monster",
        quality=4,
        defense=3,
        special=(Special("Tough", 12),),
        weapons=(Weapon("Claws", special=(Special("AP", 2),)),),
    ),
)
_CHARGING = v.Situation("melee", charging=True, inches=v.FAR_CHARGE + 1)
_STRIKING_BACK = v.Situation("melee")
_SHOOTING = v.Situation("shooting", inches=v.FAR_SHOT + 1)


@lru_cache(maxsize=4096)
def appraise(ruleset: RuleSet, profile: FantasyProfile) -> float:
    """The worth of a whole unit."""
    unit = _whole(ruleset, profile)
    models = unit.models
    ways = (alternatives.BY_CHOICE, alternatives.IN_MELEE, alternatives.WHEN_SHOOTING, alternatives.LASTING)
    if models.alternatives:
        parts = dict.fromkeys(part for way in ways for part in alternatives.outcomes(models, way)[0])
        unit = unit.with_models(models.having(list(parts)))
    return SOLDIER_WORTH * _fighting_worth(unit) / _fighting_worth(_whole(ruleset, _SOLDIER)) + _talents(models)


@lru_cache(maxsize=4096)
def change_by(ruleset: RuleSet, profile: FantasyProfile, rule: Held) -> float:
    """The share by which one more rule would raise or lower a unit's worth in a fight."""
    return abs(_fighting_worth(_whole(ruleset, profile, rule)) / _fighting_worth(_whole(ruleset, profile)) - 1)


def _whole(ruleset: RuleSet, profile: FantasyProfile, *granted: Held) -> Troop:
    return troop_of(ruleset, kits(ruleset, profile), granted=granted)


@lru_cache(maxsize=64)
def _fighting_worth(unit: Troop) -> float:
    models = unit.models
    soldier = _whole(models.ruleset, _SOLDIER).models
    partners = [_whole(models.ruleset, profile).models for profile in _PARTNERS]
    pace = _pace(models)
    blows = fmean(_ratio(_blows(models, each), _blows(soldier, each)) for each in partners)
    blows += max(0, sequences.fear(models).value)
    shots = fmean(_ratio(_shots(models, each), _blows(soldier, each)) for each in partners)
    frailty = fmean(_ratio(_harm(each, models), _harm(each, soldier)) for each in partners)
    harm = blows * (0.3 + 0.7 * pace) + SHOT * shots + PRESENCE * unit.track.total
    test = morale_test(Fighter(unit, len(models.kits)))
    nerve = 1 - test.fails * (0.25 if test.stands else 0.5)
    return math.sqrt(harm * nerve * unit.track.total / frailty) * (0.8 + 0.2 * pace)


def _ratio(harm: float, usual: float) -> float:
    """A house rule may leave a unit all but proof against some attack."""
    return (harm + 0.001) / (usual + 0.001)


def _pace(models: Models) -> float:
    """A unit's speed, as a share of the usual Rush."""
    if models.most(v.CANNOT_MOVE).value:
        return 0
    numbers = models.ruleset.numbers
    action: v.Doing = "advance" if models.has(v.CANNOT_RUSH) else "rush"
    reach = models.least(v.MOVE, inches(getattr(numbers, action)), v.Situation(action)).value
    reach += models.least(v.BLINKS).value + 2 * INCH * bool(models.least(v.IGNORES_DIFFICULT).value)
    return min(2.0, max(0, reach) / inches(numbers.rush))


def _wounds(attacks: tuple[Attack, ...], target: Models) -> float:
    return mean_harm(tuple(attack.blows for attack in attacks), target.kits[-1].wounds)


def _blows(own: Models, target: Models) -> float:
    """The mean wounds of a round of melee, for a unit that charges as often as it is charged."""
    sample = tuple(range(min(len(own.kits), MOST_SAMPLED)))
    melees = (melee_attacks(own, sample, target, now, True, "ignored") for now in (_CHARGING, _STRIKING_BACK))
    return fmean(_wounds(attacks, target) for attacks in melees) * len(own.kits) / len(sample)


def _shots(own: Models, target: Models) -> float:
    """The mean wounds of a volley. A weapon counts for more by its range, and for less if it is used once."""
    harm = 0.0
    for arm, carriers in own.ranged.items():
        reach = math.sqrt(min(2.0, max(0, range_of(arm).value) / USUAL_RANGE))
        uses = 0.4 if v.LIMITED in arm.rules.acting else 1
        shot = weapon_attacks(((arm, 1),), target.guard, _SHOOTING, True)
        harm += len(carriers) * reach * uses * _wounds(shot, target)
    return harm


def _harm(partner: Models, target: Models) -> float:
    return _blows(partner, target) + _shots(partner, target)


def _talents(models: Models) -> float:
    """What a unit does besides fight."""
    ruleset = models.ruleset
    caster = ruleset.rule(casters.CASTER_NAME)
    rules = {rule for kit in models.model_rules for rule in kit.rules.ratings} - {caster, TRANSPORT}
    special_rules = sum(bool(rule.triggers or (isinstance(rule, FantasyRule) and rule.spell)) for rule in rules)
    tokens = sum(kit.rules.rating(caster) + (v.CASTS_TOGETHER in kit.rules.acting) for kit in models.kits)
    seats = sum(kit.rules.rating(TRANSPORT) for kit in models.kits)
    return SPECIAL_RULE_WORTH * special_rules + CASTING_WORTH * tokens + SEAT_WORTH * seats
