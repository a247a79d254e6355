"""What a unit is worth for what it can do. Its price plays no part.

By Lanchester's square law, strength is the square root of the harm that a unit deals times the harm that it can take.
Both come from the game's own odds against some plain troops. The scale is near that of army points.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from wartable.dice.solver import mean, solve
from wartable.engine.modifiers import NOBODY, bearer
from wartable.geometry.lengths import INCH, Length
from wartable.rulesets.merlin_rouge import attacks, sequences
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.attacks import Attack, CombatSituation
from wartable.rulesets.merlin_rouge.fighters import Fighter
from wartable.rulesets.merlin_rouge.morale import morale_test
from wartable.rulesets.merlin_rouge.movement import own_pace
from wartable.rulesets.merlin_rouge.profiles import BASE, Company, Numbers, TroopType, Weapon
from wartable.rulesets.merlin_rouge.units import Kit, Troop, troop_of

SCALE = 20.0
"""It makes a plain foot soldier worth about 10."""
TURNS = 6
"""The turns that a unit can expect to act in."""
APPROACH = 24 * INCH
"""How near the enemy is at the outset, once he has come a little way himself."""
CHARGE = 7 * INCH
CHARGING = 0.3
"""The share of its rounds of Combat in which a unit has charged."""
IN_COMBAT = 0.55
CLEAR_SHOT = 0.8
"""The share of the turns after it has come within reach in which a unit fights, or has something to shoot at."""
CASTING_DIE = 0.13
"""The casualties that a casting die is as good as, in a turn."""
INFLUENCE = 5.0
"""What it is worth to spare one unit its test in each turn."""
LEAST_HARM = 0.001
"""What one attack is taken to deal to a model that a house rule makes proof against all."""


def _plain(combat: int, save: int) -> Troop:
    numbers = Numbers(TroopType(move=6, combat=combat, save=save, morale=4), Weapon(range=24, points=0))
    return troop_of([Kit(Company(name="Foot", profile="Foot", resolved=numbers), NOBODY, BASE)], [1])


_FOES = (_plain(combat=4, save=6), _plain(combat=3, save=4))
_AT_LONG_RANGE = v.Situation("shooting", long_range=True)
_AT_SHORT_RANGE = v.Situation("shooting")


def _mean_of(dice: Iterable[Attack]) -> float:
    return sum(mean(solve(attack.mechanic)) for attack in dice)


def _alone(kit: Kit) -> Troop:
    return troop_of([kit], [kit.wounds])


def _in_combat(attacker: Kit, target: Troop, *, charged: bool = False, target_charged: bool = False) -> float:
    return _mean_of([attacks.blows(attacker, 1, target, CombatSituation(False, charged, target_charged), fury=False)])


def _in_a_volley(attacker: Kit, target: Troop, situation: v.Situation) -> float:
    return _mean_of([attacks.volley(attacker, 1, target, situation, taint_all=False)])


def _time_within(kit: Kit, reach: Length) -> float:
    """The share of a battle that is left when a model has come so near the enemy."""
    turns = max(0, APPROACH - reach) / max(INCH, own_pace(kit).value)
    return max(1, TURNS - turns) / TURNS


def _blows(kit: Kit) -> float:
    charging, standing = (fmean(_in_combat(kit, foe, charged=each) for foe in _FOES) for each in (True, False))
    return IN_COMBAT * _time_within(kit, CHARGE) * (CHARGING * charging + (1 - CHARGING) * standing)


def _shots(kit: Kit) -> float:
    if not (weapon := kit.profile.missile):
        return 0
    short, long = (_time_within(kit, limit) for limit in sequences.range_bands(weapon))
    near, far = (fmean(_in_a_volley(kit, foe, each) for foe in _FOES) for each in (_AT_SHORT_RANGE, _AT_LONG_RANGE))
    # It has no need to close, so it spends only some of the time that it could at short range.
    return CLEAR_SHOT * (long * far + short / 2 * (near - far))


def _flames(kit: Kit) -> float:
    if not (reach := kit.ask(v.BREATHES).value):
        return 0
    # The enemy keeps clear of it, or pins it in Combat, for half the time.
    share = CLEAR_SHOT * _time_within(kit, reach * INCH) / 2
    return share * fmean(_mean_of(attacks.breaths(_alone(kit), foe)) for foe in _FOES)


def _toughness(kit: Kit) -> float:
    """The attacks that it takes to bring a model down."""
    model = _alone(kit)
    enemy = _FOES[0].body
    charging, standing = (_in_combat(enemy, model, target_charged=each) for each in (True, False))
    struck = CHARGING * charging + (1 - CHARGING) * standing
    return kit.wounds / max(LEAST_HARM, fmean([struck, _in_a_volley(enemy, model, _AT_SHORT_RANGE)]))


def _stamina(kit: Kit) -> float:
    """How well it keeps its dice when hurt. A lone figure or a gun keeps them all, and other models do not."""
    missile = kit.profile.missile
    lives = kit.profile.models if missile and missile.crewed else kit.wounds
    return 2 * lives / (lives + 1)


def _harm_dealt(kit: Kit) -> float:
    """The harm that one model deals in a turn. A gun or a breath is shared among the models of its entry."""
    profile = kit.profile
    sharing = profile.models if profile.missile and profile.missile.crewed else 1
    blows = _blows(kit)
    ranged = max(_shots(kit) / sharing, _flames(kit) / profile.models)
    spells = CASTING_DIE * kit.ask(v.CASTING_DICE).value if profile.spells else 0
    active = 1 - morale_test(Fighter(_alone(kit), 1)).fails
    # A unit cannot shoot and fight at once, and it fights on when it fails to activate.
    return (1 + active) / 2 * (max(blows, ranged) + min(blows, ranged) / 2 + spells)


class Casualties(NamedTuple):
    """What a unit deals in Combat and by shooting, and what it suffers in each way."""

    blows: float
    shots: float
    struck: float
    shot: float


@lru_cache(maxsize=4096)
def casualties(models: Troop) -> Casualties:
    """What a unit deals and suffers in one turn against plain troops, under the spells that are on it."""
    foe = _FOES[0]
    blows = [
        attacks.blows(kit, count, foe, CombatSituation(False), fury=fury)
        for kit, count, fury in sequences.ranks(models)
    ]
    shooters = sequences.shooters(models, moved=False)
    shots = [attacks.volley(kit, count, foe, _AT_LONG_RANGE, taint_all=False) for kit, count, _ in shooters]
    target = _alone(models.body)
    shot = _in_a_volley(foe.body, target, _AT_LONG_RANGE)
    return Casualties(_mean_of(blows), _mean_of(shots), _in_combat(foe.body, target), shot)


@lru_cache(maxsize=2048)
def model_worth(kit: Kit) -> float:
    """The worth of one unhurt model. The spells that are on it will pass, so they are left out."""
    lasting = tuple((rule, rating) for rule, rating in kit.rules.held if rule.kind != "spell")
    if len(lasting) < len(kit.rules.held):
        return model_worth(kit._replace(rules=bearer(lasting)))
    fighting = SCALE * math.sqrt(_harm_dealt(kit) * _toughness(kit) * _stamina(kit))
    return fighting + INFLUENCE * kit.profile.troop.influence
