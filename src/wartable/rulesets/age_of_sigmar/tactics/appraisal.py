"""What a unit is worth for what it can do, on about the scale of army points. Its listed price plays no part.

The harm that it deals and the harm that it can bear are found by the odds against a few sparring partners, and are
counted in plain soldiers. Its worth is their geometric mean, so twice the models are worth twice as much.
"""

import math
from functools import lru_cache
from statistics import fmean

from wartable.engine.modifiers import Held
from wartable.engine.ruleset import RuleSet
from wartable.geometry.lengths import INCH
from wartable.rulesets.age_of_sigmar import attacks, morale_tests
from wartable.rulesets.age_of_sigmar import vocabulary as v
from wartable.rulesets.age_of_sigmar.profiles import Warscroll, Weapon
from wartable.rulesets.age_of_sigmar.units import Arm, Troop, troop_of, whole
from wartable.toolkit.sequences import mean_harm

SOLDIER_WORTH = 9
"""The worth of one model with a 5+ save and one attack, which hits and wounds on 4+."""
PRESENCE = 0.15
"""The harm that each wound counts for, since even an unarmed model can hold a marker."""
SHOT = 2.0
"""The blows that a shot at USUAL_RANGE is worth: it comes sooner and more often, and draws no reply."""
USUAL_RANGE = 18 * INCH
USUAL_MOVE = 5 * INCH
CASTING_WORTH = 60
"""The worth of each spell that a wizard can try in a turn."""
COMMAND_WORTH = 20


def _soldier(save: str, rend: str) -> Warscroll:
    sword = Weapon(name="Sword", hit="4", wound="4", rend=rend)
    return Warscroll(name="Soldier", move="5", bravery=6, save=save, weapons=(sword,))


_SOLDIER = _soldier("5", "0")
_PARTNERS = (_SOLDIER, _soldier("3", "-1"))
_MELEES = (v.Situation("melee", charged=True), v.Situation("melee"))
_SHOOTING = v.Situation("shooting", inches=12)


@lru_cache(maxsize=4096)
def appraise(ruleset: RuleSet, profile: Warscroll) -> float:
    """The worth of a whole unit."""
    unit = whole(ruleset, profile)
    talents = CASTING_WORTH * unit.ask(v.CASTS).value + COMMAND_WORTH * bool(unit.ask(v.COMMANDS).value)
    return SOLDIER_WORTH * _fighting_worth(unit) / _fighting_worth(whole(ruleset, _SOLDIER)) + talents


@lru_cache(maxsize=4096)
def change_by(ruleset: RuleSet, profile: Warscroll, rule: Held) -> float:
    """The share by which one more rule would raise or lower a unit's worth in a fight."""
    unit = whole(ruleset, profile)
    granted = troop_of(ruleset, profile, unit.kits, unit.wounds, (rule,))
    return abs(_fighting_worth(granted) / _fighting_worth(unit) - 1)


@lru_cache(maxsize=64)
def _fighting_worth(unit: Troop) -> float:
    soldier = whole(unit.ruleset, _SOLDIER)
    partners = [whole(unit.ruleset, profile) for profile in _PARTNERS]
    stride = max(0, unit.ask(v.MOVE, round(unit.move.mean * INCH)).value) + 2 * INCH * bool(unit.ask(v.FLIES).value)
    pace = math.sqrt(min(4.0, stride / USUAL_MOVE))
    blows = fmean(_ratio(_blows(unit, each), _blows(soldier, each)) for each in partners)
    shots = fmean(_ratio(_shots(unit, each), _blows(soldier, each)) for each in partners)
    frailty = fmean(_ratio(_blows(each, unit), _blows(each, soldier)) for each in partners)
    harm = blows * (0.3 + 0.7 * pace) + SHOT * shots + PRESENCE * unit.track.total
    nerve = 1 + min(10, max(0, morale_tests.bravery(unit)[0])) / 10
    return math.sqrt(harm * nerve * unit.track.total / frailty) * (0.8 + 0.2 * pace)


def _ratio(harm: float, usual: float) -> float:
    """A unit may be proof against some attack."""
    return (harm + 0.01) / (usual + 0.01)


def _wounds(arm: Arm, target: Troop, situation: v.Situation) -> float:
    """The mean of one model's attacks with one weapon."""
    return mean_harm(attacks.as_blows([attacks.attack(arm, 1, target.guard, situation, True)]), target.profile.wounds)


def _blows(own: Troop, target: Troop) -> float:
    """The mean wounds of a round of combat, for a unit that charges as often as it is charged."""
    arms = own.all_arms(missile=False)
    return fmean(sum(count * _wounds(arm, target, now) for arm, count in arms) for now in _MELEES)


def _shots(own: Troop, target: Troop) -> float:
    """The mean wounds of a volley. A weapon counts for more by its range."""
    return sum(
        count * math.sqrt(min(2.0, arm.reach / USUAL_RANGE)) * _wounds(arm, target, _SHOOTING)
        for arm, count in own.all_arms(missile=True)
    )
