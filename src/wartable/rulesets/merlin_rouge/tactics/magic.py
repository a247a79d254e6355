"""The tactician's casting: what each spell is worth at each level, and how many dice to give it."""

import math
from collections.abc import Iterator

from wartable.bots.choosing import best_of, gap_between
from wartable.engine.answers import Advice, Chosen
from wartable.engine.prompts import Choose
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import SIDES, other
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import FAR, inches
from wartable.rulesets.merlin_rouge import attacks, engagement, marks, movement
from wartable.rulesets.merlin_rouge.spells import casting, displacement, enchantments, flames, harm
from wartable.rulesets.merlin_rouge.spells.casting import DISPELL, Attempt, Interruption
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Spell
from wartable.rulesets.merlin_rouge.tactics import evaluation
from wartable.rulesets.merlin_rouge.tactics.drill import nearest_enemy, sensible_targets
from wartable.rulesets.merlin_rouge.units import kit, troop
from wartable.toolkit import healing, links

DIE_WORTH = 0.35
"""Roughly what a casting die gains on some other spell, in army points."""
DISPELL_WORTH = 12.0
"""Roughly what stopping a spell saves."""

_SHARES: dict[Spell, tuple[tuple[float, float, float], tuple[float, float, float], tuple[float, float, float]]] = {
    # By level: the share gained of the unit's own blows, of its shots, and of the harm that it faces.
    enchantments.BLIND: ((0, 0.3, 0.3), (0.8, 0.85, 0.85), (0, 0, 0)),
    enchantments.BLOODLUST: ((0, 0.5, 0.5), (0, 0, 0), (0, 0, 0)),
    enchantments.CONTROL: ((0, 0, 1.2), (0, 0, 1), (0, 0, 0)),
    enchantments.EMBOLDEN: ((0.05, 0.1, 0.1), (0.05, 0.1, 0.1), (0.08, 0.15, 0.2)),
    enchantments.ENRAGE: ((0, 0.17, 0.33), (0, 0, 0), (0, 0, 0)),
    enchantments.PETRIFY: ((0.3, 0.3, 0.55), (1, 1, 1), (0, 0, 0)),
    enchantments.PROTECT: ((0, 0, 0), (0, 0, 0), (0.1, 0.3, 0.55)),
    enchantments.TERRIFY: ((0.2, 0.7, 0.7), (0, 1, 1), (0, 0, 0)),
    enchantments.UNRELENTING_FURY: ((0, 0.55, 0.55), (0, 0, 0), (0, 0, 0)),
}


_UNKNOWN = ((0.2, 0.25, 0.3), (0.2, 0.25, 0.3), (0.1, 0.15, 0.2))
"""For an enchantment from a pack."""


@per_position
def _threats(state: State, unit: UnitId) -> dict[UnitId, tuple[float, float]]:
    """What a unit is likely to deal to each enemy this turn, if it picks that one: in Combat, and by shooting."""
    if foes := engagement.foes(state, unit):
        return {foe: (evaluation.blows(state, unit, foe), 0) for foe in foes}
    found = {}
    pace = movement.pace(state, unit).value
    fire = evaluation.fire_range(state, unit)
    for enemy in engagement.enemies(state, unit):
        gap = gap_between(state, unit, enemy)
        if fire and gap < pace + fire and not engagement.foes(state, enemy):
            shots = evaluation.flames(state, unit, enemy)
        else:
            shots = evaluation.volleys(state, unit, enemy).at(gap)
        fights = 0 if shots else evaluation.reaches(troop(state, unit), gap - pace + inches(1))
        found[enemy] = fights and fights * evaluation.blows(state, unit, enemy, charged=True), shots
    return found


@per_position
def _prospects(state: State, unit: UnitId) -> tuple[float, float, float]:
    """What a unit is likely to deal in Combat and by shooting this turn, and to suffer."""
    blows, shots = max(_threats(state, unit).values(), key=sum, default=(0, 0))
    faced = 0.0
    for enemy in state.units_of(other(state.units[unit].controller)):
        threats = {target: sum(threat) for target, threat in _threats(state, enemy.id).items()}
        if threat := threats.get(unit):
            faced += threat * threat / sum(threats.values())
    idle = marks.IDLE.is_on(state, unit)
    return 0 if idle and not engagement.foes(state, unit) else blows, 0 if idle else shots, faced


def _firepower(state: State, caster: FigureId) -> float:
    """By how much the enemy outshoots us."""
    side = state.figures[caster].owner
    return sum(
        (1 if who != side else -1) * _prospects(state, unit.id)[1] for who in SIDES for unit in state.units_of(who)
    )


def _fling(state: State, target: UnitId) -> float:
    """A thrown unit loses its place, and may crash into one of its own side."""
    others = [unit.id for unit in state.units_of(state.units[target].controller) if unit.id != target]
    near = [unit for unit in others if gap_between(state, target, unit) < inches(7)]
    crashes = [evaluation.harm(state, unit, [attacks.hits("", 1, 6, troop(state, unit))]) for unit in near]
    return 8 + 0.5 * max(crashes, default=0) + 0.5 * _prospects(state, target)[0]


@per_position
def _worth(state: State, caster: FigureId, spell: Spell, target: UnitId, level: int) -> float:
    side = state.figures[caster].owner
    enemy = nearest_enemy(state, target)
    gap = FAR if enemy is None else gap_between(state, target, enemy)
    if shares := _UNKNOWN if spell.pack and spell.effects else _SHARES.get(spell):
        return sum(share[level - 1] * amount for share, amount in zip(shares, _prospects(state, target), strict=True))
    if spell is harm.BLAST:
        foes = [unit for unit in links.whole_combat(state, target) if state.units[unit].controller != side]
        return sum(evaluation.harm(state, foe, spell.attacks(state, level, foe)) for foe in foes)
    if dice := spell.attacks(state, level, target):
        flung = _fling(state, target) if spell is displacement.HAMMER_OF_THE_GODS else 0
        return evaluation.harm(state, target, dice) + flung
    if spell.heals and healing.is_hurt(state, target):
        whole = sum(state.figures[figure].full_wounds for figure in state.units[target].figures)
        return healing.mean_healed(state, target) * evaluation.worth(troop(state, target)) / whole
    if spell.moves and state.units[target].controller != side:
        return 0 if engagement.foes(state, target) else min(1, spell.moves / 8) * (1 + _prospects(state, target)[0])
    if spell is displacement.RAISE_UNDEAD:
        waiting = sorted(
            (evaluation.worth(troop(state, unit)) for unit in displacement.raisable(state, caster)), reverse=True
        )
        return sum(waiting[: level - 1])
    if spell is enchantments.STORM:
        return 0.6 * _firepower(state, caster) * (2 if level == 3 else 1)
    if spell is flames.WALL_OF_FLAMES:
        near = [unit.id for unit in state.units_of(other(side)) if gap_between(state, target, unit.id) < RANGE]
        return 0.4 * max((evaluation.exchange(state, unit, target) for unit in near), default=0)
    wants_to_close = (
        enemy is not None and state.units[target].controller == side and evaluation.exchange(state, target, enemy) > 0
    )
    if not wants_to_close or engagement.foes(state, target) or evaluation.missile_range(state, target):
        return 0.0
    return min(gap / inches(12), 1.0) * (3 * (level - 1.5) if spell is displacement.PORTAL else 1.5 * level)


def _value(state: State, attempt: Attempt) -> float:
    """What an attempt gains, less what its dice could have done."""
    caster, spell, target, dice = attempt
    chances = casting.level_chances(kit(state, caster), spell, dice, state.setup.options)
    gain = sum(
        chances[level] * _worth(state, caster, spell, target or 0, level)
        for level in range(spell.first, min(dice, 3) + 1)
    )
    if _has_other_uses(state, attempt):
        gain -= DIE_WORTH * dice
    left = casting.dice_left(state, caster)
    return gain - _guard(state, caster, left) + _guard(state, caster, left - dice)


def _has_other_uses(state: State, attempt: Attempt) -> bool:
    others = [
        name for name in kit(state, attempt.caster).profile.spells if name not in (attempt.spell.name, DISPELL.name)
    ]
    return any(not marks.tried(name).is_on(state, attempt.caster) for name in others)


@per_position
def _guard(state: State, caster: FigureId, dice: int) -> float:
    """What dice are worth if they are kept for Dispell, against a rival in range who has yet to cast."""
    figure = state.figures[caster]
    own = kit(state, caster)
    rivals = [
        state.figures[each] for each in casting.casters(state) if state.figures[each].owner == other(figure.owner)
    ]
    due = any(gap_between(state, figure.unit, r.unit) < RANGE and not marks.TESTED.is_on(state, r.unit) for r in rivals)
    if not due or dice < DISPELL.first or DISPELL.name not in own.profile.spells:
        return 0.0
    return DISPELL_WORTH * Attempt(caster, DISPELL, dice=dice).chance(state)


def _completions(state: State, attempt: Attempt) -> Iterator[Attempt]:
    caster, spell, _, dice = attempt
    for unit in sensible_targets(state, attempt):
        for count in [dice] if dice else range(spell.first, casting.dice_left(state, caster) + 1):
            yield Attempt(caster, spell, unit, count)


@per_position
def best_value(state: State, attempt: Attempt) -> float:
    return max((_value(state, whole) for whole in _completions(state, attempt)), default=-math.inf)


def cast(state: State, prompt: Choose[Attempt | None]) -> Advice:
    """Each of the three questions is answered by the best attempt that is still open."""
    best, _ = best_of(prompt, lambda attempt: best_value(state, attempt) if attempt else 0.0)
    explains = prompt.topic == "spell" and best.value is not None
    return Advice(Chosen(best.key), f"{best.label} promises most for its dice." if explains else "")


def dispell(state: State, prompt: Interruption) -> Advice:
    """With every die, unless he has yet to cast and can gain more with them than he is likely to save."""
    attempt = prompt.choices[0].value
    caster, spell, target, _ = prompt.threat
    assert attempt is not None
    misaimed = not spell.is_meant_for(state.figures[caster].owner, state.units[target or 0].controller)
    if misaimed and spell not in (displacement.HAMMER_OF_THE_GODS, enchantments.CONTROL):
        return Advice(Chosen("none"), "That spell does us no harm.")
    if marks.TESTED.is_on(state, prompt.unit or 0):
        return Advice(Chosen(prompt.choices[0].key), "These dice have no other use.")
    own = kit(state, attempt.caster)
    chance = attempt.chance(state)
    spells = [casting.spell_named(state.ruleset, name) for name in own.profile.spells]
    usable = [
        each for each in spells if each.first <= attempt.dice and sensible_targets(state, Attempt(attempt.caster, each))
    ]
    instead = max((best_value(state, Attempt(attempt.caster, each)) for each in usable), default=0)
    if instead > chance * _worth(state, caster, spell, target or 0, prompt.level):
        return Advice(Chosen("none"), "The dice are worth more on our own spells.")
    return Advice(Chosen(prompt.choices[0].key), "Stopping it is worth more than our own spells.")
