"""What a figure is worth, worked out from its odds against three usual enemies. Its listed price plays no part.

A force's strength goes as the square of its numbers, so a figure's worth is the root of the harm that it does in a turn
times the turns that it lasts. The result is scaled to be of the size of army points.
"""

import math
from functools import lru_cache
from statistics import fmean

from wartable.engine.modifiers import bearer
from wartable.engine.rules import Rule
from wartable.geometry.lengths import INCH, Length
from wartable.rulesets.warlord import attacks, morale, sequences, shooting
from wartable.rulesets.warlord import vocabulary as v
from wartable.rulesets.warlord.attacks import Blow
from wartable.rulesets.warlord.pace import usual_pace
from wartable.rulesets.warlord.profiles import Warrior
from wartable.rulesets.warlord.rules.abilities import HORSE, SHIELD
from wartable.rulesets.warlord.sequences import Fighter
from wartable.rulesets.warlord.spells import casting, minds
from wartable.rulesets.warlord.spells.spell import RANGE as SPELL_RANGE
from wartable.rulesets.warlord.templates import CONE_LENGTH
from wartable.rulesets.warlord.units import Kit

ROUT_SHARE = 0.4
"""What routing a figure is worth, beside felling it."""

_ENEMIES: tuple[tuple[Warrior, tuple[Rule, ...]], ...] = (
    (Warrior(name="Levy", fighting=2, armor=2, morale=3), ()),
    (Warrior(name="Soldier", fighting=3, armor=3, morale=4), (SHIELD,)),
    (Warrior(name="Knight", fighting=4, armor=4, morale=4), (SHIELD, HORSE)),
)
_SCALE = 22
"""The worth of a figure that gives as good as it gets."""
_FRESH = 0.3
"""The share of a figure's turns of melee that are the first of a contact."""
_FROM_BEHIND = 0.2
"""The share of the blows at a figure that do not come from its front."""
_CHECKS = 0.4
"""How many morale checks a figure takes in a turn of melee."""
_USUAL_REACH = 8 * INCH
"""How far a figure on foot can charge."""
_SPEED = 0.2
"""Worth grows as this power of how far a figure can charge."""
_RANGE_FOR_A_SHOT = 12 * INCH
"""For each such length of its range, a shooter has one shot to each turn of melee."""
_UNDER_A_CONE = 1.5
_THRALL = 0.6
"""What taking a mind is worth, beside felling its owner."""
_SPELLS = 1.5
"""The enemies that a wizard's spells undo to each turn of melee, if all are cast. Each further spell adds a little."""
_SHELTERED = 0.4
"""What is left of the danger to a wizard, who keeps behind his friends."""
_LEADING = 12
_BRAWLER = 2.5
"""A shooter would rather fight if a turn of melee does so many times the harm of a shot."""


@lru_cache(maxsize=2048)
def worth(fighter: Kit, hero_strikes: str) -> float:
    """The worth of one figure. Any spell that is on it this turn is left out."""
    own = fighter._replace(rules=bearer(tuple(held for held in fighter.rules.held if held[0].kind != "spell")))
    enemies = _enemies(own)
    harm = fmean(
        _by_hand(own, enemy, hero_strikes) + _from_afar(own, enemy) + _by_power(own, enemy) for enemy in enemies
    )
    danger = fmean(_danger(own, enemy) for enemy in enemies)
    if own.profile.spells and not own.is_creature:
        danger *= _SHELTERED
    reach = max(INCH, usual_pace(own, aloft=own.has(v.FLIES)).charge)
    # A house rule can make a figure harmless, or proof against these enemies.
    odds = max(harm, 0.01) / max(danger, 0.01)
    return _SCALE * math.sqrt(odds) * math.pow(reach / _USUAL_REACH, _SPEED) + _LEADING * own.has(v.LEADS)


@lru_cache(maxsize=2048)
def would_rather_shoot(fighter: Kit, hero_strikes: str) -> bool:
    """Whether a figure would rather shoot than close with the enemy. A giant with a rock would not."""
    if not fighter.profile.missile:
        return False
    enemies = _enemies(fighter)
    by_hand = sum(_by_hand(fighter, enemy, hero_strikes) for enemy in enemies)
    return by_hand < _BRAWLER * sum(_hits("shot", fighter, enemy) for enemy in enemies)


def _enemies(own: Kit) -> list[Kit]:
    """The three usual enemies, under the same core rules as the figure."""
    core = tuple(held for held in own.rules.held if held[0].kind == "core" and held[0].shared == "any")
    return [Kit(profile, bearer((*((rule, None) for rule in rules), *core)), own.game) for profile, rules in _ENEMIES]


def _lands(blow: Blow, own: Kit, enemy: Kit, *, charged: bool = False, from_the_front: bool = True) -> float:
    strike = sequences.strike(blow, Fighter(own, charged=charged), Fighter(enemy), from_the_front=from_the_front)
    return attacks.felling_chance((strike,))


def _routs(figure: Kit, penalty: int = 0) -> float:
    return ROUT_SHARE * morale.morale_check(figure, in_command=True, penalty=penalty).fails


def _by_hand(own: Kit, enemy: Kit, hero_strikes: str) -> float:
    """The enemies that it undoes in a turn of melee."""
    blows = sequences.blows(own, {"hero-strikes": hero_strikes})
    fresh = sum(_lands(blow, own, enemy, charged=True) for blow in blows)
    if morale.frightens(own, enemy):
        fresh += _routs(enemy)
    return _FRESH * fresh + (1 - _FRESH) * sum(_lands(blow, own, enemy) for blow in blows)


def _hits(blow: Blow, own: Kit, enemy: Kit) -> float:
    return attacks.felling_chance((sequences.shot(blow, own, enemy, in_cover=False),))


def _shots(reach: Length) -> float:
    return reach / _RANGE_FOR_A_SHOT


def _from_afar(own: Kit, enemy: Kit) -> float:
    """The enemies that its missiles and spells undo, to each turn of melee."""
    harm = _shots(shooting.shot_range(own)) * _hits("shot", own, enemy) if own.profile.missile else 0
    if own.has(v.WIZARD_LEVEL) and own.profile.spells:
        harm += attacks.chance_to_pass(casting.casting(own)) * _SPELLS * math.pow(len(own.profile.spells), 0.25)
    return harm


def _by_power(own: Kit, enemy: Kit) -> float:
    """The enemies that the best of a creature's powers undoes, to each turn of melee. It may use only one."""
    harms = [0.0]
    if own.has(v.LIGHTNING):
        harms.append(_shots(shooting.LIGHTNING_RANGE) * _hits("lightning", own, enemy))
    if own.has(v.CONTROLS_MINDS_ON):
        harms.append(_shots(minds.CREATURE_RANGE) * _THRALL * attacks.chance_to_pass(minds.seizing(own)))
    for _, kills in shooting.breaths_of(own):
        each = _hits("gas", own, enemy) if kills else _FRESH * _routs(enemy, shooting.BREATH_PENALTY)
        harms.append(_UNDER_A_CONE * each)
    return max(harms)


def longest_reach(own: Kit) -> Length:
    """The longest range of a figure's missiles, spells and powers."""
    reaches = [
        (own.has(v.WIZARD_LEVEL) and own.profile.spells, SPELL_RANGE),
        (own.has(v.LIGHTNING), shooting.LIGHTNING_RANGE),
        (own.has(v.CONTROLS_MINDS_ON), minds.CREATURE_RANGE),
        (shooting.breaths_of(own), CONE_LENGTH),
    ]
    return max([shooting.shot_range(own), *(reach for has_it, reach in reaches if has_it)])


def harm_from_afar(own: Kit, enemy: Kit) -> float:
    """The enemies like this one that it undoes in a turn in which they are in its reach."""
    reach = longest_reach(own)
    return (_from_afar(own, enemy) + _by_power(own, enemy)) / max(1, _shots(reach)) if reach else 0


def _danger(own: Kit, enemy: Kit) -> float:
    """The chance that it is undone in a turn of melee."""
    falls = (1 - _FROM_BEHIND) * _lands("strike", enemy, own)
    falls += _FROM_BEHIND * _lands("strike", enemy, own, from_the_front=False)
    if sequences.has_reach(own, "strike"):
        falls *= 1 - _FRESH * _lands("strike", own, enemy)
    return falls + _CHECKS * _routs(own)
