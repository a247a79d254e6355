"""Reads a unit in a battle as the troop that it now is."""

from typing import cast

from wartable.engine.modifiers import Held
from wartable.engine.records import ON_TABLE, Figure, UnitId
from wartable.engine.rules import Hook
from wartable.engine.sides import Side
from wartable.engine.state import State, per_battle, per_troop
from wartable.rulesets.age_of_fantasy import marks
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.models import Kit, Models, kits
from wartable.rulesets.age_of_fantasy.profiles import FantasyArmy, FantasyProfile, FantasyRule
from wartable.rulesets.age_of_fantasy.troops import Fighter, Troop, troop_of
from wartable.toolkit import circumstances
from wartable.toolkit.lasting import lasting_on


def army_of(state: State, side: Side) -> FantasyArmy:
    return cast(FantasyArmy, state.setup.armies[side])


def profile_of(state: State, figure: Figure) -> FantasyProfile:
    return cast(FantasyProfile, state.profile(figure))


@per_battle
def kits_by_figure(state: State) -> list[Kit]:
    return [kits(state.ruleset, profile_of(state, figure))[figure.member] for figure in state.figures]


@per_troop
def troop(state: State, unit: UnitId) -> Troop:
    """Its models are in the order of the unit's figures."""
    figures = state.units[unit].figures
    all_kits = kits_by_figure(state)
    granted: list[Held] = []
    lent: list[Held] = []
    spent = []
    for effect in lasting_on(state, unit):
        if effect.until in (v.USED_UP, v.HELD_BACK):
            spent.append(effect.source)
        else:
            rules = lent if effect.until in (v.MARKED, v.MARK_IN_USE, v.MARKED_FOR_GOOD) else granted
            rules.append((state.ruleset.rule(effect.rule), effect.rating))
    found = troop_of(
        state.ruleset,
        [all_kits[f] for f in figures],
        [state.figures[f].wounds for f in figures],
        tuple(granted),
        tuple(lent),
        tuple(spent),
    )
    if state.ruleset.named.grounds:
        return found.on(circumstances.ground_under(state, unit, found.models.bearers))
    return found


@per_troop
def models_of(state: State, unit: UnitId) -> Models:
    return troop(state, unit).models


def fighter(state: State, unit: UnitId) -> Fighter:
    """A Shaken unit fights as if fatigued."""
    shaken = marks.SHAKEN.is_on(state, unit)
    return Fighter(troop(state, unit), state.units[unit].strength, shaken or marks.FATIGUED.is_on(state, unit), shaken)


def with_marks_on_enemies(state: State, unit: UnitId) -> Models:
    """A unit with every rule that a mark on some enemy could give it. This bounds the search for targets."""
    models = models_of(state, unit)
    side = state.units[unit].controller
    for marked in dict.fromkeys(effect.unit for effect in state.affairs.lasting if effect.until == v.MARKED):
        if state.units[marked].controller != side and state.units[marked].figures:
            models = models.against(models_of(state, marked))
    return models


def must_attack_nearest(state: State, unit: UnitId) -> bool:
    """Whether a unit must attack the nearest enemy that it can."""
    models = models_of(state, unit)
    return models.has(v.MUST_ATTACK) and models.most(v.MUST_ATTACK).value > 0


def any_model_has(state: State, unit: UnitId, hook: Hook) -> bool:
    """It is false for a unit that is off the table."""
    if state.status(unit) != ON_TABLE:
        return False
    models = models_of(state, unit)
    return models.has(hook) and models.most(hook).value > 0


def every_model_has(state: State, unit: UnitId, hook: Hook) -> bool:
    """It is false for a unit that is off the table."""
    return any_model_has(state, unit, hook) and models_of(state, unit).least(hook).value > 0


def at_full_strength(state: State, unit: UnitId) -> Models:
    """A unit as it began the battle."""
    all_kits = kits_by_figure(state)
    return troop_of(state.ruleset, [all_kits[figure.id] for figure in state.figures if figure.unit == unit]).models


@per_battle
def tracks_killers(state: State) -> bool:
    """Whether any rule in the battle depends on who destroys a unit."""
    rules = {rule for kit in set(kits_by_figure(state)) for rule in kit.rules.ratings if isinstance(rule, FantasyRule)}
    return any(rule.gained == "by-kills" or any(each.hook is v.AVENGED for each in rule.effects) for rule in rules)


def carrier_of(state: State, unit: UnitId) -> Figure:
    """The transport that a unit is aboard."""
    return state.figures[marks.CARRIER.of(state, unit) or 0]
