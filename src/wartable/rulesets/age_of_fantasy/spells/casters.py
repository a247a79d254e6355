"""Who can cast what, at whom, and with what dice."""

from collections.abc import Mapping

from wartable.dice.mechanic import Mechanic, needed, successes
from wartable.engine.modifiers import bearer
from wartable.engine.records import ON_TABLE, Figure, FigureId, UnitId
from wartable.engine.ruleset import RuleSet
from wartable.engine.sides import other
from wartable.engine.state import State, per_battle, per_position
from wartable.geometry import measure
from wartable.geometry.lengths import FAR, Length, inches, within
from wartable.geometry.shapes import Discs
from wartable.rulesets.age_of_fantasy import terrain
from wartable.rulesets.age_of_fantasy import vocabulary as v
from wartable.rulesets.age_of_fantasy.attacks import Attack, blast_is_capped, spell_attack
from wartable.rulesets.age_of_fantasy.profiles import Spell
from wartable.rulesets.age_of_fantasy.spells import grimoire
from wartable.rulesets.age_of_fantasy.troops import Troop, army_of, carrier_of, kits_by_figure
from wartable.toolkit.lists import held

CASTER_NAME = "Caster"


def casting(spell: Spell, shift: int = 0) -> Mechanic:
    return successes("cast", 1, needed(spell.works_on, shift))


def hits_of(ruleset: RuleSet, options: Mapping[str, str], spell: Spell, target: Troop) -> Attack:
    rules = bearer(held(ruleset, spell.special))
    return spell_attack(
        spell.name, spell.hits, rules, target.muster.guard, blast_is_capped(options), spell.rolls_for_sixes
    )


@per_battle
def casters(state: State) -> dict[FigureId, int]:
    """Each caster's rating."""
    rule = state.ruleset.rule(CASTER_NAME)
    return {f: kit.rules.rating(rule) for f, kit in enumerate(kits_by_figure(state)) if rule in kit.rules}


def points(figure: Figure) -> int:
    return figure.marks.get("spell_points", 0)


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


def standpoint(state: State, caster: FigureId) -> Figure | None:
    """The figure that a caster measures and sees from: itself, or its transport. None if that is off the table."""
    figure = state.figures[caster]
    if figure.status == v.ABOARD:
        figure = carrier_of(state, figure.unit)
    return figure if figure.status == ON_TABLE else None


def _disc(state: State, caster: FigureId) -> Discs:
    figure = (standpoint(state, caster) or state.figures[caster]).id
    return state.bases[figure : figure + 1]


@per_position
def seen_at(state: State, caster: FigureId, unit: UnitId) -> Length:
    """The gap to the nearest model of a unit that a caster sees. A unit in a transport is seen if that is."""
    if state.status(unit) == v.ABOARD:
        unit = carrier_of(state, unit).unit
    if unit == (standpoint(state, caster) or state.figures[caster]).unit:
        return 0
    return int(terrain.sight(state).nearest_seen(_disc(state, caster), state.discs(unit), FAR)[0])


@per_position
def gaps_from(state: State, caster: FigureId) -> list[Length]:
    gaps = measure.group_gaps(_disc(state, caster), state.bases, len(state.units))
    gaps[state.figures[caster].unit] = 0
    return gaps


def targets_of(state: State, caster: FigureId, spell: Spell) -> list[UnitId]:
    side, reach, gaps = (
        state.units[state.figures[caster].unit].controller,
        inches(spell.range),
        gaps_from(state, caster),
    )
    units = [unit.id for unit in state.units_of(side if spell.friendly else other(side))]
    if spell.friendly and state.figures[caster].status == v.ABOARD:
        units.append(state.figures[caster].unit)
    near = [unit for unit in units if within(gaps[unit], reach)]
    if spell.heals:
        return [unit for unit in near if patients(state, caster, unit, reach)]
    return [unit for unit in near if (spell.friendly and not spell.cost) or within(seen_at(state, caster, unit), reach)]


def patients(state: State, healer: FigureId, unit: UnitId, reach: Length) -> list[Figure]:
    """Those of a unit's models that are hurt and near enough, the most hurt first."""
    hurt = [f for f in (state.figures[each] for each in state.units[unit].figures) if f.wounds < f.full_wounds]
    near = (figure for figure in hurt if within(gap_between(state, state.figures[healer], figure), reach))
    return sorted(near, key=lambda figure: (figure.wounds - figure.full_wounds, -figure.id))


def gap_between(state: State, one: Figure, another: Figure) -> Length:
    return measure.gap(_disc(state, one.id), _disc(state, another.id))
