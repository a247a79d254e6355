"""What each spell is worth if it works, at each level and on each target."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from wartable.bots.choosing import gap_between
from wartable.engine.modifiers import bearer
from wartable.engine.records import FigureId, UnitId
from wartable.engine.sides import SIDES
from wartable.engine.state import State, per_position
from wartable.geometry.lengths import INCH, inches
from wartable.rulesets.merlin_rouge import attacks, marks, movement
from wartable.rulesets.merlin_rouge import vocabulary as v
from wartable.rulesets.merlin_rouge.spells import displacement, enchantments, flames, harm
from wartable.rulesets.merlin_rouge.spells.spell import RANGE, Spell
from wartable.rulesets.merlin_rouge.tactics import appraisal, evaluation
from wartable.rulesets.merlin_rouge.tactics.appraisal import Casualties
from wartable.rulesets.merlin_rouge.tactics.outlook import DELAY
from wartable.rulesets.merlin_rouge.units import Troop, troop
from wartable.toolkit import healing, links
from wartable.toolkit.enemies import enemy_units

NERVE = (0.06, 0.12, 0.15)
"""By level: the share of all that a unit deals and faces which more Morale is worth."""
UNKNOWN = 0.1
"""The share of all that a unit deals and faces which a pack's enchantment is worth, if it changes no odds."""
BARRED = 0.7
"""The chance that a wall of flames keeps off the charge that it is laid against."""
WALL_REACH = RANGE - 2 * INCH
"""Both ends of a wall must be in range, so it can bar no enemy who is farther off."""
ESCAPE = 0.5
"""The chance that a unit taken out of Combat stays out."""
PORTAL_REACH = (0, 6 * INCH, 13 * INCH)
"""By level: how far beyond the caster a unit comes out, if it is still free to charge."""
GUST = (2 * INCH, 2 * INCH, 3.5 * INCH)
"""By level: how far the wind carries a unit, on average."""


@per_position
def _threats(state: State, unit: UnitId) -> dict[UnitId, tuple[float, float]]:
    """What a unit is likely to deal to each enemy this turn, if it picks that one: in Combat, and by shooting."""
    if foes := evaluation.foes(state, unit):
        return {foe: (evaluation.blows(state, unit, foe), 0) for foe in foes}
    if marks.IDLE.is_on(state, unit):
        return {}
    found = {}
    models = troop(state, unit)
    pace = 0 if models.body.ask(v.CANNOT_MOVE).value else movement.pace(state, unit).value
    fire = evaluation.fire_range(state, unit)
    for enemy in enemy_units(state, unit):
        gap = gap_between(state, unit, enemy)
        if models.body.ask(v.CANNOT_SHOOT).value:
            shots = 0.0
        elif fire and gap < pace + fire and not evaluation.foes(state, enemy):
            shots = evaluation.flames(state, unit, enemy)
        else:
            shots = evaluation.volleys(state, unit, enemy).at(gap)
        fights = 0 if shots else evaluation.reaches(models, gap - pace + inches(1))
        blows = fights * evaluation.blows(state, unit, enemy, charged=True) if fights else 0
        found[enemy] = blows, shots
    return found


@per_position
def _prospects(state: State, unit: UnitId) -> Casualties:
    """What a unit is likely to deal and to suffer in this turn."""
    blows, shots = max(_threats(state, unit).values(), key=sum, default=(0, 0))
    struck = shot = 0.0
    for enemy in enemy_units(state, unit):
        threats = _threats(state, enemy)
        its_blows, its_shots = threats.get(unit, (0, 0))
        if its_blows or its_shots:
            picked = (its_blows + its_shots) / sum(map(sum, threats.values()))
            struck += picked * its_blows
            shot += picked * its_shots
    return Casualties(blows, shots, struck, shot)


# Enchantments


@lru_cache(maxsize=4096)
def _shares(models: Troop, spell: Spell, level: int, *, engaged: bool) -> Casualties:
    """How a spell changes each of a unit's prospects, as a share of it."""
    groups = [(kit._replace(rules=bearer((*kit.rules.held, (spell, level)))), count) for kit, count in models.groups]
    changed = models._replace(groups=tuple(groups))
    pairs = zip(appraisal.casualties(models), appraisal.casualties(changed), strict=True)
    blows, shots, struck, shot = (after / before if before else 1 for before, after in pairs)
    if not engaged:
        blows *= _freedom(changed) / _freedom(models)
    if changed.body.ask(v.CANNOT_SHOOT).value or changed.body.ask(v.CONTROLLED).value:
        shots = 0
    return Casualties(blows - 1, shots - 1, struck - 1, shot - 1)


def _freedom(models: Troop) -> float:
    """Roughly, the share of its charges that a unit can still make."""
    hindrances = ((v.CONTROLLED, 0.1), (v.TOO_AFRAID_TO_CHARGE, 0.2), (v.CANNOT_MOVE, 0.5), (v.HALF_MOVE, 0.75))
    return next((share for hook, share in hindrances if models.body.ask(hook).value), 1.0)


def _enchantment(state: State, spell: Spell, target: UnitId, level: int) -> float:
    """What it gains for the target's own side."""
    now = _prospects(state, target)
    if not any(now):
        return 0.0
    share = _shares(troop(state, target), spell, level, engaged=bool(evaluation.foes(state, target)))
    return share.blows * now.blows + share.shots * now.shots - share.struck * now.struck - share.shot * now.shot


def _storm(state: State, caster: FigureId, level: int) -> float:
    """Storm is worth most of the amount by which the enemy outshoots us, in each turn that it adds."""
    side = state.figures[caster].owner
    lead = sum(
        (1 if who != side else -1) * _prospects(state, unit.id).shots for who in SIDES for unit in state.units_of(who)
    )
    covered = max(0, marks.STORM_UNTIL.of(state) - state.affairs.turn)
    return 0.6 * lead * max(0, (2 if level == 3 else 1) - covered)


# Spells that bear on where units go


def _charge_from(state: State, unit: UnitId, enemy: UnitId, gap: float) -> float:
    """What a charge is worth from so far off, in this turn or later."""
    pace = movement.pace(state, unit).value
    now = evaluation.reaches(troop(state, unit), round(gap - pace))
    later = DELAY ** (1 + max(0, gap - pace) / (pace + 3 * INCH))
    return float(max(0, evaluation.exchange(state, unit, enemy)) * (now + (1 - now) * later))


def _nearer_by(state: State, unit: UnitId, length: float) -> float:
    """What a unit's best charge gains if it is so much nearer."""
    gaps = {enemy: gap_between(state, unit, enemy) for enemy in enemy_units(state, unit)}
    nearer = {enemy: gap - length for enemy, gap in gaps.items()}
    return _best_charge(state, unit, nearer) - _best_charge(state, unit, gaps)


def _best_charge(state: State, unit: UnitId, gaps: Mapping[UnitId, float]) -> float:
    return max((_charge_from(state, unit, enemy, gap) for enemy, gap in gaps.items()), default=0)


def _can_close(state: State, unit: UnitId) -> bool:
    """Whether it is free to charge, and has nothing better to do."""
    return not (evaluation.foes(state, unit) or marks.IDLE.is_on(state, unit) or evaluation.missile_range(state, unit))


def _portal(state: State, caster: UnitId, target: UnitId, level: int) -> float:
    """It takes a unit out of a losing fight, or sets it down nearer to a winning one."""
    if foes := evaluation.foes(state, target):
        return -ESCAPE * sum(evaluation.exchange(state, target, foe) for foe in foes)
    if level == 1 or not _can_close(state, target):
        return 0.0
    enemies = enemy_units(state, target)
    here = {enemy: gap_between(state, target, enemy) for enemy in enemies}
    there = {enemy: gap_between(state, caster, enemy) - PORTAL_REACH[level - 1] for enemy in enemies}
    return max(0, _best_charge(state, target, there) - _best_charge(state, target, here))


def _winds(state: State, target: UnitId, level: int, *, friendly: bool) -> float:
    if not _can_close(state, target) or (level == 1 and not friendly):
        return 0.0
    return abs(_nearer_by(state, target, GUST[level - 1] * (1 if friendly else -1)))


class LikelyCharge(NamedTuple):
    """A charge that an enemy may make in this turn, and what it is worth to him."""

    worth: float
    enemy: UnitId
    victim: UnitId


def worst_charge(state: State, caster: FigureId) -> LikelyCharge | None:
    """The worst of the charges at our units that a wall of flames could be laid across."""
    figure = state.figures[caster]
    found = []
    for enemy in enemy_units(state, figure.unit):
        if gap_between(state, figure.unit, enemy) < WALL_REACH and not evaluation.foes(state, enemy):
            pace = movement.pace(state, enemy).value
            for victim in [each for each, (blows, _) in _threats(state, enemy).items() if blows]:
                chance = evaluation.reaches(troop(state, enemy), gap_between(state, enemy, victim) - pace)
                found.append(LikelyCharge(chance * evaluation.exchange(state, enemy, victim), enemy, victim))
    return max((each for each in found if each.worth > 0), default=None)


def _fling(state: State, target: UnitId) -> float:
    """A thrown unit loses its place, and may crash into one of its own side."""
    others = [unit.id for unit in state.units_of(state.units[target].controller) if unit.id != target]
    near = [unit for unit in others if gap_between(state, target, unit) < inches(7)]
    crashes = [evaluation.harm(state, unit, [attacks.hits("", 1, 6, troop(state, unit))]) for unit in near]
    return 8 + 0.5 * max(crashes, default=0) + 0.5 * _prospects(state, target).blows


@per_position
def worth(state: State, caster: FigureId, spell: Spell, target: UnitId, level: int) -> float:
    """What a spell that works at a level gains for the caster's side."""
    side = state.figures[caster].owner
    friendly = state.units[target].controller == side
    if spell is enchantments.STORM:
        return _storm(state, caster, level)
    if spell is enchantments.EMBOLDEN:
        return NERVE[level - 1] * sum(_prospects(state, target))
    if spell is flames.WALL_OF_FLAMES:
        charge = worst_charge(state, caster)
        return BARRED * charge.worth if charge else 0.0
    if spell is displacement.PORTAL:
        return _portal(state, state.figures[caster].unit, target, level)
    if spell is displacement.WINDS_OF_CHANGE:
        return _winds(state, target, level, friendly=friendly)
    if spell is displacement.RAISE_UNDEAD:
        waiting = sorted(evaluation.strength(state, unit) for unit in displacement.raisable(state, caster))
        return sum(waiting[::-1][: level - 1])
    if spell is harm.BLAST:
        foes = [unit for unit in links.whole_combat(state, target) if state.units[unit].controller != side]
        return sum(evaluation.harm(state, foe, spell.attacks(state, level, foe)) for foe in foes)
    return _on_one_unit(state, spell, target, level, friendly=friendly)


def _on_one_unit(state: State, spell: Spell, target: UnitId, level: int, *, friendly: bool) -> float:
    """For a spell that enchants, harms, heals or moves its target, as all those from packs do."""
    gain = _enchantment(state, spell, target, level) if spell.effects else 0.0
    if dice := spell.attacks(state, level, target):
        gain -= evaluation.harm(state, target, dice)
    if spell is displacement.HAMMER_OF_THE_GODS:
        gain -= _fling(state, target)
    if gain:
        return gain if friendly else -gain
    if spell.effects and spell.pack:
        return UNKNOWN * sum(_prospects(state, target))
    if spell.heals and healing.is_hurt(state, target):
        whole = sum(state.figures[figure].full_wounds for figure in state.units[target].figures)
        return healing.mean_healed(state, target) * evaluation.worth(troop(state, target)) / whole
    if not spell.moves or evaluation.foes(state, target):
        return 0.0
    if friendly:
        return _nearer_by(state, target, inches(spell.moves)) if _can_close(state, target) else 0.0
    return min(1, spell.moves / 8) * (1 + _prospects(state, target).blows)
