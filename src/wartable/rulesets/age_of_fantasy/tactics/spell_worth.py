"""What a spell would be worth on one target if it worked, in points of appraised worth."""

from collections.abc import Iterable
from functools import lru_cache

from wartable.bots.choosing import gap_between
from wartable.engine.records import UnitId
from wartable.engine.rules import Effect, Hook, Rule
from wartable.engine.sides import other
from wartable.engine.state import State
from wartable.geometry.lengths import Length, inches
from wartable.geometry.shapes import Point, compass
from wartable.rulesets.age_of_fantasy import marks, movement, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Models
from wartable.rulesets.age_of_fantasy.morale import morale_test
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import casters
from wartable.rulesets.age_of_fantasy.spells.limits import effects_of
from wartable.rulesets.age_of_fantasy.tactics import evaluation
from wartable.rulesets.age_of_fantasy.tactics.appraisal import change_by
from wartable.rulesets.age_of_fantasy.tactics.outlook import Outlook, body, on_table, rounds_left
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop
from wartable.rulesets.age_of_fantasy.units import fighter, models_of, troop
from wartable.toolkit.lasting import lasting_on
from wartable.toolkit.options import options_of

POINT_WORTH = 9
"""What a spell should gain for each spell point that could have been kept."""
BOON_SHARE = 0.07
"""What a usual one-use rule is worth to a unit that is about to need it, as a share of that unit."""
ONE_USE = 0.5
"""What one timely use of a rule is worth, beside having it for good."""
LEAST_SHARE = 0.04
"""For a rule whose use does not show against the appraisal's sparring partners."""
NEAR = inches(18)
"""Enemies so near are about to fight."""
MORE_REACH = inches(6)
"""About as much as a mark adds to a charge or a shot."""

_PACE = (v.MOVE, v.IN_DIFFICULT, v.BLINKS)
_AIMING = (v.RANGE, v.NEEDS_NO_SIGHT, v.SHOOTS_AFTER_RUSHING)


def worth_on(state: State, spell: Spell, target: UnitId) -> float:
    unit = troop(state, target)
    if spell.heals:
        worst_hurt = max(kit.wounds - left for kit, left in zip(unit.models.kits, unit.wounds, strict=True))
        return evaluation.worth(unit) * min(2, worst_hurt) / unit.track.total
    if spell.forces:
        chance = morale_test(fighter(state, target), attacked=False).fails if spell.tests_morale else 1
        return chance * _FORCES[spell.forces](state, spell, target)
    if spell.grants is None:
        struck = {unit.alone(index) for index in range(len(unit.wounds))} if spell.single else {unit}
        return max(_harm(state, spell, each) for each in struck)
    if any(effect.rule == spell.grants.name for effect in lasting_on(state, target)):
        return 0
    rule = state.ruleset.rule(spell.grants.name)
    if spell.marks:
        return max((_lent(state, spell, rule, friend, target) for friend in _enemies(state, target)), default=0)
    return _granted(state, spell, rule, target) if _can_use(unit.models, rule) else 0


def _harm(state: State, spell: Spell, struck: Troop) -> float:
    attack = casters.hits_of(state.ruleset, state.setup.options, spell, struck)
    return evaluation.points_dealt(struck, evaluation.wounds_dealt(struck, [attack]))


def _enemies(state: State, unit: UnitId) -> list[UnitId]:
    return on_table(state, other(state.units[unit].controller))


def _acts_again(state: State, unit: UnitId) -> bool:
    return bool(rounds_left(state)) or not marks.ACTIVATED.is_on(state, unit)


@lru_cache(maxsize=1024)
def _hooks(rule: Rule) -> frozenset[Hook]:
    return frozenset(effect.hook for effect in effects_of(rule))


def _is_about(rule: Rule, hooks: Iterable[Hook]) -> bool:
    return _hooks(rule) <= set(hooks)


def _is_for_shooters(effect: Effect) -> bool:
    return not effect.defending and (effect.hook in _AIMING or v.shooting in effect.conditions)


@lru_cache(maxsize=4096)
def _can_use(models: Models, rule: Rule) -> bool:
    """A rule is no use to models that have it already, that lack the rule which it boosts, or that cannot shoot it."""
    bearers = models.model_rules.values()
    if not rule.rated and all(rule in each for each in bearers):
        return False
    if rule.needs and not any(models.ruleset.rule(rule.needs) in each for each in bearers):
        return False
    return bool(models.ranged) or not all(map(_is_for_shooters, effects_of(rule)))


def _granted(state: State, spell: Spell, rule: Rule, unit: UnitId) -> float:
    if v.TO_CAST in _hooks(rule):
        tokens = (casters.casters(state).get(figure, 0) for figure in state.units[unit].figures)
        return POINT_WORTH * max(tokens) * _acts_again(state, unit)
    if v.IN_DANGEROUS in _hooks(rule):
        return _danger(state, spell, unit) * _acts_again(state, unit)
    worth = evaluation.worth(troop(state, unit))
    if v.RALLIES_ON in _hooks(rule) and marks.SHAKEN.is_on(state, unit) and marks.ACTIVATED.is_on(state, unit):
        return worth * evaluation.SHAKEN_SHARE / 2 * bool(rounds_left(state))
    nearest = min((gap_between(state, unit, enemy) for enemy in _enemies(state, unit)), default=0)
    if not _hooks(rule).isdisjoint(_PACE) and not any(effect.defending for effect in effects_of(rule)):
        return _pace(state, spell, rule, unit, nearest) * worth * BOON_SHARE
    if nearest > NEAR:
        return 0 if spell.cost else 0.01 * worth * BOON_SHARE
    return worth * _share(spell, rule, models_of(state, unit))


def _share(spell: Spell, rule: Rule, models: Models) -> float:
    """What one use of a rule is worth in a fight, as a share of the unit. It goes by the rank and file."""
    assert spell.grants
    ranks = next((kit for kit in models.kits if not kit.is_hero), models.kits[0])
    return max(LEAST_SHARE, ONE_USE * change_by(models.ruleset, ranks.profile, (rule, spell.grants.rating)))


def _pace(state: State, spell: Spell, rule: Rule, unit: UnitId, nearest: Length) -> float:
    """How much a change of pace matters: more where it makes or spoils a charge than on a long march."""
    if movement.why_cannot_move(state, unit):
        return 0
    pace = body(state, unit).pace
    if not spell.friendly and pace - MORE_REACH < nearest <= pace and _acts_again(state, unit):
        return 2
    if spell.friendly and pace < nearest <= pace + _longer_charge(models_of(state, unit), rule):
        return 2 * _acts_again(state, unit)
    if nearest > inches(12) and rounds_left(state) > 1:
        return 0.5
    return 0 if spell.cost else 0.005


def _longer_charge(models: Models, rule: Rule) -> Length:
    charging = v.Situation("charge")
    return models.having([rule]).least(v.MOVE, 0, charging).value - models.least(v.MOVE, 0, charging).value


def _lent(state: State, spell: Spell, rule: Rule, attacker: UnitId, target: UnitId) -> float:
    """What a mark is worth to one unit. A mark that only adds reach is wasted on a unit that has enough."""
    own = body(state, attacker)
    if not _can_use(models_of(state, attacker), rule) or not _acts_again(state, attacker):
        return 0
    gap = gap_between(state, attacker, target)
    if _is_about(rule, _PACE):
        helps = own.pace < gap <= own.pace + MORE_REACH
    elif _is_about(rule, (v.RANGE, v.SHOOTS_AFTER_RUSHING)):
        helps = own.range < gap <= own.range + own.stride + MORE_REACH
    elif gap <= max(NEAR, own.range + own.stride):
        return evaluation.worth(own.troop) * _share(spell, rule, own.troop.models)
    else:
        return 0
    return evaluation.worth(own.troop) * BOON_SHARE * helps


def _fatigue(state: State, _spell: Spell, unit: UnitId) -> float:
    """The most that it changes a melee which could yet be fought in this round."""
    fresh = fighter(state, unit)
    tired = fresh._replace(fatigued=True)
    options = options_of(state)

    def gain(charger: Fighter, defender: Fighter) -> float:
        return max(0.0, evaluation.exchange(charger, defender, options, 0).gain)

    def can_charge(charger: UnitId, defender: UnitId) -> bool:
        return (
            not marks.ACTIVATED.is_on(state, charger)
            and gap_between(state, charger, defender) <= body(state, charger).pace
        )

    best = 0.0
    for enemy in _enemies(state, unit):
        theirs = fighter(state, enemy)
        if can_charge(enemy, unit):
            best = max(best, gain(theirs, tired) - gain(theirs, fresh))
        if can_charge(unit, enemy):
            best = max(best, gain(fresh, theirs) - gain(tired, theirs))
    return best


def standing(view: Outlook, point: Point) -> float:
    """What it is worth to a unit to stand at a point."""
    return view.holding(point)[0] + view.footing(point)


def _displacement(state: State, spell: Spell, unit: UnitId) -> float:
    if state.setup.real:
        return BOON_SHARE * evaluation.worth(troop(state, unit))
    view = Outlook(state, unit)
    worst = min(standing(view, point) for point in compass(view.own.at, inches(spell.amount), 8))
    return max(0.0, standing(view, view.own.at) - worst)


def _drain(state: State, spell: Spell, unit: UnitId) -> float:
    return POINT_WORTH * sum(casters.drained(state, spell, unit).values())


def _danger(state: State, _spell: Spell, unit: UnitId) -> float:
    own = troop(state, unit)
    test = terrain.danger(state, unit, state.units[unit].figures)
    return evaluation.points_dealt(own, evaluation.wounds_dealt(own, [test])) if test else 0


_FORCES = {"fatigue": _fatigue, "move": _displacement, "drain": _drain, "danger": _danger}
