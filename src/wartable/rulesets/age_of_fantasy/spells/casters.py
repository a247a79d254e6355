"""Who can cast what, at whom, and with what dice."""

from collections.abc import Mapping

from wartable.dice.mechanic import Mechanic, needed, successes
from wartable.engine.modifiers import Reckoning, bearer, reckon
from wartable.engine.records import ON_TABLE, Figure, FigureId, UnitId
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle
from wartable.geometry.lengths import FAR, Length, inches
from wartable.rulesets.age_of_fantasy import marks, terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, spell_attack
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.units import Troop, army_of, carrier_of, kits_by_figure, models_of
from wartable.table import Model, table_of
from wartable.toolkit.lists import held

CASTER_NAME = "Caster"


def casting(spell: Spell, shift: int = 0) -> Mechanic:
    return successes("cast", 1, needed(spell.works_on, shift))


def skill(state: State, caster: FigureId, spell: Spell) -> Reckoning:
    """What a caster's rules add to its casting roll. They do nothing for a power."""
    if not spell.cost:
        return Reckoning(0)
    rules = models_of(state, state.figures[caster].unit).model_rules[kits_by_figure(state)[caster]]
    return reckon(v.TO_CAST, 0, v.AT_REST, rules)


def hits_of(ruleset: RuleSet, options: Mapping[str, str], spell: Spell, target: Troop) -> Attack:
    rules = bearer(held(ruleset, spell.special))
    return spell_attack(
        spell.name, spell.hits, rules, target.models.guard, blast_is_capped(options), spell.rolls_for_sixes
    )


@per_battle
def casters(state: State) -> dict[FigureId, int]:
    """Each caster's rating."""
    rule = state.ruleset.rule(CASTER_NAME)
    return {f: kit.rules.rating(rule) for f, kit in enumerate(kits_by_figure(state)) if rule in kit.rules}


def points(state: State, caster: FigureId) -> int:
    return marks.SPELL_POINTS.of(state, caster)


@per_battle
def gifted(state: State) -> dict[FigureId, tuple[Spell, ...]]:
    """The spells and powers of each figure that has any."""
    found = {}
    for figure, kit in zip(state.figures, kits_by_figure(state), strict=True):
        known = (
            grimoire.known_spells(state.ruleset, army_of(state, figure.owner), kit.profile)
            if figure.id in casters(state)
            else ()
        )
        if spells := (*known, *grimoire.powers(kit.rules)):
            found[figure.id] = spells
    return found


def spells_of(state: State, caster: FigureId) -> tuple[Spell, ...]:
    return gifted(state)[caster]


def standpoint(state: State, caster: FigureId) -> Model | None:
    """What a caster measures and sees from: itself, or its transport. None if that is off the table."""
    figure = state.figures[caster]
    if figure.status == v.ABOARD:
        figure = carrier_of(state, figure.unit)
    return Model(figure.id) if figure.status == ON_TABLE else None


def sees(state: State, caster: FigureId, unit: UnitId, reach: Length = FAR) -> bool:
    """A unit in a transport is seen if that is."""
    if state.status(unit) == v.ABOARD:
        unit = carrier_of(state, unit).unit
    looker = standpoint(state, caster)
    if looker is None:
        return False
    return unit == state.figures[looker.figure].unit or bool(
        table_of(state).in_range(looker, unit, reach, terrain.SIGHT)
    )


def are_within(state: State, one: FigureId, another: FigureId, reach: Length) -> bool:
    here = standpoint(state, one)
    there = standpoint(state, another)
    return here is not None and there is not None and table_of(state).within(here, there, reach)


def targets_of(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    own = state.units[state.figures[caster].unit]
    reach = inches(spell.range)
    units = [unit.id for unit in state.units_of(own.controller if spell.friendly else other(own.controller))]
    near = table_of(state).units_within(standpoint(state, caster) or Model(caster), units, reach)
    if spell.friendly and state.figures[caster].status == v.ABOARD:
        near.append(own.id)
    if spell.heals:
        return [unit for unit in near if patients(state, caster, unit, reach)]
    if spell.forces == "drain":
        near = [unit for unit in near if drained(state, spell, unit)]
    if spell.once_a_round:
        near = [unit for unit in near if not marks.COMPELLED.is_on(state, unit)]
    return [unit for unit in near if not spell.needs_sight or sees(state, caster, unit, reach)]


def victims(state: State, caster: FigureId, spell: Spell, unit: UnitId) -> list[FigureId]:
    """The models of a target that a spell could pick out: each must itself be in range, and seen if that is needed."""
    table = table_of(state)
    here = standpoint(state, caster) or Model(caster)
    reach = inches(spell.range)
    figures = state.units[unit].figures
    if len(figures) == 1:
        return list(figures)
    if spell.needs_sight:
        able = [figure for figure in figures if table.in_range(here, Model(figure), reach, terrain.SIGHT)]
    else:
        able = [figure for figure in figures if table.within(here, Model(figure), reach)]
    return able or list(figures)


def drained(state: State, spell: Spell, unit: UnitId) -> dict[FigureId, int]:
    """The spell points that a spell would take from each of a unit's models. Whoever has most loses first."""
    holders = sorted(state.units[unit].figures, key=lambda figure: -points(state, figure))
    left = spell.amount if spell.forces == "drain" else 0
    losses = {}
    for figure in holders[:1] if spell.single else holders:
        if lost := min(left, points(state, figure)):
            losses[figure] = lost
            left -= lost
    return losses


def patients(state: State, healer: FigureId, unit: UnitId, reach: Length) -> list[Figure]:
    """Those of a unit's models that are hurt and near enough, the most hurt first."""
    hurt = [f for f in (state.figures[each] for each in state.units[unit].figures) if f.wounds < f.full_wounds]
    near = (figure for figure in hurt if are_within(state, healer, figure.id, reach))
    return sorted(near, key=lambda figure: (figure.wounds - figure.full_wounds, -figure.id))
